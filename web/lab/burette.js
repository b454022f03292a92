// A burette's tap, its reading, and what is done round it.
import { h, windowOf } from "../dom.js";
import { actionButton, reading, say } from "./parts.js";

/** @import { Act, Part } from "./parts.js" */

/** The share of its full flow at each notch of the tap, and what that is called. @type {[number, string][]} */
const NOTCHES = [
  [0, "shut"],
  [0.03, "slow drops"],
  [0.1, "fast drops"],
  [0.4, "thin stream"],
  [1, "wide open"],
];
/** A stream is run this many seconds at a time. */
const BEAT = 0.2;

/** @param {Act} act @param {AbortSignal} signal @returns {Part} */
export function burette(act, signal) {
  /** @type {Meniscus.Laboratory["apparatus"]["burette"]} */
  let shown = null;
  let timer = 0;
  const level = reading();
  const flow = h("span", { class: "unit flow", "aria-hidden": "true" });
  const tap = h("input", {
    type: "range",
    max: NOTCHES.length - 1,
    value: 0,
    "aria-label": "Burette tap",
    oninput: turn,
  });

  function turn() {
    const [opening, name] = NOTCHES[tap.valueAsNumber];
    say(flow, name);
    tap.setAttribute("aria-valuetext", name);
    if (opening && !timer) run(false);
  }

  function shut() {
    tap.value = "0";
    turn();
  }

  /** @param {boolean} held */
  function run(held) {
    const [opening] = NOTCHES[tap.valueAsNumber];
    timer = 0;
    if (!opening || !shown) return;
    if (tap.closest("details")?.open === false) return shut();
    const perDrop = 1 / (opening * Math.max(1, shown.dropsPerSecond));
    const amount = perDrop > BEAT ? { drops: 1 } : { seconds: BEAT };
    if (!act("deliver", { ...amount, opening, held })) return shut();
    const seconds = Math.min(Math.max(BEAT, perDrop), 2);
    timer = windowOf(tap).setTimeout(run, 1000 * seconds, true);
  }

  const controls = h(
    "div",
    { class: "stack" },
    h("label", { class: "line" }, h("span", {}, "Tap"), tap, flow),
    h(
      "div",
      { class: "buttons doses" },
      actionButton(act, "Run 1 mL", "deliver", { ml: 1 }),
      actionButton(act, "Run a drop", "deliver", { drops: 1 }),
      actionButton(act, "Swirl flask", "swirl"),
    ),
    h(
      "div",
      { class: "buttons" },
      h(
        "button",
        { onclick: () => act("readScale", { vessel: shown?.id }) },
        "Read burette",
      ),
      actionButton(act, "Watch flask", "frameVessel"),
    ),
  );
  const fill = actionButton(act, "", "makeUp");
  const stand = actionButton(act, "", "underBurette");
  const node = h(
    "section",
    { "aria-label": "Burette", class: "card" },
    h("p", { class: "heading" }, h("b", {}, "Burette"), level.node),
    controls,
    h("div", { class: "buttons" }, stand, fill),
  );
  shut();
  signal.addEventListener("abort", shut);
  document.addEventListener("visibilitychange", shut, { signal });

  return {
    node,
    show({ apparatus, dispenser, hidesVolumes, shelf, task, vessel }) {
      // A level that rises has been refilled, undone or reset, and must not run away again.
      const { id, dropsPerSecond = 0 } = apparatus.burette ?? {};
      if (id !== shown?.id || dropsPerSecond > (shown?.dropsPerSecond ?? 0))
        shut();
      const bottle = shelf.find(({ id }) => id === dispenser.reagent);
      say(fill, `Fill with ${bottle?.formula}`);
      shown = apparatus.burette;
      node.hidden = !apparatus.hasBurette;
      controls.hidden = fill.hidden = !shown;
      fill.hidden ||= Boolean(task) && bottle?.group === "Indicators";
      stand.hidden = shown?.id === vessel.id;
      say(stand, shown ? "Take flask away" : `Stand ${vessel.name} under it`);
      level.show(shown?.readingText ?? "", hidesVolumes);
    },
  };
}
