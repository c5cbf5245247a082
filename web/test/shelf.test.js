// A club's shelf and its tables, as members and the owner use them in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cartridgeLink, newPage } from "./harness.js";
import { startClub } from "./native.js";
import { Visitor } from "./visitor.js";

const TITLE = "<img src=x>Tug";
const AUTHOR = "<b>Ada</b>";
// The first player scores 1 by holding A and the second 10. It ends when both have, and then B is held.
const TUG = `# Breadboard Cartridge
# title: ${TITLE}
# about: <script>alert(1)</script>
# console: panel
# players: 2
from breadboard import RED, game_over, players, screen

held = set()

def update():
    held.update(worth for player, worth in zip(players, (1, 10)) if player.a.held)
    if len(held) == 2 and players[0].b.held:
        game_over(sum(held))

def draw():
    screen.rect(0, 0, sum(held), 4, RED)
`;

async function arrive(test, club, name) {
  const visitor = await Visitor.create(test);
  await visitor.open(club.link);
  await visitor.join(name);
  await visitor.sees(/You are/);
  return visitor;
}

async function readTable(page) {
  await page.locator("#tables td").first().waitFor();
  const rows = await page.locator("#tables tbody tr").all();
  const cells = await Promise.all(rows.map((row) => row.locator("td").allTextContents()));
  return [await page.locator("#tables h3 bdi").textContent(), ...cells.map(([, name, score]) => `${name} ${score}`).sort()];
}

test("a cartridge is published, approved, played by two and watched by a third, and it all outlasts a kill", async (t) => {
  const club = await startClub(t);
  const ada = await Visitor.create(t);
  await ada.open(club.link + cartridgeLink(TUG));
  await ada.sees(/^<img src=x>Tug/);
  await ada.press("Escape");
  await ada.choose("Leave");
  await ada.press("c");
  await ada.choose("Join a club");
  await ada.answer("Join a club", club.link);
  await ada.join(AUTHOR);
  await ada.sees(/You are/);
  await ada.press("Escape F2");
  await ada.choose(TITLE);
  await ada.choose("Publish it");
  assert.ok((await ada.heard.next((message) => message.type === "verdict" && message)).is_accepted);

  const bob = await arrive(t, club, "Bob");
  const owner = await newPage(t);
  await owner.goto(`${club.link}owner#token=${readFileSync(join(club.data, "owner-token"), "utf8").trim()}`);
  await owner.getByRole("button", { name: "Look" }).click();
  assert.equal(await owner.locator("#work-files pre").textContent(), TUG);
  assert.match(await owner.locator("#works li").textContent(), /^<img src=x>Tug<script>alert\(1\)<\/script>.* by <b>Ada<\/b>/);
  assert.equal(await owner.locator("#shelf :is(img, script, b)").count(), 0);
  assert.ok(!JSON.stringify(bob.heard.all).includes("Tug"));
  await owner.getByRole("button", { name: "Approve" }).click();

  await bob.choose("The club's shelf");
  await bob.choose(TITLE);
  await bob.choose("Open a room");
  await ada.press("Escape Escape c");
  await ada.choose("Join Bob");
  await bob.sees(/Everyone is ready/);
  await bob.choose("Start the match");
  const isPlaying = (visitor) => visitor.sees(/^<img src=x>Tug\nP\d .* \d+ ms/);
  await Promise.all([ada, bob].map(isPlaying));
  await ada.page.keyboard.down("z");
  await bob.page.keyboard.down("z");

  const cleo = await arrive(t, club, "Cleo");
  await cleo.choose("Watch Bob");
  await cleo.sees(/^<img src=x>Tug\nWatching\nP1 Bob\nP2 <b>Ada<\/b>\n$/);
  await bob.sees(/1 watching/);
  await bob.page.keyboard.down("x");
  await cleo.sees(/Game over. Score: 11/);
  for (const player of [ada, bob]) await player.heard.next(({ text }) => text?.includes("11 is number"));
  await cleo.sees(/You are Cleo/);
  assert.deepEqual([ada.warnings, bob.warnings, cleo.warnings], [[], [], []]);
  await Promise.all([ada, bob].map(({ page }) => page.close()));

  await club.stop();
  await startClub(t, club);
  await owner.goto(`${club.link}scores`);
  assert.deepEqual(await readTable(owner), [TITLE, `${AUTHOR} 11`, "Bob 11"]);
  assert.equal(await owner.locator("#tables :is(img, b)").count(), 0);
  await cleo.open(await owner.getByRole("link", { name: "Watch" }).first().evaluate(({ href }) => href));
  await cleo.sees(/^<img src=x>Tug/);
  await cleo.sees(/\nRestart$/);
  await cleo.choose("Leave");
  await cleo.press("ArrowRight ArrowDown");
  await cleo.sees(/\n<img src=x>Tug, Club: <b>Ada<\/b>$/, () => cleo.press("ArrowRight"));
});
