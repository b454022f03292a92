// The WebGL2 context that wgpu draws with, set up to spare the page work that changes nothing.
import { h } from "./dom.js";

/** As `Gpu::open` asks for. */
const COLOR_ATTACHMENTS = 2;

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

  // It flushes twice a frame for each scene, and every flush wakes the GPU process.
  // WebGL's fences pass only between tasks, so one flush after them all does as well.
  let isDue = false;
  gl.flush = () => {
    if (!isDue) queueMicrotask(() => ((isDue = false), flush()));
    isDue = true;
  };
  return gl;
}
