//! Tracks who is connected, and which game or room they are in. None of this is stored on disk.

mod invitations;
mod lobby;
mod outbox;
mod room_state;
mod rooms;
mod shelf;
mod watching;

use std::collections::{BTreeMap, HashMap};

use arcade_online::protocol::{Location, ShelfItem};
use axum::extract::ws::Utf8Bytes;
use serde::Serialize;

use crate::core::prelude::*;
pub(crate) use outbox::{Outbox, OutboxReader, encode, outbox};
use room_state::RoomState;
pub(crate) use rooms::Arrival;

pub(crate) fn game_message(game: &str, reply: &impl Serialize) -> Utf8Bytes {
    encode(&ToPlayer::Told { game: game.into(), message: serde_json::json!(reply) })
}

struct OnlinePlayer {
    outbox: Outbox,
    /// The refereed game that the player is in, if any.
    game: Option<&'static str>,
    presence: Presence,
    location: Option<Location>,
    /// The refereed game to which the player has invited each of these members.
    guests: BTreeMap<PlayerId, String>,
}

#[derive(Default)]
pub(crate) struct Hub {
    names: BTreeMap<PlayerId, String>,
    online: BTreeMap<PlayerId, OnlinePlayer>,
    /// The open rooms, by room code.
    rooms: HashMap<String, RoomState>,
    /// The code of each seated player's room. It is separate from `online`, because a player keeps
    /// their seat for a while after they disconnect.
    codes: HashMap<PlayerId, String>,
    /// The code of the room that each watcher is watching.
    watched_codes: HashMap<PlayerId, String>,
    shelf: Vec<ShelfItem>,
    is_lobby_stale: bool,
    lobby_due: Millis,
}

impl Hub {
    pub(crate) fn new(names: Vec<(PlayerId, String)>) -> Self {
        Self { names: names.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn send(&self, player: PlayerId, message: &ToPlayer) {
        if let Some(online) = self.online.get(&player) {
            online.outbox.send(message);
        }
    }

    pub(crate) fn send_in(&self, game: &str, player: PlayerId, text: Utf8Bytes) {
        if let Some(online) = self.online.get(&player).filter(|online| online.game == Some(game)) {
            online.outbox.send_text(text);
        }
    }

    /// Sends a message to every player in `game`, other than `except`.
    pub(crate) fn send_all_in(&self, game: &str, except: Option<PlayerId>, text: &Utf8Bytes) {
        for player in self.players_in(game).filter(|&player| Some(player) != except) {
            self.send_in(game, player, text.clone());
        }
    }

    /// Sends a message to everyone who is connected.
    pub(crate) fn broadcast(&self, message: &ToPlayer) {
        let text = encode(message);
        self.online.values().for_each(|online| online.outbox.send_text(text.clone()));
    }

    /// Sends a line of news to everyone in the lobby.
    pub(crate) fn announce(&self, text: String) {
        self.send_to_lobby(&encode(&ToPlayer::News { text }));
    }

    pub(crate) fn players_in<'a>(&'a self, game: &'a str) -> impl Iterator<Item = PlayerId> + 'a {
        self.online.keys().copied().filter(move |&player| self.game_of(player) == Some(game))
    }

    pub(crate) fn is_here(&self, player: PlayerId) -> bool {
        self.online.contains_key(&player)
    }

    pub(crate) fn game_of(&self, player: PlayerId) -> Option<&'static str> {
        self.online.get(&player)?.game
    }

    pub(crate) fn location_of(&self, player: PlayerId) -> Option<Location> {
        self.online.get(&player)?.location
    }

    pub(crate) fn locate(&mut self, player: PlayerId, location: Option<Location>) {
        self.online.entry(player).and_modify(|online| online.location = location);
    }

    /// Registers a player's new connection, and welcomes them. A player has only one connection, so
    /// any older one is closed.
    pub(crate) fn arrive(
        &mut self,
        player: PlayerId,
        outbox: Outbox,
        welcome: &ToPlayer,
        now: Millis,
    ) {
        outbox.player().get_or_init(|| player);
        outbox.send(welcome);
        let online = OnlinePlayer {
            outbox,
            game: None,
            presence: Presence::Here,
            location: None,
            guests: BTreeMap::new(),
        };
        if let Some(old) = self.online.insert(player, online) {
            let text = "You have signed in somewhere else.".into();
            old.outbox.close(Some(ToPlayer::Refused { reason: Reason::Replaced, text }));
        }
        self.is_lobby_stale = true;
        self.stop_watching(player);
        self.send(player, &self.lobby());
        self.show_shelf(player);
        self.return_to_room(player, now);
    }

    /// Removes a connection that has ended, and returns its player and their game. Returns `None`
    /// if it never signed in, or if a newer connection has replaced it.
    pub(crate) fn depart(
        &mut self,
        outbox: &Outbox,
        now: Millis,
    ) -> Option<(PlayerId, Option<&'static str>)> {
        let player = *outbox.player().get()?;
        self.online.get(&player).filter(|online| online.outbox.is(outbox))?;
        let online = self.online.remove(&player)?;
        self.is_lobby_stale = true;
        self.stop_watching(player);
        self.show_presence(player, Presence::Gone, now);
        Some((player, online.game))
    }

    /// Sets a player's presence, and returns whether it changed.
    pub(crate) fn set_presence(
        &mut self,
        player: PlayerId,
        presence: Presence,
        now: Millis,
    ) -> bool {
        let Some(online) =
            self.online.get_mut(&player).filter(|online| online.presence != presence)
        else {
            return false;
        };
        online.presence = presence;
        self.show_presence(player, presence, now);
        true
    }

    /// Moves a player out of any room and into a refereed game, or into the lobby for `None`.
    pub(crate) fn enter(&mut self, player: PlayerId, game: Option<&'static str>) {
        self.leave_room(player);
        self.stop_watching(player);
        self.online.entry(player).and_modify(|online| online.game = game);
        self.is_lobby_stale = true;
    }

    pub(crate) fn set_name(&mut self, player: PlayerId, name: String) {
        self.change_seat(player, |room_state, seat| {
            room_state.room.seats[seat].name.clone_from(&name)
        });
        self.names.insert(player, name);
        self.is_lobby_stale = true;
    }

    pub(crate) fn sign_out(&mut self, player: PlayerId, why: &str) {
        if let Some(online) = self.online.get(&player) {
            let refusal = ToPlayer::Refused { reason: Reason::Token, text: why.into() };
            online.outbox.close(Some(refusal));
        }
        self.leave_room(player);
    }

    pub(crate) fn forget(&mut self, player: PlayerId) {
        self.sign_out(player, "The club's owner has removed you.");
        self.names.remove(&player);
        self.is_lobby_stale = true;
    }

    /// Gives every seated player `delay` more time to be heard from, because the club itself was
    /// slow for that long.
    pub(crate) fn excuse_delay(&mut self, delay: Millis, now: Millis) {
        self.rooms.values_mut().for_each(|room_state| room_state.excuse_delay(delay, now));
    }

    pub(crate) fn sweep(&mut self, now: Millis, referees: &[&dyn Referee]) {
        self.remove_missing_players(now);
        self.serve_watchers(now);
        self.refresh_lobby(now, referees);
    }
}
