//! Builds the scoreboard from the tables, and from the fields that each referee supplies.

use arcade_machine::ScoreTable;
use arcade_online::protocol::Member;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use rusqlite::Result;

use super::access::Viewer;
use super::http::add_fields;
use super::snapshot;
use crate::core::prelude::*;
use crate::core::tables;

const CACHED_FOR: Millis = SECOND;

pub(super) async fn board(Viewer(club): Viewer) -> HttpResult<Response> {
    let make = |club: &Club| Ok(snapshot::read(club, |db| gather(club, db))?.to_string().into());
    let board = club.scores_page_cache.get(club.clone(), CACHED_FOR, make).await?;
    Ok(([(CONTENT_TYPE, "application/json")], board).into_response())
}

fn gather(club: &Club, db: &Connection) -> Result<Value> {
    let now = club.clock.now();
    let here: Vec<_> = club.hub().members().take_while(|member| member.is_here).collect();
    let title_of = |id: &String| Some(club.catalog.find(id).ok()?.title);
    let describe = |Member { name, game, .. }: &Member| json!({ "name": name, "game": game, "game_title": game.as_ref().and_then(title_of) });
    let describe_table = |table: ScoreTable| {
        let mut fields = json!(table);
        fields["game_title"] = title_of(&table.game).into();
        for (index, row) in table.rows.iter().enumerate() {
            fields["rows"][index]["text"] = table.measure.describe(row.score).into();
        }
        fields
    };
    let mut board = json!({
        "club": settings::club_name(db)?,
        "here": here.iter().map(describe).collect::<Value>(),
        "tables": tables::read(db)?.into_iter().map(describe_table).collect::<Value>(),
    });
    for referee in club.referees {
        add_fields(&mut board, referee.scoreboard(db, now, &here)?);
    }
    Ok(board)
}
