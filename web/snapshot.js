// A scene's picture as a PNG.
import { h } from "./dom.js";

/** @typedef {import("./session.js").Session} Session */

const PROGRESS_MS = 250;

/** A view draws one snapshot at a time, so each waits for the last. @type {WeakMap<Session, Promise<Blob>>} */
const latest = new WeakMap();

/**
 * @param {Session} session
 * @param {{ width?: number, height?: number }} size The scene's shape decides any side that is not given.
 */
export function takeSnapshot(session, { width, height }) {
  const surface = session.holder;
  const aspect = surface.offsetWidth / surface.offsetHeight || 16 / 9;
  width ??= height ? height * aspect : surface.offsetWidth || 1280;
  height ??= width / aspect;
  const size = { width, height };
  function take() {
    // No frame is drawn meanwhile, so nothing else would tell of its progress.
    const report = () => session.signal.aborted || session.update();
    const reporting = setInterval(report, PROGRESS_MS);
    return encode(session, size).finally(
      () => (clearInterval(reporting), report()),
    );
  }
  const png = latest.get(session)?.then(take, take) ?? take();
  latest.set(session, png);
  return png;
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
