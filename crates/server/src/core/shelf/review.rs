//! What the club's owner does with the shelf. Each decision names a version, so that it cannot fall
//! on an update which the owner has not seen.

use arcade_online::Work;
use arcade_online::protocol::{ItemId, VersionId};

use super::{announce_change, delete, describe, tell_author};
use crate::core::pages::snapshot;
use crate::core::prelude::*;

const MAX_ON_SHELF: u32 = 200;
const GONE: &str = "Its author has changed or withdrawn it since this page showed it.";

/// Lists every version for the owner's page, with those that are waiting first.
pub(crate) fn list(db: &Connection) -> rusqlite::Result<Value> {
    let zone = settings::time_zone(db)?;
    let sql = "SELECT v.id, item, game, title, name, about, review, sent_at,
                   (SELECT count(*) FROM shelf_versions WHERE item = i.id) > 1 AS has_two_versions
               FROM shelf_versions v JOIN shelf_items i ON i.id = item JOIN players p ON p.id = author
               ORDER BY review != 'waiting', v.id DESC";
    snapshot::list(db, sql, [], |row| {
        let text = |column| row.get::<_, String>(column);
        Ok(json!({
            "version": row.get::<_, VersionId>("id")?,
            "item": row.get::<_, ItemId>("item")?,
            "game": text("game")?,
            "title": text("title")?,
            "author": text("name")?,
            "about": text("about")?,
            "review": text("review")?,
            "is_update": text("review")? != "approved" && row.get("has_two_versions")?,
            "time": clock::rfc3339(row.get("sent_at")?, &zone),
        }))
    })
}

/// Returns the end of a link that plays a version, and the text of its files. It blocks.
pub(crate) fn open(club: &Club, version: VersionId) -> HttpResult<Value> {
    let sql =
        "SELECT game, work FROM shelf_versions v JOIN shelf_items i ON i.id = item WHERE v.id = ?";
    let found = snapshot::read(club, |db| db.one::<(String, String)>(sql, [version]))?;
    let (game, packed) = found.ok_or_else(|| HttpError::not_found(GONE))?;
    let game = club.catalog.find(&game).map_err(HttpError::internal)?;
    let work = Work::from_packed(game, &packed).map_err(HttpError::internal)?;
    Ok(json!({ "fragment": work.to_fragment(), "files": work.listing() }))
}

/// Returns the item of a version that is not approved.
fn item_of(tx: &Transaction, version: VersionId) -> Result<ItemId> {
    let sql = "SELECT item FROM shelf_versions WHERE id = ? AND review != 'approved'";
    tx.db.one(sql, [version])?.map_or_else(|| deny(GONE), |(item,)| Ok(item))
}

/// Puts a version on the shelf, in place of any earlier one.
pub(crate) fn approve(tx: &mut Transaction, version: VersionId) -> Result {
    let item = item_of(tx, version)?;
    tx.db.run("DELETE FROM shelf_versions WHERE item = ? AND review = 'approved'", [item])?;
    let sql = "SELECT count(*) FROM shelf_versions WHERE review = 'approved'";
    if tx.db.one(sql, [])? >= Some((MAX_ON_SHELF,)) {
        return deny(format!("The shelf is at its limit of {MAX_ON_SHELF}. Remove one first."));
    }
    tx.db.run("UPDATE shelf_versions SET review = 'approved' WHERE id = ?", [version])?;
    // The old scores were set in another game, and each of their replays holds a copy of it.
    tx.db.run("DELETE FROM score_tables WHERE item = ?", [item])?;
    let (author, title) = describe(tx.db, item)?;
    tx.tell_news(author, format!("{title} is on the club's shelf."));
    tell_author(tx, author)?;
    announce_change(tx)
}

/// Turns a version down. Any earlier version stays on the shelf.
pub(crate) fn decline(tx: &mut Transaction, version: VersionId) -> Result {
    let (author, title) = describe(tx.db, item_of(tx, version)?)?;
    tx.db.run("UPDATE shelf_versions SET review = 'declined' WHERE id = ?", [version])?;
    tx.tell_news(author, format!("The club's owner has not approved {title}."));
    tell_author(tx, author)
}

pub(crate) fn remove(tx: &mut Transaction, item: ItemId) -> Result {
    let (author, title) = describe(tx.db, item)?;
    tx.tell_news(author, format!("The club's owner has removed {title}."));
    delete(tx, item, author)
}
