//! What tells one cartridge from another, on the shelf and in the save.

use arcade_cartridge::Cartridge;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::base::storage::fresh_id;

/// Identifies a shelf entry, and stays the same when its title or source changes. A cartridge that
/// is not on the shelf has one too, made from its path or its contents, and keeps it when it is
/// added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct CartridgeId(pub(super) u64);

impl CartridgeId {
    pub(super) fn fresh() -> Self {
        Self(fresh_id())
    }

    /// Returns the id of the cartridge in a file, however its path is spelt.
    pub(super) fn of_file(path: &str) -> Self {
        let path = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let path = if path.is_dir() { path.join("__init__.py") } else { path };
        Self(xxh3_64(path.as_os_str().as_encoded_bytes()))
    }

    pub(super) fn of_contents(cartridge: &Cartridge) -> Self {
        let add = |hash, (path, bytes): (&str, &[u8])| {
            xxh3_64_with_seed(bytes, xxh3_64_with_seed(path.as_bytes(), hash))
        };
        Self(cartridge.files().fold(0, add))
    }

    /// Returns the id to try if this one is taken.
    pub(super) fn next(self) -> Self {
        Self(xxh3_64(&self.0.to_le_bytes()))
    }

    /// Says whether this is the placeholder for no id, which older files have.
    pub(super) fn is_missing(&self) -> bool {
        *self == Self::default()
    }

    /// Returns the key of the cartridge's best score and kept data in the save.
    pub(crate) fn save_key(self) -> String {
        format!("{}/{:016x}", arcade_cartridge::GAME_ID, self.0)
    }
}
