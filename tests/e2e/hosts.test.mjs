// The element under what real pages do to it: their styles, shortcuts, frames and windows.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embed } from "./host.mjs";
import {
  assertAlike,
  assertDrawn,
  BACKENDS,
  decode,
  meanDifference,
  visit,
} from "./support.mjs";

const scene = (id, attributes, inside = "") =>
  `<meniscus-scene scene="${id}" ${attributes}>${inside}</meniscus-scene>`;
const LAB = 'controls scale="0.2" query="lesson=weak-acid"';

async function open(t, body, options) {
  const tab = await visit(t, await embed(t, body), { blind: true, ...options });
  await tab.ready();
  return tab;
}

for (const backend of BACKENDS) {
  for (const place of ["pop-up", "frame"]) {
    test(`${backend}: moved to a ${place} and back, it keeps its work, its panel and its picture`, async (t) => {
      const blobs = scene(
        "metaballs",
        `paused controls backend="${backend}" scale="0.5" style="width: 660px; height: 300px"`,
      );
      const frame = '<iframe width="700" height="320"></iframe>';
      const tab = await open(t, blobs + frame, {
        blind: false,
        size: "720x640",
      });
      const { page } = tab;
      await tab.set({ count: 3 });
      await tab.settle();
      const [link, before] = [await tab.link(), await tab.picture()];

      const opened = place === "pop-up" && page.waitForEvent("popup");
      await tab.run(async (scene, place) => {
        const { document } =
          place === "frame"
            ? frames[0]
            : window.open("", "", "width=720,height=400");
        document.body.append((window.moved = scene));
        await scene.ready;
      }, place);
      const there = (await opened) || page.frameLocator("iframe");
      const picture = async () =>
        decode(await there.locator(".surface").screenshot());
      assert.equal(await page.evaluate(() => window.moved.link()), link);
      assertAlike(await picture(), before, 1);

      await there.getByRole("button", { name: "Lava" }).click();
      await page.evaluate(async () => {
        while (!(await window.moved.read()).still)
          await new Promise((done) => setTimeout(done, 20));
      });
      assert.ok(meanDifference(await picture(), before) > 3);
      await there.getByRole("button", { name: "Embed" }).click();
      await there.getByRole("button", { name: "Close" }).click();

      await page.evaluate(
        () => (document.body.prepend(window.moved), window.moved.ready),
      );
      assertDrawn(await tab.picture());
      await page.getByRole("button", { name: "Lava" }).waitFor();
    });
  }
}

test("a click lands where it is seen to, under any transform", async (t) => {
  const marks = [0.7, 0.45, 0.85].map(
    (x) => `<b style="position: absolute; left: ${100 * x}%; top: 58%"></b>`,
  );
  const bench = scene("bench", 'scale="0.2"', marks.join(""));
  const tab = await open(
    t,
    `<main style="width: 320px; margin: 200px">${bench}</main>`,
    { size: "720x600" },
  );
  async function picks(style) {
    await tab.page
      .locator("main")
      .evaluate((main, style) => Object.assign(main.style, style), style);
    const picked = [];
    for (const mark of await tab.page.locator("meniscus-scene > b").all()) {
      const { x, y } = await mark.evaluate((mark) =>
        mark.getBoundingClientRect().toJSON(),
      );
      await tab.page.mouse.click(x, y);
      picked.push((await tab.settle()).picked);
    }
    return picked;
  }
  const expected = await picks({});
  assert.ok(new Set(expected).size >= 3, String(expected));
  for (const transform of [
    "scale(0.5)",
    "translate(30px, 20px) rotate(130deg)",
    "scale(-1.5, 1) skewX(20deg)",
    "perspective(400px) rotateY(40deg)",
  ])
    assert.deepEqual(await picks({ transform }), expected, transform);
  assert.deepEqual(
    await picks({ transform: "", zoom: "0.6" }),
    expected,
    "zoom",
  );
});

test("the panel is the same under a small root font, right-to-left text and a theme's type", async (t) => {
  const tab = await open(t, scene("bench", `${LAB} style="height: 600px"`), {
    size: "900x600",
  });
  const panel = async () =>
    decode(await tab.page.locator(".panel").screenshot());
  await tab.page.getByRole("button", { name: "1 mL", exact: true }).waitFor();
  const before = await panel();
  assertDrawn(before);
  for (const change of [
    () => (document.documentElement.style.fontSize = "62.5%"),
    () => (document.documentElement.dir = "rtl"),
    () =>
      (document.body.style.cssText =
        "font: italic bold 30px/3 serif; text-align: center; text-transform: uppercase; letter-spacing: 3px; word-spacing: 9px; text-indent: 2em; white-space: pre; color: red; text-shadow: 1px 1px red"),
  ]) {
    await tab.page.evaluate(change);
    assertAlike(await panel(), before, 0.01);
  }
});

test("keys that a scene or a field uses do not reach the page, and others do", async (t) => {
  const tab = await open(t, scene("xylophone", 'controls scale="0.2"'), {
    size: "900x600",
  });
  const { page } = tab;
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["keydown", "keypress", "keyup"])
      addEventListener(type, ({ key }) => window.heard.push(key));
  });
  async function heard(target, ...keys) {
    await target.focus();
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => [...new Set(window.heard.splice(0))]);
  }
  assert.deepEqual(
    await heard(page.locator(".surface"), "a", "s", "ArrowUp", "/"),
    ["/"],
  );
  await tab.step();
  assert.ok((await tab.read()).strikes >= 2);
  assert.deepEqual(
    await heard(page.getByRole("textbox").first(), "j", "/", " "),
    [],
  );
  assert.deepEqual(
    await heard(page.getByRole("slider").first(), "ArrowLeft", "j", "z"),
    ["z"],
  );
  assert.deepEqual(
    await heard(
      page.getByRole("button", { name: "Reset", exact: true }),
      " ",
      "k",
      "x",
    ),
    ["x"],
  );
});

test("a course site's sandbox lets a pupil dose and answer, by button and by Enter", async (t) => {
  const frame = `<iframe sandbox="allow-scripts allow-same-origin" width="900" height="700"
    src="index.html?scene=bench&scale=0.2&lab&flask=10+HCl:0.0737&picked=flask"></iframe>`;
  const { page } = await visit(t, await embed(t, frame), {
    blind: true,
    size: "920x720",
  });
  const lab = page.frameLocator("iframe").locator(".lab");
  await lab.getByText("Set up your own lesson").click();
  await lab.getByRole("button", { name: "Make flask an unknown" }).click();
  const answer = lab.getByLabel("Unknown in flask");
  await answer.fill("0.1");
  await lab.getByRole("button", { name: "Check" }).click();
  await lab.getByText("Not yet").waitFor();
  await answer.fill("0.074");
  await answer.press("Enter");
  await lab.locator(".verdict").getByText("Right").waitFor();
});

test("a short or narrow element leaves room for both its scene and its panel", async (t) => {
  const tab = await open(t, scene("metaballs", "paused controls"), {
    size: "900x700",
  });
  for (const [width, height] of [
    [280, 200],
    [320, 320],
    [600, 240],
    [900, 160],
    [280, 0],
    [900, 0],
  ]) {
    await tab.run(
      (scene, css) => (scene.style.cssText = css),
      `width: ${width}px; ${height ? `height: ${height}px` : ""}`,
    );
    const whole = await tab.page.locator("meniscus-scene").boundingBox();
    for (const part of [".surface", ".panel"]) {
      const box = await tab.page.locator(part).boundingBox();
      const fits =
        box.y + box.height <= whole.y + whole.height + 1 &&
        box.x + box.width <= width + 1;
      assert.ok(
        box.height >= 80 && fits,
        `${part} in ${width} x ${height}: ${JSON.stringify(box)}`,
      );
    }
    for (const name of ["Lava", "Copy link"])
      await tab.page.getByRole("button", { name }).click({ trial: true });
  }
});

test("a transparent backdrop shows the page under it, and leaves it the clicks", async (t) => {
  const over =
    'style="position: absolute; inset: 0; width: 100%; height: 100%; border: 0"';
  const under =
    '<style>html { background: #f0f }</style><a href="#followed">Link</a>';
  for (const layer of [
    scene("metaballs", `paused background="transparent" ${over}`),
    `<iframe ${over} src="index.html?scene=metaballs&view=full&paused&background=transparent"></iframe>`,
  ]) {
    const { page } = await visit(t, await embed(t, under + layer), {
      colorScheme: "dark",
    });
    const isFrame = layer.startsWith("<iframe");
    await (isFrame ? page.frameLocator("iframe") : page)
      .locator("meniscus-scene")
      .evaluate((scene) => scene.ready);
    const picture = decode(await page.screenshot());
    assertDrawn(picture);
    assert.deepEqual(picture.at(2, 100), [255, 0, 255, 255]);
    if (isFrame) continue;
    await page.mouse.click(10, 10);
    await page.waitForURL(/#followed$/);
  }
});
