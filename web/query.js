// The little that must be known of a link before the wasm, which reads the rest, has arrived.
import { POSTERS } from "#built/posters.js";

/** @param {string} text */
const clean = (text) => text.trim().toLowerCase();

/** The last value given for `name`, trimmed and in lower case. @param {string} query @param {string} name */
export function parameter(query, name) {
  const found = [...new URLSearchParams(query)].findLast(
    ([key]) => clean(key) === name,
  );
  return found && clean(found[1]);
}

/** The id of the scene that a link opens, unless it is oddly spelt. @param {string} query */
export function likelyScene(query) {
  const ids = [...POSTERS.keys()];
  return ids.find((id) => id === parameter(query, "scene")) ?? ids[0];
}

/**
 * `query` with `name` set, or taken out if there is no value. The rest stays as it was written.
 * @param {string} query
 * @param {string} name
 * @param {string | null} [value]
 */
export function withParameter(query, name, value) {
  const pairs = query
    .replace(/^\?/, "")
    .split("&")
    .filter((pair) => pair && parameter(pair, clean(name)) === undefined);
  if (value != null) pairs.push(String(new URLSearchParams([[name, value]])));
  return pairs.join("&");
}

/** Attributes that speak to the element or to the browser, and not to the scene. */
const NOT_A_PARAMETER =
  /^(id|class|style|slot|part|role|hidden|tabindex|controls|poster|query|site|(aria|data)-.*)$/;

/** @param {string} attribute */
export const isParameter = (attribute) => !NOT_A_PARAMETER.test(attribute);

/** An element's `query`, overridden by its other attributes. @param {Element} element */
export function queryOf(element) {
  return [...element.attributes]
    .filter(({ name }) => isParameter(name))
    .reduce(
      (query, { name, value }) => withParameter(query, name, value),
      element.getAttribute("query") ?? "",
    );
}

/** The page that an element's links open. @param {Element} element */
export function siteOf(element) {
  const site = element.getAttribute("site");
  // Not a literal, which a bundler would take for a file to copy.
  return new URL(
    site ?? "index.html",
    site ? document.baseURI : import.meta.url,
  );
}
