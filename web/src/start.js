// Connects the arcade to the page, and starts it.

import "./audio.js";
import init, { start } from "./arcade.js";
import { canvas, prepareCanvas } from "./canvas.js";
import { invitation } from "./club.js";
import { acceptDrops } from "./drop.js";
import { passFilesFrom } from "./folder.js";
import { showFailure } from "./page.js";

export { prepareCanvas };

/** @param {WebAssembly.Module} module */
export async function startArcade(module) {
  await init({ module_or_path: module });
  window.addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) showFailure("it stopped. Reload the page to go on.");
  });
  /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[type=file]")).forEach(passFilesFrom);
  acceptDrops();
  document.documentElement.dataset.state = "running";
  start(new URLSearchParams(location.search).get("game") ?? undefined, invitation(), location.hash);
  canvas.focus();
}
