// Tells a scene that has `scrub` how far its page is scrolled.
import { windowOf } from "./dom.js";

/** The sum over all that scrolls round it, in CSS pixels. @param {Node | null} node @returns {number} */
function scrolledRound(node) {
  if (!node) return 0;
  const { assignedSlot, parentNode, host, scrollTop } = /** @type {any} */ (
    node
  );
  return (scrollTop ?? 0) + scrolledRound(assignedSlot ?? parentNode ?? host);
}

/** @param {import("./session.js").Session} session @param {HTMLElement} element */
export function followScrolling(session, element) {
  const [shown, { signal }] = [windowOf(element), session];
  function tell() {
    if (!session.options.scrub) return;
    const heights = scrolledRound(element) / shown.innerHeight;
    if (session.ask((view) => view.scrolled(heights))) session.change(() => {});
  }
  shown.addEventListener("scroll", tell, { signal, capture: true });
  session.addEventListener("update", tell);
}
