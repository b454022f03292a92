// The laboratory's controls and instruments.
import { connect } from "./connect.js";
import { burette } from "./burette.js";
import { dispenser, transfer } from "./dispenser.js";
import { instruments } from "./instruments.js";
import { lessons } from "./lessons.js";
import { balance, standingInstruments, volumetricFlask } from "./measuring.js";
import { meter } from "./meter.js";
import { together } from "./parts.js";
import { heatAndGas, time } from "./reacting.js";
import { setUp } from "./set-up.js";

/**
 * @param {HTMLElement} container
 * @param {import("../element.js").MeniscusScene} element
 */
export const mount = (container, element) =>
  connect(container, element, (act, signal) => {
    const groups = [
      [lessons(act, element)],
      [burette(act, signal), dispenser(act, signal)],
      [meter(act), instruments(act), time(act)],
      [
        volumetricFlask(act),
        balance(act),
        transfer(act),
        heatAndGas(act),
        standingInstruments(act),
        setUp(act, element),
      ],
    ];
    return together(
      "lab",
      groups.map((group) => together("column", group)),
    );
  });
