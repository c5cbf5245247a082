// Keeps the address and the history in step with where the player is. A game has an entry of its own
// after the launcher's, so that Back leads from one to the other.

import { IS_SERVED_BY_CLUB } from "./home.js";

/**
 * `Place` in address.rs, of which only these parts matter here.
 * @typedef {{ isInGame?: boolean, game?: string, link?: string }} Place
 */

/** Matches the end of an address that holds a whole cartridge or level. */
const SHARED_WORK = /^#(cartridge|level)=/;

/**
 * The place that was showing before the page was reloaded. Places are kept as JSON, because a
 * cartridge's id is too large for a JavaScript number.
 */
const beforeReload = history.state ?? "{}";
let wanted = "{}";
let isLeavingGame = false;
let wasBackPressed = false;

/** @param {string | null} json */
function isInGame(json) {
  return Boolean(JSON.parse(json ?? "{}").isInGame);
}

/**
 * Returns the page's address for a place. If the address leads to a club, the game is left out,
 * because a reload would then play it at the club.
 * @param {Place} place
 */
function addressOf({ game, link }) {
  const address = new URL(location.href);
  if (game && !IS_SERVED_BY_CLUB && !address.searchParams.has("club")) address.searchParams.set("game", game);
  else address.searchParams.delete("game");
  address.search = address.search.replaceAll("%2F", "/");
  if (link || SHARED_WORK.test(address.hash)) address.hash = link ?? "";
  return address;
}

/** Updates the address and the history to match the wanted place. */
function followPlace() {
  if (isLeavingGame) return;
  const address = addressOf(JSON.parse(wanted));
  if (isInGame(wanted) === isInGame(history.state)) {
    history.replaceState(wanted, "", address);
  } else if (isInGame(wanted)) {
    history.replaceState("{}", "", addressOf({}));
    history.pushState(wanted, "", address);
  } else {
    isLeavingGame = true;
    history.back();
  }
}

addEventListener("popstate", ({ state }) => {
  if (isInGame(state)) return location.reload();
  // An entry with no state comes from a link pasted into the address bar. If only the part after
  // the # differs, the browser does not reload by itself.
  if (state === null) return SHARED_WORK.test(location.hash) && location.reload();
  wasBackPressed = !isLeavingGame && isInGame(wanted);
  isLeavingGame = false;
  if (wasBackPressed) wanted = "{}";
  followPlace();
});

/** @param {string} json */
export function showPlace(json) {
  wanted = json;
  followPlace();
}

/** @returns {string} */
export function placeBeforeReload() {
  return beforeReload;
}

/** @returns {boolean} whether the browser's Back has been pressed in a game since the last call */
export function takeBackPress() {
  const taken = wasBackPressed;
  wasBackPressed = false;
  return taken;
}
