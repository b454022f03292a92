// A pupil's bench, on which their commands are given again.
import "../index.js";
import { h } from "../dom.js";

const PAUSE_MS = 500;
/** Writing is done at once. */
const WRITING = /^(answer|note|addColumn|plot)$/;

/** @param {HTMLElement} section @param {string} pupil @param {Meniscus.Replay} replay */
export async function showReplay(section, pupil, { query, commands }) {
  const [play, next, finish] = section.querySelectorAll("button");
  const [heading, status] = /** @type {HTMLElement[]} */ (
    ["h2", "output"].map((tag) => section.querySelector(tag))
  );
  const element = /** @type {import("../element.js").MeniscusScene} */ (
    /** @type {unknown} */ (document.createElement("meniscus-scene"))
  );
  element.setAttribute("controls", "");
  element.setAttribute("query", query);
  section.querySelector("div")?.remove();
  section.append(h("div", {}, element));
  section.hidden = false;
  heading.textContent = `${pupil}’s bench`;
  heading.focus();
  heading.scrollIntoView();
  let [done, isPlaying] = [0, false];

  function step() {
    while (done < commands.length) {
      const { name, args } = commands[done++];
      const told = Object.entries(args).map((pair) => pair.join(" "));
      status.textContent = `${done} of ${commands.length}: ${name} ${told.join(", ")}`;
      try {
        element.act(name, args);
      } catch (error) {
        element.notify(/** @type {Error} */ (error).message);
      }
      if (!WRITING.test(name)) break;
    }
  }

  /** @param {boolean} wanted */
  async function run(wanted) {
    const wasPlaying = isPlaying;
    isPlaying = wanted;
    play.textContent = isPlaying ? "Pause" : "Play";
    if (wasPlaying || !wanted) return;
    while (isPlaying && element.isConnected && done < commands.length) {
      step();
      // Each pour is seen to its end.
      do await new Promise((wake) => setTimeout(wake, PAUSE_MS));
      while (
        element.isConnected &&
        (await element.read().catch(() => {}))?.inAirMl
      );
    }
    if (element.isConnected) run(false);
  }

  status.textContent = "Opening…";
  play.onclick = next.onclick = finish.onclick = null;
  run(false);
  await element.ready;
  if (!element.isConnected) return;
  status.textContent = `${commands.length} commands`;
  play.onclick = () => run(!isPlaying);
  next.onclick = () => (run(false), step());
  finish.onclick = () => {
    // While it is paused, each is done at once.
    element.set({ paused: true });
    while (done < commands.length) step();
    element.set({ paused: false });
  };
}
