// The WebGL2 context that wgpu draws with, less the calls that would change nothing.
import { h } from "./dom.js";
import { pause } from "./waiting.js";

/** As `MOST_TARGETS` in `src/gpu`. */
const COLOR_ATTACHMENTS = 2;

let isPresenting = false;

/** Null where the browser has no WebGL2. */
export function leanContext() {
  // wgpu would ask for a depth buffer that nothing uses.
  /** @type {WebGLContextAttributes} */
  const attributes = { antialias: false, depth: false };
  const gl = h("canvas").getContext("webgl2", attributes);
  if (!gl) return gl;
  // Metal and Direct3D take a flat value from the first vertex, and work hard to give the last.
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  const own = WebGL2RenderingContext.prototype;

  // Before each pass, wgpu twice detaches every attachment that it believes there can be.
  gl.getParameter = (name) =>
    name === gl.MAX_COLOR_ATTACHMENTS
      ? COLOR_ATTACHMENTS
      : own.getParameter.call(gl, name);
  // wgpu names the first attachment even on the canvas, which has none, and WebGL2 would object.
  let isOnCanvas = false;
  gl.bindFramebuffer = (target, framebuffer) => {
    if (target !== gl.READ_FRAMEBUFFER) isOnCanvas = !framebuffer;
    own.bindFramebuffer.call(gl, target, framebuffer);
  };
  gl.drawBuffers = (buffers) => isOnCanvas || own.drawBuffers.call(gl, buffers);
  gl.flush = () => isPresenting || own.flush.call(gl);
  return gl;
}

/** Settles when the GPU has done all that it has been given, without blocking. @param {WebGL2RenderingContext} gl */
export async function finished(gl) {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED)
    await pause(0);
  gl.deleteSync(fence);
}

/**
 * Runs something that draws on the canvas, without the flush that wgpu would add.
 * That wakes the GPU process, and the browser flushes anyway when it takes the picture.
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
