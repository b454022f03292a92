// Runs a scene on the screen, with every frame drawn afresh, as when a visitor drags it.
import { requirePicture } from "../blank.js";
import { trial } from "../trial.js";

/** @type {Meniscus.Pair} */
export const SIZE = [960, 540];
const TIMED_MS = 1500;

/**
 * Gives the seconds to the first frame, and then the frames a second.
 * @param {import("../engine.js").Engine} engine
 * @param {string} scene
 * @param {HTMLElement} holder
 */
export function timeScene(engine, scene, holder) {
  const opened = performance.now();
  const options = { size: SIZE, holder, vet: requirePicture };
  return trial(engine, `scene=${scene}`, options, async (session) => {
    session.visible = true;
    engine.requestFrame();
    await session.firstFrame;
    const start = (performance.now() - opened) / 1000;
    // This waits for the labels.
    await session.poll((view, device) => view.read(device));
    await engine.finished();

    const began = performance.now();
    let frames = 0;
    // A slow GPU must not be handed more frames than it can draw in the time.
    const drawing = [];
    while (performance.now() - began < TIMED_MS) {
      session.change((view) => view.invalidate());
      await new Promise(requestAnimationFrame);
      frames++;
      if (drawing.push(engine.finished()) > 2) await drawing.shift();
    }
    session.visible = false;
    await engine.finished();
    return { start, rate: (1000 * frames) / (performance.now() - began) };
  });
}
