//! The messages that wait in the database, and when each channel may send again.

use serde_json::{Value, json};

use super::Event;
use super::channel::{Channel, Destination};
use super::post::Outcome;
use crate::clock::{self, Millis, SECOND};
use crate::club::{Desk, Done};
use crate::database::Queries;
use crate::settings;

const MAX_WAITING: u32 = 200;
const GIVE_UP_AFTER: Millis = 24 * 60 * 60 * SECOND;
const FIRST_BACKOFF: Millis = 5 * SECOND;
const MAX_BACKOFF: Millis = 10 * 60 * SECOND;

pub(super) struct Letter {
    id: i64,
    tries: u32,
    pub(super) event: Event,
    pub(super) destination: Destination,
}

/// It is part of the job's transaction, so a message is queued if and only if its event is kept.
pub(crate) fn queue(desk: &mut Desk, event: &Event) -> Done {
    for channel in Channel::ALL {
        if channel.destination(desk.db)?.is_none() {
            continue;
        }
        desk.db.run(
            "INSERT INTO messages (channel, event, queued_at) VALUES (?, ?, ?)",
            (channel.name(), json!(event).to_string(), desk.now),
        )?;
        let dropped = desk.db.run(
            "DELETE FROM messages WHERE id IN
             (SELECT id FROM messages WHERE channel = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (channel.name(), MAX_WAITING),
        )?;
        if dropped > 0 {
            let error = format!("Over {MAX_WAITING} messages waited, so the oldest was dropped.");
            note_error(desk, channel, &error)?;
        }
    }
    Ok(())
}

/// The oldest message, if the channel may send now.
pub(super) fn next(desk: &Desk, channel: Channel) -> Done<Option<Letter>> {
    let row = desk.db.one::<(i64, String, Millis, u32)>(
        "SELECT id, event, queued_at, tries FROM messages JOIN message_channels USING (channel)
         WHERE channel = ? AND due_at <= ? ORDER BY id",
        (channel.name(), desk.now),
    )?;
    let Some((id, event, queued_at, tries)) = row else { return Ok(None) };
    if queued_at < desk.now - GIVE_UP_AFTER {
        let sql = "DELETE FROM messages WHERE channel = ? AND queued_at < ?";
        desk.db.run(sql, (channel.name(), desk.now - GIVE_UP_AFTER))?;
        note_error(desk, channel, "Messages that had waited for a day were dropped.")?;
        return Ok(None);
    }
    let (Ok(event), Some(destination)) =
        (serde_json::from_str(&event), channel.destination(desk.db)?)
    else {
        desk.db.run("DELETE FROM messages WHERE id = ?", [id])?;
        return Ok(None);
    };
    // Now, so that the pace holds even if the club dies before the answer is kept.
    hold(desk, channel, destination.pace())?;
    Ok(Some(Letter { id, tries, event, destination }))
}

pub(super) fn settle(desk: &Desk, channel: Channel, letter: &Letter, outcome: Outcome) -> Done {
    if matches!(outcome, Outcome::Delivered | Outcome::Refused { .. }) {
        desk.db.run("DELETE FROM messages WHERE id = ?", [letter.id])?;
    }
    // What the old destination said is nothing to the one that has just replaced it.
    if channel.destination(desk.db)?.as_ref() != Some(&letter.destination) {
        return Ok(());
    }
    let wait = match outcome {
        Outcome::Delivered => {
            let sql = "UPDATE message_channels SET delivered_at = ? WHERE channel = ?";
            desk.db.run(sql, (desk.now, channel.name()))?;
            0
        }
        Outcome::Refused { error } => {
            note_error(desk, channel, &format!("{error} The message was dropped."))?;
            0
        }
        Outcome::Moved { chat } => {
            settings::set(desk.db, settings::TELEGRAM_CHAT, &chat.to_string())?;
            0
        }
        Outcome::Later { error, wait } => {
            note_error(desk, channel, &error)?;
            desk.db.run("UPDATE messages SET tries = tries + 1 WHERE id = ?", [letter.id])?;
            wait.unwrap_or((FIRST_BACKOFF << letter.tries.min(16)).min(MAX_BACKOFF))
        }
    };
    hold(desk, channel, wait.clamp(letter.destination.pace(), GIVE_UP_AFTER))
}

fn hold(desk: &Desk, channel: Channel, wait: Millis) -> Done {
    let sql = "UPDATE message_channels SET due_at = ? WHERE channel = ?";
    Ok(desk.db.run(sql, (desk.now + wait, channel.name())).map(drop)?)
}

fn note_error(desk: &Desk, channel: Channel, error: &str) -> Done {
    let sql = "UPDATE message_channels SET error = ?, failed_at = ? WHERE channel = ?";
    Ok(desk.db.run(sql, (error, desk.now, channel.name())).map(drop)?)
}

/// For when the owner has changed a destination. What waits goes to the new one, if there is one.
pub(crate) fn redirect(desk: &Desk, channel: Channel) -> Done {
    desk.db
        .run("INSERT OR REPLACE INTO message_channels (channel) VALUES (?)", [channel.name()])?;
    let sql = match channel.destination(desk.db)? {
        Some(_) => "UPDATE messages SET tries = 0 WHERE channel = ?",
        None => "DELETE FROM messages WHERE channel = ?",
    };
    Ok(desk.db.run(sql, [channel.name()]).map(drop)?)
}

/// How a channel is doing, for the owner's page.
pub(crate) fn report(desk: &Desk, channel: Channel) -> Done<Value> {
    let row = desk.db.one::<(u32, Millis, Option<Millis>, Option<String>, Option<Millis>)>(
        "SELECT (SELECT count(*) FROM messages WHERE channel = ?1), due_at, delivered_at, error, failed_at
         FROM message_channels WHERE channel = ?1",
        [channel.name()],
    )?;
    let (waiting, due_at, delivered_at, error, failed_at) = row.unwrap_or_default();
    let zone = settings::time_zone(desk.db)?;
    let time = |at: Option<Millis>| at.map(|at| clock::rfc3339(at, &zone));
    Ok(json!({
        "is_on": channel.destination(desk.db)?.is_some(),
        "waiting": waiting,
        "due_in_ms": (due_at - desk.now).max(0),
        "delivered_at": time(delivered_at),
        "error": error,
        "failed_at": time(failed_at),
    }))
}
