//! Seats players in rooms, tells them of each change, and relays their packets.

use arcade_devices::MAX_SEATS;
use arcade_machine::shorten;
use arcade_online::protocol::Room;

use super::Hub;
use super::room_state::{MAX_FIELD_BYTES, RoomState};
use crate::core::prelude::*;

/// The letters of room codes. There are no vowels, so that no code spells a word.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
const CODE_LENGTH: usize = 5;
const MAX_PACKET_BYTES: usize = 16 << 10;

impl Hub {
    pub(crate) fn room_of(&self, player: PlayerId) -> Option<&Room> {
        Some(&self.rooms.get(self.codes.get(&player)?)?.room)
    }

    pub(crate) fn open_room(
        &mut self,
        player: PlayerId,
        game: String,
        capacity: usize,
        now: Millis,
    ) -> Result {
        if !(2..=MAX_SEATS).contains(&capacity) || game.len() > MAX_FIELD_BYTES {
            return deny(format!(
                "A room takes 2 to {MAX_SEATS} players, and a game's id {MAX_FIELD_BYTES} bytes."
            ));
        }
        let mut codes = std::iter::repeat_with(|| secrets::word(CODE_LETTERS, CODE_LENGTH));
        let code = codes.find(|code| !self.rooms.contains_key(code)).unwrap_or_default();
        let room = Room { code: code.clone(), game, capacity, ..Room::default() };
        self.rooms.insert(code.clone(), RoomState::new(room));
        self.join_room(player, &code, now)
    }

    pub(crate) fn join_room(&mut self, player: PlayerId, typed: &str, now: Millis) -> Result {
        let code = typed.replace(|letter: char| !letter.is_alphanumeric(), "").to_uppercase();
        match self.rooms.get(&code).map(|room_state| &room_state.room) {
            None => {
                return deny(format!("There is no room {:?}. It may have closed.", shorten(&code)));
            }
            Some(room) if room.seat_of(player).is_some() => {
                self.send(player, &ToPlayer::Room { room: Some(room.clone()) });
                return Ok(());
            }
            Some(room) if room.leg.is_some() => {
                return deny(format!("Room {code} is in the middle of a match."));
            }
            Some(room) if room.seats.len() >= room.capacity => {
                return deny(format!("Room {code} is full."));
            }
            Some(_) => self.enter(player, None),
        }
        let name = self.names.get(&player).cloned().unwrap_or_default();
        self.codes.insert(player, code.clone());
        self.send_level(player);
        self.change(&code, |room_state| room_state.seat(player, name, now));
        Ok(())
    }

    pub(crate) fn share_level(&mut self, host: PlayerId, level: String) -> Result {
        self.in_room(host, |room_state, seat| room_state.set_level(seat, level))?;
        let seats = self.room_of(host).into_iter().flat_map(Room::playing);
        seats.for_each(|seat| self.send_level(seat.player));
        self.change_seat(host, |room_state, _| room_state.name_level());
        Ok(())
    }

    /// Sends a player the level that is shared in their room, if there is one.
    fn send_level(&self, player: PlayerId) {
        let room_state = self.codes.get(&player).and_then(|code| self.rooms.get(code));
        if let Some(room_state) = room_state.filter(|room_state| !room_state.level.is_empty()) {
            self.send(player, &ToPlayer::Level { level: room_state.level.clone() });
        }
    }

    pub(super) fn leave_room(&mut self, player: PlayerId) {
        self.remove_from_room(player, "has left");
    }

    fn remove_from_room(&mut self, player: PlayerId, why: &str) {
        let Some(room) = self.room_of(player) else { return };
        if let Some(name) = self.names.get(&player).filter(|_| room.leg.is_some()) {
            // The game decides whether one player can go on alone, so promise it only for two or
            // more.
            let goes_on = room.playing().count() > 2;
            let outcome = if goes_on { ", and the match goes on without them" } else { "" };
            let news = ToPlayer::News { text: format!("{name} {why}{outcome}.") };
            let others = room.playing().filter(|seat| seat.player != player);
            others.for_each(|seat| self.send(seat.player, &news));
        }
        self.change_seat(player, RoomState::unseat);
        self.codes.remove(&player);
        self.is_lobby_stale = true;
        self.send(player, &ToPlayer::Room { room: None });
    }

    pub(super) fn remove_missing_players(&mut self, now: Millis) {
        let missing: Vec<_> =
            self.rooms.values().flat_map(|room_state| room_state.missing(now)).collect();
        for player in missing {
            self.remove_from_room(player, "was away for too long");
            let text = "You were away for too long, and have lost your seat.".into();
            self.send(player, &ToPlayer::News { text });
        }
    }

    pub(super) fn show_presence(&mut self, player: PlayerId, presence: Presence, now: Millis) {
        self.change_seat(player, |room_state, seat| room_state.set_presence(seat, presence, now));
    }

    /// Tells a player who has just connected which room they are in, or that they are in none. It
    /// does so even if the room has not changed.
    pub(super) fn return_to_room(&mut self, player: PlayerId, now: Millis) {
        self.send_level(player);
        let before = self.room_of(player).cloned();
        self.change_seat(player, |room_state, seat| room_state.reconnect(seat, now));
        if before.as_ref() == self.room_of(player) {
            self.send(player, &ToPlayer::Room { room: before });
        }
    }

    pub(crate) fn in_room(
        &mut self,
        player: PlayerId,
        act: impl FnOnce(&mut RoomState, usize) -> Result,
    ) -> Result {
        self.change_seat(player, act).unwrap_or_else(|| deny("You are not in a room."))
    }

    /// Runs `act` if `leg` is the current leg of the player's match. A message for another leg is
    /// ignored without an error, because the player may have sent it before hearing of the change.
    pub(crate) fn in_match(
        &mut self,
        player: PlayerId,
        leg: u32,
        act: impl FnOnce(&mut RoomState, usize),
    ) -> Result {
        if self.room_of(player).is_some_and(|room| room.leg == Some(leg)) {
            self.change_seat(player, act);
        }
        Ok(())
    }

    pub(crate) fn relay(
        &mut self,
        player: PlayerId,
        leg: u32,
        packets: Vec<(usize, String)>,
        now: Millis,
    ) -> Result {
        if packets.len() >= MAX_SEATS
            || packets.iter().any(|(_, packet)| packet.len() > MAX_PACKET_BYTES)
        {
            let limit = MAX_PACKET_BYTES >> 10;
            return deny(format!("A message relays one packet of up to {limit} KiB to each peer."));
        }
        let room_state = self.codes.get(&player).and_then(|code| self.rooms.get_mut(code));
        let Some(room_state) = room_state.filter(|room_state| room_state.room.leg == Some(leg))
        else {
            return Ok(());
        };
        let Some(from) = room_state.room.seat_of(player) else { return Ok(()) };
        room_state.hear(from, now);
        for (to, packet) in packets {
            let seat = room_state.room.seats.get(to).filter(|seat| !seat.is_out && to != from);
            if let Some(online) = seat.and_then(|seat| self.online.get(&seat.player)) {
                online.outbox.send(&ToPlayer::Relay { leg, from, packet });
            }
        }
        Ok(())
    }

    pub(super) fn change_seat<T>(
        &mut self,
        player: PlayerId,
        act: impl FnOnce(&mut RoomState, usize) -> T,
    ) -> Option<T> {
        let room = self.room_of(player)?;
        let (code, seat) = (room.code.clone(), room.seat_of(player)?);
        self.change(&code, |room_state| act(room_state, seat))
    }

    /// Runs `act` on a room. Tells its players if anything changed, and closes it if it is empty.
    fn change<T>(&mut self, code: &str, act: impl FnOnce(&mut RoomState) -> T) -> Option<T> {
        let room_state = self.rooms.get_mut(code)?;
        let (before, value) = (room_state.room.clone(), act(room_state));
        let (room, leg) = (room_state.room.clone(), room_state.new_leg.take());
        self.is_lobby_stale |= room.leg.is_none() && before.leg.is_some();
        if room.host().is_none() {
            self.rooms.remove(code);
        } else if room != before {
            let message = leg.unwrap_or_else(|| ToPlayer::Room { room: Some(room.clone()) });
            room.playing().for_each(|seat| self.send(seat.player, &message));
        }
        Some(value)
    }
}
