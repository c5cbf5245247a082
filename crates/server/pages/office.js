// Sends the owner's requests, and passes each new overview to the page's panels.

import { bearing, isWrongToken, posting, request } from "./api.js";

/**
 * @typedef {{id: number, name: string, is_here: boolean, joined: string, captures: number, results: number}} Player
 * @typedef {{version: number, item: number, game: string, title: string, author: string, about: string,
 *   review: "waiting" | "approved" | "declined", is_update: boolean, time: string}} Work
 * @typedef {{is_on: boolean, waiting: number, due_in_ms: number, delivered_at: string | null,
 *   error: string | null, failed_at: string}} Report
 * @typedef {{name: string, join_code: string, time_zone: string, effective_time_zone: string | null, now: string,
 *   walks_count: boolean, players: Player[], shelf: Work[],
 *   roster: {file: string | null, professors: number, max_bytes: number, unreadable_names: string[]},
 *   telegram: Report & {chat: string, api: string, usual_api: string, has_token: boolean},
 *   webhook: Report & {host: string | null}}} Overview
 */

/**
 * The owner's token. It is kept only in memory, because the arcade and every other page of this
 * origin could read it from storage.
 */
let token = "";
let asked = 0;
/** @type {((overview: Overview) => void)[]} */
const watchers = [];

export function isOpen() {
  return token !== "";
}

/** @param {string} typed */
export async function unlock(typed) {
  token = typed.trim();
  await refresh();
}

/** @param {string} path @param {RequestInit} [options] */
export async function send(path, options = {}) {
  const sent = token;
  try {
    return await request(`api/owner${path}`, { ...options, headers: { ...options.headers, ...bearing(sent) } });
  } catch (error) {
    if (isWrongToken(error) && token === sent) {
      token = "";
      dispatchEvent(new Event("locked"));
    }
    throw error;
  }
}

/** @returns {Promise<import("./api.js").ScoreTable[]>} */
export async function scoreTables() {
  return (await (await request("api/scores", { headers: bearing(token) })).json()).tables;
}

export async function refresh() {
  const turn = ++asked;
  const overview = await (await send("")).json();
  // Use only the latest request's response, so that a slow one cannot overwrite newer data.
  if (turn === asked) for (const watcher of watchers) watcher(overview);
}

/** @param {string} action @param {object} [details] */
export async function act(action, details) {
  const answer = await (await send("", posting({ action, ...details }))).json();
  // Ignore a failed refresh: the action is done, and its answer may hold a token that is given only
  // once.
  await refresh().catch(() => {});
  return answer;
}

/**
 * Calls `show` only when the picked part of the overview changes, so that a refresh does not
 * overwrite what the owner is typing.
 * @template Part
 * @param {(overview: Overview) => Part} pick
 * @param {(part: Part) => void} show
 */
export function watch(pick, show) {
  let shown = "";
  watchers.push((overview) => {
    const part = pick(overview);
    if (JSON.stringify(part) !== shown) show(part);
    shown = JSON.stringify(part);
  });
}
