//! Works out what `GAME|FILE` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use arcade_cartridge::Cartridge;
use arcade_machine::{Game, Replay, Setup, level_from_link};
use clap::Args;

use super::files;
use crate::games::{CARTRIDGE, catalog};

#[derive(Args)]
pub(super) struct TargetArgs {
    /// A game's id (see `arcade list`) or a cartridge, map, level, roster or replay; or a cartridge's or a level's link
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
    /// A cartridge from a link, which has no files to read again.
    Linked(Setup),
    Replay(Replay),
}

fn split_setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.into(), value.into()))
        .ok_or("it must be KEY=VALUE")
}

impl TargetArgs {
    /// Names a game or a file, with no seed and no settings.
    pub(super) fn named(name: PathBuf) -> Self {
        Self { name, seed: None, settings: vec![] }
    }

    pub(super) fn resolve(&self) -> Result<Target> {
        let name = self.name.to_string_lossy();
        if let Some(cartridge) = Cartridge::from_link(&name) {
            let setup =
                cartridge.and_then(|cartridge| cartridge.setup(CARTRIDGE)).map_err(Error::msg)?;
            return Ok(Target::Linked(setup.with_seed(self.seed.unwrap_or(0))));
        }
        if let Some(linked) = level_from_link(&name, &catalog()) {
            let linked = linked.map_err(Error::msg)?;
            let key = linked.game().levels.map(|kit| kit.setting);
            return self.set_up(linked.game(), key.zip(linked.level_text()));
        }
        ensure!(
            !name.starts_with("http://") && !name.starts_with("https://"),
            "that link holds no cartridge or level; open a club's link with `arcade join`"
        );
        let unknown = match catalog().find(&name) {
            Ok(game) if game.id == CARTRIDGE.id && self.name.is_dir() => return self.open_file(),
            Ok(game) => return self.set_up(game, None),
            Err(unknown) => unknown,
        };
        ensure!(is_meant_as_file(&self.name), unknown);
        self.open_file()
    }

    fn open_file(&self) -> Result<Target> {
        let file = files::enter_package(&self.name)?;
        let name = file.to_string_lossy();
        let bytes = files::read(&file)?;
        ensure!(
            !arcade_bridge::Board::is_in(&bytes),
            "{name}: it is a board file, which is named in `--device FILE:PORT`"
        );
        if let Some((game, kind)) = catalog().recognize(&name, &bytes) {
            let key = kind.setting.with_context(|| {
                format!(
                    "{name} is a {} file, which cannot be played; try `arcade inspect`",
                    kind.name
                )
            })?;
            // The `./` stops a file name with no extension from being taken for a built-in name.
            let path =
                if file.extension().is_some() { file.clone() } else { Path::new(".").join(&file) };
            return self.set_up(game, Some((key, &path.to_string_lossy())));
        }
        let replay = files::parse_replay(&bytes).with_context(|| name.to_string())?;
        ensure!(
            self.seed.is_none() && self.settings.is_empty(),
            "a replay holds its own seed and settings, so it takes no --seed or --set"
        );
        Ok(Target::Replay(replay))
    }

    fn set_up(&self, game: Game, file: Option<(&str, &str)>) -> Result<Target> {
        let mut setup = Setup::new(game, self.seed.unwrap_or(0));
        for (key, value) in
            self.settings.iter().map(|(key, value)| (key.as_str(), value.as_str())).chain(file)
        {
            setup.set(key, value)?;
        }
        setup.load(&arcade_cabinet::LocalFiles)?;
        Ok(Target::Game(setup))
    }
}

/// Returns whether `name` looks like a path. Game ids have no dots, so a missing `run.replay` is
/// reported as a missing file and not as an unknown game.
fn is_meant_as_file(name: &Path) -> bool {
    name.exists() || name.is_absolute() || name.to_string_lossy().contains('.')
}
