// The volumetric flask, the balance and the instruments that stand on the bench.
import { h } from "../dom.js";
import { actionButton, allows, say, tickLine } from "./parts.js";

/** @import { Act, Part } from "./parts.js" */

/** @param {Act} act @returns {Part} */
export function volumetricFlask(act) {
  const node = h(
    "div",
    { class: "buttons" },
    actionButton(act, "Make up to mark", "makeUp"),
    actionButton(act, "Stopper, invert", "invert"),
  );
  return {
    node,
    show: ({ apparatus }) => (node.hidden = !apparatus.isVolumetric),
  };
}

/** @param {Act} act @returns {Part} */
export function balance(act) {
  const weigh = actionButton(act, "", "weigh");
  const tare = actionButton(act, "Tare", "tare");
  const grams = h("output", { class: "display", "aria-label": "Balance" });
  const node = h("div", { class: "line" }, weigh, tare, grams);
  return {
    node,
    show(lab) {
      const { instruments, isOnBalance } = lab.apparatus;
      node.hidden = !allows(lab, "balance");
      const text = instruments.find(({ id }) => id === "balance")?.text;
      say(weigh, isOnBalance ? "Take off balance" : "Put on balance");
      say(grams, text ?? "");
      tare.hidden = grams.hidden = !text;
    },
  };
}

/** @param {Act} act @returns {Part} */
export function standingInstruments(act) {
  const list = h("div", { class: "stack" });
  /** @type {ReturnType<typeof tickLine>[]} */
  let rows = [];
  return {
    node: h("details", {}, h("summary", {}, "Instruments on the bench"), list),
    show({ apparatus: { instruments } }) {
      if (rows.length === 0) {
        rows = instruments.map(({ id, name }) =>
          tickLine(name, (on) =>
            on ? act("setOut", { name: id }) : act("putAway", { name: id }),
          ),
        );
        list.append(...rows.map(({ node }) => node));
      }
      instruments.forEach(({ text }, index) => rows[index].show(text));
    },
  };
}
