// What the arcade asks about its page, and tells it.

import { IS_SERVED_BY_CLUB } from "./home.js";

const coarsePointer = matchMedia("(pointer: coarse)");

export function prefersTouch() {
  return coarsePointer.matches;
}

/**
 * Makes the address a link to the game. Where it leads to a club, a game in it would be played there.
 * @param {string | undefined} game
 */
export function showAddress(game) {
  const here = new URL(location.href);
  if (game && !IS_SERVED_BY_CLUB && !here.searchParams.has("club")) here.searchParams.set("game", game);
  else here.searchParams.delete("game");
  here.search = here.search.replaceAll("%2F", "/");
  history.replaceState(null, "", here);
}
