//! Challenges, in which two players each make an attempt with the same seed. Each player's clock
//! starts when their own attempt does.

use arcade_online::protocol::Invitation;
use arcade_simon::club::{Kind, Score};

use super::{Event, GAME, attempts, standing};
use crate::core::chat;
use crate::core::prelude::*;

pub(super) fn challenge(tx: &mut Transaction, player: PlayerId, friend: PlayerId) -> Result {
    let (from, name) = (tx.name_of(player)?, tx.name_of(friend)?);
    let sql =
        "SELECT id FROM simon_challenges WHERE challenger = ? AND friend = ? AND answer IS NULL";
    if friend == player {
        return deny("You cannot challenge yourself.");
    } else if tx.db.one::<(i64,)>(sql, [player, friend])?.is_some() {
        return deny(format!("{name} has yet to answer your last challenge."));
    }
    let sql = "INSERT INTO simon_challenges (challenger, friend, seed, made_at, awaits_challenger)
        VALUES (?, ?, ?, ?, TRUE)";
    tx.db.run(sql, [player, friend, secrets::seed(), tx.now])?;
    if tx.club.hub().game_of(player) == Some(GAME) {
        start_own_side(tx, player)?;
    }
    tx.tell(friend, invitation(from.clone()));
    chat::queue(tx, &Event::Challenge { player: from, friend: name })?;
    standing::tell(tx, friend)?;
    standing::tell(tx, player)
}

fn invitation(from: String) -> ToPlayer {
    ToPlayer::Invited(Invitation {
        from,
        player: None,
        game: GAME.into(),
        room: None,
        shelf_title: None,
    })
}

/// Sends a player who has signed in an invitation for each challenge that is waiting for them.
pub(super) fn remind(tx: &mut Transaction, player: PlayerId) -> Result {
    waiting_for(tx, player)?.into_iter().for_each(|(_, from)| tx.tell(player, invitation(from)));
    Ok(())
}

/// Returns the id and the challenger's name of the player's oldest eight unanswered challenges.
pub(super) fn waiting_for(tx: &Transaction, player: PlayerId) -> Result<Vec<(i64, String)>> {
    Ok(tx.db.all(
        "SELECT c.id, name FROM simon_challenges c JOIN players p ON p.id = challenger
         WHERE friend = ? AND answer IS NULL ORDER BY c.id LIMIT 8",
        [player],
    )?)
}

/// Starts the player's own attempt in their oldest challenge that lacks one, unless they have an
/// attempt open. A challenge made from the lobby waits like this until its maker enters Simon.
pub(super) fn start_own_side(tx: &Transaction, player: PlayerId) -> Result {
    if attempts::open(tx, player)?.is_some() {
        return Ok(());
    }
    let oldest = tx.db.one(
        "UPDATE simon_challenges SET awaits_challenger = FALSE
         WHERE id = (SELECT min(id) FROM simon_challenges WHERE challenger = ? AND awaits_challenger)
         RETURNING id, seed",
        [player],
    )?;
    let Some((challenge, seed)) = oldest else { return Ok(()) };
    attempts::start(tx, player, Kind::Duel, seed, Some(challenge))
}

pub(super) fn answer(
    tx: &mut Transaction,
    player: PlayerId,
    challenge: i64,
    is_accepted: bool,
) -> Result {
    let answered = tx.db.one(
        "UPDATE simon_challenges SET answer = ?, awaits_challenger = awaits_challenger AND ?
         WHERE id = ? AND friend = ? AND answer IS NULL RETURNING seed",
        (if is_accepted { "accepted" } else { "declined" }, is_accepted, challenge, player),
    )?;
    match answered {
        None => return deny("That challenge is not waiting for you."),
        Some((seed,)) if is_accepted => {
            attempts::start(tx, player, Kind::Duel, seed, Some(challenge))?
        }
        Some(_) => {}
    }
    tell_rival(tx, player, Some(challenge))
}

fn rival(tx: &Transaction, player: PlayerId, challenge: Option<i64>) -> Result<Option<PlayerId>> {
    let sql = "SELECT challenger + friend - ? FROM simon_challenges WHERE id = ?";
    Ok(tx.db.one(sql, (player, challenge))?.map(|(rival,)| rival))
}

pub(super) fn tell_rival(tx: &mut Transaction, player: PlayerId, challenge: Option<i64>) -> Result {
    rival(tx, player, challenge)?.map_or(Ok(()), |rival| standing::tell(tx, rival))
}

/// Tells the player's rival the result. A rival who is no longer in Simon gets it as news.
pub(super) fn report_result(
    tx: &mut Transaction,
    player: PlayerId,
    challenge: Option<i64>,
    score: Score,
) -> Result {
    let Some(rival) = rival(tx, player, challenge)? else { return Ok(()) };
    if tx.club.hub().game_of(rival) != Some(GAME) {
        let (name, level, seconds) = (tx.name_of(player)?, score.level, score.seconds());
        tx.tell_news(rival, format!("{name} got level {level} in {seconds} s in your Simon duel."));
    }
    standing::tell(tx, rival)
}

/// Returns the rival in the player's open attempt, if it is a duel and the rival is in Simon.
pub(super) fn waiting_rival(tx: &Transaction, player: PlayerId) -> Result<Option<PlayerId>> {
    let rival = rival(tx, player, attempts::open(tx, player)?.and_then(|open| open.challenge))?;
    Ok(rival.filter(|&rival| tx.club.hub().game_of(rival) == Some(GAME)))
}
