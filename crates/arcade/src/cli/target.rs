//! Works out what `GAME|FILE` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use arcade_machine::{Replay, Setup};
use clap::Args;

use super::files;
use crate::games::catalog;

#[derive(Args)]
pub(super) struct TargetArgs {
    /// A game's id (see `arcade list`) or a replay file
    #[arg(value_name = "GAME|FILE")]
    name: PathBuf,
    /// The seed of the game's generator [default: 0 for `run`, random for `play`]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Change one of the game's settings; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = split_setting)]
    settings: Vec<(String, String)>,
}

pub(super) enum Target {
    Game(Setup),
    Replay(Replay),
}

fn split_setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.into(), value.into()))
        .ok_or("it must be KEY=VALUE")
}

impl TargetArgs {
    pub(super) fn resolve(&self) -> Result<Target> {
        let game = match catalog().find(&self.name.to_string_lossy()) {
            Ok(game) => game,
            Err(_) if is_meant_as_file(&self.name) => return self.open_replay(),
            Err(unknown) => return Err(unknown.into()),
        };
        let mut setup = Setup::new(game, self.seed.unwrap_or(0));
        for (key, value) in &self.settings {
            setup.set(key, value)?;
        }
        Ok(Target::Game(setup))
    }

    fn open_replay(&self) -> Result<Target> {
        let replay = Replay::parse(&files::read(&self.name)?, &catalog());
        let replay = replay.with_context(|| self.name.display().to_string())?;
        ensure!(
            self.seed.is_none() && self.settings.is_empty(),
            "a replay holds its own seed and settings, so it takes no --seed or --set"
        );
        Ok(Target::Replay(replay))
    }
}

/// Ids have no dots, so a missing `run.replay` is a missing file and not an unknown game.
fn is_meant_as_file(name: &Path) -> bool {
    name.is_file() || name.is_absolute() || name.to_string_lossy().contains('.')
}
