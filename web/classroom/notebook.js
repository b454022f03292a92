// The pupil's table of readings, its plot, and the line through that.
import { h, onGesture } from "../dom.js";
import { saveCsv } from "../lab/csv.js";
import { allows, fill, form, say } from "../lab/parts.js";
import { axisRound, plot } from "../lab/plot.js";

/** @import { Act } from "../lab/parts.js" */

const SCALES = ["value", "reciprocal", "logarithm"];
const LEAST_ROWS = 3;

/** @param {number} value */
const short = (value) => String(Number(value.toPrecision(4)));
/** @param {string} title @param {number} scale */
const scaled = (title, scale) =>
  [title, `1 / (${title})`, `ln (${title})`][scale];

/** The plot and its line's equation. @param {Meniscus.Task} task */
export function graph({ columns, axes, points, fit }) {
  const [x, y] = axes.map(([column, scale], axis) => {
    const values = points.map((point) => point[axis]);
    const least = Math.max(...values.map(Math.abs)) / 100 || 1;
    return axisRound(scaled(columns[column] ?? "", scale), values, least);
  });
  const ends = [Math.min, Math.max].map((end) =>
    end(...points.map(([at]) => at)),
  );
  /** @type {[number, number][]} */
  const line = fit
    ? ends.map((at) => [at, fit.intercept + fit.slope * at])
    : [];
  const description = `${y.label} against ${x.label}, with ${points.length} points.`;
  return [
    plot({ description, x, y, points, line, dots: true }),
    h(
      "p",
      {},
      fit &&
        `Slope ${short(fit.slope)}, intercept ${short(fit.intercept)}, r² ${fit.rSquared.toFixed(4)}`,
    ),
  ];
}

/** What the lesson's instruments show. @param {Meniscus.Laboratory} lab @returns {[string, string | null | undefined][]} */
function readingsOf(lab) {
  const { vessel, apparatus, reactions } = lab;
  const balance = apparatus.instruments.find(({ id }) => id === "balance");
  const absorbance = vessel.spectrum?.find(([nm]) => nm === lab.wavelengthNm);
  /** @param {string} tool @param {string | null | undefined} text */
  const by = (tool, text) => (allows(lab, tool) ? text?.split(" ")[0] : null);
  return [
    [
      "Burette",
      lab.hidesVolumes
        ? null
        : apparatus.burette?.readingText.match(/[\d.]+/)?.[0],
    ],
    ["Balance", by("balance", balance?.text)],
    ["pH", by("ph", vessel.pHText)],
    ["°C", by("thermometer", vessel.temperatureC?.toFixed(1))],
    ["Clock", by("clock", apparatus.clockSeconds.toFixed(1))],
    ["Gas", by("syringe", reactions.syringeText)],
    ["Absorbance", by("spectrum", absorbance?.[1]?.toFixed(3))],
  ];
}

/** @param {Act} act @returns {import("./pupil.js").TaskPart} */
export function notebook(act) {
  const [head, body] = [h("tr"), h("tbody")];
  /** @type {HTMLInputElement[][]} */
  let cells = [];
  /** Where a reading goes: the cell last typed in, or the next one. */
  let cursor = 0;
  let shownColumns = "";
  const title = h("input", {
    type: "text",
    "aria-label": "Title of a new column",
    placeholder: "Your own column",
    dir: "auto",
  });
  const adder = form(
    () => act("addColumn", { text: title.value }) && (title.value = ""),
    title,
    h("button", {}, "Add column"),
  );
  const readings = h("div", {
    class: "readings",
    role: "group",
    "aria-label": "Write a reading in the next empty cell",
  });
  const axes = ["Across", "Up"].map((name) =>
    h("select", { "aria-label": name, onchange: replot }),
  );
  const figure = h("div", { class: "stack" });
  const save = h("button", {}, "Download CSV");

  function replot() {
    const [[x, ofX], [y, ofY]] = axes.map(({ value }) =>
      value.split(",").map(Number),
    );
    act("plot", { x, y, xScale: SCALES[ofX], yScale: SCALES[ofY] });
  }

  /** @param {string} text */
  function write(text) {
    const all = cells.flat();
    const index = all.findIndex(
      (cell, index) => index >= cursor && !cell.value,
    );
    const width = cells[0]?.length ?? 1;
    act("note", {
      row: Math.floor(Math.max(0, index) / width),
      column: Math.max(0, index) % width,
      text,
    });
  }

  /** @param {string[]} columns */
  function addRow(columns) {
    const row = cells.length;
    const inputs = columns.map((name, column) => {
      const onfocus = () => (cursor = row * columns.length + column);
      const input = h("input", {
        type: "text",
        autocomplete: "off",
        maxlength: 100,
        "aria-label": `${name}, row ${row + 1}`,
        onfocus,
      });
      onGesture(input, (held) =>
        act("note", { row, column, text: input.value, held }),
      );
      return input;
    });
    cells.push(inputs);
    body.append(h("tr", {}, ...inputs.map((input) => h("td", {}, input))));
  }

  const table = h("table", { class: "notes" }, h("thead", {}, head), body);
  const plotting = h(
    "div",
    { class: "stack" },
    h("div", { class: "line" }, axes[1], "against", axes[0]),
    figure,
  );
  return {
    node: h(
      "section",
      { "aria-label": "Notebook" },
      readings,
      h("div", { class: "scrolls" }, table),
      adder,
      plotting,
      save,
    ),
    show(task, lab) {
      const { columns, rows } = task;
      if (shownColumns !== (shownColumns = JSON.stringify(columns))) {
        [cells, cursor] = [[], 0];
        body.replaceChildren();
        head.replaceChildren(
          ...columns.map((name) =>
            h("th", { scope: "col", dir: "auto" }, name),
          ),
        );
        for (const axis of axes)
          axis.replaceChildren(
            ...SCALES.flatMap((_, scale) =>
              columns.map((name, column) =>
                h(
                  "option",
                  { value: `${column},${scale}` },
                  scaled(name, scale),
                ),
              ),
            ),
          );
      }
      table.hidden = columns.length === 0;
      while (cells.length < Math.max(LEAST_ROWS, rows.length + 1))
        addRow(columns);
      cells.forEach((inputs, row) =>
        inputs.forEach((input, column) =>
          fill(input, rows[row]?.[column] ?? ""),
        ),
      );
      readingsOf(lab).forEach(([name, text], index) => {
        const button = /** @type {HTMLElement} */ (
          readings.children[index] ?? readings.appendChild(h("button"))
        );
        button.hidden = !text || table.hidden;
        button.onclick = () => write(text ?? "");
        say(button, `Write ${name} ${text}`);
      });
      plotting.hidden = columns.length < 2;
      axes.forEach((axis, index) => (axis.value = task.axes[index].join()));
      figure.replaceChildren(
        ...(task.points.length > 1
          ? graph(task)
          : [h("p", { class: "note" }, "Two rows of numbers make a plot.")]),
      );
      save.onclick = () =>
        saveCsv(
          "notebook",
          columns,
          rows.map((row) => columns.map((_, column) => row[column])),
        );
    },
  };
}
