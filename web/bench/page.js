// How soon the page starts in Chromium, and how long its script takes for a frame of Loser Corps.
// Give it the folders of several sites to measure them side by side; by default it takes web/dist.

import { fileURLToPath } from "node:url";
import { launchChromium } from "../test/chromium.js";
import { median, serve } from "./site.js";

const ROUNDS = 5;
const FRAMES = 300;

/** Runs in the page. It notes when the launcher is first drawn at its full size, and counts the frames. */
function instrument() {
  const { drawElements, drawElementsInstanced } = WebGL2RenderingContext.prototype;
  for (const draw of [drawElements, drawElementsInstanced]) {
    WebGL2RenderingContext.prototype[draw.name] = function (...words) {
      if (this.canvas.width === innerWidth) window.firstDrawnAt ??= performance.now();
      draw.apply(this, words);
    };
  }
  const request = window.requestAnimationFrame;
  window.framesRun = 0;
  window.requestAnimationFrame = (frame) => request((time) => (window.framesRun++, frame(time)));
}

/** A first visit, in a new browser. @param {string} address */
async function measure(address) {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 844, height: 390 }, serviceWorkers: "block" });
  await page.addInitScript(instrument);
  await page.goto(address, { waitUntil: "commit" });
  await page.waitForFunction(() => window.firstDrawnAt, null, { polling: 200 });
  const startMs = await page.evaluate(() => window.firstDrawnAt - performance.getEntriesByType("navigation")[0].responseStart);

  for (const key of ["Enter", "z", "z"]) {
    await page.keyboard.press(key, { delay: 60 });
    await page.waitForTimeout(300);
  }
  await page.waitForURL(/game=loser-corps/);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const runToAndFro = async () => {
    for (const key of ["ArrowRight", "ArrowLeft", "ArrowRight", "ArrowLeft"]) {
      const until = (await page.evaluate(() => window.framesRun)) + FRAMES / 4;
      await page.keyboard.down(key);
      await page.waitForFunction((until) => window.framesRun >= until, until, { polling: 100 });
      await page.keyboard.up(key);
    }
    const { metrics } = await session.send("Performance.getMetrics");
    const seconds = metrics.find(({ name }) => name === "ScriptDuration").value;
    return { seconds, frames: await page.evaluate(() => window.framesRun) };
  };
  const [warm, last] = [await runToAndFro(), await runToAndFro()];
  await browser.close();
  return { startMs, frameMs: (1000 * (last.seconds - warm.seconds)) / (last.frames - warm.frames) };
}

const named = process.argv.slice(2);
const folders = named.length > 0 ? named : [fileURLToPath(new URL("../dist", import.meta.url))];
const sites = await Promise.all(folders.map(async (folder) => ({ folder, address: await serve(folder), runs: [] })));
for (let round = 0; round < ROUNDS; round++) {
  for (const { address, runs } of sites) runs.push(await measure(address));
}
for (const { folder, runs } of sites) {
  console.log(folder);
  console.log(`  from the first byte to the launcher: ${median(runs.map((run) => run.startMs)).toFixed(0)} ms`);
  console.log(`  script in a frame of Loser Corps: ${median(runs.map((run) => run.frameMs)).toFixed(2)} ms`);
}
