// Sets the text of labels on canvases, white on black, for the GPU to take up as ink.
import { h } from "./dom.js";

const FONTS =
  '"DejaVu Sans Condensed", "Avenir Next Condensed", Bahnschrift, "Roboto Condensed", sans-serif-condensed, "Arial Narrow", system-ui, sans-serif';
/** Text is measured and set at this size and then scaled, which keeps hinting out of it. */
const EM = 100;
const SUBSCRIPT = { scale: 0.6, drop: 0.1 };

/** @param {boolean} bold @param {number} size */
const fontOf = (bold, size) => `${bold ? 700 : 400} ${size}px ${FONTS}`;

/** @param {number} width @param {number} height */
function blank(width, height) {
  const canvas = h("canvas", { width, height });
  // Drawn on the CPU, since the GPU would first compile shaders for each kind of mark.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  return /** @type {CanvasRenderingContext2D} */ (context);
}

/** A page's first mark on a canvas waits for the browser's GPU process. Make it before that has a scene to compile. */
export function warmUp() {
  blank(1, 1).fillRect(0, 0, 1, 1);
}

/** One canvas for each mipmap level. @param {Meniscus.Lettering} lettering @param {Meniscus.Lent} lent */
export function paint({ size, extent, levels, marks }, { font, picture }) {
  const context = blank(...size);
  context.imageSmoothingQuality = "high";
  if (!marks.some((mark) => "picture" in mark)) context.fillRect(0, 0, ...size);
  else if (picture) context.drawImage(picture, 0, 0, ...size);
  context.fillStyle = "#fff";
  context.scale(size[0] / extent[0], size[1] / extent[1]);
  for (const mark of marks) {
    if ("bar" in mark) context.fillRect(...mark.bar);
    if ("text" in mark) setLine(context, mark);
    if ("headline" in mark) setHeadline(context, mark, font, extent);
  }
  const canvases = [context.canvas];
  for (let level = 1; level < levels; level++) {
    const [width, height] = size.map((side) => Math.max(1, side >> level));
    const half = blank(width, height);
    half.drawImage(canvases[level - 1], 0, 0, width, height);
    canvases.push(half.canvas);
  }
  return canvases;
}

/**
 * Subscript digits are set as small, lowered digits, since many fonts lack them or set them badly.
 * @param {CanvasRenderingContext2D} context
 * @param {Meniscus.Text} line
 */
function setLine(context, { text, baseline, size, maxWidth, bold }) {
  let width = 0;
  const runs = text.split(/([₀-₉]+)/).map((run, index) => {
    const { scale, drop } = index % 2 ? SUBSCRIPT : { scale: 1, drop: 0 };
    const letters = index % 2 ? run.normalize("NFKC") : run;
    const font = fontOf(bold, EM * scale);
    const x = width;
    context.font = font;
    width += context.measureText(letters).width;
    return { letters, font, x, y: EM * drop };
  });
  const scale = Math.min(size / EM, maxWidth / width);
  context.save();
  context.translate(...baseline);
  context.scale(scale, scale);
  for (const { letters, font, x, y } of runs) {
    context.font = font;
    context.fillText(letters, x - width / 2, y);
  }
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Meniscus.Headline} mark @param {string} font @param {Meniscus.Pair} extent */
function setHeadline(context, { headline, size, maxWidth }, font, [x, y]) {
  context.font = font;
  context.textAlign = "center";
  const scale = Math.min(
    size / EM,
    maxWidth / context.measureText(headline).width,
  );
  // Capitals are what the eye centres, whatever descends from them.
  const capital = context.measureText("H").actualBoundingBoxAscent;
  context.translate(x / 2, y / 2);
  context.scale(scale, scale);
  context.fillText(headline, 0, capital / 2);
}

/** At the size that text is set at. @param {Element} element */
export function fontOfHost(element) {
  const { fontStyle, fontWeight, fontFamily } = getComputedStyle(element);
  return `${fontStyle} ${fontWeight} ${EM}px ${fontFamily}`;
}

/**
 * Settles once the host page has loaded the web fonts that labels use, with whether it had any to
 * load. Safari never fires the font set's own events.
 * @param {Meniscus.Lettering} lettering
 * @param {Meniscus.Lent} lent
 */
export async function lateFonts({ marks: [mark] }, { font }) {
  // Not `fonts.check`, which in Chromium passes if a system font has the same name.
  const late = [...document.fonts].filter(({ status }) => status !== "loaded");
  const loads =
    mark && "headline" in mark
      ? [document.fonts.load(font, mark.headline)]
      : [false, true].map((bold) => document.fonts.load(fontOf(bold, EM)));
  const faces = loads.map((load) => load.catch(() => []));
  return (await Promise.all(faces)).flat().some((face) => late.includes(face));
}
