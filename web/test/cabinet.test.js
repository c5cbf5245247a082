// What every game shares, and the ways in which games like ours fail in a browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { SMALL, visit, waitForFrames, waitForPixels } from "./harness.js";
import { until } from "./log.js";
import { arcadeWithSaves, newFolder, traceOf } from "./native.js";
import { Visitor } from "./visitor.js";

const SAMPLE = new URL("../../crates/cabinet/samples/export-v1.save", import.meta.url);

async function play(t, game, { size = SMALL, options, prepare = () => {} } = {}) {
  const visitor = await Visitor.create(t, size, options);
  await visitor.page.addInitScript(prepare);
  await visit(visitor.page, `?game=${game}`);
  await visitor.sees(/^\w/);
  return visitor;
}

async function saveReplay(visitor) {
  await visitor.press("Escape");
  await visitor.choose("Save and share");
  return visitor.receive(() => visitor.choose("Save a replay"));
}

async function pick(visitor, row, name, buffer) {
  const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.choose(row)]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer });
}

/** Keeps the colour of the T3's middle LED, in a small page, from each frame that reaches the canvas. */
function watchFrames() {
  window.shown = [];
  for (const name of ["drawArrays", "blitFramebuffer"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...words) {
      draw.apply(this, words);
      if (this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) return;
      const [pixel, source] = [new Uint8Array(4), this.getParameter(this.READ_FRAMEBUFFER_BINDING)];
      this.bindFramebuffer(this.READ_FRAMEBUFFER, null);
      this.readPixels(225, 320 - 141, 1, 1, this.RGBA, this.UNSIGNED_BYTE, pixel);
      this.bindFramebuffer(this.READ_FRAMEBUFFER, source);
      window.shown.push(["red", "green", "blue"].filter((name, channel) => pixel[channel] > 170).join("+"));
    };
  }
}

const LED_PLACES = [...Array(9).keys()].map((led) => [181 + (led % 3) * 44, 97 + Math.floor(led / 3) * 44]);
const hasRedLed = (pixel) => LED_PLACES.some((place) => pixel(...place)[0] > 170);

/** Loser Corps has its own green for it, in the top half of a small page. */
function hasEnergyBar(pixel) {
  const places = [...Array(200 * 160).keys()].map((at) => [at % 200, Math.floor(at / 200)]);
  return places.some((place) => pixel(...place).subarray(0, 3).join() === "85,255,0");
}

const news = (visitor, text) => visitor.page.locator("#news", { hasText: text }).waitFor({ state: "attached" });

test("each key on the how-to-play card does what the card says", async (t) => {
  const visitor = await play(t, "loser-corps");
  await visitor.press("F1");
  const [card] = await visitor.sees(/Run: .*/);
  const keys = Object.fromEntries(card.split(". ").map((hint) => hint.split(": ")));
  const typed = (action) => keys[action].replace("←", "ArrowLeft").replace("→", "ArrowRight");
  await visitor.press(`Escape ${["Run", "Fire", "Use", "Jump", "Map"].map(typed).join(" ")} ${typed("Save state")}`);
  await news(visitor, "State saved");
  await visitor.page.keyboard.down(typed("Rewind"));
  await visitor.sees(/Rewinding/);
  await visitor.page.keyboard.up(typed("Rewind"));
  await visitor.press(typed("Load state"));
  await news(visitor, "State loaded");
  const picture = PNG.sync.read(await visitor.receive(() => visitor.press(typed("Save a picture"))));
  assert.deepEqual([picture.width, picture.height], [640, 480]);
  const clip = await visitor.receive(() => visitor.press(typed("Save a GIF")));
  assert.deepEqual([`${clip.subarray(0, 6)}`, clip.readUInt16LE(6)], ["GIF89a", 640]);
  const presses = `${await saveReplay(visitor)}`.match(/\w+(?= down)/g);
  assert.deepEqual(presses, ["left", "right", "b", "x", "a", "start"]);
});

test("a key that is held as the focus goes is let go", async (t) => {
  const visitor = await play(t, "loser-corps");
  await visitor.page.keyboard.down("ArrowRight");
  await waitForFrames(visitor.page);
  await visitor.page.evaluate(() => document.activeElement.blur());
  await visitor.sees(/^Paused/);
  await visitor.page.keyboard.up("ArrowRight");
  await visitor.page.focus("canvas");
  await visitor.press("Enter");
  await visitor.sees(/^Loser Corps/);
  await waitForFrames(visitor.page);
  assert.deepEqual(`${await saveReplay(visitor)}`.match(/right \w+/g), ["right down", "right up"]);
});

test("a tap starts the sound, and what sounded before it is not played late", async (t) => {
  const visitor = await Visitor.create(t, SMALL, { hasTouch: true });
  await visitor.page.addInitScript(() => {
    window.chunks = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
      window.chunks.push(this.buffer.getChannelData(0).some((sample) => sample !== 0));
      return start.apply(this, when);
    };
    // Playwright's own calls count as gestures, so the page reports by itself.
    const report = () => document.body?.textContent.includes("game 1 of") && console.log(`audio is ${document.documentElement.dataset.audio}`);
    new MutationObserver(report).observe(document, { childList: true, subtree: true });
  });
  const report = visitor.page.waitForEvent("console", (message) => message.text().startsWith("audio is"));
  await visit(visitor.page, "?game=t3");
  assert.equal((await report).text(), "audio is suspended");
  await visitor.page.touchscreen.tap(5, 5);
  await visitor.page.waitForFunction(() => document.documentElement.dataset.audio === "running" && window.chunks.length > 20);
  assert.ok(await visitor.page.evaluate(() => !window.chunks.includes(true)));
});

for (const ratio of [1, 1.25, 2, 3.5]) {
  test(`at a pixel ratio of ${ratio} the canvas settles within the limit, and a game's pixels are equal`, async (t) => {
    const prepare = () => {
      const ask = WebGL2RenderingContext.prototype.getParameter;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === this.MAX_TEXTURE_SIZE ? 2048 : ask.call(this, name);
      };
    };
    const visitor = await play(t, "loser-corps", { size: { width: 480, height: 320 }, options: { deviceScaleFactor: ratio }, prepare });
    const { page } = visitor;
    const measure = () => page.$eval("canvas", (canvas) => [canvas.width, canvas.height].join());
    const settle = async (width, height) => {
      const isRight = async () => {
        const css = await page.$eval("canvas", (canvas) => [canvas.clientWidth, canvas.clientHeight]);
        return css[0] === Math.min(width, Math.floor(2048 / ratio) - 1) && css[1] === height;
      };
      await until(() => "the canvas's size", isRight);
      await waitForFrames(page);
      const size = await measure();
      for (let look = 0; look < 3; look++) await waitForFrames(page);
      assert.ok(Math.abs(size.split(",")[1] - height * ratio) <= 1, size);
      assert.ok(size === (await measure()) && size.split(",").every((side) => side <= 2048), size);
    };
    for (const isFullscreen of [true, false]) {
      await visitor.press("F11");
      await page.waitForFunction((wanted) => Boolean(document.fullscreenElement) === wanted, isFullscreen);
      await settle(480, 320);
    }
    await page.setViewportSize({ width: 700, height: 400 });
    await settle(700, 400);

    // In the middle of the title screen, colours change only at whole steps of one pixel's width.
    const { data, width, height } = PNG.sync.read(await page.screenshot());
    const color = (x, y) => data.readUInt32BE((y * width + x) * 4);
    const edges = new Set();
    for (let y = Math.round(height * 0.4); y < height * 0.6; y++) {
      for (let x = Math.round(width * 0.42); x < width * 0.58; x++) if (color(x, y) !== color(x - 1, y)) edges.add(x);
    }
    const columns = [...edges].sort((a, b) => a - b);
    const gaps = columns.slice(1).map((x, at) => x - columns[at]);
    assert.ok(gaps.length > 20 && gaps.every((gap) => gap % Math.min(...gaps) === 0), `${gaps}`);
  });
}

test("a best score is there after the page is closed at once", async (t) => {
  const visitor = await play(t, "profemon");
  await visitor.press("ArrowUp z");
  await waitForFrames(visitor.page);
  await visitor.page.keyboard.type("0A 1B 2C 3D\n");
  await waitForFrames(visitor.page);
  const [context, home] = [visitor.page.context(), new URL(".", visitor.page.url()).href];
  await visitor.page.close();
  const again = new Visitor(await context.newPage());
  await again.open(home);
  await again.page.locator("#controls li", { hasText: "Profemon, Captured: 1" }).waitFor({ state: "attached" });
});

test("with storage full, play goes on with a notice", async (t) => {
  const prepare = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const visitor = await play(t, "t3/tic-tac", { prepare });
  await visitor.press("m");
  await news(visitor, "storage is full");
  await visitor.press("z");
  await visitor.sees(/Your turn/);
});

test("a copy is announced only if the clipboard takes it", async (t) => {
  const prepare = () => {
    window.isRefusing = true;
    navigator.clipboard.writeText = async () => {
      if (window.isRefusing) throw new DOMException("refused", "NotAllowedError");
    };
  };
  const visitor = await play(t, "t3/tic-tac", { prepare });
  await visitor.press("Escape");
  await visitor.choose("How to play");
  await visitor.choose("Copy its link");
  await visitor.page.locator("#question[open]", { hasText: "Copy this" }).waitFor();
  await visitor.catchUp();
  assert.doesNotMatch(await visitor.page.textContent("#news"), /Copied/);

  await visitor.page.locator("#question [type=button]").click();
  await visitor.page.locator("canvas:focus").waitFor();
  await visitor.page.evaluate(() => (window.isRefusing = false));
  await visitor.choose("Copy its link");
  await news(visitor, "Copied.");
});

test("the desktop's save imports here, and what is exported here opens on the desktop", async (t) => {
  const visitor = await play(t, "profemon");
  await visitor.press("ArrowUp z");
  await waitForFrames(visitor.page);
  await visitor.page.keyboard.type("0A 1B 2C 3D\n");
  await visitor.page.waitForFunction(() => localStorage["breadboard-arcade/save.ron"]);
  await visitor.press("Escape");
  for (const row of ["Settings", "Saves and replays"]) await visitor.choose(row);
  await pick(visitor, "Import a save", "arcade.save", readFileSync(SAMPLE));
  await news(visitor, "is imported");
  const folder = newFolder(t);
  writeFileSync(join(folder, "carried.save"), await visitor.receive(() => visitor.choose("Export your save")));
  arcadeWithSaves(folder, "import", join(folder, "carried.save"));
  assert.match(readFileSync(join(folder, "save.ron"), "utf8"), /"t3\/repeat": 12[^]*Ada Loopwright/);
  assert.match(readFileSync(join(folder, "cartridges.ron"), "utf8"), /dot\.py/);
});

test("a saved replay is opened in the viewer, paused and sought with the mouse", async (t) => {
  const visitor = await play(t, "t3/tic-tac");
  await visitor.press("z");
  await visitor.sees(/Your turn/);
  await visitor.press("z");
  await waitForPixels(visitor.page, "the computer's move", hasRedLed);
  await visitor.sees(/Your turn/);
  const replay = await saveReplay(visitor);
  assert.ok(traceOf(t, replay).at(-1).state.board.includes(2));
  await visitor.choose("Back");
  for (const row of ["Settings", "Saves and replays"]) await visitor.choose(row);
  await pick(visitor, "Watch a replay", "won.replay", replay);
  await visitor.sees(/^Replay over/);
  await visitor.choose("Look back");
  await visitor.sees(/Your turn/);
  const { x, y } = await visitor.find("Play");
  await visitor.page.mouse.click(x + 24, y, { delay: 60 });
  await visitor.sees(/Replay: 0:00 of .*\n(?!Your turn)/);
});

test("a key shows in the very next frame that is drawn", async (t) => {
  const visitor = await play(t, "t3/tic-tac", { prepare: watchFrames });
  const nextFrameAfter = (code) =>
    visitor.page.evaluate(async (code) => {
      const type = (kind) => document.querySelector("canvas").dispatchEvent(new KeyboardEvent(kind, { code, key: code }));
      // Long enough for the next frame to have a tick, whatever the display's rate.
      for (const started = performance.now(); performance.now() - started < 40; );
      const drawn = window.shown.length;
      type("keydown");
      type("keyup");
      while (window.shown.length === drawn) await new Promise(requestAnimationFrame);
      return window.shown.slice(drawn - 1, drawn + 1).join(" to ");
    }, code);
  await visitor.page.waitForFunction(() => window.shown.length > 0);
  assert.deepEqual([await nextFrameAfter("ArrowUp"), await nextFrameAfter("ArrowDown")], ["blue to red", "red to blue"]);
});

test("a still picture is not drawn again, a paused arcade sleeps, and a key wakes it", async (t) => {
  const visitor = await play(t, "t3/dice", { prepare: watchFrames });
  await visitor.press("Escape");
  await visitor.sees(/^Paused/);
  const inTwentyFrames = () =>
    visitor.page.evaluate(async () => {
      const [request, drawn] = [window.requestAnimationFrame, window.shown.length];
      let runs = 0;
      window.requestAnimationFrame = (frame) => (runs++, request(frame));
      for (let frame = 0; frame < 20; frame++) await new Promise((next) => request(next));
      window.requestAnimationFrame = request;
      return { runs, draws: window.shown.length - drawn };
    });
  const awake = await until(() => "it stop drawing", () => inTwentyFrames().then((seen) => seen.draws === 0 && seen));
  assert.ok(awake.runs >= 10, `${awake.runs}`);
  await until(() => "it sleep", async () => (await inTwentyFrames()).runs === 0);
  await visitor.press("Escape");
  await visitor.sees(/^Dice/);
});

test("graphics that are taken away pause the game, and it comes back where it was", async (t) => {
  const visitor = await play(t, "loser-corps");
  const { page } = visitor;
  await visitor.press("z z Escape");
  await visitor.sees(/^Paused/);
  await visitor.press("Escape");
  for (let loss = 0; loss < 2; loss++) {
    await visitor.sees(/^Loser Corps/);
    await page.evaluate(() => {
      window.losing ??= document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
      window.losing.loseContext();
    });
    await visitor.sees(/^Paused/);
    // Restoring takes a while, and a game that is resumed before then pauses again.
    await page.evaluate(() => window.losing.restoreContext());
    await page.waitForFunction(() => !document.querySelector("canvas").getContext("webgl2").isContextLost());
    await visitor.press("Escape");
    await waitForPixels(page, "the energy bar", hasEnergyBar);
  }
});

test("where a picker opens only in a gesture, as in Safari, a button opens it", async (t) => {
  const prepare = () => {
    const click = HTMLInputElement.prototype.click;
    HTMLInputElement.prototype.click = function () {
      if (window.event?.type === "click") click.call(this);
    };
  };
  const visitor = await play(t, "simon", { prepare });
  await visitor.press("Escape");
  for (const row of ["Settings", "Saves and replays", "Import a save"]) await visitor.choose(row);
  const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.page.getByRole("button", { name: "Choose" }).click()]);
  await chooser.setFiles({ name: "arcade.save", mimeType: "text/plain", buffer: readFileSync(SAMPLE) });
  await news(visitor, "is imported");
  assert.equal(await visitor.page.locator("dialog[open]").count(), 0);
});
