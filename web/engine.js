// The page's one wasm instance, device and frame loop, shared by all of its scenes.
import { OwnCanvases, SharedCanvas } from "./display.js";
import { warmUp } from "./lettering.js";
import { instantiate, prefetch } from "./loader.js";
import { pause, within } from "./waiting.js";

/** @typedef {import("./session.js").Session} Session */

const DISPLAYS = { webgpu: OwnCanvases, webgl2: SharedCanvas };
/** How long the browser has to answer when there is another back end to try, and when there is not. */
const [HASTY_SECONDS, PATIENT_SECONDS] = [4, 30];
/** A device that is lost this often within `LOSS_MEMORY_MS` is given up. */
const MAX_LOSSES = 4;
const LOSS_MEMORY_MS = 10_000;
/** The device outlives its last scene by this long, in case another is on its way. */
const LINGER_MS = 500;

/** @type {Partial<Record<Meniscus.Backend, Promise<Engine>>>} */
const engines = {};
let webgpuFailed = false;
let recentLosses = 0;

/**
 * A running engine for a link's scene: on WebGPU where that works, unless one is `forced`.
 * @param {string} query
 * @param {Meniscus.Backend} [forced]
 */
export async function openEngine(query, forced) {
  if (!forced && !webgpuFailed && !engines.webgl2) {
    try {
      // Nothing is fetched for WebGPU until it is known to be there.
      if (!engines.webgpu) await OwnCanvases.check(HASTY_SECONDS);
      return await open("webgpu", query, HASTY_SECONDS);
    } catch {
      webgpuFailed = true;
    }
  }
  const backend = forced ?? "webgl2";
  // With nothing to fall back on, the download need not wait for the check.
  prefetch(backend, query);
  if (!engines[backend]) await DISPLAYS[backend].check(PATIENT_SECONDS);
  return open(backend, query, PATIENT_SECONDS);
}

/** @param {Meniscus.Backend} backend @param {string} query @param {number} patience */
async function open(backend, query, patience) {
  prefetch(backend, query);
  const engine = await (engines[backend] ??= instantiate(backend).then(
    (instance) => new Engine(backend, instance, patience),
    (error) => {
      delete engines[backend];
      throw error;
    },
  ));
  await engine.wake();
  return engine;
}

/** @param {unknown} thrown */
const asError = (thrown) =>
  thrown instanceof Error ? thrown : new Error(String(thrown));

export class Engine {
  /** @type {Set<Session>} */
  #sessions = new Set();
  /** @type {OwnCanvases | SharedCanvas | undefined} */
  #display;
  /** @type {Promise<void> | undefined} */
  #waking;
  #patience;
  #frameRequested = false;
  #lingering = 0;
  /** @type {Error | undefined} Once set, the instance is not called again. */
  broken;

  /** @param {Meniscus.Backend} backend @param {Awaited<ReturnType<typeof instantiate>>} instance @param {number} patience */
  constructor(backend, { bindings, prepare }, patience) {
    this.prepare = prepare;
    this.backend = backend;
    this.bindings = bindings;
    this.#patience = patience;
  }

  /** Undefined while a lost device is being replaced. */
  get device() {
    return this.#display?.lost ? undefined : this.#display?.device;
  }

  /** Opens the device if it is not open. */
  wake() {
    clearTimeout(this.#lingering);
    return (this.#waking ??= this.#openDisplay().catch((thrown) => {
      throw this.#fail(asError(thrown), true);
    }));
  }

  /** @param {Session} session */
  add(session) {
    this.#sessions.add(session);
    this.wake().catch(() => {});
  }

  /** @param {Session} session */
  remove(session) {
    this.#sessions.delete(session);
    if (this.broken) return;
    this.guard(() => {
      this.#display?.release(session);
      session.view.free();
    });
    this.closeIfUnused();
    this.requestFrame();
  }

  closeIfUnused() {
    clearTimeout(this.#lingering);
    if (this.#sessions.size > 0) return;
    this.#lingering = window.setTimeout(() => this.#closeDisplay(), LINGER_MS);
  }

  /**
   * Calls into the wasm. A refusal becomes an `Error`; anything else breaks the engine.
   * @template T
   * @param {() => T} call
   * @returns {T}
   */
  guard(call) {
    if (this.broken) throw this.broken;
    try {
      return call();
    } catch (thrown) {
      if (typeof thrown === "string") throw new Error(thrown);
      const { message } = asError(thrown);
      const error = new Error(`The scene stopped after an error: ${message}`, {
        cause: thrown,
      });
      throw this.#fail(error, false);
    }
  }

  /** Asks for a frame if any scene in view wants one. */
  requestFrame() {
    if (this.#frameRequested || this.broken || !this.device) return;
    if (!this.#visible().some(({ view }) => view.wants_frame())) return;
    this.#frameRequested = true;
    requestAnimationFrame((now) => {
      this.#frameRequested = false;
      try {
        this.guard(() => this.#frame(now / 1000));
      } catch (error) {
        this.#fail(asError(error), true);
      }
    });
  }

  #visible() {
    return [...this.#sessions].filter((session) => session.visible);
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const display = this.#display;
    if (!display || display.lost) return;
    const visible = this.#visible();
    display.arrange(visible);
    for (const session of visible) {
      if (!session.view.tick(seconds)) continue;
      display.draw(session);
      session.drawn();
    }
    this.requestFrame();
  }

  async #openDisplay() {
    /** Runs `task` once the wasm has returned, unless this display has been closed by then. */
    const later = (/** @type {() => void} */ task) =>
      setTimeout(() => this.#display === display && task());
    const opening = DISPLAYS[this.backend].open(this.bindings, {
      lost: () => later(() => this.#replaceDisplay()),
      failed: (message) =>
        later(() => {
          if (display.lost) return;
          console.error(message);
          this.#fail(
            new Error(`The graphics driver refused: ${message}`),
            true,
          );
        }),
    });
    const display = await within(
      /** @type {Promise<OwnCanvases | SharedCanvas>} */ (opening),
      2 * this.#patience,
      "The graphics device did not open.",
    );
    this.#display = display;
    warmUp();
    this.requestFrame();
  }

  #closeDisplay() {
    const display = this.#display;
    this.#display = this.#waking = undefined;
    if (this.broken) return;
    this.guard(() => {
      for (const { view } of this.#sessions) view.lose_device();
      display?.close();
    });
  }

  #replaceDisplay() {
    if (!mayRecover()) {
      this.#fail(new Error("The graphics device keeps being lost."), true);
      return;
    }
    this.#closeDisplay();
    // A driver that has just been reset needs a moment.
    this.#waking = pause(200 * recentLosses).then(() => {
      this.#waking = undefined;
      return this.wake();
    });
    this.#waking.catch(() => {});
  }

  /**
   * Gives the instance up, and tells each scene whether to start again by itself.
   * @param {Error} error
   * @param {boolean} backendAtFault Whether the other back end might do better.
   */
  #fail(error, backendAtFault) {
    if (this.broken) return this.broken;
    this.broken = error;
    delete engines[this.backend];
    const fallBack = backendAtFault && this.backend === "webgpu";
    webgpuFailed ||= fallBack;
    // wgpu panics on some calls to a context that was lost a moment ago.
    const retry = !backendAtFault && !!this.#display?.lost && mayRecover();
    this.#display = undefined;
    for (const session of this.#sessions)
      session.failed(error, { retry, fallBack });
    return error;
  }
}

/** Counts a lost device, and says whether another should be tried. */
function mayRecover() {
  setTimeout(() => recentLosses--, LOSS_MEMORY_MS);
  return ++recentLosses <= MAX_LOSSES;
}
