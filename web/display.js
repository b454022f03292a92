// How frames reach the page. Each display holds one device, and ends with it.
import { h } from "./dom.js";
import { pause, within } from "./waiting.js";
import { finished, leanContext, presenting } from "./webgl.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {OwnCanvases | SharedCanvas} Display */
/** @typedef {{ lost: () => void, failed: (message: string) => void }} Listeners */

const NO_ADAPTER = "This browser offers no WebGPU adapter.";
const NO_GPU =
  "This scene needs WebGPU or WebGL2, and the browser offers neither. Switching on hardware acceleration in its settings may help.";

/** WebGPU: one device serves any number of canvases, so each scene has its own. */
class OwnCanvases {
  /** @type {Map<Session, Meniscus.Screen>} */
  #screens = new Map();
  lost = false;

  /** Throws if one could not be opened. Asking also starts the browser's WebGPU. @param {number} seconds */
  static async check(seconds) {
    // The first request blocks for the GPU process, so it gets a task apart from the page's layout.
    const request = pause(0).then(() => navigator.gpu?.requestAdapter());
    if (!(await within(request, seconds, NO_ADAPTER)))
      throw new Error(NO_ADAPTER);
  }

  /** @param {Meniscus.Bindings} bindings @param {Listeners} listeners */
  static async open({ Device }, { lost, failed }) {
    return new OwnCanvases(await Device.open(undefined, lost, failed));
  }

  /** @param {Meniscus.Device} device */
  constructor(device) {
    this.device = device;
  }

  /** @returns {Promise<void>} */
  finished() {
    return new Promise((resolve) => this.device.when_finished(resolve));
  }

  arrange() {}

  /** @param {Session[]} due */
  draw(due) {
    for (const session of due) {
      let screen = this.#screens.get(session);
      if (!screen) {
        const canvas = h("canvas");
        this.#screens.set(session, (screen = this.device.screen(canvas)));
        session.show(canvas);
      }
      session.view.draw(this.device, screen);
    }
  }

  /** @param {Session} session */
  release(session) {
    this.#screens.get(session)?.free();
    this.#screens.delete(session);
  }

  close() {
    for (const session of this.#screens.keys()) this.release(session);
    this.device.destroy();
    this.device.free();
  }
}

/**
 * WebGL2: a device belongs to one canvas, and a page may keep only about 16.
 * A scene that is alone in view shows that canvas, and several get copies of parts of it.
 */
class SharedCanvas {
  #canvas;
  #gl;
  #screen;
  #sheet;
  /** @type {Session | undefined} The scene that shows the canvas itself. */
  #host;
  #alone = true;
  /** @type {WeakMap<Session, HTMLCanvasElement>} */
  #copies = new WeakMap();

  /** @type {WebGL2RenderingContext | null} Made by `check`, for `open` to take. */
  static #spare = null;

  /** Throws if one could not be opened. */
  static check() {
    if (this.#spare?.isContextLost() !== false) this.#spare = leanContext();
    if (!this.#spare) throw new Error(NO_GPU);
    return this.#spare;
  }

  /** @param {Meniscus.Bindings} bindings @param {Listeners} listeners */
  static async open({ Device, Sheet }, { lost, failed }) {
    const gl = this.check();
    this.#spare = null;
    // wgpu's questions block until the GPU process is free, and it may be painting the page.
    await finished(gl);
    if (gl.isContextLost()) throw new Error("WebGL2 is not available.");
    const canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    canvas.addEventListener("webglcontextlost", lost);
    const device = await Device.open(canvas, lost, failed);
    return new SharedCanvas(device, new Sheet(), canvas, gl);
  }

  /** @param {Meniscus.Device} device @param {Meniscus.Sheet} sheet @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl */
  constructor(device, sheet, canvas, gl) {
    this.device = device;
    this.#sheet = sheet;
    this.#canvas = canvas;
    this.#gl = gl;
    this.#screen = device.screen(canvas);
  }

  /** True a little before the event says so. */
  get lost() {
    return this.#gl.isContextLost();
  }

  finished() {
    return finished(this.#gl);
  }

  /** Decides who has the canvas for this frame. @param {Session[]} visible */
  arrange(visible) {
    this.#alone = visible.length === 1;
    if (this.#host && visible.some((session) => session !== this.#host)) {
      this.#host.view.invalidate();
      this.release(this.#host);
    }
  }

  /** @param {Session[]} due */
  draw(due) {
    presenting(() => (this.#alone ? this.#lend(due[0]) : this.#share(due)));
  }

  /** @param {Session} session */
  #lend(session) {
    session.view.draw(this.device, this.#screen);
    this.#host = session;
    this.#copies.delete(session);
    session.show(this.#canvas);
  }

  /** @param {Session[]} due */
  #share(due) {
    for (const { view } of due) view.draw_shared(this.device, this.#sheet);
    /** @type {number[]} */
    const places = [];
    for (const session of due) {
      if (places.length === 0)
        places.push(...this.#sheet.present(this.device, this.#screen));
      this.#copy(session, places.splice(0, 4));
    }
  }

  /** @param {Session} session @param {number[]} place Of its frame on the canvas. */
  #copy(session, [left, top, width, height]) {
    const copy = this.#copies.get(session) ?? h("canvas");
    this.#copies.set(session, copy);
    if (copy.width !== width || copy.height !== height) {
      Object.assign(copy, { width, height });
    }
    const context = /** @type {CanvasRenderingContext2D} */ (
      copy.getContext("2d")
    );
    context.globalCompositeOperation = "copy";
    context.drawImage(this.#canvas, -left, -top);
    session.show(copy);
  }

  /** @param {Session} session */
  release(session) {
    if (this.#host !== session) return;
    this.#host = undefined;
    this.#canvas.remove();
  }

  close() {
    this.#canvas.remove();
    this.#sheet.free();
    this.#screen.free();
    this.device.free();
    if (!this.lost) this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}

export const DISPLAYS = { webgpu: OwnCanvases, webgl2: SharedCanvas };
export const BACKEND_NAMES = { webgpu: "WebGPU", webgl2: "WebGL2" };
