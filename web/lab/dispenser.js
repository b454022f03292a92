// The dispenser, and what else can be done to the picked vessel.
import { h } from "../dom.js";
import {
  actionButton,
  allows,
  form,
  numberField,
  say,
  vesselPicker,
} from "./parts.js";
import { shelf } from "./shelf.js";

/** @import { Act, Part } from "./parts.js" */

/** @typedef {import("../meniscus.d.ts").ActionArguments<"dispense">[0]} Dose */

const DRIP_MS = 300;

/** @param {Act} act @param {AbortSignal} signal @returns {Part} */
export function dispenser(act, signal) {
  const reagents = shelf(act);
  const molarity = numberField("Concentration in mol/L");
  const limit = h("span", { class: "unit" });
  const volume = numberField("Any volume in mL");
  volume.value = "10";
  const grams = numberField("Mass of solid in g");
  grams.value = "1";
  const solidName = h("p", { class: "unit" });
  const solidTitle = h("span", { class: "name" });
  const solid = h(
    "div",
    { class: "stack" },
    form(
      () => act("add", { reagent: loaded.reagent, grams: grams.value }),
      solidTitle,
      grams,
      h("span", { class: "unit" }, "g"),
      h("button", {}, "Add solid"),
    ),
    solidName,
  );
  const total = h("output", { class: "total", "aria-live": "off" });
  const undo = h("button", { onclick: () => act("undo") }, "Undo");
  let loaded = { reagent: "", molarity: 0 };

  /** A refused concentration stops the dose, rather than giving the old one unnoticed. */
  const load = () => {
    const loads = act("dispenser", {
      reagent: loaded.reagent,
      molarity: molarity.value,
    });
    molarity.setAttribute("aria-invalid", String(!loads));
    return loads;
  };
  molarity.addEventListener("change", load);
  /** @param {Dose} dose */
  const give = (dose) =>
    (molarity.value === String(loaded.molarity) || load()) &&
    act("dispense", dose);
  /** @param {string} text @param {Dose} dose */
  const doseButton = (text, dose) =>
    h("button", { onclick: () => give(dose) }, text);

  const dissolved = h(
    "div",
    { class: "stack" },
    form(load, h("span", { class: "name" }, "Concentration"), molarity, limit),
    h(
      "div",
      { class: "buttons doses" },
      doseButton("1 mL", { ml: 1 }),
      doseButton("0.1 mL", { ml: 0.1 }),
      doseButton("1 drop", { drops: 1 }),
      dripButton((held) => give({ drops: 1, held }), signal),
    ),
    total,
  );
  const anyVolume = form(
    () => give({ ml: volume.value }),
    h("span", { class: "name" }, "Any volume"),
    volume,
    h("span", { class: "unit" }, "mL"),
    h("button", {}, "Add"),
  );
  const node = h(
    "section",
    { "aria-label": "Dispenser" },
    reagents.node,
    dissolved,
    h(
      "div",
      { class: "buttons" },
      actionButton(act, "Swirl", "swirl"),
      actionButton(act, "Empty", "empty"),
      actionButton(act, "Rinse", "rinse"),
      undo,
    ),
    anyVolume,
    solid,
  );

  return {
    node,
    show(lab) {
      reagents.show(lab);
      const now = lab.dispenser;
      if (now.reagent !== loaded.reagent || now.molarity !== loaded.molarity) {
        molarity.value = String(now.molarity);
        molarity.setAttribute("aria-invalid", "false");
      }
      loaded = now;
      const entry = lab.shelf.find(({ id }) => id === now.reagent);
      const most = entry?.maxMolarity;
      const [given, fixed = null] =
        lab.task?.shelf.find(([id]) => id === now.reagent) ?? [];
      const isOffered = Boolean(given) || !lab.task;
      solid.hidden = !(
        entry?.solid &&
        isOffered &&
        allows(lab, "solids") &&
        !fixed
      );
      dissolved.hidden = anyVolume.hidden =
        !isOffered || (Boolean(entry?.solid) && (!most || fixed === 0));
      molarity.readOnly = fixed !== null;
      say(solidTitle, dissolved.hidden ? "Mass" : "Or as a solid");
      say(solidName, entry?.solid ? `${entry.solid.join(", ")} g/mol` : "");
      molarity.disabled = !most;
      limit.textContent = most && fixed === null ? `M, up to ${most}` : "M";
      total.replaceChildren(
        h("b", {}, `${now.totalMlText} mL`),
        ` of ${now.title} added`,
      );
      // Not `disabled`, which would throw the keyboard's focus away at the last undo.
      undo.setAttribute("aria-disabled", String(!lab.canUndo));
    },
  };
}

/**
 * A row that moves a volume of the picked vessel into another.
 * @param {string} verb What its button says.
 * @param {string} ml The volume it starts with.
 * @param {(what: { vessel: string, ml: string }) => ReturnType<Act>} move
 */
function transferRow(verb, ml, move) {
  const volume = numberField(`Volume to ${verb.toLowerCase()} in mL`);
  volume.value = ml;
  const target = vesselPicker(`Vessel to ${verb.toLowerCase()} into`);
  const node = form(
    () => move({ vessel: target.node.value, ml: volume.value }),
    h("button", {}, verb),
    volume,
    h("span", { class: "unit" }, "mL into"),
    target.node,
  );
  return { node, target };
}

/** Pours or pipettes some of the picked vessel into another. @param {Act} act @returns {Part} */
export function transfer(act) {
  const pour = transferRow("Pour", "2", (what) => act("pourInto", what));
  const pipette = transferRow("Pipette", "25", (what) => act("pipette", what));
  return {
    node: h("div", { class: "stack transfer" }, pour.node, pipette.node),
    show(lab) {
      pour.node.hidden = !allows(lab, "pour");
      pipette.node.hidden = !allows(lab, "pipette");
      pour.target.fill(
        lab.vessels.filter(({ id }) => !lab.task || id !== lab.vessel.id),
      );
      pipette.target.fill(lab.vessels.filter(({ id }) => id !== lab.vessel.id));
    },
  };
}

/**
 * Drips for as long as a pointer, Space or Enter holds it down.
 * @param {(held: boolean) => boolean} drop Gives a drop, and says whether it could.
 * @param {AbortSignal} signal
 */
function dripButton(drop, signal) {
  let timer = 0;
  const stop = () => {
    clearInterval(timer);
    timer = 0;
    button.classList.remove("held");
  };
  const start = () => {
    if (timer || !drop(false)) return;
    timer = window.setInterval(() => drop(true) || stop(), DRIP_MS);
    button.classList.add("held");
  };
  /** @param {KeyboardEvent} event */
  const onkey = (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (event.type === "keyup") stop();
    else if (!event.repeat) start();
  };
  const button = h(
    "button",
    {
      class: "drip",
      "aria-label": "Drip while held",
      title: "Drips while held",
      onpointerdown: (event) => event.button === 0 && start(),
      onpointerup: stop,
      onpointerleave: stop,
      onpointercancel: stop,
      onblur: stop,
      onkeydown: onkey,
      onkeyup: onkey,
      // A screen reader clicks without holding.
      onclick: (event) => event.detail === 0 && drop(false),
      oncontextmenu: (event) => event.preventDefault(),
    },
    "Drip",
  );
  signal.addEventListener("abort", stop);
  document.addEventListener("visibilitychange", stop, { signal });
  return button;
}
