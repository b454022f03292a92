import assert from "node:assert/strict";
import axe from "axe-core";

export async function assertNoViolation(page, where) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`),
  );
  assert.deepEqual(found, [], where);
}
