//! Takes each of a player's messages to the part of the club that answers it.

use std::sync::Arc;

use arcade_machine::shorten;
use arcade_online::protocol::{Invitation, PlayerId, Presence, Reason, ToClub, ToPlayer};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::club::{Club, Desk, Done, Fault, deny, refuse};
use crate::hub::Outbox;
use crate::members::Applicant;
use crate::{members, profemon, settings, simon};

pub(crate) fn malformed(error: &serde_json::Error) -> Fault {
    // The error may quote the whole message.
    let cause: String = error.to_string().chars().take(200).collect();
    Fault::Refused(Reason::Malformed, format!("That message cannot be read: {cause}."))
}

pub(crate) async fn greet(
    club: &Arc<Club>,
    outbox: Outbox,
    applicant: Applicant,
) -> Done<PlayerId> {
    club.work(move |desk| {
        let (player, token) = members::admit(desk, &applicant)?;
        simon::note_connection(desk, player)?;
        let resume =
            match (profemon::is_in_battle(desk, player)?, simon::is_in_attempt(desk, player)?) {
                (true, _) => Some(profemon::GAME.into()),
                (_, is_playing) => is_playing.then(|| simon::GAME.into()),
            };
        let (name, club, now) = (desk.name_of(player)?, settings::club_name(desk.db)?, desk.now);
        let welcome = ToPlayer::Welcome { player, name, club, token, resume };
        desk.afterwards(move |hub| hub.arrive(player, outbox, &welcome, now));
        profemon::switch_off_radio(desk, player)?;
        simon::remind(desk, player)?;
        Ok(player)
    })
    .await
}

/// It goes through the office, so that it comes after any greeting that is still on its way.
pub(crate) async fn depart(club: &Arc<Club>, outbox: &Outbox) {
    let outbox = outbox.clone();
    // A failure has been logged, and there is nobody left to tell.
    let _ = club
        .work(move |desk| {
            let departed = desk.club.hub().depart(&outbox, desk.now);
            departed.map_or(Ok(()), |(player, game)| {
                simon::note_disconnection(desk, player)?;
                explain_absence(desk, player, game, Presence::Gone)
            })
        })
        .await;
}

pub(crate) async fn act(
    club: &Arc<Club>,
    player: PlayerId,
    outbox: &Outbox,
    message: ToClub,
) -> Done {
    let now = club.clock.now();
    match message {
        ToClub::Hello { .. } => {
            refuse(Reason::Malformed, "This connection has said hello already.")
        }
        ToClub::Ping { stamp } => {
            outbox.send(&ToPlayer::Pong { stamp });
            Ok(())
        }
        ToClub::Locate { location } if location.is_some_and(|location| !location.is_on_earth()) => {
            refuse(Reason::Malformed, "That location is not on Earth.")
        }
        ToClub::Locate { location } => {
            club.hub().locate(player, location);
            Ok(())
        }
        ToClub::SetOptions { options } => {
            club.hub().in_room(player, |table, seat| table.set_options(seat, options))
        }
        ToClub::Ready { options, build } => {
            club.hub().in_room(player, |table, seat| table.ready(seat, &options, build))
        }
        ToClub::Start => club.hub().in_room(player, |table, seat| table.start(seat, now)),
        ToClub::EndMatch { leg } => club.hub().in_match(player, leg, |table, _| table.end_match()),
        ToClub::Rejoin { leg } => {
            club.hub().in_match(player, leg, |table, seat| table.rejoin(seat, now))
        }
        ToClub::State { leg, state } => {
            club.hub().in_match(player, leg, |table, seat| table.go_on_from(seat, state))
        }
        ToClub::Relay { leg, packets } => club.hub().relay(player, leg, packets, now),
        message => club.work(move |desk| act_in_office(desk, player, message)).await,
    }
}

fn act_in_office(desk: &mut Desk, player: PlayerId, message: ToClub) -> Done {
    let (game, now) = (desk.club.hub().game_of(player), desk.now);
    match message {
        ToClub::Presence { presence } => {
            let is_news = desk.club.hub().set_presence(player, presence, now);
            if is_news { explain_absence(desk, player, game, presence) } else { Ok(()) }
        }
        ToClub::Enter { game: id, is_fresh } => {
            let Some(entered) = [simon::GAME, profemon::GAME].into_iter().find(|game| *game == id)
            else {
                return deny(format!("This club has no referee for {:?}.", shorten(&id)));
            };
            leave_game(desk, player, game.filter(|game| *game != entered))?;
            desk.afterwards(move |hub| hub.enter(player, Some(entered)));
            if game != Some(entered) {
                explain_absence(desk, player, Some(entered), Presence::Here)?;
            }
            if entered == simon::GAME {
                simon::enter(desk, player, is_fresh)
            } else {
                profemon::enter(desk, player)
            }
        }
        ToClub::Tell { message } => match game {
            Some(simon::GAME) => simon::answer(desk, player, read(message)?),
            Some(_) => profemon::answer(desk, player, read(message)?),
            None => deny("Enter a game first."),
        },
        ToClub::Leave => {
            desk.afterwards(move |hub| hub.enter(player, None));
            leave_game(desk, player, game)
        }
        ToClub::OpenRoom { game: id, capacity } => {
            desk.club.hub().open_room(player, id, capacity, now)?;
            leave_game(desk, player, game)
        }
        ToClub::JoinRoom { code } => {
            desk.club.hub().join_room(player, &code, now)?;
            leave_game(desk, player, game)
        }
        ToClub::Invite { player: friend, game } if game == simon::GAME => {
            simon::challenge(desk, player, friend)
        }
        ToClub::Invite { player: friend, game } => invite(desk, player, friend, game),
        _ => Ok(()),
    }
}

fn read<T: DeserializeOwned>(message: Value) -> Done<T> {
    serde_json::from_value(message).map_err(|error| malformed(&error))
}

fn invite(desk: &mut Desk, player: PlayerId, friend: PlayerId, game: String) -> Done {
    let (from, name) = (desk.name_of(player)?, desk.name_of(friend)?);
    let (room, is_here) = {
        let hub = desk.club.hub();
        (
            hub.room_of(player).filter(|room| room.game == game).map(|room| room.code.clone()),
            hub.is_here(friend),
        )
    };
    if room.is_none() && game != profemon::GAME {
        return deny("Open a room for that game first.");
    } else if !is_here {
        return deny(format!("{name} is not here just now."));
    }
    desk.tell(friend, ToPlayer::Invited(Invitation { from, game, room }));
    desk.tell(player, ToPlayer::News { text: format!("{name} is invited.") });
    Ok(())
}

fn leave_game(desk: &mut Desk, player: PlayerId, game: Option<&'static str>) -> Done {
    tell_rival(desk, player, game, "has left the game, and can come back to it")?;
    profemon::switch_off_radio(desk, player)
}

fn explain_absence(
    desk: &mut Desk,
    player: PlayerId,
    game: Option<&'static str>,
    presence: Presence,
) -> Done {
    match (game, presence) {
        (Some(simon::GAME), Presence::Paused | Presence::Hidden) => simon::interrupt(desk, player)?,
        (Some(profemon::GAME), Presence::Gone) => profemon::switch_off_radio(desk, player)?,
        _ => {}
    }
    tell_rival(desk, player, game, presence.explain())
}

fn tell_rival(desk: &mut Desk, player: PlayerId, game: Option<&'static str>, what: &str) -> Done {
    let rival = match game {
        Some(simon::GAME) => simon::waiting_rival(desk, player)?,
        Some(_) => profemon::opponent(desk, player)?,
        None => None,
    };
    if let Some(rival) = rival {
        desk.tell(rival, ToPlayer::News { text: format!("{} {what}.", desk.name_of(player)?) });
    }
    Ok(())
}
