// From the screen to a box's own pixels, through whatever CSS transforms lie above it.
import { h } from "./dom.js";

/** Points that mark the corners of the box that holds them, clockwise from the top left. */
export const corners = () =>
  h("div", { class: "corners" }, ...[0, 1, 2, 3].map(() => h("i")));

/**
 * Inverts the projection of the unit square onto the marks (Heckbert, 1989).
 * @param {HTMLElement} marks
 * @returns {(event: MouseEvent) => Meniscus.Pair}
 */
export function localizer(marks) {
  const [a, b, c, d] = [...marks.children].map((mark) =>
    mark.getBoundingClientRect(),
  );
  const [x, y] = [a.x - b.x + c.x - d.x, a.y - b.y + c.y - d.y];
  const area = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y);
  const g = (x * (d.y - c.y) - (d.x - c.x) * y) / area;
  const k = ((b.x - c.x) * y - x * (b.y - c.y)) / area;
  const columns = [
    [b.x - a.x + g * b.x, b.y - a.y + g * b.y, 0, g],
    [d.x - a.x + k * d.x, d.y - a.y + k * d.y, 0, k],
    [0, 0, 1, 0],
    [a.x, a.y, 0, 1],
  ];
  const inverse = new DOMMatrix(columns.flat()).inverse();
  const { offsetWidth, offsetHeight } = marks;
  return ({ clientX, clientY }) => {
    const { x, y, w } = inverse.transformPoint({ x: clientX, y: clientY });
    return [(x / w) * offsetWidth, (y / w) * offsetHeight];
  };
}
