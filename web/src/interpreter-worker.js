// The Worker that runs one cartridge's interpreter. The first message is the compiled wasm module,
// and the rest are commands for it. A Worker that is named "warm-up" runs no cartridge of the player's.

import init, { obey, warmUp } from "./interpreter.js";

/**
 * Tells the page why the interpreter has died.
 * @param {string} lastWords
 */
function sayLastWords(lastWords) {
  postMessage({ lastWords });
}
// The wasm module's panic hook calls this function, so it must be global.
Object.assign(globalThis, { sayLastWords });

/** @type {Promise<unknown> | undefined} */
let queue;
let isDead = false;

/** @param {Error} error */
function die(error) {
  isDead = true;
  // Rust's only report of a failed allocation here is this trap, with no panic before it.
  sayLastWords(error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message) ? "memory allocation failed" : error.message);
}

/** @param {WebAssembly.Module} module */
async function begin(module) {
  await init({ module_or_path: module });
  if (self.name !== "warm-up") return;
  warmUp();
  close();
}

addEventListener("message", ({ data }) => {
  queue = (queue?.then(() => isDead || obey(data)) ?? begin(data)).catch(die);
});
