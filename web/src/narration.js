// The words of what the canvas shows, for a screen reader.

const lines = document.querySelectorAll("#narration > *");
const news = /** @type {HTMLElement} */ (document.querySelector("#news"));
const list = /** @type {HTMLElement} */ (document.querySelector("#controls"));

/**
 * Only a change is written, since each write is read out.
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Each control's label lies unseen over its picture, to be found by touch.
 * @param {string} json the title, note and chosen row; the last notice; and the controls
 */
export function narrate(json) {
  /** @type {{ lines: string[], news: string, controls: [string, number[]][] }} */
  const words = JSON.parse(json);
  words.lines.forEach((text, index) => write(lines[index], text));
  write(news, words.news);
  while (list.children.length > words.controls.length) list.lastElementChild?.remove();
  words.controls.forEach(([label, [left, top, width, height]], index) => {
    const item = list.children[index] ?? list.appendChild(document.createElement("li"));
    write(item, label);
    /** @type {HTMLElement} */ (item).style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  });
}
