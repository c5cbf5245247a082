//! Takes a cartridge or a level from a member, and keeps it for the owner to look at.

use arcade_machine::Catalog;
use arcade_online::protocol::{ItemId, MAX_PACKED_WORK_BYTES};
use arcade_online::{Work, WorkFacts};

use super::{approval, describe, fingerprint, tell_author};
use crate::core::members::is_invisible;
use crate::core::prelude::*;

const MAX_ITEMS_EACH: u32 = 20;
/// The most versions that may be waiting or declined, in the whole club.
const MAX_UNAPPROVED: u32 = 500;
const MAX_TITLE_CHARS: usize = 40;
const MAX_ABOUT_CHARS: usize = 200;

/// Returns the sentence for the member, or else a phrase that says why the work is refused.
pub(crate) async fn offer(
    club: Arc<Club>,
    author: PlayerId,
    game: String,
    packed: String,
) -> Result<String> {
    let catalog = club.catalog.clone();
    let check = move || read(&game, &packed, &catalog).or_else(deny);
    let (work, facts, packed) = club.checks.reading_queue.run(check).await?;
    club.transact(move |tx| keep(tx, author, &work, &facts, &packed)).await
}

/// Reads a work without running it. Returns it with its facts and its packed text.
fn read(game: &str, packed: &str, catalog: &Catalog) -> Result<(Work, WorkFacts, String), String> {
    let check_size = |packed: &str| match packed.len() {
        ..=MAX_PACKED_WORK_BYTES => Ok(()),
        _ => Err(format!("packed, it is over the limit of {MAX_PACKED_WORK_BYTES} bytes")),
    };
    check_size(packed)?;
    let game = catalog.find(game).map_err(|error| error.to_string())?;
    // Loading it gives the very text that its replays will hold.
    let setup = Work::from_packed(game, packed)?.setup()?;
    let work = Work::of(&setup).ok_or("it is neither a cartridge nor a level")?;
    let mut facts = work.facts()?;
    facts.title = one_line(&facts.title, MAX_TITLE_CHARS);
    facts.about = one_line(&facts.about, MAX_ABOUT_CHARS);
    if facts.title.is_empty() {
        return Err("it needs a title".into());
    }
    let packed = work.to_packed();
    check_size(&packed).map(|()| (work, facts, packed))
}

/// Returns the start of `text`, on one line and with no invisible characters.
fn one_line(text: &str, max_chars: usize) -> String {
    let words = text.split_whitespace().map(|word| word.replace(is_invisible, ""));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(max_chars).collect::<String>().trim_end().into()
}

fn keep(
    tx: &mut Transaction,
    author: PlayerId,
    work: &Work,
    WorkFacts { title, about, players, course }: &WorkFacts,
    packed: &str,
) -> Result<String> {
    let approved = approval(tx.db, work).ok();
    if let Some(approved) = &approved
        && describe(tx.db, approved.id)?.0 != author
    {
        return deny(format!("another member has published it, as {}", approved.title));
    }
    let item = find_or_add_item(tx, author, work.game().id, title)?;
    tx.db.run("DELETE FROM shelf_versions WHERE item = ? AND review != 'approved'", [item])?;
    if approved.is_some() {
        tell_author(tx, author)?;
        return Ok(format!("{title} is on the club's shelf already."));
    }
    let sql = "SELECT count(*) FROM shelf_versions WHERE review != 'approved'";
    if tx.db.one(sql, [])? >= Some((MAX_UNAPPROVED,)) {
        return deny(format!(
            "the club holds {MAX_UNAPPROVED} works that its owner has not approved"
        ));
    }
    tx.db.run(
        "INSERT INTO shelf_versions (item, review, about, players, course, fingerprint, sent_at, work)
         VALUES (?, 'waiting', ?, ?, ?, ?, ?, ?)",
        (item, about, *players as u32, course, fingerprint(work), tx.now, packed),
    )?;
    tell_author(tx, author)?;
    Ok(format!("{title} is sent. The others will see it once the club's owner has approved it."))
}

/// Returns the author's item that has this title, so that publishing again is an update.
fn find_or_add_item(tx: &Transaction, author: PlayerId, game: &str, title: &str) -> Result<ItemId> {
    let sql = "SELECT id FROM shelf_items WHERE author = ? AND game = ? AND title = ?";
    if let Some((item,)) = tx.db.one(sql, (author, game, title))? {
        return Ok(item);
    }
    let sql = "SELECT count(*) FROM shelf_items WHERE author = ?";
    if tx.db.one(sql, [author])? >= Some((MAX_ITEMS_EACH,)) {
        return deny(format!("you are at the limit of {MAX_ITEMS_EACH}, so withdraw one first"));
    }
    let sql = "INSERT INTO shelf_items (author, game, title) VALUES (?, ?, ?)";
    tx.db.run(sql, (author, game, title))?;
    Ok(tx.db.last_insert_rowid())
}
