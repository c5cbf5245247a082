import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { readSource, writeSource } from "./editing.js";
import { newPage, press, visit, waitForFrames, waitForLeds } from "./harness.js";
import { until } from "./log.js";
import { arcade, newFolder } from "./native.js";
import { openModule, playReplay } from "./replays.js";
import { Visitor } from "./visitor.js";

const TESTS = fileURLToPath(new URL("../../crates/python/tests/", import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(join(TESTS, path), "utf8"));

test("the ten cases pass, and each replay gives what it gave on the desktop", async (t) => {
  const page = await openModule(t);
  const folder = newFolder(t);
  const replay = join(folder, "case.replay");
  const look = ({ tick, leds, tone }) => ({ tick, leds, tone });
  const playOnBoth = async (...words) => {
    const trace = arcade("run", ...words, "--trace", "--record", replay).trim().split("\n");
    const ticks = (await playReplay(page, readFileSync(replay, "utf8"))).map(look);
    assert.deepEqual(ticks, trace.map((line) => look(JSON.parse(line))), words[0]);
    return ticks;
  };
  let checked = 0;
  for (const inputs of readdirSync(join(TESTS, "cases")).filter((name) => name.endsWith(".inputs"))) {
    const path = (ending) => join("cases", inputs.replace("inputs", ending));
    const { ticks, checks } = readJson(path("expected.json"));
    const played = await playOnBoth(join(TESTS, path("py")), "--inputs", join(TESTS, path("inputs")), "--ticks", `${ticks}`);
    for (const check of checks) assert.deepEqual(played[check.tick], check, inputs);
    checked += checks.length;
  }
  assert.equal(checked, 148);
  await playOnBoth(join(TESTS, "plasma.py"), "--seed", "18446744073709551615", "--ticks", "300");
});

test("each runaway ends with a message, and the next cartridge runs", async (t) => {
  const page = await openModule(t);
  const replayOf = (source) =>
    `(version: 1, game: "cartridge", rules: 3, seed: 0, settings: {"file": "./wild.py"}, ticks: 60, digest: "0", inputs: [],
      files: {"./wild.py": "${btoa(source)}"})`;
  const failureOf = async (source) => (await playReplay(page, replayOf(source))).find((tick) => tick.failure).failure;
  for (const { name, source, says } of readJson("runaways.json")) {
    const failure = await failureOf(source);
    assert.ok(failure.startsWith("wild.py") && failure.toLowerCase().includes(says.toLowerCase()), `${name}: ${failure}`);
    const deep = "def depth(n):\n    return n and 1 + depth(n - 1)\nraise ValueError(depth(150))";
    assert.equal(await failureOf(deep), "wild.py, line 3: ValueError: 150");
  }
  for (const started = Date.now(); page.workers().length > 0; await page.evaluate(() => new Promise(setTimeout))) {
    assert.ok(Date.now() - started < 60_000, "a Worker was left running");
  }
});

test("the list of cartridges warms the interpreter up once, in a Worker that then ends", async (t) => {
  const visitor = await Visitor.create(t);
  const workers = [];
  visitor.page.on("worker", (worker) => workers.push(worker));
  await visit(visitor.page);
  await waitForFrames(visitor.page);
  await visitor.press("F2");
  await until(() => "the warm-up's end", () => workers.length > 0 && visitor.page.workers().length === 0);
  await visitor.catchUp();
  assert.equal(workers.length, 1);
});

test("a dropped cartridge joins the menu, outlasts a reload, and only then fetches the interpreter", async (t) => {
  const [page, fetched] = [await newPage(t), []];
  page.on("request", (request) => request.url().includes("interpreter_bg") && fetched.push(request.url()));
  await visit(page, "?game=t3");
  await waitForFrames(page);
  const frame = "000000 000000 500000  000000 000000 000000  000000 000000 000000";
  const source = `\ufeff# T3 Cartridge\r\n# 1 ${frame}\r\nimport t3, ink\r\ndef main():\r\n    t3.display[2, 2] = ink.BLUE\r\n    while True: yield 1`;
  await page.evaluate((source) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([source], "2048.py"));
    dataTransfer.items.add(new File(["BLUE = 0, 0, 80"], "ink.py"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, source);
  await waitForLeds(page, "r.. ... ...");
  await visit(page, "?game=t3/tic-tac");
  await waitForLeds(page, ".?. .br .b.");
  await press(page, "Enter ArrowLeft");
  await waitForLeds(page, "r.. ... ...");
  assert.deepEqual(fetched, []);
  await press(page, "z");
  await waitForLeds(page, "... ... ..b");
  assert.equal(fetched.length, 1);
});

test("a cartridge is written in the editor, mended from its error, and shared as a link", async (t) => {
  const visitor = new Visitor(await newPage(t));
  const { page } = visitor;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page);
  await waitForFrames(page);
  await visitor.startWriting("T3, with tasks");
  assert.match(await readSource(page), /^# T3 Cartridge/);
  await writeSource(page, "import t3\n");
  await page.keyboard.type("def main():\nprint('<b>Zoë</b>')\nt3.display[0, 0] = RED\nwhile True:\nyield 1");
  await press(page, "Control+Enter");
  await page.getByText("my_game.py, line 4: NameError").waitFor();
  assert.deepEqual([await page.textContent("#printed"), await page.textContent(".faulty-number")], ["<b>Zoë</b>\n", "4"]);
  await writeSource(page, (await readSource(page)).replace("RED", "80, 0, 0"));
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.waitForFunction(() => localStorage["breadboard-arcade/cartridges.ron"]?.includes("80, 0, 0"));
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.close();

  const friend = await newPage(t);
  await friend.goto(link);
  await waitForLeds(friend, "r.. ... ...");
  assert.match(arcade("run", link, "--ticks", "1", "--trace"), /"leds":\["500000"/);
});

test("the last letters outlast a reload, and the cartridge can be renamed", async (t) => {
  const visitor = new Visitor(await newPage(t));
  const { page } = visitor;
  const shelf = () => page.evaluate(() => localStorage["breadboard-arcade/cartridges.ron"]);
  const inTurn = async (keys) => {
    for (const key of keys.split(" ")) await waitForFrames(page).then(() => press(page, key));
  };
  await visit(page);
  await waitForFrames(page);
  await visitor.startWriting("T3, with tasks");
  const code = page.getByLabel("Source");
  await writeSource(page, "a = 1");

  // With no more frames, only the page's own farewell can keep the typing.
  await page.evaluate(() => (window.requestAnimationFrame = () => 0));
  await writeSource(page, "last = 'letters'");
  await page.reload();
  assert.match(await shelf(), /last = .{1,2}letters/);

  assert.equal(await readSource(page), "last = 'letters'");
  await page.goBack({ waitUntil: "commit" });
  await code.waitFor({ state: "hidden" });

  await inTurn("F2 ArrowDown ArrowDown Enter ArrowDown ArrowDown ArrowDown Enter");
  await page.locator("#question input").fill("Snake");
  await press(page, "Enter");
  await page.waitForFunction(() => localStorage["breadboard-arcade/cartridges.ron"].includes('main: "Snake.py"'));
  assert.equal((await shelf()).match(/title:/g).length, 1);
});

test("a file that is too large to be a save is named", async (t) => {
  const visitor = await Visitor.create(t);
  const { page } = visitor;
  await visit(page);
  await waitForFrames(page);
  const chosen = page.waitForEvent("filechooser");
  await visitor.press("Escape");
  await visitor.choose("Saves and replays");
  await visitor.choose("Import a save");
  const file = join(newFolder(t), "big.save");
  writeFileSync(file, Buffer.alloc(22e6, "("));
  await (await chosen).setFiles(file);
  await page.getByText("over the limit of 20 MiB").first().waitFor({ state: "attached" });
});
