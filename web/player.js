// One element's life: from its poster to a running session, and back when it fails or is closed.
import { controlsOf } from "./attributes.js";
import { giveUpWebgpu, openEngine } from "./backend.js";
import { requirePicture } from "./blank.js";
import { ThemedColors } from "./colors.js";
import { windowOf } from "./dom.js";
import { showImage } from "./image.js";
import { connectInput } from "./input.js";
import { followPlacement, isOnScreen } from "./placement.js";
import {
  pairsOf,
  parameter,
  queryOf,
  sceneOf,
  withParameter,
} from "./query.js";
import { followScrolling } from "./scrolling.js";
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
  #colors;
  #linkMayDiffer;
  /** @type {IntersectionObserver | undefined} */
  #nearing;
  #ready = new Pending();
  /** @type {AbortController | undefined} Lasts from when the poster shows until the scene is closed. */
  #life;
  /** @type {Promise<Session> | undefined} */
  #starting;
  /** @type {AbortController | undefined} */
  #panel;
  /** @type {AbortController | undefined} */
  #image;
  /** @type {Session | undefined} */
  session;
  /** The state to open with, while there is no session. */
  query;
  /** Whether a session is on its way. */
  isStarting = false;

  /** @param {import("./element.js").MeniscusScene} element @param {import("./shell.js").Shell} shell @param {() => void} linkMayDiffer */
  constructor(element, shell, linkMayDiffer) {
    this.#colors = new ThemedColors(element);
    this.#linkMayDiffer = linkMayDiffer;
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
    if (
      this.#life ||
      !element.isConnected ||
      !element.ownerDocument.defaultView
    )
      return;
    this.#life = new AbortController();
    this.#shell.dress(sceneOf(this.query));
    this.query = this.#colors.takeAll(this.query);
    this.#colors.watch(() => this.followTheme(), this.#life.signal);
    this.#nearing = new (windowOf(element).IntersectionObserver)(
      (entries) =>
        entries.some((entry) => entry.isIntersecting) &&
        this.start().catch(() => {}),
      { rootMargin: NEAR_MARGIN },
    );
    this.#shell.showPoster(this.query, element.getAttribute("poster"));
    this.#nearing.observe(element);
    if (isOnScreen(element)) this.start().catch(() => {});
  }

  close() {
    this.#stop();
    this.#life = this.#starting = undefined;
    if (this.#ready.settled) this.#ready = new Pending();
  }

  /** Closes the scene, so that it opens with `query`. @param {string} query */
  reopen(query) {
    this.close();
    this.#colors.forget();
    this.query = query;
  }

  /** The running session, wherever the element is. @returns {Promise<Session>} */
  async start() {
    this.open();
    if (!this.#life) throw new Error("The element is not in a document.");
    this.#nearing?.disconnect();
    return (this.#starting ??= this.#connect(this.#life.signal));
  }

  /** Takes one attribute. @param {string} name @param {string | null} text Null returns it to its default. */
  load(name, text) {
    this.#colors.forget(name);
    // An element that is in no document has no theme yet.
    this.#give(
      name,
      text && this.#life
        ? this.#colors.take(sceneOf(this.query), name, text)
        : text,
    );
  }

  /** Takes the preset in `query`, and then again the options there, which override it. @param {string} query */
  loadPreset(query) {
    this.load("preset", parameter(query, "preset") ?? null);
    for (const [name, text] of pairsOf(query)) {
      if (this.session?.entry.options.some((spec) => spec.name === name))
        this.load(name, text);
    }
  }

  /** Changes options. Before the scene has started, they are read as attributes are. @param {string[]} names @param {string[]} texts */
  set(names, texts) {
    const { session } = this;
    if (!session)
      return names.forEach((name, index) => this.load(name, texts[index]));
    const taken = names.map((name, index) =>
      this.#colors.take(session.entry.id, name, texts[index]),
    );
    session.command((view) => view.set(names, taken));
  }

  followTheme() {
    if (!this.#life || !this.#element.isConnected) return;
    const changes = this.#colors.changes();
    for (const [name, color] of changes) this.#give(name, color);
    if (changes.length > 0 && !this.session)
      this.#shell.paintBackground(this.query);
  }

  /** @param {string} name @param {string | null} text */
  #give(name, text) {
    const { session } = this;
    if (session) return session.command((view) => view.load(name, text));
    this.query = withParameter(this.query, name, text);
    this.#linkMayDiffer();
  }

  /** Puts the element's `image` behind the scene, in place of any that is there or on its way. */
  showImage() {
    const [element, session] = [this.#element, this.session];
    this.#image?.abort();
    if (!session?.entry.parameters.includes("text")) return;
    const { signal } = (this.#image = new AbortController());
    const address = element.getAttribute("image")?.trim();
    session.pictureLoading = showImage(session, address, signal).catch(
      (error) => signal.aborted || element.notify(`image: ${error.message}`),
    );
  }

  /** Builds the panel afresh, if the element has `controls`. */
  async showPanel() {
    const [element, shell, session] = [
      this.#element,
      this.#shell,
      this.session,
    ];
    this.#panel?.abort();
    if (this.#life) shell.dress(sceneOf(this.query));
    if (!session || !controlsOf(element)) return;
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
    this.isStarting = false;
    this.#nearing?.disconnect();
    this.#life?.abort();
    this.#panel?.abort();
    this.#image?.abort();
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
    this.isStarting = true;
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
    [this.session, this.isStarting] = [session, false];
    session.failed = (error, { retry, fallBack }) => {
      if (fallBack) giveUpWebgpu();
      if (retry || (fallBack && !forced)) this.#restart();
      else this.#fail(error);
    };
    session.firstFrame.then(
      () => session.signal.aborted || this.#ready.settle(),
    );
    session.addEventListener("change", this.#linkMayDiffer);
    session.addEventListener("update", () => {
      for (const message of session.ask((view) => view.take_messages()))
        element.notify(message);
    });
    const ownsWindow = () =>
      controlsOf(element) === "folded" && windowOf(element) === top;
    shell.present(session);
    followPlacement(session, shell.surface);
    followScrolling(session, element);
    connectInput(session, shell, ownsWindow);
    this.showImage();
    for (const part of [shell.surface, shell.bar, shell.panel])
      connectUndoKeys(part, element, session.signal);
    this.showPanel();
    session.update();
    this.#linkMayDiffer();
    return session;
  }

  /** @param {Error} error */
  #fail(error) {
    this.#stop();
    this.#starting = Promise.reject(error);
    this.#starting.catch(() => {});
    this.#shell.showFailure(error.message, () => this.#restart());
    this.#ready.settle(error);
    this.#linkMayDiffer();
    this.#element.dispatchEvent(
      new ErrorEvent("error", { error, message: error.message }),
    );
    return error;
  }
}
