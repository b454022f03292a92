// The code that puts a scene on another page.
import { asStart, linkIn, pairsOf, urlWith } from "../query.js";

/** @typedef {Record<string, string>} Style */

/** Inline, so that the space is held before any script has come. @type {Style} */
const BLOCK = { display: "block", width: "100%", "aspect-ratio": "16 / 9" };
/** @type {Style} */
const BACKDROP = {
  position: "absolute",
  inset: "0",
  width: "100%",
  height: "100%",
  "z-index": "-1",
};
/** @type {Style} */
const WITH_CONTROLS = { display: "block", height: "640px" };

/** @param {string} text */
export const quoted = (text) =>
  `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;")}"`;

/** @param {Style} style */
const asCss = (style) =>
  quoted(
    Object.entries(style)
      .map((rule) => rule.join(": "))
      .join("; "),
  );

/** @param {Style} style */
function asJsx(style) {
  const rules = Object.entries(style).map(
    ([name, value]) =>
      `${name.replace(/-(.)/, (_, letter) => letter.toUpperCase())}: "${value}"`,
  );
  return `{{ ${rules.join(", ")} }}`;
}

/** @param {string} href The scene's link. @param {string} title @param {boolean} isBackdrop */
export function embedCode(href, title, isBackdrop) {
  const url = new URL(asStart(urlWith(href, "view")));
  const link = linkIn(url);
  // Attributes need neither of these, since they are always their own start.
  const pairs = url.hash
    ? [["query", link]]
    : pairsOf(link).filter(([name]) => name !== "format" && name !== "start");
  const attributes = pairs.map(([name, value]) => `${name}=${quoted(value)}`);
  // A lesson cannot be done without its panel.
  const hasControls = !isBackdrop && url.searchParams.has("lab");
  if (hasControls) attributes.push("controls");
  const style = isBackdrop ? BACKDROP : hasControls ? WITH_CONTROLS : BLOCK;
  const script = `type="module" src=${quoted(new URL("meniscus.js", url).href)}`;
  // A frame is see-through only where its colour scheme is that of its page.
  const framed = { ...style, border: "0", "color-scheme": "light" };
  const frame = [
    `src=${quoted(urlWith(url.href, "view", isBackdrop ? "backdrop" : "full"))}`,
    `title=${quoted(title)}`,
    `style=${asCss(isBackdrop ? { ...framed, "pointer-events": "none" } : framed)}`,
    isBackdrop
      ? 'tabindex="-1"'
      : 'loading="lazy" allow="fullscreen; clipboard-write; web-share"',
  ];
  return {
    element: `<script ${script}></script>
<meniscus-scene ${attributes.join(" ")} style=${asCss(style)}></meniscus-scene>`,
    react: `export default function Meniscus() {
  return (
    <>
      <script async ${script} />
      <meniscus-scene
        ${[...attributes, `style=${asJsx(style)}`].join("\n        ")}
      />
    </>
  );
}`,
    iframe: `<iframe ${frame.join(" ")}></iframe>`,
  };
}
