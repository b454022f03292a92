// A vessel's temperature, absorbance, gas and mass against time.
import { h } from "../dom.js";
import { saveCsv } from "./csv.js";
import { choices } from "./parts.js";
import { axisRound, axisTo, plot } from "./plot.js";

/** @import { Act, Part } from "./parts.js" */

/** In the order of a sample: each one's instrument, its tab, its axis and unit, and the least span of that axis. */
const RECORDED = /** @type {const} */ ([
  ["temperature", "Temp.", "Temperature", "°C", 2],
  ["absorbance", "Absorb.", "Absorbance", "1 cm", 0.1],
  ["gas", "Gas", "Gas", "mL", 1],
  ["mass", "Mass", "Mass lost", "g", 0.005],
]);

/** @param {string} instrument */
export const isRecorded = (instrument) =>
  RECORDED.some(([name]) => name === instrument);

/** @param {Act} act @returns {Part} */
export function record(act) {
  const figure = h("div");
  const tabs = choices("Plotted against time", (name) =>
    act("instrument", { name }),
  );
  tabs.node.classList.add("tabs");
  for (const [name, text, title] of RECORDED) tabs.add(name, text, title);
  const save = h("button", {}, "Download CSV");
  const clear = h("button", { onclick: () => act("clearRecord") }, "New plot");
  const hint = h(
    "p",
    { class: "note" },
    "A vessel is recorded once it reacts, or while the clock runs.",
  );
  return {
    node: h(
      "div",
      { class: "stack" },
      tabs.node,
      figure,
      hint,
      h("div", { class: "buttons" }, save, clear),
    ),
    show({ reactions, vessel, ...lab }) {
      const instrument = isRecorded(lab.instrument)
        ? lab.instrument
        : "temperature";
      const { interval = 1, samples = [] } = reactions.record ?? {};
      const nm = reactions.record?.wavelengthNm ?? lab.wavelengthNm;
      const titles = RECORDED.map(([name, , title]) =>
        name === "absorbance" ? `${title} at ${nm} nm` : title,
      );
      const column = RECORDED.findIndex(([name]) => name === instrument);
      const [, , , unit, least] = RECORDED[column];
      const points = samples.map(
        (sample, index) =>
          /** @type {const} */ ([index * interval, sample[column]]),
      );
      const values = points.flatMap(([, value]) => value ?? []);
      const base = instrument === "temperature" ? (values[0] ?? 25) : 0;
      const last = points.at(-1);
      tabs.show(instrument);
      figure.replaceChildren(
        plot({
          description: values.length
            ? `${titles[column]} over ${last?.[0]} s. It went from ${values[0]} to ${values.at(-1)}.`
            : `${titles[column]} against time, with no points yet.`,
          x: axisTo("Time, s", Math.max(10, last?.[0] ?? 0)),
          y: axisRound(`${titles[column]}, ${unit}`, [base, ...values], least),
          points,
          marked: last,
        }),
      );
      hint.hidden = samples.length > 0;
      save.disabled = !samples.length;
      clear.setAttribute("aria-disabled", String(!samples.length));
      save.onclick = () =>
        saveCsv(
          `time-${vessel.id}`,
          [
            "time (s)",
            ...titles.map((title, index) => `${title} (${RECORDED[index][3]})`),
          ],
          samples.map((sample, index) => [index * interval, ...sample]),
        );
    },
  };
}
