// Downloads the arcade behind a loading bar, and starts it.

import "./audio.js";
import init, { start } from "./arcade.js";
import { canvas, prepareCanvas } from "./canvas.js";
import { invitation } from "./club.js";
import { acceptDrops } from "./drop.js";
import { passFilesFrom } from "./folder.js";
import { showFailure } from "./page.js";
import { keepOffline, takeWaitingUpdate } from "./updates.js";

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));

/** @returns {Promise<Response>} the module, moving the bar as it is read */
async function download() {
  const response = await fetch(new URL("arcade_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`its download failed (${response.status}).`);
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      bar.value += chunk.length;
      status.textContent = `Loading ${Math.floor(bar.position * 100)}%`;
      output.enqueue(chunk);
    },
  });
  // Some hosts do not know the type, and streaming compilation insists on it.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

async function main() {
  if (await takeWaitingUpdate()) return;
  // Each takes a while, and neither needs the other.
  await Promise.all([init({ module_or_path: download() }), prepareCanvas()]);
  window.addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) showFailure("it stopped. Reload the page to go on.");
  });
  /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[type=file]")).forEach(passFilesFrom);
  acceptDrops();
  document.documentElement.dataset.state = "running";
  start(new URLSearchParams(location.search).get("game") ?? undefined, invitation(), location.hash);
  canvas.focus();
  keepOffline();
}

main().catch((error) => showFailure(error instanceof Error ? error.message : `${error}`));
