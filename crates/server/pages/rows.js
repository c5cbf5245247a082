// Lets the owner remove a score from the club's tables.

import { byId, field, make, onUse } from "./dom.js";
import { act, scoreTables } from "./office.js";

let shown = "";

/** @param {import("./api.js").ScoreTable} table */
function optionsOf({ title, rows }) {
  const options = rows.map(({ id, player, text }) => make("option", { value: String(id) }, `${title}: ${text} by ${player}`));
  return make("optgroup", { label: title }, ...options);
}

export async function showScoreRows() {
  const tables = await scoreTables();
  if (JSON.stringify(tables) === shown) return;
  shown = JSON.stringify(tables);
  const chosen = field("score-rows").value;
  byId("score-rows").replaceChildren(...tables.map(optionsOf));
  field("score-rows").value = chosen;
}

onUse("strike", async () => {
  const label = byId("score-rows").querySelector(":checked")?.textContent;
  if (!confirm(`Remove this score and its replay for good? ${label}`)) return;
  await act("remove_score", { row: Number(field("score-rows").value) });
  await showScoreRows();
  return "Removed.";
});
