//! Simon's referee. All that it knows is in the database.

mod attempts;
mod challenges;
mod pace;
mod standing;

use arcade_online::protocol::{PlayerId, ToPlayer};
use arcade_simon::club::{Ask, Kind, Reply};

use crate::club::{Desk, Done};
use crate::database::Queries;
pub(crate) use attempts::{interrupt, is_in_attempt};
pub(crate) use challenges::{challenge, remind, waiting_rival};
pub(crate) use pace::{
    excuse_delay, excuse_downtime, excuse_stall, note_connection, note_disconnection,
    record_heartbeat,
};
pub(crate) use standing::friends;

pub(crate) const GAME: &str = arcade_simon::GAMES[0].id;

pub(crate) fn enter(desk: &mut Desk, player: PlayerId, is_fresh: bool) -> Done {
    if is_fresh {
        interrupt(desk, player)?;
    }
    challenges::start_own_side(desk, player)?;
    desk.tell(player, ToPlayer::Entered { game: GAME.into(), briefing: String::new() });
    desk.afterwards(move |hub| hub.send_in(GAME, player, friends(hub)));
    desk.tell_in(GAME, player, &Reply::Board(standing::board(desk)?));
    standing::tell(desk, player)
}

/// Everyone with whom `player` has had a challenge.
pub(crate) fn rivals(desk: &Desk, player: PlayerId) -> Done<Vec<PlayerId>> {
    let sql = "SELECT DISTINCT challenger + friend - ?1 FROM simon_challenges WHERE ?1 IN (challenger, friend)";
    Ok(desk.db.all::<(PlayerId,)>(sql, [player])?.into_iter().map(|(rival,)| rival).collect())
}

/// After a player's removal, which takes their challenges and results with it.
pub(crate) fn retell(desk: &mut Desk, rivals: &[PlayerId]) -> Done {
    rivals.iter().try_for_each(|&rival| standing::tell(desk, rival))?;
    standing::share_board(desk)
}

pub(crate) fn answer(desk: &mut Desk, player: PlayerId, ask: Ask) -> Done {
    match ask {
        // A second press can come before the first one's answer has arrived.
        Ask::Solo | Ask::Daily | Ask::Challenge { .. } | Ask::Accept { .. }
            if attempts::open(desk, player)?.is_some() => {}
        Ask::Solo => attempts::start(desk, player, Kind::Solo, crate::secrets::seed(), None)?,
        Ask::Daily => attempts::start_daily(desk, player)?,
        Ask::Challenge { friend } => return challenge(desk, player, friend),
        Ask::Accept { challenge } => challenges::answer(desk, player, challenge, true)?,
        Ask::Decline { challenge } => challenges::answer(desk, player, challenge, false)?,
        Ask::Keys { attempt, keys } => attempts::keep_keys(desk, player, attempt, &keys)?,
        Ask::Finish { attempt, keys, score } => {
            attempts::finish(desk, player, attempt, &keys, score)?
        }
        Ask::Scream { attempt, peak, voice } => {
            attempts::scream(desk, player, attempt, peak, voice)?
        }
    }
    standing::tell(desk, player)
}
