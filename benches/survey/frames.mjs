// What a frame costs away from the headline's canvas, camera and gesture.
import { readFileSync } from "node:fs";
import { GESTURES } from "../peers/gestures.mjs";
import { open } from "../peers/harness.mjs";
import { figure } from "../report.mjs";
import {
  embedTwenty,
  findSlider,
  run,
  show,
  stepUntil,
  time,
  USUAL_GESTURES,
} from "./visitor.mjs";

/** @typedef {import("../peers/harness.mjs").Tab} Tab */
/** @typedef {import("../peers/gestures.mjs").Gesture} Gesture */
/**
 * @typedef {object} Case
 * @property {string} query
 * @property {string} [size]
 * @property {boolean} [onSite] Whether it needs the site's own page, and not the full view.
 * @property {Gesture} [gesture]
 * @property {(tab: Tab) => Promise<Gesture | void>} [setUp] May give the gesture.
 */

export const TITLE = "Frames";
export const HEADS = [
  "Megapixels",
  "Frame, ms",
  "Worst frame, ms",
  "Main thread, ms",
  "Its worst, ms",
  "Wasm memory so far, MB",
];
export const SHARES_BROWSER = true;
const USUAL_FRAMES = 4;
/** A 390 × 844 screen, at the most pixels per CSS pixel that a phone is given. */
const SIZES = { phone: "585x1266", "720p": "1280x720", "4K": "3840x2160" };
const LESSONS = JSON.parse(
  readFileSync("target/site/lessons.json", "utf8"),
).map(({ id }) => id);
const SIXTEEN = Array.from(
  { length: 16 },
  (_, index) =>
    `tube-${index + 1}_14_${22 * (index % 8) - 70}_${50 * (index >> 3)}`,
);

/** Empties the flask over a full tube, and runs on in a tiny window until it overflows. @param {Tab} tab */
async function spill(tab) {
  const viewport = tab.page.viewportSize();
  await tab.page.setViewportSize({ width: 160, height: 90 });
  await run(tab, (scene) => {
    scene.act("pick", { vessel: "flask" });
    scene.act("holdOver", { vessel: "tube-5" });
    scene.act("tilt", { degrees: 135 });
  });
  await stepUntil(tab, async (scene) => (await scene.read()).onBenchMl >= 1);
  await tab.page.setViewportSize(viewport);
  await tab.step();
}

/** @param {Tab} tab */
async function fizz(tab) {
  await run(tab, (scene) => {
    scene.set({ paused: true });
    scene.act("add", { reagent: "Mg", grams: 0.1 });
    scene.act("wait", { seconds: 5 });
    scene.set({ paused: false });
  });
}

/** @param {string} option @returns {(tab: Tab) => Promise<Gesture>} */
const dragSlider = (option) => (tab) => findSlider(tab.page, option);

/** @param {Tab} tab */
async function embed(tab) {
  await run(tab, embedTwenty);
  await stepUntil(tab, () => window.__embedded);
}

/** @type {[string, Case][]} */
const cases = [
  ...Object.entries(USUAL_GESTURES).flatMap(([scene, gesture]) =>
    Object.entries(SIZES).map(([name, size]) => [
      `${scene}, ${name}`,
      { query: `scene=${scene}`, size, gesture },
    ]),
  ),
  [
    "bench, close camera",
    { query: "camera=-42.4_8.59_170_10_52_17_33", gesture: GESTURES.orbit },
  ],
  ...LESSONS.map((lesson) => [
    `lesson ${lesson}`,
    { query: `lesson=${lesson}`, gesture: GESTURES.orbit },
  ]),
  ["16 vessels", { query: `layout=${SIXTEEN}`, gesture: GESTURES.orbit }],
  ["flask fizzing", { query: "flask=30+HCl:1&picked=flask", setUp: fizz }],
  ["glass metaballs", { query: "scene=metaballs&glass=1&text=Meniscus" }],
  ["text behind metaballs", { query: "scene=metaballs&text=Meniscus" }],
  ["flask spilt", { query: "tube-5=14", setUp: spill }],
  [
    "slider sun-height",
    { query: "scene=bench", onSite: true, setUp: dragSlider("sun-height") },
  ],
  [
    "slider gloss",
    { query: "scene=cream", onSite: true, setUp: dragSlider("gloss") },
  ],
  ["20 embeds", { query: "scene=metaballs", onSite: true, setUp: embed }],
];

/** @param {Case} case @param {import("./main.mjs").Venue} venue */
async function measure(
  { query, size = SIZES["720p"], gesture = GESTURES.none, onSite, setUp },
  venue,
) {
  const tab = onSite
    ? await open(venue.browser, venue.url(query), { size })
    : await show(venue, query, size);
  const frames = await time(
    tab,
    (await setUp?.(tab)) ?? gesture,
    venue.frames ?? USUAL_FRAMES,
  );
  const pixels = await tab.page
    .locator("meniscus-scene .surface canvas")
    .evaluateAll((canvases) =>
      canvases.reduce((sum, { width, height }) => sum + width * height, 0),
    );
  const { wasmBytes } = await tab.page.evaluate("__watch.since(0)");
  if (onSite) await tab.close();
  return [
    (pixels / 1e6).toFixed(2),
    ...[frames.meanMs, frames.worstMs, frames.mainMs, frames.worstMainMs].map(
      figure,
    ),
    figure(wasmBytes / 1e6),
  ];
}

export const CASES = cases.map(([name, details]) => ({
  name,
  measure: (venue) => measure(details, venue),
}));
