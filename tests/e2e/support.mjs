// What the end-to-end tests share. They run the built site in Chromium, one frame at a time.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after } from "node:test";
import { PNG } from "pngjs";
import {
  launch,
  open,
  parseSize,
  serve,
} from "../../benches/peers/harness.mjs";
import { skippableDraws } from "./stubs.mjs";

/** `BACKEND=webgl2` in the environment narrows a run to one. */
export const BACKENDS = process.env.BACKEND
  ? [process.env.BACKEND]
  : ["webgpu", "webgl2"];
const LONGEST_VISIT_MS = 1000 * Number(process.env.VISIT_SECONDS ?? 300);
export const DIST = process.env.DIST ?? "dist";
/** The catalogue of scenes, as the last build found it. */
export const SCENES = JSON.parse(
  await readFile("target/site/scenes.json", "utf8"),
);

export const site = await serve(DIST);
export const browser = await launch();
after(async () => {
  await browser.close();
  site.close();
});

/** A PNG's pixels. `at` gives red, green, blue and alpha. */
export function decode(png) {
  const { width, height, data } = PNG.sync.read(png);
  const at = (x, y) => [
    ...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)),
  ];
  return { width, height, data, at };
}

export function assertAlike(a, b, limit) {
  const difference = meanDifference(a, b);
  assert.ok(difference < limit, `the pictures differ by ${difference} of 255`);
}

/** Fails on a picture with next to nothing in it. */
export function assertDrawn(picture) {
  assert.ok(new Set(picture.data).size > 50, "the picture is blank");
}

/** The mean difference of the colour channels, out of 255. */
export function meanDifference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let total = 0;
  for (let i = 0; i < a.data.length; i++) {
    if (i % 4 < 3) total += Math.abs(a.data[i] - b.data[i]);
  }
  return total / (3 * a.width * a.height);
}

/**
 * @typedef {object} Visit These, and any of Playwright's context options.
 * @property {string} [size]
 * @property {(page: import("playwright-core").Page) => Promise<unknown>} [prepare] Runs before loading.
 * @property {boolean} [blind] Skips every draw, for a test that never looks at the picture.
 * @property {number} [lasts] Milliseconds until the page is closed.
 * @property {RegExp} [allow] Console errors that are expected. Any other fails the test.
 */

/** A browser whose pages are prepared first. */
const preparing = (prepare, blind) => ({
  async newPage(context) {
    const page = await browser.newPage({ serviceWorkers: "block", ...context });
    await page.addInitScript(skippableDraws, blind);
    await prepare?.(page);
    return page;
  },
});

/**
 * Opens a page and waits until its first scene is ready. Time then moves only by `step`.
 * @param {import("node:test").TestContext} t The page closes with this test.
 * @param {string} url
 * @param {Visit} [options]
 */
export async function openPage(
  t,
  url,
  { size = "320x200", prepare, blind, allow, ...options } = {},
) {
  return handle(
    t,
    await open(preparing(prepare, blind), url, { size, ...options }),
    allow,
  );
}

/** Opens a page on the browser's own clock, and does not wait for it. `step` waits for a frame. */
export async function visit(
  t,
  url,
  { size = "320x200", prepare, blind, allow, lasts, ...options } = {},
) {
  const page = await preparing(prepare, blind).newPage({
    viewport: parseSize(size),
    ...options,
  });
  page.setDefaultTimeout(LONGEST_VISIT_MS);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "console",
    (message) => message.type() === "error" && errors.push(message.text()),
  );
  const step = () => page.evaluate(() => new Promise(requestAnimationFrame));
  const tab = handle(t, { page, errors, step }, allow, lasts);
  await page.goto(url, { waitUntil: "domcontentloaded" });
  return { ...tab, ready: () => tab.run((scene) => scene.ready) };
}

/** A `prepare` that runs `script` before the page's own. */
export const stub = (script, argument) => (page) =>
  page.addInitScript(script, argument);

function handle(t, tab, allow, lasts = LONGEST_VISIT_MS) {
  const { page, step } = tab;
  // Playwright waits for a script for ever, unless its page closes.
  const watchdog = setTimeout(() => page.close(), lasts);
  t.after(async () => {
    clearTimeout(watchdog);
    await page.close();
    assert.deepEqual(
      tab.errors.filter((error) => !allow?.test(error)),
      [],
    );
  });
  const element = page.locator("meniscus-scene").first();
  /** Calls `task(element, argument)` in the page. */
  const run = (task, argument) => element.evaluate(task, argument);
  const read = () => run((scene) => scene.read());
  return {
    ...tab,
    run,
    read,
    act: (...args) => run((scene, args) => scene.act(...args), args),
    set: (changes) => run((scene, changes) => scene.set(changes), changes),
    options: () => run((scene) => scene.options),
    link: () => run((scene) => scene.link()),
    /** Steps until the scene is still, and gives its readings. */
    async settle(maxFrames = 600) {
      for (let frames = 0; frames <= maxFrames; frames++) {
        const readings = await read();
        if (readings.still) return readings;
        await step();
      }
      assert.fail(`still moving after ${maxFrames} frames`);
    },
    /** What the visitor sees of the scene, with nothing laid over it. */
    async picture() {
      const style = ".home, .bar, .notices, .hint { visibility: hidden }";
      return decode(await element.locator(".surface").screenshot({ style }));
    },
    /** The element's own `snapshot`. */
    async snapshot(width, height) {
      const base64 = await run(
        async (scene, size) => {
          const reader = new FileReader();
          reader.readAsDataURL(await scene.snapshot(size));
          await new Promise((done) => (reader.onload = done));
          return reader.result.split(",")[1];
        },
        { width, height },
      );
      return decode(Buffer.from(base64, "base64"));
    },
  };
}

/**
 * Opens a link's query at one pixel per CSS pixel, and checks which back end drew it.
 * It fills the window unless `view` is "page". See `openPage` for the other options.
 */
export async function openScene(
  t,
  query,
  { backend = BACKENDS[0], view = "full", ...options } = {},
) {
  const url = `${site.url}index.html?view=${view}&backend=${backend}&scale=1&${query}`;
  const tab = await openPage(t, url, options);
  const surface = await tab.surface();
  assert.deepEqual([surface.api, surface.backend], [backend, backend]);
  return tab;
}
