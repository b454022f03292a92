// Screens of any rate, pages left on for days, and tabs that come back from the background.
import assert from "node:assert/strict";
import { test } from "node:test";
import { manualClock } from "./stubs.mjs";
import { assertAlike, site, stub, visit } from "./support.mjs";

async function start(t, scene, startSeconds = 0) {
  const url = `${site.url}?scene=${scene}&view=full&scale=1`;
  const tab = await visit(t, url, {
    size: "64x40",
    // The bench is compared by its readings, since tracing every frame of a pour takes minutes.
    blind: scene === "bench",
    prepare: stub(manualClock, startSeconds),
  });
  await tab.run((element) => window.start(element));
  const advance = (...args) =>
    tab.page.evaluate((args) => window.advance(...args), args);
  return { ...tab, advance };
}

/** How to set each scene moving. */
const SET_OFF = {
  bench: [["pick", { vessel: "tube-2" }], ["share"]],
  metaballs: [],
  xylophone: [
    ["scroll", { bars: 3 }],
    ["strike", { bar: 2, strength: 1 }],
  ],
  cream: [["dab", { x: 0.3, y: 0.3, pigment: 1 }]],
};

function assertSameBench(a, b) {
  assert.ok(
    a.vessels.some(({ tiltDegrees }) => Math.abs(tiltDegrees) > 10),
    "nothing moved",
  );
  a.vessels.forEach(({ id, ml, tiltDegrees }, index) => {
    const other = b.vessels[index];
    const close =
      Math.abs(ml - other.ml) < 0.05 &&
      Math.abs(tiltDegrees - other.tiltDegrees) < 1;
    assert.ok(
      close,
      `${id}: ${ml} mL at ${tiltDegrees}°, or ${other.ml} mL at ${other.tiltDegrees}°`,
    );
  });
}

for (const [scene, actions] of Object.entries(SET_OFF)) {
  test(`${scene}: the same after 2 s at 30, 60 and 144 Hz, and a million seconds on`, async (t) => {
    const results = [];
    for (const [hertz, startSeconds] of [
      [60, 0],
      [30, 1e6],
      [144, 0],
    ]) {
      const tab = await start(t, scene, startSeconds);
      for (const action of actions) await tab.act(...action);
      await tab.advance(1, 0);
      await tab.advance(2 * hertz, 1 / hertz);
      results.push(
        await (scene === "bench" ? tab.read() : tab.snapshot(128, 80)),
      );
    }
    const compare =
      scene === "bench" ? assertSameBench : (a, b) => assertAlike(a, b, 0.5);
    for (const other of results.slice(1)) compare(results[0], other);
  });
}

test("a jump of ten minutes in a pour loses nothing", async (t) => {
  const tab = await start(t, "bench");
  const total = ({ vessels, inAirMl, onBenchMl }) =>
    vessels.reduce((sum, { ml }) => sum + ml, inAirMl + onBenchMl);
  const before = total(await tab.read());
  for (const action of SET_OFF.bench) await tab.act(...action);
  for (let steps = 0; !((await tab.read()).inAirMl > 0); steps++) {
    assert.ok(steps < 100, "nothing poured");
    await tab.advance(2, 1 / 15);
  }
  await tab.advance(1, 600);
  await tab.advance(150, 1 / 15);
  const after = await tab.read();
  assert.ok(Math.abs(total(after) - before) < 1e-6);
  assert.deepEqual([after.inAirMl, after.onBenchMl], [0, 0]);
  assert.ok(after.vessels.find(({ id }) => id === "clean-tube").ml > 1);
});
