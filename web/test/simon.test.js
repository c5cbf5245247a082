import assert from "node:assert/strict";
import { test } from "node:test";
import { SMALL, download, fixSeeds, newPage, press, pressUntil, visit, waitForTitle } from "./harness.js";
import { Visitor } from "./visitor.js";

/** With seed 0 the first digit is 6 and the second is not, so sixes alone pass one round. */
async function setRecord(t, allowed) {
  const page = await newPage(t, SMALL);
  if (allowed) await page.context().grantPermissions(["microphone"]);
  await fixSeeds(page);
  await page.addInitScript(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = (wish) => (window.microphone = ask(wish));
    window.saved = () => localStorage["breadboard-arcade/save.ron"] ?? "";
  });
  await visit(page, "?game=simon");
  await waitForTitle(page);
  await press(page, "z");
  await pressUntil(page, "6", () => window.saved().includes("ticks"));
  assert.equal(await page.evaluate(() => window.microphone), undefined, "the player is asked first");
  await pressUntil(page, "z", () => window.saved().includes("peak"));
  return page;
}

async function exportScores(page) {
  const visitor = new Visitor(page);
  await visitor.press("Escape");
  await visitor.choose("Scoreboard");
  await visitor.pointAt("Export the scores \\(CSV\\)");
  return download(page, "Enter");
}

test("a record is screamed into the microphone, which is then let go, and the scores download", async (t) => {
  const page = await setRecord(t, true);
  await pressUntil(page, "0", async () => !(await window.microphone).active);
  assert.match(await exportScores(page), /\n\d{4}-\d\d-\d\dT[^,]+,1,1,[\d.]+,1,101\d{3},solo,growing,[1-9]\d*,microphone\n/);
});

test("with the microphone refused, the buttons are mashed instead", async (t) => {
  assert.match(await exportScores(await setRecord(t, false)), /,[1-9]\d*,buttons\n/);
});
