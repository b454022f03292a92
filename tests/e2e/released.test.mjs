// What the user docs of the first release, commit 7df4adf, told people to write. It must go on working.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embed } from "./host.mjs";
import { site, visit } from "./support.mjs";

const QUICK = { blind: true, size: "200x120" };

async function open(t, attributes) {
  const tag = `<meniscus-scene ${attributes}></meniscus-scene>`;
  const tab = await visit(t, await embed(t, tag), QUICK);
  await tab.read();
  return tab;
}

const assertQuiet = async ({ page }) =>
  assert.deepEqual(await page.locator(".notices p").allTextContents(), []);

test("its tags and links open with their options, and no notice", async (t) => {
  const tags = {
    'scene="metaballs" count="5" body="teal"': { count: 5, body: "#008080" },
    'scene="metaballs" zoom="1.5" offset-x="0.5" follow="0.4" fps="30"': {
      zoom: 1.5,
      "offset-x": 0.5,
      follow: 0.4,
      fps: 30,
    },
    'scene="cream" pigment-a="1f55c8" pigment-c="ffd21f" stiffness="0.9" controls':
      { "pigment-a": "#1f55c8", "pigment-c": "#ffd21f", stiffness: 0.9 },
  };
  for (const [attributes, options] of Object.entries(tags)) {
    const tab = await open(t, `${attributes} backend=webgpu`);
    assert.partialDeepStrictEqual(await tab.options(), options);
    await assertQuiet(tab);
  }
  const link = "scene=bench&view=full&beaker=20+CuSO4:0.5&picked=beaker";
  const tab = await visit(
    t,
    `${site.url}index.html?${link}&backend=webgpu`,
    QUICK,
  );
  const { picked, vessels } = await tab.read();
  const { ml, colorName } = vessels.find(({ id }) => id === picked);
  assert.deepEqual([picked, ml, colorName], ["beaker", 20, "blue"]);
});

test("its xylophone script plays the note that it did", async (t) => {
  const tab = await open(t, 'scene="xylophone" paused backend=webgpu');
  await tab.set({ tuning: "minor", root: "A", octave: 4, timbre: "wood" });
  await tab.act("strike", { bar: 20, strength: 0.9 });
  await tab.act("scroll", { bars: 8 });
  const { phase, strikes, lastNote } = await tab.read();
  // The seventh note of A minor, G5.
  assert.deepEqual([phase, strikes, Math.round(lastNote.hz)], [8, 1, 784]);
});

test("each action of its bench and laboratory is taken, and each reading is there", async (t) => {
  const tab = await open(t, 'scene="bench" paused backend=webgpu');
  const script = [
    ["pick", { vessel: "beaker" }],
    ["fillSlowly", { ml: 10 }],
    ["fill", { ml: 20 }],
    ["pourInto", { vessel: "flask", ml: 2 }],
    ["tilt", { degrees: 10 }],
    ["holdOver", { vessel: "flask" }],
    ["tilt", { degrees: 0 }],
    ["pick", { vessel: "tube-2" }],
    ["tap"],
    ["share"],
    ["empty"],
    ["wipe"],
    [
      "look",
      { yaw: 40, pitch: 88, distance: 900, target: [-250, 200, 135], fov: 5 },
    ],
    ["laboratory", { open: true }],
    ["lesson", { id: "strong-acid" }],
    ["rinse"],
    ["add", { reagent: "HCl", molarity: "100 mM", ml: 10 }],
    ["dispenser", { reagent: "NaOH", molarity: 0.1 }],
    ["dispense", { ml: 4.9 }],
    ["dispense", { drops: 2 }],
    ["dispense", { ml: 1 }],
    ["undo"],
    ["swirl"],
    ["instrument", { name: "spectrum" }],
    ["instructions", { text: "Find the end point." }],
  ];
  for (const call of script) await tab.act(...call);
  const { picked, vessels, inAirMl, onBenchMl, lab } = await tab.read();
  const flask = vessels.find(({ id }) => id === picked);
  // Half of the acid is left, in 15 mL, with an activity coefficient of 0.8.
  assert.ok(Math.abs(flask.pH + Math.log10((0.8 * 0.5) / 15)) < 0.03);
  assert.deepEqual([flask.ml, inAirMl, onBenchMl], [15, 0, 0]);
  const names =
    "capacityMl tiltDegrees sloshHz meniscusMm pHApproximate solidMmol color colorName unknown notes";
  assert.deepEqual(
    names.split(" ").filter((name) => flask[name] == null),
    [],
  );
  assert.equal(lab.instructions, "Find the end point.");
  for (const call of [
    ["clearCurve"],
    ["markUnknown"],
    ["checkAnswer", { molarity: 1 }],
  ])
    await tab.act(...call);
  assert.ok((await tab.read()).lab.unknowns[0].verdict);
});
