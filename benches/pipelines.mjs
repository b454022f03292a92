// How much of the time to a first frame goes to building pipelines, for a product or a baseline.
//
// Drivers put off most of a compile until the first draw, so no call can be timed for it. Instead
// the page is loaded cold again with every draw clipped to one pixel. What its first frame then
// waits for is the compiler, and also clears, uploads and vertices: the figure is an upper bound.
import { launch, open, rendererName } from "./peers/harness.mjs";

/** Runs inside the page, before its scripts and the probe, and so may refer to nothing outside itself. */
function clipDraws() {
  const now = performance.now.bind(performance);
  const spent = (window.__spent = { inCallsMs: 0, lastCommand: 0 });
  /** WebGL2 blocks in these until a shader is translated. */
  const BUILDING = /Shader|Program|Pipeline$/;
  /** The page writes a shader's source just before one of these. */
  const AFTER_WRITING = /^create(Shader|Program)$/;
  const GL = WebGL2RenderingContext.prototype;
  const { enable, scissor } = GL;
  let lastCall = 0;

  function wrap(prototype, name, method) {
    prototype[name] = function (...args) {
      const start = AFTER_WRITING.test(name) ? lastCall : now();
      if (/^draw(Arrays|Elements|Range)/.test(name)) {
        enable.call(this, GL.SCISSOR_TEST);
        scissor.call(this, 0, 0, 1, 1);
      } else if (/^draw(Indexed)?$/.test(name)) {
        this.setScissorRect(0, 0, 1, 1);
      }
      const result = method.apply(this, args);
      lastCall = now();
      if (BUILDING.test(name)) spent.inCallsMs += lastCall - start;
      if (/^(draw|blit|submit)/.test(name)) spent.lastCommand = lastCall;
      return result;
    };
  }
  const webgpu = ["GPUDevice", "GPUQueue", "GPURenderPassEncoder"];
  for (const prototype of [GL, ...webgpu.map((name) => window[name].prototype)])
    for (const [name, { value }] of Object.entries(
      Object.getOwnPropertyDescriptors(prototype),
    ))
      if (typeof value === "function") wrap(prototype, name, value);
}

/**
 * The milliseconds for each page. They load in turn in one new browser, as `peers/compare.mjs` has them.
 * @param {string[]} urls
 * @param {{ size: string, gpu: boolean }} options
 */
export async function timePipelines(urls, { size, gpu }) {
  const browser = await launch({ gpu });
  await rendererName(browser);
  async function newPage(options) {
    const page = await browser.newPage(options);
    await page.addInitScript(clipDraws);
    return page;
  }
  const times = [];
  for (const url of urls) {
    const { page, firstFrameMs } = await open({ newPage }, url, { size });
    const { inCallsMs, lastCommand } = await page.evaluate("__spent");
    times.push(inCallsMs + firstFrameMs - lastCommand);
  }
  await browser.close();
  return times;
}
