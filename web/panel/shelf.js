// The bench's glassware: a row of sizes for each kind, and buttons that put vessels away.
import { h, icon } from "../dom.js";
import { button } from "./widgets.js";

/** A vessel from the side, in an icon's 24 units. @param {Meniscus.Pair[]} outline */
function silhouette(outline) {
  const side = (/** @type {number} */ sign) =>
    outline.map(([radius, height]) => [
      12 + sign * 22 * radius,
      23 - 22 * height,
    ]);
  return icon(`M${[...side(-1).reverse(), ...side(1)].join(" ")}`);
}

/** @param {import("./index.js").Context} context @param {Meniscus.Shelf} control @returns {import("./controls.js").Widget} */
export function shelf({ run }, { label, rows }) {
  /** @param {string} action @param {object} [args] */
  const doing =
    (action, args = {}) =>
    () =>
      run((view) => view.act(action, args));

  const kinds = rows.map(({ kind, title, sizes, outline }) => {
    const buttons = sizes.map((size) => {
      const node = button(String(size), doing("place", { kind, size }));
      node.setAttribute(
        "aria-label",
        `Add a ${size} mL ${title.toLowerCase()}`,
      );
      return node;
    });
    return h(
      "div",
      { role: "group", "aria-label": title },
      silhouette(outline),
      h("div", {}, `${title} `, h("span", { class: "note" }, "mL")),
      h("div", { class: "chips" }, ...buttons),
    );
  });
  const clearing = [
    button("Put away", doing("remove")),
    button("Clear the bench", doing("clear")),
  ];
  const help =
    "To move a vessel, pick it and drag it, or hold Shift with the arrow keys.";
  const node = h(
    "details",
    {},
    h("summary", {}, label),
    h(
      "div",
      { class: "glassware" },
      ...kinds,
      h("p", { class: "note" }, help),
      h("div", { class: "row" }, ...clearing),
    ),
  );
  return {
    node,
    /** @param {Meniscus.Shelf} control */
    show({ isBenchEmpty }) {
      node.open ||= isBenchEmpty;
      for (const choice of clearing)
        choice.setAttribute("aria-disabled", String(isBenchEmpty));
    },
  };
}
