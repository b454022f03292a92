// The element's shadow DOM: the poster, the box that the scene fills, and what is said over it.
import { SCENES } from "#built/scenes.js";
import { controlsOf } from "./attributes.js";
import { connectSound } from "./audio.js";
import { corners } from "./corners.js";
import { adopt, h, icon } from "./dom.js";
import { hintFor } from "./hint.js";
import { containKeys } from "./keys.js";
import { downloads } from "./loader.js";
import { sceneOf, parameter, siteOf } from "./query.js";
import css from "./shell.css";

const SPEAKER = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";
const SEE_THROUGH =
  ":host { pointer-events: none } ::slotted(*) { pointer-events: auto }";
const SIZED_BY_CONTENT =
  ":host { aspect-ratio: auto; container-type: inline-size }";
const NOTICE_MS = 7000;
const MAX_NOTICES = 3;
/** A quicker load than this shows no progress bar, which would only flash. */
const PROGRESS_AFTER_MS = 400;

export class Shell {
  /** The scene's canvas goes in here. */
  surface = h("div", { class: "surface", part: "surface" });
  /** The buttons that stay in sight over the scene. */
  bar = h("div", { class: "bar" });
  panel = h("div", { class: "panel", part: "panel" });
  corners = corners();
  #host;
  #poster = h("div", { class: "poster" });
  #progress = h("progress", {
    "aria-label": "Loading the scene",
    hidden: true,
  });
  #notices = h("div", { class: "notices", role: "status" });
  #failure = h("div", { class: "failure", part: "failure", role: "alert" });
  scene = h(
    "div",
    { class: "scene", part: "scene" },
    this.#poster,
    this.corners,
    this.surface,
    this.#progress,
    h("slot"),
    this.#notices,
    this.bar,
    this.#failure,
  );
  frame = h(
    "div",
    { class: "frame", dir: "ltr", lang: "en" },
    this.scene,
    this.panel,
  );

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    host.attachShadow({ mode: "open" }).append(this.frame);
    containKeys(this.frame);
    if (host.ownerDocument.defaultView) adopt(this.frame, css);
  }

  /** Styles it for its document, its `controls` and its scene. @param {string} scene */
  dress(scene) {
    const controls = controlsOf(this.#host);
    adopt(this.frame, css);
    // A backdrop leaves clicks to whatever it lies over.
    adopt(
      this.frame,
      SEE_THROUGH,
      !controls && !SCENES.get(scene)?.takesGestures,
    );
    adopt(this.frame, SIZED_BY_CONTENT, Boolean(controls));
    this.frame.classList.toggle("with-panel", Boolean(controls));
    this.frame.classList.toggle("folded", controls === "folded");
  }

  /**
   * Paints what stands in for the scene: the given poster, or else its background, or else its own.
   * @param {string} query
   * @param {string | null} poster
   */
  showPoster(query, poster) {
    const own = SCENES.get(sceneOf(query))?.poster;
    const color = this.paintBackground(query);
    const src = poster ?? (color ? "" : own?.href);
    this.#poster.replaceChildren(
      src ? h("img", { src, alt: "", loading: "lazy" }) : "",
    );
    this.#poster.hidden = false;
    this.#failure.replaceChildren();
  }

  /** Gives the poster the `background` of `query`, and returns that. @param {string} query */
  paintBackground(query) {
    const color = parameter(query, "background");
    this.#poster.style.backgroundColor = "";
    if (color)
      this.#poster.style.backgroundColor = CSS.supports("color", color)
        ? color
        : `#${color}`;
    return color;
  }

  /** Shows the download's progress until `signal` aborts. @param {AbortSignal} signal */
  showProgress(signal) {
    const progress = this.#progress;
    progress.value = 0;
    const timer = setTimeout(() => {
      progress.hidden = this.#poster.hidden || progress.value === 1;
    }, PROGRESS_AFTER_MS);
    downloads.addEventListener(
      "progress",
      (event) =>
        (progress.value = Math.max(
          progress.value,
          /** @type {CustomEvent} */ (event).detail,
        )),
      { signal },
    );
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      progress.hidden = true;
    });
  }

  /** Readies the surface and the sound switch for a scene. @param {import("./session.js").Session} session */
  present(session) {
    const { surface } = this;
    const { entry, signal } = session;
    surface.setAttribute("role", entry.takesGestures ? "application" : "img");
    surface.setAttribute(
      "aria-label",
      `${entry.description} ${hintFor(entry)}`,
    );
    if (entry.takesGestures) surface.tabIndex = 0;
    else surface.removeAttribute("tabindex");
    session.firstFrame.then(() => {
      if (signal.aborted) return;
      this.#poster.hidden = this.#progress.hidden = true;
      // A long painting takes a while to play again, and a snapshot to draw.
      session.addEventListener("update", () => {
        const progress = session.ask((view) => view.progress());
        this.#progress.hidden = !progress;
        this.#progress.value = progress ?? 0;
      });
    });

    const isInstrument = session.ask((view) => view.is_instrument());
    if (isInstrument === undefined) return;
    const button = h(
      "button",
      { class: "sound", part: "sound", "aria-pressed": "false" },
      icon(`${SPEAKER}M16 9.5l5 5m0-5l-5 5`),
      icon(`${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6m2.6-8.6a8 8 0 0 1 0 11.2`),
      "Sound",
    );
    session.firstFrame.then(() => signal.aborted || this.bar.append(button));
    signal.addEventListener("abort", () => button.remove());
    connectSound(button, {
      wasm: session.bindings,
      instrument: isInstrument ? this.frame : undefined,
      notify: (text) => this.notify(text),
      signal,
    });
  }

  /** @param {string} text */
  notify(text) {
    const shown = [...this.#notices.children];
    shown.find((notice) => notice.textContent === text)?.remove();
    const notice = h("p", {}, text);
    this.#notices.append(notice);
    if (this.#notices.children.length > MAX_NOTICES) shown[0].remove();
    setTimeout(() => notice.remove(), NOTICE_MS);
    return notice;
  }

  /** @param {string} message @param {() => void} restart */
  showFailure(message, restart) {
    this.#poster.hidden = false;
    const button = h("button", { onclick: restart }, "Restart");
    const check = h(
      "a",
      {
        href: new URL("check.html", siteOf(this.#host)).href,
        target: "_blank",
      },
      "Check this device",
    );
    this.#failure.replaceChildren(
      h("div", {}, h("p", {}, message, " ", check), button),
    );
  }
}
