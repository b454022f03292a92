import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { embed, host } from "./host.mjs";
import { BACKENDS, DIST, visit } from "./support.mjs";

const OPTIONS = { size: "900x600", blind: true, serviceWorkers: "allow" };
const LESSONS = JSON.parse(await readFile("target/site/lessons.json", "utf8"));

test("after one visit every lesson opens with no network, and a new release keeps the work", async (t) => {
  let isCut = false;
  const files = {};
  const url = await host(t, {
    files,
    alter: (reply) => isCut && (reply.body = undefined),
  });
  const quick = `${url}?scale=0.05&backend=${BACKENDS[0]}`;
  const { page, run, ready, act, read } = await visit(
    t,
    `${quick}&scene=metaballs`,
    { ...OPTIONS, allow: /404|fetching the script/ },
  );
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await page.waitForFunction(
    async () =>
      (await navigator.serviceWorker.ready).active.state === "activated",
  );

  isCut = true;
  await page.goto(`${url}lessons.html`);
  assert.equal(await page.locator(".cards li").count(), LESSONS.length);
  await page.goto(`${quick}&lesson=vinegar#pupil=Ada`);
  await ready();
  await act("answer", { question: 3, text: "To be sure." });
  await page.getByText("Pipette 25 mL").waitFor();
  await page.reload();
  const work = page.url();
  await ready();
  for (const { id, title, guided } of LESSONS) {
    await run(
      (scene, id) => scene.setAttribute("query", `lesson=${id}&scale=0.05`),
      id,
    );
    await ready();
    const { lab } = await read();
    assert.ok(guided ? lab.task.title === title : lab.instructions, id);
  }

  isCut = false;
  const [index, worker] = await Promise.all(
    ["index.html", "worker.js"].map((name) =>
      readFile(`${DIST}/${name}`, "utf8"),
    ),
  );
  files["index.html"] = index.replace("<body", '<body data-release="2"');
  files["worker.js"] = worker.replace(/(url:"index.html",revision:")/, "$1new");
  await page.goto(`${url}lessons.html`);
  await page.goto(work);
  assert.equal(await page.locator("[data-release]").count(), 0);
  await page.evaluate(
    () =>
      new Promise(
        (done) => (navigator.serviceWorker.oncontrollerchange = () => done()),
      ),
  );
  await page.reload();
  assert.equal(await page.locator("[data-release]").count(), 1);
  await ready();
  assert.equal((await read()).lab.task.questions[3].answer, "To be sure.");
});

test("an embed installs nothing", async (t) => {
  const body = `<meniscus-scene query="scene=metaballs&scale=0.1"></meniscus-scene><iframe src="./?scene=metaballs&view=full&scale=0.1"></iframe>`;
  const { page, ready } = await visit(t, await embed(t, body), OPTIONS);
  await ready();
  await page
    .frameLocator("iframe")
    .locator("meniscus-scene")
    .evaluate((scene) => scene.ready);
  // Twice what the site's own page waits.
  await page.waitForTimeout(4000);
  assert.equal(
    await page.evaluate(
      async () => (await navigator.serviceWorker.getRegistrations()).length,
    ),
    0,
  );
});
