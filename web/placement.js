// Tells a scene its size, its screen, the visitor's preferences, and whether it is in view.

import { windowOf } from "./dom.js";

/** A scene draws from just outside the viewport, so that it is not seen to start. */
const IN_VIEW_MARGIN = "64px";

/** Whether it is plainly on the screen. An observer would say so only after a frame. @param {Element} element */
export function isOnScreen(element) {
  // A frame cannot tell where it lies itself.
  const { innerWidth, innerHeight, self, top } = windowOf(element);
  if (self !== top) return false;
  const box = element.getBoundingClientRect();
  const isAcross = box.right > 0 && box.left < innerWidth;
  return isAcross && box.bottom > 0 && box.top < innerHeight;
}

/** @param {import("./session.js").Session} session @param {HTMLElement} surface */
export function followPlacement(session, surface) {
  const { signal } = session;
  const shown = windowOf(surface);
  const reducedMotion = shown.matchMedia("(prefers-reduced-motion: reduce)");
  const handheld = shown.matchMedia("(pointer: coarse)");
  let { offsetWidth: width, offsetHeight: height } = surface;
  let inView = isOnScreen(surface);

  function place() {
    const sized = width > 0 && height > 0;
    session.visible = inView && sized;
    // A scene with no size can still be read and photographed.
    const [across, down] = sized ? [width, height] : [1280, 720];
    session.change((view) =>
      view.place(
        across,
        down,
        shown.devicePixelRatio,
        reducedMotion.matches,
        handheld.matches,
      ),
    );
  }

  function followPixelRatio() {
    place();
    const ratio = shown.matchMedia(
      `(resolution: ${shown.devicePixelRatio}dppx)`,
    );
    ratio.addEventListener("change", followPixelRatio, { once: true, signal });
  }

  const resizing = new shown.ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    place();
  });
  const scrolling = new shown.IntersectionObserver(
    (entries) => {
      inView = entries[entries.length - 1].isIntersecting;
      place();
    },
    { rootMargin: IN_VIEW_MARGIN },
  );
  for (const observer of [resizing, scrolling]) {
    observer.observe(surface);
    signal.addEventListener("abort", () => observer.disconnect());
  }
  reducedMotion.addEventListener("change", place, { signal });
  handheld.addEventListener("change", place, { signal });
  followPixelRatio();
}
