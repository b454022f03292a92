// The device check: each scene on each back end, in a table and as a report to copy.
import SCENES from "#built/scenes.json" with { type: "json" };
import { openEngine } from "../backend.js";
import { BACKEND_NAMES } from "../display.js";
import { copyText, h } from "../dom.js";
import { comparePictures } from "./pictures.js";
import { SIZE, timeScene } from "./timing.js";

/** @typedef {{ outcome: keyof typeof OUTCOMES, detail: string, rate?: number }} Result */

const OUTCOMES = {
  right: "Right",
  wrong: "Looks wrong",
  failed: "Does not draw",
  absent: "Not offered",
};
const BACKENDS = /** @type {Meniscus.Backend[]} */ (Object.keys(BACKEND_NAMES));
/** Under this many frames a second, a visitor would call it slow. */
const SMOOTH = 24;

/** @param {string} selector */
const find = (selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} label @param {import("./pictures.js").Comparison} comparison */
function showFault(label, { name, expected, found }) {
  const canvases = [expected, found].map((pixels) => {
    const canvas = h("canvas", { width: pixels.width, height: pixels.height });
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return canvas;
  });
  const caption = h(
    "figcaption",
    {},
    `${name}: as it should be, and on ${label}`,
  );
  find("#faults").append(h("figure", {}, ...canvases, caption));
}

/** @param {string} scene @param {Meniscus.Backend} backend @returns {Promise<Result>} */
async function check(scene, backend) {
  let engine;
  try {
    engine = await openEngine(`scene=${scene}`, backend);
    const { start, rate } = await timeScene(engine, scene, find("#stage"));
    const comparisons = await comparePictures(engine, scene);
    const faults = comparisons.filter(({ isRight }) => !isRight);
    for (const fault of faults) showFault(BACKEND_NAMES[backend], fault);
    const worst = comparisons.reduce((a, b) =>
      b.differing > a.differing ? b : a,
    );
    const detail = [
      `${rate.toFixed(rate < 10 ? 1 : 0)} frames a second`,
      `starts in ${start.toFixed(1)} s`,
      `${(100 * worst.differing).toFixed(1)}% of ${faults.length ? worst.name : "pixels"} off`,
    ].join(", ");
    return { outcome: faults.length ? "wrong" : "right", detail, rate };
  } catch (error) {
    const detail = /** @type {Error} */ (error).message;
    return { outcome: engine ? "failed" : "absent", detail };
  }
}

/** What a visitor will meet. @param {{ title: string, results: Result[] }[]} rows */
function verdict(rows) {
  /** A scene goes to the first back end that draws anything. @param {(used?: Result) => boolean} isSo */
  const scenesWhere = (isSo) =>
    rows
      .filter(({ results }) => isSo(results.find(({ rate }) => rate)))
      .map(({ title }) => title)
      .join(", ");
  const broken = scenesWhere((used) => used?.outcome !== "right");
  const slow = scenesWhere((used) => Number(used?.rate) < SMOOTH);
  if (broken) return `These do not draw correctly here: ${broken}.`;
  return `Every scene draws correctly here.${slow && ` These will be slow, or blurred while they move: ${slow}.`}`;
}

function graphicsName() {
  const gl = h("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  return info ? gl?.getParameter(info.UNMASKED_RENDERER_WEBGL) : "unknown";
}

/** @param {string[]} lines */
function showReport(lines) {
  const text = [
    `Meniscus device check, at ${SIZE.join("x")}`,
    ...lines,
    `Browser: ${navigator.userAgent}`,
    `Graphics: ${graphicsName()}`,
    `Screen: ${screen.width}x${screen.height} at ${devicePixelRatio}x`,
  ].join("\n");
  const [box, button] = [find("textarea"), find("button")];
  box.textContent = text;
  button.onclick = async () => {
    if (await copyText(text)) button.textContent = "Copied";
    else /** @type {HTMLTextAreaElement} */ (box).select();
  };
  find("#report").hidden = false;
}

async function checkAll() {
  const rows = SCENES.map(({ id, title }) => {
    const row = h("tr", {}, h("th", { scope: "row" }, title));
    row.append(...BACKENDS.map(() => h("td")));
    find("tbody").append(row);
    return { id, title, row, results: /** @type {Result[]} */ ([]) };
  });
  const lines = [];
  for (const [column, backend] of BACKENDS.entries()) {
    for (const { id, title, row, results } of rows) {
      const label = `${title} on ${BACKEND_NAMES[backend]}`;
      find("#verdict").textContent = `Checking: ${label}…`;
      const result = await check(id, backend);
      const { outcome, detail } = result;
      results.push(result);
      row.cells[column + 1].append(
        h("b", { class: outcome }, OUTCOMES[outcome]),
        h("small", {}, detail),
      );
      lines.push(`${label}: ${OUTCOMES[outcome]}. ${detail}`);
    }
  }
  find("#stage").hidden = true;
  showReport([(find("#verdict").textContent = verdict(rows)), ...lines]);
}

checkAll();
