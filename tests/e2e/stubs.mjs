// Scripts that run inside a page, and so may refer to nothing outside themselves.

/** Keeps count, in `window.gpu`, of what the page makes and gives back. */
export function watchResources() {
  const gpu = (window.gpu = {
    devices: [],
    contexts: [],
    memories: [],
    pipelines: 0,
    /** Textures and buffers that have not been destroyed. */
    live: new Set(),
    frameRequests: 0,
    open: () =>
      gpu.devices.length +
      gpu.contexts.filter((gl) => !gl.isContextLost()).length,
    /** Takes away whichever device is in use. */
    lose() {
      // It stops counting at once, or a test could take it for its own replacement.
      gpu.devices.pop()?.destroy();
      gpu.contexts.at(-1)?.getExtension("WEBGL_lose_context")?.loseContext();
    },
  });
  function after(owner, name, note) {
    const method = owner[name];
    owner[name] = function (...args) {
      const result = method.apply(this, args);
      note(result, this, args);
      return result;
    };
  }
  after(window, "requestAnimationFrame", () => gpu.frameRequests++);
  after(WebAssembly, "instantiate", async (instance) => {
    gpu.memories.push((await instance).exports.memory);
  });
  after(HTMLCanvasElement.prototype, "getContext", (gl, _, [kind]) => {
    if (kind === "webgl2" && gl && !gpu.contexts.includes(gl))
      gpu.contexts.push(gl);
  });
  after(GPUAdapter.prototype, "requestDevice", async (request) => {
    const device = await request;
    gpu.devices.push(device);
    await device.lost;
    gpu.devices = gpu.devices.filter((open) => open !== device);
  });
  const GL = WebGL2RenderingContext.prototype;
  after(GL, "linkProgram", () => gpu.pipelines++);
  after(GPUDevice.prototype, "createRenderPipeline", () => gpu.pipelines++);
  for (const kind of ["Texture", "Buffer", "Renderbuffer"]) {
    after(GL, `create${kind}`, (made) => gpu.live.add(made));
    after(GL, `delete${kind}`, (_, __, [made]) => gpu.live.delete(made));
  }
  // WebGPU's buffers are left to the garbage collector, which holding them here would prevent.
  after(GPUDevice.prototype, "createTexture", (made) => gpu.live.add(made));
  after(GPUTexture.prototype, "destroy", (_, made) => gpu.live.delete(made));
}

/**
 * While `window.skipDraws` is set no draw reaches the GPU, though pipelines are still made.
 * A canvas then seems to hold two greys, so that it is not found to be blank.
 */
export function skippableDraws(skip) {
  window.skipDraws = skip;
  const { createImageBitmap } = window;
  const greys = Uint8ClampedArray.of(50, 50, 50, 255, 200, 200, 200, 255);
  window.createImageBitmap = (source, ...rest) =>
    window.skipDraws && source instanceof HTMLCanvasElement
      ? createImageBitmap(new ImageData(greys, 2))
      : createImageBitmap(source, ...rest);
  for (const { prototype } of [GPURenderPassEncoder, WebGL2RenderingContext]) {
    for (const name of Object.keys(prototype).filter((name) =>
      /^draw($|Indexed|Arrays|Elements)/.test(name),
    )) {
      const draw = prototype[name];
      prototype[name] = function (...args) {
        if (!window.skipDraws) draw.apply(this, args);
      };
    }
  }
}

/** Frames come only from `advance(frames, seconds)`, at times that the test chooses. */
export function manualClock(startSeconds = 0) {
  let now = 1000 * startSeconds;
  const waiting = [];
  const nativeFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  window.advance = async (frames, seconds = 1 / 60) => {
    for (let frame = 0; frame < frames; frame++) {
      now += 1000 * seconds;
      for (const callback of waiting.splice(0)) callback(now);
      // Now and then the browser gets a frame of its own, to show the work and free what it held.
      if (frame % 8 === 7) await new Promise(nativeFrame);
    }
    await new Promise(nativeFrame);
  };
  /** Draws the first frame, with no time passing. */
  window.start = async (element) => {
    let ready;
    element.ready.finally(() => (ready = true));
    while (!ready) await window.advance(1, 0);
  };
}

/** Draws do nothing, and say nothing, on these back ends. `only` names one WebGPU pipeline. */
export function silentDraws({ backends, only }) {
  const { setPipeline, draw } = GPURenderPassEncoder.prototype;
  if (backends.includes("webgpu")) {
    Object.assign(GPURenderPassEncoder.prototype, {
      setPipeline(pipeline) {
        this.isSilent = !only || pipeline.label === only;
        setPipeline.call(this, pipeline);
      },
      draw(...args) {
        if (!this.isSilent) draw.apply(this, args);
      },
    });
  }
  if (backends.includes("webgl2")) {
    const GL = WebGL2RenderingContext.prototype;
    GL.drawArrays = GL.drawArraysInstanced = () => {};
  }
}
