//! The club's shelf of cartridges and levels. A member publishes one, and nobody but the owner can
//! see it until the owner has approved it.

mod offers;
pub(crate) mod review;

use arcade_online::Work;
use arcade_online::protocol::{ItemId, OwnItem, Review, ShelfItem, VersionId};
use sha2::{Digest, Sha256};

use crate::core::prelude::*;
use crate::core::tables;
pub(crate) use offers::offer;

/// The approved version of an item.
pub(crate) struct Approved {
    pub(crate) id: ItemId,
    pub(crate) game: String,
    pub(crate) title: String,
    pub(crate) course: Option<String>,
    pub(crate) players: usize,
    /// The work's text, packed.
    pub(crate) work: String,
}

fn fingerprint(work: &Work) -> Vec<u8> {
    Sha256::new().chain_update(work.game().id).chain_update(work.text()).finalize().to_vec()
}

fn find_approved(
    db: &Connection,
    condition: &str,
    value: impl rusqlite::ToSql,
) -> Result<Option<Approved>> {
    let sql = format!(
        "SELECT item, game, title, course, players, work
         FROM shelf_versions v JOIN shelf_items i ON i.id = item
         WHERE review = 'approved' AND {condition} ORDER BY item"
    );
    let to_approved = |(id, game, title, course, players, work): (_, _, _, _, u32, _)| Approved {
        id,
        game,
        title,
        course,
        players: players as usize,
        work,
    };
    Ok(db.one(&sql, [value])?.map(to_approved))
}

/// Returns the item that `work` is the approved version of. An error is a phrase for the player.
pub(crate) fn approval(db: &Connection, work: &Work) -> Result<Approved> {
    let kind = if Work::is_cartridge_game(work.game()) { "cartridge" } else { "level" };
    let missing = || deny(format!("its {kind} is not on the club's shelf, in just this version"));
    find_approved(db, "fingerprint = ?", fingerprint(work))?.map_or_else(missing, Ok)
}

pub(crate) fn approved_version(db: &Connection, version: VersionId) -> Result<Approved> {
    find_approved(db, "v.id = ?", version)?
        .map_or_else(|| deny("That is not on the club's shelf."), Ok)
}

/// Lists the approved items, newest first.
pub(crate) fn items(db: &Connection) -> rusqlite::Result<Vec<ShelfItem>> {
    let sql = "SELECT item, v.id, game, title, name, about, players
               FROM shelf_versions v JOIN shelf_items i ON i.id = item JOIN players p ON p.id = author
               WHERE review = 'approved' ORDER BY item DESC";
    let to_item = |(id, version, game, title, author, about, players): (_, _, _, _, _, _, u32)| {
        ShelfItem { id, version, game, title, author, about, players: players as usize }
    };
    Ok(db.all(sql, [])?.into_iter().map(to_item).collect())
}

/// Lists what a member has published, newest first.
pub(crate) fn own_items(db: &Connection, author: PlayerId) -> Result<Vec<OwnItem>> {
    let sql = "SELECT i.id, title, max(review = 'approved'), max(review = 'waiting'), max(review = 'declined')
               FROM shelf_items i JOIN shelf_versions v ON item = i.id
               WHERE author = ? GROUP BY i.id ORDER BY i.id DESC";
    let to_item = |(id, title, is_on_shelf, is_waiting, is_declined)| {
        let review = match (is_waiting, is_declined) {
            (true, _) => Review::Waiting,
            (_, true) => Review::Declined,
            _ => Review::Approved,
        };
        OwnItem { id, title, is_on_shelf, review }
    };
    Ok(db.all(sql, [author])?.into_iter().map(to_item).collect())
}

fn tell_author(tx: &mut Transaction, author: PlayerId) -> Result {
    tx.tell(author, ToPlayer::OwnItems { items: own_items(tx.db, author)? });
    Ok(())
}

/// Tells every member of the shelf as it is now, if it has changed.
pub(crate) fn announce_change(tx: &mut Transaction) -> Result {
    let items = items(tx.db)?;
    tx.after_commit(move |hub| hub.set_shelf(items));
    tables::note_change(tx);
    Ok(())
}

pub(crate) fn send_work(tx: &mut Transaction, player: PlayerId, version: VersionId) -> Result {
    let Approved { game, work, .. } = approved_version(tx.db, version)?;
    tx.tell(player, ToPlayer::Work { version, game, work });
    Ok(())
}

/// Returns an item's author and its title.
fn describe(db: &Connection, item: ItemId) -> Result<(PlayerId, String)> {
    let found = db.one("SELECT author, title FROM shelf_items WHERE id = ?", [item])?;
    found.map_or_else(|| deny("That has been withdrawn."), Ok)
}

/// Lets an author delete their item.
pub(crate) fn withdraw(tx: &mut Transaction, player: PlayerId, item: ItemId) -> Result {
    let (author, title) = describe(tx.db, item)?;
    if author != player {
        return deny("Only its author can withdraw it.");
    }
    tx.tell_news(author, format!("{title} is withdrawn."));
    delete(tx, item, author)
}

/// Deletes an item with its table of scores, whose replays each hold a copy of it.
fn delete(tx: &mut Transaction, item: ItemId, author: PlayerId) -> Result {
    tx.db.run("DELETE FROM shelf_items WHERE id = ?", [item])?;
    tell_author(tx, author)?;
    announce_change(tx)
}
