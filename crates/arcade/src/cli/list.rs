//! `arcade list`.

use std::io::{self, Write};

use anyhow::Result;
use arcade_machine::{Game, Setting};
use serde_json::{Value, json};

use crate::games::catalog;

pub(super) fn list(as_json: bool) -> Result<()> {
    let (catalog, mut out) = (catalog(), io::stdout().lock());
    if as_json {
        return Ok(writeln!(out, "{:#}", catalog.games().iter().map(describe).collect::<Value>())?);
    }
    for Game { id, title, blurb, .. } in catalog.games() {
        writeln!(out, "{id:<12} {title:<12} {blurb}")?;
    }
    Ok(())
}

fn describe(game: &Game) -> Value {
    let setting = |Setting { key, help, choices, .. }: &Setting| json!({ "key": key, "help": help, "choices": choices });
    json!({
        "id": game.id,
        "title": game.title,
        "console": game.console.name(),
        "description": game.blurb,
        "settings": game.settings.iter().map(setting).collect::<Value>(),
    })
}
