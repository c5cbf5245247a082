// Runs each cartridge in a Worker of its own, which can be ended whatever it is doing.

import { keepFileOffline } from "./updates.js";

/** @typedef {{ worker?: Worker, waiting: string[], lines: string[], lastWords?: string }} Interpreter */

const MODULE = "interpreter_bg.wasm";

/** @type {Map<number, Interpreter>} */
const interpreters = new Map();
let started = 0;
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
let hasPrepared = false;
/** @type {Worker | undefined} */
let warmUp;

/** Downloads and compiles the interpreter. */
async function download() {
  const response = await fetch(new URL(MODULE, import.meta.url));
  if (!response.ok) throw new Error(`its download failed (${response.status})`);
  const bytes = await response.arrayBuffer();
  keepFileOffline(MODULE);
  return WebAssembly.compile(bytes);
}

/** Returns the compiled interpreter. It is downloaded once, or again after a failure. */
function compile() {
  compiled ??= download().catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** @param {"cartridge" | "warm-up"} name */
function newWorker(name) {
  return new Worker(new URL("interpreter-worker.js", import.meta.url), { type: "module", name });
}

/**
 * Fetches the interpreter and runs it once, so that the page's first cartridge starts as quickly as
 * later ones do. Call it as soon as the player is likely to start one.
 */
export async function prepareInterpreter() {
  if (hasPrepared) return;
  hasPrepared = true;
  // A failed download is tried again, and reported, when a cartridge starts.
  const module = await compile().catch(() => undefined);
  if (!module || started > 0) return;
  warmUp = newWorker("warm-up");
  warmUp.postMessage(module);
}

/**
 * @param {number} id
 * @param {Interpreter} interpreter
 */
async function launch(id, interpreter) {
  const module = await compile();
  if (!interpreters.has(id)) return;
  // A warm-up that is still running would only compete with the cartridge.
  warmUp?.terminate();
  const worker = newWorker("cartridge");
  worker.addEventListener("message", ({ data }) => {
    if (typeof data === "string") interpreter.lines.push(data);
    else interpreter.lastWords ??= data.lastWords;
  });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    interpreter.lastWords ??= event.message ?? "its script cannot be loaded";
  });
  for (const message of [module, ...interpreter.waiting.splice(0)]) worker.postMessage(message);
  interpreter.worker = worker;
}

/**
 * Starts an interpreter in a new Worker.
 * @returns {number} its id
 */
export function startInterpreter() {
  /** @type {Interpreter} */
  const interpreter = { waiting: [], lines: [] };
  interpreters.set(++started, interpreter);
  launch(started, interpreter).catch((error) => {
    interpreter.lastWords = error.message;
  });
  return started;
}

/**
 * @param {number} id
 * @param {string} line
 */
export function sendLine(id, line) {
  const interpreter = interpreters.get(id);
  if (interpreter?.worker) interpreter.worker.postMessage(line);
  else interpreter?.waiting.push(line);
}

/** @param {number} id */
export function takeLine(id) {
  return interpreters.get(id)?.lines.shift();
}

/**
 * @param {number} id
 * @returns {string | undefined} why it died, if it has
 */
export function lastWords(id) {
  return interpreters.get(id)?.lastWords;
}

/** @param {number} id */
export function stopInterpreter(id) {
  interpreters.get(id)?.worker?.terminate();
  interpreters.delete(id);
}

export function milliseconds() {
  return performance.now();
}
