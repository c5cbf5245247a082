// Keeps the address and the history in step with where the player is. A game has an entry of its own
// after the launcher's, so that Back leads from one to the other.

import { IS_SERVED_BY_CLUB } from "./home.js";

/**
 * `Place` in address.rs, of which only these parts matter here.
 * @typedef {{ isInGame?: boolean, game?: string, link?: string }} Place
 */

const CARTRIDGE = "#cartridge=";

/** A place is kept as JSON, since a cartridge's id is too long for a number of JavaScript's. */
const beforeReload = history.state ?? "{}";
let wanted = "{}";
let isLeavingGame = false;
let wasBackPressed = false;

/** @param {string | null} json */
function isInGame(json) {
  return Boolean(JSON.parse(json ?? "{}").isInGame);
}

/**
 * Where the address leads to a club, a game in it would be played there, so it is left out.
 * @param {Place} place
 */
function addressOf({ game, link }) {
  const address = new URL(location.href);
  if (game && !IS_SERVED_BY_CLUB && !address.searchParams.has("club")) address.searchParams.set("game", game);
  else address.searchParams.delete("game");
  address.search = address.search.replaceAll("%2F", "/");
  if (link || address.hash.startsWith(CARTRIDGE)) address.hash = link ?? "";
  return address;
}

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
  // An entry with no state is a link that was pasted over the address, which by itself loads no page.
  if (state === null) return location.hash.startsWith(CARTRIDGE) && location.reload();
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
