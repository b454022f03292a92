// The little that must be known of a link before the wasm, which reads the rest, has arrived.
import { SCENES } from "#built/scenes.js";

/** As `src/link` reads it, less the end of a sentence. @param {string} text */
function clean(text) {
  const lower = text.trim().toLowerCase();
  return lower.replace(
    lower.includes("(") ? /(?<=\)).*/ : /[.,;:!?)\]>"'”’]+$/,
    "",
  );
}

/** The query, and the fragment with its `#`. One that follows `=` starts a colour. @param {string} link What follows a URL's `?`. */
export function split(link) {
  const [, query, fragment = ""] = /** @type {string[]} */ (
    /^\??(.*?)((?<!=)#.*)?$/s.exec(link)
  );
  return [query, fragment];
}

/** What follows a URL's `?`. @param {URL | Location} url */
export const linkIn = ({ search, hash }) => search.slice(1) + hash;

/** The names and values in a link's query. @param {string} link @returns {[string, string][]} */
export const pairsOf = (link) =>
  [...new URLSearchParams(split(link)[0])].map(([name, value]) => [
    clean(name).replace(/^(amp;)+/, ""),
    value,
  ]);

/** The last value given for `name`, trimmed and in lower case. @param {string} link @param {string} name */
export function parameter(link, name) {
  const found = pairsOf(link).findLast(([known]) => known === name);
  return found && clean(found[1]);
}

/** The id of the scene that a link opens. @param {string} link */
export function sceneOf(link) {
  const ids = [...SCENES.keys()];
  const asked = parameter(link, "scene")?.replace(/[\s_-]/g, "");
  return ids.find((id) => id === asked) ?? ids[0];
}

/**
 * `link` with `name` set, or taken out of its query if there is no value. The rest stays as it was written.
 * @param {string} link
 * @param {string} name
 * @param {string | null} [value]
 */
export function withParameter(link, name, value) {
  const [query, fragment] = split(link);
  const pairs = query
    .split("&")
    .filter((pair) => pair && parameter(pair, clean(name)) === undefined);
  if (value != null) pairs.push(String(new URLSearchParams([[name, value]])));
  return pairs.join("&").replace(/=$/, "") + fragment;
}

/** The same for a whole URL. @param {string} href @param {string} name @param {string} [value] */
export function urlWith(href, name, value) {
  return new URL(`?${withParameter(linkIn(new URL(href)), name, value)}`, href)
    .href;
}

/** A URL whose own state is what Reset returns to. @param {string} href */
export const asStart = (href) => urlWith(href, "start", "here");

/** Attributes that speak to the element or to the browser, and not to the scene. */
const NOT_A_PARAMETER =
  /^(id|class|style|slot|part|role|hidden|tabindex|controls|poster|image|query|site|(aria|data)-.*)$/;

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
