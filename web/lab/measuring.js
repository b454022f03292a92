// The volumetric flask, the balance and the instruments that stand on the bench.
import { h, windowOf } from "../dom.js";
import { actionButton, say } from "./parts.js";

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
  return {
    node: h("div", { class: "line" }, weigh, tare, grams),
    show({ apparatus: { instruments, isOnBalance } }) {
      const text = instruments.find(({ id }) => id === "balance")?.text;
      say(weigh, isOnBalance ? "Take off balance" : "Put on balance");
      say(grams, text ?? "");
      tare.hidden = grams.hidden = !text;
    },
  };
}

/** A box to tick for each, beside what it shows. @param {Act} act @param {AbortSignal} signal @returns {Part} */
export function standingInstruments(act, signal) {
  const list = h("div", { class: "stack" });
  const clock = stopClock(act, signal);
  /** @type {ReturnType<typeof row>[]} */
  let rows = [];

  /** @param {{ id: string, name: string }} instrument */
  function row({ id, name }) {
    const box = h("input", { type: "checkbox" });
    box.onchange = () =>
      box.checked ? act("setOut", { name: id }) : act("putAway", { name: id });
    const text = h("output", { class: "display", "aria-live": "off" });
    list.append(
      h(
        "div",
        { class: "line" },
        h("label", { class: "tick" }, box, name),
        text,
      ),
    );
    return { box, text };
  }

  return {
    node: h(
      "details",
      {},
      h("summary", {}, "Instruments on the bench"),
      h("div", { class: "stack" }, list, clock.node),
    ),
    show(lab) {
      const { instruments } = lab.apparatus;
      if (rows.length === 0) rows = instruments.map(row);
      instruments.forEach(({ text }, index) => {
        rows[index].box.checked = text !== null;
        say(rows[index].text, text ?? "");
      });
      clock.show(lab);
    },
  };
}

/** It runs on the browser's time, which a slow frame does not hold back. @param {Act} act @param {AbortSignal} signal @returns {Part} */
function stopClock(act, signal) {
  let [seconds, zero, timer] = [0, 0, 0];
  const tick = () =>
    act("clock", { seconds: (performance.now() - zero) / 1000 }) || stop();
  function stop() {
    windowOf(node).clearInterval(timer);
    timer = 0;
    say(toggle, "Start clock");
  }
  function startOrStop() {
    if (timer) return (tick(), stop());
    zero = performance.now() - 1000 * seconds;
    timer = windowOf(node).setInterval(tick, 1000);
    say(toggle, "Stop clock");
  }
  const toggle = h("button", { onclick: startOrStop }, "Start clock");
  const reset = () => (stop(), act("clock", { seconds: 0 }));
  const node = h(
    "div",
    { class: "buttons" },
    toggle,
    h("button", { onclick: reset }, "Zero clock"),
  );
  signal.addEventListener("abort", stop);
  return {
    node,
    show({ apparatus: { instruments, clockSeconds } }) {
      seconds = clockSeconds;
      node.hidden = !instruments.find(({ id }) => id === "clock")?.text;
      if (node.hidden) stop();
    },
  };
}
