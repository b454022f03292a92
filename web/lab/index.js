// The laboratory's controls and instruments. It uses only the element's public members.
import { adopt, h } from "../dom.js";
import { burette } from "./burette.js";
import { dispenser, transfer } from "./dispenser.js";
import { instruments } from "./instruments.js";
import css from "./lab.css";
import { lessons } from "./lessons.js";
import { balance, standingInstruments, volumetricFlask } from "./measuring.js";
import { meter } from "./meter.js";
import { heatAndGas, time } from "./reacting.js";
import { setUp } from "./set-up.js";

/** @import { Act } from "./parts.js" */

/**
 * @param {HTMLElement} container
 * @param {import("../element.js").MeniscusScene} element
 */
export function mount(container, element) {
  const ending = new AbortController();
  const { signal } = ending;
  const section = container.closest("details");
  const isOpen = () => section?.open ?? true;
  const announce = () => act("laboratory", { open: isOpen() });
  let shown = "";

  /** @type {Act} */
  function act(name, ...[args]) {
    try {
      element.act(name, args);
      return true;
    } catch (error) {
      element.notify(/** @type {Error} */ (error).message);
      return false;
    } finally {
      refresh();
    }
  }

  const groups = [
    [lessons(act, element)],
    [burette(act, signal), dispenser(act, signal)],
    [meter(act), instruments(act), time(act)],
    [
      volumetricFlask(act),
      balance(act),
      transfer(act),
      heatAndGas(act),
      standingInstruments(act),
      setUp(act, element),
    ],
  ];
  const columns = groups.map((group) =>
    h("div", { class: "column" }, ...group.map((part) => part.node)),
  );
  const root = h("div", { class: "lab", hidden: true }, ...columns);

  async function refresh() {
    // A scene that has stopped says so itself.
    const readings = await element.read().catch(() => undefined);
    const lab = readings?.lab;
    if (!lab || signal.aborted) return;
    const text = JSON.stringify(lab);
    if (text === shown) return;
    shown = text;
    for (const part of groups.flat()) part.show(lab);
    if (root.hidden) reveal();
  }

  /** Scrolls the panel to the laboratory, and never the page, which may be someone else's. */
  function reveal() {
    root.hidden = false;
    const panel = container.closest(".panel");
    const top = (/** @type {Element} */ node) =>
      node.getBoundingClientRect().top;
    if (panel && section) panel.scrollTop += top(section) - top(panel);
  }

  adopt(container, css);
  container.append(root);
  element.addEventListener("change", refresh, { signal });
  section?.addEventListener("toggle", announce, { signal });
  announce();
  return () => {
    ending.abort();
    root.remove();
  };
}
