//! Checks the owner's settings, and keeps all of them or none.

use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::club::{Desk, Done, deny};
use crate::notify::{self, Channel};
use crate::pages::http::web_address;
use crate::{profemon, settings};

const MAX_NAME_CHARS: usize = 40;
const MAX_JOIN_CODE_CHARS: usize = 32;
const MAX_TELEGRAM_CHARS: usize = 100;

/// What is left out stays as it is, and empty text clears a setting.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Choices {
    name: Option<String>,
    join_code: Option<String>,
    time_zone: Option<String>,
    walks_count: Option<bool>,
    telegram_token: Option<String>,
    telegram_chat: Option<String>,
    telegram_api: Option<String>,
    webhook_url: Option<String>,
}

pub(super) fn set(desk: &mut Desk, choices: Choices) -> Done {
    let before = Channel::ALL.map(|channel| (channel, channel.destination(desk.db)));
    let texts: [(_, _, fn(&str) -> Done<String>); _] = [
        (settings::NAME, choices.name, |typed| line("A club's name", typed, MAX_NAME_CHARS)),
        (settings::JOIN_CODE, choices.join_code, join_code),
        (settings::TIME_ZONE, choices.time_zone, time_zone),
        (settings::TELEGRAM_TOKEN, choices.telegram_token, bot_token),
        (settings::TELEGRAM_CHAT, choices.telegram_chat, chat_id),
        (settings::TELEGRAM_API, choices.telegram_api, api_address),
        (settings::WEBHOOK_URL, choices.webhook_url, |typed| {
            Ok(web_address("A webhook's URL", typed)?.into())
        }),
    ];
    for (key, typed, check) in texts {
        match typed.as_deref().map(str::trim) {
            None => {}
            Some("") => settings::set(desk.db, key, "")?,
            Some(typed) => settings::set(desk.db, key, &check(typed)?)?,
        }
    }
    for (channel, destination) in before {
        if destination? != channel.destination(desk.db)? {
            notify::redirect(desk, channel)?;
        }
    }
    match choices.walks_count {
        Some(counts) if counts != settings::walks_count(desk.db)? => {
            settings::set(desk.db, settings::WALKS_COUNT, if counts { "yes" } else { "no" })?;
            profemon::share_progress(desk)
        }
        _ => Ok(()),
    }
}

fn line(what: &str, typed: &str, max_chars: usize) -> Done<String> {
    if typed.chars().count() > max_chars || typed.contains(char::is_control) {
        return deny(format!("{what} is one line of at most {max_chars} characters."));
    }
    Ok(typed.into())
}

fn join_code(typed: &str) -> Done<String> {
    // Spaces and dashes are not compared.
    if !typed.contains(char::is_alphanumeric) {
        return deny("A join code needs a letter or a digit.");
    }
    line("A join code", typed, MAX_JOIN_CODE_CHARS)
}

fn time_zone(typed: &str) -> Done<String> {
    match TimeZone::get(&typed.replace(' ', "_")).ok().as_ref().and_then(TimeZone::iana_name) {
        Some(name) => Ok(name.into()),
        None => deny("That is not a time zone's IANA name, such as Europe/Madrid."),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_word(text: &str) -> bool {
    !text.is_empty()
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

/// It becomes part of a URL's path.
fn bot_token(typed: &str) -> Done<String> {
    if !typed.split_once(':').is_some_and(|(bot, secret)| is_number(bot) && is_word(secret)) {
        return deny("A bot's token is a number, a colon and letters, as BotFather gives it.");
    }
    line("A bot's token", typed, MAX_TELEGRAM_CHARS)
}

fn chat_id(typed: &str) -> Done<String> {
    if !is_number(typed.strip_prefix('-').unwrap_or(typed))
        && !typed.strip_prefix('@').is_some_and(is_word)
    {
        return deny("A chat id is a number, such as -1001234567890, or a channel's @name.");
    }
    line("A chat id", typed, MAX_TELEGRAM_CHARS)
}

fn api_address(typed: &str) -> Done<String> {
    let mut url = web_address("The Bot API's address", typed)?;
    url.set_query(None);
    Ok(url.into())
}
