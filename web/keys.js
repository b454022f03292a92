// Keeps the keys that the element uses from the page, whose shortcuts cannot see into it.

/** What each kind of control does something with, besides text and the scene. @type {[string, RegExp][]} */
const USED = [
  [":read-write, textarea, select", /^(?!Tab$|Escape$|F\d)/],
  ["[type=range], [type=radio]", /^(Arrow|Page|Home$|End$| $)/],
  ["button, a, summary, input", /^(Enter| )$/],
  ["dialog *", /^Escape$/],
];

/** Whether a letter was pressed on one of the element's own controls that takes no text. @param {Event} event @param {HTMLElement} frame */
export function isLetterOnControl(event, frame) {
  const target = /** @type {Element} */ (event.target);
  return (
    /^Key/.test(Reflect.get(event, "code")) &&
    frame.contains(target) &&
    !target.matches(".surface, :read-write, dialog, dialog *")
  );
}

/** @param {HTMLElement} frame Holds the scene and the panel. */
export function containKeys(frame) {
  /** The keys that went down here, which must not be seen to come up either. */
  const held = new Set();
  frame.addEventListener("keydown", (event) => {
    const { key, code, ctrlKey, metaKey, defaultPrevented } = event;
    const target = /** @type {Element} */ (event.target);
    const isOurs = target.getRootNode() === frame.getRootNode();
    const isControls =
      !ctrlKey &&
      !metaKey &&
      USED.some(([kind, keys]) => target.matches(kind) && keys.test(key));
    held.delete(code);
    if (!isOurs || !(defaultPrevented || isControls)) return;
    held.add(code);
    event.stopPropagation();
  });
  for (const type of /** @type {const} */ (["keypress", "keyup"]))
    frame.addEventListener(
      type,
      (event) => held.has(event.code) && event.stopPropagation(),
    );
}
