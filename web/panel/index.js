// The panel, generated from a scene's controls and option table.
import { controlsOf } from "../attributes.js";
import { BACKEND_NAMES } from "../display.js";
import { adopt, h, icon, windowOf } from "../dom.js";
import { hintFor } from "../hint.js";
import { sceneControls } from "./controls.js";
import fieldsCss from "./fields.css";
import { optionsSection } from "./options.js";
import css from "./panel.css";
import { shareSection } from "./share.js";
import { button, ICONS } from "./widgets.js";

/**
 * @typedef {object} Host
 * @property {import("../element.js").MeniscusScene} element
 * @property {import("../session.js").Session} session
 * @property {import("../shell.js").Shell} shell
 * @property {AbortSignal} signal Aborts when the panel should go.
 */
/**
 * @typedef {object} Helpers
 * @property {boolean} folded Whether the panel is behind a button.
 * @property {(step: (view: Meniscus.View) => void) => void} run Shows the visitor any refusal.
 * @property {(refresh: () => void) => void} follow Calls now, and whenever the scene may have changed.
 */
/** @typedef {Host & Helpers} Context */

/** @param {Host} host */
export function showPanel(host) {
  const { element, session, shell, signal } = host;
  /** @type {Context} */
  const context = {
    ...host,
    folded: controlsOf(element) === "folded",
    run(step) {
      try {
        session.command(step);
      } catch (error) {
        shell.notify(/** @type {Error} */ (error).message);
      }
    },
    follow(refresh) {
      session.addEventListener("update", refresh, { signal });
      refresh();
    },
  };
  adopt(shell.panel, css + fieldsCss);
  const controls = h("div", { class: "controls" });
  const body = h("div", { class: "body" }, toolbar(context), controls);
  shell.panel.replaceChildren(body, shareSection(context));
  signal.addEventListener("abort", () => {
    // Chromium's shadow root holds on to a named radio button, and through it the whole panel.
    for (const radio of shell.panel.querySelectorAll("[type=radio]"))
      radio.removeAttribute("name");
    shell.panel.replaceChildren();
  });
  sceneControls(context, controls);
  // Where a scene has a section of its own, that comes first and the options start closed.
  body.append(optionsSection(context, !controls.querySelector("details")));
  if (context.folded) fold(context);
  markScrolling(shell.panel, body, signal);
}

/** Tells the style sheet whether the panel scrolls by itself, or with the page. @param {HTMLElement} panel @param {HTMLElement} body @param {AbortSignal} signal */
function markScrolling(panel, body, signal) {
  const resizing = new (windowOf(panel).ResizeObserver)(() =>
    panel.classList.toggle("scrolls", panel.scrollHeight > panel.clientHeight),
  );
  resizing.observe(panel);
  resizing.observe(body);
  signal.addEventListener("abort", () => resizing.disconnect());
}

/** @param {Context} context */
function toolbar({ session, run, follow }) {
  let paused = false;
  const toggle = () => run((view) => view.set(["paused"], [String(!paused)]));
  const pause = button("Pause", toggle, ICONS.pause);
  const play = button("Play", toggle, ICONS.play);
  follow(() => {
    paused = session.options.paused === true;
    const [shown, other] = paused ? [play, pause] : [pause, play];
    shown.hidden = false;
    if (other.matches(":focus")) shown.focus();
    other.hidden = true;
  });
  /** @param {"Undo" | "Redo"} label @param {"undo" | "redo"} action */
  function step(label, action) {
    const onclick = () => run((view) => view.act(action, {}));
    const node = h(
      "button",
      { type: "button", "aria-label": label, title: label, onclick },
      icon(ICONS[action]),
    );
    // Not `disabled`, which would throw the keyboard's focus away at the last step.
    follow(() =>
      node.setAttribute(
        "aria-disabled",
        String(!session.ask((view) => view[`can_${action}`]())),
      ),
    );
    return node;
  }
  return h(
    "div",
    { class: "toolbar" },
    pause,
    play,
    step("Undo", "undo"),
    step("Redo", "redo"),
    button("Reset", () => run((view) => view.act("reset", {})), ICONS.reset),
    h("span", { class: "note" }, `On ${BACKEND_NAMES[session.backend]}`),
  );
}

/** Puts the panel behind one button, and says what to do with the scene. @param {Context} context */
function fold({ session, shell, signal }) {
  const toggle = button(
    "Controls",
    () => show(!shell.frame.classList.contains("unfolded")),
    ICONS.sliders,
  );
  /** @param {boolean} open */
  function show(open) {
    shell.frame.classList.toggle("unfolded", open);
    toggle.setAttribute("aria-expanded", String(open));
  }
  toggle.className = "fold";
  const controls = session.ask((view) => view.controls());
  const isNeeded = controls.some(
    (control) => "isNeeded" in control && control.isNeeded,
  );
  show(isNeeded);
  shell.bar.append(toggle);
  signal.addEventListener("abort", () => (show(false), toggle.remove()));

  if (!session.entry.takesGestures || isNeeded) return;
  session.firstFrame.then(() => {
    const hint = shell.notify(hintFor(session.entry));
    hint.className = hint.part.value = "hint";
    const dismiss = () => hint.remove();
    for (const type of ["pointerdown", "click"])
      shell.scene.addEventListener(type, dismiss, { signal });
    signal.addEventListener("abort", dismiss);
  });
}
