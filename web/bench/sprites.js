// How many ticks a second a cartridge of 200 sprites gets in Chromium, and how soon its first frame comes.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { launchChromium } from "../test/chromium.js";
import { median, serve } from "./site.js";

const WARM_UP_TICKS = 180;
const SECONDS = 10;
const MEGABITS_PER_SECOND = 25;

/** @param {string} name */
const read = (name) => readFileSync(new URL(`../../crates/python/tests/breadboard/${name}`, import.meta.url), "utf8");

/** Runs in the page. It notes when a cartridge's Worker is made, and when each tick's picture arrives. */
function instrument() {
  window.answeredAt = [];
  window.Worker = class extends Worker {
    constructor(script, options) {
      if (options.name === "cartridge") window.startedAt = performance.now();
      super(script, options);
      this.addEventListener("message", ({ data }) => data.startsWith?.('{"Tick"') && window.answeredAt.push(performance.now()));
    }
  };
}

const cartridge = { main: "sprites.py", modules: { "sprites.py": read("sprites.py") }, data: { "ball.pix": { text: read("ball.pix") } } };
const address = await serve(fileURLToPath(new URL("../dist", import.meta.url)));
const browser = await launchChromium();
let page;
const firstFrameMs = () => page.evaluate(() => window.answeredAt[0] - window.startedAt);

async function openPage() {
  await page?.close();
  page = await browser.newPage({ viewport: { width: 844, height: 390 }, serviceWorkers: "block" });
  await page.addInitScript(instrument);
}

/** Opens the cartridge's link in five fresh profiles, and gives the median time to its first frame. */
async function firstVisitMs(megabitsPerSecond) {
  const times = [];
  for (let visit = 0; visit < 5; visit++) {
    await openPage();
    if (megabitsPerSecond) {
      const session = await page.context().newCDPSession(page);
      const downloadThroughput = (megabitsPerSecond * 1e6) / 8;
      await session.send("Network.enable");
      await session.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput, uploadThroughput: -1 });
    }
    await page.goto(`${address}#cartridge=2.${deflateSync(JSON.stringify(cartridge)).toString("base64url")}`);
    await page.waitForFunction((ticks) => window.answeredAt.length > ticks, WARM_UP_TICKS, { polling: 200 });
    times.push(await firstFrameMs());
  }
  return median(times).toFixed(0);
}

/** Starts the last example from the list of cartridges in five fresh profiles, at a quick player's pace. */
async function fromListMs() {
  const times = [];
  for (let visit = 0; visit < 5; visit++) {
    await openPage();
    await page.goto(address);
    await page.waitForTimeout(3000);
    for (const key of ["F2", "ArrowUp", "ArrowUp", "Enter", "Enter"]) {
      await page.keyboard.press(key, { delay: 60 });
      await page.waitForTimeout(400);
    }
    await page.waitForFunction(() => window.answeredAt.length > 0, null, { polling: 200 });
    times.push(await firstFrameMs());
  }
  return median(times).toFixed(0);
}

const listedMs = await fromListMs();
const overNetworkMs = await firstVisitMs(MEGABITS_PER_SECOND);
const overLoopbackMs = await firstVisitMs();
await page.waitForTimeout(1000 * SECONDS);
const times = await page.evaluate((ticks) => window.answeredAt.slice(ticks), WARM_UP_TICKS);

const restartsMs = [];
for (let restart = 0; restart < 5; restart++) {
  await page.keyboard.press("Escape", { delay: 60 });
  await page.waitForTimeout(500);
  // The second row of the pause menu restarts the game.
  await page.keyboard.press("ArrowDown", { delay: 60 });
  await page.evaluate(() => (window.answeredAt = []));
  await page.keyboard.press("z", { delay: 60 });
  await page.waitForFunction(() => window.answeredAt.length > 0, null, { polling: 500 });
  restartsMs.push(await firstFrameMs());
}
await browser.close();
console.log(`200 sprites: ${((1000 * (times.length - 1)) / (times.at(-1) - times[0])).toFixed(1)} ticks a second`);
console.log(`  first frame from the list of cartridges: ${listedMs} ms`);
console.log(`  first frame from a link: ${overNetworkMs} ms at ${MEGABITS_PER_SECOND} Mbit/s, and ${overLoopbackMs} ms over loopback`);
console.log(`  first frame of a later cartridge: ${median(restartsMs).toFixed(0)} ms`);
