// The page's sound: one audio context and one on-or-off state, however many scenes there are.
import { isLetterOnControl } from "./keys.js";

/**
 * @typedef {object} Bindings The wasm module's exports.
 * @property {(listener: (note: Float32Array) => void) => void} listenToNotes
 * @property {() => WebAssembly.Module} compiledModule
 */
/** @typedef {{ node: AudioNode, strike: (note: Float32Array) => void }} Speaker */

const FADE_SECONDS = 0.015;
/** The parts of an instrument that make notes. */
const PLAYED = ".surface, .controls, .main";
/** Of the notes struck while sound is starting, this many are kept, for this long. */
const [MOST_MISSED, MISSED_MS] = [4, 3000];
const NOT_PLAYING = /^(Tab|Escape|Shift|Control|Alt|Meta|F\d+)$/;

/** @type {{ context: AudioContext, volume: GainNode, speaker: Promise<Speaker> } | undefined} */
let output;
/** @type {boolean | undefined} Undefined until the visitor has switched it or played. */
let on;
/** @type {Speaker["strike"] | undefined} */
let strike;
/** @type {{ notes: Float32Array[], until: number } | undefined} Since the press that starts sound. */
let missed;
const changes = new EventTarget();

/**
 * @param {AudioContext} context
 * @param {WebAssembly.Module} module
 * @returns {Promise<Speaker>}
 */
async function openSpeaker(context, module) {
  const source = new URL("audio-worklet.js", import.meta.url).href;
  try {
    await context.audioWorklet.addModule(source);
    const node = new AudioWorkletNode(context, "meniscus-synth", {
      numberOfInputs: 0,
      outputChannelCount: [2],
      processorOptions: { module },
    });
    return { node, strike: (note) => node.port.postMessage(note) };
  } catch {
    // Pages served over plain HTTP have no worklets, so there it runs on the main thread.
    const synth = (await import(source)).openSynth(module, context.sampleRate);
    const node = context.createScriptProcessor(2048, 0, 2);
    node.onaudioprocess = ({ outputBuffer }) =>
      synth.fill([0, 1].map((side) => outputBuffer.getChannelData(side)));
    return { node, strike: synth.strike };
  }
}

/** @param {boolean} value */
function show(value) {
  on = value;
  // "playback" is heard past an iPhone's silent switch.
  const session = /** @type {any} */ (navigator).audioSession;
  if (session) session.type = on ? "playback" : "auto";
  changes.dispatchEvent(new Event("change"));
}

/** Must be called in a gesture, or the browser keeps the context suspended. @param {Bindings} wasm */
async function switchOn(wasm) {
  show(true);
  if (!output) {
    const context = new AudioContext();
    const volume = new GainNode(context, { gain: 0 });
    volume.connect(context.destination);
    const speaker = openSpeaker(context, wasm.compiledModule());
    output = { context, volume, speaker };
  }
  const { context, volume, speaker } = output;
  const [opened] = await Promise.all([speaker, context.resume()]);
  if (!on) return;
  opened.node.connect(volume);
  const notes = missed && performance.now() < missed.until ? missed.notes : [];
  // A fade would blunt the first note.
  const fade = notes.length > 0 ? 0 : FADE_SECONDS;
  volume.gain.setTargetAtTime(1, context.currentTime, fade);
  [strike, missed] = [opened.strike, undefined];
  notes.slice(-MOST_MISSED).forEach(opened.strike);
}

/** @param {Float32Array} note */
function hear(note) {
  // Notes sent to a context that a call or another app has stopped would all sound at its return.
  if (strike && output?.context.state === "running") strike(note);
  else if (missed && performance.now() < missed.until) missed.notes.push(note);
}

function switchOff() {
  show(false);
  strike = missed = undefined;
  if (!output) return;
  const { context, volume } = output;
  volume.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS);
  // By then the notes have died away, and none is left to be heard on resuming.
  const wait = setTimeout(() => output && context.suspend(), 8000);
  changes.addEventListener("change", () => clearTimeout(wait), { once: true });
}

/**
 * Makes `button` a sound switch. It shows its state as `aria-pressed`.
 * @param {HTMLButtonElement} button
 * @param {object} scene
 * @param {Bindings} scene.wasm
 * @param {HTMLElement} [scene.instrument] The frame of a scene whose playing switches sound on, unless it was switched off.
 * @param {(message: string) => void} scene.notify Tells the visitor why there is no sound.
 * @param {AbortSignal} scene.signal Ends all the listening.
 */
export function connectSound(button, { wasm, instrument, notify, signal }) {
  wasm.listenToNotes(hear);
  const start = () =>
    switchOn(wasm).catch((error) => {
      output?.context.close();
      output = undefined;
      switchOff();
      notify(`Sound could not start: ${error.message}`);
    });
  const mark = () => button.setAttribute("aria-pressed", String(on === true));
  mark();
  changes.addEventListener("change", mark, { signal });
  button.addEventListener("click", () => (on ? switchOff() : start()), {
    signal,
  });

  if (!instrument) return;
  /** @param {Event} event */
  const play = (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = Reflect.get(event, "key") ?? "";
    const isPlayed =
      (instrument.contains(target) && target.closest(PLAYED)) ||
      isLetterOnControl(event, instrument);
    const isHeard = strike && output?.context.state === "running";
    if (!isPlayed || NOT_PLAYING.test(key) || on === false || isHeard) return;
    missed = {
      notes: missed && performance.now() < missed.until ? missed.notes : [],
      until: performance.now() + MISSED_MS,
    };
    // A finger strikes as it lands, and the browser allows sound only when it lifts.
    if (event.type !== "pointerdown") start();
  };
  // On the shadow root, so as to hear of a press before the scene makes its note.
  for (const gesture of ["pointerdown", "mousedown", "pointerup", "keydown"])
    instrument.parentNode?.addEventListener(gesture, play, {
      signal,
      capture: true,
    });
}
