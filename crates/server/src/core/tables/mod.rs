//! The club's tables of high scores. Every score in them comes from a replay that the club has run.

mod offers;

use arcade_machine::{Measure, ScoreRow, ScoreTable};
use axum::extract::ws::Utf8Bytes;

use crate::core::hub::{Outbox, encode};
use crate::core::pages::snapshot;
use crate::core::prelude::*;
pub(crate) use offers::offer;

/// How long the tables' message is reused. A change to the tables ends that at once.
const CACHED_FOR: Millis = SECOND;

/// Reads every table that has a score, with the arcade's own games first.
pub(crate) fn read(db: &Connection) -> rusqlite::Result<Vec<ScoreTable>> {
    let sql = "SELECT key, game, title, course IS NOT NULL FROM score_tables
               ORDER BY item IS NOT NULL, game, title";
    let mut tables = vec![];
    for (key, game, title, is_timed) in db.all::<(String, _, _, bool)>(sql, [])? {
        let measure = if is_timed { Measure::Ticks } else { Measure::Points };
        tables.push(ScoreTable { rows: read_rows(db, &key)?, key, game, title, measure });
    }
    tables.retain(|table| !table.rows.is_empty());
    Ok(tables)
}

fn read_rows(db: &Connection, key: &str) -> rusqlite::Result<Vec<ScoreRow>> {
    let sql = "SELECT s.id, name, score, from_tick FROM scores s JOIN players p ON p.id = player
               WHERE score_table = ? ORDER BY sort_order, s.id";
    let to_row = |(id, player, score, from_tick): (i64, _, _, _)| ScoreRow {
        id: id as u64,
        player,
        score,
        from_tick,
    };
    Ok(db.all(sql, [key])?.into_iter().map(to_row).collect())
}

/// Sends a member the tables, without waiting in the database's queue.
pub(crate) async fn send(club: &Arc<Club>, outbox: &Outbox) -> Result {
    let make = |club: &Club| {
        let tables = snapshot::read(club, read)?;
        Ok(encode(&ToPlayer::Tables { tables }).as_bytes().into())
    };
    let message = club.tables_cache.get(club.clone(), CACHED_FOR, make).await;
    let text = message.or_else(|HttpError(_, _, text)| deny(text))?;
    outbox.send_text(Utf8Bytes::try_from(text).unwrap_or_default());
    Ok(())
}

/// Makes the next request for the tables read them again.
pub(crate) fn note_change(tx: &mut Transaction) {
    let caches = [tx.club.tables_cache.clone(), tx.club.scores_page_cache.clone()];
    tx.after_commit(move |_| caches.iter().for_each(|cache| cache.forget()));
}

pub(crate) fn send_replay(tx: &mut Transaction, player: PlayerId, row: u64) -> Result {
    let sql = "SELECT replay FROM scores WHERE id = ?";
    let Some((replay,)) = tx.db.one(sql, [row as i64])? else {
        return deny("That score is no longer in the club's tables.");
    };
    tx.tell(player, ToPlayer::Replay { row, replay });
    Ok(())
}

pub(crate) fn remove_row(tx: &mut Transaction, row: i64) -> Result {
    tx.db.run("DELETE FROM scores WHERE id = ?", [row])?;
    note_change(tx);
    Ok(())
}
