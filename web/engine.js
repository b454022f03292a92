// One wasm instance, device and frame loop, shared by all of the page's scenes that it can run.
import { DISPLAYS } from "./display.js";
import { windowOf } from "./dom.js";
import { warmUp } from "./lettering.js";
import { pause, within } from "./waiting.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./display.js").Display} Display */

/** A device that is lost this often within `LOSS_MEMORY_MS` is given up. */
const MAX_LOSSES = 4;
const LOSS_MEMORY_MS = 10_000;
/** The device outlives its last scene by this long, in case another is on its way. */
const LINGER_MS = 500;

let recentLosses = 0;

/** @param {unknown} thrown */
const asError = (thrown) =>
  thrown instanceof Error ? thrown : new Error(String(thrown));

export class Engine {
  /** @type {Set<Session>} */
  #sessions = new Set();
  /** @type {Display | undefined} */
  #display;
  /** @type {Promise<void> | undefined} */
  #waking;
  #patience;
  /** The documents that a frame has been asked of. @type {WeakSet<Document>} */
  #asked = new WeakSet();
  #lingering = 0;
  /** @type {Error | undefined} Once set, the instance is not called again. */
  broken;
  /** Told when it breaks, before the sessions are. @type {(fallBack: boolean) => void} */
  failed = () => {};

  /** @param {Meniscus.Backend} backend @param {Meniscus.Bindings} bindings @param {number} patience Seconds that the browser has to answer. */
  constructor(backend, bindings, patience) {
    this.backend = backend;
    this.bindings = bindings;
    this.#patience = patience;
  }

  /** Undefined while a lost device is being replaced. */
  get device() {
    return this.#display?.lost ? undefined : this.#display?.device;
  }

  /** Settles when the GPU has drawn every frame so far. */
  async finished() {
    await this.guard(() => this.#display?.finished());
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
      if (typeof thrown === "string")
        throw new Error(thrown, { cause: thrown });
      const { message } = asError(thrown);
      const error = new Error(`The scene stopped after an error: ${message}`, {
        cause: thrown,
      });
      throw this.#fail(error, false);
    }
  }

  /** Asks for a frame if any scene in view wants one. */
  requestFrame() {
    if (this.broken || !this.device) return;
    for (const { isHeld, view, holder } of this.#visible()) {
      // A pop-up goes on drawing while the page that opened it is hidden.
      const shown = windowOf(holder);
      const { document } = shown;
      if (isHeld || this.#asked.has(document) || !view.wants_frame()) continue;
      this.#asked.add(document);
      shown.requestAnimationFrame((now) => {
        this.#asked.delete(document);
        try {
          this.guard(() => this.#frame(shown, now / 1000));
        } catch (error) {
          this.#fail(asError(error), true);
        }
      });
    }
  }

  /** Says whether there was a device to draw with. @param {Session} session */
  drawNow(session) {
    const display = this.#display;
    if (!display || display.lost) return false;
    display.arrange([...new Set([session, ...this.#visible()])]);
    display.draw([session]);
    return true;
  }

  #visible() {
    return [...this.#sessions].filter((session) => session.visible);
  }

  /** @param {Window} shown @param {number} seconds */
  #frame(shown, seconds) {
    const display = this.#display;
    if (!display || display.lost) return;
    const visible = this.#visible();
    display.arrange(visible);
    const due = visible.filter(
      ({ isHeld, view, holder }) =>
        !isHeld && windowOf(holder) === shown && view.tick(seconds),
    );
    if (due.length > 0) display.draw(due);
    // A poster stays until this task ends.
    display.device.build_expected();
    for (const session of due) session.drawn();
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
      /** @type {Promise<Display>} */ (opening),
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
    const fallBack = backendAtFault && this.backend === "webgpu";
    this.failed(fallBack);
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
