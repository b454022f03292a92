// What a visitor waits for, on the browser's own clock, and what blocks the page meanwhile.
import { parseSize } from "../peers/harness.mjs";
import { figure } from "../report.mjs";
import { embedTwenty, findSlider, run, USUAL_GESTURES } from "./visitor.mjs";

/** @typedef {import("./main.mjs").Venue} Venue */
/** @typedef {(tab: { page: import("playwright-core").Page }) => Promise<unknown>} Action */

export const TITLE = "Waits";
export const HEADS = [
  "Wait, s",
  "Pipelines",
  "Tasks that build them, ms",
  "Longest other task, ms",
  "Wasm memory, MB",
];
const SCENES = Object.keys(USUAL_GESTURES);
/** A window in which drawing takes little of the wait. */
const TINY = "160x90";

/** Waits for the first frame, for its labels, and for the GPU to finish. @type {Action} */
const started = (tab) =>
  run(tab, async (scene) => {
    await customElements.whenDefined("meniscus-scene");
    await scene.ready;
    await Promise.all([scene.read(), window.__watch.gpuDone()]);
  });

/** @type {Action} */
const rest = (tab) =>
  run(tab, async (scene) => {
    while (!(await scene.read()).still)
      await new Promise(requestAnimationFrame);
    await window.__watch.gpuDone();
  });

/** @type {Action} */
const pour = (tab) =>
  run(tab, async (scene) => {
    scene.act("pick", { vessel: "tube-2" });
    scene.act("share");
    while (!(await scene.read()).inAirMl)
      await new Promise(requestAnimationFrame);
  });

/** @param {string} id @returns {Action} */
const changeTo = (id) => async (tab) => {
  await run(tab, (scene, id) => scene.setAttribute("scene", id), id);
  await started(tab);
};

/** @param {string} size @returns {Action} */
const snapshot = (size) => (tab) =>
  run(tab, (scene, size) => scene.snapshot(size), parseSize(size));

/** @param {string} option @returns {Action} */
const slide =
  (option) =>
  async ({ page }) => {
    const { path } = await findSlider(page, option);
    await page.mouse.move(...path(0));
    await page.mouse.down();
    for (let move = 1; move <= 6; move++)
      await page.mouse.move(...path(move / 30));
    await page.evaluate("__watch.gpuDone()");
  };

/** @type {Action} */
async function embed(tab) {
  await run(tab, embedTwenty);
  await tab.page.waitForFunction("window.__embedded");
  await tab.page.evaluate("__watch.gpuDone()");
}

/** @param {Venue} venue @param {string} query @param {Action | undefined} action Without one, the start itself is timed. @param {string} size */
async function measure({ browser, url }, query, action, size) {
  const page = await browser.newPage({ viewport: parseSize(size) });
  await page.goto(url(query), { waitUntil: "commit" });
  await started({ page });
  let start = 0;
  if (action) {
    start = await page.evaluate("__watch.now()");
    await action({ page });
  }
  const report = await page.evaluate(`__watch.since(${start})`);
  const long = (/** @type {number} */ ms) => (ms ? figure(ms) : "<50");
  return [
    (report.ms / 1000).toFixed(2),
    report.pipelines,
    long(report.buildingMs),
    long(report.longestOtherMs),
    figure(report.wasmBytes / 1e6),
  ];
}

/** @param {string} name @param {string} query @param {Action} [action] */
const waiting = (name, query, action, size = "1280x720") => ({
  name,
  measure: (/** @type {Venue} */ venue) => measure(venue, query, action, size),
});

/** @param {string} id @param {string} name @param {string} size */
const snapping = (id, name, size) =>
  waiting(
    `${name} snapshot of ${id}`,
    `view=full&scene=${id}&paused`,
    snapshot(size),
    TINY,
  );

export const CASES = [
  ...SCENES.map((id) => waiting(`cold start, ${id}`, `scene=${id}`)),
  waiting("first rest of the bench", "view=full", rest, TINY),
  waiting("first pour of the bench", "view=full", pour, TINY),
  ...SCENES.map((id) => {
    const from = id === "metaballs" ? "xylophone" : "metaballs";
    return waiting(`change to ${id}`, `scene=${from}&paused`, changeTo(id));
  }),
  waiting("sliding sun-height", "scene=bench&scale=0.5", slide("sun-height")),
  waiting("sliding gloss", "scene=cream", slide("gloss")),
  waiting("starting 20 embeds", "scene=metaballs&paused", embed),
  snapping("bench", "720p", "1280x720"),
  ...SCENES.map((id) =>
    waiting(
      `30 frames of 720p video of ${id}`,
      `view=full&scene=${id}&paused`,
      (tab) => run(tab, (scene) => scene.record({ seconds: 1, width: 1280 })),
      TINY,
    ),
  ),
  // It takes minutes without a GPU.
  { ...snapping("bench", "4K", "3840x2160"), onlyByName: true },
  ...SCENES.slice(1).map((id) => snapping(id, "4K", "3840x2160")),
];
