//! Seating players in rooms, telling them of each change, and relaying their packets.

use arcade_devices::MAX_SEATS;
use arcade_machine::shorten;
use arcade_online::protocol::{PlayerId, Presence, Room, ToPlayer};

use super::Hub;
use super::table::{MAX_WORD_BYTES, Table};
use crate::clock::Millis;
use crate::club::{Done, deny};
use crate::secrets;

/// No vowels, so that no code is a word.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
const CODE_LENGTH: usize = 5;
const MAX_PACKET_BYTES: usize = 16 << 10;

impl Hub {
    pub(crate) fn room_of(&self, player: PlayerId) -> Option<&Room> {
        Some(&self.tables.get(self.codes.get(&player)?)?.room)
    }

    pub(crate) fn open_room(
        &mut self,
        player: PlayerId,
        game: String,
        capacity: usize,
        now: Millis,
    ) -> Done {
        if !(2..=MAX_SEATS).contains(&capacity) || game.len() > MAX_WORD_BYTES {
            return deny(format!(
                "A room takes 2 to {MAX_SEATS} players, and a game's id {MAX_WORD_BYTES} bytes."
            ));
        }
        let mut codes = std::iter::repeat_with(|| secrets::word(CODE_LETTERS, CODE_LENGTH));
        let code = codes.find(|code| !self.tables.contains_key(code)).unwrap_or_default();
        self.tables.insert(
            code.clone(),
            Table::new(Room { code: code.clone(), game, capacity, ..Room::default() }),
        );
        self.join_room(player, &code, now)
    }

    pub(crate) fn join_room(&mut self, player: PlayerId, typed: &str, now: Millis) -> Done {
        let code = typed.replace(|letter: char| !letter.is_alphanumeric(), "").to_uppercase();
        match self.tables.get(&code).map(|table| &table.room) {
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
        self.change(&code, |table| table.seat(player, name, now));
        Ok(())
    }

    pub(super) fn leave_room(&mut self, player: PlayerId) {
        self.put_out(player, "has left");
    }

    fn put_out(&mut self, player: PlayerId, why: &str) {
        let Some(room) = self.room_of(player) else { return };
        if let Some(name) = self.names.get(&player).filter(|_| room.leg.is_some()) {
            // Whether one player can go on alone is for the game to say.
            let goes_on = room.playing().count() > 2;
            let outcome = if goes_on { ", and the match goes on without them" } else { "" };
            let news = ToPlayer::News { text: format!("{name} {why}{outcome}.") };
            let others = room.playing().filter(|seat| seat.player != player);
            others.for_each(|seat| self.send(seat.player, &news));
        }
        self.change_seat(player, Table::unseat);
        self.codes.remove(&player);
        self.is_lobby_stale = true;
        self.send(player, &ToPlayer::Room { room: None });
    }

    pub(super) fn put_out_the_missing(&mut self, now: Millis) {
        let missing: Vec<_> = self.tables.values().flat_map(|table| table.missing(now)).collect();
        for player in missing {
            self.put_out(player, "was away for too long");
            let text = "You were away for too long, and have lost your seat.".into();
            self.send(player, &ToPlayer::News { text });
        }
    }

    pub(super) fn show_presence(&mut self, player: PlayerId, presence: Presence, now: Millis) {
        self.change_seat(player, |table, seat| table.set_presence(seat, presence, now));
    }

    /// A new connection is told of its room, or that it has none, even if nothing has changed.
    pub(super) fn return_to_room(&mut self, player: PlayerId, now: Millis) {
        let before = self.room_of(player).cloned();
        self.change_seat(player, |table, seat| table.reconnect(seat, now));
        if before.as_ref() == self.room_of(player) {
            self.send(player, &ToPlayer::Room { room: before });
        }
    }

    pub(crate) fn in_room(
        &mut self,
        player: PlayerId,
        act: impl FnOnce(&mut Table, usize) -> Done,
    ) -> Done {
        self.change_seat(player, act).unwrap_or_else(|| deny("You are not in a room."))
    }

    /// A message for a leg that is over is no fault, since it may have crossed with the news.
    pub(crate) fn in_match(
        &mut self,
        player: PlayerId,
        leg: u32,
        act: impl FnOnce(&mut Table, usize),
    ) -> Done {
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
    ) -> Done {
        if packets.len() >= MAX_SEATS
            || packets.iter().any(|(_, packet)| packet.len() > MAX_PACKET_BYTES)
        {
            return deny(format!(
                "A message relays one packet of up to {} KiB to each peer.",
                MAX_PACKET_BYTES >> 10
            ));
        }
        let table = self.codes.get(&player).and_then(|code| self.tables.get_mut(code));
        let Some(table) = table.filter(|table| table.room.leg == Some(leg)) else { return Ok(()) };
        let Some(from) = table.room.seat_of(player) else { return Ok(()) };
        table.hear(from, now);
        for (to, packet) in packets {
            let seat = table.room.seats.get(to).filter(|seat| !seat.is_out && to != from);
            if let Some(visitor) = seat.and_then(|seat| self.visitors.get(&seat.player)) {
                visitor.outbox.send(&ToPlayer::Relay { leg, from, packet });
            }
        }
        Ok(())
    }

    pub(super) fn change_seat<T>(
        &mut self,
        player: PlayerId,
        act: impl FnOnce(&mut Table, usize) -> T,
    ) -> Option<T> {
        let room = self.room_of(player)?;
        let (code, seat) = (room.code.clone(), room.seat_of(player)?);
        self.change(&code, |table| act(table, seat))
    }

    /// Tells the room's players if anything changes, and closes the room if it is left empty.
    fn change<T>(&mut self, code: &str, act: impl FnOnce(&mut Table) -> T) -> Option<T> {
        let table = self.tables.get_mut(code)?;
        let (before, value) = (table.room.clone(), act(table));
        let (room, leg) = (table.room.clone(), table.new_leg.take());
        self.is_lobby_stale |= room.leg.is_none() && before.leg.is_some();
        if room.host().is_none() {
            self.tables.remove(code);
        } else if room != before {
            let message = leg.unwrap_or_else(|| ToPlayer::Room { room: Some(room.clone()) });
            room.playing().for_each(|seat| self.send(seat.player, &message));
        }
        Some(value)
    }
}
