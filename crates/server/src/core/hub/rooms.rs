//! Seats players in rooms, tells them of each change, and relays their packets.

use arcade_devices::MAX_SEATS;
use arcade_machine::shorten;
use arcade_online::protocol::Room;

use super::Hub;
use super::room_state::{MAX_FIELD_BYTES, RoomState};
use crate::core::prelude::*;
use crate::core::shelf::Approved;

/// The letters of room codes. There are no vowels, so that no code spells a word.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
const CODE_LENGTH: usize = 5;
const MAX_PACKET_BYTES: usize = 16 << 10;

/// How a player asks to come into a room.
#[derive(Clone, Copy, Default)]
pub(crate) struct Arrival {
    /// Whether to watch the room's match, if it is in one.
    pub(crate) may_watch: bool,
    /// Whether the player found the room in the lobby's list.
    pub(crate) is_from_lobby: bool,
}

/// Returns the code that a player means by what they have typed.
pub(super) fn room_code(typed: &str) -> String {
    typed.replace(|letter: char| !letter.is_alphanumeric(), "").to_uppercase()
}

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
        self.add_room(player, RoomState::new(Room { game, capacity, ..Room::default() }), now)
    }

    /// Opens a room that plays an item of the shelf.
    pub(crate) fn open_room_for(
        &mut self,
        player: PlayerId,
        item: Approved,
        now: Millis,
    ) -> Result {
        if item.players < 2 {
            return deny(format!("{} is for one player.", item.title));
        }
        let shelf_title = Some(item.title);
        let room = Room { game: item.game, capacity: item.players, shelf_title, ..Room::default() };
        let mut room_state = RoomState::new(room);
        room_state.item = Some(item.id);
        room_state.level = item.work;
        room_state.name_level();
        self.add_room(player, room_state, now)
    }

    fn add_room(&mut self, host: PlayerId, mut room_state: RoomState, now: Millis) -> Result {
        let room = &mut room_state.room;
        if !(2..=MAX_SEATS).contains(&room.capacity) || room.game.len() > MAX_FIELD_BYTES {
            return deny(format!(
                "A room takes 2 to {MAX_SEATS} players, and a game's id {MAX_FIELD_BYTES} bytes."
            ));
        }
        let mut codes = std::iter::repeat_with(|| secrets::word(CODE_LETTERS, CODE_LENGTH));
        let code = codes.find(|code| !self.rooms.contains_key(code)).unwrap_or_default();
        room.code.clone_from(&code);
        self.rooms.insert(code.clone(), room_state);
        self.join_room(host, &code, Arrival::default(), now)
    }

    /// Returns the room with this code, unless the player may not come into it.
    pub(super) fn find_room(
        &self,
        code: &str,
        player: PlayerId,
        is_from_lobby: bool,
    ) -> Result<&RoomState> {
        match self.rooms.get(code) {
            None => deny(format!("There is no room {:?}. It may have closed.", shorten(code))),
            Some(room_state) if room_state.sent_away.contains(&player) => {
                deny("The host of that room has sent you away.")
            }
            Some(room_state) if is_from_lobby && !room_state.is_listed() => {
                deny("That room now takes only those who have its code or an invitation.")
            }
            Some(room_state) => Ok(room_state),
        }
    }

    /// Lets a room's host send another player out of it, until they invite them back.
    pub(crate) fn send_away(&mut self, host: PlayerId, player: PlayerId) -> Result {
        self.in_room(host, |room_state, seat| room_state.bar(seat, player))?;
        self.leave_room(player);
        self.send(player, &ToPlayer::News { text: "The room's host has sent you away.".into() });
        Ok(())
    }

    /// Seats a player in a room, or lets a latecomer watch its match.
    pub(crate) fn join_room(
        &mut self,
        player: PlayerId,
        typed: &str,
        Arrival { may_watch, is_from_lobby }: Arrival,
        now: Millis,
    ) -> Result {
        let code = room_code(typed);
        match &self.find_room(&code, player, is_from_lobby)?.room {
            room if room.seat_of(player).is_some() => {
                self.send(player, &ToPlayer::Room { room: Some(room.clone()) });
                return Ok(());
            }
            room if room.leg.is_some() && may_watch => {
                return self.watch_room(player, &code, is_from_lobby);
            }
            room if room.leg.is_some() => {
                return deny(format!("Room {code} is in the middle of a match."));
            }
            room if room.seats.len() >= room.capacity => {
                return deny(format!("Room {code} is full."));
            }
            _ => self.enter(player, None),
        }
        let name = self.names.get(&player).cloned().unwrap_or_default();
        self.codes.insert(player, code.clone());
        self.send_level(&code, player);
        self.change(&code, |room_state| room_state.seat(player, name, is_from_lobby, now));
        Ok(())
    }

    pub(crate) fn share_level(&mut self, host: PlayerId, level: String) -> Result {
        // The host's program has named the level in its copy of the room already.
        self.in_room(host, |room_state, seat| room_state.set_level(seat, level)).inspect_err(
            |_| {
                self.send(host, &ToPlayer::Room { room: self.room_of(host).cloned() });
            },
        )?;
        if let Some(room) = self.room_of(host) {
            room.playing().for_each(|seat| self.send_level(&room.code, seat.player));
        }
        self.change_seat(host, |room_state, _| room_state.name_level());
        self.is_lobby_stale = true;
        Ok(())
    }

    /// Sends a player the level that is shared in a room, if there is one.
    pub(super) fn send_level(&self, code: &str, player: PlayerId) {
        if let Some(room_state) = self.rooms.get(code).filter(|it| !it.level.is_empty()) {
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
        let before = self.room_of(player).cloned();
        before.iter().for_each(|room| self.send_level(&room.code, player));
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

    /// Runs `act` on a room. Tells its players and its watchers of what has changed, and closes it
    /// if it is empty.
    pub(super) fn change<T>(
        &mut self,
        code: &str,
        act: impl FnOnce(&mut RoomState) -> T,
    ) -> Option<T> {
        let room_state = self.rooms.get_mut(code)?;
        let before = room_state.room.clone();
        let value = act(room_state);
        let is_match_over = room_state.room.leg.is_none() || room_state.room.host().is_none();
        let dismissed = is_match_over.then(|| std::mem::take(&mut room_state.audience));
        if is_match_over {
            room_state.room.watchers = 0;
        }
        let room = room_state.room.clone();
        let new_leg = room_state.new_leg.take();

        self.is_lobby_stale |= room.leg.is_some() != before.leg.is_some();
        self.dismiss(dismissed.unwrap_or_default());
        if room.host().is_none() {
            let guests = self.rooms.remove(code).into_iter().flat_map(|closed| closed.guests);
            guests.for_each(|guest| self.send(guest, &ToPlayer::RoomClosed { code: code.into() }));
        } else if let Some(leg) = new_leg {
            room.playing().for_each(|seat| self.send(seat.player, &leg));
            self.restart_watchers(code);
        } else if room != before {
            let message = ToPlayer::Room { room: Some(room.clone()) };
            room.playing().for_each(|seat| self.send(seat.player, &message));
        }
        Some(value)
    }
}
