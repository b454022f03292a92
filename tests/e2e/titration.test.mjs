// A whole titration by the controls alone, with a mouse and with a finger.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertNoViolation } from "./axe.mjs";
import { openScene } from "./support.mjs";

const VISITORS = {
  "on a desktop": { size: "1280x800" },
  "on a phone": { size: "390x844", hasTouch: true, isMobile: true },
};
/** Of H₂C₂O₄·2H₂O. */
const GRAMS_PER_MOLE = 126.07;

async function openLab(t, query, options) {
  const tab = await openScene(t, `scene=bench&${query}`, {
    view: "page",
    blind: true,
    ...options,
  });
  const { page } = tab;
  const use = (target) => (options.hasTouch ? target.tap() : target.click());
  const lab = page.locator(".lab");
  return {
    ...tab,
    lab,
    use,
    press: (name) => use(page.getByRole("button", { name, exact: true })),
    choose: (name) => use(page.getByRole("radio", { name })),
    open: (name) => use(page.locator("summary", { hasText: name })),
    /** The panel's text, once it has caught up with the scene. */
    text: async (target) => (await tab.read(), target.textContent()),
  };
}

for (const [where, options] of Object.entries(VISITORS)) {
  test(`${where}, NaOH is standardised against weighed oxalic acid to 0.5%`, async (t) => {
    const { page, lab, press, choose, open, text } = await openLab(
      t,
      "",
      options,
    );
    await open("Glassware");
    await press("Clear the bench");
    await press("Add a 50 mL burette");
    await open("Laboratory");
    await lab.getByLabel("Concentration in mol/L").fill("0,0968");
    await page.keyboard.press("Enter");
    await press("Fill with NaOH");
    await press("Add a 100 mL conical flask");
    await press("Stand flask under it");

    await press("Add a 250 mL volumetric flask");
    await press("Put on balance");
    await press("Tare");
    await choose(/oxalic acid/);
    for (const grams of ["1,5", "80 mg"]) {
      await lab.getByLabel("Mass of solid").fill(grams);
      await press("Add solid");
    }
    const grams = parseFloat(
      await text(lab.getByLabel("Balance", { exact: true })),
    );
    await press("Take off balance");
    await press("Make up to mark");
    await press("Stopper, invert");
    await lab.getByLabel("Vessel to pipette into").selectOption("flask");
    await press("Pipette");

    await lab.getByLabel("Vessel to measure").selectOption("flask");
    await choose(/phenolphthalein/);
    for (let drops = 0; drops < 3; drops++) await press("1 drop");
    const burette = lab.getByRole("region", { name: "Burette" });
    const level = async () =>
      parseFloat(await text(burette.locator(".reading b")));
    const isPink = async () =>
      (await text(lab.locator(".color"))).includes("pink");
    const first = await level();
    while ((await level()) - first < 25) await press("Run 1 mL");
    assert.equal(await isPink(), false);
    while (!(await isPink())) await press("Run a drop");
    const last = await level();

    const found =
      (2 * (grams / GRAMS_PER_MOLE) * (25 / 250) * 1000) / (last - first);
    const error = found / 0.0968 - 1;
    t.diagnostic(
      `${grams} g and ${last - first} mL: ${(100 * error).toFixed(2)}% out`,
    );
    assert.ok(Math.abs(error) < 0.005);

    await page.reload();
    const downloading = page.waitForEvent("download");
    await press("Download CSV");
    const csv = await readFile(await (await downloading).path(), "utf8");
    const rows = csv
      .trim()
      .split("\r\n")
      .map((row) => row.split(","));
    assert.deepEqual(
      [rows[0][3], Number(rows[1][3]), Number(rows.at(-1)[3])],
      ["burette reading (mL)", first, last],
    );
  });
}

test("the lesson hides its volumes from sight alone, and its tap runs by keys until it is shut", async (t) => {
  const { page, lab, act, step, link, text, press, open } = await openLab(
    t,
    "lesson=standardise&picked=flask",
    { size: "390x844" },
  );
  const level = lab
    .getByRole("region", { name: "Burette" })
    .locator(".reading b");
  assert.equal(await text(level), "0.35 mL");
  assert.equal((await level.boundingBox()).width, 1);
  assert.match(await lab.ariaSnapshot(), /0\.35 mL/);
  assert.equal(await page.getByRole("slider", { name: "Pour" }).count(), 0);

  const before = await link();
  await lab.getByRole("slider", { name: "Burette tap" }).press("End");
  await level.filter({ hasText: /^[1-9]/ }).waitFor();
  await page.keyboard.press("Home");
  const stopped = await text(level);
  await page.waitForTimeout(600);
  assert.equal(await text(level), stopped);
  await act("undo");
  assert.equal(await link(), before);

  await open("Instruments on the bench");
  await lab.getByRole("checkbox", { name: "stop clock" }).check();
  await press("Start clock");
  await step(90);
  await lab.getByText(/^0:(?!00)\d\d$/).waitFor();
  await press("Stop clock");
  assert.match(await link(), /clock=[1-9]/);
  await assertNoViolation(page, "the lesson");
});
