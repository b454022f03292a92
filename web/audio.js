// The page's sound: one audio context and one on-or-off state, however many scenes there are.

/**
 * @typedef {object} Bindings The wasm module's exports.
 * @property {(listener: (note: Float32Array) => void) => void} listenToNotes
 * @property {() => WebAssembly.Module} compiledModule
 */
/** @typedef {{ node: AudioNode, strike: (note: Float32Array) => void }} Speaker */

const FADE_SECONDS = 0.015;
const NOT_PLAYING = /^(Tab|Escape|Shift|Control|Alt|Meta|F\d+)$/;

/** @type {{ context: AudioContext, volume: GainNode, speaker: Promise<Speaker> } | undefined} */
let output;
/** @type {boolean | undefined} Undefined until the visitor has switched it or played. */
let on;
/** @type {Speaker["strike"] | undefined} */
let strike;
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
  volume.gain.setTargetAtTime(1, context.currentTime, FADE_SECONDS);
  strike = opened.strike;
}

/** @param {Float32Array} note */
function hear(note) {
  // Notes sent to a context that a call or another app has stopped would all sound at its return.
  if (output?.context.state === "running") strike?.(note);
}

function switchOff() {
  show(false);
  strike = undefined;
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
 * @param {HTMLElement} [scene.instrument] Playing on this switches sound on, unless it was switched off.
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

  /** @param {Event} event */
  function play(event) {
    const key = event instanceof KeyboardEvent ? event.key : "";
    if (NOT_PLAYING.test(key) || event.composedPath().includes(button)) return;
    if (on !== false && output?.context.state !== "running") start();
  }
  for (const gesture of ["mousedown", "pointerup", "keydown"]) {
    instrument?.addEventListener(gesture, play, { signal });
  }
}
