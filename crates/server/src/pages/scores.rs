//! The scoreboard. Any member may see it, so nothing here may hold a seed, a key, a card or a location.

use std::sync::Arc;

use arcade_profemon::club::rung_name;
use arcade_simon::club::{Score, loudness};
use axum::Extension;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use jiff::tz::TimeZone;
use rusqlite::{Connection, Params, Result, Row};
use serde_json::{Value, json};

use super::access::Viewer;
use super::cache::Cache;
use super::exports::{self, TURNS};
use super::http::{Answer, CSV, download};
use super::snapshot;
use crate::clock::{self, Millis, SECOND};
use crate::club::Club;
use crate::settings;

const BOARD_LASTS: Millis = SECOND;
const CSV_LASTS: Millis = 10 * SECOND;
const MAX_CSV_ROWS: u32 = 20_000;
const MAX_RANKED: u32 = 100;
const MAX_HISTORY: u32 = 200;
const MAX_LIVE: u32 = 50;
const MAX_BATTLES: u32 = 20;
/// An attempt stays open for ever if its player walks away.
const LIVE_FOR: Millis = 15 * 60 * SECOND;

const RESULTS: &str =
    "SELECT a.id, player, name, level, ticks, kind, day, scream, is_record, unranked, finished_at
    FROM simon_attempts a JOIN players p ON p.id = player WHERE finished_at IS NOT NULL";

#[derive(Default)]
pub(super) struct Caches {
    board: Cache,
    csv: Cache,
}

pub(super) async fn board(
    Viewer(club): Viewer,
    Extension(caches): Extension<Arc<Caches>>,
) -> Answer<Response> {
    let make = |club: &Club| Ok(snapshot::read(club, |db| gather(club, db))?.to_string().into());
    let board = caches.board.get(club, BOARD_LASTS, make).await?;
    Ok(([(CONTENT_TYPE, "application/json")], board).into_response())
}

pub(super) async fn csv(
    Viewer(club): Viewer,
    Extension(caches): Extension<Arc<Caches>>,
) -> Answer<Response> {
    let make = |club: &Club| snapshot::read(club, |db| exports::scores(db, Some(MAX_CSV_ROWS)));
    Ok(download("scores.csv", CSV, caches.csv.get(club, CSV_LASTS, make).await?))
}

fn gather(club: &Club, db: &Connection) -> Result<Value> {
    let (now, zone) = (club.clock.now(), settings::time_zone(db)?);
    let today = clock::day(now, &zone);
    let here: Vec<_> = club.hub().members().take_while(|member| member.is_here).collect();
    // A battle with the computer has no timer, so it stays open when its player leaves.
    let ids = here.iter().map(|member| member.id.to_string()).collect::<Vec<_>>().join(",");
    let is_live = format!("ended_at IS NULL AND (rung IS NULL OR player0 IN ({ids}))");
    let here = here.iter().map(|member| json!({ "name": member.name, "game": member.game }));
    let is_best = format!(
        "a.id IN (SELECT attempt FROM simon_bests ORDER BY level DESC, ticks, attempt LIMIT {MAX_RANKED})"
    );
    let history = format!("{RESULTS} ORDER BY finished_at DESC, a.id DESC LIMIT {MAX_HISTORY}");
    Ok(json!({
        "club": settings::club_name(db)?,
        "today": today,
        "ranking": ranking(db, &zone, &is_best, [])?,
        "daily": ranking(db, &zone, "kind = 'daily' AND day = ?", [&today])?,
        "history": list(db, &history, [], |row| result(row, &zone))?,
        "here": here.collect::<Value>(),
        "attempts": attempts(db, now)?,
        "open_battles": battles(db, &zone, &is_live, MAX_LIVE)?,
        "battles": battles(db, &zone, "winner IS NOT NULL", MAX_BATTLES)?,
    }))
}

fn list(
    db: &Connection,
    sql: &str,
    values: impl Params,
    entry: impl Fn(&Row) -> Result<Value>,
) -> Result<Value> {
    db.prepare(sql)?.query_map(values, entry)?.collect()
}

fn result(row: &Row, zone: &TimeZone) -> Result<Value> {
    let score = Score { level: row.get("level")?, ticks: row.get("ticks")? };
    Ok(json!({
        "name": row.get::<_, String>("name")?,
        "level": score.level,
        "seconds": score.seconds(),
        "mode": row.get::<_, String>("kind")?,
        "scream": row.get::<_, Option<u16>>("scream")?.map(loudness),
        "is_record": row.get::<_, bool>("is_record")?,
        "unranked": row.get::<_, Option<String>>("unranked")?,
        "time": clock::rfc3339(row.get("finished_at")?, zone),
    }))
}

/// The ranked results that meet `condition`, which must pick at most one for each player.
fn ranking(
    db: &Connection,
    zone: &TimeZone,
    condition: &str,
    values: impl Params,
) -> Result<Value> {
    let sql = format!(
        "SELECT *, rank() OVER (ORDER BY level DESC, ticks) AS place
         FROM ({RESULTS} AND unranked IS NULL AND {condition}) ORDER BY place, id LIMIT {MAX_RANKED}"
    );
    list(db, &sql, values, |row| {
        let mut entry = result(row, zone)?;
        entry["place"] = row.get::<_, u32>("place")?.into();
        Ok(entry)
    })
}

fn attempts(db: &Connection, now: Millis) -> Result<Value> {
    let sql = format!(
        "SELECT name, kind, min(level + 1, 10) FROM simon_attempts a JOIN players p ON p.id = player
         WHERE finished_at IS NULL AND started_at > ? ORDER BY level DESC, a.id LIMIT {MAX_LIVE}"
    );
    list(db, &sql, [now - LIVE_FOR], |row| {
        let (name, mode, round): (String, String, u8) = row.try_into()?;
        Ok(json!({ "name": name, "mode": mode, "round": round }))
    })
}

fn battles(db: &Connection, zone: &TimeZone, condition: &str, limit: u32) -> Result<Value> {
    let sql = format!(
        "SELECT a.name, z.name, rung, professor_name0, professor_name1, {TURNS}, winner, ending, ended_at
         FROM battles b LEFT JOIN players a ON a.id = player0 LEFT JOIN players z ON z.id = player1
         WHERE {condition} ORDER BY b.id DESC LIMIT {limit}"
    );
    list(db, &sql, [], |row| {
        let text = |column| row.get::<_, Option<String>>(column);
        let computer = row.get::<_, Option<u8>>(2)?.map(|rung| rung_name(rung.into()).into());
        Ok(json!({
            "players": [text(0)?, text(1)?.or(computer)],
            // Neither is shown until both are chosen, or the slower player could counter.
            "professors": text(3)?.zip(text(4)?),
            "turns": row.get::<_, u32>(5)?,
            "winner": row.get::<_, Option<u8>>(6)?,
            "ending": text(7)?,
            "time": row.get::<_, Option<Millis>>(8)?.map(|at| clock::rfc3339(at, zone)),
        }))
    })
}
