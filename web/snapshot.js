// A scene's picture as a PNG.
import { h } from "./dom.js";

/** @typedef {import("./session.js").Session} Session */

const PROGRESS_MS = 250;

/** @type {WeakMap<Session, Promise<Blob>>} */
const latest = new WeakMap();

/**
 * The scene's shape decides any side that is not given.
 * @param {Session} session
 * @param {{ width?: number, height?: number }} size
 * @param {number} step What such a side is a multiple of.
 */
export function sizeFor({ holder }, { width, height }, step) {
  const aspect = holder.offsetWidth / holder.offsetHeight || 16 / 9;
  const whole = (/** @type {number} */ side) =>
    step * Math.max(1, Math.round(side / step));
  width ??= whole(height ? height * aspect : holder.offsetWidth || 1280);
  return { width, height: height ?? whole(width / aspect) };
}

/** A view makes one snapshot or video at a time, so each waits for the last. @param {Session} session @param {() => Promise<Blob>} make */
export function inTurn(session, make) {
  const start = async () => (await session.pictureLoading, make());
  const file = latest.get(session)?.then(start, start) ?? start();
  latest.set(session, file);
  return file;
}

/** @param {Session} session @param {{ width?: number, height?: number }} asked */
export function takeSnapshot(session, asked) {
  const size = sizeFor(session, asked, 1);
  return inTurn(session, () => {
    // No frame is drawn meanwhile, so nothing else would tell of its progress.
    const report = () => session.signal.aborted || session.update();
    const reporting = setInterval(report, PROGRESS_MS);
    return encode(session, size).finally(
      () => (clearInterval(reporting), report()),
    );
  });
}

/** @param {Session} session @param {{ width: number, height: number }} size @returns {Promise<Blob>} */
async function encode(session, size) {
  const [width, height] = await session.poll((view, device) =>
    view.start_snapshot(device, size),
  );
  const canvas = h("canvas", { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  for (let top = 0; top < height;) {
    const rows = await session.poll((view, device) =>
      view.snapshot_rows(device),
    );
    const bytes = /** @type {ArrayBuffer} */ (rows.buffer);
    const band = new ImageData(new Uint8ClampedArray(bytes), width);
    context?.putImageData(band, 0, top);
    top += band.height;
  }
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob)
    throw new Error("The browser could not encode a picture this large.");
  return blob;
}
