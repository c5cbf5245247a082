import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { SMALL, newPage, press, visit, waitForLauncher, waitForLeds, waitForPixels, waitForVga } from "./harness.js";
import { arcade } from "./native.js";

const SAVE_KEY = "breadboard-arcade/save.ron";
const SET_UP = ".?. .br .b.";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test("replays recorded natively end on the same state hash in the browser", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "arcade-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const page = await newPage(t, SMALL);
  await visit(page);
  await page.waitForSelector("[data-state=running]");
  const verify = (text) =>
    page.evaluate(async (text) => (await import("./arcade.js")).verifyReplay(new TextEncoder().encode(text)), text);

  const file = join(folder, "run.replay");
  const inputs = inRepository("assets/t3/tic-tac.inputs");
  const runs = JSON.parse(arcade("list", "--json")).map(({ id }) => [id, "--ticks", "900", "--seed", "18446744073709551615", "--inputs", inputs]);
  for (const level of ["dungeon", "champion"]) {
    const run = inRepository(`assets/loser_corps/runs/${level}.inputs`);
    runs.push([inRepository(`assets/loser_corps/levels/${level}.ron`), "--ticks", "2500", "--inputs", run, "--set", "players=2"]);
  }
  const samples = ["t3", "simon", "profemon"].map((game) => [inRepository(`crates/arcade/samples/${game}-v1.replay`)]);
  for (const run of [...runs, ...samples]) {
    const native = JSON.parse(arcade("run", ...run, "--trace", "--record", file).trim().split("\n").at(-1));
    assert.equal(await verify(readFileSync(file, "utf8")), native.hash, run[0]);
  }
  await assert.rejects(verify(readFileSync(file, "utf8").replace(/seed: \d+/, "seed: 1")), /digest/);
});

test("keys start Tic Tac from the launcher and play it, and a choice outlives the page", async (t) => {
  const page = await newPage(t);
  await visit(page);
  await waitForLauncher(page);
  assert.equal(await page.$eval("progress", (bar) => bar.position), 1);
  await press(page, "ArrowLeft ArrowLeft Enter");
  await waitForLeds(page, SET_UP);
  await page.keyboard.down("x");
  await page.waitForFunction((key) => localStorage.getItem(key)?.includes("unbeatable"), SAVE_KEY);
  await page.keyboard.up("x");

  await visit(page, "?game=t3/tic-tac");
  await waitForLeds(page, ".?? .br .b.");
  await waitForPixels(page, "the crown", (pixel) => pixel(538, 194)[0] > 200);
  await press(page, "z ArrowDown ArrowLeft z");
  await waitForLeds(page, "... .r. b..");
});

test("the mouse alone starts a game and presses its buttons", async (t) => {
  const page = await newPage(t);
  await visit(page);
  await waitForLauncher(page);
  await page.mouse.click(834, 369, { delay: 60 });
  await waitForLeds(page, SET_UP);
  await page.mouse.click(756, 272, { delay: 60 });
  await waitForLeds(page, ".?. rb. .b.");
});

test("sound waits for the first gesture, and then has the piezo's pitch and duty", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    window.heard = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
      window.heard.push({ rate: this.buffer.sampleRate, samples: [...this.buffer.getChannelData(0)] });
      return start.apply(this, when);
    };
    // Playwright's own calls count as gestures, so until the first key the page reports by itself.
    let frames = 0;
    requestAnimationFrame(function report() {
      const { state, audio } = document.documentElement.dataset;
      if (state === "running" && ++frames === 30) console.log(`audio is ${audio}`);
      requestAnimationFrame(report);
    });
  });
  const report = page.waitForEvent("console", (message) => message.text().startsWith("audio is"));
  await visit(page, "?game=t3/repeat");
  assert.equal((await report).text(), "audio is suspended");

  await press(page, "z");
  await page.waitForSelector("[data-audio=running]");
  await waitForLeds(page, "... .w. ...");
  await page.evaluate(() => (window.heard = []));
  await page.keyboard.down("ArrowUp");
  const loud = await page.waitForFunction(() => {
    const chunks = window.heard.filter(({ samples }) => samples.some((sample) => sample !== 0));
    return chunks.length > 20 && { rate: chunks[0].rate, samples: chunks.slice(1).flatMap(({ samples }) => samples) };
  });
  const { rate, samples } = await loud.jsonValue();
  const rises = [...samples.keys()].filter((index) => samples[index - 1] < 0 && samples[index] >= 0);
  const periods = samples.slice(rises[0], rises.at(-1));
  const pitch = ((rises.length - 1) * rate) / periods.length;
  const duty = periods.filter((sample) => sample > 0).length / periods.length;
  assert.ok(Math.abs(pitch - 196) < 0.2 && Math.abs(duty - 0.5) < 0.01, `${pitch} Hz, duty ${duty}`);
});

test("a damaged save is kept aside and reported", async (t) => {
  const page = await newPage(t);
  await page.addInitScript((key) => localStorage.setItem(key, "(version: 1, vol"), SAVE_KEY);
  const notice = page.waitForEvent("console", (message) => message.text().includes("save.damaged-1.ron"));
  await visit(page);
  await notice;
  assert.equal(await page.evaluate(() => localStorage["breadboard-arcade/save.damaged-1.ron"]), "(version: 1, vol");
});

test("with storage blocked and no sound, play goes on", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    delete window.AudioContext;
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  });
  const notice = page.waitForEvent("console", (message) => message.text().includes("blocks storage"));
  await visit(page, "?game=t3/tic-tac");
  await notice;
  await waitForLeds(page, SET_UP);
  await press(page, "m x");
  await waitForLeds(page, ".?. rb. .b.");
});

test("Loser Corps is started from the launcher and played with keys", async (t) => {
  const page = await newPage(t);
  await visit(page);
  await waitForLauncher(page);
  await press(page, "Enter");
  await waitForVga(page, "the title's menu", 90, 112, [85, 85, 170]);
  await press(page, "z z");
  await waitForVga(page, "the energy bar", 20, 9, [85, 255, 0]);
  await page.keyboard.down("ArrowRight");
  await waitForVga(page, "a sign's frame", 160, 41, [255, 170, 0]);
});

test("a folder with the original game's maps is picked from the menu and played", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "arcade-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const words = (Type, ...numbers) => Buffer.from(new Type(numbers).buffer);
  const files = {
    "maps/one.map": [Buffer.from("MAP\0\0\0\0"), words(Int32Array, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1), words(Int16Array, 0, -1, 16)],
    "16bpp/tiles/one.spr": [words(Uint16Array, 0xadde, 0x0df0, 1, 64, 64, ...Array(64 * 64).fill(0xf81f))],
  };
  for (const [path, parts] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, "copy", path)), { recursive: true });
    writeFileSync(join(folder, "copy", path), Buffer.concat(parts));
  }
  const page = await newPage(t);
  await visit(page, "?game=loser-corps");
  await waitForVga(page, "the title's menu", 90, 112, [85, 85, 170]);
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Escape ArrowDown ArrowDown ArrowDown Enter Enter");
  await (await chooser).setFiles(join(folder, "copy"));
  // The short name takes the place of "Choose a folder".
  await waitForPixels(page, "the folder's name", (pixel) => [...Array(30).keys()].every((x) => pixel(482 + x, 248)[1] < 120));
  await press(page, "Escape Escape");
  await waitForVga(page, "a fifth line in the menu", 160, 174, [255, 170, 0]);
  await press(page, "ArrowDown ArrowDown z z");
  await waitForVga(page, "the map's tile", 5, 50, [255, 0, 255]);
});
