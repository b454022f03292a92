// Hands the visitor's pointer, wheel and keys to a scene, without trapping the page's scrolling.

/** @typedef {import("./session.js").Session} Session */

const LINE_PIXELS = 16;
/** Browsers report a trackpad's pinch as a small scroll with Control held. */
const PINCH_GAIN = 6;

/**
 * @param {Session} session
 * @param {HTMLElement} surface The box that the scene fills.
 * @param {() => boolean} ownsWindow Whether there is no page round it that could scroll.
 */
export function connectInput(session, surface, ownsWindow) {
  const { signal } = session;
  /** Pointers that the scene has heard of and that have not left. @type {Map<number, PointerEvent>} */
  const present = new Map();

  /** @param {PointerEvent} event */
  function point(event, type = event.type) {
    const box = surface.getBoundingClientRect();
    if (!session.visible || box.width === 0) return;
    // The box is on the screen, where a CSS transform may have scaled it.
    const zoom = surface.offsetWidth / box.width;
    const coalesced = type === "pointermove" && event.getCoalescedEvents?.();
    for (const sample of coalesced && coalesced.length ? coalesced : [event]) {
      const pen = event.pointerType === "pen";
      session.change((view) =>
        view.pointer(
          type,
          event.pointerId,
          (sample.clientX - box.left) * zoom,
          (sample.clientY - box.top) * zoom,
          pen ? sample.pressure : (event.buttons & 1) / 2,
          event.pointerType === "touch",
          sample.timeStamp / 1000,
        ),
      );
    }
    present.set(event.pointerId, event);
  }

  /** @param {PointerEvent} event */
  function leave({ pointerId }) {
    // A cancelled event has no position of its own.
    const last = present.get(pointerId);
    present.delete(pointerId);
    if (!last) return;
    const { left, top } = surface.getBoundingClientRect();
    const [x, y] = [last.clientX - left, last.clientY - top];
    const touch = last.pointerType === "touch";
    const seconds = last.timeStamp / 1000;
    session.change((view) =>
      view.pointer("pointercancel", pointerId, x, y, 0, touch, seconds),
    );
  }

  const takes = session.entry.takesGestures;
  const source = takes ? surface : document.documentElement;
  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type]) => void} listener
   */
  const on = (type, listener) =>
    source.addEventListener(type, listener, { signal, passive: !takes });

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (takes && event.isTrusted) surface.setPointerCapture(event.pointerId);
    point(event);
  });
  on("pointermove", (event) => {
    // The button may have come up where no event was sent, as under a menu.
    const held = present.get(event.pointerId)?.buttons ?? 0;
    point(event, held & ~event.buttons & 1 ? "pointerup" : event.type);
  });
  on("pointerup", (event) => {
    if (event.button === 0) point(event);
  });
  on("pointercancel", leave);
  on("pointerleave", leave);
  if (!takes) return;

  // Focus is what engages a scene: until then the wheel and upward swipes belong to the page.
  on("pointerup", () => surface.focus({ preventScroll: true }));
  on("wheel", (event) => {
    if (!ownsWindow() && !surface.matches(":focus") && !event.ctrlKey) return;
    const unit = [1, LINE_PIXELS, surface.offsetHeight][event.deltaMode];
    const gain = unit * (event.ctrlKey ? PINCH_GAIN : 1);
    const [x, y] = [event.deltaX * gain, event.deltaY * gain];
    if (session.change((view) => view.wheel(x, y))) event.preventDefault();
  });
  on("keydown", (event) => {
    const { key, code, shiftKey, repeat } = event;
    if (key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
    if (session.change((view) => view.key(key, code, shiftKey, repeat))) {
      event.preventDefault();
    } else if (key === "Escape") {
      surface.blur();
    }
  });
  on("keyup", () => session.change((view) => view.key_up()));
  on("focus", () => {
    // A scene may show a keyboard cursor, which a click should not bring up.
    const byKeyboard = surface.matches(":focus-visible");
    if (byKeyboard) session.change((view) => view.focus(true));
  });
  on("blur", () =>
    queueMicrotask(
      () => signal.aborted || session.change((view) => view.focus(false)),
    ),
  );
}
