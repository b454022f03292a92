// A reaction followed through the panel, and its picture on each back end.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { BACKENDS, meanDifference, openScene } from "./support.mjs";

test("a pupil finds magnesium, collects its gas against the clock, and takes the table home", async (t) => {
  const options = { view: "page", size: "390x844", blind: true };
  const query = "lab&picked=flask&flask=40+HCl:1&with-flask=bath:25";
  const tab = await openScene(t, query, options);
  const { page } = tab;
  const press = (name) =>
    page.getByRole("button", { name, exact: true }).click();
  const search = page.getByRole("searchbox", { name: "Find a reagent" });
  const offered = () =>
    page.getByRole("radiogroup", { name: "Reagent" }).getByRole("radio");

  await search.fill("Copper Sulphate");
  assert.equal(await offered().count(), 1);
  await search.fill("unobtainium");
  await page.getByText("No reagent on the shelf matches that.").waitFor();
  await search.fill("mg");
  await search.press("Enter");
  await page.getByText("Heat and gas").click();
  await page.getByRole("checkbox", { name: "gas syringe" }).check();
  await page.getByLabel("Mass of solid in g").fill("48,6 mg");
  await press("Add solid");
  await press("Start clock");
  await page.getByLabel("Time to skip in seconds").fill("10 min");
  await press("Skip");
  // Two millimoles, at 24.465 L/mol.
  await page.getByText("48.9 mL").waitFor();
  await page.getByText("10:00.0").waitFor();

  await page.getByRole("radio", { name: "Time", exact: true }).check();
  await page.getByRole("radio", { name: /^Gas/ }).check();
  await page.getByRole("img", { name: /^Gas over 600 s.*48.9/ }).waitFor();
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download CSV" }).click();
  const rows = (await readFile(await (await saving).path(), "utf8")).split(
    "\r\n",
  );
  assert.match(rows[0], /time \(s\),Temperature \(°C\),.*Gas \(mL\),Mass lost/);
  assert.equal(rows.at(-2), "600,25,0,48.92,0.004");
});

for (const backend of BACKENDS) {
  test(`${backend}: bubbles rise through the liquid, and the clock turns it blue`, async (t) => {
    const beaker = "layout=beaker_50_0_0&camera=0_5_70_0_18_0_35&beaker=40";
    const options = { backend, size: "96x96" };
    const tab = await openScene(t, `${beaker}+HCl:1`, options);
    const clear = await tab.snapshot(96, 96);
    await tab.act("add", { reagent: "Mg", grams: 0.2 });
    const fizzing = await tab.snapshot(96, 96);
    await tab.step(6);
    assert.ok(meanDifference(clear, fizzing) > 2);
    assert.ok(meanDifference(fizzing, await tab.snapshot(96, 96)) > 0.3);

    await tab.act("empty");
    for (const [reagent, molarity] of Object.entries({
      KI: 0.2,
      starch: 0.001,
      HCl: 0.3,
      H2O2: 0.1,
    }))
      await tab.act("add", { reagent, molarity, ml: 10 });
    await tab.act("wait", { seconds: 0.3 });
    const [red, , blue] = (await tab.snapshot(96, 96)).at(42, 46);
    assert.ok(blue > red + 40, `${red} of red and ${blue} of blue`);
  });
}
