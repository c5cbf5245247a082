// A phone's player, who has only fingers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cartridgeLink, fixSeeds, visit, waitForFrames } from "./harness.js";
import { traceOf } from "./native.js";
import { Visitor } from "./visitor.js";

const UPRIGHT = { width: 390, height: 844 };
const SIDEWAYS = { width: 844, height: 390 };

async function openFromLauncher(t, size, title) {
  const phone = await Visitor.create(t, size, { hasTouch: true, isMobile: true, deviceScaleFactor: 1.25 });
  await fixSeeds(phone.page);
  await visit(phone.page);
  await phone.sees(/^Breadboard Arcade/);
  await phone.tap(title);
  await phone.sees(new RegExp(`^${title}\n`));
  return phone;
}

/** The game's own summary of every tick so far, from its replay. */
async function history(t, phone) {
  await phone.tap("Menu");
  await phone.tap("Save and share");
  return traceOf(t, await phone.receive(() => phone.tap("Save a replay"))).map(({ state }) => state);
}

/** Two dozen frames, which are at least as many ticks. */
async function playOn(phone) {
  for (let pair = 0; pair < 12; pair++) await waitForFrames(phone.page);
}

for (const [way, size] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`the T3 is played on its own buttons, ${way}`, async (t) => {
    const phone = await openFromLauncher(t, size, "Tic Tac");
    await phone.tap("A");
    await phone.sees(/Your turn/);
    for (const control of ["Down", "Left", "A"]) await phone.tap(control);
    const states = await history(t, phone);
    assert.equal(states.at(-1).board[6], 1);
  });

  test(`Simon's digits are tapped on a keypad, ${way}`, async (t) => {
    const phone = await openFromLauncher(t, size, "Simon");
    await phone.tap("A");
    await phone.sees(/Round 1: type/);
    await phone.tap("Digit 6");
    await phone.sees(/Round 2/);
  });

  test(`Profemon's joystick leads to the campus and walks there, ${way}`, async (t) => {
    const phone = await openFromLauncher(t, size, "Profemon");
    await phone.tap("A");
    await phone.hold(["Right"], () => playOn(phone));
    const walk = (await history(t, phone)).map(({ players }) => players[0]).filter(({ screen }) => screen === "campus");
    assert.notDeepEqual(walk.at(-1), walk[0]);
  });

  test(`a card's UID is typed on the phone's own keyboard, ${way}`, async (t) => {
    const phone = await openFromLauncher(t, size, "Profemon");
    await phone.tap("Up");
    await phone.tap("A");
    await phone.tap("Type UID");
    await phone.answer("UID", " 0a:1b:2c:3d ");
    await phone.page.waitForFunction(() => localStorage["breadboard-arcade/save.ron"]?.includes("0A 1B 2C 3D"));
    assert.match(await phone.read(), /^Profemon\n/);
  });

  test(`Loser Corps runs, jumps and fires under three fingers at once, and rewinds, ${way}`, async (t) => {
    const phone = await openFromLauncher(t, size, "Loser Corps");
    for (const control of ["A", "A"]) await phone.tap(control);
    await playOn(phone);
    await phone.hold(["Right", "A", "B"], () => playOn(phone));
    const heroes = (await history(t, phone)).flatMap(({ players }) => players?.[0] ?? []);
    assert.ok(heroes.some(({ vx, vy, shots }) => vx > 0 && vy < 0 && shots.length > 0));
    for (const row of ["Saved as loser-corps.replay", "Back", "Resume"]) await phone.tap(row);
    await phone.hold(["Rewind"], () => phone.sees(/Rewinding/));
    await phone.sees(/Sets no records/);
  });
}

for (const size of [{ width: 640, height: 320 }, { width: 360, height: 640 }]) {
  test(`beside the editor on a phone of ${size.width}x${size.height}, every button can be reached`, async (t) => {
    const phone = await Visitor.create(t, size, { hasTouch: true, isMobile: true });
    const { page } = phone;
    await visit(page, cartridgeLink("def main():\n    while True: yield 1"));
    await phone.sees(/\nlinked$/);
    for (const control of ["Menu", "Edit"]) await phone.tap(control);
    await page.getByLabel("Source").waitFor();
    await phone.catchUp();
    for (const label of ["Menu", "A", "B", "Left", "Right", "Up", "Down"]) {
      const onTop = await page.evaluate(({ x, y }) => document.elementFromPoint(x, y)?.id, await phone.find(label));
      assert.equal(onTop, "arcade", label);
    }
    assert.doesNotMatch(await page.$eval("output", (output) => getComputedStyle(output, "::before").content), /Esc/);
    await page.$eval("#update", (offer) => (offer.hidden = false));
    for (const name of ["Reload", "Next time"]) await page.getByRole("button", { name }).tap({ trial: true });
  });
}

test("an iPhone is offered no fullscreen, and is asked to play when silenced and to keep the saves", async (t) => {
  const phone = await Visitor.create(t, UPRIGHT, { hasTouch: true, isMobile: true });
  await phone.page.addInitScript(() => {
    delete Document.prototype.fullscreenEnabled;
    navigator.audioSession = { type: "auto" };
    navigator.storage.persist = async () => (window.isStorageKept = true);
  });
  await visit(phone.page);
  await phone.sees(/^Breadboard Arcade/);
  const fullscreen = phone.page.locator("#controls li", { hasText: "Fullscreen" });
  assert.equal(await fullscreen.count(), 0);
  await phone.tap("Sound");
  await phone.page.waitForFunction(() => window.isStorageKept);
  await phone.tap("Settings");
  await phone.sees(/^Settings/);
  assert.deepEqual([await fullscreen.count(), await phone.page.evaluate(() => navigator.audioSession.type)], [0, "playback"]);
});
