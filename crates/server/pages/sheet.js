// The printable cards, and the address that their QR codes lead to.

import { HOME } from "./api.js";
import { attempt, byId, field, make, onUse } from "./dom.js";
import { act } from "./office.js";

/** @typedef {{name: string, subject: string, portrait: string, code: string, link: string, qr_code: string}} Card */

/** The smallest size of a card's name and subject, in percent of their usual size. */
const SMALLEST_TEXT_PERCENT = 50;
const SHRINK_STEP_PERCENT = 5;

export function home() {
  return field("home").value;
}

function hostname() {
  try {
    return new URL(home()).hostname;
  } catch {
    return "";
  }
}

export function isLoopback() {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname());
}

/**
 * Returns whether the club's address is on a private network. A home router hands those addresses
 * out, and may give this computer a different one tomorrow.
 */
function mayChange() {
  return /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)(\.\d+){2}$/.test(hostname());
}

/** Clears the cards and updates the address warnings. Call it when the cards shown stop working. */
export function clearSheet() {
  byId("sheet").replaceChildren();
  byId("loopback").hidden = !isLoopback();
  byId("may-change").hidden = !mayChange();
}

/** @param {Card} card */
async function revoke({ name, code }) {
  if (!confirm(`Revoke the code of ${name}? Printed copies stop working. Captures already made stay.`)) return;
  await act("revoke_code", { code });
  await showSheet();
  return `${name} has a new code. Print that card again.`;
}

/** @param {Card} card */
function draw(card) {
  const face = make(
    "div",
    { className: "card" },
    make("img", { className: "portrait", src: card.portrait, alt: "" }),
    make("div", { className: "words" }, make("p", {}, make("strong", {}, card.name), card.subject)),
    make("img", { className: "qr", src: card.qr_code, alt: card.link }),
    make("small", {}, "Profemon · scan to capture"),
  );
  const onclick = () => attempt(byId("cards"), () => revoke(card));
  return make("div", {}, face, make("button", { type: "button", className: "link", onclick }, "Revoke this code"));
}

/**
 * Shrinks a card's name and subject until they fit between its portrait and its QR code. They are
 * measured, since the width of a letter depends on the font.
 * @param {HTMLElement} text
 */
function shrinkToFit(text) {
  const room = /** @type {HTMLElement} */ (text.parentElement).getBoundingClientRect().height;
  let percent = 100;
  while (text.getBoundingClientRect().height > room && percent > SMALLEST_TEXT_PERCENT) {
    percent -= SHRINK_STEP_PERCENT;
    text.style.fontSize = `${percent}%`;
  }
}

async function showSheet() {
  const { cards } = await act("cards", { home: home() });
  byId("sheet").replaceChildren(...cards.map(draw));
  byId("sheet").querySelectorAll("p").forEach(shrinkToFit);
}

field("home").value = HOME;
field("home").oninput = clearSheet;
clearSheet();
onUse("cards", showSheet);
onUse("print", async () => {
  if (isLoopback() && !confirm("Phones could not open these cards' address. Print them anyway?")) return;
  if (mayChange() && !confirm("If this computer's address changes, these cards stop working. Print them anyway?")) return;
  await showSheet();
  await Promise.all([...byId("sheet").querySelectorAll("img")].map((picture) => picture.decode()));
  print();
});
onUse("revoke-all", async () => {
  if (!confirm("Revoke every code? All printed cards stop working. Captures already made stay.")) return;
  await act("revoke_all_codes");
  clearSheet();
  await showSheet();
  return "Every card has a new code. Print the sheet again.";
});
