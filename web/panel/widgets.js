// The native inputs that the panel is made of.
import { h, icon, onGesture } from "../dom.js";

export const ICONS = {
  pause: "M9 6v12M15 6v12",
  play: "M8 5.5v13L18.5 12z",
  reset: "M5 12a7 7 0 1 0 2.3-5.2L5 9m0-4.5V9h4.5",
  undo: "M8.5 5L4.5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3.5",
  redo: "M15.5 5l4 4-4 4M19 9h-9a5 5 0 0 0 0 10h3.5",
  shuffle:
    "M3 7h3c6 0 5 10 11 10h4m-3-3l3 3-3 3M3 17h3c6 0 5-10 11-10h4m-3-3l3 3-3 3",
  sliders:
    "M4 8h8m4 0h4M4 16h4m4 0h8M14 6a2 2 0 1 0 .01 0M10 14a2 2 0 1 0 .01 0",
  link: "M10 14a4 4 0 0 0 5.7 0l3-3a4 4 0 0 0-5.7-5.7l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3a4 4 0 0 0 5.7 5.7l1-1",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  qr: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2.5v2.5H20V20h-6",
  code: "M8 7l-5 5 5 5m8-10l5 5-5 5",
  video: "M3.5 7h12v10h-12zM15.5 11l5-3v8l-5-3",
  save: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
};

/** @param {string} label @param {() => unknown} onclick @param {string} [outline] */
export const button = (label, onclick, outline) =>
  h("button", { type: "button", onclick }, outline && icon(outline), label);

let lastId = 0;
export const newId = () => `field-${++lastId}`;

/**
 * A box to type in. `show` leaves it alone while something is being typed.
 * @param {Record<string, string | undefined>} attributes
 * @param {(text: string) => void} enter
 */
export function textBox(attributes, enter) {
  let shown = "";
  const input = h("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
    onchange() {
      enter(input.value);
      input.value = shown;
    },
  });
  /** @param {string} text */
  function show(text) {
    if (input.value === shown) input.value = text;
    shown = text;
  }
  return { input, show };
}

/**
 * A slider with a number beside it that can be typed.
 * @param {{ label: string, step: number, unit: string, good?: Meniscus.Pair }} number
 * @param {(text: string, held?: boolean) => void} enter
 */
export function numberField({ label, step, unit, good }, enter) {
  const id = newId();
  const box = textBox(
    { "aria-label": `${label}${unit && `, in ${unit}`}, as a number` },
    enter,
  );
  let latest = 0;
  const slider = h("input", { id, type: "range", step });
  const isDragged = onGesture(slider, (held) => enter(slider.value, held));
  slider.addEventListener("change", place);

  function place() {
    if (!isDragged()) slider.valueAsNumber = latest;
  }

  /** @param {number} value @param {Meniscus.Pair} range @param {string} text */
  function show(value, [low, high], text) {
    // A slider's steps count from its minimum, which must not take zero off them.
    slider.min = String(
      Number((Math.ceil(low / step - 1e-9) * step).toPrecision(12)),
    );
    slider.max = String(high);
    slider.disabled = low === high;
    slider.setAttribute("aria-valuetext", `${text} ${unit}`.trim());
    // A phone's decimal pad has no minus sign.
    box.input.inputMode = low < 0 ? "text" : "decimal";
    const band = good ?? [Math.max(0, low), value].sort((a, b) => a - b);
    const [from, to] = band.map((end) => (end - low) / (high - low) || 0);
    slider.style.setProperty("--from", String(from));
    slider.style.setProperty("--to", String(to));
    latest = value;
    place();
    box.show(text);
  }

  const typed = h(
    "span",
    { class: "typed" },
    box.input,
    unit && h("span", {}, unit),
  );
  return {
    parts: [h("label", { for: id }, label), typed, slider],
    main: slider,
    show,
  };
}
