// The entry point that is built as `meniscus.js`.
import { MeniscusScene } from "./element.js";

// A server that renders the page has no elements to define.
if (globalThis.customElements && !customElements.get("meniscus-scene")) {
  customElements.define("meniscus-scene", MeniscusScene);
}

export { MeniscusScene };
