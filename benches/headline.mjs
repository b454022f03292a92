// Runs peers/compare.mjs for each case on each back end, and prints one table of the results.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { bundleBaselines, serve } from "./peers/harness.mjs";
import { timePipelines } from "./pipelines.mjs";
import {
  BACKEND_TITLES,
  figure,
  machine,
  readCommand,
  refuse,
  table,
} from "./report.mjs";

const PAGE = "docs/performance.md";
const MARKED = /(<!-- scripts\/bench -->\n)[^]*(\n<!-- end -->)/;
/** The frames timed in each case: few enough that two cores without a GPU finish in minutes. */
const FRAMES = { bench: 8, pour: 8, metaballs: 24, xylophone: 16, cream: 20 };
const HEADS = [
  "Case",
  "Back end",
  "Faster by",
  "Frame, ms",
  "Main thread, ms",
  "Download, kB",
  "First frame, s",
  "Of it, pipelines, s",
  "Frames",
];

const command = readCommand(
  {
    size: { type: "string", default: "1280x720" },
    write: { type: "boolean", default: false },
  },
  ({ words, backend, write }) => {
    const unknown = words.find((word) => !Object.hasOwn(FRAMES, word));
    const known = Object.keys(FRAMES).join(", ");
    if (unknown) refuse(`no case called ${unknown}: they are ${known}`);
    if (write && (words.length > 0 || backend))
      refuse("--write needs every case, on both back ends");
  },
);

/** @param {string} name @param {string} backend */
function compare(name, backend) {
  const file = `target/bench/${name}-${backend}.json`;
  rmSync(file, { force: true });
  const { dist, size, frames = String(FRAMES[name]), gpu } = command;
  const flags = Object.entries({ backend, size, frames, json: file }).map(
    ([flag, value]) => `--${flag}=${value}`,
  );
  spawnSync(
    process.execPath,
    [
      "benches/peers/compare.mjs",
      dist,
      name,
      ...flags,
      ...(gpu ? ["--gpu"] : []),
    ],
    // Its own report is our progress.
    { stdio: ["ignore", process.stderr, process.stderr] },
  );
  if (!existsSync(file)) return { name, backend, error: "no result" };
  const { renderer, results } = JSON.parse(readFileSync(file, "utf8"));
  return { renderer, backend, ...results[0] };
}

/** Adds `pipelinesMs` to both sides of a result. @param {ReturnType<typeof compare>} result */
async function addPipelines({ name, backend, product, baseline }) {
  const scene = name === "pour" ? "bench" : name;
  const query = `scene=${scene}&view=full&backend=${backend}&scale=1`;
  const servers = [
    await serve(command.dist),
    await serve(await bundleBaselines()),
  ];
  [product.pipelinesMs, baseline.pipelinesMs] = await timePipelines(
    [`${servers[0].url}index.html?${query}`, `${servers[1].url}${scene}/`],
    command,
  );
  for (const server of servers) server.close();
}

/** @param {ReturnType<typeof compare>} result */
function row({ name, backend, error, ratio, product, baseline }) {
  const title = [name, BACKEND_TITLES[backend]];
  if (error) return [...title, "failed"];
  const pair = (/** @type {string} */ key, unit = 1) =>
    `${figure(product[key] / unit)} (${figure(baseline[key] / unit)})`;
  const seconds = (/** @type {string} */ key) =>
    `${(product[key] / 1000).toFixed(2)} (${(baseline[key] / 1000).toFixed(2)})`;
  return [
    ...title,
    `${ratio.toFixed(1)}×`,
    pair("meanMs"),
    pair("mainMs"),
    pair("brotliBytes", 1000),
    seconds("firstFrameMs"),
    seconds("pipelinesMs"),
    product.frames,
  ];
}

const names = command.words.length > 0 ? command.words : Object.keys(FRAMES);
const results = names.flatMap((name) =>
  command.backends.map((backend) => compare(name, backend)),
);
for (const result of results) if (!result.error) await addPipelines(result);
const renderer = results.find((result) => result.renderer)?.renderer;
if (!renderer) refuse("nothing could be measured");
const report = `${table(HEADS, results.map(row))}

The baseline's figure is in brackets. Pipelines are timed in a second cold start, with every draw clipped to one pixel: the page's time in shader calls, and its wait for the GPU process. ${command.size} on ${machine(renderer)}.`;
console.log(report);

if (command.write) {
  const page = readFileSync(PAGE, "utf8");
  if (!MARKED.test(page)) refuse(`${PAGE} has lost the table's markers`);
  writeFileSync(
    PAGE,
    page.replace(MARKED, (_, start, end) => `${start}\n${report}\n${end}`),
  );
}
if (results.some((result) => result.error)) process.exitCode = 1;
