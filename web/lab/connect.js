// Joins a panel's parts to the element, by its public members alone.
import { adopt, h } from "../dom.js";
import css from "./lab.css";

/** @import { Act, Part } from "./parts.js" */

/**
 * Gives what takes them away again.
 * @param {HTMLElement} container
 * @param {import("../element.js").MeniscusScene} element
 * @param {(act: Act, signal: AbortSignal) => Part} build
 */
export function connect(container, element, build) {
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

  const whole = build(act, signal);
  const root = h("div", { hidden: true }, whole.node);

  async function refresh() {
    // A scene that has stopped says so itself.
    const readings = await element.read().catch(() => undefined);
    const lab = readings?.lab;
    if (!lab || signal.aborted) return;
    const text = JSON.stringify(lab);
    if (text === shown) return;
    shown = text;
    whole.show(lab);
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
