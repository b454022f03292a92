// The picked vessel at a glance: pH, volume, temperature, colour, and why a reading is missing.
import { h } from "../dom.js";
import { reading, say, styled, vesselPicker } from "./parts.js";

/** @import { Act, Part } from "./parts.js" */

/** @param {Act} act @returns {Part} */
export function meter(act) {
  const [pH, volume, color] = [h("b"), reading(), h("span")];
  // It drifts, so it is kept out of the live region.
  const celsius = h("b", { "aria-live": "off" });
  const picker = vesselPicker("Vessel to measure");
  picker.node.onchange = () => act("pick", { vessel: picker.node.value });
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
        h("span", {}, "pH ", pH),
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
    show({ vessel, vessels, hidesVolumes }) {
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
      say(notes, vessel.notes.join(" "));
    },
  };
}
