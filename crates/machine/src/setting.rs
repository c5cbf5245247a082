//! What can be set about a game, and which values each setting takes.

use crate::names::{nearest, shorten};

const MAX_TEXT_BYTES: usize = 4096;

/// One thing about a game that can be set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The `KEY` of `--set KEY=VALUE`.
    pub key: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// The values that it takes.
    pub kind: SettingKind,
    /// Its label among the cabinet's options for the game. Only choices and folders can be there.
    pub menu_label: Option<&'static str>,
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingKind {
    /// One of these, by default the first.
    Choice(&'static [&'static str]),
    /// A whole number.
    Number {
        /// The least.
        min: u32,
        /// The most.
        max: u32,
        /// The default.
        default: u32,
    },
    /// Any text, by default none. The game's loader checks it.
    Text,
    /// The path of a folder, by default none.
    Folder,
}

impl Setting {
    /// A setting that takes one of `choices`, by default the first.
    pub const fn choice(
        key: &'static str,
        help: &'static str,
        choices: &'static [&'static str],
    ) -> Self {
        Self { key, help, kind: SettingKind::Choice(choices), menu_label: None }
    }

    /// A setting that takes a whole number from `min` to `max`.
    pub const fn number(
        key: &'static str,
        help: &'static str,
        min: u32,
        max: u32,
        default: u32,
    ) -> Self {
        Self { key, help, kind: SettingKind::Number { min, max, default }, menu_label: None }
    }

    /// A setting that takes any text.
    pub const fn text(key: &'static str, help: &'static str) -> Self {
        Self { key, help, kind: SettingKind::Text, menu_label: None }
    }

    /// A setting that takes the path of a folder.
    pub const fn folder(key: &'static str, help: &'static str) -> Self {
        Self { key, help, kind: SettingKind::Folder, menu_label: None }
    }

    /// Sets [`Self::menu_label`].
    pub const fn in_menu(self, label: &'static str) -> Self {
        Self { menu_label: Some(label), ..self }
    }

    /// `value` in its usual spelling, or why it is refused.
    pub(crate) fn accept(&self, value: &str) -> Result<String, String> {
        let refuse = |advice: String| {
            Err(format!("setting {:?} cannot be {:?}; {advice}", self.key, shorten(value)))
        };
        match self.kind {
            SettingKind::Choice(choices) => match choices
                .iter()
                .find(|choice| choice.eq_ignore_ascii_case(value))
            {
                Some(&choice) => Ok(choice.into()),
                None => {
                    let nearest = nearest(value, choices.iter().copied()).unwrap_or_default();
                    refuse(format!("did you mean {nearest:?}? It takes: {}", choices.join(", ")))
                }
            },
            SettingKind::Number { min, max, .. } => match value.parse::<u32>() {
                Ok(number) if (min..=max).contains(&number) => Ok(number.to_string()),
                _ => refuse(format!("it takes a whole number from {min} to {max}")),
            },
            _ if value.len() > MAX_TEXT_BYTES => {
                refuse(format!("the limit is {MAX_TEXT_BYTES} bytes"))
            }
            SettingKind::Text | SettingKind::Folder => Ok(value.into()),
        }
    }
}
