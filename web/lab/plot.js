// A line plot with axes, as SVG.

const [WIDTH, HEIGHT] = [300, 190];
const [RIGHT, TOP, BOTTOM] = [288, 8, 154];

/**
 * @typedef {{ label: string, from: number, to: number, step: number }} Axis
 * @typedef {readonly [x: number, y: number | null, ...rest: unknown[]]} Point A null breaks the line.
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {Axis} axis */
function ticks({ from, to, step }) {
  const first = Math.ceil(from / step);
  const length = Math.floor(to / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) =>
    Number(((first + index) * step).toPrecision(6)),
  );
}

/** An axis from zero that holds `most`, in at most five round steps. @param {string} label @param {number} most */
export function axisTo(label, most) {
  const decade = 10 ** Math.floor(Math.log10(most / 5));
  const step =
    decade * ([1, 2, 5].find((factor) => 5 * factor * decade >= most) ?? 10);
  return { label, from: 0, to: Math.ceil(most / step - 1e-9) * step, step };
}

/** An axis that holds `values`, and spans at least `least`. @param {string} label @param {number[]} values @param {number} least */
export function axisRound(label, values, least) {
  const low = Math.min(...values);
  const high = Math.max(low + least, ...values);
  const { step } = axisTo(label, high - low);
  const [from, to] = [Math.floor(low / step), Math.ceil(high / step - 1e-9)];
  return { label, from: from * step, to: to * step, step };
}

/**
 * @param {object} plot
 * @param {string} plot.description What it shows, for someone who cannot see it.
 * @param {Axis} plot.x
 * @param {Axis} plot.y
 * @param {Point[]} plot.points
 * @param {Point[]} [plot.line] What is joined up, if not the points.
 * @param {Point} [plot.marked]
 * @param {boolean} [plot.dots] Whether each point is a measurement of its own.
 * @param {[x: number, color: string][]} [plot.strip] Colours along the foot of the x axis.
 */
export function plot({
  description,
  x,
  y,
  points,
  marked,
  dots,
  line = points,
  strip = [],
}) {
  const left =
    20 + 6 * Math.max(3, ...ticks(y).map((tick) => String(tick).length));
  /** @param {number} value */
  const across = (value) =>
    left + ((RIGHT - left) * (value - x.from)) / (x.to - x.from);
  /** @param {number} value */
  const up = (value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - y.from)) / (y.to - y.from);
  /** @param {Point[]} points @param {(place: string, joined: boolean) => string} command */
  const path = (points, command) =>
    points
      .map(([at, value], index) =>
        value === null
          ? ""
          : command(
              `${across(at).toFixed(1)} ${up(value).toFixed(1)}`,
              (points[index - 1]?.[1] ?? null) !== null,
            ),
      )
      .join("");
  const grid = [
    ...ticks(x).map((tick) => `M${across(tick)} ${TOP}V${BOTTOM}`),
    ...ticks(y).map((tick) => `M${left} ${up(tick)}H${RIGHT}`),
  ];
  const stops = strip.map(([at, color]) =>
    svg("stop", {
      offset: (at - x.from) / (x.to - x.from),
      "stop-color": color,
    }),
  );
  const node = svg(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": description,
    },
    svg("path", { class: "grid", d: grid.join("") }),
    svg("path", { class: "axes", d: `M${left} ${TOP}V${BOTTOM}H${RIGHT}` }),
    ...ticks(x).map((tick) =>
      svg("text", { x: across(tick), y: BOTTOM + 16 }, String(tick)),
    ),
    ...ticks(y).map((tick) =>
      svg(
        "text",
        { class: "end", x: left - 5, y: up(tick) + 3.5 },
        String(tick),
      ),
    ),
    svg("text", { x: (left + RIGHT) / 2, y: HEIGHT - 4 }, x.label),
    svg(
      "text",
      { transform: `translate(10 ${(TOP + BOTTOM) / 2})rotate(-90)` },
      y.label,
    ),
    svg("path", {
      class: "trace",
      d: path(line, (place, joined) => (joined ? "L" : "M") + place),
    }),
  );
  if (stops.length) {
    node.append(
      svg("linearGradient", { id: "strip" }, ...stops),
      svg("rect", {
        x: left,
        y: BOTTOM + 1,
        width: RIGHT - left,
        height: 4,
        fill: "url(#strip)",
      }),
    );
  }
  if (dots)
    node.append(
      svg("path", {
        class: "trace dots",
        d: path(points, (place) => `M${place}h0`),
      }),
    );
  if (marked && marked[1] !== null) {
    node.append(
      svg("circle", { cx: across(marked[0]), cy: up(marked[1]), r: 4 }),
    );
  }
  return node;
}
