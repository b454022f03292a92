// The element's attributes, and the property that stands for each.
import { SCENES } from "#built/scenes.js";
import { queryOf, sceneOf } from "./query.js";

/** Changing one of these opens the scene afresh from the attributes. */
export const REOPENING = ["scene", "query", "backend"];

/** Those that are not a scene's own. */
const SHARED = [
  "scene",
  "query",
  "backend",
  "controls",
  "poster",
  "image",
  "site",
  "preset",
];

/** Each property's attribute. One with a hyphen also goes by its name in camel case. */
export const PROPERTIES = new Map(
  [...SCENES.values()]
    .flatMap(({ defaults, parameters }) => [
      ...Object.keys(defaults),
      ...parameters,
    ])
    .concat(SHARED)
    .flatMap((name) => [
      /** @type {const} */ ([name, name]),
      /** @type {const} */ ([
        name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
        name,
      ]),
    ]),
);

/** @param {string} text */
const isOn = (text) => !/^\s*(false|off|no|0)\s*$/i.test(text);

/** @param {Element} element @returns {boolean | "folded"} */
export function controlsOf(element) {
  const text = element.getAttribute("controls");
  return text?.trim().toLowerCase() === "folded"
    ? "folded"
    : text !== null && isOn(text);
}

/**
 * An option is the scene's own value once that has started, and until then its attribute's.
 * @param {Element} element
 * @param {string} name
 * @param {Meniscus.Options} options
 */
export function getProperty(element, name, options) {
  if (name === "controls") return controlsOf(element);
  if (name in options) return options[name];
  const scene = sceneOf(queryOf(element));
  if (name === "scene") return scene;
  const [text, usual] = [
    element.getAttribute(name),
    SCENES.get(scene)?.defaults[name],
  ];
  if (text === null) return usual;
  if (typeof usual === "boolean") return isOn(text);
  return typeof usual === "number" && isFinite(Number(text))
    ? Number(text)
    : text;
}

/** @param {Element} element @param {string} name @param {unknown} value */
export function setProperty(element, name, value) {
  const text = name === "controls" && value === true ? "" : String(value);
  if (value == null || (name === "controls" && value === false))
    element.removeAttribute(name);
  // A framework may set every property at each render, which must not cost the visitor's work.
  else if (!REOPENING.includes(name) || element.getAttribute(name) !== text)
    element.setAttribute(name, text);
}
