// The bench's time, and the apparatus for following a reaction.
import { h } from "../dom.js";
import { allows, form, numberField, say, tickLine } from "./parts.js";

/** @import { Act, Part } from "./parts.js" */

const SPEEDS = [0, 1, 10, 60, 600];

/** @param {Act} act @returns {Part} */
export function time(act) {
  let isTiming = false;
  const toggle = h("button", {
    onclick: () => act("timer", { running: !isTiming }),
  });
  const zero = () =>
    act("timer", { running: false }) && act("clock", { seconds: 0 });
  const clock = h("output", {
    class: "display",
    "aria-label": "Time taken",
    "aria-live": "off",
  });
  const speed = h("select", { "aria-label": "Speed of time" });
  speed.onchange = () => act("speed", { times: speed.value });
  const seconds = numberField("Time to skip in seconds");
  seconds.value = "60";
  const skip = form(
    () => act("wait", { seconds: seconds.value }),
    h("button", {}, "Skip"),
    seconds,
    h("span", { class: "unit" }, "s"),
    speed,
  );
  const node = h(
    "section",
    { "aria-label": "Time" },
    h(
      "div",
      { class: "line" },
      toggle,
      h("button", { onclick: zero }, "Zero clock"),
      clock,
    ),
    skip,
  );
  return {
    node,
    show(lab) {
      const { apparatus, reactions } = lab;
      node.hidden = !allows(lab, "clock");
      ({ isTiming } = apparatus);
      say(toggle, isTiming ? "Stop clock" : "Start clock");
      const tenths = Math.floor(10 * apparatus.clockSeconds + 1e-6);
      const rest = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
      say(clock, `${Math.floor(tenths / 600)}:${rest}`);
      if (speed.value === String(reactions.speed)) return;
      const option = (/** @type {number} */ value) =>
        h("option", { value }, value ? `Time × ${value}` : "Time held");
      speed.replaceChildren(
        ...[...new Set([...SPEEDS, reactions.speed])].map(option),
      );
      speed.value = String(reactions.speed);
    },
  };
}

/** @param {Act} act @returns {Part} */
export function heatAndGas(act) {
  const celsius = numberField("Temperature of the bath in °C");
  celsius.value = "60";
  const heat = () => act("bath", { celsius: celsius.value });
  const bath = tickLine("water bath", (on) => (on ? heat() : act("bath", {})));
  celsius.addEventListener("change", heat);
  bath.text.replaceWith(celsius, h("span", { class: "unit" }, "°C"));
  const cup = tickLine("insulated cup", (on) => act("insulate", { on }));
  const syringe = tickLine("gas syringe", (on) => act("syringe", { on }));
  const cross = tickLine("cross underneath", (on) => act("cross", { on }));
  cross.text.setAttribute("aria-live", "polite");
  /** @type {number | null} */
  let shown = null;
  const lines = Object.entries({ bath, cup, syringe, cross });
  const node = h(
    "details",
    {},
    h("summary", {}, "Heat and gas"),
    h("div", { class: "stack" }, ...lines.map(([, line]) => line.node)),
  );
  return {
    node,
    show(lab) {
      const { bathCelsius, insulated, syringeText, crossText } = lab.reactions;
      for (const [tool, line] of lines) line.node.hidden = !allows(lab, tool);
      node.hidden = lines.every(([, line]) => line.node.hidden);
      node.open ||= Boolean(lab.task);
      if (bathCelsius !== shown && bathCelsius !== null)
        celsius.value = String(bathCelsius);
      shown = bathCelsius;
      bath.show(bathCelsius === null ? null : "");
      cup.show(insulated ? "" : null);
      syringe.show(syringeText);
      cross.show(crossText);
    },
  };
}
