// Tells a first frame that holds a picture from one that a driver has silently left blank.
import { pixelsOf } from "./dom.js";
import { trial } from "./trial.js";

/** A frame is looked at with this many samples along each side. */
const SAMPLES = 32;
/** Samples this close, out of 255, are one colour. Dither and privacy guards add less. */
const FLAT = 8;
/** What is never drawn over is pure black, which a lit room has next to none of. */
const MOST_BLACK = 0.01;

/** The scenes that each engine is known to draw. @type {WeakMap<object, Set<string>>} */
const proven = new WeakMap();

/** Throws unless the frame that has just been drawn shows that the scene works here. @param {import("./session.js").Session} session */
export async function requirePicture(session) {
  const { engine, entry } = session;
  const scenes = proven.get(engine) ?? new Set();
  proven.set(engine, scenes);
  if (scenes.has(entry.id)) return;
  // A link may itself ask for one flat colour, but a scene's defaults never do.
  if ((await looksBlank(session)) && (await defaultsLookBlank(session)))
    throw new Error(
      "The graphics driver gave no error, but drew no picture. Updating the browser or the driver may help.",
    );
  scenes.add(entry.id);
}

/** Call it in the task that drew the frame. @param {import("./session.js").Session} session */
export async function looksBlank(session) {
  const [picture] = await Promise.all([
    session.capture(),
    // Reading it any sooner would hold up the page while the shaders compile.
    session.engine.finished(),
  ]);
  const { data } = pixelsOf(picture, SAMPLES, SAMPLES);
  let [spread, black] = [0, 0];
  for (let at = 0; at < data.length; at++) {
    spread = Math.max(spread, Math.abs(data[at] - data[at % 4]));
    if (at % 4 === 0 && data[at] + data[at + 1] + data[at + 2] === 0) black++;
  }
  const mayBeBlack = "background" in session.options;
  return spread < FLAT || (!mayBeBlack && black > MOST_BLACK * SAMPLES ** 2);
}

/** @param {import("./session.js").Session} doubted */
async function defaultsLookBlank({ engine, entry }) {
  let isBlank = false;
  await trial(
    engine,
    `scene=${entry.id}`,
    {
      size: [160, 100],
      vet: async (session) => void (isBlank = await looksBlank(session)),
    },
    (session) => {
      session.visible = true;
      engine.requestFrame();
      return session.firstFrame;
    },
  );
  return isBlank;
}
