//! What can be set about a game, and which values each setting takes.

use crate::Files;
use crate::names::{nearest, shorten};

const MAX_VALUE_BYTES: usize = 4096;
const MAX_IMPORT_BYTES: usize = 1 << 20;

/// A function that reads the files that a player has picked, given their paths. It returns the
/// value of a [`Setting::import`], whose first line is the import's name. An error is a message for
/// the player.
pub type Importer = fn(&[String], &mut Files) -> Result<String, String>;

/// A function that merges a saved value with a new one, from play or from an imported save. Its
/// last argument says whether the new value may set records, which a slowed or rewound run may not.
pub type Merger = fn(&str, &str, bool) -> String;

/// One thing about a game that can be set.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The `KEY` of `--set KEY=VALUE`.
    pub key: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// The values that it takes.
    pub kind: SettingKind,
    /// Its label among the cabinet's options for the game. Only choices, folders and imports
    /// can be there.
    pub menu_label: Option<&'static str>,
    choice_labels: &'static [&'static str],
    pub(crate) importer: Option<Importer>,
    /// Whether the host sends the saved value to a running game; see [`Self::followed`].
    pub is_followed: bool,
    max_bytes: usize,
    merger: Option<Merger>,
    for_play: Option<fn(&str) -> String>,
    for_others: Option<fn(&str) -> String>,
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKind {
    /// One of these words. The default is the first.
    Choice(&'static [&'static str]),
    /// A whole number.
    Number {
        /// The smallest value allowed.
        min: u32,
        /// The largest value allowed.
        max: u32,
        /// The default.
        default: u32,
    },
    /// Any text, by default none. The game's loader checks it.
    Text,
    /// The path of a folder, by default none.
    Folder,
    /// Lines that the game adds to and the host keeps.
    Log,
    /// Data that the game extracted from some files, which the host stores instead of the files.
    Import,
}

impl Setting {
    /// Creates a setting that takes one of `choices`, by default the first.
    pub const fn choice(
        key: &'static str,
        help: &'static str,
        choices: &'static [&'static str],
    ) -> Self {
        Self::new(key, help, SettingKind::Choice(choices))
    }

    /// Creates a setting that takes a whole number from `min` to `max`.
    pub const fn number(
        key: &'static str,
        help: &'static str,
        min: u32,
        max: u32,
        default: u32,
    ) -> Self {
        Self::new(key, help, SettingKind::Number { min, max, default })
    }

    /// Creates a setting that takes any text.
    pub const fn text(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, SettingKind::Text)
    }

    /// Creates a setting that takes the path of a folder.
    pub const fn folder(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, SettingKind::Folder)
    }

    /// Creates a setting that grows by [`crate::Request::Append`]; see [`crate::read_log`].
    pub const fn log(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, SettingKind::Log)
    }

    /// Creates a setting whose value `importer` makes from files that the player picks.
    pub const fn import(key: &'static str, help: &'static str, importer: Importer) -> Self {
        Self { importer: Some(importer), ..Self::new(key, help, SettingKind::Import) }
    }

    const fn new(key: &'static str, help: &'static str, kind: SettingKind) -> Self {
        Self {
            key,
            help,
            kind,
            menu_label: None,
            choice_labels: &[],
            importer: None,
            is_followed: false,
            max_bytes: MAX_VALUE_BYTES,
            merger: None,
            for_play: None,
            for_others: None,
        }
    }

    /// Sets [`Self::menu_label`].
    pub const fn in_menu(self, label: &'static str) -> Self {
        Self { menu_label: Some(label), ..self }
    }

    /// Sets the words that a menu shows for the choices, in their order.
    pub const fn shown_as(self, choice_labels: &'static [&'static str]) -> Self {
        Self { choice_labels, ..self }
    }

    /// Returns the words that a menu shows for `value`; see [`Self::shown_as`].
    pub fn label_of<'a>(&self, value: &'a str) -> &'a str {
        let SettingKind::Choice(choices) = self.kind else { return value };
        let mut labelled = choices.iter().zip(self.choice_labels);
        labelled.find(|(choice, _)| **choice == value).map_or(value, |(_, label)| label)
    }

    /// Lets a text setting be longer than the usual 4 KiB.
    pub const fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Sets the function that [`Self::merge`] uses to combine two values of saved progress.
    pub const fn merged_by(self, merger: Merger) -> Self {
        Self { merger: Some(merger), ..self }
    }

    /// Makes the host send the saved value to a running game whenever the game's copy may be out of
    /// date: after a rewind, a loaded state or an import. The game reads it with
    /// [`crate::Inputs::saved`].
    pub const fn followed(self) -> Self {
        Self { is_followed: true, ..self }
    }

    /// Sets the function that cuts a long log down to what play needs. A replay then holds only
    /// that part.
    pub const fn played_with(self, cut_down: fn(&str) -> String) -> Self {
        Self { for_play: Some(cut_down), ..self }
    }

    /// Sets the function that removes progress which refers to imported files, when a save is
    /// exported.
    pub const fn exported_with(self, leave_out: fn(&str) -> String) -> Self {
        Self { for_others: Some(leave_out), ..self }
    }

    /// Returns the part of `value` that play needs.
    pub fn for_play(&self, value: &str) -> String {
        self.for_play.map_or_else(|| value.into(), |cut_down| cut_down(value))
    }

    /// Returns the part of `value` that may be shared, or `None` for a folder or an import.
    pub fn for_others(&self, value: &str) -> Option<String> {
        match (self.kind, self.for_others) {
            (SettingKind::Folder | SettingKind::Import, _) => None,
            (_, Some(leave_out)) => Some(leave_out(value)),
            (_, None) => Some(value.into()),
        }
    }

    /// Merges the new value `offered` into the saved value `kept`. Without a [`Merger`], a log
    /// gains the lines that it lacks, but only if `with_records` is set. Any other value is
    /// replaced.
    pub fn merge(&self, kept: &str, offered: &str, with_records: bool) -> String {
        match (self.merger, self.kind) {
            (Some(merger), _) => merger(kept, offered, with_records),
            (None, SettingKind::Log) if with_records => crate::join_logs(kept, offered),
            (None, SettingKind::Log) => kept.into(),
            (None, _) => offered.into(),
        }
    }

    /// Validates `value` and returns its canonical spelling, or the reason that it is refused.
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
            SettingKind::Import if value.len() > MAX_IMPORT_BYTES => Err(format!(
                "the stored {} would pass the limit of {} MiB",
                self.key,
                MAX_IMPORT_BYTES >> 20
            )),
            SettingKind::Log | SettingKind::Import => Ok(value.into()),
            _ if value.len() > self.max_bytes => {
                refuse(format!("the limit is {} bytes", self.max_bytes))
            }
            SettingKind::Text | SettingKind::Folder => Ok(value.into()),
        }
    }
}
