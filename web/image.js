// The element's `image`: fetched, checked, and lent to the scene.
import { h } from "./dom.js";

const MOST_MEGABYTES = 20;
const MOST_MEGAPIXELS = 50;
/** A larger picture is shrunk to this side, which any WebGL2 device can hold. */
const LONGEST_SIDE = 2048;
const TOO_HEAVY = `the file is over the limit of ${MOST_MEGABYTES} MB.`;

/**
 * Until it has come, and if it fails, the scene shows what it did.
 * @param {import("./session.js").Session} session
 * @param {string | undefined} address None takes the picture away.
 * @param {AbortSignal} signal
 */
export async function showImage(session, address, signal) {
  if (!address && !session.picture) return;
  const picture = address
    ? await decode(await download(address, signal))
    : undefined;
  signal.throwIfAborted();
  const sides = [picture?.naturalWidth ?? 0, picture?.naturalHeight ?? 0];
  const scale = Math.min(1, LONGEST_SIDE / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.ceil(side * scale));
  session.picture = picture;
  session.change((view) => view.picture(width, height));
}

/** @param {string} address @param {AbortSignal} signal */
async function download(address, signal) {
  const response = await fetch(address, { signal }).catch((cause) => {
    const reason =
      "it could not be fetched. Its host may be out of reach, or must allow this origin with CORS.";
    throw new Error(reason, { cause });
  });
  if (!response.ok)
    throw new Error(`the server answered ${response.status} for it.`);
  const parts = [];
  const reader = response.body?.getReader();
  let bytes = 0;
  for (let part; (part = (await reader?.read())?.value);) {
    parts.push(part);
    if ((bytes += part.length) <= 1e6 * MOST_MEGABYTES) continue;
    reader?.cancel();
    throw new Error(TOO_HEAVY);
  }
  return new Blob(parts, { type: response.headers.get("content-type") ?? "" });
}

/** Its size is known on `load`, before any pixel has been unpacked. @param {Blob} file */
async function decode(file) {
  const picture = h("img", { src: URL.createObjectURL(file) });
  const isRead = await new Promise((resolve) => {
    picture.onload = () => resolve(true);
    picture.onerror = () => resolve(false);
  });
  URL.revokeObjectURL(picture.src);
  const { naturalWidth: width, naturalHeight: height } = picture;
  if (!isRead || width * height === 0)
    throw new Error("the file is not a picture that this browser can read.");
  if (width * height > 1e6 * MOST_MEGAPIXELS)
    throw new Error(
      `it is too large: ${width} × ${height} is over the limit of ${MOST_MEGAPIXELS} megapixels.`,
    );
  return picture;
}
