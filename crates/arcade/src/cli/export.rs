//! `arcade export`.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use arcade_machine::{Machine, Setup, unknown_name};

use crate::games::catalog;

pub(super) fn export(id: &str, name: &str) -> Result<()> {
    let game = catalog().find(id)?;
    ensure!(!game.exports.is_empty(), "{} has nothing to export", game.id);
    let machine = Machine::new(arcade_cabinet::with_saved_settings(&Setup::new(game, 0))?);
    let names = game.exports.iter().map(|export| export.name);
    let bytes = machine.export(name).with_context(|| unknown_name("export", name, names))?;
    Ok(io::stdout().write_all(&bytes)?)
}
