// The usual keys for undo and redo.

/**
 * @param {EventTarget} source
 * @param {Pick<import("./meniscus.d.ts").MeniscusScene, "act" | "notify">} element
 * @param {AbortSignal} [signal]
 */
export function connectUndoKeys(source, element, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, code, ctrlKey, metaKey, shiftKey, altKey } = event;
    if (!(ctrlKey || metaKey) || altKey || event.defaultPrevented) return;
    // A layout with no Latin letters has them by place.
    const letter = /^[!-~]$/.test(key) ? `Key${key.toUpperCase()}` : code;
    const isZ = letter === "KeyZ";
    if (!isZ && !(letter === "KeyY" && ctrlKey)) return;
    // A box that is typed in has an undo of its own.
    const [target] = /** @type {Element[]} */ (event.composedPath());
    if (target.matches?.(":read-write")) return;
    event.preventDefault();
    try {
      element.act(isZ && !shiftKey ? "undo" : "redo");
    } catch (error) {
      element.notify(/** @type {Error} */ (error).message);
    }
  }
  source.addEventListener("keydown", /** @type {EventListener} */ (onKey), {
    signal,
  });
}
