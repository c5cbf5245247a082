//! All that is fixed before a game's first tick.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use crate::Game;
use crate::names::{nearest, shorten};

/// One thing about a game that can be set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The `KEY` of `--set KEY=VALUE`.
    pub key: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// The values that it takes; the first is the default.
    pub choices: &'static [&'static str],
}

impl Setting {
    /// A setting that takes one of `choices`, by default the first.
    pub const fn choice(
        key: &'static str,
        help: &'static str,
        choices: &'static [&'static str],
    ) -> Self {
        Self { key, help, choices }
    }
}

/// A setting that the game does not have, or a value that the setting does not take.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

/// A game with its seed and settings. It is a resource of the machine, in place before the game's
/// plugin is added.
#[derive(Resource, Clone, Debug)]
pub struct Setup {
    game: Game,
    seed: u64,
    pub(crate) rules_version: u32,
    pub(crate) settings: BTreeMap<String, String>,
}

impl Setup {
    /// `game` with its default settings.
    pub fn new(game: Game, seed: u64) -> Self {
        Self { game, seed, rules_version: game.rules_version, settings: BTreeMap::new() }
    }

    /// The game.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The seed of the machine's [`crate::Chance`].
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The same game and settings with another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The rules to play by: the game's newest, or older ones for an old replay.
    pub fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// Changes a setting. Letter case and surrounding space do not matter.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        let setting = self.setting(key.trim())?;
        let choices = setting.choices.iter().copied();
        let Some(choice) = choices.clone().find(|choice| choice.eq_ignore_ascii_case(value.trim()))
        else {
            return Err(SettingError(format!(
                "setting {:?} cannot be {:?}; did you mean {:?}? It takes: {}",
                setting.key,
                shorten(value),
                nearest(value, choices).unwrap_or_default(),
                setting.choices.join(", "),
            )));
        };
        self.settings.insert(setting.key.into(), choice.into());
        Ok(())
    }

    /// Whether [`Self::set`] has been given this setting.
    pub fn is_set(&self, key: &str) -> bool {
        self.settings.contains_key(key)
    }

    /// A setting's value or its default; empty if the game has no such setting.
    pub fn get(&self, key: &str) -> &str {
        let default = || self.setting(key).ok()?.choices.first().copied();
        self.settings.get(key).map(String::as_str).or_else(default).unwrap_or_default()
    }

    fn setting(&self, key: &str) -> Result<&'static Setting, SettingError> {
        let Game { id, settings, .. } = self.game;
        settings.iter().find(|setting| setting.key.eq_ignore_ascii_case(key)).ok_or_else(|| {
            let advice = match nearest(key, settings.iter().map(|setting| setting.key)) {
                Some(nearest) => format!("did you mean {nearest:?}?"),
                None => "it has no settings".into(),
            };
            SettingError(format!("unknown setting {:?} for {id}; {advice}", shorten(key)))
        })
    }
}
