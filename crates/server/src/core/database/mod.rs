//! Opens the database, and brings it up to date.

pub(crate) mod journal;
pub(super) mod queries;

use std::fs;
use std::path::Path;

use rusqlite_migration::{M, Migrations};

use crate::core::prelude::*;

pub(crate) const FILE_NAME: &str = "club.sqlite";
/// The scripts that build the schema, in order. A released script must never change. The database's
/// `user_version` is the number of scripts that have run.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("../../../migrations/0001.sql")),
    M::up(include_str!("../../../migrations/0002.sql")),
    M::up(include_str!("../../../migrations/0003.sql")),
];
const CACHED_STATEMENTS: usize = 128;

pub(crate) fn open(folder: &Path, referees: &[&dyn Referee]) -> StartResult<Connection> {
    if fs::metadata(folder.join(FILE_NAME)).is_ok_and(|file| file.len() == 0) {
        Err(format!("{FILE_NAME} is empty; restore it, or delete it to start a new club"))?;
    }
    journal::set_aside_if_foreign(folder)?;
    let mut connection = Connection::open(folder.join(FILE_NAME))?;
    // SQLite gives any journal that it makes the database's permissions.
    for name in [FILE_NAME, journal::FILE_NAME, journal::INDEX_FILE_NAME] {
        secrets::keep_private(&folder.join(name))?;
    }
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        let newest = MIGRATIONS.len();
        Err(format!(
            "it is from a newer arcade (format {version}; this one reads up to {newest})"
        ))?;
    }
    check_whole(&connection, version)?;
    // An acknowledged change must survive a power cut as well as a crash. On macOS, only
    // `fullfsync` waits for the disk to flush its own cache.
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    connection.execute_batch("PRAGMA foreign_keys = ON")?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    for referee in referees {
        migrate_game(&mut connection, referee.game(), referee.migrations())?;
    }
    journal::begin(&connection)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

/// Runs those of a referee's own migrations that have not run yet. A setting counts them, so that
/// adding a game does not change the version of the database.
fn migrate_game(db: &mut Connection, game: &str, migrations: &[&str]) -> StartResult {
    let key = format!("migrations.{game}");
    let count = settings::get(db, &key)?;
    let applied = if count.is_empty() { 0 } else { count.parse()? };
    if applied > migrations.len() {
        return Err(format!("its tables for {game} are from a newer arcade").into());
    }
    for (index, sql) in migrations.iter().enumerate().skip(applied) {
        let transaction = db.transaction()?;
        transaction.execute_batch(sql)?;
        settings::set(&transaction, &key, &(index + 1).to_string())?;
        transaction.commit()?;
    }
    Ok(())
}

/// Fails if the file is damaged or belongs to another program. It writes nothing to the file.
fn check_whole(db: &Connection, version: u32) -> StartResult {
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(format!("{FILE_NAME} is malformed; restore a backup ({verdict})").into());
    }
    let is_blank = db.one("SELECT count(*) FROM sqlite_schema", [])? == Some((0,));
    if version == 0 && !is_blank {
        return Err(format!("{FILE_NAME} is not a database of a club").into());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_waits_for_the_disk_on_macos_too() {
        const FULL: i64 = 2;
        let folder = tempfile::tempdir().unwrap();
        let db = open(folder.path(), &[]).unwrap();
        let value = |pragma| db.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0));
        assert_eq!((value("synchronous"), value("fullfsync")), (Ok(FULL), Ok(1)));
    }

    #[test]
    fn a_games_scripts_run_once_each_and_newer_tables_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let mut db = open(folder.path(), &[]).unwrap();
        let scripts = ["CREATE TABLE laps (lap)", "INSERT INTO laps VALUES (1)"];
        for count in [1, 2, 2] {
            migrate_game(&mut db, "race", &scripts[..count]).unwrap();
        }
        assert_eq!(db.all("SELECT lap FROM laps", []), Ok(vec![(1,)]));
        assert!(migrate_game(&mut db, "race", &scripts[..1]).is_err());
    }
}
