//! `arcade export` and `arcade import`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Error, Result, ensure};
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

pub(super) fn import(file: &Path) -> Result<()> {
    let imported = arcade_cabinet::import_save(&super::files::read(file)?, &catalog());
    imported
        .map_err(Error::msg)
        .with_context(|| format!("{} cannot be imported", file.display()))?;
    Ok(writeln!(io::stdout(), "{} is imported, and joined with what was here.", file.display())?)
}
