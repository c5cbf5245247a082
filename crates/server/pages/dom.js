// Builds the pages from nodes and strings, never from markup, so that a name stays text.

const DOWNLOAD_LASTS_MS = 60_000;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Hands the reader a file. @param {string} name @param {Blob} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LASTS_MS);
}

/** A name, set apart so that a right-to-left one cannot reorder its sentence. @param {string} name */
export function named(name) {
  return make("bdi", {}, name);
}

/** The club's own time of day, not the browser's. @param {string} time In RFC 3339. */
export function when(time) {
  return `${time.slice(0, 10)} ${time.slice(11, 16)}`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} error */
export function textOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** Shows what is wrong with the whole page, or with no error that nothing is. @param {unknown} [error] */
export function showProblem(error) {
  Object.assign(byId("problem"), { hidden: !error, textContent: error ? textOf(error) : "" });
}

/**
 * Does one job at a time for the panel around `element`, and says there how it went.
 * @param {Element} element
 * @param {() => Promise<string | void>} job
 */
export async function attempt(element, job) {
  const panel = /** @type {HTMLElement} */ (element.closest(".panel"));
  const output = /** @type {HTMLOutputElement} */ (panel.querySelector("output"));
  if (panel.getAttribute("aria-busy") === "true") return;
  panel.setAttribute("aria-busy", "true");
  Object.assign(output, { className: "", textContent: "Working…" });
  try {
    output.textContent = (await job()) ?? "";
  } catch (error) {
    Object.assign(output, { className: "bad", textContent: textOf(error) });
  }
  panel.setAttribute("aria-busy", "false");
}

/** @param {string} id A form or a button. @param {() => Promise<string | void>} job */
export function onUse(id, job) {
  const element = byId(id);
  element.addEventListener(element instanceof HTMLFormElement ? "submit" : "click", (event) => {
    event.preventDefault();
    attempt(element, job);
  });
}

/** Runs `job` now and then over and over, while the tab can be seen. @param {number} ms @param {() => Promise<void>} job */
export async function poll(ms, job) {
  for (let isFirst = true; ; isFirst = false) {
    if (isFirst || !document.hidden) await job().then(() => showProblem(), showProblem);
    await new Promise((wake) => setTimeout(wake, ms));
  }
}
