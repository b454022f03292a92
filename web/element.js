// `<meniscus-scene>`: its attributes, and the members in `meniscus.d.ts`.
import { Player } from "./player.js";
import { isParameter, queryOf, siteOf, split } from "./query.js";
import { Shell } from "./shell.js";
import { takeSnapshot } from "./snapshot.js";

/** Changing one of these opens the scene afresh from the attributes. */
const REOPENING = ["scene", "query", "backend"];

export class MeniscusScene extends HTMLElement {
  #shell = new Shell(this);
  #player = new Player(this, this.#shell);
  // Any option's name is an attribute, so they cannot be listed in `observedAttributes`.
  #attributes = new MutationObserver((records) => this.#follow(records));

  constructor() {
    super();
    this.#attributes.observe(this, { attributes: true });
  }

  connectedCallback() {
    // Deferred, so that attributes set straight after insertion count from the start.
    queueMicrotask(() => this.#upToDate());
  }

  disconnectedCallback() {
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#player.close());
  }

  get ready() {
    return this.#upToDate().ready;
  }

  get backend() {
    return this.#player.session?.backend;
  }

  get options() {
    return this.#upToDate().session?.ask((view) => view.options()) ?? {};
  }

  /** @param {Meniscus.Options} changes */
  set(changes) {
    if (typeof changes !== "object" || !changes) {
      throw new Error("set takes an object of option names and values.");
    }
    const player = this.#upToDate();
    const names = Object.keys(changes);
    const texts = Object.values(changes).map(String);
    if (player.session)
      player.session.command((view) => view.set(names, texts));
    else names.forEach((name, index) => player.load(name, texts[index]));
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
    const player = this.#upToDate();
    const url = siteOf(this);
    const link = player.session?.ask((view) => view.link()) ?? player.query;
    const [query, fragment] = split(link);
    url.search = [query, url.search.slice(1)].filter(Boolean).join("&");
    url.hash = fragment;
    return url.href;
  }

  /** @param {{ width?: number, height?: number }} [size] */
  async snapshot(size = {}) {
    if (typeof size !== "object" || !size)
      throw new Error("snapshot takes an object with a width and a height.");
    const session = await this.#upToDate().start();
    return takeSnapshot(session, size);
  }

  /** @param {string} text */
  notify(text) {
    this.#shell.notify(text);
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
      player.close();
      player.query = queryOf(this);
    } else {
      for (const name of [...names].filter(isParameter))
        player.load(name, this.getAttribute(name));
      if (names.has("controls")) player.showPanel();
    }
    player.open();
  }
}
