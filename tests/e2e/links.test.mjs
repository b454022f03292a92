// Links with a fragment, in a browser and through a real web server.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { embed } from "./host.mjs";
import { manualClock } from "./stubs.mjs";
import {
  assertAlike,
  BACKENDS,
  DIST,
  meanDifference,
  site,
  stub,
  visit,
} from "./support.mjs";

const QUIET = { size: "900x700", blind: true };

async function open(t, url, options = QUIET) {
  const tab = await visit(t, url, options);
  await tab.ready();
  return tab;
}

/** Runs in the page: strokes of 60 events a second, with no frames between them. */
function paint(scene, { strokes, events }) {
  const surface = scene.shadowRoot.querySelector(".surface");
  const { left, top, width, height } = surface.getBoundingClientRect();
  for (let index = 0; index < strokes * events; index++) {
    const [t, place] = [index / 60, index % events];
    const type = place === 0 ? "down" : place === events - 1 ? "up" : "move";
    const event = new PointerEvent(`pointer${type}`, {
      clientX:
        left +
        width * (0.5 + 0.12 * Math.cos(5.3 * t) + 0.1 * Math.cos(1.37 * t)),
      clientY:
        top +
        height * (0.5 + 0.2 * Math.sin(5.3 * t) - 0.15 * Math.sin(1.37 * t)),
      buttons: Number(type !== "up"),
    });
    surface.dispatchEvent(
      Object.defineProperty(event, "timeStamp", { value: 1000 * t }),
    );
  }
}

test("a painting of ten strokes reopens alike on the other back end, from under 8 kB", async (t) => {
  const pictures = [];
  let link = `${site.url}?scene=cream`;
  for (const backend of [BACKENDS[0], BACKENDS.at(-1)]) {
    const url = link.replace("?", `?backend=${backend}&scale=0.2&`);
    const tab = await open(t, url, { size: "900x700" });
    pictures.push(await tab.snapshot(640, 400));
    if (pictures.length > 1) break;
    await tab.run(paint, { strokes: 10, events: 60 });
    pictures.push(await tab.snapshot(640, 400));
    link = await tab.link();
  }
  const [opening, painted, reopened] = pictures;
  t.diagnostic(
    `${link.length} bytes, and ${meanDifference(painted, reopened).toFixed(3)} of 255`,
  );
  assert.ok(link.length < 8000 && meanDifference(opening, painted) > 3);
  assertAlike(painted, reopened, 0.5);
});

test("ten minutes of painting opens with its progress shown, and goes as a file in place of a QR code", async (t) => {
  const options = { ...QUIET, prepare: stub(manualClock) };
  async function start(url) {
    const tab = await visit(t, url, options);
    await tab.run((scene) => window.start(scene));
    return tab;
  }
  const painter = await start(`${site.url}?scene=cream&scale=0.1`);
  await painter.run(paint, { strokes: 300, events: 120 });
  const link = await painter.link();
  t.diagnostic(`${link.length} bytes`);

  const { page, link: reopened } = await start(
    link.replace("?", "?scale=0.1&"),
  );
  assert.equal(await reopened(), link);
  const bar = page.getByRole("progressbar");
  const shares = [];
  for (let round = 0; round < 2; round++) {
    await page.evaluate(() => window.advance(2));
    await bar.waitFor();
    const share = () => bar.evaluate(({ value }) => value);
    while ((await share()) <= (shares.at(-1) ?? 0)) await pause(50);
    shares.push(await share());
  }
  assert.ok(
    0 < shares[0] && shares[0] < shares[1] && shares[1] < 1,
    String(shares),
  );

  await page.getByRole("button", { name: "QR code" }).dispatchEvent("click");
  await page.getByText("too long for a QR code").waitFor();
  const downloading = page.waitForEvent("download");
  await page
    .getByRole("button", { name: "Save the link as a file" })
    .dispatchEvent("click");
  const file = await readFile(await (await downloading).path(), "utf8");
  const opened = await visit(
    t,
    (await embed(t, "", { "file.html": file })).replace("page", "file"),
    options,
  );
  await opened.page.waitForURL((url) => url.hash === new URL(link).hash);
});

test("a link that is cut short says so, and the embed code of a painting holds all of it", async (t) => {
  const tab = await open(t, `${site.url}?scene=cream&scale=0.1`);
  await tab.act("dab", { x: 0.2, y: 0.2 });
  const link = await tab.link();
  const cut = await open(t, link.slice(0, -5).replace("?", "?scale=0.1&"));
  await cut.page
    .getByRole("status")
    .getByText("This link is cut short")
    .waitFor();

  await tab.page.getByRole("button", { name: "Embed" }).click();
  const code = await tab.page
    .getByRole("textbox", { name: "Element" })
    .inputValue();
  const embedded = await open(t, await embed(t, code.split("\n")[1]), {
    blind: true,
  });
  await embedded.act("clear");
  await embedded.act("reset");
  assert.equal(new URL(await embedded.link()).hash, new URL(link).hash);
  await assert.rejects(
    embedded.run((scene) => scene.snapshot(null)),
    /takes an object/,
  );
});

/** Serves the built site with nothing set but where its files are, and gives its URL. */
async function nginx(t) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await probe[Symbol.asyncDispose]();
  const folder = await mkdtemp(path.join(tmpdir(), "nginx-"));
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  await writeFile(
    path.join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {}
    http { ${scratch.join(" ")} access_log off; types { text/html html; text/javascript js; text/css css; }
      server { listen 127.0.0.1:${port}; root ${path.resolve(DIST)}; } }`,
  );
  const server = spawn(
    "nginx",
    ["-p", folder, "-e", "stderr", "-c", "nginx.conf"],
    { stdio: "ignore" },
  );
  t.after(() => (server.kill(), rm(folder, { recursive: true })));
  const url = `http://127.0.0.1:${port}/`;
  while (!(await fetch(url).catch(() => {}))) {
    assert.equal(server.exitCode, null);
    await pause(50);
  }
  return url;
}

const skip = spawnSync("nginx", ["-v"]).error && "nginx is not installed";

test(
  "the longest lesson opens through nginx's default limits",
  { skip },
  async (t) => {
    const url = await nginx(t);
    const text = Array.from({ length: 1000 }, (_, index) =>
      String.fromCodePoint(0x20000 + 37 * index),
    ).join("");
    const unpacked = await fetch(
      `${url}?instructions=${encodeURIComponent(text)}`,
    );
    assert.equal(unpacked.status, 414);

    const teacher = await open(t, `${url}?lesson=beers-law&paused&scale=0.1`);
    await teacher.run(async (scene, text) => {
      scene.act("instructions", { text });
      const { lab } = await scene.read();
      for (const { id } of lab.vessels) {
        scene.act("pick", { vessel: id });
        scene.act("fill", { ml: 1 });
        for (const { id: reagent } of [
          ...lab.shelf.filter(
            ({ solid, maxMolarity }) => maxMolarity || !solid,
          ),
          ...Array(10).fill({ id: "NaOH" }),
        ])
          scene.act("add", { reagent, molarity: 0.007, ml: 0.01 });
      }
    }, text);
    const link = await teacher.link();
    t.diagnostic(
      `${link.length} bytes, of which the host is sent ${link.indexOf("#")}`,
    );
    assert.ok(link.indexOf("#") < 2000);
    const student = await open(t, link.replace("?", "?scale=0.1&"));
    const [set, got] = await Promise.all([teacher.read(), student.read()]);
    assert.deepEqual({ ...got.lab, canUndo: true }, set.lab);
  },
);
