//! What each service is sent. A name in it must not ping, link or format.

use serde_json::{Value, json};

use super::Event;

/// From an ASCII character to its full-width twin.
const FULL_WIDTH: u32 = 0xfee0;
const DISCORD_SUPPRESS_EMBEDS: u32 = 1 << 2;

/// Swaps punctuation for look-alikes. Escaping would not do: every service has its own, and
/// Telegram finds @names, /commands and links even in plain text.
fn defuse(name: &str) -> String {
    let swap = |(at, letter): (usize, char)| match letter {
        '\'' | ',' | '?' => letter,
        // At the start of a line it would begin a list.
        '-' if at > 0 => letter,
        '.' => '\u{2024}',
        _ if letter.is_ascii_punctuation() => {
            char::from_u32(u32::from(letter) + FULL_WIDTH).unwrap_or(' ')
        }
        _ => letter,
    };
    name.char_indices().map(swap).collect()
}

fn text(event: &Event) -> String {
    let mut event = event.clone();
    match &mut event {
        Event::Challenge { player, friend } => {
            (*player, *friend) = (defuse(player), defuse(friend))
        }
        Event::Record { player, .. } | Event::Scream { player, .. } => *player = defuse(player),
        Event::Test => {}
    }
    event.to_string()
}

pub(super) fn for_telegram(event: &Event, chat: &str) -> Value {
    json!({ "chat_id": chat, "text": text(event), "link_preview_options": { "is_disabled": true } })
}

/// Slack reads `text` and Discord `content`. A program has the event's own fields, with true names.
pub(super) fn for_webhook(event: &Event) -> Value {
    let mut body = json!(event);
    body["text"] = text(event).into();
    body["mrkdwn"] = false.into();
    body["unfurl_links"] = false.into();
    body["content"] = text(event).into();
    body["allowed_mentions"] = json!({ "parse": [] });
    body["flags"] = DISCORD_SUPPRESS_EMBEDS.into();
    body
}
