// One element's life: from its poster to a running session, and back when it fails or is closed.
import { giveUpWebgpu, openEngine } from "./backend.js";
import { requirePicture } from "./blank.js";
import { connectInput } from "./input.js";
import { followPlacement, isOnScreen } from "./placement.js";
import { parameter, queryOf, withParameter } from "./query.js";
import { Session } from "./session.js";
import { connectUndoKeys } from "./undo.js";
import { pause, Pending } from "./waiting.js";

/** Loading starts when the element is within this distance of the viewport. */
const NEAR_MARGIN = "50%";
/** The panel waits this long for a first frame, which an element out of view does not get. */
const PANEL_PATIENCE_MS = 200;
const NO_PANEL =
  "The controls could not be loaded. Reloading the page may help.";

export class Player {
  #element;
  #shell;
  #nearing = new IntersectionObserver(
    (entries) =>
      entries.some((entry) => entry.isIntersecting) &&
      this.start().catch(() => {}),
    { rootMargin: NEAR_MARGIN },
  );
  #ready = new Pending();
  /** @type {AbortController | undefined} Lasts from when the poster shows until the scene is closed. */
  #life;
  /** @type {Promise<Session> | undefined} */
  #starting;
  /** @type {AbortController | undefined} */
  #panel;
  /** @type {Session | undefined} */
  session;
  /** The state to open with, while there is no session. */
  query;

  /** @param {import("./element.js").MeniscusScene} element @param {import("./shell.js").Shell} shell */
  constructor(element, shell) {
    this.#element = element;
    this.#shell = shell;
    this.query = queryOf(element);
  }

  get ready() {
    return this.#ready.promise;
  }

  /** Shows the poster, if the element is in a document, and starts once it is near the viewport. */
  open() {
    const element = this.#element;
    if (this.#life || !element.isConnected) return;
    this.#life = new AbortController();
    this.#shell.showPoster(this.query, element.getAttribute("poster"));
    this.#nearing.observe(element);
    if (isOnScreen(element)) this.start().catch(() => {});
  }

  close() {
    this.#stop();
    this.#life = this.#starting = undefined;
    if (this.#ready.settled) this.#ready = new Pending();
  }

  /** The running session, wherever the element is. @returns {Promise<Session>} */
  async start() {
    this.open();
    if (!this.#life) throw new Error("The element is not in a document.");
    this.#nearing.disconnect();
    return (this.#starting ??= this.#connect(this.#life.signal));
  }

  /** Takes one attribute. @param {string} name @param {string | null} text Null returns it to its default. */
  load(name, text) {
    const { session } = this;
    if (session) session.command((view) => view.load(name, text));
    else this.query = withParameter(this.query, name, text);
  }

  /** Builds the panel afresh, if the element has `controls`. */
  async showPanel() {
    const [element, shell, session] = [
      this.#element,
      this.#shell,
      this.session,
    ];
    this.#panel?.abort();
    if (!session || !element.hasAttribute("controls")) return;
    const { signal } = (this.#panel = new AbortController());
    const panel = await import("./panel/index.js").catch(() => {});
    // The first frame goes first, and has its task to itself.
    await Promise.race([session.firstFrame, pause(PANEL_PATIENCE_MS)]);
    await pause(0);
    if (signal.aborted) return;
    if (panel) panel.showPanel({ element, session, shell, signal });
    else shell.notify(NO_PANEL);
  }

  #stop() {
    const { session } = this;
    this.session = undefined;
    this.#nearing.disconnect();
    this.#life?.abort();
    this.#panel?.abort();
    session?.end();
    if (session) this.query = session.saved;
  }

  #restart() {
    this.close();
    this.open();
  }

  /** @param {AbortSignal} signal @returns {Promise<Session>} */
  async #connect(signal) {
    const shell = this.#shell;
    const asked = parameter(queryOf(this.#element), "backend");
    const forced = asked === "webgpu" || asked === "webgl2" ? asked : undefined;
    if (asked && !forced)
      shell.notify("backend is webgpu or webgl2, so it is chosen for you.");
    shell.showProgress(signal);
    let engine;
    try {
      engine = await openEngine(this.query, forced);
      // An engine that has broken since is replaced by starting again.
      if (engine.broken && !signal.aborted) this.close();
      const hooks = forced ? {} : { vet: requirePicture };
      if (!signal.aborted)
        return this.#run(
          new Session(engine, this.query, shell.surface, hooks),
          forced,
        );
    } catch (error) {
      if (!signal.aborted) throw this.#fail(/** @type {Error} */ (error));
    } finally {
      engine?.closeIfUnused();
    }
    return this.start();
  }

  /** @param {Session} session @param {Meniscus.Backend} [forced] */
  #run(session, forced) {
    const [element, shell] = [this.#element, this.#shell];
    this.session = session;
    session.failed = (error, { retry, fallBack }) => {
      if (fallBack) giveUpWebgpu();
      if (retry || (fallBack && !forced)) this.#restart();
      else this.#fail(error);
    };
    session.firstFrame.then(
      () => session.signal.aborted || this.#ready.settle(),
    );
    session.addEventListener("change", () =>
      element.dispatchEvent(new Event("change")),
    );
    session.addEventListener("update", () => {
      for (const message of session.ask((view) => view.take_messages()))
        element.notify(message);
    });
    const ownsWindow = () =>
      element.getAttribute("controls") === "folded" && window === top;
    shell.present(session);
    followPlacement(session, shell.surface);
    connectInput(session, shell.surface, ownsWindow);
    for (const part of [shell.surface, shell.bar, shell.panel])
      connectUndoKeys(part, element, session.signal);
    this.showPanel();
    session.update();
    return session;
  }

  /** @param {Error} error */
  #fail(error) {
    this.#stop();
    this.#starting = Promise.reject(error);
    this.#starting.catch(() => {});
    this.#shell.showFailure(error.message, () => this.#restart());
    this.#ready.settle(error);
    this.#element.dispatchEvent(
      new ErrorEvent("error", { error, message: error.message }),
    );
    return error;
  }
}
