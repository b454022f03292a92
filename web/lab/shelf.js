// The reagents, in their groups, with a field that finds one.
import { h } from "../dom.js";
import { choices, say, styled } from "./parts.js";

/** @import { Act, Part } from "./parts.js" */

/** Without case, subscripts, spaces or brackets, and with one spelling of each name. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .replace("sulph", "sulf")
    .replace("aluminum", "aluminium")
    .replace("ethano", "acet")
    .replace("acetate", "acet")
    .replace("bicarb", "hydrogencarb");

/** @param {Act} act @returns {Part} */
export function shelf(act) {
  /** A lesson's strengths, by reagent. @type {Map<string, number | null> | undefined} */
  let allowed;
  const list = choices("Reagent", (reagent) =>
    act("dispenser", { reagent, molarity: allowed?.get(reagent) ?? undefined }),
  );
  list.node.classList.add("shelf");
  /** @type {{ id: string, group: string, words: string, node: HTMLElement }[]} */
  let entries = [];
  /** @type {Map<string, HTMLElement>} */
  const headings = new Map();
  let chosen = "";
  const none = h("p", { class: "note", role: "status" });
  const search = h("input", {
    type: "search",
    placeholder: "Find a reagent",
    "aria-label": "Find a reagent",
    autocomplete: "off",
    spellcheck: "false",
    oninput: sift,
    onkeydown: ({ key, isComposing }) => {
      const found = entries.filter(({ node }) => !node.hidden);
      const best = found.find(({ id }) => plain(id) === plain(search.value));
      if (key === "Enter" && !isComposing && found.length)
        act("dispenser", { reagent: (best ?? found[0]).id });
    },
  });

  function sift() {
    const wanted = search.value.split(" ").map(plain);
    for (const { words, node } of entries)
      node.hidden = !wanted.every((word) => words.includes(word));
    for (const [name, heading] of headings)
      heading.hidden = entries.every(
        ({ group, node }) => group !== name || node.hidden,
      );
    list.node.hidden = entries.every(({ node }) => node.hidden);
    say(none, list.node.hidden ? "No reagent on the shelf matches that." : "");
  }

  /** @param {Meniscus.Laboratory["shelf"]} reagents */
  function stock(reagents) {
    for (const name of new Set(reagents.map(({ group }) => group))) {
      headings.set(name, list.node.appendChild(h("b", {}, name)));
      for (const entry of reagents.filter(({ group }) => group === name)) {
        const { id, formula, group, band } = entry;
        const node = list.add(id, formula, entry.name);
        styled(node, { band });
        const words = [id, entry.name, group].map(plain).join(" ");
        entries = [...entries, { id, group, words, node }];
      }
    }
  }

  /** Scrolls the shelf alone, and never the page. */
  function reveal() {
    const { node } = entries.find(({ id }) => id === chosen) ?? {};
    const { scrollTop, clientHeight } = list.node;
    if (!node || node.hidden) return;
    if (
      node.offsetTop < scrollTop ||
      node.offsetTop + node.offsetHeight > scrollTop + clientHeight
    )
      list.node.scrollTop = node.offsetTop - clientHeight / 2;
  }

  return {
    node: h("div", { class: "stack" }, search, list.node, none),
    show(lab) {
      if (entries.length === 0) {
        allowed = lab.task ? new Map(lab.task.shelf) : undefined;
        search.hidden = Boolean(allowed);
        list.node.classList.toggle("short", search.hidden);
        const isAllowed = (/** @type {{ id: string }} */ { id }) =>
          allowed?.has(id) ?? true;
        stock(lab.shelf.filter(isAllowed));
      }
      list.show(lab.dispenser.reagent);
      if (chosen === lab.dispenser.reagent) return;
      chosen = lab.dispenser.reagent;
      // The laboratory is hidden until it has first been filled.
      queueMicrotask(reveal);
    },
  };
}
