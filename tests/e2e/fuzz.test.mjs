// Seeded random input. `FUZZ_SECONDS=600` gives each scene ten minutes of it, on the scene's clock.
import assert from "node:assert/strict";
import { test } from "node:test";
import { manualClock, watchResources } from "./stubs.mjs";
import { assertDrawn, BACKENDS, SCENES, site, visit } from "./support.mjs";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 12);
/** The cream's heap takes longer to reach its working size, since it grows by a band of its plate at a time. */
const LEAST_SECONDS = { cream: 48 };
const ROUNDS = 6;
const MB = 2 ** 20;
/** Every frame is recorded, but a software GPU would take hours to draw them all. */
const DRAW_EVERY = { bench: 60, cream: 6, xylophone: 3 };
/** Numbers that are null where there is nothing to read. Any other that turns null was a NaN. */
const OPTIONAL = [
  "pH",
  "solidMmol",
  "temperatureC",
  "gasMl",
  "sloshHz",
  "meniscusMm",
];

/** The names, at any depth, of the readings that pass `check`. */
function namesOf(readings, check) {
  const names = [];
  JSON.stringify(
    readings,
    (name, value) => (check(value) && names.push(name), value),
  );
  return names;
}

/** Runs in the page: a few random events before each frame, at 15 frames a second. */
async function play(element, { seed, seconds, specs, drawEvery }) {
  const random = () =>
    (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const surface = element.shadowRoot.querySelector(".surface");
  const fire = (event) => surface.dispatchEvent(event);
  const common = { bubbles: true, composed: true };
  const fingers = [1, 2, 3].map((pointerId) => ({
    pointerId,
    pointerType: pointerId > 1 ? "touch" : "mouse",
    buttons: 0,
    clientX: 0,
    clientY: 0,
  }));
  const KEYS = [
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
    "Enter",
    " ",
    "Escape",
    "Home",
    "PageUp",
    ..."asdtpe123+-[]",
  ];

  function pointer(type) {
    const finger = pick(fingers);
    if (type === "pointermove") {
      finger.clientX += (random() - 0.5) * 80;
      finger.clientY += (random() - 0.5) * 80;
    } else {
      finger.buttons = Number(type === "pointerdown");
    }
    if (type === "pointerdown")
      Object.assign(finger, {
        clientX: random() * 300,
        clientY: random() * 200,
      });
    fire(new PointerEvent(type, { ...common, ...finger }));
  }
  function key() {
    const key = pick(KEYS);
    const code = /^[a-z]$/.test(key) ? `Key${key.toUpperCase()}` : key;
    fire(
      new KeyboardEvent("keydown", {
        ...common,
        key,
        code,
        shiftKey: random() < 0.3,
      }),
    );
  }
  function control() {
    const input = pick([
      ...element.shadowRoot.querySelectorAll(
        ".controls > :not(details) input:not([type=text]), .controls > button",
      ),
    ]);
    if (input?.type !== "range") return input?.click();
    input.value = Number(input.min) + random() * (input.max - input.min);
    input.dispatchEvent(new Event("input"));
  }
  function option() {
    const { name, kind, range, choices } = pick(specs);
    const value = {
      number: () =>
        pick([...range, range[0] + random() * (range[1] - range[0])]),
      color: () => `hsl(${360 * random()} 80% ${100 * random()}%)`,
      choice: () => pick(choices),
      switch: () => random() < 0.5,
    }[kind]();
    element.set({ [name]: value });
  }
  const events = [
    [100, () => pointer("pointermove")],
    [12, () => pointer("pointerdown")],
    [12, () => pointer("pointerup")],
    [3, () => pointer("pointercancel")],
    [
      6,
      () =>
        fire(
          new WheelEvent("wheel", {
            ...common,
            deltaY: (random() - 0.5) * 900,
          }),
        ),
    ],
    [10, key],
    [8, control],
    [4, option],
    [1, () => (element.style.width = `${200 + Math.floor(100 * random())}px`)],
    [1, () => random() < 0.2 && element.act("reset")],
  ].flatMap(([weight, event]) => Array(weight).fill(event));

  for (let frame = 0; frame < 15 * seconds; frame++) {
    for (let count = 0; count < 3; count++) pick(events)();
    window.skipDraws = frame % drawEvery > 0;
    await window.advance(1, 1 / 15);
    // This waits for a scene that lives on the GPU, whose backlog would otherwise count as growth.
    if (frame % 15 === 14) await element.read();
  }
  window.skipDraws = false;
  for (const finger of fingers)
    fire(new PointerEvent("pointercancel", { ...common, ...finger }));
  return {
    wasmBytes: window.gpu.memories[0].buffer.byteLength,
    gpuObjects: window.gpu.live.size,
  };
}

SCENES.forEach(({ id, options }, index) => {
  const backend = BACKENDS[index % BACKENDS.length];
  const seconds = Math.max(SECONDS, LEAST_SECONDS[id] ?? 0);
  test(`${id} on ${backend}: ${seconds} s of random input gives no error, no NaN and no growth`, async (t) => {
    const prepare = (page) =>
      Promise.all(
        [manualClock, watchResources].map((script) =>
          page.addInitScript(script),
        ),
      );
    const url = `${site.url}?scene=${id}&view=full&scale=0.15&backend=${backend}`;
    const tab = await visit(t, url, { size: "300x200", prepare });
    await tab.run((scene) => window.start(scene));
    const heap = await tab.page.context().newCDPSession(tab.page);
    const numbers = namesOf(
      await tab.read(),
      (value) => typeof value === "number",
    );
    const use = [];
    for (let seed = 1; seed <= ROUNDS; seed++) {
      const held = await tab.run(play, {
        seed,
        seconds: seconds / ROUNDS,
        specs: options,
        drawEvery: DRAW_EVERY[id] ?? 1,
      });
      await heap.send("HeapProfiler.collectGarbage");
      use.push({
        ...held,
        scriptBytes: (await heap.send("Runtime.getHeapUsage")).usedSize,
      });
      assert.doesNotMatch(await tab.link(), /NaN|inf/);
      const lost = namesOf(await tab.read(), (value) => value === null);
      assert.deepEqual(
        lost.filter(
          (name) => numbers.includes(name) && !OPTIONAL.includes(name),
        ),
        [],
      );
    }
    // The first half is for buffers to reach their working size.
    const [early, late] = [use[ROUNDS / 2 - 1], use.at(-1)];
    const summary = `from ${JSON.stringify(early)} to ${JSON.stringify(late)}`;
    t.diagnostic(summary);
    assert.ok(late.wasmBytes <= early.wasmBytes + 2 * MB, summary);
    assert.ok(late.scriptBytes <= early.scriptBytes + MB, summary);
    assert.ok(late.gpuObjects <= early.gpuObjects + 20, summary);
    assert.equal(await tab.page.getByRole("alert").innerText(), "");
    await tab.set(
      Object.fromEntries(options.map((spec) => [spec.name, spec.default])),
    );
    await tab.act("reset");
    assertDrawn(await tab.snapshot(64, 40));
  });
});
