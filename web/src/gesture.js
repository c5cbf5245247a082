// Safari opens a file picker or a tab only while it handles a tap or a key, and the arcade acts a
// frame later. This dialog has a real button for the purpose.

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#gesture"));
const title = /** @type {HTMLElement} */ (dialog.querySelector("h2"));
const button = /** @type {HTMLButtonElement} */ (dialog.querySelector("[value=ok]"));

dialog.addEventListener("close", () => document.querySelector("canvas")?.focus());

/**
 * @param {string} heading
 * @param {string} label
 * @param {() => void} action
 */
export function askForGesture(heading, label, action) {
  title.textContent = heading;
  button.textContent = label;
  button.onclick = action;
  if (!dialog.open) dialog.showModal();
}

export function closeGesture() {
  dialog.close();
}
