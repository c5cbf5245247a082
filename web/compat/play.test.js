// The shipped page in the browsers that the daily checks leave out. Each step leaves a screenshot.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { By, Key } from "selenium-webdriver";
import { until } from "../test/log.js";
import { arcade, newFolder, startSiteServer } from "../test/native.js";
import { BROWSERS, startBrowser } from "./browsers.js";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

class Player {
  constructor(name, driver, link) {
    Object.assign(this, { name, driver, link });
  }

  async open(query, title) {
    // WebKit takes a visit to the same address for a reload, which returns to what was open.
    await this.driver.get("about:blank");
    await this.driver.get(this.link + query);
    await this.reads("#narration", title);
  }

  /** Waits until the element's text matches. It is asked for by script, since most of it is unseen. */
  reads(selector, pattern, meanwhile) {
    let text;
    const read = () => this.driver.executeScript((selector) => document.querySelector(selector).textContent.trim(), selector);
    return until(() => `${pattern} in ${text}`, async () => pattern.test((text = await read())), meanwhile);
  }

  async press(...keys) {
    for (const key of keys) await this.driver.actions().keyDown(key).pause(80).keyUp(key).pause(80).perform();
  }

  /** Waits for a pixel of this colour, and keeps the screenshot under the name `step`. */
  async sees(step, isColor) {
    const look = async () => {
      const file = Buffer.from(await this.driver.takeScreenshot(), "base64");
      mkdirSync(process.env.SCREENSHOTS, { recursive: true });
      writeFileSync(join(process.env.SCREENSHOTS, `${this.name}-${step}.png`), file);
      const { data } = PNG.sync.read(file);
      return data.some((red, at) => at % 4 === 0 && isColor(red, data[at + 1], data[at + 2]));
    };
    await until(() => `the colour of ${step}`, look);
  }
}

/** Browsers round colours differently. */
const near = (...color) => (...pixel) => pixel.every((level, channel) => Math.abs(level - color[channel]) <= 2);
const isAmber = near(255, 184, 56);

const STEPS = {
  async "the launcher starts"(player) {
    await player.open("", /^Breadboard Arcade/);
    await player.sees("launcher", isAmber);
  },

  async "the T3 plays Tic Tac"(player) {
    await player.open("?game=t3/tic-tac", /^Tic Tac/);
    await player.press("z");
    await player.reads("#narration", /Your turn/);
    await player.press(Key.ARROW_DOWN, Key.ARROW_LEFT, "z");
    await player.sees("t3", (red, green, blue) => red > 220 && green < 110 && blue < 110);
  },

  async "Simon plays a round"(player) {
    await player.open("?game=simon", /^Simon/);
    await player.press("z");
    await player.reads("#narration", /Round 1: type/);
    await player.sees("simon", isAmber);
  },

  async "Profemon captures a professor, and keeps her"(player) {
    await player.open("?game=profemon", /^Profemon/);
    await player.press(Key.ARROW_UP, "z", ..."0a1b2c3d", Key.RETURN);
    const isSaved = () => localStorage["breadboard-arcade/save.ron"]?.includes("Ada Loopwright");
    await until(() => "the capture saved", () => player.driver.executeScript(isSaved));
    await player.sees("profemon", isAmber);
  },

  async "Loser Corps begins a level"(player) {
    await player.open("?game=loser-corps", /^Loser Corps/);
    await player.press("z", "z", Key.ARROW_RIGHT, Key.ARROW_RIGHT, "z");
    await player.sees("loser-corps", near(85, 255, 0));
  },

  async "a cartridge is written and runs, and one that recurses without end is stopped"(player) {
    await player.open("", /^Breadboard Arcade/);
    await player.press(Key.F2);
    await player.reads("#narration", /Write a new one/);
    await player.press(Key.RETURN);
    await player.reads("#narration", /T3, with tasks(, .*)?$/, () => player.press(Key.ARROW_DOWN));
    await player.press(Key.RETURN);
    await player.reads("#editor", /T3 Cartridge/);
    const source = player.driver.findElement(By.css("[aria-label=Source]"));
    // The editor indents each line that follows a colon.
    const run = async (text) => {
      await source.click();
      await player.driver.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).perform();
      await player.driver.actions().sendKeys(text.replaceAll("\n", Key.RETURN)).perform();
      await player.driver.findElement(By.id("run")).click();
    };
    await run("def main():\nyield from main()");
    await player.reads("#failure", /my_game\.py.*recursion/i);
    await run("import t3\ndef main():\nprint(6 * 7)\nt3.display[1, 1] = 0, 80, 0\nwhile True: yield 1");
    await player.reads("#printed", /^42$/);
    await player.sees("cartridge", (red, green, blue) => green > 200 && red < 120 && blue < 120);
  },

  async "a replay is picked and watched"(player) {
    await player.open("", /^Breadboard Arcade/);
    await player.press(Key.ESCAPE);
    await player.reads("#narration", /Saves and replays$/, () => player.press(Key.ARROW_DOWN));
    // A driver cannot work the system's picker, so it fills the input in itself.
    await player.driver.executeScript(() => document.querySelector("#files").addEventListener("click", (event) => event.preventDefault()));
    await player.press(Key.RETURN, Key.ARROW_UP, Key.ARROW_UP, Key.RETURN);
    await player.reads("#gesture", /An exported save, or a replay/);
    await player.sees("picker", isAmber);
    await player.driver.findElement(By.id("files")).sendKeys(inRepository("crates/arcade/samples/gatehouse-v1.replay"));
    await player.reads("#narration", /^Loser Corps/);
    await player.sees("replay", near(85, 255, 0));
  },

  async "replays of every game end on the native hash"(player, t) {
    await player.open("", /^Breadboard Arcade/);
    const file = join(newFolder(t), "run.replay");
    // Firefox gives a driver's script a copy of the module of its own, which must be started too.
    const verify = async (text) => {
      const module = await import(`${location.origin}/arcade.js`);
      await module.default();
      return module.verifyReplay(new TextEncoder().encode(text));
    };
    for (const sample of ["t3", "simon", "profemon", "gatehouse"]) {
      const trace = arcade("run", inRepository(`crates/arcade/samples/${sample}-v1.replay`), "--trace", "--record", file);
      const { hash } = JSON.parse(trace.trim().split("\n").at(-1));
      assert.equal(await player.driver.executeScript(verify, readFileSync(file, "utf8")), hash, sample);
    }
  },
};

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const [{ link }, { driver, stop }] = [await startSiteServer(t), await startBrowser(browser)];
    t.after(stop);
    t.diagnostic(`version ${(await driver.getCapabilities()).getBrowserVersion()}`);
    await driver.manage().window().setRect({ width: 1000, height: 760 });
    const player = new Player(name, driver, link);
    for (const [title, step] of Object.entries(STEPS)) await t.test(title, (t) => step(player, t));
  });
}
