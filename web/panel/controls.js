// A scene's own controls. They are updated in place, so that none loses the focus or a drag.
import { MODULES } from "#built/modules.js";
import { h, windowOf } from "../dom.js";
import { shelf } from "./shelf.js";
import { button, newId, numberField, textBox } from "./widgets.js";

/** @typedef {import("./index.js").Context} Context */
/** @typedef {{ node: HTMLElement, show: (control: any) => void, remove?: () => void }} Widget */

/** What a widget cannot change about itself. @param {Meniscus.Control} control */
function identity(control) {
  if (control.kind === "button") return [control.action, control.main].join();
  const ids = control.kind === "chips" ? control.chips.map(({ id }) => id) : [];
  return [control.kind, control.label, ...ids].join();
}

/** @param {Context} context @param {HTMLElement} container */
export function sceneControls(context, container) {
  /** @type {Map<string, Widget>} */
  let widgets = new Map();
  let lastSeen = "";

  /** @param {Meniscus.Control[]} controls */
  function show(controls) {
    const before = widgets;
    widgets = new Map();
    for (const control of controls) {
      const key = identity(control);
      const widget = before.get(key) ?? build(context, control);
      before.delete(key);
      widgets.set(key, widget);
      widget.show(control);
    }
    for (const { node, remove } of before.values()) (node.remove(), remove?.());
    [...widgets.values()].forEach(({ node }, index) => {
      const there = container.children[index];
      if (there !== node) container.insertBefore(node, there ?? null);
    });
  }

  context.follow(() => {
    const controls = context.session.ask((view) => view.controls());
    const seen = JSON.stringify(controls);
    if (seen !== lastSeen) show(controls);
    lastSeen = seen;
  });
  context.signal.addEventListener("abort", () => show([]));
}

/** @param {Context} context @param {Meniscus.Control} control @returns {Widget} */
function build(context, control) {
  switch (control.kind) {
    case "chips":
      return chips(context, control);
    case "slider":
      return slider(context, control);
    case "text":
      return line(context, control);
    case "button":
      return action(context, control);
    case "shelf":
      return shelf(context, control);
    case "module":
      return section(context, control);
  }
}

/** @param {Context} context @param {Meniscus.Chips} control @returns {Widget} */
function chips({ run }, { label, action, argument, chips }) {
  const name = newId();
  const rows = chips.map(({ id }) => {
    const onclick = () => run((view) => view.act(action, { [argument]: id }));
    const radio = h("input", { type: "radio", name, value: id, onclick });
    const [swatch, text] = [h("i"), h("span")];
    return {
      radio,
      swatch,
      text,
      node: h("label", { class: "chip" }, radio, swatch, text),
    };
  });
  return {
    node: h(
      "fieldset",
      {},
      h("legend", {}, label),
      h("div", { class: "chips" }, ...rows.map((row) => row.node)),
    ),
    /** @param {Meniscus.Chips} control */
    show({ chips, chosen }) {
      chips.forEach(({ id, label, color }, index) => {
        const { radio, swatch, text } = rows[index];
        radio.checked = id === chosen;
        swatch.style.background = color;
        swatch.style.display = color ? "" : "none";
        text.textContent = label;
      });
    },
  };
}

/** @param {Context} context @param {Meniscus.Slider} control @returns {Widget} */
function slider({ run }, control) {
  const { action, argument, step } = control;
  const field = numberField(control, (text, held) =>
    run((view) => view.act(action, { [argument]: text, held })),
  );
  const decimals = String(step).split(".")[1]?.length ?? 0;
  return {
    node: h("div", { class: "field" }, ...field.parts),
    /** @param {Meniscus.Slider} control */
    show({ value, range }) {
      // Adding zero turns -0 into 0.
      field.show(
        value,
        range,
        (Number(value.toFixed(decimals)) + 0).toFixed(decimals),
      );
    },
  };
}

/** @param {Context} context @param {Meniscus.Line} control @returns {Widget} */
function line({ run }, { label, action, argument }) {
  const id = newId();
  const box = textBox({ id }, (text) =>
    run((view) => view.act(action, { [argument]: text })),
  );
  return {
    node: h(
      "div",
      { class: "line" },
      h("label", { for: id }, label),
      box.input,
    ),
    show: ({ value }) => box.show(value),
  };
}

/** @param {Context} context @param {Meniscus.Button} control @returns {Widget} */
function action({ run, folded, shell }, { action, main }) {
  const press = () => run((view) => view.act(action, {}));
  const [node, inSight] = [button("", press), button("", press)];
  if (main) node.className = inSight.className = "main";
  if (main && folded) shell.bar.prepend(inSight);
  return {
    node,
    show: ({ label }) => (node.textContent = inSight.textContent = label),
    remove: () => inSight.remove(),
  };
}

/** A section whose code is fetched when it is first seen open. @param {Context} context @param {Meniscus.Module} control @returns {Widget} */
function section({ element, shell: { panel } }, { label, path, open }) {
  const content = h("div", { class: "module" });
  const ontoggle = () =>
    panel.classList.toggle("with-module", node.open && node.isConnected);
  /** @type {HTMLDetailsElement} */
  const node = h(
    "details",
    { open, ontoggle },
    h("summary", {}, label),
    content,
  );
  /** @type {unknown} */
  let cleanUp;
  const appearing = new (windowOf(panel).ResizeObserver)(
    async ([{ contentRect }]) => {
      if (!node.open || contentRect.width === 0) return;
      appearing.disconnect();
      const module = await MODULES[path]().catch(() => {
        content.textContent = `${label} could not be loaded. Reloading the page may help.`;
      });
      if (node.isConnected) cleanUp = await module?.mount(content, element);
      // A section that the link itself opened is what the visitor came for.
      if (open)
        panel.scrollTop +=
          node.getBoundingClientRect().top - panel.getBoundingClientRect().top;
    },
  );
  appearing.observe(node);
  let wasOpen = open;
  return {
    node,
    /** @param {Meniscus.Module} control */
    show({ open }) {
      if (open !== wasOpen) node.open = wasOpen = open;
    },
    remove() {
      appearing.disconnect();
      ontoggle();
      if (typeof cleanUp === "function") cleanUp();
    },
  };
}
