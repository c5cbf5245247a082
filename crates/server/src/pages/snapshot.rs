//! Reads the database beside the office, so that a long read holds up no player.

use rusqlite::{Connection, OpenFlags, Result};

use super::http::{Answer, Failure};
use crate::club::Club;
use crate::database::FILE_NAME;

pub(super) fn open(club: &Club) -> Result<Connection> {
    Connection::open_with_flags(club.data.join(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_ONLY)
}

/// All of the job's queries see the same moment. It blocks.
pub(super) fn read<T>(club: &Club, job: impl FnOnce(&Connection) -> Result<T>) -> Answer<T> {
    let read = || job(&*open(club)?.transaction()?);
    read().map_err(Failure::internal)
}
