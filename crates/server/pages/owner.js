// The owner's page: its sign-in form, the club's settings and the downloads.

import "./chat.js";
import "./players.js";
import "./roster.js";
import "./shelf.js";
import { attempt, byId, download, field, make, onUse, poll, when } from "./dom.js";
import { act, isOpen, refresh, send, unlock, watch } from "./office.js";
import { showScoreRows } from "./rows.js";

const POLL_MS = 3000;

/** @param {boolean} isShown */
function showOffice(isShown) {
  byId("office").hidden = byId("lock").hidden = !isShown;
  byId("door").hidden = isShown;
}

/** @param {string} token */
async function enter(token) {
  await unlock(token);
  field("owner-token").value = "";
  showOffice(true);
  await showScoreRows();
}

function enterByLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  attempt(byId("door"), () => enter(token));
}

showOffice(false);
addEventListener("locked", () => showOffice(false));
addEventListener("hashchange", enterByLink);
onUse("door", () => enter(field("owner-token").value));
byId("lock").onclick = () => location.reload();

watch(
  ({ name, join_code, time_zone, walks_count }) => ({ name, join_code, time_zone, walks_count }),
  ({ name, join_code, time_zone, walks_count }) => {
    byId("club").textContent = field("club-name").value = name;
    field("join-code").value = join_code;
    field("time-zone").value = time_zone;
    field("walks-count").checked = walks_count;
  },
);
watch(
  ({ now, effective_time_zone }) => `It is ${when(now)} in ${effective_time_zone ?? `UTC${now.slice(19)}`}.`,
  (time) => (byId("clock").textContent = `${time} The daily challenge changes at midnight there.`),
);
byId("time-zones").append(...Intl.supportedValuesOf("timeZone").map((value) => make("option", { value })));
onUse("settings", async () => {
  await act("set", {
    name: field("club-name").value,
    join_code: field("join-code").value,
    time_zone: field("time-zone").value,
    walks_count: field("walks-count").checked,
  });
  return "Saved.";
});

// Downloads use buttons, because a plain link could not send the owner's token.
for (const button of document.querySelectorAll("[data-file]")) {
  const name = button.getAttribute("data-file") ?? "";
  const save = async () => download(name, await (await send(`/files/${name}`)).blob());
  button.addEventListener("click", () => attempt(button, save));
}

poll(POLL_MS, async () => {
  if (isOpen()) await Promise.all([refresh(), showScoreRows()]);
});
enterByLink();
