//! `arcade inspect`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use arcade_machine::Replay;
use serde_json::{Value, json};

use super::files;
use crate::games::catalog;

pub(super) fn inspect(path: &Path, as_json: bool) -> Result<()> {
    let facts = describe(&path.to_string_lossy(), &files::read(path)?)
        .with_context(|| path.display().to_string())?;
    let mut out = io::stdout().lock();
    if as_json {
        return Ok(writeln!(out, "{facts:#}")?);
    }
    for (key, value) in facts.as_object().into_iter().flatten() {
        // A file's own text must not reach the terminal as control codes.
        writeln!(
            out,
            "{key}: {}",
            value.as_str().map_or(value.to_string(), |text| text.replace(char::is_control, "?"))
        )?;
    }
    Ok(())
}

fn describe(path: &str, bytes: &[u8]) -> Result<Value> {
    if let Some((game, kind)) = catalog().recognize(path, bytes) {
        let mut facts = (kind.inspect)(path, bytes).map_err(|cause| anyhow!(cause))?;
        (facts["kind"], facts["game"]) = (kind.name.into(), game.id.into());
        return Ok(facts);
    }
    let replay = Replay::parse(bytes, &catalog())
        .context("it is no map, level or sprite, so it was taken for a replay")?;
    replay.verify()?;
    let setup = replay.setup();
    Ok(
        json!({ "kind": "replay", "game": setup.game().id, "rules": setup.rules_version(), "seed": setup.seed(), "ticks": replay.ticks() }),
    )
}
