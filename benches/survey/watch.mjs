/**
 * Runs inside the page, before its scripts, and so may refer to nothing outside itself.
 * It notes pipelines, long tasks and wasm memories, and leaves its questions in `window.__watch`.
 */
export function watch() {
  const now = performance.now.bind(performance);
  /** When each pipeline was asked for. @type {number[]} */
  const pipelines = [];
  /** The device or context that built the last. */
  let builder;
  const builders = [
    [WebGL2RenderingContext, "linkProgram"],
    [globalThis.GPUDevice, "createRenderPipeline"],
  ];
  for (const [type, name] of builders.filter(([type]) => type)) {
    const build = type.prototype[name];
    type.prototype[name] = function (...args) {
      pipelines.push(now());
      builder = this;
      return build.apply(this, args);
    };
  }

  /** @type {Set<WebAssembly.Memory>} */
  const memories = new Set();
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    for (const value of Object.values((result.instance ?? result).exports))
      if (value instanceof WebAssembly.Memory) memories.add(value);
    return result;
  };

  /** @type {PerformanceEntry[]} */
  const tasks = [];
  const observer = new PerformanceObserver((list) =>
    tasks.push(...list.getEntries()),
  );
  observer.observe({ type: "longtask", buffered: true });

  window.__watch = {
    now,
    /** Waits, without blocking, for all that the GPU has been given. */
    async gpuDone() {
      if (builder.queue) return builder.queue.onSubmittedWorkDone();
      const gl = builder;
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl.flush();
      while (gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED)
        await new Promise((resolve) => setTimeout(resolve, 5));
    },
    /** What has happened since `start`. The browser reports only tasks of over 50 ms. */
    async since(start) {
      const ms = now() - start;
      // The task that is running is reported once it has ended.
      await new Promise((resolve) => setTimeout(resolve));
      tasks.push(...observer.takeRecords());
      const report = {
        ms,
        pipelines: pipelines.filter((at) => at >= start).length,
        buildingMs: 0,
        longestOtherMs: 0,
        wasmBytes: 0,
      };
      for (const { startTime, duration } of tasks) {
        const end = startTime + duration;
        if (end < start || startTime > start + ms) continue;
        if (pipelines.some((at) => at >= startTime && at <= end))
          report.buildingMs += duration;
        else report.longestOtherMs = Math.max(report.longestOtherMs, duration);
      }
      for (const { buffer } of memories) report.wasmBytes += buffer.byteLength;
      return report;
    },
  };
}
