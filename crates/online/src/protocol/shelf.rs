//! The cartridges and levels on a club's shelf.

use serde::{Deserialize, Serialize};

/// The size limit for a cartridge or a level on the shelf, once it is packed.
pub const MAX_PACKED_WORK_BYTES: usize = 120_000;

/// The id of a cartridge or level on the shelf. It stays the same when its author updates it.
pub type ItemId = i64;
/// The id of one version of an item.
pub type VersionId = i64;

/// A cartridge or level that the club's owner has approved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShelfItem {
    pub id: ItemId,
    pub version: VersionId,
    pub game: String,
    pub title: String,
    /// The name of the member who published it.
    pub author: String,
    pub about: String,
    /// The most players that it takes.
    pub players: usize,
}

/// Something that the player has published, whether or not it is approved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnItem {
    pub id: ItemId,
    pub title: String,
    /// Whether the other members can see a version of it.
    pub is_on_shelf: bool,
    /// The state of the version that was sent last.
    pub review: Review,
}

/// What the club's owner has made of a version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Review {
    Waiting,
    Approved,
    Declined,
}
