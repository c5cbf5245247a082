//! Stores the player's files. Every read and change of one goes through `Stored`.

mod stored;
#[cfg(test)]
pub(crate) mod tests;

use std::any::Any;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use arcade_machine::VersionedError;
use bevy::prelude::*;

use super::prelude::*;
pub(crate) use stored::Stored;

/// The size limit for a stored file.
pub(crate) const MAX_STORED_BYTES: usize = 32 << 20;
const MAX_KEPT_ASIDE: u32 = 1000;
const SYNC_EVERY: Duration = Duration::from_secs(2);

/// Adds the resource `Stored<T>`, keeps it in sync with its file, and reports its problems.
pub(crate) fn plugin<T: Format>(app: &mut App) {
    let store = app.world().resource::<PlayersStore>().0.clone();
    app.insert_resource(Stored::<T>::open(store))
        .add_systems(Update, sync::<T>.in_set(CabinetSystems::Output))
        .add_systems(Last, write_before_exit::<T>);
}

/// The store that holds this player's files.
#[derive(Resource)]
pub(crate) struct PlayersStore(pub(crate) Arc<dyn Store>);

/// A place that keeps texts by name, such as a folder or a browser's local storage.
pub(crate) trait Store: Send + Sync {
    /// Locks the store against other arcade windows until the result is dropped. Do not call this
    /// while already holding the lock.
    fn lock(&self) -> io::Result<Box<dyn Any>>;
    fn has(&self, name: &str) -> io::Result<bool>;
    /// Returns the file's bytes, or `None` if there is no such file. It reads at most one byte past
    /// [`MAX_STORED_BYTES`].
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the file's text atomically, so that a failure leaves the old text intact.
    fn write(&self, name: &str, text: &str) -> io::Result<()>;
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    /// Exports a file for the player without overwriting another. Returns where it went.
    fn hand_out(&self, name: &str, bytes: &[u8]) -> io::Result<String>;
    /// Describes where the file `name` is, for use in a message to the player.
    fn locate(&self, name: &str) -> String;
}

/// A type that is stored as one file, such as the save.
pub(crate) trait Format: Clone + Default + PartialEq + Send + Sync + 'static {
    const FILE_NAME: &str;
    /// The file's name in messages to the player, such as "Your save". It starts a sentence.
    const TITLE: &str;

    /// Parses the file's bytes. Any files that it refers to are read from `store`.
    fn parse(bytes: &[u8], store: &dyn Store) -> Result<Self, ReadError>;

    /// Returns the file's text. Any files that it refers to are first written to `store`.
    fn to_text(&self, store: &dyn Store) -> io::Result<String>;

    /// Returns a warning for the player if the file could be read only in part.
    fn warning(&self) -> Option<String> {
        None
    }
}

/// Why a stored file cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    /// The store itself failed. The file may be undamaged, so it is left where it is.
    #[error(transparent)]
    Store(#[from] io::Error),
    #[error("{0}")]
    Newer(String),
    #[error("{0}")]
    Damaged(String),
}

impl From<VersionedError> for ReadError {
    fn from(error: VersionedError) -> Self {
        match error {
            VersionedError::Newer { .. } => Self::Newer(error.to_string()),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

/// Returns a random id for something new that will be stored.
pub(crate) fn fresh_id() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}

/// Formats `value` as RON, with the same line endings on every platform.
pub(crate) fn to_ron(value: &impl serde::Serialize) -> io::Result<String> {
    let style = ron::ser::PrettyConfig::new().new_line("\n");
    Ok(ron::ser::to_string_pretty(value, style).map_err(io::Error::other)? + "\n")
}

/// Returns an unused name such as `save.damaged-2.ron`, where `kind` is `damaged`. The caller must
/// hold the store's lock.
pub(crate) fn free_name(store: &dyn Store, name: &str, kind: &str) -> io::Result<String> {
    for number in 1..=MAX_KEPT_ASIDE {
        let aside = name.replacen('.', &format!(".{kind}-{number}."), 1);
        if !store.has(&aside)? {
            return Ok(aside);
        }
    }
    Err(io::Error::other("too many are kept aside already"))
}

fn sync<T: Format>(
    time: Res<Time<Real>>,
    navigation: Navigation,
    mut stored: ResMut<Stored<T>>,
    mut notices: ResMut<Notices>,
    mut since_sync: Local<Duration>,
) {
    *since_sync += time.delta();
    if *since_sync >= SYNC_EVERY {
        *since_sync = Duration::ZERO;
        stored.retry();
        if !navigation.is_playing() {
            stored.refresh();
        }
    }
    stored.take_problems().into_iter().for_each(|problem| notices.post(problem));
}

fn write_before_exit<T: Format>(mut exits: MessageReader<AppExit>, mut stored: ResMut<Stored<T>>) {
    if exits.read().count() > 0 {
        stored.retry();
    }
}
