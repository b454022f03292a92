// `<meniscus-scene>`: its attributes, and the members in `meniscus.d.ts`.
import {
  getProperty,
  PROPERTIES,
  REOPENING,
  setProperty,
} from "./attributes.js";
import { Player } from "./player.js";
import { isParameter, queryOf, siteOf, split, withParameter } from "./query.js";
import { Shell } from "./shell.js";
import { inTurn, sizeFor, takeSnapshot } from "./snapshot.js";

/** A server can import the class, though it can make no element. @type {typeof HTMLElement} */
const Base = globalThis.HTMLElement ?? Object;

export class MeniscusScene extends Base {
  #shell = new Shell(this);
  #player = new Player(this, this.#shell, () => this.#announce());
  // Any option's name is an attribute, so they cannot be listed in `observedAttributes`.
  #attributes = new MutationObserver((records) => this.#follow(records));
  /** @type {string | undefined} The link, as far as the page has heard. */
  #announced;

  static {
    for (const [property, name] of PROPERTIES) {
      Object.defineProperty(this.prototype, property, {
        configurable: true,
        /** @this {MeniscusScene} */
        get() {
          const backend = this.#upToDate().session?.backend;
          return getProperty(
            this,
            name,
            backend ? { ...this.options, backend } : {},
          );
        },
        set(value) {
          setProperty(this, name, value);
        },
      });
    }
  }

  constructor() {
    super();
    this.#attributes.observe(this, { attributes: true });
    // What was set before the element was defined hides the real property.
    for (const [property, value] of Object.entries(this)) {
      if (PROPERTIES.has(property) && Reflect.deleteProperty(this, property))
        Reflect.set(this, property, value);
    }
  }

  connectedCallback() {
    // Deferred, so that attributes set straight after insertion count from the start.
    queueMicrotask(() => this.#upToDate());
  }

  disconnectedCallback() {
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#player.close());
  }

  /** Its observers and style sheets belong to the document that it has left. */
  adoptedCallback() {
    this.#player.close();
  }

  get ready() {
    return this.#upToDate().ready;
  }

  get options() {
    return this.#upToDate().session?.ask((view) => view.options()) ?? {};
  }

  /** @param {Meniscus.Options} changes */
  set(changes) {
    if (typeof changes !== "object" || !changes) {
      throw new Error("set takes an object of option names and values.");
    }
    this.#upToDate().set(
      Object.keys(changes),
      Object.values(changes).map(String),
    );
  }

  /** @param {string} name @param {object} [args] */
  act(name, args) {
    const { session } = this.#upToDate();
    if (!session)
      throw new Error("The scene is not running: await ready first.");
    // Copied out here, where a getter that throws cannot leave the wasm half way through a call.
    const [action, copy] = [String(name), { ...args }];
    session.command((view) => view.act(action, copy));
  }

  async read() {
    const session = await this.#upToDate().start();
    return session.poll((view, device) => view.read(device));
  }

  link() {
    this.#upToDate();
    const link = this.#link();
    this.#announced ??= link;
    return link;
  }

  /** @param {{ width?: number, height?: number }} [size] */
  async snapshot(size = {}) {
    if (typeof size !== "object" || !size)
      throw new Error("snapshot takes an object with a width and a height.");
    const session = await this.#upToDate().start();
    return takeSnapshot(session, size);
  }

  /** @param {import("./meniscus.d.ts").VideoRequest} [request] */
  async record(request = {}) {
    if (typeof request !== "object" || !request)
      throw new Error("record takes an object, such as { seconds: 5 }.");
    const session = await this.#upToDate().start();
    const sized = { ...request, ...sizeFor(session, request, 2) };
    return inTurn(session, async () => {
      const { film } = await import("./video.js");
      return film(session, sized);
    });
  }

  /** @param {string} text */
  notify(text) {
    this.#shell.notify(text);
  }

  #link() {
    const { session, query } = this.#player;
    // A link leaves out what suits only this machine.
    const link =
      session?.ask((view) => view.link()) ??
      withParameter(withParameter(query, "scale"), "backend");
    const [url, [own, fragment]] = [siteOf(this), split(link)];
    url.search = [own, url.search.slice(1)].filter(Boolean).join("&");
    url.hash = fragment;
    return url.href;
  }

  /** A scene that is starting is waited for, since it will write its link afresh. */
  #announce() {
    const { session, isStarting } = this.#player;
    if (isStarting || (!session && !this.#announced)) return;
    const [before, link] = [this.#announced, this.#link()];
    this.#announced = link;
    // It bubbles as a field's does, since Svelte listens for it at the root.
    if (before && before !== link)
      this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** The player, once it has heard of changes whose callbacks have not yet run. */
  #upToDate() {
    this.#follow(this.#attributes.takeRecords());
    return this.#player;
  }

  /** @param {MutationRecord[]} records */
  #follow(records) {
    const player = this.#player;
    const names = new Set(
      records.map((record) => String(record.attributeName)),
    );
    if (REOPENING.some((name) => names.has(name))) {
      player.reopen(queryOf(this));
    } else {
      if (names.delete("preset")) player.loadPreset(queryOf(this));
      for (const name of [...names].filter(isParameter))
        player.load(name, this.getAttribute(name));
      if (names.has("image")) player.showImage();
      if (names.has("controls")) player.showPanel();
    }
    player.open();
    player.followTheme();
    if (records.length > 0) this.#announce();
  }
}
