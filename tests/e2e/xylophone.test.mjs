import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  BACKENDS,
  meanDifference,
  openScene,
  site,
  visit,
} from "./support.mjs";

const QUERY = "scene=xylophone&twist=0";
const size = "480x270";

/** Down the middle of the opening picture's fan of bars, in one move. */
async function sweep({ page }) {
  await page.mouse.move(150, 45);
  await page.mouse.move(340, 160);
}

/** Runs in the page: `heard()` gives the peak and the strongest pitch at the speakers. */
function listen() {
  const connect = AudioNode.prototype.connect;
  let analyser;
  navigator.audioSession = { type: "auto" };
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      analyser = new AnalyserNode(this.context, {
        fftSize: 32768,
        smoothingTimeConstant: 0,
      });
      connect.call(this, analyser);
    }
    if (!(this instanceof GainNode)) window.source = this.constructor.name;
    return connect.call(this, target);
  };
  window.heard = () => {
    if (!analyser) return { peak: 0 };
    const samples = new Float32Array(analyser.fftSize);
    analyser.getFloatTimeDomainData(samples);
    const peak = Math.max(...samples.map(Math.abs));
    const bins = new Float32Array(analyser.frequencyBinCount);
    analyser.getFloatFrequencyData(bins);
    const cycles = bins.indexOf(Math.max(...bins)) / analyser.fftSize;
    return { peak, hz: cycles * analyser.context.sampleRate };
  };
}

/** The harness holds the page's frames, so this polls from outside. */
async function until({ page }, task, holds = Boolean) {
  for (let tries = 0; tries < 200; tries++) {
    const value = await page.evaluate(task);
    if (holds(value)) return value;
    await sleep(50);
  }
  assert.fail(`${task} never gave ${holds}`);
}

const heard = () => window.heard();
const source = () => window.source;

function openListening(t, stub) {
  const prepare = async (page) => {
    await page.addInitScript(listen);
    if (stub) await page.addInitScript(stub);
  };
  return openScene(t, QUERY, { size, prepare });
}

const soundButton = ({ page }) => page.getByRole("button", { name: "Sound" });

for (const backend of BACKENDS) {
  test(`a sweep colours and a cycle repeats, on ${backend}`, async (t) => {
    const tab = await openScene(t, `${QUERY}&backdrop=dots`, { backend, size });
    const resting = await tab.picture();
    await tab.set({ paused: true });
    await tab.act("scroll", { bars: 64 });
    await tab.step();
    assert.equal(meanDifference(resting, await tab.picture()), 0);

    await tab.set({ paused: false, backdrop: "gradient" });
    await tab.step();
    const plain = await tab.picture();
    await sweep(tab);
    await tab.step(6);
    assert.ok((await tab.read()).strikes > 8);
    assert.ok(meanDifference(plain, await tab.picture()) > 3);
  });

  test(`keys play and show a focus, on ${backend}`, async (t) => {
    const tab = await openScene(t, `${QUERY}&paused=true`, { backend, size });
    const resting = await tab.picture();
    await tab.page.locator(".surface").focus();
    await tab.page.keyboard.press("ArrowUp");
    assert.equal((await tab.read()).lastNote.bar, 22);
    await tab.page.keyboard.press("g");
    assert.equal((await tab.read()).lastNote.hz, 880);
    await tab.step();
    assert.ok(meanDifference(resting, await tab.picture()) > 1);
  });

  test(`a sweep after a click is heard, and no earlier note, on ${backend}`, async (t) => {
    const prepare = (page) => page.addInitScript(listen);
    const tab = await openScene(t, QUERY, { backend, size, prepare });
    await sweep(tab);
    assert.equal(await soundButton(tab).getAttribute("aria-pressed"), "false");
    await tab.page.mouse.move(440, 40);
    await tab.page.mouse.click(440, 40);
    assert.equal(await until(tab, source), "AudioWorkletNode");
    assert.equal(await soundButton(tab).getAttribute("aria-pressed"), "true");
    await until(tab, () => navigator.audioSession.type === "playback");
    await sleep(400);
    assert.equal((await tab.page.evaluate(heard)).peak, 0);

    await sweep(tab);
    const { peak } = await until(tab, heard, ({ peak }) => peak > 0.1);
    assert.ok(peak < 1);
  });
}

test("switched off, it stays silent however it is played", async (t) => {
  const tab = await openListening(t);
  await soundButton(tab).click();
  await until(tab, source);
  await soundButton(tab).click();
  await until(tab, heard, ({ peak }) => peak < 1e-4);
  await tab.page.mouse.click(240, 100);
  await sweep(tab);
  await sleep(400);
  assert.ok((await tab.page.evaluate(heard)).peak < 1e-4);
  assert.equal(await soundButton(tab).getAttribute("aria-pressed"), "false");
});

const NO_WORKLET = () => delete BaseAudioContext.prototype.audioWorklet;
for (const [node, stub] of [
  ["AudioWorkletNode"],
  ["ScriptProcessorNode", NO_WORKLET],
]) {
  test(`a note has its pitch through ${node}`, async (t) => {
    const tab = await openListening(t, stub);
    await soundButton(tab).click();
    assert.equal(await until(tab, source), node);
    await tab.act("strike", { bar: 20 });
    await until(
      tab,
      heard,
      ({ peak, hz }) => peak > 0.05 && Math.abs(hz - 880) < 2,
    );
  });
}

test("with no audio at all, it says so and still plays", async (t) => {
  const tab = await openListening(t, () => delete window.AudioContext);
  await soundButton(tab).click();
  await tab.page.getByText("Sound could not start").waitFor();
  await sweep(tab);
  assert.ok((await tab.read()).strikes > 8);
});

/** Is heard to peak, after `play` alone. */
async function assertSounds(tab, play) {
  await until(tab, heard, ({ peak }) => peak < 1e-3);
  await play();
  await until(tab, heard, ({ peak }) => peak > 0.05);
}

const FIRST_TOUCHES = {
  click: ({ page }) => page.mouse.click(240, 100),
  tap: ({ page }) => page.touchscreen.tap(240, 100),
  key: ({ page }) => page.locator(".surface").press("g"),
  "press of a tune's button": async ({ page, step }) => {
    await page.getByRole("button", { name: "Play the tune" }).click();
    await step(3);
  },
};
for (const [name, touch] of Object.entries(FIRST_TOUCHES)) {
  test(`the very first ${name} is heard`, async (t) => {
    const tab = await openScene(t, `${QUERY}&tune=0:21:80`, {
      size,
      prepare: (page) => page.addInitScript(listen),
      hasTouch: true,
      blind: true,
    });
    await assertSounds(tab, () => touch(tab));
  });
}

test("it is heard after Reset, and after Restart", async (t) => {
  const prepare = (page) => page.addInitScript(listen);
  const url = `${site.url}?view=full&scale=0.2&backend=webgl2&timbre=wood&${QUERY}`;
  const tab = await visit(t, url, { size, prepare });
  await tab.ready();
  const strike = () => tab.page.locator(".surface").press("g");
  await assertSounds(tab, strike);
  await tab.act("reset");
  await assertSounds(tab, strike);
  await tab.run((scene) => {
    const { prototype } = WebGL2RenderingContext;
    const { clearBufferfv } = prototype;
    prototype.clearBufferfv = () => {
      prototype.clearBufferfv = clearBufferfv;
      throw new WebAssembly.RuntimeError("unreachable");
    };
    scene.set({ frost: 0.1 });
  });
  await tab.page.getByRole("button", { name: "Restart" }).click();
  await tab.ready();
  await assertSounds(tab, strike);
});

test("letters play from any control that takes no text, and leave it as it is", async (t) => {
  const tab = await openScene(t, QUERY, {
    view: "page",
    size: "1100x700",
    blind: true,
  });
  const { page } = tab;
  await page.getByLabel("Tuning", { exact: true }).selectOption("major");
  const controls = [
    page.getByRole("combobox", { name: "Tuning" }),
    page.getByRole("combobox", { name: "Root note" }),
    page.getByRole("slider", { name: "Frost" }),
    page.getByRole("button", { name: "Amber" }),
  ];
  const options = await tab.options();
  for (const control of controls) await control.press("d");
  assert.equal((await tab.read()).strikes, controls.length);
  assert.deepEqual(await tab.options(), options);
  await page.getByRole("textbox", { name: "Ramp 1, as" }).press("d");
  assert.equal((await tab.read()).strikes, controls.length);
});

test("what is played between two presses of the button is kept in the link, in time", async (t) => {
  const tab = await openScene(t, QUERY, {
    view: "page",
    size: "1100x700",
    blind: true,
  });
  await tab.page.getByRole("button", { name: "Record" }).click();
  for (const key of "asd") {
    await tab.step(15);
    await tab.page.keyboard.press(key);
  }
  await tab.page.getByRole("button", { name: "End recording" }).click();
  const again = await openScene(t, (await tab.link()).split("?")[1], {
    blind: true,
  });
  await again.act("play");
  const strikes = [];
  for (let turn = 0; turn < 4; turn++) {
    await again.step(turn === 0 ? 12 : 15);
    strikes.push((await again.read()).strikes);
  }
  assert.deepEqual(strikes, [0, 1, 2, 3]);
});
