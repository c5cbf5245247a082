//! Two attempts on one seed. Each player's clock starts when their own attempt does.

use arcade_online::protocol::{Invitation, PlayerId, ToPlayer};
use arcade_simon::club::{Kind, Score};

use super::{GAME, attempts, standing};
use crate::club::{Desk, Done, deny};
use crate::database::Queries;
use crate::notify::{self, Event};
use crate::secrets;

pub(crate) fn challenge(desk: &mut Desk, player: PlayerId, friend: PlayerId) -> Done {
    let (from, name) = (desk.name_of(player)?, desk.name_of(friend)?);
    let sql =
        "SELECT id FROM simon_challenges WHERE challenger = ? AND friend = ? AND answer IS NULL";
    if friend == player {
        return deny("You cannot challenge yourself.");
    } else if desk.db.one::<(i64,)>(sql, [player, friend])?.is_some() {
        return deny(format!("{name} has yet to answer your last challenge."));
    }
    let sql = "INSERT INTO simon_challenges (challenger, friend, seed, made_at, awaits_challenger)
        VALUES (?, ?, ?, ?, TRUE)";
    desk.db.run(sql, [player, friend, secrets::seed(), desk.now])?;
    if desk.club.hub().game_of(player) == Some(GAME) {
        start_own_side(desk, player)?;
    }
    desk.tell(friend, invitation(from.clone()));
    notify::queue(desk, &Event::Challenge { player: from, friend: name })?;
    standing::tell(desk, friend)?;
    standing::tell(desk, player)
}

fn invitation(from: String) -> ToPlayer {
    ToPlayer::Invited(Invitation { from, game: GAME.into(), room: None })
}

/// Of the challenges that have waited for the player to return.
pub(crate) fn remind(desk: &mut Desk, player: PlayerId) -> Done {
    waiting_for(desk, player)?
        .into_iter()
        .for_each(|(_, from)| desk.tell(player, invitation(from)));
    Ok(())
}

/// The oldest few, with their makers' names.
pub(super) fn waiting_for(desk: &Desk, player: PlayerId) -> Done<Vec<(i64, String)>> {
    Ok(desk.db.all(
        "SELECT c.id, name FROM simon_challenges c JOIN players p ON p.id = challenger
         WHERE friend = ? AND answer IS NULL ORDER BY c.id LIMIT 8",
        [player],
    )?)
}

/// A challenge made from the lobby starts for its maker when they reach their ring.
pub(super) fn start_own_side(desk: &Desk, player: PlayerId) -> Done {
    if attempts::open(desk, player)?.is_some() {
        return Ok(());
    }
    let oldest = desk.db.one(
        "UPDATE simon_challenges SET awaits_challenger = FALSE
         WHERE id = (SELECT min(id) FROM simon_challenges WHERE challenger = ? AND awaits_challenger)
         RETURNING id, seed",
        [player],
    )?;
    let Some((challenge, seed)) = oldest else { return Ok(()) };
    attempts::start(desk, player, Kind::Duel, seed, Some(challenge))
}

pub(super) fn answer(desk: &mut Desk, player: PlayerId, challenge: i64, is_accepted: bool) -> Done {
    let answered = desk.db.one(
        "UPDATE simon_challenges SET answer = ?, awaits_challenger = awaits_challenger AND ?
         WHERE id = ? AND friend = ? AND answer IS NULL RETURNING seed",
        (if is_accepted { "accepted" } else { "declined" }, is_accepted, challenge, player),
    )?;
    match answered {
        None => return deny("That challenge is not waiting for you."),
        Some((seed,)) if is_accepted => {
            attempts::start(desk, player, Kind::Duel, seed, Some(challenge))?
        }
        Some(_) => {}
    }
    tell_rival(desk, player, Some(challenge))
}

fn rival(desk: &Desk, player: PlayerId, challenge: Option<i64>) -> Done<Option<PlayerId>> {
    let sql = "SELECT challenger + friend - ? FROM simon_challenges WHERE id = ?";
    Ok(desk.db.one(sql, (player, challenge))?.map(|(rival,)| rival))
}

pub(super) fn tell_rival(desk: &mut Desk, player: PlayerId, challenge: Option<i64>) -> Done {
    rival(desk, player, challenge)?.map_or(Ok(()), |rival| standing::tell(desk, rival))
}

/// A rival who has gone on to something else hears of it too.
pub(super) fn report_result(
    desk: &mut Desk,
    player: PlayerId,
    challenge: Option<i64>,
    score: Score,
) -> Done {
    let Some(rival) = rival(desk, player, challenge)? else { return Ok(()) };
    if desk.club.hub().game_of(rival) != Some(GAME) {
        let (name, level, seconds) = (desk.name_of(player)?, score.level, score.seconds());
        desk.tell(
            rival,
            ToPlayer::News {
                text: format!("{name} got level {level} in {seconds} s in your Simon duel."),
            },
        );
    }
    standing::tell(desk, rival)
}

/// Whoever is at their ring and waiting for this player's result.
pub(crate) fn waiting_rival(desk: &Desk, player: PlayerId) -> Done<Option<PlayerId>> {
    let rival = rival(desk, player, attempts::open(desk, player)?.and_then(|open| open.challenge))?;
    Ok(rival.filter(|&rival| desk.club.hub().game_of(rival) == Some(GAME)))
}
