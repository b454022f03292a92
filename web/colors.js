// Colours that depend on the host page, such as `var(--brand)`, which only the browser can resolve.
import { SCENES } from "#built/scenes.js";
import { h } from "./dom.js";
import { pairsOf, sceneOf, withParameter } from "./query.js";

const THEMED =
  /currentcolor|canvas|accentcolor|var\(|color-mix\(|light-dark\(|\bfrom\b/i;
/** No event tells of every way in which a theme can change. */
const CHECK_MS = 150;

export class ThemedColors {
  #host;
  #probe = h("i", { hidden: true });
  /** By option: what was asked for, and what that came to. @type {Map<string, { css: string, color: string }>} */
  #asked = new Map();

  /** @param {HTMLElement} host It must have its shadow root. */
  constructor(host) {
    this.#host = host;
    host.shadowRoot?.append(this.#probe);
  }

  /** What to give `scene` for an option. A themed colour is followed until the option is given again. @param {string} scene @param {string} name @param {string} text */
  take(scene, name, text) {
    this.forget(name);
    const isColor = String(SCENES.get(scene)?.defaults[name]).startsWith("#");
    if (!isColor || !THEMED.test(text)) return text;
    const color = this.#resolve(text);
    this.#asked.set(name, { css: text, color });
    return color;
  }

  /** `link` with its themed colours taken. @param {string} link */
  takeAll(link) {
    return [...new Map(pairsOf(link))]
      .filter(([, text]) => THEMED.test(text))
      .reduce(
        (link, [name, text]) =>
          withParameter(link, name, this.take(sceneOf(link), name, text)),
        link,
      );
  }

  /** @param {string} [name] Without one, every option. */
  forget(name) {
    if (name) this.#asked.delete(name);
    else this.#asked.clear();
  }

  /** The options whose colours have changed since they were last given. */
  changes() {
    return [...this.#asked].flatMap(([name, asked]) => {
      const before = asked.color;
      asked.color = this.#resolve(asked.css);
      return asked.color === before ? [] : [[name, asked.color]];
    });
  }

  /** @param {() => void} check Is called while there is any such colour. @param {AbortSignal} signal */
  watch(check, signal) {
    const timer = setInterval(() => this.#asked.size && check(), CHECK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** What is no colour comes back as it is, for the scene to refuse. @param {string} css */
  #resolve(css) {
    const { style } = this.#probe;
    const parent = this.#host.parentElement;
    style.cssText = "";
    // The panel's own `--accent` and its kin would hide the page's.
    for (const [name] of css.matchAll(
      /--(paper|raised|sunk|line|ink|muted|(on-)?accent)(?![\w-])/g,
    ))
      style.setProperty(
        name,
        parent && getComputedStyle(parent).getPropertyValue(name),
      );
    style.backgroundColor = css;
    style.backgroundImage = `linear-gradient(${css}, red)`;
    const { backgroundColor, backgroundImage } = getComputedStyle(this.#probe);
    return style.backgroundColor && backgroundImage.includes("(")
      ? backgroundColor
      : css;
  }
}
