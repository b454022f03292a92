// The presets, and one field for each row of a scene's option table.
import { SCENES } from "#built/scenes.js";
import { h, icon, onGesture } from "../dom.js";
import { button, ICONS, newId, numberField, textBox } from "./widgets.js";

/** @typedef {import("./index.js").Context} Context */
/** @typedef {{ parts: HTMLElement[], main: HTMLElement, show: (value: any) => void }} Field */

/** @param {Context} context @param {boolean} open */
export function optionsSection(context, open) {
  const { session, run, follow } = context;
  const { options, commonOptions, presets } = session.entry;
  const specs = [
    ...options,
    ...commonOptions.filter(({ name }) => name !== "paused"),
  ];
  const rows = specs.map((spec) => row(context, spec));
  follow(() =>
    rows.forEach((row, index) => row.show(session.options[specs[index].name])),
  );
  const src = SCENES.get(session.entry.id)?.looks?.href;
  /** @param {string} name @param {number} index */
  function look(name, index) {
    const picture = h("img", { src, alt: "", loading: "lazy" });
    picture.style.objectPosition = `${(100 * index) / (presets.length - 1)}%`;
    const choice = button(name, () => run((view) => view.preset(name)));
    choice.prepend(picture);
    return choice;
  }
  const looks = h(
    "div",
    { class: "looks", role: "group", "aria-label": "Presets" },
    ...presets.map(look),
    button("Shuffle", () => run((view) => view.shuffle()), ICONS.shuffle),
  );
  return h(
    "details",
    { open },
    h("summary", {}, "Options"),
    h(
      "div",
      { class: "options" },
      looks,
      ...rows.map((row) => row.node),
      button(
        "Reset all options",
        () => run((view) => view.preset()),
        ICONS.reset,
      ),
    ),
  );
}

/** @param {Context} context @param {Meniscus.Spec} spec */
function row({ run }, spec) {
  /** @param {unknown} value @param {boolean} [held] */
  const enter = (value, held) =>
    run((view) => view.set([spec.name], [String(value)], held));
  const field = build(spec, enter);
  const reset = h(
    "button",
    {
      type: "button",
      class: "reset",
      "aria-label": `Reset ${spec.label}`,
      title: `Reset to ${spec.default}`,
      onclick() {
        field.main.focus();
        enter(spec.default);
      },
    },
    icon(ICONS.reset),
  );
  const note = h(
    "p",
    { class: "note", id: newId() },
    spec.description,
    goodRange(spec),
  );
  field.main.setAttribute("aria-describedby", note.id);
  const [label, value, ...rest] = field.parts;
  /** @type {unknown} */
  let shown;
  return {
    node: h(
      "div",
      { class: "field", "data-option": spec.name },
      label,
      reset,
      value,
      ...rest,
      note,
    ),
    /** @param {unknown} value */
    show(value) {
      if (value === shown) return;
      field.show((shown = value));
      reset.disabled = value === spec.default;
    },
  };
}

/** @param {Meniscus.Spec} spec */
function goodRange(spec) {
  if (spec.kind !== "number" || String(spec.good) === String(spec.range))
    return "";
  return ` Best from ${spec.good[0]} to ${spec.good[1]}${spec.unit && `\u00a0${spec.unit}`}.`;
}

/** @param {Meniscus.Spec} spec @param {(value: unknown, held?: boolean) => void} enter @returns {Field} */
function build(spec, enter) {
  if (spec.kind === "number") {
    const field = numberField(spec, enter);
    field.main.classList.add("banded");
    return {
      ...field,
      show: (value) => field.show(value, spec.range, String(value)),
    };
  }
  const id = newId();
  const label = h("label", { for: id }, spec.label);
  if (spec.kind === "choice") {
    const choices = spec.choices.map((choice) => h("option", {}, choice));
    const main = h(
      "select",
      { id, onchange: ({ target }) => enter(target.value) },
      ...choices,
    );
    return {
      parts: [label, main],
      main,
      show: (value) => (main.value = value),
    };
  }
  if (spec.kind === "switch") {
    const main = h("input", {
      id,
      type: "checkbox",
      onchange: ({ target }) => enter(target.checked),
    });
    return {
      parts: [label, main],
      main,
      show: (value) => (main.checked = value),
    };
  }
  // The browser's picker knows no alpha, so that stays as it was.
  let alpha = "";
  const main = h("input", { id, type: "color" });
  onGesture(main, (held) => enter(main.value + alpha, held));
  const box = textBox(
    { "aria-label": `${spec.label}, as a CSS colour` },
    enter,
  );
  return {
    parts: [label, h("span", { class: "typed color" }, main, box.input)],
    main,
    show(value) {
      [main.value, alpha] = [value.slice(0, 7), value.slice(7)];
      box.show(value);
    },
  };
}
