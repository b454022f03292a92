// The titration curve, the spectrophotometer and the list of species, one at a time.
import { h, onGesture } from "../dom.js";
import { saveCsv } from "./csv.js";
import { allows, choices, styled } from "./parts.js";
import { axisTo, plot } from "./plot.js";
import { isRecorded, record } from "./record.js";

/** @import { Act, Part } from "./parts.js" */

/** @type {[number, string][]} */
const RAINBOW = [
  [380, "#30104a"],
  [420, "#6a1fd0"],
  [460, "#1a55f0"],
  [490, "#00b5d8"],
  [525, "#1fc040"],
  [575, "#f0e000"],
  [600, "#ff8a00"],
  [640, "#e81810"],
  [780, "#3a0505"],
];

/** @param {Act} act @returns {Part} */
export function instruments(act) {
  const parts = {
    curve: curve(act),
    spectrum: spectrum(act),
    species: species(),
    temperature: record(act),
  };
  const tabs = choices("Instrument", (name) => act("instrument", { name }));
  tabs.node.classList.add("tabs");
  /** Each one's instrument, the tool that a lesson calls it, and its tab. */
  const offered = [
    ["curve", "curve", "Titration"],
    ["spectrum", "spectrum", "Spectrum"],
    ["species", "species", "Species"],
    ["temperature", "plots", "Time"],
  ].map(([name, tool, text]) => ({ name, tool, tab: tabs.add(name, text) }));
  const node = h(
    "section",
    { "aria-label": "Instruments" },
    tabs.node,
    ...Object.values(parts).map((part) => part.node),
  );
  return {
    node,
    show(lab) {
      for (const { tool, tab } of offered) tab.hidden = !allows(lab, tool);
      const names = offered.flatMap(({ name, tab }) =>
        tab.hidden ? [] : name,
      );
      const asked = isRecorded(lab.instrument) ? "temperature" : lab.instrument;
      const shown = names.includes(asked) ? asked : names[0];
      node.hidden = names.length === 0;
      tabs.node.hidden = names.length === 1;
      tabs.show(shown);
      for (const [name, part] of Object.entries(parts)) {
        part.node.hidden = name !== shown;
        if (!part.node.hidden) part.show(lab);
      }
    },
  };
}

/** @param {Act} act @returns {Part} */
function curve(act) {
  const figure = h("div");
  const save = h("button", {}, "Download CSV");
  const clear = h("button", { onclick: () => act("clearCurve") }, "New curve");
  return {
    node: h(
      "div",
      { class: "stack" },
      figure,
      h("div", { class: "buttons" }, save, clear),
    ),
    show({ curve, vessel }) {
      const { titrant, points, pHTexts, readings } = curve ?? {
        titrant: "Titrant",
        points: [],
        pHTexts: [],
        readings: [],
      };
      const measured = points.flatMap(([, pH]) => pH ?? []);
      const last = points.at(-1);
      const isRead = readings.some((ml) => ml !== null);
      figure.replaceChildren(
        plot({
          description: last
            ? `Titration curve of ${points.length} points over ${last[0]} mL. pH went from ${measured[0] ?? "unknown"} to ${measured.at(-1) ?? "unknown"}.`
            : "Titration curve, with no points yet.",
          x: axisTo(`${titrant} added, mL`, Math.max(1, last?.[0] ?? 10)),
          y: {
            label: "pH",
            from: Math.floor(Math.min(0, ...measured)),
            to: Math.ceil(Math.max(14, ...measured)),
            step: 2,
          },
          points,
          marked: last,
          dots: true,
        }),
      );
      save.disabled = !curve;
      clear.setAttribute("aria-disabled", String(!curve));
      save.onclick = () =>
        saveCsv(
          `titration-${vessel.id}`,
          [
            `${titrant} added (mL)`,
            "pH",
            "note",
            ...(isRead ? ["burette reading (mL)"] : []),
          ],
          points.map(([ml, pH, approximate], index) => [
            ml,
            pHTexts[index],
            pH === null ? "withheld" : approximate ? "approximate" : "",
            ...(isRead ? [readings[index]] : []),
          ]),
        );
    },
  };
}

/** @param {Act} act @returns {Part} */
function spectrum(act) {
  const figure = h("div");
  const reading = h("output", { class: "total", "aria-live": "off" });
  const wavelength = h("input", {
    type: "range",
    min: 380,
    max: 780,
    step: 2,
    "aria-label": "Wavelength",
  });
  const isDragged = onGesture(wavelength, (held) =>
    act("wavelength", { nm: wavelength.value, held }),
  );
  const save = h("button", {}, "Download CSV");
  return {
    node: h(
      "div",
      { class: "stack" },
      figure,
      wavelength,
      reading,
      h("div", { class: "buttons" }, save),
    ),
    show({ vessel, wavelengthNm }) {
      const points = vessel.spectrum ?? [];
      const highest = Math.max(
        1,
        ...points.map(([, absorbance]) => absorbance ?? 3),
      );
      if (!isDragged()) wavelength.valueAsNumber = wavelengthNm;
      const marked = points.find(([nm]) => nm === wavelengthNm);
      const value = marked ? (marked[1]?.toFixed(3) ?? "over 3") : "–";
      const place = ` at ${wavelengthNm} nm`;
      reading.replaceChildren("Absorbance ", h("b", {}, value), place);
      wavelength.setAttribute(
        "aria-valuetext",
        `${wavelengthNm} nm, absorbance ${value}`,
      );
      figure.replaceChildren(
        plot({
          description: `Absorbance spectrum of the ${vessel.name}. The wavelength slider reads it.`,
          x: { label: "Wavelength, nm", from: 380, to: 780, step: 100 },
          y: axisTo("Absorbance through 1 cm", highest),
          points,
          marked,
          strip: RAINBOW,
        }),
      );
      save.disabled = !vessel.spectrum;
      save.onclick = () =>
        saveCsv(
          `spectrum-${vessel.id}`,
          ["wavelength (nm)", "absorbance (1 cm)"],
          points,
        );
    },
  };
}

/** @param {string} caption @param {[string, string, number?][]} rows A name, an amount, and mol/L for its bar. */
function table(caption, rows) {
  const most = Math.max(...rows.map(([, , molarity = 0]) => molarity));
  const row = (/** @type {typeof rows[0]} */ [name, amount, molarity]) =>
    styled(h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, amount)), {
      share: `${molarity ? (100 * molarity) / most : 0}%`,
    });
  return rows.length
    ? h(
        "table",
        {},
        h("caption", {}, caption),
        h("tbody", {}, ...rows.map(row)),
      )
    : "";
}

/** @returns {Part} */
function species() {
  const node = h("div", { class: "stack" });
  return {
    node,
    show({ vessel }) {
      const reason =
        vessel.ml === 0
          ? `The ${vessel.name} is empty.`
          : vessel.unknown
            ? "This holds an unknown, so its amounts are hidden."
            : "The species are withheld, for the reason above.";
      node.replaceChildren(
        vessel.species
          ? table("At equilibrium", vessel.species)
          : h("p", { class: "note" }, reason),
        table("Given", vessel.given),
      );
    },
  };
}
