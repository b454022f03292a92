// Hands the visitor's pointer, wheel and keys to a scene, without trapping the page's scrolling.
import { localizer } from "./corners.js";
import { windowOf } from "./dom.js";
import { isLetterOnControl } from "./keys.js";

/** @typedef {import("./session.js").Session} Session */

const LINE_PIXELS = 16;
/** Browsers report a trackpad's pinch as a small scroll with Control held. */
const PINCH_GAIN = 6;
/** Shares of the window's height: a scene that leaves little to scroll by, and a swipe that is meant for the page. */
const [FILLING, LONG_SWIPE] = [0.6, 0.2];

/**
 * @param {Session} session
 * @param {import("./shell.js").Shell} shell
 * @param {() => boolean} ownsWindow Whether there is no page round it that could scroll.
 */
export function connectInput(session, { surface, corners, frame }, ownsWindow) {
  const { signal } = session;
  /** Pointers that the scene has heard of and that have not left. @type {Map<number, PointerEvent>} */
  const present = new Map();

  /** @param {PointerEvent} event */
  function point(event, type = event.type) {
    if (!session.visible) return;
    const localize = localizer(corners);
    const coalesced = type === "pointermove" && event.getCoalescedEvents?.();
    for (const sample of coalesced && coalesced.length ? coalesced : [event]) {
      const pen = event.pointerType === "pen";
      session.change((view) =>
        view.pointer(
          type,
          event.pointerId,
          ...localize(sample),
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
    const [x, y] = localizer(corners)(last).map((length) => length || 0);
    const touch = last.pointerType === "touch";
    const seconds = last.timeStamp / 1000;
    session.change((view) =>
      view.pointer("pointercancel", pointerId, x, y, 0, touch, seconds),
    );
  }

  const takes = session.entry.takesGestures;
  const source = takes ? surface : surface.ownerDocument.documentElement;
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
  /** @type {PointerEvent | undefined} */
  let swipe;
  on("pointerdown", (event) => (swipe = event.isPrimary ? event : undefined));
  on("pointerup", (event) => {
    if (!ownsWindow() && swipe && isForThePage(swipe, event, surface))
      surface.blur();
    else surface.focus({ preventScroll: true });
  });
  on("wheel", (event) => {
    if (!ownsWindow() && !surface.matches(":focus") && !event.ctrlKey) return;
    const unit = [1, LINE_PIXELS, surface.offsetHeight][event.deltaMode];
    const gain = unit * (event.ctrlKey ? PINCH_GAIN : 1);
    const [x, y] = [event.deltaX * gain, event.deltaY * gain];
    if (session.change((view) => view.wheel(x, y))) event.preventDefault();
  });
  /** @param {KeyboardEvent} event */
  function press(event) {
    const { key, code, shiftKey, repeat } = event;
    if (key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
    if (session.change((view) => view.key(key, code, shiftKey, repeat))) {
      event.preventDefault();
    } else if (key === "Escape") {
      surface.blur();
    }
  }
  on("keydown", press);
  // An instrument's letters play wherever among its controls the focus was left.
  if (session.ask((view) => view.is_instrument()))
    frame.addEventListener(
      "keydown",
      (event) => isLetterOnControl(event, frame) && press(event),
      { signal, capture: true },
    );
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

/**
 * Whether a finger seems to have tried to scroll past a scene that fills the screen. The next one does.
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 * @param {HTMLElement} surface
 */
function isForThePage(from, to, surface) {
  const { innerHeight } = windowOf(surface);
  const [across, along] = [
    to.clientX - from.clientX,
    to.clientY - from.clientY,
  ].map(Math.abs);
  return (
    to.pointerType === "touch" &&
    surface.offsetHeight > FILLING * innerHeight &&
    along > Math.max(LONG_SWIPE * innerHeight, 3 * across)
  );
}
