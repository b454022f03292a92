// Every option at each end of its range, against its scene's defaults.
import { readFileSync } from "node:fs";
import { figure } from "../report.mjs";
import { show, time, USUAL_GESTURES } from "./visitor.mjs";

export const TITLE = "Options at the ends of their ranges, at 480 × 270";
export const HEADS = [
  "Ends",
  "Default frame, ms",
  "Dearest end",
  "Its frame, ms",
  "Times the default",
];
export const SHARES_BROWSER = true;
const SIZE = "480x270";
const USUAL_FRAMES = 2;
/** A frame cap skips frames on purpose. */
const LEFT_OUT = ["fps"];

/** @param {Meniscus.Spec} spec @returns {string[]} As links have them. */
function ends({ name, kind, range, choices, default: usual }) {
  const values = { number: range, choice: choices, switch: [true, false] };
  return (values[kind] ?? [])
    .filter((value) => value !== usual && !LEFT_OUT.includes(name))
    .map((value) => `${name}=${value}`);
}

/** @param {string} id @param {import("./main.mjs").Venue} venue */
async function measure(id, venue) {
  const scenes = JSON.parse(readFileSync("target/site/scenes.json", "utf8"));
  const all = scenes.find((scene) => scene.id === id).options.flatMap(ends);
  const frames = venue.frames ?? USUAL_FRAMES;
  async function cost(end, count) {
    const tab = await show(venue, `scene=${id}&${end}`, SIZE);
    return (await time(tab, USUAL_GESTURES[id], count)).meanMs;
  }
  const costs = [];
  for (const end of all) costs.push(await cost(end, frames));
  // The greatest of many short readings is likely to be too high, so that end is timed again.
  const dearest = all[costs.indexOf(Math.max(...costs))];
  const [usualMs, dearestMs] = [
    await cost("", 3 * frames),
    await cost(dearest, 3 * frames),
  ];
  return [
    all.length,
    figure(usualMs),
    `\`${dearest}\``,
    figure(dearestMs),
    figure(dearestMs / usualMs),
  ];
}

export const CASES = Object.keys(USUAL_GESTURES).map((id) => ({
  name: `options of ${id}`,
  measure: (venue) => measure(id, venue),
}));
