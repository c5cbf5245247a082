// The scoreboard. A club with a join code shows it only to members and to those who have the code.

import { bearing, HOME, Refusal, request } from "./api.js";
import { chart } from "./chart.js";
import { byId, counted, download, field, make, named, onUse, poll, showProblem, when } from "./dom.js";
import { recall } from "./keyring.js";

const POLL_MS = 3000;

/**
 * @typedef {{name: string, level: number, seconds: string, mode: string, scream: number | null,
 *   is_record: boolean, unranked: string | null, time: string, place?: number}} Result
 * @typedef {{players: (string | null)[], professors: string[] | null, turns: number, winner: number,
 *   ending: string, time: string}} Battle
 * @typedef {{club: string, today: string, ranking: Result[], daily: Result[], history: Result[],
 *   tables: import("./api.js").ScoreTable[],
 *   here: {name: string, game: string | null, game_title: string | null}[], attempts: {name: string, mode: string, round: number}[],
 *   open_battles: Battle[], battles: Battle[]}} Board
 */

const SECRET_KEY = "breadboard-arcade/scores-secret";

/**
 * A token or the join code. It is `undefined` from when the club refuses it until another is typed.
 * @type {string | undefined}
 */
let secret = takeSecret();
/** @type {Result[]} */
let history = [];
/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Returns the token in the address, or else the secret from this tab's last visit, or else the
 * token of this browser's sign-in. It also removes the token from the address.
 */
function takeSecret() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("token");
  window.history.replaceState(null, "", location.pathname);
  return linked ?? withTabStorage((storage) => storage.getItem(SECRET_KEY)) ?? recall(HOME)?.token ?? "";
}

/**
 * Calls `use` with the tab's storage. A failure is ignored, since storage may be blocked.
 * @template Value
 * @param {(storage: Storage) => Value} use
 */
function withTabStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/**
 * Shows a table. If its rows have not changed it is left alone, so that the reader's text selection
 * survives.
 * @template Row
 * @param {string} id @param {Row[]} rows @param {string} empty
 * @param {Record<string, (row: Row) => Node | string | number>} columns
 */
function showTable(id, rows, empty, columns) {
  if (hasChanged(id, rows)) byId(id).replaceChildren(rows.length ? table(rows, columns) : make("p", {}, empty));
}

/** Returns whether `data` differs from what was last shown under `id`. @param {string} id @param {unknown} data */
function hasChanged(id, data) {
  const before = shown.get(id);
  shown.set(id, JSON.stringify(data));
  return shown.get(id) !== before;
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Record<string, (row: Row) => Node | string | number>} columns
 */
function table(rows, columns) {
  /** @param {Node | string | number} value */
  const cell = (value) => make("td", {}, typeof value === "number" ? String(value) : value);
  const head = make("tr", {}, ...Object.keys(columns).map((title) => make("th", {}, title)));
  const body = rows.map((row) => make("tr", {}, ...Object.values(columns).map((column) => cell(column(row)))));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
}

/** @param {import("./api.js").ScoreTable} scores */
function highScores({ title, game_title, measure, rows }) {
  const list = table(rows, {
    "#": (row) => rows.indexOf(row) + 1,
    Player: (row) => named(row.player),
    [measure === "ticks" ? "Time" : "Score"]: (row) => row.text,
    Replay: (row) => make("a", { href: `./?watch=${row.id}` }, "Watch"),
  });
  const heading = make("h3", {}, named(title), " ", make("small", {}, game_title === title ? "" : (game_title ?? "")));
  return make("div", {}, heading, make("div", { className: "scroll", tabIndex: 0 }, list));
}

/** @param {Board} board */
function showHighScores({ tables }) {
  if (!hasChanged("tables", tables)) return;
  const empty = make("p", {}, "No scores yet. Send one from High scores in the arcade.");
  byId("tables").replaceChildren(...(tables.length ? tables.map(highScores) : [empty]));
}

/** @param {Node | string} main @param {string} below */
function twoLines(main, below) {
  return make("div", {}, main, make("small", {}, below));
}

/** @param {Battle} battle @param {number} side */
function player(battle, side) {
  return named(battle.players[side] ?? "Someone who left");
}

/** @param {Result} result */
function remark({ mode, unranked, is_record, scream }) {
  if (unranked) return make("div", { className: "unranked" }, twoLines("unranked", unranked === mode ? mode : `${mode}, ${unranked}`));
  if (!is_record) return mode;
  return make("div", { className: "record" }, twoLines("record", scream === null ? mode : `${mode}, scream ${scream}`));
}

/** @param {Board} board */
function showLive({ here, attempts, open_battles }) {
  const chips = here.map(({ name, game, game_title }) =>
    make("li", { className: "here" }, named(name), " ", make("small", {}, game_title ?? (game ? "A game" : "Lobby"))),
  );
  byId("here").replaceChildren(...(chips.length ? chips : [make("li", {}, "Nobody is here just now.")]));
  byId("playing").replaceChildren(
    ...attempts.map(({ name, mode, round }) => make("li", {}, named(name), ` is on round ${round} of Simon (${mode}).`)),
    ...open_battles.map((battle) => {
      const stage = battle.professors ? `on turn ${battle.turns + 1} of` : "choosing Profemon for";
      return make("li", {}, player(battle, 0), " and ", player(battle, 1), ` are ${stage} a battle.`);
    }),
  );
}

function showChart() {
  byId("chart").replaceChildren(history.length ? chart(history, byId("chart").clientWidth) : "");
}

/** @param {Board} board */
function show(board) {
  document.title = `${board.club} scores`;
  byId("club").textContent = board.club;
  byId("today").textContent = `${board.today}: the same sequence for all, and one ranked attempt each.`;
  showLive(board);
  showHighScores(board);
  /** @type {Record<string, (result: Result) => Node | string | number>} */
  const ranked = {
    "#": ({ place }) => place ?? "",
    Player: ({ name, time }) => twoLines(named(name), when(time)),
    Level: ({ level }) => level,
    Seconds: ({ seconds }) => seconds,
  };
  showTable("ranking", board.ranking, "No ranked results yet.", ranked);
  showTable("daily", board.daily, "No ranked results today.", ranked);
  const { Player, Level, Seconds } = ranked;
  showTable("history", board.history, "No games yet.", { Player, Level, Seconds, Game: remark });
  showTable("battles", board.battles, "No battles yet.", {
    Winner: (battle) => twoLines(player(battle, battle.winner), battle.professors?.[battle.winner] ?? ""),
    Against: (battle) => twoLines(player(battle, 1 - battle.winner), battle.professors?.[1 - battle.winner] ?? ""),
    Ending: ({ ending, turns, time }) => twoLines(`${ending}, ${counted(turns, "turn")}`, when(time)),
  });
  history = board.history;
  showChart();
}

/**
 * Shows the scores, or the form for the join code if the club refuses `tried`.
 * @param {string} tried
 */
async function load(tried) {
  try {
    const board = await (await request("api/scores", { headers: bearing(tried) })).json();
    secret = tried;
    if (tried) withTabStorage((storage) => storage.setItem(SECRET_KEY, tried));
    showDoor(false);
    show(board);
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === "join_code")) throw error;
    secret = undefined;
    withTabStorage((storage) => storage.removeItem(SECRET_KEY));
    showDoor(true);
  }
}

/** @param {boolean} isShut */
function showDoor(isShut) {
  byId("door").hidden = !isShut;
  for (const part of document.querySelectorAll("section, #export")) part.toggleAttribute("hidden", isShut);
}

addEventListener("resize", showChart);
onUse("door", async () => {
  await load(field("join-code").value);
  if (secret === undefined) throw new Error("That is not this club's join code.");
});
byId("export").addEventListener("click", (event) => {
  event.preventDefault();
  request("scores.csv", { headers: bearing(secret ?? "") })
    .then(async (response) => download("scores.csv", await response.blob()))
    .catch(showProblem);
});
poll(POLL_MS, async () => {
  if (secret !== undefined) await load(secret);
});
