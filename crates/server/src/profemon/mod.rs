//! Profemon's referee. Offers and spectators are in memory, and all else is in the database.

mod battles;
mod bout;
mod captures;
mod lists;
mod pairing;
mod roster;

use arcade_online::protocol::PlayerId;
use arcade_profemon::club::{self, Ask, Refusal, Reply};

use crate::clock::Millis;
use crate::club::{Desk, Done, deny};
pub(crate) use battles::restart_timers;
use bout::Bout;
pub(crate) use captures::{Source, capture, share_progress};
pub(crate) use pairing::{Radio, switch_off_radio};
pub(crate) use roster::{ClubRoster, replace_roster};

pub(crate) const GAME: &str = arcade_profemon::GAMES[0].id;

fn tell(desk: &mut Desk, player: PlayerId, reply: &Reply) {
    desk.tell_in(GAME, player, reply);
}

fn turn_down(desk: &mut Desk, player: PlayerId, refusal: Refusal) -> Done {
    tell(desk, player, &Reply::Refused(refusal));
    Ok(())
}

pub(crate) fn enter(desk: &mut Desk, player: PlayerId) -> Done {
    let briefing = desk.roster.briefing.clone();
    desk.afterwards(move |hub| hub.send_in(GAME, player, briefing));
    switch_off_radio(desk, player)?;
    captures::tell_progress(desk, player)?;
    battles::tell_standing(desk, player)
}

pub(crate) fn answer(desk: &mut Desk, player: PlayerId, ask: Ask) -> Done {
    let roster = desk.roster.clone();
    match (ask, Bout::of(desk, player)?) {
        (Ask::Hello, _) => enter(desk, player),
        (Ask::Scan(card), _) => {
            captures::scan(desk, player, club::with_card(&roster.roster, &card), Source::Reader)
        }
        (Ask::Meet(number), _) => {
            captures::scan(desk, player, club::professor(&roster.roster, number), Source::Walk)
        }
        (Ask::History, _) => lists::tell_history(desk, player),
        (Ask::Leave, _) => give_up(desk, player),
        (Ask::Choose { professor }, Some(bout)) => battles::choose(desk, bout, player, professor),
        (Ask::Move { turn, slot }, Some(bout)) => {
            battles::take_move(desk, bout, player, turn, slot)
        }
        (Ask::Choose { .. } | Ask::Move { .. }, None) => deny("You are not in a battle."),
        // A second press can come before the first one's answer has arrived.
        (_, Some(_)) => battles::tell_standing(desk, player),
        (Ask::Battles, None) => lists::browse(desk, player),
        (Ask::Watch { game }, None) => lists::watch(desk, player, game),
        (_, None) if captures::progress(desk, player)?.captures.is_empty() => {
            turn_down(desk, player, Refusal::NoProfemon)
        }
        (Ask::Broadcast, None) => pairing::broadcast(desk, player),
        (Ask::Listen, None) => pairing::listen(desk, player),
        (Ask::Accept { game }, None) => pairing::accept(desk, player, game),
        (Ask::Confirm { taker }, None) => pairing::confirm(desk, player, taker.into()),
        (Ask::Challenge { rung }, None) => battles::challenge(desk, player, rung),
    }
}

/// Ends all that the player has open.
pub(crate) fn give_up(desk: &mut Desk, player: PlayerId) -> Done {
    switch_off_radio(desk, player)?;
    Bout::of(desk, player)?.map_or(Ok(()), |bout| battles::forfeit(desk, &bout, player))
}

pub(crate) fn opponent(desk: &Desk, player: PlayerId) -> Done<Option<PlayerId>> {
    Ok(Bout::of(desk, player)?.and_then(|bout| bout.players[1 - bout.side_of(player)]))
}

/// With another player, who is waiting.
pub(crate) fn is_in_battle(desk: &Desk, player: PlayerId) -> Done<bool> {
    Ok(opponent(desk, player)?.is_some())
}

/// The club itself was slow for `delay`, so offers and turns last that much longer.
pub(crate) fn excuse_delay(desk: &mut Desk, delay: Millis) -> Done {
    pairing::extend_offers(desk, delay);
    battles::extend_timers(desk, delay)
}

pub(crate) fn sweep(desk: &mut Desk) -> Done {
    pairing::expire_offers(desk)?;
    battles::run_timers(desk)?;
    lists::refresh(desk)
}
