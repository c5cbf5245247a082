// The owner's list of players.

import { attempt, byId, counted, field, make, named } from "./dom.js";
import { act, watch } from "./office.js";
import { home, isLoopback } from "./sheet.js";

const MAX_LISTED = 200;

/** @typedef {import("./office.js").Player} Player */

/** @type {Player[]} */
let players = [];
const dialog = /** @type {HTMLDialogElement} */ (byId("new-token"));

/** @param {Player} player */
async function rename({ id, name }) {
  const typed = prompt(`A new name for ${name}`, name);
  if (typed === null) return;
  await act("rename", { player: id, name: typed });
  return "Renamed.";
}

/** @param {Player} player */
async function replaceToken({ id, name }) {
  if (!confirm(`Give ${name} a new token? The old one stops working, and they are signed out.`)) return;
  const { token, link, qr_code } = await act("replace_token", { player: id, home: home() });
  byId("token-player").textContent = name;
  byId("token-text").textContent = token;
  byId("token-link").textContent = link;
  byId("token-qr").setAttribute("src", qr_code);
  byId("token-loopback").hidden = !isLoopback();
  dialog.showModal();
}

/** @param {Player} player */
async function remove({ id, name, captures, results }) {
  const lost = `Their ${counted(captures, "capture")}, ${counted(results, "Simon result")}, challenges, high scores and all that they have published are deleted for good.`;
  const battles = "An open battle is forfeited, and past ones stay without their name.";
  if (!confirm(`Remove ${name}? ${lost} ${battles}`)) return;
  await act("remove", { player: id });
  return "Removed.";
}

/** @param {Player} player */
function row(player) {
  /** @param {string} label @param {(player: Player) => Promise<string | void>} job */
  const button = (label, job, className = "") =>
    make("button", { className, onclick: () => attempt(byId("members"), () => job(player)) }, label);
  const { name, is_here, joined, captures, results } = player;
  const facts = `${is_here ? "Here now · " : ""}${counted(captures, "capture")} · ${counted(results, "result")} · joined ${joined}`;
  return make(
    "li",
    {},
    make("div", { className: is_here ? "here" : "" }, named(name), make("small", {}, facts)),
    make("div", { className: "row" }, button("Rename", rename), button("New token", replaceToken), button("Remove", remove, "danger")),
  );
}

function show() {
  const wanted = field("find").value.trim().toLowerCase();
  const found = players.filter(({ name }) => name.toLowerCase().includes(wanted));
  found.sort((a, b) => Number(b.is_here) - Number(a.is_here));
  const here = players.filter(({ is_here }) => is_here).length;
  const cut = found.length > MAX_LISTED ? ` The first ${MAX_LISTED} are listed.` : "";
  byId("count").textContent = `${counted(players.length, "player")}, ${here} here now.${cut}`;
  byId("players").replaceChildren(...found.slice(0, MAX_LISTED).map(row));
}

watch(
  (overview) => overview.players,
  (latest) => {
    players = latest;
    show();
  },
);
byId("find").oninput = show;
byId("token-done").onclick = () => dialog.close();
dialog.onclose = () => {
  byId("token-text").textContent = byId("token-link").textContent = "";
  byId("token-qr").removeAttribute("src");
};
