// The marking page: hand-ins go in, and a table of marks comes out.
import { BUNDLES } from "#built/bundles.js";
import { h } from "../dom.js";
import { saveCsv } from "../lab/csv.js";
import { instantiate } from "../loader.js";
import { keepOffline } from "../offline.js";
import { showReplay } from "./replay.js";

/** @typedef {{ from: string, text: string }} HandIn */

/** The longest link is 2 MB. */
const MOST_FILE_BYTES = 4e6;

/** @template {HTMLElement} [Found=HTMLInputElement] @param {string} selector */
const find = (selector) =>
  /** @type {Found} */ (
    /** @type {unknown} */ (document.querySelector(selector))
  );
const [lesson, pasted, picker] = [
  find("#lesson"),
  find("#pasted"),
  find("#files"),
];
/** It draws nothing here, so any device can use the smallest bundle that has the bench. */
const marker = instantiate(
  /** @type {Meniscus.Bundle} */ (
    BUNDLES.find(({ scenes }) => scenes.includes("bench"))
  ),
);
/** @type {HandIn[]} */
let filed = [];

/** Every link in `text` that looks like one. @param {string} text @param {(line: number) => string} from @returns {HandIn[]} */
const handInsOf = (text, from) =>
  text.split("\n").flatMap((line, index) =>
    (line.match(/\S*(?:pupil=|work=|:\/\/)\S*/g) ?? []).map((text) => ({
      from: from(index + 1),
      text,
    })),
  );

/** @param {Iterable<File>} files */
async function take(files) {
  const read = async (/** @type {File} */ file) => {
    const text =
      file.size > MOST_FILE_BYTES ? "" : await file.text().catch(() => "");
    const found = handInsOf(text, () => file.name);
    return found.length ? found : [{ from: file.name, text: "" }];
  };
  const more = (await Promise.all([...files].map(read))).flat();
  filed = [...filed, ...more];
  picker.value = "";
  await mark();
}

async function mark() {
  const handIns = [
    ...handInsOf(pasted.value, (line) => `Line ${line}`),
    ...filed,
  ];
  const summary = find("#summary");
  find("#results").hidden = true;
  find("#faults").replaceChildren();
  summary.textContent = "";
  try {
    if (handIns.length)
      show(
        (await marker).mark(
          lesson.value,
          handIns.map(({ text }) => text),
        ),
        handIns,
      );
  } catch (error) {
    summary.textContent =
      error instanceof Error ? error.message : String(error);
  }
}

/** @param {Meniscus.Marks["rows"][0]["answers"][0]} answer */
function cell([given, right, isRight]) {
  if (isRight === null) return h("td", { dir: "auto" }, given || "–");
  const sign = h(
    "span",
    { role: "img", "aria-label": isRight ? "right" : "wrong" },
    isRight ? "✓ " : "✗ ",
  );
  const differs = given !== right && h("small", {}, `Answer: ${right}`);
  return h(
    "td",
    { class: isRight ? "right" : "wrong" },
    sign,
    given || "–",
    differs,
  );
}

/** @param {Meniscus.Marks} marks @param {HandIn[]} handIns */
function show({ title, questions, rows, faults }, handIns) {
  rows.sort((a, b) =>
    a.pupil.localeCompare(b.pupil, undefined, { numeric: true }),
  );
  const heads = questions.map(
    ([, unit], index) => `Q${index + 1}${unit && ` (${unit})`}`,
  );
  /** @param {typeof rows[0]} row */
  function line({ index, pupil, mark, outOf, commands, answers }) {
    const onclick = async () =>
      showReplay(
        find("#replay"),
        pupil,
        (await marker).replay(lesson.value, handIns[index].text),
      );
    const name = h(
      "button",
      { onclick, dir: "auto", title: "Replay their work" },
      pupil,
    );
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, `${mark}/${outOf}`),
      h("td", {}, String(commands)),
      ...answers.map(cell),
    );
  }
  find("#summary").textContent =
    `${rows.length} marked${faults.length ? `, and ${faults.length} not` : ""}.`;
  find("#faults").replaceChildren(
    ...faults.map(([index, why]) =>
      h("li", {}, `${handIns[index].from}: ${why}`),
    ),
  );
  find("#title").textContent = title || "Marks";
  find("table").replaceChildren(
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ...["Pupil", "Mark", "Commands", ...heads].map((text) =>
          h("th", { scope: "col" }, text),
        ),
      ),
    ),
    h("tbody", {}, ...rows.map(line)),
  );
  find("#questions").replaceChildren(
    ...questions.map(([text]) => h("li", { dir: "auto" }, text)),
  );
  find("#results").hidden = rows.length === 0;
  find("#save").onclick = () =>
    saveCsv(
      "marks",
      [
        "pupil",
        "mark",
        "out of",
        "commands",
        ...heads.flatMap((head) => [
          head,
          `${head} right value`,
          `${head} mark`,
        ]),
      ],
      rows.map(({ pupil, mark, outOf, commands, answers }) => [
        pupil,
        mark,
        outOf,
        commands,
        ...answers.flatMap(([given, right, isRight]) => [
          given,
          right,
          isRight === null ? null : Number(isRight),
        ]),
      ]),
    );
}

/** A hand-in's own link opens this page, and so does the editor's, with its lesson. */
function takeAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  lesson.value = given.get("lesson") ?? lesson.value;
  if (given.has("pupil") && !pasted.value.includes(location.hash))
    pasted.value += `${location.href}\n`;
  mark();
}

marker.catch(() => {});
for (const field of [lesson, pasted]) field.addEventListener("input", mark);
picker.addEventListener("change", () => take(picker.files ?? []));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files);
});
addEventListener("hashchange", takeAddress);
takeAddress();
keepOffline();
