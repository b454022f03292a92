// A running scene: one element's view in the engine, for as long as both last.
import { fontOfHost, lateFonts, paint } from "./lettering.js";
import { withParameter } from "./query.js";
import { pause, Pending } from "./waiting.js";

/**
 * @typedef {object} Hooks
 * @property {(session: Session) => Promise<void>} [vet] Is called in the task that draws the first frame. No other is drawn until it has settled.
 * @property {typeof paint} [paint] Sets the lettering.
 */

/** Fires `update` when its options or controls may have changed, and `change` when its link has. */
export class Session extends EventTarget {
  #hooks;
  #ending = new AbortController();
  #updating = 0;
  #lettering = 0;
  #drawing = new Pending();
  firstFrame = this.#drawing.promise;
  #link = "";
  /** As of the last `update`. @type {Meniscus.Options} */
  options = {};
  /** What is behind the scene. @type {HTMLImageElement | undefined} */
  picture;
  /** Settles when the latest one has come, or failed to. @type {Promise<unknown> | undefined} */
  pictureLoading;
  /** Whether it has a size and is in view. */
  visible = false;
  /** Whether its first frame is being vetted. */
  isHeld = false;
  /** The link that reopens it, kept where it will outlive a broken engine. */
  saved = "";
  /** @type {(error: Error, remedy: { retry: boolean, fallBack: boolean }) => void} */
  failed = () => {};

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {string} query
   * @param {HTMLElement} holder Where its canvas goes.
   * @param {Hooks} [hooks]
   */
  constructor(engine, query, holder, hooks = {}) {
    super();
    this.engine = engine;
    this.#hooks = hooks;
    this.holder = holder;
    this.backend = engine.backend;
    this.bindings = engine.bindings;
    this.view = engine.guard(() => new engine.bindings.View(query));
    this.entry = this.view.entry();
    /** Aborts when the session ends. */
    this.signal = this.#ending.signal;
    engine.add(this);
    this.#save();
  }

  /**
   * @template T
   * @param {(view: Meniscus.View) => T} question
   */
  ask(question) {
    if (this.signal.aborted) throw new Error("The scene has been closed.");
    return this.engine.guard(() => question(this.view));
  }

  /**
   * Runs something that may change the picture.
   * @template T
   * @param {(view: Meniscus.View) => T} step
   */
  change(step) {
    const result = this.ask(step);
    this.engine.requestFrame();
    this.#updateSoon();
    return result;
  }

  /**
   * Like `change`, for a control or a script: listeners hear of it before this returns.
   * @param {(view: Meniscus.View) => void} step
   */
  command(step) {
    this.change(step);
    this.update();
  }

  /**
   * Tries `attempt` until it has an answer, waiting out a lost device.
   * @template T
   * @param {(view: Meniscus.View, device: Meniscus.Device) => T | undefined} attempt
   */
  async poll(attempt) {
    for (;;) {
      const { device } = this.engine;
      const answer = this.ask((view) => device && attempt(view, device));
      this.engine.requestFrame();
      this.#letterSoon();
      if (answer !== undefined) return answer;
      await pause(5);
    }
  }

  /** Draws a frame outside the loop, in view or not. Gives its canvas, unless the device is lost. */
  drawNow() {
    if (!this.ask(() => this.engine.drawNow(this))) return;
    this.drawn();
    return /** @type {HTMLCanvasElement} */ (this.holder.firstChild);
  }

  /** @param {HTMLCanvasElement} canvas */
  show(canvas) {
    if (canvas.parentNode !== this.holder) this.holder.replaceChildren(canvas);
  }

  /** The canvas's picture. It is sure to be there only in the task that drew it. */
  capture() {
    const canvas = this.holder.firstChild;
    return createImageBitmap(/** @type {HTMLCanvasElement} */ (canvas));
  }

  drawn() {
    if (!this.#drawing.settled) this.#vet();
    this.#letterSoon();
    this.#updateSoon();
  }

  update() {
    clearTimeout(this.#updating);
    this.#updating = 0;
    const before = this.#link;
    this.#save();
    const changed = this.#link !== before;
    this.dispatchEvent(new Event("update"));
    if (changed) this.dispatchEvent(new Event("change"));
  }

  end() {
    if (!this.engine.broken) this.#save();
    clearTimeout(this.#updating);
    clearTimeout(this.#lettering);
    this.#ending.abort();
    this.holder.replaceChildren();
    this.engine.remove(this);
  }

  async #vet() {
    this.isHeld = true;
    try {
      await this.#hooks.vet?.(this);
    } catch (error) {
      if (!this.signal.aborted)
        this.failed(/** @type {Error} */ (error), {
          retry: false,
          fallBack: this.backend === "webgpu",
        });
      return;
    }
    this.isHeld = false;
    this.#drawing.settle();
    this.engine.requestFrame();
  }

  /** Links and controls are brought up to date a few times a second, and not in every frame. */
  #updateSoon() {
    this.#updating ||= window.setTimeout(() => this.update(), 60);
  }

  /** Each label is set in a task of its own, while the GPU works on the frame that asked for it. */
  #letterSoon() {
    if (!this.view.needs_lettering()) return;
    this.#lettering ||= window.setTimeout(() => {
      this.#lettering = 0;
      const { device } = this.engine;
      if (!device) return;
      this.change((view) => view.letter(device, (mark) => this.#paint(mark)));
      this.#letterSoon();
    });
  }

  /** @param {Meniscus.Lettering} lettering */
  #paint(lettering) {
    const root = this.holder.getRootNode();
    const host =
      "host" in root ? /** @type {Element} */ (root.host) : this.holder;
    const lent = { font: fontOfHost(host), picture: this.picture };
    lateFonts(lettering, lent).then(
      (wereLate) =>
        wereLate &&
        !this.signal.aborted &&
        this.change((view) => view.letter_again()),
    );
    return (this.#hooks.paint ?? paint)(lettering, lent);
  }

  #save() {
    this.ask((view) => {
      const { scale } = (this.options = view.options());
      this.#link = view.link();
      this.saved = scale
        ? withParameter(this.#link, "scale", String(scale))
        : this.#link;
    });
  }
}
