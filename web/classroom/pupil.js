// The pupil's view: the step over the bench, and beneath it only what the lesson allows.
import { adopt, h } from "../dom.js";
import { burette } from "../lab/burette.js";
import { connect } from "../lab/connect.js";
import { dispenser, transfer } from "../lab/dispenser.js";
import { instruments } from "../lab/instruments.js";
import { balance, volumetricFlask } from "../lab/measuring.js";
import { meter } from "../lab/meter.js";
import { choices, form, say, together } from "../lab/parts.js";
import { heatAndGas, time } from "../lab/reacting.js";
import { notebook } from "./notebook.js";
import css from "./pupil.css";
import { questions } from "./questions.js";

/** @import { Act } from "../lab/parts.js" */
/** @typedef {{ node: HTMLElement, show: (task: Meniscus.Task, lab: Meniscus.Laboratory) => void }} TaskPart */

/** @param {HTMLElement} container @param {import("../element.js").MeniscusScene} element */
export const mount = (container, element) =>
  connect(container, element, (act, signal) => {
    const bench = together("bench", [
      together("column", [
        meter(act),
        burette(act, signal),
        volumetricFlask(act),
        balance(act),
        transfer(act),
        time(act),
      ]),
      together("column", [
        dispenser(act, signal),
        heatAndGas(act),
        instruments(act),
      ]),
    ]);
    /** @type {Record<string, TaskPart>} */
    const pages = {
      Bench: { node: bench.node, show: (_, lab) => bench.show(lab) },
      Notebook: notebook(act),
      Questions: questions(act, element),
    };
    const tabs = choices("Part of the lesson", turnTo);
    tabs.node.classList.add("tabs");
    for (const name of Object.keys(pages)) tabs.add(name, name);
    /** @param {string} wanted */
    function turnTo(wanted) {
      tabs.show(wanted);
      for (const [name, { node }] of Object.entries(pages))
        node.hidden = name !== wanted;
    }
    turnTo("Bench");
    const work = h(
      "div",
      { class: "stack" },
      tabs.node,
      ...Object.values(pages).map(({ node }) => node),
    );
    const [naming, step] = [askName(act), stepBar(act)];

    const frame = container.closest(".frame") ?? container;
    adopt(frame, css);
    frame.querySelector(".scene")?.append(step.node);
    signal.addEventListener("abort", () => {
      step.node.remove();
      adopt(frame, css, false);
    });
    return {
      node: h("div", { class: "lab pupil" }, naming, work),
      show(lab) {
        const { task } = lab;
        if (!task) return;
        const wasNaming = naming.matches(":focus-within");
        naming.hidden = Boolean(task.pupil);
        work.hidden = !task.pupil;
        step.show(task, lab);
        for (const page of Object.values(pages)) page.show(task, lab);
        if (wasNaming && task.pupil)
          tabs.node.querySelector("input")?.focus({ preventScroll: true });
      },
    };
  });

/** @param {Act} act */
function askName(act) {
  const name = h("input", {
    type: "text",
    "aria-label": "Your name or number",
    autocomplete: "off",
    dir: "auto",
  });
  return h(
    "section",
    { "aria-label": "Before you start" },
    h("p", {}, h("b", {}, "What is your name, or your number?")),
    form(
      () => act("pupil", { name: name.value }),
      name,
      h("button", { class: "main" }, "Start"),
    ),
    h(
      "p",
      { class: "note" },
      "It goes on your work, and chooses any unknown that you are given. It stays on this device until you hand in.",
    ),
  );
}

/** @param {Act} act @returns {TaskPart} */
function stepBar(act) {
  let [step, count] = [0, 0];
  const [place, text] = [h("b"), h("span", { dir: "auto" })];
  /** @param {string} label @param {string} sign @param {number} by */
  const mover = (label, sign, by) =>
    h(
      "button",
      {
        "aria-label": label,
        title: label,
        onclick: () =>
          step + by >= 0 &&
          step + by < count &&
          act("step", { step: step + by }),
      },
      sign,
    );
  const [back, next] = [
    mover("Previous step", "‹", -1),
    mover("Next step", "›", 1),
  ];
  const words = h("div", { role: "status", tabindex: 0 }, place, " ", text);
  return {
    node: h(
      "section",
      { class: "step", "aria-label": "Step" },
      words,
      next,
      back,
    ),
    show(task) {
      [step, count] = [task.step, task.pupil ? task.steps.length : 0];
      say(place, count ? `${step + 1}/${count}` : task.title);
      say(text, count ? task.steps[step] : "");
      back.hidden = next.hidden = count === 0;
      // Not `disabled`, which would throw the keyboard's focus away.
      back.setAttribute("aria-disabled", String(step === 0));
      next.setAttribute("aria-disabled", String(step + 1 === count));
    },
  };
}
