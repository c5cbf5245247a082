//! Joining, signing in, and what the owner can do to a member.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicI64, Ordering};

use arcade_online::protocol::MAX_NAME_CHARS;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use unicode_normalization::UnicodeNormalization;

use crate::core::prelude::*;
use crate::core::shelf;

const MAX_MEMBERS: i64 = 10_000;
/// The shortest join key that is accepted. Anyone with the key can get the member's token, so the
/// key must be as hard to guess as a token.
const MIN_JOIN_KEY_BYTES: usize = 20;
/// The limit on joins for the whole club. No limit is per IP address, because a whole lecture hall
/// may join at once from one address.
const JOINS: Quota = per_second(1, 2000);
const WRONG_CODES: Quota = per_second(1, 100);

pub(crate) const fn per_second(rate: u32, burst: u32) -> Quota {
    Quota::per_second(NonZeroU32::new(rate).unwrap()).allow_burst(NonZeroU32::new(burst).unwrap())
}

pub(crate) struct JoinLimits {
    joins: DefaultDirectRateLimiter,
    wrong_codes: DefaultDirectRateLimiter,
    /// Until this time every join code is refused unchecked, even the right one. Otherwise guessing
    /// could go on at full speed.
    blocked_until: AtomicI64,
}

impl Default for JoinLimits {
    fn default() -> Self {
        Self {
            joins: RateLimiter::direct(JOINS),
            wrong_codes: RateLimiter::direct(WRONG_CODES),
            blocked_until: 0.into(),
        }
    }
}

/// Returns whether a character is invisible, or reorders the text around it.
pub(super) fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e00ff}' | '\u{e01f0}'..='\u{e0fff}')
}

/// Checks a name. Returns the form that is stored, and the folded form by which names are compared.
fn tidy_name(typed: &str) -> Result<(String, String)> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect::<String>();
    // Emoji need their variation selectors, so the name keeps them. The folded form drops them, so
    // that they do not make it a different name.
    let is_variation = |letter: &char| matches!(letter, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    let folded = name.chars().filter(|letter| !is_variation(letter)).nfkc().collect::<String>();
    let folded =
        folded.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase().to_lowercase();
    match name.chars().count() {
        _ if folded.is_empty() => refuse(Reason::Name, "A name needs at least one character."),
        length if length > MAX_NAME_CHARS => {
            refuse(Reason::Name, format!("A name has at most {MAX_NAME_CHARS} characters."))
        }
        _ if name.contains(is_invisible) => {
            refuse(Reason::Name, "A name cannot have invisible characters.")
        }
        _ => Ok((name, folded)),
    }
}

fn untaken_name(tx: &Transaction, typed: &str, own: Option<PlayerId>) -> Result<(String, String)> {
    let (name, folded) = tidy_name(typed)?;
    match tx.db.one::<(PlayerId,)>("SELECT id FROM players WHERE folded_name = ?", [&folded])? {
        Some((other,)) if Some(other) != own => refuse(
            Reason::Name,
            format!("The name {name} is taken. If it is yours, sign in with your token."),
        ),
        _ => Ok((name, folded)),
    }
}

fn check_code(tx: &Transaction, typed: &str) -> Result {
    let (code, join_limits) = (settings::get(tx.db, settings::JOIN_CODE)?, &tx.club.join_limits);
    if code.is_empty() {
        Ok(())
    } else if typed.trim().is_empty() {
        refuse(Reason::JoinCode, "This club needs its join code.")
    } else if tx.now < join_limits.blocked_until.load(Ordering::Relaxed) {
        refuse(Reason::TooFast, "Too many wrong join codes have been tried. Try again in a moment.")
    } else if secrets::hash(typed) == secrets::hash(&code) {
        Ok(())
    } else {
        if join_limits.wrong_codes.check().is_err() {
            join_limits.blocked_until.store(tx.now + 5 * SECOND, Ordering::Relaxed);
        }
        refuse(Reason::JoinCode, "That is not this club's join code.")
    }
}

/// Someone who asks to be let in. A member gives a token, and a newcomer gives a name.
#[derive(Deserialize)]
pub(crate) struct Applicant {
    pub(crate) token: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) join_code: Option<String>,
    /// A secret that a newcomer makes up, so that they can ask again if the answer is lost.
    pub(crate) join_key: Option<String>,
}

/// Signs a member in, or lets a newcomer join. Only a newcomer is given a token.
pub(crate) fn admit(
    tx: &mut Transaction,
    applicant: &Applicant,
) -> Result<(PlayerId, Option<String>)> {
    if let Some(token) = &applicant.token {
        return Ok((sign_in(tx, token)?, None));
    }
    let name = applicant.name.as_deref().unwrap_or_default();
    let token = match &applicant.join_key {
        None => secrets::token(),
        Some(key) if key.len() < MIN_JOIN_KEY_BYTES => {
            let text = format!("A join key has at least {MIN_JOIN_KEY_BYTES} characters.");
            return refuse(Reason::Malformed, text);
        }
        Some(key) => secrets::token_for(key, &tidy_name(name)?.1),
    };
    let player = match holder_of(tx, &token)? {
        Some(player) => player,
        None => join(tx, name, applicant.join_code.as_deref().unwrap_or_default(), &token)?,
    };
    Ok((player, Some(token)))
}

/// Checks that a request may see the club's pages. Members may, and so may anyone who could join.
pub(crate) fn admit_viewer(tx: &Transaction, token_or_code: &str) -> Result {
    match holder_of(tx, token_or_code)? {
        Some(_) => Ok(()),
        None => check_code(tx, token_or_code),
    }
}

fn join(tx: &mut Transaction, name: &str, join_code: &str, token: &str) -> Result<PlayerId> {
    check_code(tx, join_code)?;
    let (name, folded) = untaken_name(tx, name, None)?;
    if tx.db.one("SELECT count(*) FROM players", [])? >= Some((MAX_MEMBERS,)) {
        let text = format!("This club is at its limit of {MAX_MEMBERS} members.");
        return refuse(Reason::Full, text);
    }
    if tx.club.join_limits.joins.check().is_err() {
        let text = "Too many players are joining at once. Try again in a moment.";
        return refuse(Reason::TooFast, text);
    }
    tx.db.run(
        "INSERT INTO players (name, folded_name, token_hash, joined_at) VALUES (?, ?, ?, ?)",
        (&name, folded, secrets::hash(token), tx.now),
    )?;
    let player = tx.db.last_insert_rowid();
    tx.after_commit(move |hub| hub.set_name(player, name));
    Ok(player)
}

fn holder_of(tx: &Transaction, token: &str) -> Result<Option<PlayerId>> {
    let row = tx.db.one("SELECT id FROM players WHERE token_hash = ?", [secrets::hash(token)])?;
    Ok(row.map(|(player,)| player))
}

fn sign_in(tx: &Transaction, token: &str) -> Result<PlayerId> {
    match holder_of(tx, token)? {
        Some(player) => Ok(player),
        None => refuse(
            Reason::Token,
            "This club does not know that token. Its owner can give you a new one.",
        ),
    }
}

pub(crate) fn rename(tx: &mut Transaction, player: PlayerId, name: &str) -> Result {
    tx.name_of(player)?;
    let (name, folded) = untaken_name(tx, name, Some(player))?;
    let sql = "UPDATE players SET name = ?, folded_name = ? WHERE id = ?";
    tx.db.run(sql, (&name, folded, player))?;
    tx.after_commit(move |hub| hub.set_name(player, name));
    shelf::announce_change(tx)
}

/// Gives a member a new token. The old one stops working, and whoever is using it is signed out.
pub(crate) fn replace_token(tx: &mut Transaction, player: PlayerId) -> Result<String> {
    tx.name_of(player)?;
    let token = secrets::token();
    tx.db.run("UPDATE players SET token_hash = ? WHERE id = ?", (secrets::hash(&token), player))?;
    tx.after_commit(move |hub| hub.sign_out(player, "The club's owner has given you a new token."));
    Ok(token)
}

/// Removes a member, and the rows that belong only to them. A game may keep rows that are also part
/// of another member's history.
pub(crate) fn remove(tx: &mut Transaction, player: PlayerId) -> Result {
    tx.name_of(player)?;
    tx.each_referee(|referee, tx| referee.remove_player(tx, player))?;
    tx.db.run("DELETE FROM players WHERE id = ?", [player])?;
    tx.after_commit(move |hub| hub.forget(player));
    shelf::announce_change(tx)
}
