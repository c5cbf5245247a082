// Downloads the arcade behind a loading bar, and starts it.

import { prepareInterpreter } from "./interpreters.js";
import { showFailure } from "./page.js";
import { keepOffline, takeWaitingUpdate } from "./updates.js";

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
const totalBytes = bar.max;
let percentShown = 0;

/**
 * Moves the loading bar. The page is updated only when the percentage changes, however small the
 * chunks are.
 * @param {number} bytes
 */
function showProgress(bytes) {
  const percent = Math.floor((100 * bytes) / totalBytes);
  if (percent === percentShown) return;
  percentShown = percent;
  bar.value = bytes;
  status.textContent = `Loading ${percent}%`;
}

/** @returns {Promise<Response>} the module, moving the bar as it is read */
async function download() {
  const response = await fetch(new URL("arcade_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`its download failed (${response.status}).`);
  let received = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      output.enqueue(chunk);
      showProgress((received += chunk.length));
    },
  });
  // Some hosts send the wrong content type, and streaming compilation needs the right one.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

/** Fetches the rest of the page's scripts, and opens the graphics. */
async function prepare() {
  const { prepareCanvas, startArcade } = await import("./start.js");
  await prepareCanvas();
  return startArcade;
}

async function main() {
  if (await takeWaitingUpdate()) return;
  if (location.hash.startsWith("#cartridge=")) prepareInterpreter();
  const [module, startArcade] = await Promise.all([WebAssembly.compileStreaming(download()), prepare()]);
  await startArcade(module);
  keepOffline();
}

main().catch((error) => showFailure(error instanceof Error ? error.message : `${error}`));
