// Builds DOM without parsing markup, so that text stays text and a strict policy has nothing to block.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element. A function is a listener (`onclick`), and `true` is a bare attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** A line drawing on a grid of 24. @param {string} outline An SVG path. */
export function icon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/**
 * Calls `enter` as a slider, a picker or a text changes. After the first call of one gesture it is `held`.
 * @param {HTMLElement} input
 * @param {(held: boolean) => void} enter
 * @returns {() => boolean} Whether a gesture is under way.
 */
export function onGesture(input, enter) {
  let isUnderWay = false;
  input.addEventListener("input", () => {
    const held = isUnderWay;
    isUnderWay = true;
    enter(held);
  });
  for (const end of ["change", "blur"])
    input.addEventListener(end, () => (isUnderWay = false));
  return () => isUnderWay;
}

/** A picture's pixels, sampled at this size. It closes the picture. @param {ImageBitmap} picture */
export function pixelsOf(
  picture,
  width = picture.width,
  height = picture.height,
) {
  const context = /** @type {CanvasRenderingContext2D} */ (
    h("canvas", { width, height }).getContext("2d", {
      willReadFrequently: true,
    })
  );
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  return context.getImageData(0, 0, width, height);
}

/** The window that shows `node`, which may be a pop-up or a frame that it was moved to. @param {Node} node */
export const windowOf = (node) => node.ownerDocument?.defaultView ?? window;

/** A sheet serves only the document that it was made for. @type {WeakMap<object, Map<string, CSSStyleSheet>>} */
const sheets = new WeakMap();

/** Adds a style sheet, once, to the shadow root that holds `node`, or takes it away. @param {Node} node @param {string} css */
export function adopt(node, css, isWanted = true) {
  const view = windowOf(node);
  const made = sheets.get(view.document) ?? new Map();
  sheets.set(view.document, made);
  if (!made.has(css))
    made.set(css, new view.CSSStyleSheet()).get(css).replaceSync(css);
  const [root, sheet] = [
    /** @type {ShadowRoot} */ (node.getRootNode()),
    made.get(css),
  ];
  if (root.adoptedStyleSheets.includes(sheet) === isWanted) return;
  const others = root.adoptedStyleSheets.filter((other) => other !== sheet);
  root.adoptedStyleSheets = isWanted ? [...others, sheet] : others;
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether `text` reached the clipboard. Pages served over plain HTTP have none. @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
