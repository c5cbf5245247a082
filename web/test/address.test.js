// Links, reloading and the browser's Back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readSource, writeSource } from "./editing.js";
import { SMALL, cartridgeLink, visit } from "./harness.js";
import { Visitor } from "./visitor.js";

const LAUNCHER = /^Breadboard Arcade/;
const ENDLESS = "def main():\n    while True: yield 1";

async function open(t, link) {
  const visitor = await Visitor.create(t, SMALL);
  await visit(visitor.page, link);
  return visitor;
}

test("a link that leads nowhere opens the launcher, which says why as text", async (t) => {
  const visitor = await open(t, "?game=<b>dice");
  const isTold = (words) => visitor.page.locator("#news", { hasText: words }).waitFor({ state: "attached" });
  await visitor.sees(LAUNCHER);
  await isTold('unknown game "<b>dice"; did you mean "t3/dice"');
  await visit(visitor.page, cartridgeLink(ENDLESS).slice(0, -9));
  await isTold("damaged or cut off");
  await visitor.sees(LAUNCHER);
});

test("Back leads from a game to the launcher, and from there out of the site", async (t) => {
  const visitor = await open(t, "?game=t3/dice");
  const { page } = visitor;
  const goBack = () => page.evaluate(() => history.back());
  await visitor.sees(/^Dice/);
  await goBack();
  await visitor.sees(LAUNCHER);
  assert.equal(new URL(page.url()).search, "");

  // Leaving by the menu must not leave entries behind for Back to wade through.
  for (let round = 0; round < 2; round++) {
    await visitor.press("Enter");
    await page.waitForURL(/game=t3\/dice/);
    await visitor.press("Escape");
    await visitor.choose("Leave");
    await page.waitForURL((address) => !address.search);
  }
  await page.goBack();
  assert.equal(page.url(), "about:blank");
});

test("after a cartridge's link, a reload returns to what is open: it, its edited source, or another game", async (t) => {
  const visitor = await open(t, cartridgeLink(ENDLESS));
  const { page } = visitor;
  const source = page.getByLabel("Source");
  await visitor.sees(/\nlinked$/);
  await visitor.press("F2");
  await source.waitFor();
  await visitor.reload();
  assert.equal(await readSource(page), ENDLESS);

  await writeSource(page, `${ENDLESS} # mine`);
  await page.waitForURL((address) => !address.hash);
  await visitor.reload();
  assert.equal(await readSource(page), `${ENDLESS} # mine`);

  await visit(page, cartridgeLink(ENDLESS));
  await source.waitFor({ state: "hidden" });
  await visitor.sees(/\nlinked$/);
  await visitor.press("Escape");
  await visitor.choose("Leave");
  await visitor.sees(LAUNCHER);
  await visitor.press("ArrowRight Enter");
  await page.waitForURL((address) => address.search === "?game=profemon" && !address.hash);
  await visitor.reload();
  await visitor.sees(/^Profemon/);
});
