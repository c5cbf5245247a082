// The words of what the canvas shows, for a screen reader.

const parts = document.querySelectorAll("#narration > *");

/**
 * Called on every frame. Only a change is written, since each write is read out.
 * @param {string} title
 * @param {string} note not announced, since it may hold a ping or a countdown
 * @param {string} focus the chosen row, or a game's status
 */
export function narrate(title, note, focus) {
  [title, note, focus].forEach((text, index) => {
    if (parts[index].textContent !== text) parts[index].textContent = text;
  });
}
