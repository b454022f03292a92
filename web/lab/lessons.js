// Ready lessons, and the instructions and questions of the open one.
import { h } from "../dom.js";
import { form, numberField, say } from "./parts.js";

/** @import { Act, Part } from "./parts.js" */

/** @typedef {import("../element.js").MeniscusScene} Scene */

/** @param {Act} act @param {Scene} element @returns {Part} */
export function lessons(act, element) {
  const list = h("ul", { class: "lessons" });
  const summary = h("summary", {}, "Lessons");
  const menu = h("details", {}, summary, list);
  const instructions = h("p", { class: "instructions", dir: "auto" });
  const questions = h("div", { class: "stack" });
  /** @type {ReturnType<typeof question>[]} */
  let rows = [];
  let asked = "";

  /** A plain click opens it in place; as a link it can also be copied or opened in a new tab. @param {Meniscus.Laboratory["lessons"][0]} lesson */
  function link({ id, title }) {
    const { href } = new URL(`?scene=bench&lesson=${id}`, element.link());
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      menu.open = !act("lesson", { id });
      summary.focus();
    };
    return h("li", {}, h("a", { href, onclick }, title));
  }

  /** @param {Meniscus.Laboratory["unknowns"][0]} unknown @param {number} index */
  function question({ question }, index) {
    const answer = numberField(`${question} In mol/L`);
    const verdict = h("p", { class: "verdict", role: "status" });
    /** @type {string | null | undefined} */
    let latest;
    // A verdict is on the answer as it was checked.
    answer.oninput = () => say(verdict, "");
    async function check() {
      if (!act("checkAnswer", { unknown: index, molarity: answer.value }))
        return;
      const { lab } = await element.read();
      say(verdict, lab?.unknowns[index]?.verdict ?? "");
    }
    const line = form(
      check,
      answer,
      h("span", { class: "unit" }, "M"),
      h("button", {}, "Check"),
    );
    return {
      node: h(
        "div",
        { class: "stack" },
        h("p", {}, question),
        h("div", { class: "question" }, line),
        verdict,
      ),
      /** @param {string | null} text */
      show(text) {
        if (text !== latest) say(verdict, (latest = text) ?? "");
      },
    };
  }

  return {
    node: h(
      "section",
      { "aria-label": "Lesson" },
      menu,
      instructions,
      questions,
    ),
    show(lab) {
      if (!list.firstChild) {
        const all = h(
          "a",
          {
            href: new URL("lessons.html", element.link()).href,
            target: "_blank",
          },
          `All ${lab.lessons.length} lessons…`,
        );
        list.append(
          ...lab.lessons.filter(({ guided }) => !guided).map(link),
          h("li", {}, all),
        );
        menu.open = !lab.instructions && !lab.draft?.text;
      }
      say(instructions, lab.instructions);
      const asking = lab.unknowns.map(({ question }) => question).join();
      if (asking !== asked) {
        rows = lab.unknowns.map(question);
        questions.replaceChildren(...rows.map((row) => row.node));
      }
      asked = asking;
      lab.unknowns.forEach(({ verdict }, index) => rows[index].show(verdict));
    },
  };
}
