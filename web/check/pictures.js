// Draws a scene's golden states, and compares each with its picture.
import pixelmatch from "pixelmatch";
import { pixelsOf } from "../dom.js";
import GOLDEN from "../golden/states.json" with { type: "json" };
import { paint } from "../lettering.js";
import { parameter } from "../query.js";
import { takeSnapshot } from "../snapshot.js";
import { trial } from "../trial.js";

/** @typedef {{ act?: string, args?: object, key?: string, frames?: number }} Step */
/** @typedef {{ name: string, query: string, steps: Step[], moving?: boolean }} State */
/** @typedef {{ name: string, differing: number, isRight: boolean, found: ImageData, expected: ImageData }} Comparison */

/** Two colours differ if they are further apart than this, where black and white are 1 apart. */
const THRESHOLD = 0.04;
/** GPUs round differently, which moves a few glints. This share of the pixels may differ. */
const MOST_DIFFERING = 0.02;

/** @param {import("../engine.js").Engine} engine @param {string} scene */
export async function comparePictures(engine, scene) {
  /** @type {State[]} */
  const states = GOLDEN.states;
  /** @type {Comparison[]} */
  const comparisons = [];
  // A snapshot is always refined, so it cannot stand for a moving frame.
  for (const state of states.filter(({ moving }) => !moving)) {
    if (parameter(state.query, "scene") === scene)
      comparisons.push(await compare(engine, state));
  }
  return comparisons;
}

/** @param {import("../engine.js").Engine} engine @param {State} state @returns {Promise<Comparison>} */
async function compare(engine, { name, query, steps }) {
  const [width, height] = GOLDEN.size;
  const golden = await fetch(`golden/${name}.png`);
  if (!golden.ok) throw new Error(`${golden.url} could not be loaded.`);
  const drawn = await trial(
    engine,
    query,
    // Fonts differ from one device to the next, so the pictures have no text.
    {
      size: [width, height],
      paint: (lettering, lent) => paint({ ...lettering, marks: [] }, lent),
    },
    async (session) => {
      for (const step of steps) session.ask((view) => take(view, step));
      return takeSnapshot(session, { width, height });
    },
  );
  const [expected, found] = await Promise.all(
    [await golden.blob(), drawn].map((png) =>
      createImageBitmap(png).then(pixelsOf),
    ),
  );
  const options = { threshold: THRESHOLD, includeAA: true };
  const differing =
    pixelmatch(expected.data, found.data, null, width, height, options) /
    (width * height);
  return {
    name,
    differing,
    isRight: differing <= MOST_DIFFERING,
    found,
    expected,
  };
}

/** @param {Meniscus.View} view @param {Step} step */
function take(view, { act, args, key, frames = 0 }) {
  if (act) view.act(act, args);
  if (key) (view.key(key, key, false, false), view.key_up());
  for (let frame = 0; frame < frames; frame++) view.advance(1 / 60);
}
