// The forms that save a picture and a video.
import { download, h } from "../dom.js";
import { button } from "./widgets.js";

/** @typedef {import("./index.js").Context} Context */

const QUALITIES = { "Full HD": 1920, "4K": 3840 };

/** Each shape's size when its longer side is at most `long`. Encoders want even sides. @param {Context} context @param {number} long */
function shapes({ session: { holder } }, long) {
  const short = (9 * long) / 16;
  const { offsetWidth, offsetHeight } = holder;
  const scale = Math.min(
    long / Math.max(offsetWidth, offsetHeight),
    short / Math.min(offsetWidth, offsetHeight),
  );
  const even = (/** @type {number} */ side) =>
    2 * Math.round((side * scale) / 2);
  return Object.entries({
    "As seen": { width: even(offsetWidth), height: even(offsetHeight) },
    "16:9": { width: long, height: short },
    Square: { width: short, height: short },
    Upright: { width: short, height: long },
  });
}

/** @param {string} label @param {HTMLElement} input */
const setting = (label, input) => h("label", {}, label, input);

/** @param {string[]} choices */
const menu = (choices) =>
  h("select", {}, ...choices.map((choice) => h("option", {}, choice)));

/**
 * A menu of qualities, and a button for each shape that saves what `make` makes.
 * @param {Context} context
 * @param {string} extension
 * @param {string} about
 * @param {(size: { width: number, height: number }, say: (text: string) => void) => Promise<Blob>} make
 */
function form(context, extension, about, make) {
  const quality = menu(Object.keys(QUALITIES));
  const sizes = h("div", { class: "sizes" });
  const status = h("p", { class: "note", role: "status" }, about);
  const say = (/** @type {string} */ text) => {
    if (status.textContent !== text) status.textContent = text;
  };
  /** @param {{ width: number, height: number }} size */
  async function save(size) {
    if (sizes.hasAttribute("aria-busy")) return;
    sizes.setAttribute("aria-busy", "true");
    say("Drawing…");
    try {
      const name = `meniscus-${context.session.entry.id}-${size.width}x${size.height}.${extension}`;
      download(await make(size, say), name);
      say(`Saved as ${name}.`);
    } catch (thrown) {
      const { name, message } = /** @type {Error} */ (thrown);
      say(name === "AbortError" ? "Cancelled." : message);
    }
    sizes.removeAttribute("aria-busy");
  }
  function list() {
    const long = Object.values(QUALITIES)[quality.selectedIndex];
    const choices = shapes(context, long).map(([name, size]) => {
      const choice = button(`${name} `, () => save(size));
      const note = `${size.width} × ${size.height}`;
      choice.append(h("span", { class: "note" }, note));
      return choice;
    });
    sizes.replaceChildren(...choices);
  }
  quality.addEventListener("change", list);
  list();
  const settings = h("div", { class: "settings" }, setting("Quality", quality));
  return [settings, sizes, status];
}

/** In steps that a screen reader can keep up with. @param {number} share */
const drawing = (share) => `Drawing… ${10 * Math.floor(10 * share)}%`;

/** @param {Context} context */
export function pictureForm(context) {
  const { element, session } = context;
  const about = "The scene alone, framed for each shape.";
  return form(context, "png", about, (size, say) => {
    const done = new AbortController();
    function showProgress() {
      const share = session.ask((view) => view.progress());
      if (share) say(drawing(share));
    }
    session.addEventListener("update", showProgress, done);
    return element.snapshot(size).finally(() => done.abort());
  });
}

/** @param {Context} context @param {AbortSignal} closed */
export function videoForm(context, closed) {
  const { element, session } = context;
  const length = session.ask((view) => view.running_time());
  const seconds = h("input", {
    type: "text",
    inputmode: "decimal",
    value: Math.ceil(length),
  });
  const fps = menu(["30", "60", "24"]);
  /** @type {AbortController | undefined} */
  let filming;
  closed.addEventListener("abort", () => filming?.abort());
  const progress = h("progress", { "aria-label": "Drawing the video" });
  const cancel = button("Cancel", () => filming?.abort());
  const busy = h("div", { class: "row", hidden: true }, progress, cancel);
  const about = "It is drawn a frame at a time, so it is smooth on any device.";
  const [settings, ...rest] = form(context, "mp4", about, (size, say) => {
    filming = new AbortController();
    [progress.value, busy.hidden] = [0, false];
    const video = element.record({
      ...size,
      // The scene reads them as people type them.
      .../** @type {any} */ ({ seconds: seconds.value, fps: fps.value }),
      signal: filming.signal,
      onprogress: (share) => say(drawing((progress.value = share))),
    });
    return video.finally(() => (busy.hidden = true));
  });
  settings.append(setting("Frames a second", fps), setting("Seconds", seconds));
  return [settings, ...rest, busy];
}
