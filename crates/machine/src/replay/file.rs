//! The replay format, in RON.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{MAX_REPLAY_TICKS, Replay, ReplayError};
use crate::script::Line;
use crate::{Catalog, FileBundle, MAX_TEXT_BYTES, Script, Setup, pack, read_versioned, unpack};

/// The newest format version. Version 2 adds the inputs `rewound`, `speed` and `saved`.
const FORMAT_VERSION: u32 = 2;
/// The limit on what a packed replay unpacks to. It has room for the largest cartridge.
const MAX_UNPACKED_BYTES: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayFile {
    version: u32,
    game: String,
    rules: u32,
    seed: u64,
    settings: BTreeMap<String, String>,
    ticks: u32,
    digest: String,
    inputs: Vec<String>,
    /// The files that the game read, in Base64, by path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
    /// The names that the game found in each folder that it listed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    folders: BTreeMap<String, BTreeSet<String>>,
}

impl Replay {
    /// Reads a replay file.
    pub fn parse(bytes: &[u8], catalog: &Catalog) -> Result<Self, ReplayError> {
        let invalid = |cause: String| Err(ReplayError::Invalid(cause));
        check_limits(bytes.len(), 0)?;
        let file: ReplayFile = read_versioned(bytes, FORMAT_VERSION)
            .map_err(|error| error.unless_other_kind(bytes, "replay"))
            .map_err(ReplayError::Format)?;
        check_limits(bytes.len(), file.ticks)?;

        let game = catalog.find(&file.game).map_err(ReplayError::Game)?;
        if !(1..=game.rules_version).contains(&file.rules) {
            return invalid(format!(
                "needs rules version {} of {}, and this arcade has 1 to {}",
                file.rules, game.id, game.rules_version
            ));
        }
        let mut setup = Setup::new(game, file.seed);
        setup.rules_version = file.rules;
        for (key, value) in &file.settings {
            setup.set(key, value).map_err(ReplayError::Setting)?;
        }
        let mut bundle = FileBundle { folders: file.folders, ..FileBundle::default() };
        for (path, text) in file.files {
            match BASE64_STANDARD.decode(text) {
                Ok(bytes) => bundle.files.insert(path, bytes),
                Err(error) => return invalid(format!("has a damaged copy of {path}: {error}")),
            };
        }
        setup.load(&bundle).map_err(ReplayError::Setting)?;
        let script = match Script::from_lines(file.inputs.iter().map(String::as_str)) {
            Ok(script) => script,
            Err(error) => {
                return invalid(format!("has a bad input, number {}: {}", error.line, error.cause));
            }
        };
        let Ok(digest) = u64::from_str_radix(&file.digest, 16) else {
            return invalid("has a digest that is not 16 hex digits".into());
        };
        Ok(Self { setup, ticks: file.ticks, script, digest })
    }

    /// Formats the replay as a file. It fails only if the replay is too large for [`Self::parse`].
    pub fn to_text(&self) -> Result<String, ReplayError> {
        let FileBundle { files, folders } = self.setup.files().cloned().unwrap_or_default();
        let file = ReplayFile {
            version: if self.script.0.iter().any(Line::is_from_the_cabinet) {
                FORMAT_VERSION
            } else {
                1
            },
            game: self.setup.game().id.into(),
            rules: self.setup.rules_version,
            seed: self.setup.seed(),
            settings: self.setup.settings.clone(),
            ticks: self.ticks,
            digest: format!("{:016x}", self.digest),
            inputs: self.script.0.iter().map(Line::to_string).collect(),
            files: files
                .into_iter()
                .map(|(path, bytes)| (path, BASE64_STANDARD.encode(bytes)))
                .collect(),
            folders,
        };
        let text = ron::ser::to_string_pretty(&file, ron::ser::PrettyConfig::new().new_line("\n"))
            .map_err(|error| ReplayError::Invalid(format!("cannot be written: {error}")))?;
        check_limits(text.len() + 1, self.ticks)?;
        Ok(text + "\n")
    }
}

impl Replay {
    /// Returns the replay's file, [packed](crate::pack) for a table of scores.
    pub fn to_packed(&self) -> Result<String, ReplayError> {
        Ok(pack(self.to_text()?.as_bytes()))
    }

    /// Reverses [`Self::to_packed`].
    pub fn from_packed(packed: &str, catalog: &Catalog) -> Result<Self, ReplayError> {
        let damaged = || format!("is damaged, or over {} MiB", MAX_UNPACKED_BYTES >> 20);
        let bytes = unpack(packed, MAX_UNPACKED_BYTES);
        Self::parse(&bytes.ok_or_else(|| ReplayError::Invalid(damaged()))?, catalog)
    }
}

fn check_limits(bytes: usize, ticks: u32) -> Result<(), ReplayError> {
    let limit = match (bytes > MAX_TEXT_BYTES, ticks > MAX_REPLAY_TICKS) {
        (true, _) => format!("{} MiB", MAX_TEXT_BYTES >> 20),
        (_, true) => format!("{MAX_REPLAY_TICKS} ticks"),
        _ => return Ok(()),
    };
    Err(ReplayError::Invalid(format!("is over the limit of {limit}")))
}
