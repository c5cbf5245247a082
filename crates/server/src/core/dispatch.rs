//! Routes each of a player's messages to the part of the club that answers it.

use arcade_machine::shorten;
use arcade_online::protocol::{Invitation, ToClub};

use crate::core::hub::{Arrival, Outbox};
use crate::core::members::Applicant;
use crate::core::prelude::*;
use crate::core::{checks, members, shelf, tables};

pub(crate) async fn greet(
    club: &Arc<Club>,
    outbox: Outbox,
    applicant: Applicant,
) -> Result<PlayerId> {
    club.transact(move |tx| {
        let (player, token) = members::admit(tx, &applicant)?;
        let resume = game_to_resume(tx, player)?;
        let (name, club, now) = (tx.name_of(player)?, settings::club_name(tx.db)?, tx.now);
        let welcome = ToPlayer::Welcome { player, name, club, token, resume, has_shelf: true };
        tx.after_commit(move |hub| hub.arrive(player, outbox, &welcome, now));
        let items = shelf::own_items(tx.db, player)?;
        if !items.is_empty() {
            tx.tell(player, ToPlayer::OwnItems { items });
        }
        tx.each_referee(|referee, tx| referee.connect(tx, player))?;
        Ok(player)
    })
    .await
}

/// Handles the end of a connection. It runs as a job on the store, so that it comes after any
/// sign-in on that connection that is still waiting.
pub(crate) async fn depart(club: &Arc<Club>, outbox: &Outbox) {
    let outbox = outbox.clone();
    // A failure has been logged, and there is nobody left to tell.
    let _ = club
        .transact(move |tx| {
            let departed = tx.club.hub().depart(&outbox, tx.now);
            departed.map_or(Ok(()), |(player, game)| {
                tx.each_referee(|referee, tx| referee.disconnect(tx, player))?;
                let referee = game.and_then(|game| tx.club.referee(game));
                change_presence(tx, player, referee, Presence::Gone)
            })
        })
        .await;
}

pub(crate) async fn act(
    club: &Arc<Club>,
    player: PlayerId,
    outbox: &Outbox,
    message: ToClub,
) -> Result {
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
            club.hub().in_room(player, |room, seat| room.set_options(seat, options))
        }
        ToClub::ShareLevel { level } => club.hub().share_level(player, level),
        ToClub::Ready { options, build } => {
            club.hub().in_room(player, |room, seat| room.ready(seat, &options, build))
        }
        ToClub::SendAway { player: guest } => club.hub().send_away(player, guest),
        ToClub::Start => club.hub().in_room(player, |room, seat| room.start(seat, now)),
        ToClub::EndMatch { leg } => club.hub().in_match(player, leg, |room, _| room.end_match()),
        ToClub::Rejoin { leg } => {
            club.hub().in_match(player, leg, |room, seat| room.rejoin(seat, now))
        }
        ToClub::State { leg, state } => {
            club.hub().in_match(player, leg, |room, seat| room.continue_from(seat, state))
        }
        ToClub::Relay { leg, packets } => club.hub().relay(player, leg, packets, now),
        ToClub::Inputs { leg, from, inputs } => {
            club.hub().pass_inputs(player, leg, from, inputs);
            Ok(())
        }
        ToClub::GetTables => tables::send(club, outbox).await,
        ToClub::SendReplay { replay, had_saved_data } => {
            let check = tables::offer(club.clone(), player, replay, had_saved_data);
            checks::judge(club, player, outbox, "The club takes no score from that replay", check);
            Ok(())
        }
        ToClub::Publish { game, work } => {
            let check = shelf::offer(club.clone(), player, game, work);
            checks::judge(club, player, outbox, "That was not published", check);
            Ok(())
        }
        message => club.transact(move |tx| act_in_transaction(tx, player, message)).await,
    }
}

fn act_in_transaction(tx: &mut Transaction, player: PlayerId, message: ToClub) -> Result {
    let referee = tx.club.hub().game_of(player).and_then(|game| tx.club.referee(game));
    let now = tx.now;
    match message {
        ToClub::Presence { presence } => {
            let is_news = tx.club.hub().set_presence(player, presence, now);
            if is_news { change_presence(tx, player, referee, presence) } else { Ok(()) }
        }
        ToClub::Enter { game, is_fresh } => {
            let Some(entered) = tx.club.referee(&game) else {
                return deny(format!("This club has no referee for {:?}.", shorten(&game)));
            };
            let is_change = referee.is_none_or(|referee| referee.game() != game);
            if is_change {
                leave_game(tx, player, referee)?;
            }
            tx.after_commit(move |hub| hub.enter(player, Some(entered.game())));
            if is_change {
                change_presence(tx, player, Some(entered), Presence::Here)?;
            }
            entered.enter(tx, player, is_fresh)
        }
        ToClub::Tell { message } => match referee {
            Some(referee) => referee.answer(tx, player, message),
            None => deny("Enter a game first."),
        },
        ToClub::Leave => {
            tx.after_commit(move |hub| hub.enter(player, None));
            leave_game(tx, player, referee)
        }
        ToClub::OpenRoom { game: id, capacity, version: None } => {
            tx.club.hub().open_room(player, id, capacity, now)?;
            leave_game(tx, player, referee)
        }
        ToClub::OpenRoom { version: Some(version), .. } => {
            let item = shelf::approved_version(tx.db, version)?;
            tx.club.hub().open_room_for(player, item, now)?;
            leave_game(tx, player, referee)
        }
        ToClub::JoinRoom { code, may_watch, is_from_lobby } => {
            tx.club.hub().join_room(player, &code, Arrival { may_watch, is_from_lobby }, now)?;
            leave_game(tx, player, referee)
        }
        ToClub::WatchRoom { code, is_from_lobby } => {
            tx.club.hub().watch_room(player, &code, is_from_lobby)?;
            leave_game(tx, player, referee)
        }
        ToClub::GetReplay { row } => tables::send_replay(tx, player, row),
        ToClub::GetWork { version } => shelf::send_work(tx, player, version),
        ToClub::Withdraw { item } => shelf::withdraw(tx, player, item),
        ToClub::AcceptInvitation { player: inviter } => {
            let Some(referee) = referee else { return deny("Enter a game first.") };
            if !tx.club.hub().take_invitation(inviter, player, referee.game()) {
                return deny(format!("{} is no longer waiting for you.", tx.name_of(inviter)?));
            }
            referee.accept_invitation(tx, player, inviter)
        }
        ToClub::Invite { player: friend, game } => match tx.club.referee(&game) {
            Some(referee) => referee.invite(tx, player, friend),
            None => invite(tx, player, friend, game),
        },
        // `act` has answered every other message without the database.
        _ => Ok(()),
    }
}

fn game_to_resume(tx: &Transaction, player: PlayerId) -> Result<Option<String>> {
    for referee in tx.club.referees {
        if referee.should_resume(tx, player)? {
            return Ok(Some(referee.game().into()));
        }
    }
    Ok(None)
}

/// Sends an invitation to a friend who is connected. A game with no referee needs an open room.
pub(super) fn invite(
    tx: &mut Transaction,
    player: PlayerId,
    friend: PlayerId,
    game: String,
) -> Result {
    let (from, name) = (tx.name_of(player)?, tx.name_of(friend)?);
    let room = tx.club.hub().room_of(player).filter(|it| it.game == game).cloned();
    if room.is_none() && tx.club.referee(&game).is_none() {
        return deny("Open a room for that game first.");
    } else if !tx.club.hub().is_here(friend) {
        return deny(format!("{name} is not here just now."));
    }
    let shelf_title = room.as_ref().and_then(|room| room.shelf_title.clone());
    let invitation =
        Invitation { from, player: Some(player), game, room: room.map(|it| it.code), shelf_title };
    tx.after_commit(move |hub| hub.invite(friend, invitation));
    tx.tell_news(player, format!("{name} is invited."));
    Ok(())
}

fn leave_game(tx: &mut Transaction, player: PlayerId, referee: Option<&dyn Referee>) -> Result {
    let Some(referee) = referee else { return Ok(()) };
    tell_rival(tx, player, referee, "has left the game, and can come back to it")?;
    referee.leave(tx, player)
}

fn change_presence(
    tx: &mut Transaction,
    player: PlayerId,
    referee: Option<&dyn Referee>,
    presence: Presence,
) -> Result {
    let Some(referee) = referee else { return Ok(()) };
    referee.set_presence(tx, player, presence)?;
    tell_rival(tx, player, referee, presence.explain())
}

fn tell_rival(tx: &mut Transaction, player: PlayerId, referee: &dyn Referee, what: &str) -> Result {
    if let Some(rival) = referee.waiting_rival(tx, player)? {
        tx.tell_news(rival, format!("{} {what}.", tx.name_of(player)?));
    }
    Ok(())
}
