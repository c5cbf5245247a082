//! The lists of members and of rooms that players in the lobby see.

use arcade_online::protocol::{ListedRoom, Member, Room};
use axum::extract::ws::Utf8Bytes;

use super::{Hub, encode};
use crate::core::prelude::*;

const MAX_LISTED: usize = 200;
const MAX_LISTED_ROOMS: usize = 40;
/// The pause between lobby updates, for each connected player. Every update goes to the whole
/// lobby, so a larger club sends them less often.
const PAUSE_PER_PLAYER: Millis = 10;

impl Hub {
    /// Lists up to `MAX_LISTED` members: those who are connected, and then the rest, newest first.
    pub(crate) fn members(&self) -> impl Iterator<Item = Member> {
        let here = self.online.keys().filter_map(|player| self.names.get_key_value(player));
        let away = self.names.iter().rev().filter(|(player, _)| !self.is_here(**player));
        here.chain(away).take(MAX_LISTED).map(|(&id, name)| {
            let game =
                self.game_of(id).or(self.room_of(id).map(|room| &*room.game)).map(String::from);
            Member { id, name: name.clone(), is_here: self.is_here(id), game }
        })
    }

    /// Lists up to `MAX_LISTED_ROOMS` rooms, with those that have a seat to take first.
    fn listed_rooms(&self) -> Vec<ListedRoom> {
        let public = self.rooms.values().filter(|room_state| room_state.is_listed());
        let mut rooms: Vec<_> = public.map(|room_state| &room_state.room).collect();
        rooms.sort_by_key(|room| {
            (room.leg.is_some(), room.seats.len() >= room.capacity, &room.code)
        });
        let list = |room: &Room| ListedRoom {
            code: room.code.clone(),
            game: room.game.clone(),
            shelf_title: room.shelf_title.clone(),
            players: room.playing().map(|seat| seat.name.clone()).collect(),
            capacity: room.capacity,
            is_in_match: room.leg.is_some(),
        };
        rooms.into_iter().take(MAX_LISTED_ROOMS).map(list).collect()
    }

    pub(super) fn lobby(&self) -> ToPlayer {
        let members = self.members().collect();
        ToPlayer::Lobby { members, here: self.online.len(), rooms: self.listed_rooms() }
    }

    pub(super) fn send_to_lobby(&self, text: &Utf8Bytes) {
        for (&player, online) in &self.online {
            if online.game.is_none() && self.room_of(player).is_none_or(|room| room.leg.is_none()) {
                online.outbox.send_text(text.clone());
            }
        }
    }

    pub(super) fn refresh_lobby(&mut self, now: Millis, referees: &[&dyn Referee]) {
        if now >= self.lobby_due && std::mem::take(&mut self.is_lobby_stale) {
            self.lobby_due = now + PAUSE_PER_PLAYER * self.online.len() as Millis;
            self.send_to_lobby(&encode(&self.lobby()));
            referees.iter().for_each(|referee| referee.lobby_changed(self));
        }
    }
}
