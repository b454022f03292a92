// A teacher's own lesson: its instructions, its unknowns and its link.
import { copyText, h, onGesture } from "../dom.js";
import { worksheet } from "../classroom/worksheet.js";
import { asStart, urlWith } from "../query.js";
import { fill, say } from "./parts.js";

/** @import { Act, Part } from "./parts.js" */

/** @param {Act} act @param {import("../element.js").MeniscusScene} element @returns {Part} */
export function setUp(act, element) {
  const text = h("textarea", { rows: 4, dir: "auto" });
  onGesture(text, (held) => act("instructions", { text: text.value, held }));
  const answer = h("p", { class: "note" });
  const mark = h("button", { onclick: () => act("markUnknown") });
  const hides = h("input", { type: "checkbox" });
  hides.onchange = () => act("hideVolumes", { hidden: hides.checked });
  const removers = h("div", { class: "buttons" });
  const editor = worksheet(element);
  const handOut = () => asStart(urlWith(element.link(), "edit"));
  const preview = h("a", { target: "_blank" }, "Preview as a pupil");
  const marking = h("a", { target: "_blank" }, "Mark the work");
  const links = h("p", { class: "heading" }, preview, marking);
  const copy = async () =>
    element.notify(
      (await copyText(handOut()))
        ? "The lesson’s link is copied."
        : "The link could not be copied. The address bar has it too.",
    );
  /** @param {{ question: string }} asked @param {number} unknown */
  function remover({ question }, unknown) {
    const onclick = () => (mark.focus(), act("removeQuestion", { unknown }));
    return h(
      "button",
      { title: question, onclick },
      `Remove question ${unknown + 1}`,
    );
  }
  const node = h(
    "details",
    {},
    h("summary", {}, "Set up your own lesson"),
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        { class: "note" },
        "Fill the vessels, load the dispenser and frame the view. The link keeps it all.",
      ),
      h("label", { class: "stack" }, "Instructions for students", text),
      h(
        "label",
        { class: "tick" },
        hides,
        "Hide volumes, so that students read the glass",
      ),
      answer,
      mark,
      removers,
      editor.node,
      h("button", { onclick: copy }, "Copy the lesson’s link"),
      links,
    ),
  );
  links.hidden = true;
  // Their addresses are those of the moment at which they are used.
  for (const type of ["pointerdown", "focusin"])
    links.addEventListener(type, () => {
      preview.href = handOut();
      marking.href = new URL(
        `mark.html#${new URLSearchParams({ lesson: handOut() })}`,
        element.link(),
      ).href;
    });
  preview.href = marking.href = element.link();
  let asked = "";
  return {
    node,
    show(lab) {
      const { instructions, maxInstructions, vessel, unknowns, hidesVolumes } =
        lab;
      editor.show(lab);
      if (links.hidden !== !lab.draft?.text)
        node.open ||= Boolean(links.hidden);
      links.hidden = !lab.draft?.text;
      hides.checked = hidesVolumes;
      text.maxLength = maxInstructions;
      fill(text, instructions);
      const answers = vessel.askable.map(
        ([name, strength]) => `${strength} ${name}`,
      );
      answer.hidden = answers.length === 0;
      say(
        answer,
        `As an unknown, its answer will be what it holds now, after any dilution: ${answers.join(" and ")}. Note that down, since only Undo shows it again.`,
      );
      mark.textContent = `Make ${vessel.name} an unknown`;
      const asking = unknowns.map(({ question }) => question).join();
      if (asking !== asked) removers.replaceChildren(...unknowns.map(remover));
      removers.hidden = !(asked = asking);
    },
  };
}
