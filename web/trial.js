// A scene that is run without an element, to see what this device makes of it.
import { h } from "./dom.js";
import { Session } from "./session.js";

/**
 * Gives `use` a session that lasts until it settles. It has no frames until it is made `visible`.
 * @template T
 * @param {import("./engine.js").Engine} engine
 * @param {string} query
 * @param {import("./session.js").Hooks & { size: Meniscus.Pair, holder?: HTMLElement }} options
 * @param {(session: Session) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function trial(engine, query, options, use) {
  const { size, holder = h("div"), ...hooks } = options;
  const session = new Session(engine, `${query}&scale=1`, holder, hooks);
  try {
    session.ask((view) => view.place(...size, 1, false, false));
    return await new Promise((resolve, reject) => {
      session.failed = reject;
      use(session).then(resolve, reject);
    });
  } finally {
    session.end();
  }
}
