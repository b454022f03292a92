// Exported videos, as ffmpeg decodes them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { embed } from "./host.mjs";
import { BACKENDS, site, stub, visit } from "./support.mjs";

const folder = await mkdtemp(path.join(tmpdir(), "meniscus-"));
after(() => rm(folder, { recursive: true }));

const run = (program, args) =>
  execFileSync(program, ["-v", "error", ...args], { maxBuffer: 1e9 });

/** Its size, its frames in grey, and its sound in mono at 48 kHz. */
function decodeVideo(file) {
  const probe = ["-show_streams", "-of", "json", file];
  const { streams } = JSON.parse(run("ffprobe", probe));
  const { width, height } = streams.find((one) => one.codec_type === "video");
  const raw = (args) => run("ffmpeg", ["-i", file, ...args.split(" "), "-"]);
  const grey = raw("-vsync passthrough -pix_fmt gray -f rawvideo");
  const area = width * height;
  const frames = Array.from({ length: grey.length / area }, (_, index) =>
    grey.subarray(index * area, (index + 1) * area),
  );
  const sound =
    streams.length > 1 &&
    new Float32Array(new Uint8Array(raw("-ac 1 -ar 48000 -f f32le")).buffer);
  return { width, height, frames, sound };
}

async function record(tab, request) {
  const base64 = await tab.run(async (scene, request) => {
    const video = await scene.record(request);
    return new Uint8Array(await video.arrayBuffer()).toBase64();
  }, request);
  const file = path.join(folder, "video.mp4");
  await writeFile(file, base64, "base64");
  return decodeVideo(file);
}

const gap = (a, b) =>
  a.reduce((sum, grey, at) => sum + Math.abs(grey - b[at]), 0) / a.length;

async function open(t, query, options) {
  const url = `${site.url}index.html?view=full&scale=0.3&${query}`;
  const tab = await visit(t, url, options);
  await tab.ready();
  return tab;
}

for (const backend of BACKENDS) {
  test(`${backend}: the metaballs' video has its size and frames, and its end leads into its start`, async (t) => {
    const tab = await open(t, `scene=metaballs&paused&backend=${backend}`);
    const [link, before] = [await tab.link(), await tab.picture()];
    const request = { seconds: 1.5, width: 160, height: 240, fps: 60 };
    const { width, height, frames, sound } = await record(tab, request);
    assert.deepEqual([width, height, frames.length], [160, 240, 90]);
    assert.equal(sound, false);
    const steps = frames.map((frame, at) => gap(frame, frames.at(at - 1)));
    const [seam, beside] = [steps[0], (steps[1] + steps.at(-1)) / 2];
    t.diagnostic(`the seam's step is ${seam}, and its neighbours' ${beside}`);
    assert.ok(beside > 0.3 && Math.abs(seam / beside - 1) < 0.2);
    await tab.settle();
    assert.equal(await tab.link(), link);
    assert.deepEqual((await tab.picture()).data, before.data);
  });

  test(`${backend}: the xylophone's notes are heard within a frame of their strikes`, async (t) => {
    const tune = "310:21:90,745:23:90,802:19:90";
    const query = `scene=xylophone&twist=0&timbre=wood&backend=${backend}&tune=${tune}`;
    const fps = 30;
    const request = { seconds: 2.2, width: 192, height: 108, fps };
    const { frames, sound } = await record(await open(t, query), request);
    assert.equal(frames.length, 66);
    assert.ok(Math.abs(sound.length / 48000 - 2.2) < 0.05);
    for (const due of [0.31, 1.055, 1.857]) {
      const from = Math.round(48000 * (due - 0.15));
      const loud = sound.subarray(from).findIndex((x) => Math.abs(x) > 0.05);
      const heard = (from + loud) / 48000;
      const first = Math.round(fps * (due - 0.15));
      const steps = [0, 1, 2, 3, 4, 5, 6, 7].map((n) =>
        gap(frames[first + n], frames[first + n - 1]),
      );
      const isJump = (step) => step > 0.5 * Math.max(...steps);
      const seen = (first + steps.findIndex(isJump)) / fps;
      t.diagnostic(`due ${due}, heard ${heard}, seen ${seen}`);
      assert.ok(
        Math.abs(heard - due) < 0.012 && Math.abs(heard - seen) < 1 / fps,
      );
    }
  });
}

test("a scene out of view is filmed beside others, the right way up", async (t) => {
  const tag = (more) =>
    `<meniscus-scene scene=metaballs backend=webgl2 paused scale=0.3 ${more}></meniscus-scene>`;
  const far = 'offset-y=0.8 body=white style="position: absolute; top: 3000px"';
  const tab = await visit(t, await embed(t, tag(far) + tag("")));
  const { frames } = await record(tab, { seconds: 0.1, width: 96, height: 96 });
  const light = (rows) => rows.reduce((sum, grey) => sum + grey);
  assert.equal(frames.length, 3);
  assert.ok(
    light(frames[0].subarray(0, 4608)) > 2 * light(frames[0].subarray(4608)),
  );
});

test("a video of the bench shows a pour", async (t) => {
  const tab = await open(t, "scene=bench&scale=0.1");
  await tab.act("share");
  const request = { seconds: 2, width: 96, height: 64, fps: 2 };
  const { frames } = await record(tab, request);
  const moved = gap(frames[0], frames[3]);
  assert.ok(frames.length === 4 && moved > 1, `${frames.length}, ${moved}`);
});

test("the dialog saves a video, shows its progress and cancels", async (t) => {
  const requests = [];
  const prepare = (page) => page.on("request", (one) => requests.push(one));
  const { page, read } = await open(t, "scene=cream", {
    size: "700x600",
    prepare,
  });
  const press = (name) => page.getByRole("button", { name }).click();
  await press("Controls");
  await press("Video");
  await page.getByLabel("Seconds").fill("100");
  const loaded = requests.length;
  await press("Square");
  await page.getByText("Drawing… 0%").waitFor();
  assert.ok(requests.length > loaded, "the muxer came before it was needed");
  await press("Cancel");
  await page.getByText("Cancelled.").waitFor();
  await page.getByLabel("Seconds").fill("0,1");
  const saving = page.waitForEvent("download");
  await press("Upright");
  const { width, height, frames } = decodeVideo(await (await saving).path());
  assert.deepEqual([width, height, frames.length], [1080, 1920, 3]);
  assert.equal((await read()).volumes.length, 3);
});

test("where the browser cannot encode it says so, and the scene goes on", async (t) => {
  const prepare = stub(() => delete window.VideoEncoder);
  const tab = await open(t, "scene=metaballs", { prepare });
  await assert.rejects(record(tab, {}), /This browser cannot encode video/);
  await assert.rejects(record(tab, { fps: 500 }), /fps must be from 1 to 60/);
  const { seconds } = await tab.read();
  while ((await tab.read()).seconds === seconds) await tab.step();
});
