// Asks for a line of text with a real form, since a canvas brings up no keyboard on a phone.

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#question"));
const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
const [title, hint] = /** @type {HTMLElement[]} */ ([dialog.querySelector("h2"), dialog.querySelector("p")]);

/** @type {string | undefined} */
let answer;
let hasCopied = false;

dialog.querySelector("[type=button]")?.addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  // The event comes late, and the next question may be open by then.
  if (dialog.open) return;
  answer = dialog.returnValue === "ok" ? field.value : "";
  document.querySelector("canvas")?.focus();
});

/**
 * @param {string} heading
 * @param {string} words
 * @param {string} text
 * @param {number} mostCharacters
 * @param {boolean} isComplaint
 */
export function ask(heading, words, text, mostCharacters, isComplaint) {
  [title.textContent, hint.textContent, field.value, field.maxLength] = [heading, words, text, mostCharacters];
  hint.classList.toggle("complaint", isComplaint);
  [answer, dialog.returnValue] = [undefined, ""];
  if (!dialog.open) dialog.showModal();
  field.select();
}

export function closeQuestion() {
  dialog.close();
}

/**
 * @returns {string | undefined} the answer, once, after the form has closed; empty if it was
 * cancelled
 */
export function takeAnswer() {
  const taken = answer;
  answer = undefined;
  return taken;
}

/**
 * Copies `text`. If the browser refuses, the text is shown to be copied by hand.
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function copyText(text) {
  try {
    // Over plain HTTP there is no clipboard, and this throws too.
    await navigator.clipboard.writeText(text);
    hasCopied = true;
  } catch {
    ask("Copy this", "The browser keeps its clipboard to itself here.", text, text.length, false);
  }
}

/** @returns {boolean} whether a text has reached the clipboard since the last call */
export function takeCopied() {
  const taken = hasCopied;
  hasCopied = false;
  return taken;
}
