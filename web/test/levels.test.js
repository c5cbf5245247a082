// Making a Loser Corps level in the page, with a mouse and with fingers, and sharing it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { visit, waitForFrames } from "./harness.js";
import { until } from "./log.js";
import { startClub, startPlayer } from "./native.js";
import { Visitor } from "./visitor.js";

const SAMPLE = fileURLToPath(new URL("../../games/loser_corps/samples/level-v2.ron", import.meta.url));
const WINDOW = { width: 700, height: 420 };

const stored = (visitor, name) => visitor.page.evaluate((key) => localStorage.getItem(key) ?? "", `breadboard-arcade/${name}`);
const isStored = (visitor, name, pattern) => until(() => `${pattern} in ${name}`, async () => (await stored(visitor, name)).match(pattern));

async function click(visitor, label) {
  const { x, y } = await visitor.find(label);
  await visitor.page.mouse.click(x, y, { delay: 60 });
  await waitForFrames(visitor.page);
}

/** Drags the mouse between two places, each in pixels from the middle of the level's picture. */
async function drag(visitor, from, to = from) {
  const { x, y } = await visitor.find("The level");
  await visitor.page.mouse.move(x + from[0], y + from[1]);
  await visitor.page.mouse.down();
  await visitor.page.mouse.move(x + to[0], y + to[1]);
  await visitor.page.mouse.up();
  await waitForFrames(visitor.page);
}

async function openNewLevel(visitor) {
  await visitor.sees(/^Loser Corps/);
  await visitor.press("ArrowUp z");
  await visitor.choose("Make a new one");
  await visitor.sees(/^Level editor/);
}

async function runToExit(visitor) {
  await visitor.sees(/^Loser Corps/);
  await visitor.page.keyboard.down("ArrowRight");
  const [, ticks] = await isStored(visitor, "ghosts.ron", /ticks: (\d+)/);
  await visitor.page.keyboard.up("ArrowRight");
  return Number(ticks);
}

test("a level is drawn and finished, opened from its link in another profile, and played against the desktop", async (t) => {
  const maker = await Visitor.create(t, WINDOW, { permissions: ["clipboard-read", "clipboard-write"] });
  await visit(maker.page, "?game=loser-corps");
  await openNewLevel(maker);
  await drag(maker, [-60, -40], [60, -40]);
  await isStored(maker, "levels.ron", /\.#{5,}\./);
  await click(maker, "Enemies");
  await drag(maker, [0, -62]);
  await isStored(maker, "levels.ron", /\.s\./);

  await maker.reload();
  await maker.sees(/^Level editor/);
  await click(maker, "Play");
  await runToExit(maker);
  await maker.press("F7");
  await click(maker, "Done");
  await maker.sees(/Your best time is 0:\d\d\.\d\d/);
  await maker.choose("Copy its link");
  const link = await until(() => "a link", async () => (await maker.page.evaluate(() => navigator.clipboard.readText())).match(/#level=.*/)?.[0]);
  await maker.page.close();

  const club = await startClub(t);
  const friend = await Visitor.create(t, WINDOW);
  await friend.open(club.link + link);
  await friend.sees(/^Loser Corps/);
  await friend.reload();
  await runToExit(friend);
  await friend.press("Escape");
  await friend.choose("Your levels");
  await friend.choose("Keep the one that is being played");
  await isStored(friend, "levels.ron", /\.s\./);

  await friend.open(`${club.link}?game=loser-corps`);
  await friend.join("Fay");
  const [, code] = await friend.sees(/^Room (\w+)/);
  await friend.choose("The host's own level");
  await friend.choose("My Level");
  const ned = startPlayer(t, "loser-corps", `${club.link}?room=${code}`, "Ned");
  await friend.sees(/Everyone is ready/);
  await friend.choose("Start the match");
  const first = await ned.states.next((state) => state.map && state);
  assert.deepEqual([first.map, first.players.length, first.actors.map((actor) => actor.kind)], ["level", 2, ["snail"]]);
  await friend.page.keyboard.down("ArrowRight");
  await ned.states.next((state) => state.screen === "result");
  assert.deepEqual(friend.warnings, []);
});

test("the desktop program sends a level from a file to a room in the page", async (t) => {
  const club = await startClub(t);
  const ned = startPlayer(t, SAMPLE, club.link, "Ned");
  const guest = await Visitor.create(t);
  await guest.open(await ned.said.next((line) => line.match(/The room is open: (.*)/)?.[1]));
  await guest.join("Gus");
  await guest.sees(/^Loser Corps/);
  await guest.page.keyboard.down("ArrowRight");
  const { map, doors } = await ned.states.next((state) => state.players[1]?.x > 300 && state);
  assert.deepEqual([map, doors, guest.warnings], ["level", [0], []]);
});

test("on a phone one finger draws, and two move the level without drawing", async (t) => {
  const phone = await Visitor.create(t, { width: 390, height: 700 }, { hasTouch: true });
  await visit(phone.page, "?game=loser-corps");
  await openNewLevel(phone);
  const { x, y } = await phone.find("The level");
  await phone.swipe(x, y - 100, y);
  const columnsOfGround = async () => {
    const rows = [...(await stored(phone, "levels.ron")).matchAll(/\\"(\.[.#]+)\\"/g)].map(([, row]) => row);
    return [...new Set(rows.flatMap((row) => [...row.matchAll(/#/g)].map(({ index }) => index)))];
  };
  const [first] = await until(() => "a pillar", async () => (await columnsOfGround()).length === 1 && columnsOfGround());

  const session = await phone.page.context().newCDPSession(phone.page);
  const touch = async (type, ...lefts) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: lefts.map((left, id) => ({ x: left, y: y - 60, id })) });
    await waitForFrames(phone.page);
  };
  await touch("touchStart", x + 80);
  await touch("touchStart", x + 80, x + 150);
  await touch("touchMove", x + 20, x + 90);
  await touch("touchMove", x - 120, x - 50);
  await touch("touchEnd");
  assert.deepEqual(await columnsOfGround(), [first]);

  await phone.swipe(x, y - 100, y);
  const columns = await until(() => "a second pillar", async () => (await columnsOfGround()).length === 2 && columnsOfGround());
  const second = columns.find((column) => column !== first);
  assert.ok(second >= first + 4, `${columns}`);
  await phone.tap("Undo");
  await until(() => "one pillar again", async () => (await columnsOfGround()).length === 1);
});
