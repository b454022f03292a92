// Seeded random use of the classroom's pages. `FUZZ_SECONDS=600` gives each ten minutes of it, at three controls a second.
import assert from "node:assert/strict";
import { test } from "node:test";
import { manualClock, watchResources } from "./stubs.mjs";
import { site, visit } from "./support.mjs";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 16);
const ROUNDS = 4;
const MB = 2 ** 20;
/** A step of undo holds the whole document, and there are up to 2,000 of them. */
const BYTES_A_STEP = 20_000;
const BENCH = "scale=0.05&backend=webgpu";

/** Runs in the page: uses `count` of the controls that are in sight. Gives how many differed. */
async function use({ seed, count, typed }) {
  const random = () =>
    (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (list) => list[Math.floor(random() * list.length)];
  // These leave the page, or ask the browser for something.
  const LEAVING = /full screen|Copy|Save|Download|Print|Video|CSV|file/i;
  const used = new Set();
  for (let turn = 0; turn < count; turn++) {
    const roots = [
      document,
      document.querySelector("meniscus-scene")?.shadowRoot,
    ];
    const controls = roots
      .flatMap((root) => [
        ...(root?.querySelectorAll(
          "button, input:not([type=file], [type=color]), select, textarea, summary",
        ) ?? []),
      ])
      .filter(
        (control) =>
          control.checkVisibility() && !LEAVING.test(control.textContent),
      );
    const control = pick(controls);
    used.add(control.labels?.[0]?.textContent ?? control.textContent);
    const isEntered = control.matches("select, :read-write, [type=range]");
    if (!isEntered) control.click();
    else {
      control.value = control.options
        ? pick([...control.options])?.value
        : pick(typed);
      for (const type of ["input", "change"])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    await window.advance(1, 1 / 15);
    await new Promise((done) => setTimeout(done));
  }
  return used.size;
}

const TYPED = [
  "",
  "0",
  "-1",
  "0,085",
  "1,500",
  "2 mL",
  "1e99",
  "<b>",
  "=1+1",
  "NaOH:0.1",
  "Ada",
  "x".repeat(3000),
];
const PAGES = {
  "a pupil's lesson": `?${BENCH}&lesson=vinegar#pupil=Ada`,
  "the lesson editor": `?${BENCH}&lesson=iodine-clock&edit`,
  "the catalogue": "lessons.html",
  "the marking page": "mark.html",
};

async function handIn(t) {
  const tab = await visit(t, site.url + PAGES["a pupil's lesson"], {
    blind: true,
  });
  await tab.read();
  await tab.act("pick", { vessel: "flask" });
  await tab.act("deliver", { ml: 5 });
  await tab.act("answer", { question: 0, text: "0,085" });
  return `${site.url}?${(await tab.read()).lab.task.handIn}`;
}

for (const [name, address] of Object.entries(PAGES)) {
  test(`${name}: ${SECONDS} s of random use gives no error and no growth`, async (t) => {
    const link = address === "mark.html" && (await handIn(t));
    const typed = link
      ? [
          ...TYPED,
          link.slice(0, -9),
          ...Array(6).fill(link),
          ...Array(12).fill(""),
        ]
      : TYPED;
    const prepare = (page) =>
      Promise.all(
        [manualClock, watchResources].map((script) =>
          page.addInitScript(script),
        ),
      );
    const tab = await visit(t, site.url + address, {
      size: "1100x700",
      blind: true,
      prepare,
    });
    const { page } = tab;
    if (address.startsWith("?")) {
      await tab.run((scene) => window.start(scene));
      await page
        .locator(".module button")
        .first()
        .waitFor({ state: "attached" });
    }
    const heap = await page.context().newCDPSession(page);
    const [count, held] = [(3 * SECONDS) / ROUNDS, []];
    for (let seed = 1; seed <= ROUNDS; seed++) {
      assert.ok((await page.evaluate(use, { seed, count, typed })) > 1);
      await heap.send("HeapProfiler.collectGarbage");
      held.push({
        script: (await heap.send("Runtime.getHeapUsage")).usedSize,
        wasm: await page.evaluate(
          () => window.gpu.memories.at(-1)?.buffer.byteLength ?? 0,
        ),
      });
    }
    const [early, late] = [held[ROUNDS / 2 - 1], held.at(-1)];
    const summary = `from ${JSON.stringify(early)} to ${JSON.stringify(late)}`;
    t.diagnostic(summary);
    assert.ok(late.script <= early.script + 2 * MB, summary);
    assert.ok(
      late.wasm <= early.wasm + 2 * MB + 2 * count * BYTES_A_STEP,
      summary,
    );
    assert.deepEqual(await page.locator(".failure p").allTextContents(), []);
  });
}
