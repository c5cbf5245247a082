// The browser features that online play needs: the address and the page's visibility.

import { IS_SERVED_BY_CLUB } from "./home.js";

/** @type {(() => void) | undefined} */
let reportHiding;

// A hidden page runs no frames, so the game cannot notice this by itself.
document.addEventListener("visibilitychange", () => document.hidden && reportHiding?.());

// A sign-in link differs from an open page's address only after the #, so the browser does not
// reload by itself.
window.addEventListener("hashchange", () => location.hash.includes("token=") && location.reload());

/** @returns {string | undefined} this page's address, if it leads to a club */
export function invitation() {
  return IS_SERVED_BY_CLUB || new URLSearchParams(location.search).get("club") ? location.href : undefined;
}

/**
 * Rewrites the page's address so that a reload returns to the club. The token, room, game and score are
 * removed, since they have been used.
 * @param {string | undefined} address
 */
export function rememberClub(address) {
  const [here, home] = [new URL(location.href), new URL(".", location.href).href];
  for (const key of ["club", "room", "game", "watch"]) here.searchParams.delete(key);
  if (address && !(IS_SERVED_BY_CLUB && address === home)) here.searchParams.set("club", address);
  here.hash = "";
  history.replaceState(history.state, "", here);
}

/** @param {() => void} report */
export function onHiding(report) {
  reportHiding = report;
}

export function isInsecurePage() {
  return !isSecureContext;
}

export function isHttpsPage() {
  return location.protocol === "https:";
}
