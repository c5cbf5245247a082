//! Checks changes to the owner's settings, and stores all of them or none.

use jiff::tz::TimeZone;
use serde_json::Map;

use crate::core::chat::{self, Channel};
use crate::core::pages::http::web_address;
use crate::core::prelude::*;
use crate::core::referee::SettingChange;
use crate::core::tables;

const MAX_NAME_CHARS: usize = 40;
const MAX_JOIN_CODE_CHARS: usize = 32;
const MAX_TELEGRAM_CHARS: usize = 100;

/// New values for settings. A setting that is left out stays as it is, and empty text clears it.
#[derive(Deserialize)]
pub(super) struct Changes {
    name: Option<String>,
    join_code: Option<String>,
    time_zone: Option<String>,
    telegram_token: Option<String>,
    telegram_chat: Option<String>,
    telegram_api: Option<String>,
    webhook_url: Option<String>,
    #[serde(flatten)]
    for_referees: Map<String, Value>,
}

/// Asks the referees to check the settings that are not the club's own. A setting that no referee
/// knows is refused.
pub(super) fn check_for_referees(club: &Club, changes: &Changes) -> HttpResult<Vec<SettingChange>> {
    let check = |(key, value): (&String, &Value)| {
        let mut referees = club.referees.iter();
        let change = referees.find_map(|referee| referee.owner_setting(key, value).transpose());
        change.unwrap_or_else(|| Err(HttpError::malformed(format!("unknown field `{key}`"))))
    };
    changes.for_referees.iter().map(check).collect()
}

pub(super) fn set(
    tx: &mut Transaction,
    changes: Changes,
    for_referees: Vec<SettingChange>,
) -> Result {
    let old_name = settings::club_name(tx.db)?;
    let before = Channel::ALL.map(|channel| (channel, channel.destination(tx.db)));
    let texts: [(_, _, fn(&str) -> Result<String>); _] = [
        (settings::NAME, changes.name, |typed| line("A club's name", typed, MAX_NAME_CHARS)),
        (settings::JOIN_CODE, changes.join_code, join_code),
        (settings::TIME_ZONE, changes.time_zone, time_zone),
        (settings::TELEGRAM_TOKEN, changes.telegram_token, bot_token),
        (settings::TELEGRAM_CHAT, changes.telegram_chat, chat_id),
        (settings::TELEGRAM_API, changes.telegram_api, api_address),
        (settings::WEBHOOK_URL, changes.webhook_url, |typed| {
            Ok(web_address("A webhook's URL", typed)?.into())
        }),
    ];
    for (key, typed, check) in texts {
        match typed.as_deref().map(str::trim) {
            None => {}
            Some("") => settings::set(tx.db, key, "")?,
            Some(typed) => settings::set(tx.db, key, &check(typed)?)?,
        }
    }
    let name = settings::club_name(tx.db)?;
    if name != old_name {
        tx.after_commit(move |hub| hub.broadcast(&ToPlayer::Renamed { club: name }));
        tables::note_change(tx);
    }
    for (channel, destination) in before {
        if destination? != channel.destination(tx.db)? {
            chat::reset_channel(tx, channel)?;
        }
    }
    for_referees.into_iter().try_for_each(|change| change(tx))
}

fn line(what: &str, typed: &str, max_chars: usize) -> Result<String> {
    if typed.chars().count() > max_chars || typed.contains(char::is_control) {
        return deny(format!("{what} is one line of at most {max_chars} characters."));
    }
    Ok(typed.into())
}

fn join_code(typed: &str) -> Result<String> {
    // Spaces and dashes are ignored when codes are compared, so a code needs something else.
    if !typed.contains(char::is_alphanumeric) {
        return deny("A join code needs a letter or a digit.");
    }
    line("A join code", typed, MAX_JOIN_CODE_CHARS)
}

fn time_zone(typed: &str) -> Result<String> {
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

/// Checks a bot's token. The check is strict, because the token becomes part of a URL's path.
fn bot_token(typed: &str) -> Result<String> {
    if !typed.split_once(':').is_some_and(|(bot, secret)| is_number(bot) && is_word(secret)) {
        return deny("A bot's token is a number, a colon and letters, as BotFather gives it.");
    }
    line("A bot's token", typed, MAX_TELEGRAM_CHARS)
}

fn chat_id(typed: &str) -> Result<String> {
    if !is_number(typed.strip_prefix('-').unwrap_or(typed))
        && !typed.strip_prefix('@').is_some_and(is_word)
    {
        return deny("A chat id is a number, such as -1001234567890, or a channel's @name.");
    }
    line("A chat id", typed, MAX_TELEGRAM_CHARS)
}

fn api_address(typed: &str) -> Result<String> {
    let mut url = web_address("The Bot API's address", typed)?;
    url.set_query(None);
    Ok(url.into())
}
