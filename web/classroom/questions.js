// A worksheet's questions, and the ways to hand the work in.
import { copyText, download, h, onGesture } from "../dom.js";
import { fill, say } from "../lab/parts.js";
import { saveReport } from "./report.js";

/** @import { Act } from "../lab/parts.js" */
/** @typedef {Meniscus.Task["questions"][0]} Asked */

/** @param {Act} act @param {Asked} asked @param {number} question */
function field(act, { text, unit, choices }, question) {
  const title = `${question + 1}. ${text}`;
  const node = h(
    "fieldset",
    { class: "asked" },
    h("legend", { dir: "auto" }, title),
  );
  if (choices.length) {
    const radios = choices.map((text) => {
      const onchange = () => act("answer", { question, text });
      const radio = h("input", {
        type: "radio",
        name: `question ${question}`,
        value: text,
        onchange,
      });
      node.append(h("label", { class: "tick", dir: "auto" }, radio, text));
      return radio;
    });
    return {
      node,
      show: (/** @type {Asked} */ { answer }) =>
        radios.forEach((radio) => (radio.checked = radio.value === answer)),
    };
  }
  const common = { "aria-label": title, maxlength: 2000, dir: "auto" };
  // Not a decimal keypad, which on a phone has no minus sign.
  const input =
    unit === null
      ? h("textarea", { ...common, rows: 3 })
      : h("input", { ...common, type: "text", autocomplete: "off" });
  const fault = h("p", { class: "note", role: "status" });
  onGesture(input, (held) =>
    act("answer", { question, text: input.value, held }),
  );
  node.append(
    h(
      "div",
      { class: "line" },
      input,
      unit && h("span", { class: "unit" }, unit),
    ),
    fault,
  );
  return {
    node,
    show(/** @type {Asked} */ asked) {
      fill(input, asked.answer);
      input.setAttribute("aria-invalid", String(Boolean(asked.fault)));
      say(fault, asked.fault ?? "");
    },
  };
}

/** @param {Act} act @param {import("../element.js").MeniscusScene} element @returns {import("./pupil.js").TaskPart} */
export function questions(act, element) {
  const list = h("div", { class: "stack" });
  /** @type {ReturnType<typeof field>[]} */
  let fields = [];
  let asked = "";
  const progress = h("p", { class: "note" });
  const [copy, save, report] = [
    "Copy hand-in link",
    "Save hand-in file",
    "Save printable report",
  ].map((text) => h("button", {}, text));
  copy.className = "main";
  return {
    node: h(
      "section",
      { "aria-label": "Questions" },
      list,
      progress,
      copy,
      h("div", { class: "buttons" }, save),
      report,
    ),
    show(task) {
      const { questions, pupil } = task;
      if (
        asked !== (asked = JSON.stringify(questions.map(({ text }) => text)))
      ) {
        fields = questions.map((question, index) =>
          field(act, question, index),
        );
        list.replaceChildren(...fields.map(({ node }) => node));
      }
      questions.forEach((question, index) => fields[index].show(question));
      const answered = questions.filter(({ answer }) => answer).length;
      say(
        progress,
        `${pupil} has answered ${answered} of ${questions.length}. Send your teacher the link or the file.`,
      );
      const link = () =>
        new URL(`mark.html#${task.handIn}`, element.link()).href;
      copy.onclick = async () =>
        element.notify(
          (await copyText(link()))
            ? "Your hand-in is copied. Paste it to your teacher."
            : "It could not be copied. Save it as a file instead.",
        );
      save.onclick = () =>
        download(
          new Blob([link(), "\n"], { type: "text/plain" }),
          `${pupil} - ${task.title}.txt`,
        );
      report.onclick = () => saveReport(task);
    },
  };
}
