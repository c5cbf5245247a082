// Hands a folder or files that the player picks to the game. They stay in the browser.

import { receiveFolder } from "./arcade.js";

/** No game reads a file larger than this, so there is no use in copying one. */
const MAX_FILE_BYTES = 20 * 1024 * 1024;
const MAX_FOLDER_BYTES = 256 * 1024 * 1024;
const MAX_FILES = 5000;

/** @param {HTMLInputElement} input the file input that the game clicks */
export function passFilesFrom(input) {
  input.addEventListener("change", async () => {
    const files = [...(input.files ?? [])].filter(
      (file) => file.size <= MAX_FILE_BYTES && !file.webkitRelativePath.includes("/."),
    );
    input.value = "";
    if (files.length > MAX_FILES || files.reduce((sum, file) => sum + file.size, 0) > MAX_FOLDER_BYTES) {
      alert(`That is over the limit of ${MAX_FILES} files or 256 MiB. Pick only the game's own.`);
    } else if (files.length > 0) {
      const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
      receiveFolder(
        files.map((file) => file.webkitRelativePath || `picked/${file.name}`),
        contents,
      );
    }
  });
}
