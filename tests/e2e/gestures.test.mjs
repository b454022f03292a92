// Wheels and fingers: what belongs to the scene, and what to the page round it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embed } from "./host.mjs";
import { openScene, visit } from "./support.mjs";

const LONG = '<div style="height: 3000px"></div>';
const BENCH =
  '<meniscus-scene scene="bench" scale="0.2" style="height: 200px"></meniscus-scene>';
const scrolled = (page) => page.evaluate(() => scrollY);

async function touches(page) {
  const browser = await page.context().newCDPSession(page);
  return (type, ...points) =>
    browser.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
}

test("the wheel scrolls the page until the visitor clicks the scene", async (t) => {
  const tab = await visit(t, await embed(t, BENCH + LONG), { blind: true });
  const { page } = tab;
  await tab.ready();
  const link = await tab.link();
  await page.mouse.move(20, 60);
  await page.mouse.wheel(0, 30);
  await page.waitForFunction(() => scrollY === 30);
  assert.equal(await tab.link(), link);

  await page.mouse.click(10, 10);
  await page.mouse.wheel(0, -100);
  await page.waitForFunction(
    (link) => document.querySelector("meniscus-scene").link() !== link,
    link,
  );
  assert.equal(await scrolled(page), 30);
});

test("a full view in a frame leaves the wheel to the page too", async (t) => {
  const frame =
    '<iframe src="index.html?scene=bench&view=full&scale=0.2"></iframe>';
  const { page } = await visit(t, await embed(t, frame + LONG), {
    blind: true,
  });
  await page.frameLocator("iframe").locator("canvas").waitFor();
  await page.mouse.move(200, 20);
  await page.mouse.wheel(0, 30);
  await page.waitForFunction(() => scrollY === 30);
});

test("a swipe scrolls the page until the visitor taps the scene", async (t) => {
  const tab = await visit(t, await embed(t, BENCH + LONG), {
    blind: true,
    hasTouch: true,
    isMobile: true,
  });
  const { page } = tab;
  await tab.ready();
  const touch = await touches(page);
  async function swipeUp() {
    await touch("touchStart", [10, 120]);
    for (let y = 110; y >= 40; y -= 10) await touch("touchMove", [10, y]);
    // Cancelled, so that no fling follows.
    await touch("touchCancel");
  }
  await swipeUp();
  await page.waitForFunction(() => scrollY > 20);

  // The compositor may still be bringing the last of that swipe.
  for (let frame = 0; frame < 5; frame++) await tab.step();
  await page.evaluate(() => scrollTo(0, 0));
  await page.touchscreen.tap(10, 10);
  await tab.settle();
  const link = await tab.link();
  await swipeUp();
  await tab.settle();
  assert.notEqual(await tab.link(), link);
  assert.equal(await scrolled(page), 0);
});

test("a scene that fills a phone gives the page the swipe after a long one", async (t) => {
  const tab = await visit(
    t,
    await embed(t, BENCH.replace("200px", "100vh") + LONG),
    {
      blind: true,
      hasTouch: true,
      isMobile: true,
      size: "320x560",
    },
  );
  await tab.ready();
  const touch = await touches(tab.page);
  async function swipeUp(length) {
    await touch("touchStart", [10, 300]);
    for (let step = 1; step <= 5; step++)
      await touch("touchMove", [10, 300 - (length * step) / 5]);
    await touch("touchEnd");
  }
  await tab.page.touchscreen.tap(10, 10);
  for (const length of [50, 50, 250]) {
    await swipeUp(length);
    await tab.settle();
  }
  assert.equal(await scrolled(tab.page), 0);
  // This one flings the scene out of view, where it draws nothing and so cannot be waited for.
  await swipeUp(250);
  await tab.page.waitForFunction(() => scrollY > 100);
});

test("a second finger, a reset in a drag and a cancel leave no drag stuck", async (t) => {
  const tab = await openScene(t, "scene=bench&scale=0.25", {
    blind: true,
    hasTouch: true,
  });
  const touch = await touches(tab.page);
  const opening = await tab.settle();
  await touch("touchStart", [200, 20]);
  await touch("touchMove", [220, 24]);
  await touch("touchStart", [220, 24], [280, 30]);
  await tab.step();
  await tab.act("reset");
  await touch("touchMove", [230, 24], [300, 30]);
  await touch("touchCancel");
  const after = await tab.settle();
  assert.deepEqual(after.vessels, opening.vessels);

  const link = await tab.link();
  await tab.page.mouse.move(200, 20);
  await tab.page.mouse.move(300, 40);
  await tab.settle();
  assert.equal(await tab.link(), link, "hovering moved the camera");
  await touch("touchStart", [200, 20]);
  await touch("touchMove", [260, 20]);
  await touch("touchEnd");
  await tab.settle();
  assert.notEqual(await tab.link(), link, "a new drag did nothing");
});
