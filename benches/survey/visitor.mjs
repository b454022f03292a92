// What the survey's parts do to a page.
import { GESTURES, play } from "../peers/gestures.mjs";
import { open, parseSize, summarise } from "../peers/harness.mjs";

/** @typedef {import("../peers/harness.mjs").Tab} Tab */
/** @typedef {import("../peers/gestures.mjs").Gesture} Gesture */

export const USUAL_GESTURES = {
  bench: GESTURES.orbit,
  metaballs: GESTURES.none,
  xylophone: GESTURES.sweep,
  cream: GESTURES.circle,
};

/** @param {Pick<Tab, "page">} tab @param {(scene: any, argument: any) => unknown} task @param {unknown} [argument] */
export const run = ({ page }, task, argument) =>
  page.locator("meniscus-scene").first().evaluate(task, argument);

/** @param {Tab} tab @param {(scene: any) => unknown} isSo */
export async function stepUntil(tab, isSo) {
  for (let frames = 0; !(await run(tab, isSo)); frames++) {
    if (frames > 600) throw new Error(`not so after 10 s: ${isSo}`);
    await tab.step();
  }
}

/**
 * Opens a link in the venue's one full view, which keeps its device and so compiles each scene once.
 * @param {import("./main.mjs").Venue} venue
 * @param {string} query
 * @param {string} size
 * @returns {Promise<Tab>}
 */
export async function show(venue, query, size) {
  const url = venue.url(`view=full&${query}`);
  if (!venue.tab) return (venue.tab = await open(venue.browser, url, { size }));
  await venue.tab.page.setViewportSize(parseSize(size));
  await run(
    venue.tab,
    (scene, query) => {
      window.__shown = false;
      scene.setAttribute("query", query);
      scene.ready.then(() => (window.__shown = true));
    },
    new URL(url).search,
  );
  await stepUntil(venue.tab, () => window.__shown);
  return venue.tab;
}

/** Plays a gesture, and gives what its frames cost. @param {Tab} tab @param {Gesture} gesture @param {number} count */
export async function time(tab, gesture, count) {
  const [frames] = await play([{ tab, gesture }], count);
  await tab.page.mouse.up();
  const summary = summarise(frames);
  if (tab.errors.length > 0) throw new Error(tab.errors[0]);
  if (summary.drewShare < 0.9) throw new Error("some frames drew nothing");
  const worst = (key) => Math.max(...frames.map((frame) => frame[key]));
  return { ...summary, worstMs: worst("ms"), worstMainMs: worst("mainMs") };
}

/** Brings an option's slider into view, and gives a drag of it. @param {Tab["page"]} page @param {string} option @returns {Promise<Gesture>} */
export async function findSlider(page, option) {
  const slider = page.locator(`[data-option=${option}] [type=range]`);
  await slider.evaluate((input) => {
    input.closest("details").open = true;
    input.scrollIntoView({ block: "center" });
  });
  const { x, y, width, height } = await slider.boundingBox();
  return {
    drag: true,
    path: (t) => [x + width * (0.5 + 0.4 * Math.sin(6 * t)), y + height / 2],
  };
}

/** Runs in the page. Fills the window with small elements that all move, and then sets `__embedded`. */
export function embedTwenty({ backend }) {
  const scenes = Array.from({ length: 20 }, (_, index) => {
    const scene = document.createElement("meniscus-scene");
    scene.setAttribute("scene", index % 2 ? "xylophone" : "metaballs");
    scene.setAttribute("backend", backend);
    scene.setAttribute("scale", "1");
    scene.style.cssText = "float: left; width: 20vw; height: 25vh";
    return scene;
  });
  document.body.replaceChildren(...scenes);
  document.body.style.padding = "0";
  Promise.all(scenes.map((scene) => scene.ready)).then(
    () => (window.__embedded = true),
  );
}
