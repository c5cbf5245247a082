import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { readSource } from "./editing.js";
import { visit, waitForFrames } from "./harness.js";
import { arcade, newFolder } from "./native.js";
import { openModule, playReplay } from "./replays.js";
import { Visitor } from "./visitor.js";

const CARTRIDGES = fileURLToPath(new URL("../../crates/python/tests/breadboard/", import.meta.url));
const LETTERS = { "000000": ".", ff0000: "R", "00ff00": "G", "0000ff": "B", ffffff: "W" };

test("every name of the module and the library gives the pixels and values that it gives natively", async (t) => {
  const page = await openModule(t);
  const folder = newFolder(t);
  const path = (name) => join(folder, name);
  cpSync(CARTRIDGES, folder, { recursive: true });
  const playOnBoth = async (name, ...words) => {
    const trace = arcade("run", path(name), ...words, "--trace", "--record", path("run.replay")).trim().split("\n");
    const ticks = await playReplay(page, readFileSync(path("run.replay"), "utf8"));
    const look = ({ leds, tone, frame, state }) => ({ leds, tone, frame, state });
    assert.deepEqual(ticks.map(look), trace.map((line) => look(JSON.parse(line))), name);
    return ticks;
  };

  const scenes = await playOnBoth("drawing.py", "--ticks", "32");
  for (const { leds, printed } of scenes) {
    const rows = printed.trim().split(" ");
    const letterAt = (_, led) => (rows[0] === "everywhere" ? rows[1] : (rows[Math.floor(led / 16)]?.[led % 16] ?? "."));
    assert.deepEqual(leds.map((led) => LETTERS[led]), leds.map(letterAt), printed);
  }
  writeFileSync(path("on_vga.py"), readFileSync(path("drawing.py"), "utf8").replace("console: panel", "console: vga"));
  await playOnBoth("on_vga.py", "--ticks", "32");

  const values = await playOnBoth("values.py", "--ticks", "8", "--inputs", path("values.inputs"), "--set", 'saved={"runs":6}');
  assert.deepEqual(values.map((tick) => tick.tone), [440, 440, 440, 0, 262, 0, 392, 0]);
  assert.deepEqual(values.at(-1).state, { score: 42, status: "ended" });
});

test("a dropped game keeps its sprite, its best score and what it saves, and takes a new sprite", async (t) => {
  const visitor = await Visitor.create(t);
  const { page } = visitor;
  const drop = (files) =>
    page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of Object.entries(files)) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, files);
  const source = `# Breadboard Cartridge
# title: Count <b>
from breadboard import *
saved["runs"] = saved.get("runs", 0) + 1
game_over(10 * saved["runs"] + Sprite("tiles.png", 2, 2).frames)`;
  const picture = [...readFileSync(join(CARTRIDGES, "tiles.png"))];
  await visit(page);
  await waitForFrames(page);
  await drop({ "count.py": [...Buffer.from(source)], "tiles.png": picture });
  await visitor.sees(/^Game over\nScore: 14\./);
  await visitor.reload();
  await visitor.sees(/Score: 24\. That beats the old best of 14!/);

  await visitor.choose("Edit");
  assert.equal(await readSource(page), source);
  await drop({ "hero.png": picture });
  await page.getByLabel("Source").waitFor({ state: "hidden" });
  await visitor.press("Escape");
  await page.getByRole("button", { name: "hero.pix" }).waitFor();
  await page.waitForFunction(() => localStorage["breadboard-arcade/cartridges.ron"].includes("size 4 4"));
  await page.goBack({ waitUntil: "commit" });
  await visitor.sees(/^New high score\nCount <b>: \d+4 is number 1 here/);
  await visitor.choose("Sign it");
  await visitor.sees(/Count <b>, Best score: \d+4/);
});
