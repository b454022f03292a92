// What ten times the work costs, in time and in memory. Each amount has a new page, with its panel.
import { skippableDraws } from "../../tests/e2e/stubs.mjs";
import { figure } from "../report.mjs";
import { run } from "./visitor.mjs";

/** @typedef {import("./main.mjs").Venue} Venue */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {(page: Page, count: number) => Promise<unknown>} Step */
/**
 * @typedef {object} Case
 * @property {string} query
 * @property {number} count The smaller amount.
 * @property {boolean} [isDrawn] Otherwise draws are skipped, since frames are timed elsewhere.
 * @property {Step} [prepare] It is not timed, and its result goes to `work` in place of the count.
 * @property {(page: Page, given: any) => Promise<unknown>} work
 */

export const TITLE = "Ten times the work";
export const HEADS = [
  "Amount",
  "Time, s",
  "Ten times, s",
  "Ratio",
  "Memory, MB",
  "Ten times, MB",
];
export const SHARES_BROWSER = true;
const PUPIL = "lesson=vinegar&paused#pupil=Ada";

/** Runs in the page. Strokes of half a second, each in a task of its own, as a hand's are. @param {any} scene @param {number} count */
async function paint(scene, count) {
  const surface = scene.shadowRoot.querySelector(".surface");
  const { x, y, width, height } = surface.getBoundingClientRect();
  for (let stroke = 0; stroke < count; stroke++) {
    const start = performance.now();
    for (let move = 0; move <= 30; move++) {
      const type = { 0: "pointerdown", 30: "pointerup" }[move] ?? "pointermove";
      const event = new PointerEvent(type, {
        clientX: x + width * (0.5 + 0.2 * Math.cos(stroke + move / 9)),
        clientY: y + height * (0.5 + 0.3 * Math.sin(2 * stroke + move / 7)),
        buttons: Number(move < 30),
      });
      const value = start + (1000 * move) / 60;
      surface.dispatchEvent(
        Object.defineProperty(event, "timeStamp", { value }),
      );
    }
    await scheduler.yield();
  }
  return scene.link();
}

/** Runs in the page. Gives each command in a task of its own, and reads what the panel would. @param {any} scene @param {[string, number]} given */
async function command(scene, [kind, count]) {
  const commands = {
    add: (index) => [
      "add",
      { reagent: index % 2 ? "HCl" : "NaOH", molarity: 0.1, ml: 0.01 },
    ],
    deliver: () => ["deliver", { ml: 0.02 }],
    note: (row) => ["note", { row, column: 0, text: `${row / 7}` }],
    undo: () => ["undo"],
  };
  if (kind !== "undo")
    scene.act("pick", { vessel: kind === "add" ? "beaker" : "flask" });
  for (let index = 0; index < count; index++) {
    scene.act(...commands[kind](index));
    await scene.read();
    await scheduler.yield();
  }
}

/** @param {string} kind @returns {Step} */
const commanding = (kind) => (page, count) =>
  run({ page }, command, [kind, count]);

/** @type {Step} */
async function handIns(page, count) {
  const links = await run(
    { page },
    async (scene, count) => {
      const links = [];
      for (let pupil = 0; pupil < count; pupil++) {
        scene.query = `lesson=vinegar&paused#pupil=${pupil}`;
        await scene.read();
        scene.act("answer", { question: 0, text: "0,085" });
        links.push((await scene.read()).lab.task.handIn);
      }
      return links.map((link) => new URL(`?${link}`, location.href).href);
    },
    count,
  );
  await page.goto(new URL("mark.html", page.url()).href);
  await page.waitForLoadState("networkidle");
  return links;
}

/** @type {Record<string, Case>} */
const cases = {
  "strokes, made": {
    query: "scene=cream&paused",
    count: 30,
    work: (page, count) =>
      run({ page }, paint, count).then(() =>
        run({ page }, (scene) => scene.read()),
      ),
  },
  "strokes, opened": {
    query: "scene=cream&paused",
    count: 2,
    isDrawn: true,
    async prepare(page, count) {
      const link = await run({ page }, paint, count);
      await run({ page }, (scene) => scene.read());
      return link.slice(link.indexOf("?") + 1);
    },
    work: (page, link) =>
      run(
        { page },
        (scene, link) => ((scene.query = link), scene.read()),
        link,
      ),
  },
  commands: { query: "lab&paused", count: 100, work: commanding("add") },
  "commands, undone": {
    query: "lab&paused",
    count: 100,
    prepare: (page, count) => commanding("add")(page, count).then(() => count),
    work: commanding("undo"),
  },
  "a pupil's commands": {
    query: PUPIL,
    count: 100,
    work: commanding("deliver"),
  },
  "notebook rows": { query: PUPIL, count: 30, work: commanding("note") },
  "hand-ins, marked": {
    query: PUPIL,
    count: 30,
    prepare: handIns,
    async work(page, links) {
      await page.locator("#pasted").evaluate((box, links) => {
        box.value = links.join("\n");
        box.dispatchEvent(new Event("input", { bubbles: true }));
      }, links);
      await page
        .locator("tbody tr")
        .nth(links.length - 1)
        .waitFor();
    },
  },
};

/** Seconds, and the megabytes of WebAssembly's memory and the script's at the end. @param {Case} case @param {number} count @param {Venue} venue */
async function cost(
  { query, isDrawn, prepare, work },
  count,
  { browser, url },
) {
  const viewport = { width: 900, height: 600 };
  const page = await browser.newPage({ viewport, serviceWorkers: "block" });
  page.setDefaultTimeout(0);
  await page.addInitScript(skippableDraws, !isDrawn);
  await page.goto(url(query));
  await page.locator(".body").waitFor();
  await run({ page }, (scene) => scene.read());
  await page.evaluate("__watch.gpuDone()");
  const given = prepare ? await prepare(page, count) : count;
  const start = performance.now();
  await work(page, given);
  const seconds = (performance.now() - start) / 1000;
  const heap = await page.context().newCDPSession(page);
  await heap.send("HeapProfiler.collectGarbage");
  const { usedSize } = await heap.send("Runtime.getHeapUsage");
  const { wasmBytes } = await page.evaluate("__watch.since(0)");
  await page.close();
  return [seconds, (usedSize + wasmBytes) / 1e6];
}

export const CASES = Object.entries(cases).map(([name, details]) => ({
  name: `growth of ${name}`,
  /** @param {Venue} venue */
  async measure(venue) {
    const [time, memory] = await cost(details, details.count, venue);
    const [longer, more] = await cost(details, 10 * details.count, venue);
    const times = [time, longer].map((seconds) => seconds.toFixed(2));
    return [
      details.count,
      ...times,
      ...[longer / time, memory, more].map(figure),
    ];
  },
}));
