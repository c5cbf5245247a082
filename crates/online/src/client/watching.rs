//! Watching a match, and sending a match's inputs to those who watch it.

use super::{Client, Event, Playing};
use crate::history::History;
use crate::play;
use crate::protocol::{Room, ToClub};
use crate::spectator::Spectator;

/// How many ticks of inputs go to the watchers in one message.
const TICKS_A_MESSAGE: u32 = 6;

/// The match that the player is watching.
pub(super) struct Watched {
    room: Room,
    pub(super) spectator: Spectator,
}

/// What a room's host has sent to the watchers in this leg.
#[derive(Default)]
pub(super) struct Feed {
    /// Whether the club has asked for the whole match so far.
    pub(super) has_new_watcher: bool,
    /// The number of ticks that have been sent, or `None` while nobody is watching.
    sent_ticks: Option<u32>,
}

impl Client {
    /// Watches the match of a room in the lobby's list, from wherever it has got to.
    pub fn watch(&mut self, code: &str) {
        self.stop();
        self.awaited_room = None;
        self.is_from_lobby = true;
        self.send(ToClub::WatchRoom { code: code.into(), is_from_lobby: true });
    }

    /// Returns the room whose match the player is watching.
    pub fn watched_room(&self) -> Option<&Room> {
        if let Playing::Watching(watched) = &self.playing { Some(&watched.room) } else { None }
    }

    /// Returns whether the player will ask for a seat when the match that they are watching ends.
    pub fn is_waiting_for_seat(&self) -> bool {
        self.watched_room().is_some() && self.awaited_room.is_some()
    }

    /// Asks for the watched match from its start, because some of its inputs may have been lost.
    pub(super) fn watch_again(&mut self) {
        if let Playing::Watching(watched) = &self.playing
            && !watched.spectator.has_ended
        {
            let code = watched.room.code.clone();
            self.send(ToClub::WatchRoom { code, is_from_lobby: self.is_from_lobby });
            self.stop();
        }
    }

    pub(super) fn hear_of_watched_room(&mut self, room: Option<Room>, seed: u64) {
        let Some(room) = room else {
            if let Playing::Watching(watched) = &mut self.playing {
                watched.spectator.has_ended = true;
            }
            return;
        };
        let game = self.catalog.find(&room.game).map_err(|error| error.to_string());
        match game.and_then(|game| play::checked_machine(game, &room, &self.level, seed)) {
            Ok(machine) => {
                let spectator = Spectator::default();
                self.playing = Playing::Watching(Box::new(Watched { room, spectator }));
                self.events.push(Event::Play(Box::new(machine)));
            }
            Err(cause) => self.give_up(&format!("That match cannot be watched: {cause}")),
        }
    }

    pub(super) fn receive_inputs(&mut self, leg: u32, from: u32, inputs: &str) {
        if let Playing::Watching(watched) = &mut self.playing
            && watched.room.leg == Some(leg)
            && let Some(inputs) = History::decode(inputs)
            && watched.spectator.receive(from, &inputs).is_err()
        {
            self.watch_again();
        }
    }

    /// Returns to the lobby once a watched match is over, or goes into its room.
    pub(super) fn stop_watching_at_end(&mut self) {
        if !matches!(&self.playing, Playing::Watching(watched) if watched.spectator.is_over()) {
            return;
        }
        self.stop();
        match self.awaited_room.take() {
            Some(code) => self.ask_to_join(&code, true),
            None => self.events.push(Event::News("The match has ended.".into())),
        }
    }

    /// Sends the newly confirmed inputs to those who are watching, and then all of them to anyone
    /// who has just begun to.
    pub(super) fn feed_watchers(&mut self) {
        let Playing::Match { leg, rollback, feed, .. } = &mut self.playing else { return };
        let history = rollback.confirmed();
        let send_from = |from| {
            if let Some(inputs) = history.since(from).encode() {
                self.connection.send(&ToClub::Inputs { leg: *leg, from, inputs });
            }
            Some(history.ticks())
        };
        if self.room.as_ref().is_none_or(|room| room.watchers == 0) {
            feed.sent_ticks = None;
        }
        let is_urgent = feed.has_new_watcher || rollback.is_over();
        let least_ticks = if is_urgent { 1 } else { TICKS_A_MESSAGE };
        if let Some(sent) = feed.sent_ticks.filter(|sent| history.ticks() >= sent + least_ticks) {
            feed.sent_ticks = send_from(sent);
        }
        // The club takes a message from tick 0 to be for new watchers, so none may be empty.
        if history.ticks() > 0 && std::mem::take(&mut feed.has_new_watcher) {
            feed.sent_ticks = send_from(0);
        }
    }
}
