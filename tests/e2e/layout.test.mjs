// The shelf of glassware, through the panel and by finger.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openScene } from "./support.mjs";

const ids = async (tab) => (await tab.read()).vessels.map(({ id }) => id);

test("a visitor clears the bench, takes glassware, pours, puts one away, and reloads", async (t) => {
  const options = { view: "page", size: "900x700", blind: true };
  const tab = await openScene(t, "scene=bench&lab&paused", options);
  const { page } = tab;
  const press = (name) =>
    page.getByRole("button", { name, exact: true }).click();
  await page.locator("summary", { hasText: "Glassware" }).click();
  await press("Clear the bench");
  assert.deepEqual(await ids(tab), []);
  await press("1 mL");
  await page.getByText("The bench is empty.").first().waitFor();

  for (const name of ["250 mL beaker", "100 mL conical flask", "50 mL beaker"])
    await press(`Add a ${name}`);
  await press("1 mL");
  await page.getByLabel("Vessel to pour into").selectOption("flask");
  assert.equal(
    await page.getByLabel("Vessel to measure").inputValue(),
    "beaker-2",
  );
  await tab.act("pourInto", { vessel: "flask", ml: 1 });
  await press("Put away");
  assert.deepEqual(await ids(tab), ["beaker", "flask"]);
  await tab.act("undo");
  assert.deepEqual(await ids(tab), ["beaker", "flask", "beaker-2"]);

  const { search, hash } = new URL(await tab.link());
  const again = await openScene(t, search.slice(1) + hash, options);
  const row = ({ id, size, x, z, ml }) => [id, size, x, z, ml];
  const [before, after] = [
    (await tab.read()).vessels.map(row),
    (await again.read()).vessels.map(row),
  ];
  assert.deepEqual(after, before);
  assert.deepEqual(
    after.map((row) => [row[1], row[4]]),
    [
      [250, 0],
      [100, 1],
      [50, 0],
    ],
  );
});

test("a finger drags the picked vessel across the table", async (t) => {
  const tab = await openScene(t, "scene=bench&layout=beaker_100_10_0", {
    blind: true,
    hasTouch: true,
  });
  const screen = await tab.page.context().newCDPSession(tab.page);
  const touch = (type, ...xs) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((x) => ({ x, y: 100 })),
    });
  await touch("touchStart", 160);
  for (const x of [180, 200, 220]) await touch("touchMove", x);
  await touch("touchEnd");
  const [{ x, z }] = (await tab.settle()).vessels;
  // 60 of 200 pixels, at 35 degrees and 280 mm away, are 53 mm.
  assert.ok(Math.abs(x - 63) < 2 && Math.abs(z) < 1, `${x}, ${z}`);
});
