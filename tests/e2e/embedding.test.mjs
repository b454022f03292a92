// The element on someone else's page.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { embed, host, pageWith } from "./host.mjs";
import { watchResources } from "./stubs.mjs";
import {
  assertDrawn,
  BACKENDS,
  decode,
  assertAlike,
  SCENES,
  site,
  stub,
  visit,
} from "./support.mjs";

const watched = { prepare: stub(watchResources) };
const blobs = (attributes) =>
  `<meniscus-scene scene="metaballs" ${attributes}></meniscus-scene>`;

/** Whether the page asks for a frame while the browser shows ten. */
const asksForFrames = (page) =>
  page.evaluate(async () => {
    const before = window.gpu.frameRequests;
    for (let frame = 0; frame < 10; frame++)
      await new Promise(requestAnimationFrame);
    return window.gpu.frameRequests - before > 10;
  });

async function untilQuiet(page) {
  for (let tries = 0; await asksForFrames(page); tries++)
    assert.ok(tries < 20, "frames keep coming");
}

test("it works from another origin, under a strict policy, with every dialog", async (t) => {
  const origin = await host(t, {
    alter: ({ headers }) => (headers["access-control-allow-origin"] = "*"),
  });
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}; img-src 'self' ${origin}; require-trusted-types-for 'script'`;
  const url = await host(t, {
    files: {
      "index.html": pageWith(
        blobs("paused controls scale=0.5"),
        `${origin}meniscus.js`,
      ),
    },
    alter: ({ headers }) => (headers["content-security-policy"] = policy),
  });
  const tab = await visit(t, url, { size: "700x500" });
  await tab.ready();
  assertDrawn(
    decode(await tab.page.locator("canvas").screenshot({ caret: "initial" })),
  );
  assert.equal(
    await tab.link(),
    `${origin}index.html?scene=metaballs&format=2&paused=true`,
  );
  for (const name of ["QR code", "Embed", "Save PNG", "Video"]) {
    await tab.page.getByRole("button", { name }).click();
    await tab.page
      .getByRole("dialog")
      .getByRole("button", { name: "Close" })
      .click();
  }
});

test("it follows its attributes, and says when its link changes", async (t) => {
  const tab = await visit(
    t,
    await embed(t, blobs('paused count="5" body="teal"')),
  );
  await tab.ready();
  const seen = await tab.run(async (scene) => {
    const seen = [];
    scene.addEventListener("change", () =>
      seen.push(new URL(scene.link()).search),
    );
    for (const change of [
      () => scene.setAttribute("count", " 3 "),
      () => scene.removeAttribute("body"),
      () => scene.setAttribute("class", "nothing-to-the-scene"),
      () => document.body.prepend(scene),
      () => scene.set({ count: 4 }),
    ]) {
      change();
      await new Promise(requestAnimationFrame);
    }
    scene.setAttribute("scene", "xylophone");
    await scene.ready;
    return [...seen, "strikes" in (await scene.read())];
  });
  assert.deepEqual(seen, [
    "?scene=metaballs&format=2&body=008080&count=3&paused=true",
    "?scene=metaballs&format=2&count=3&paused=true",
    "?scene=metaballs&format=2&count=4&paused=true",
    "?scene=xylophone&format=2&paused=true",
    true,
  ]);
});

test("bad calls throw an Error that names the cause, and change nothing", async (t) => {
  const tab = await visit(t, await embed(t, blobs("paused")));
  await tab.ready();
  const link = await tab.link();
  await assert.rejects(
    tab.set({ count: 2, colour: "red" }),
    /Error: There is no option called “colour”/,
  );
  await assert.rejects(
    tab.set({ body: "plaid" }),
    /Error: body: “plaid” is not a colour/,
  );
  await assert.rejects(tab.act("explode"), /Error: .*“explode”/);
  await assert.rejects(tab.act("seek", { seconds: "soon" }), /Error: seconds/);
  await assert.rejects(
    tab.snapshot(1e6, 10),
    /Error: width must be from 1 to 4096/,
  );
  assert.equal(await tab.link(), link);
});

test("its background, or its poster, shows before the wasm arrives", async (t) => {
  const page = pageWith(
    blobs('background="0a8" style="width: 100px"') + blobs('poster="icon.svg"'),
  );
  const never = new Promise(() => {});
  const url = await host(t, {
    files: { "index.html": page },
    alter: ({ name }) => name.endsWith(".wasm") && never,
  });
  const tab = await visit(t, url, { allow: /net::ERR_/ });
  await tab.page.getByRole("progressbar").first().waitFor();
  assert.deepEqual((await tab.picture()).at(20, 20), [0, 170, 136, 255]);
  assert.ok(await tab.page.locator('.poster img[src="icon.svg"]').isVisible());
});

test("it loads near the viewport, and draws only while in it", async (t) => {
  const url = await embed(
    t,
    `<div style="height: 3000px"></div>${blobs('scale="0.25"')}`,
  );
  const { page, ready } = await visit(t, url, watched);
  await untilQuiet(page);
  assert.equal(
    await page.evaluate(() =>
      performance.getEntries().some(({ name }) => /wasm$/.test(name)),
    ),
    false,
  );
  await page.evaluate(() => scrollTo(0, 3000));
  await ready();
  assert.ok(await asksForFrames(page));
  await page.evaluate(() => scrollTo(0, 0));
  await untilQuiet(page);
});

for (const backend of BACKENDS) {
  const still = (attributes = "") =>
    blobs(`paused backend="${backend}" ${attributes}`);

  test(`${backend}: it draws once it is given a size`, async (t) => {
    const body = `<details>${still()}</details>${still('style="display: none"')}${still('style="height: 0"')}`;
    const { page } = await visit(t, await embed(t, body));
    for (const scene of await page.locator("meniscus-scene").all()) {
      await scene.evaluate(async (scene) => {
        await scene.read();
        scene.closest("details")?.setAttribute("open", "");
        scene.style.cssText = "";
        scene.scrollIntoView();
        await scene.ready;
      });
      assertDrawn(decode(await scene.screenshot()));
    }
  });

  test(`${backend}: its size holds with no CSS height, and it follows the pixel ratio`, async (t) => {
    const prepare = stub(() => {
      const { observe } = ResizeObserver.prototype;
      ResizeObserver.prototype.observe = function (target, options) {
        if (options?.box === "device-pixel-content-box")
          throw new TypeError("as in Safari");
        observe.call(this, target, options);
      };
    });
    const tab = await visit(t, await embed(t, still()), {
      deviceScaleFactor: 2,
      prepare,
    });
    const screen = await tab.page.context().newCDPSession(tab.page);
    for (const [width, ratio] of [
      [320, 2],
      [160, 2],
      [320, 2],
      [320, 1],
      [320, 1.5],
    ]) {
      await screen.send("Emulation.setDeviceMetricsOverride", {
        width,
        // Chromium announces an emulated ratio only along with a new window size.
        height: 200 * ratio,
        deviceScaleFactor: ratio,
        mobile: false,
      });
      const height = (width * 9) / 16;
      await tab.page
        .locator(`canvas[width="${width * ratio}"][height="${height * ratio}"]`)
        .waitFor();
      await tab.settle();
      assert.deepEqual(
        await tab.run((scene) => [scene.offsetWidth, scene.offsetHeight]),
        [width, height],
      );
    }
  });

  test(`${backend}: twenty on a page share one device, and each shows its own picture`, async (t) => {
    const all = Array.from({ length: 20 }, (_, index) =>
      still(
        `seed="${index}" style="width: ${100 + 10 * (index % 3)}px; height: ${60 + 20 * (index % 2)}px"`,
      ),
    );
    const { page } = await visit(t, await embed(t, all.join("")), watched);
    for (const index of [0, 1, 10, 11, 19, 0]) {
      const scene = page.locator("meniscus-scene").nth(index);
      const snapshot = await scene.evaluate(async (scene) => {
        scene.scrollIntoView();
        await scene.ready;
        const bytes = await (await scene.snapshot()).arrayBuffer();
        while (!(await scene.read()).still)
          await new Promise(requestAnimationFrame);
        return [...new Uint8Array(bytes)];
      });
      const shown = decode(await scene.screenshot());
      assertDrawn(shown);
      assertAlike(shown, decode(Buffer.from(snapshot)), 0.5);
    }
    assert.deepEqual(
      await page.evaluate(() => [
        window.gpu.open(),
        window.gpu.memories.length,
      ]),
      [1, 1],
    );
  });

  test(`${backend}: mounting and removing it fifty times gives everything back`, async (t) => {
    const tab = await visit(
      t,
      await embed(t, still('style="width: 64px"')),
      watched,
    );
    await tab.ready();
    const [early, late] = await tab.run(async (keeper) => {
      const use = [];
      for (let round = 1; round <= 50; round++) {
        const scene = keeper.cloneNode();
        scene.setAttribute("scene", round % 10 ? "metaballs" : "cream");
        document.body.append(scene);
        await scene.ready;
        // Waits for the GPU, whose backlog would otherwise count as growth.
        await scene.snapshot({ width: 4 });
        scene.remove();
        await new Promise(requestAnimationFrame);
        if (round % 20 === 10)
          use.push([
            window.gpu.live.size,
            window.gpu.memories[0].buffer.byteLength,
          ]);
      }
      keeper.remove();
      return [use[0], use.at(-1)];
    });
    assert.ok(
      late[0] <= early[0] + 20 && late[1] <= early[1] + 2 ** 18,
      `${early} grew to ${late}`,
    );
    await tab.page.waitForFunction(() => window.gpu.open() === 0);
  });
}

test("the example page shows every scene", async (t) => {
  const { page } = await visit(t, `${site.url}example.html`, {
    size: "240x160",
    reducedMotion: "reduce",
  });
  const shown = [];
  for (const scene of await page.locator("meniscus-scene").all()) {
    await scene.evaluate((scene) => (scene.scrollIntoView(), scene.ready));
    assertDrawn(decode(await scene.locator(".surface").screenshot()));
    shown.push(await scene.getAttribute("scene"));
  }
  assert.deepEqual(shown.sort(), SCENES.map(({ id }) => id).sort());
});

test("labels are readable while a web font is late or missing, and take it when it comes", async (t) => {
  const font = await readFile(
    "/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf",
  ).catch(() => {});
  if (!font) return t.skip("needs the DejaVu fonts");
  let deliver;
  const delivery = new Promise((resolve) => (deliver = resolve));
  const pageFor = (file) =>
    pageWith(`<style>@font-face { font-family: "DejaVu Sans Condensed"; src: url(${file}) }</style>
      <meniscus-scene scene="bench" scale="1"></meniscus-scene>`);
  const url = await host(t, {
    files: {
      "late.html": pageFor("font.ttf"),
      "missing.html": pageFor("none.ttf"),
      "font.ttf": font,
    },
    alter: ({ name }) => name === "font.ttf" && delivery,
  });
  const prepare = stub(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      const inked = () =>
        this.getImageData(
          0,
          0,
          this.canvas.width,
          this.canvas.height,
        ).data.join();
      const before = text === "HCl" && inked();
      fillText.call(this, text, ...place);
      if (before && before !== inked())
        window.labelWidth = this.measureText(text).width;
    };
  });
  const open = (name, allow) =>
    visit(t, url + name, { size: "96x60", blind: true, prepare, allow });
  // Which font stands in is the browser's choice, and it may change once a download has failed.
  const widthOn = async ({ page }) =>
    (await page.waitForFunction(() => window.labelWidth)).jsonValue();
  assert.ok((await widthOn(await open("missing.html", /404/))) > 100);
  const late = await open("late.html");
  const standIn = await widthOn(late);
  assert.ok(standIn > 100);

  deliver();
  const own = await late.page.evaluate(async () => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    const font = '700 100px "DejaVu Sans Condensed"';
    await document.fonts.load(font);
    context.font = font;
    return context.measureText("HCl").width;
  });
  assert.notEqual(own, standIn);
  await late.page.waitForFunction((own) => window.labelWidth === own, own);
});
