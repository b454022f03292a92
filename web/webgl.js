// The WebGL2 context that wgpu draws with, set up to spare the page work that changes nothing.
import { h } from "./dom.js";

/** As `Gpu::open` asks for. */
const COLOR_ATTACHMENTS = 2;

let isPresenting = false;

/** Null where the browser has no WebGL2. */
export function leanContext() {
  // wgpu would ask for a depth buffer that nothing uses.
  /** @type {WebGLContextAttributes} */
  const attributes = { antialias: false, depth: false };
  const gl = h("canvas").getContext("webgl2", attributes);
  if (!gl) return gl;
  const [getParameter, flush] = [gl.getParameter.bind(gl), gl.flush.bind(gl)];

  // Before each pass, wgpu twice detaches every attachment that it believes there can be.
  gl.getParameter = (name) =>
    name === gl.MAX_COLOR_ATTACHMENTS ? COLOR_ATTACHMENTS : getParameter(name);
  gl.flush = () => isPresenting || flush();
  return gl;
}

/**
 * Runs something that draws on the canvas, without the two flushes that wgpu would add.
 * Each wakes the GPU process, and the browser flushes anyway when it takes the picture.
 * @template T
 * @param {() => T} draw
 */
export function presenting(draw) {
  isPresenting = true;
  try {
    return draw();
  } finally {
    isPresenting = false;
  }
}
