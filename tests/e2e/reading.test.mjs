// Reads a burette as a pupil would, from nothing but its picture.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BACKENDS, openScene } from "./support.mjs";

const [WIDTH, HEIGHT] = [576, 360];
/** The burette's outer radius in the picture. */
const RADIUS = 66;
const column = (share) => Math.round(WIDTH / 2 + share * RADIUS);
const range = (from, to) =>
  Array.from({ length: to - from }, (_, i) => from + i);
const mean = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length;

/** Enamel is a warm white, and the strip lights a cool one. */
const isEnamel = ([red, , blue]) => red > 185 && red > blue + 3;

/** The rows of the long marks, from the top. */
function longMarks({ at }) {
  const isLong = (y) =>
    [-0.05, 0.05, 0.2, 0.26].every((share) => isEnamel(at(column(share), y)));
  const groups = [];
  for (const y of range(0, HEIGHT).filter(isLong)) {
    if (y - groups.at(-1)?.at(-1) < 4) groups.at(-1).push(y);
    else groups.push([y]);
  }
  return groups.map((rows) => mean(rows) + 0.5);
}

/** The bottom of the dark crescent, which stands just above the card's black half. */
function meniscus({ at }) {
  const isBlack = (share, y) =>
    Math.max(...at(column(share), y).slice(0, 3)) < 48;
  const split = range(HEIGHT / 4, HEIGHT).find((y) => isBlack(1.5, y));
  const isDark = (y) => [-0.04, 0, 0.04].every((share) => isBlack(share, y));
  // The glass shifts the card's edge a little, so the search starts on the grey.
  const grey = range(0, split + 8).findLast((y) => !isDark(y) && y < split - 2);
  return range(0, grey).findLast(isDark) + 1;
}

/** Ink as a small grid, stretched to its own bounds. */
function glyph(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const cell = (value, all, count) =>
    Math.floor(
      (count * (value - Math.min(...all))) /
        (Math.max(...all) - Math.min(...all) + 1e-6),
    );
  const grid = new Array(12 * 8).fill(0);
  for (const [x, y] of points) grid[12 * cell(y, ys, 8) + cell(x, xs, 12)]++;
  const length = Math.hypot(...grid);
  return grid.map((count) => count / length);
}

/** The number that stands on the mark at `row`, unrolled from the glass. */
function numberOn({ at }, row) {
  const spots = range(4, 100).flatMap((angle) =>
    range(Math.max(0, Math.round(row) - 36), Math.round(row) - 3).map((y) => [
      angle,
      y,
    ]),
  );
  return spots.filter(
    ([angle, y]) =>
      angle > 16 && isEnamel(at(column(Math.sin(angle / 100)), y)),
  );
}

/** Each number from 0 to 50, as the page's own font has it. */
function typeset() {
  const context = new OffscreenCanvas(64, 40).getContext("2d");
  context.font = '700 32px "DejaVu Sans Condensed", "Arial Narrow", system-ui';
  return Array.from({ length: 51 }, (_, number) => {
    context.clearRect(0, 0, 64, 40);
    context.fillText(String(number), 4, 32);
    const { data } = context.getImageData(0, 0, 64, 40);
    const spots = Array.from({ length: 64 * 40 }, (_, i) => [i % 64, i >> 6]);
    return spots.filter((_, i) => data[4 * i + 3] > 160);
  });
}

function read(picture, type) {
  const [level, marks] = [meniscus(picture), longMarks(picture)];
  const whole = marks.filter((row) => row > 40);
  const printed = whole.map((row) => glyph(numberOn(picture, row)));
  const likeness = (first) =>
    printed
      .flatMap((grid, index) =>
        grid.map((ink, cell) => ink * (type[first + index]?.[cell] ?? 0)),
      )
      .reduce((a, b) => a + b);
  const first = range(0, 51).reduce((best, next) =>
    likeness(next) > likeness(best) ? next : best,
  );
  const above = Math.max(
    0,
    marks.findLastIndex((row) => row < level),
  );
  const share = (level - marks[above]) / (marks[above + 1] - marks[above]);
  return first + above - (marks.length - whole.length) + share;
}

test("a burette is read from its picture to 0.05 mL, and from above is out by its parallax", async (t) => {
  const {
    page,
    act,
    snapshot,
    read: readings,
  } = await openScene(
    t,
    "scene=bench&layout=flask_250_0_0,burette_50_0_0&flask=0&burette=50&picked=burette&paused",
    { backend: BACKENDS.at(-1), size: "96x60" },
  );
  const type = (await page.evaluate(typeset)).map(glyph);
  async function errorAt(ml, pitch) {
    await act("fill", { ml });
    await act("readScale");
    await act("look", { pitch });
    const picture = await snapshot(WIDTH, HEIGHT);
    return read(picture, type) - (await readings()).vessels[1].readingMl;
  }

  let seed = Number(process.env.SEED ?? 20);
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const errors = [];
  for (let count = 0; count < 10; count++)
    errors.push(await errorAt(4 + 47 * random(), 0));
  t.diagnostic(`out by ${errors.map((ml) => ml.toFixed(3)).join(", ")} mL`);
  assert.ok(errors.every((ml) => Math.abs(ml) < 0.05));

  // The line of sight bends into glass and water, and grazes a meniscus whose bottom has a radius of 10 mm.
  const [inGlass, inWater] = [1.5, 1.333].map((index) =>
    Math.asin(Math.sin(Math.PI / 12) / index),
  );
  const rise =
    0.5 * Math.tan(inGlass) +
    5.5 * Math.tan(inWater) -
    10 * (1 / Math.cos(inWater) - 1);
  const predicted = (-rise * Math.PI * 5.5 ** 2) / 1000;
  const found = (await errorAt(30.2, 15)) - mean(errors);
  t.diagnostic(
    `from 15° above, further out by ${found.toFixed(3)} mL, and by geometry ${predicted.toFixed(3)}`,
  );
  assert.ok(Math.abs(found - predicted) < 0.025);
});
