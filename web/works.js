// The latest link of each piece of work in this browser tab. A history entry names its work, so
// Back, Forward and a reload find it even where the entry's own address is out of date.

/** It also serves where storage is blocked or full, until the page is left. @type {Map<string, string>} */
const held = new Map();

/** @param {string} key */
function get(key) {
  try {
    return held.get(key) ?? sessionStorage.getItem(`meniscus ${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
function set(key, value) {
  held.set(key, value);
  try {
    // If there is no room, an older link must not stay to override the address.
    sessionStorage.removeItem(`meniscus ${key}`);
    sessionStorage.setItem(`meniscus ${key}`, value);
  } catch {
    // The address still has it.
  }
}

export const newWork = () => Math.random().toString(36).slice(2);

/** @param {string} work @param {string} scene @param {string} link */
export function keep(work, scene, link) {
  set(`work ${work}`, link);
  set(`scene ${scene}`, work);
}

/** @param {string} work */
export const linkOf = (work) => get(`work ${work}`);

/** The work that `scene` last showed. @param {string} scene */
export const workOf = (scene) => get(`scene ${scene}`);
