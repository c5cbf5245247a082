//! Keeps every connected member's copy of the shelf up to date.

use arcade_online::protocol::ShelfItem;

use super::Hub;
use crate::core::prelude::*;

impl Hub {
    /// Tells everyone of a changed shelf, and closes the rooms of any item that has gone from it.
    pub(crate) fn set_shelf(&mut self, items: Vec<ShelfItem>) {
        if items == self.shelf {
            return;
        }
        let is_gone = |id| items.iter().all(|item| item.id != id);
        let closing = self.rooms.values().filter(|room_state| room_state.item.is_some_and(is_gone));
        let players: Vec<_> =
            closing.flat_map(|it| it.room.playing()).map(|it| it.player).collect();
        for player in players {
            self.leave_room(player);
            let text = "What your room was playing is no longer on the club's shelf.".into();
            self.send(player, &ToPlayer::News { text });
        }
        self.shelf = items;
        self.broadcast(&self.shelf_message());
    }

    /// Sends the shelf to a member who has just arrived, unless it is empty.
    pub(super) fn show_shelf(&self, player: PlayerId) {
        if !self.shelf.is_empty() {
            self.send(player, &self.shelf_message());
        }
    }

    fn shelf_message(&self) -> ToPlayer {
        ToPlayer::Shelf { items: self.shelf.clone() }
    }
}
