// What a visitor is told of how to use a scene.

/** A touch screen seldom has keys. @param {{ hint?: string, keys?: string }} scene */
export const hintFor = ({ hint = "", keys = "" }) =>
  matchMedia("(pointer: coarse)").matches ? hint : `${hint} ${keys}`.trim();
