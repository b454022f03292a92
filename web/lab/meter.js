// The picked vessel at a glance: pH, volume, temperature, colour, and why a reading is missing.
import { h } from "../dom.js";
import { allows, reading, say, styled, vesselPicker } from "./parts.js";

/** @import { Act, Part } from "./parts.js" */

/** @param {Act} act @returns {Part} */
export function meter(act) {
  const [pH, volume, color] = [h("b"), reading(), h("span")];
  // It drifts, so it is kept out of the live region.
  const celsius = h("b", { "aria-live": "off" });
  const picker = vesselPicker("Vessel to measure");
  picker.node.onchange = () => act("pick", { vessel: picker.node.value });
  const acidity = h("span", {}, "pH ", pH);
  const swatch = h("i", { class: "swatch" });
  const notes = h("p", { class: "caveat", role: "status" });
  const node = h(
    "section",
    { "aria-label": "Readings" },
    h(
      "div",
      { class: "meter" },
      picker.node,
      h(
        "p",
        { role: "status" },
        acidity,
        " ",
        volume.node,
        " ",
        celsius,
        " ",
        h("span", { class: "color" }, swatch, color),
      ),
    ),
    notes,
  );
  return {
    node,
    show(lab) {
      const { vessel, vessels, hidesVolumes } = lab;
      acidity.classList.toggle("absent", !allows(lab, "ph"));
      celsius.hidden = !allows(lab, "thermometer");
      const isEmpty = vessel.ml === 0;
      const about = vessel.pHApproximate ? "≈" : "";
      say(pH, vessel.pHText ? about + vessel.pHText : "–");
      picker.fill(vessels);
      picker.node.value = vessel.id;
      volume.show(`${vessel.mlText} mL`, hidesVolumes);
      say(
        celsius,
        isEmpty ? "" : `${vessel.temperatureC?.toFixed(1) ?? "–"} °C`,
      );
      say(color, isEmpty ? "empty" : (vessel.colorName ?? "colour withheld"));
      swatch.hidden = !vessel.color;
      styled(swatch, { color: vessel.color ?? "" });
      // Other notes could tell a pupil what an unknown is.
      const isWanted = (/** @type {string} */ note) =>
        !lab.task || note.includes("Withheld");
      say(notes, vessel.notes.filter(isWanted).join(" "));
    },
  };
}
