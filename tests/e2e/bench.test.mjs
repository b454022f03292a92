// What the bench shows in a browser: its colours, its lettering, a share, and a link's picture.
import assert from "node:assert/strict";
import { test } from "node:test";
import { manualClock } from "./stubs.mjs";
import {
  assertAlike,
  assertDrawn,
  BACKENDS,
  meanDifference,
  site,
  stub,
  visit,
} from "./support.mjs";

const SIZE = [128, 80];

/** A tiny canvas on a clock that the test moves. Pictures come from snapshots. */
async function openBench(t, query, backend) {
  const url = `${site.url}?view=full&scale=0.1&backend=${backend}&${query}`;
  const tab = await visit(t, url, { prepare: stub(manualClock) });
  await tab.run((scene) => window.start(scene));
  assert.equal(await tab.run((scene) => scene.backend), backend);
  return {
    ...tab,
    async shoot(look) {
      if (look) await tab.act("look", look);
      let done;
      const picture = tab.snapshot(...SIZE).finally(() => (done = true));
      while (!done) await tab.page.evaluate(() => window.advance(1, 0));
      return picture;
    },
    /** Moves time on without drawing. The light is stale until the sun next moves. */
    skip: (seconds) =>
      tab.page.evaluate(
        async (frames) => {
          window.skipDraws = true;
          await window.advance(frames, 1 / 15);
          window.skipDraws = false;
        },
        Math.round(15 * seconds),
      ),
  };
}

/** A level view of a point on a vessel's front, `height` millimetres from top to bottom. */
const closeUp = (target, height) => ({
  yaw: 0,
  pitch: 3,
  fov: 10,
  distance: height / 2 / Math.tan((5 * Math.PI) / 180),
  target,
});

const isBlue = ([red, green, blue]) => red < 80 && green > 130 && blue > 130;

/** The darkness of the formula on a label that fills the picture, column by column. */
function formulaInk({ at }) {
  const columns = [];
  for (let x = 24; x < 104; x++) {
    let ink = 0;
    for (let y = 24; y < 50; y++) ink += at(x, y)[1] < 110;
    columns.push(ink);
  }
  return columns.slice(
    columns.findIndex(Boolean),
    columns.findLastIndex(Boolean) + 1,
  );
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const pours = [];
let left;

for (const backend of BACKENDS) {
  test(`${backend}: one visit to the bench`, async (t) => {
    const tab = await openBench(t, "scene=bench", backend);

    await t.test(
      "each liquid has its colour, between a dark wall and a pale table",
      async () => {
        const { at } = await tab.shoot();
        // Where the opening camera sees each of them.
        for (const [name, x, y, isRight] of [
          ["wall", 30, 6, (pixel) => Math.max(...pixel.slice(0, 3)) < 110],
          ["table", 8, 70, (pixel) => Math.min(...pixel) > 190],
          ["chromate", 15, 42, ([r, g, b]) => r > 150 && g > 150 && b < 80],
          ["copper", 47, 46, isBlue],
          ["dichromate", 71, 47, ([r, g, b]) => r > g + 50 && g > b + 50],
          ["phenolphthalein", 95, 45, ([r, g, b]) => r > b && b > g + 50],
          ["tetraammine", 119, 46, ([r, g, b]) => b > g + 40 && r < 50],
        ]) {
          assert.ok(isRight(at(x, y)), `${name} is ${at(x, y)}`);
        }
      },
    );

    await t.test(
      "a label reads the right way round, and follows the contents",
      async () => {
        const acid = formulaInk(await tab.shoot(closeUp([-44, 59, 23], 12)));
        // The H of HCl has two stems and a bar, and its l has one stem.
        const third = Math.round(acid.length / 3);
        const [first, last] = [acid.slice(0, third), acid.slice(-third)].map(
          sum,
        );
        assert.ok(last > 20 && first > 1.25 * last, `${first} and ${last}`);

        await tab.act("pick", { vessel: "tube-1" });
        await tab.act("empty");
        await tab.act("add", { reagent: "NaOH", molarity: 0.1, ml: 5 });
        const base = formulaInk(await tab.shoot());
        assert.ok(
          base.length > 1.4 * acid.length,
          `${base.length} pixels wide`,
        );
      },
    );

    await t.test(
      "the cylinder's 1 mL marks are printed at their true heights",
      async () => {
        await tab.set({ wall: "#000000", table: "#000000" });
        await tab.act("pick", { vessel: "cylinder" });
        await tab.act("empty");
        // Its bore is 10.2 mm, so a millilitre is 12.24 mm. The meniscus of the first is at 14.79.
        const { at } = await tab.shoot(
          closeUp([-105, 14.79 + 6.12, -19.4], 16),
        );
        for (const expected of [40 - 30.6, 40, 40 + 30.6]) {
          const rows = [-4, -3, -2, -1, 0, 1, 2, 3, 4].map(
            (row) => row + Math.floor(expected),
          );
          const ink = rows.map((y) => Math.max(at(60, y)[0] - 110, 0));
          const middle =
            sum(rows.map((y, row) => (y + 0.5) * ink[row])) / sum(ink);
          assert.ok(
            Math.abs(middle - expected) < 0.5,
            `${middle}, not ${expected}`,
          );
        }
        await tab.set({ wall: "#ffffff", table: "#e3ddd1" });
      },
    );

    await t.test(
      "a snapshot ends although a script keeps changing the scene",
      async () => {
        await tab.run((scene) => {
          let yaw = 0;
          window.turning = setInterval(() =>
            scene.act("look", { yaw: ++yaw % 20 }),
          );
        });
        assertDrawn(await tab.shoot());
        await tab.page.evaluate(() => clearInterval(window.turning));
      },
    );

    await t.test("a share turns the clean tube blue", async () => {
      await tab.act("pick", { vessel: "tube-2" });
      const before = await tab.shoot(closeUp([11, 45, 62], 130));
      await tab.act("share");
      await tab.skip(3.2);
      assert.ok((await tab.read()).inAirMl > 0);
      await tab.set({ "sun-height": 40 });
      pours.push(await tab.shoot());

      await tab.skip(9);
      const { vessels, onBenchMl } = await tab.read();
      assert.ok(
        Math.abs(vessels[1].ml - vessels[5].ml) < 0.067 && onBenchMl === 0,
      );
      await tab.set({ "sun-height": 45 });
      const after = await tab.shoot();
      assert.deepEqual(
        [before, after].map(({ at }) => isBlue(at(64, 58))),
        [false, true],
      );
      left = { link: await tab.link(), picture: after, before };
    });
  });
}

test("both back ends draw a pour alike", { skip: BACKENDS.length < 2 }, (t) => {
  t.diagnostic(`mean difference ${meanDifference(...pours).toFixed(3)} of 255`);
  assertAlike(...pours, 1);
});

test("the link of that visit gives its picture again, on the other back end", async (t) => {
  const tab = await openBench(t, left.link.split("?")[1], BACKENDS[0]);
  const picture = await tab.shoot();
  t.diagnostic(
    `mean difference ${meanDifference(picture, left.picture).toFixed(3)} of 255`,
  );
  assertAlike(picture, left.picture, 1);
  assert.ok(meanDifference(picture, left.before) > 2);
});
