// Hands a folder or files that the player picks to the game. They stay in the browser.

import { receiveFolder } from "./arcade.js";
import { askForGesture, closeGesture } from "./gesture.js";

/** One byte more than the arcade reads of a file, which is enough for it to say that one is too large. */
const MAX_FILE_BYTES = 20 * 1024 * 1024 + 1;
const MAX_FOLDER_BYTES = 256 * 1024 * 1024;
const MAX_FILES = 5000;
/** Long enough for a picker that is opening to take the focus. */
const PICKER_OPENS_IN_MS = 600;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let offer;

/**
 * Most browsers open the picker at once. None says when it has not, so a button is offered soon after.
 * @param {string} id a file input's
 * @param {string} title what is wanted
 */
export function pick(id, title) {
  const open = () => document.getElementById(id)?.click();
  withdrawOffer();
  offer = setTimeout(() => document.hasFocus() && askForGesture(title, "Choose", open), PICKER_OPENS_IN_MS);
  open();
}

function withdrawOffer() {
  clearTimeout(offer);
  closeGesture();
}

/** @param {HTMLInputElement} input */
export function passFilesFrom(input) {
  input.addEventListener("cancel", withdrawOffer);
  input.addEventListener("change", async () => {
    withdrawOffer();
    const files = [...(input.files ?? [])].filter((file) => !file.webkitRelativePath.includes("/."));
    const starts = files.map((file) => file.slice(0, MAX_FILE_BYTES));
    input.value = "";
    if (files.length > MAX_FILES || starts.reduce((sum, start) => sum + start.size, 0) > MAX_FOLDER_BYTES) {
      alert(`That is over the limit of ${MAX_FILES} files or 256 MiB. Pick only the game's own.`);
    } else if (files.length > 0) {
      const contents = await Promise.all(starts.map(async (start) => new Uint8Array(await start.arrayBuffer())));
      receiveFolder(
        files.map((file) => file.webkitRelativePath || `picked/${file.name}`),
        contents,
      );
    }
  });
}
