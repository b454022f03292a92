// The bench's time, and the apparatus for following a reaction.
import { h } from "../dom.js";
import { form, numberField, say, tickLine } from "./parts.js";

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
    "aria-label": "Stop clock",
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
  return {
    node: h(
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
    ),
    show({ apparatus, reactions }) {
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
  return {
    node: h(
      "details",
      {},
      h("summary", {}, "Heat and gas"),
      h(
        "div",
        { class: "stack" },
        ...[bath, cup, syringe, cross].map(({ node }) => node),
      ),
    ),
    show({ reactions: { bathCelsius, insulated, syringeText, crossText } }) {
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
