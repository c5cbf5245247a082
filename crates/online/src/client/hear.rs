//! Handles each message that a client receives from the club.

use arcade_devices::{InputEvent, Seat};
use arcade_machine::shorten;

use super::{Client, Event, Playing};
use crate::play;
use crate::protocol::{Invitation, Member, Room, ToClub, ToPlayer};
use crate::shared_level::SharedLevel;

const MAX_INVITATIONS: usize = 8;
/// The limit on unread messages from the referee, which pile up while a game is paused. Past it,
/// the client drops them and asks the referee for the current state.
const MAX_UNREAD: usize = 1024;

impl Client {
    pub(super) fn hear(&mut self, message: ToPlayer) {
        match (message, &mut self.playing) {
            (ToPlayer::Welcome { player, name, club, resume, has_shelf, .. }, _) => {
                self.has_shelf = has_shelf;
                self.club_name = club;
                self.welcome(Member { id: player, name, is_here: true, game: None }, resume);
            }
            (ToPlayer::Refused { text, .. }, _) => self.events.push(Event::Problem(text)),
            (ToPlayer::News { text }, _) => self.events.push(Event::News(text)),
            (ToPlayer::Renamed { club }, _) => self.club_name = club,
            (ToPlayer::Lobby { members, here, rooms }, _) => {
                if let Some(me) = &mut self.me {
                    *me = members.iter().find(|member| member.id == me.id).unwrap_or(me).clone();
                }
                self.members = (members, here);
                self.rooms = rooms;
            }
            (ToPlayer::Invited(invitation), _) => self.be_invited(invitation),
            (ToPlayer::RoomClosed { code }, _) => {
                self.invitations.retain(|invitation| invitation.room.as_ref() != Some(&code))
            }
            (ToPlayer::Verdict { is_accepted, text }, _) => self.hear_verdict(is_accepted, text),
            (ToPlayer::Tables { tables }, _) => self.events.push(Event::Tables(tables)),
            (ToPlayer::Replay { row, replay }, _) => self.receive_replay(row, &replay),
            (ToPlayer::Shelf { items }, _) => self.shelf.set_items(items),
            (ToPlayer::OwnItems { items }, _) => self.shelf.own_items = items,
            (ToPlayer::Work { version, game, work }, _) => self.receive_work(version, &game, &work),
            (ToPlayer::Watching { room, seed }, _) => self.hear_of_watched_room(room, seed),
            (ToPlayer::Inputs { leg, from, inputs }, _) => self.receive_inputs(leg, from, &inputs),
            (ToPlayer::SendInputs { leg }, Playing::Match { leg: own, feed, .. })
                if leg == *own =>
            {
                feed.has_new_watcher = true
            }
            (
                ToPlayer::Entered { game: id, briefing: new },
                Playing::Refereed { game, briefing, inbox },
            ) if id == game.id && briefing.as_ref() != Some(&new) => {
                match play::refereed_machine(**game, &new) {
                    Ok(machine) => {
                        *briefing = Some(new);
                        *inbox = vec![];
                        self.events.push(Event::Play(Box::new(machine)));
                    }
                    Err(cause) => self.give_up(&cause),
                }
            }
            (ToPlayer::Told { game: id, message }, Playing::Refereed { game, inbox, .. })
                if id == game.id =>
            {
                inbox.push((Seat(0), InputEvent::Message(message.to_string())));
                if inbox.len() > MAX_UNREAD {
                    inbox.clear();
                    self.send(ToClub::Enter { game: id, is_fresh: false });
                }
            }
            (ToPlayer::Level { level }, _) => self.level = SharedLevel::unpack(&level),
            (ToPlayer::Room { room }, _) => self.see_room(room),
            (ToPlayer::Leg { leg, seed, room, state }, _) => {
                self.begin_leg(leg, seed, room, state.as_deref())
            }
            (ToPlayer::Relay { leg, from, packet }, Playing::Match { leg: own, rollback, .. })
                if leg == *own =>
            {
                rollback.receive(from, &packet)
            }
            _ => {}
        }
    }

    /// Handles signing in. It resends the location and re-enters any refereed game. On the first
    /// sign-in it also resumes the game that the club names.
    fn welcome(&mut self, me: Member, resume: Option<String>) {
        if self.location.is_some() {
            self.send(ToClub::Locate { location: self.location });
        }
        // The club may have restarted, or closed a room, while it could not tell the player.
        self.invitations.retain(|invitation| invitation.room.is_none());
        self.resume_publishing();
        self.watch_again();
        let has_paused = self.presence().take_unreported_pause();
        if let Playing::Refereed { game, briefing, .. } = &self.playing {
            let is_fresh = briefing.is_none() || has_paused;
            self.send(ToClub::Enter { game: game.id.into(), is_fresh });
        }
        if self.me.replace(me).is_none() {
            self.events.push(Event::Welcomed);
            let resumed = resume.and_then(|id| self.catalog.find(&id).ok());
            if let (Some(game), Playing::Nothing) = (resumed, &self.playing) {
                self.play(game);
            }
        }
    }

    fn be_invited(&mut self, invitation: Invitation) {
        let Ok(game) = self.catalog.find(&invitation.game) else { return };
        let is_there =
            matches!(&self.playing, Playing::Refereed { game: own, .. } if own.id == game.id);
        if !self.invitations.contains(&invitation) {
            let news = format!("{} invites you to {}.", invitation.from, invitation.title(game));
            self.events.push(Event::News(news));
            self.invitations.splice(..0, (!is_there).then_some(invitation));
            self.invitations.truncate(MAX_INVITATIONS);
        }
    }

    /// Stores the room's new state, and sends whatever the room now needs from this player.
    fn see_room(&mut self, room: Option<Room>) {
        let own_leg = if let Playing::Match { leg, .. } = self.playing { Some(leg) } else { None };
        if own_leg.is_some() && room.as_ref().and_then(|room| room.leg).is_none() {
            self.stop();
            if room.as_ref().is_some_and(|room| room.playing().count() == 1) {
                self.events
                    .push(Event::News("The match has ended, since only you are left.".into()));
            }
        }
        let had_room = std::mem::replace(&mut self.room, room.clone()).is_some();
        let Some(room) = room else {
            return self
                .events
                .extend(had_room.then(|| Event::News("You are no longer in that room.".into())));
        };
        let Ok(game) = self.catalog.find(&room.game) else {
            return self.give_up(&format!(
                "That room is for {:?}, which this arcade lacks",
                shorten(&room.game)
            ));
        };
        let own_seat = self.me().and_then(|me| room.seats.get(room.seat_of(me.id)?));
        match (room.leg, &self.playing) {
            (None, _) if own_seat.is_some_and(|seat| seat.build.is_none()) => {
                match play::check_content(game, &room, &self.level) {
                    Ok(()) => self.send(ToClub::Ready {
                        build: play::build(game, &room.options, &self.level),
                        options: room.options,
                    }),
                    Err(cause) => self.events.push(Event::Problem(format!(
                        "{} cannot be played: {cause}.",
                        room.shelf_title.as_deref().unwrap_or("The host's level")
                    ))),
                }
            }
            (Some(leg), _) if own_leg != Some(leg) => self.send(ToClub::Rejoin { leg }),
            (Some(leg), Playing::Match { rollback, .. }) if room.wants_state => {
                match rollback.confirmed().encode() {
                    Some(state) => self.send(ToClub::State { leg, state }),
                    None => {
                        self.send(ToClub::EndMatch { leg });
                        let text = "This match is too long for anyone to leave it or come back.";
                        self.events.push(Event::Problem(text.into()));
                    }
                }
            }
            _ => {}
        }
    }

    fn begin_leg(&mut self, leg: u32, seed: u64, room: Room, state: Option<&str>) {
        let (Some(me), Ok(game)) = (self.me(), self.catalog.find(&room.game)) else { return };
        match play::begin_leg(game, &room, &self.level, (me.id, seed), state) {
            Ok((machine, rollback)) => {
                self.room = Some(room);
                self.playing = Playing::Match {
                    leg,
                    rollback: Box::new(rollback),
                    is_ending: false,
                    presses: Default::default(),
                    feed: Default::default(),
                };
                self.events.push(Event::Play(Box::new(machine)));
            }
            Err(cause) => self.give_up(&cause),
        }
    }

    /// Leaves the game or room, and reports `cause` to the player.
    pub(super) fn give_up(&mut self, cause: &str) {
        self.leave();
        self.events.push(Event::Problem(format!("{cause}.")));
    }
}
