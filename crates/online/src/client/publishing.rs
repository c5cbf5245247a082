//! The club's tables and its shelf: reading them, and offering replays and works for them.

use std::collections::{BTreeMap, VecDeque};

use arcade_cartridge::KEPT_SETTINGS;
use arcade_machine::{Replay, ScoringError, Setup};

use super::{Client, Event};
use crate::Work;
use crate::protocol::{
    ItemId, MAX_PACKED_REPLAY_BYTES, MAX_PACKED_WORK_BYTES, MAX_SCORED_MINUTES, MAX_SCORED_TICKS,
    OwnItem, ShelfItem, ToClub, VersionId,
};

/// The replays and works that await a verdict. Only the first has been sent.
pub(super) type Offers = VecDeque<ToClub>;

#[derive(Default)]
pub(super) struct Shelf {
    items: Vec<ShelfItem>,
    pub(super) own_items: Vec<OwnItem>,
    /// The versions that have been asked for, each with the outcome of loading it once it has come.
    works: BTreeMap<VersionId, Option<Result<Setup, String>>>,
}

impl Shelf {
    pub(super) fn set_items(&mut self, items: Vec<ShelfItem>) {
        self.works.retain(|version, _| items.iter().any(|item| item.version == *version));
        self.items = items;
    }
}

impl Client {
    /// Returns the cartridges and levels that the club's owner has approved, newest first.
    pub fn shelf(&self) -> &[ShelfItem] {
        &self.shelf.items
    }

    /// Returns what the player has published.
    pub fn own_items(&self) -> &[OwnItem] {
        &self.shelf.own_items
    }

    /// Returns the setup that plays a version on the shelf, or why it cannot be played. The first
    /// call asks the club for it, and `None` is returned until it has come.
    pub fn fetch(&mut self, version: VersionId) -> Option<&Result<Setup, String>> {
        let ask = || {
            self.connection.send(&ToClub::GetWork { version });
            None
        };
        self.shelf.works.entry(version).or_insert_with(ask).as_ref()
    }

    /// Opens a room in which an item of the shelf is played.
    pub fn open_room_for(&mut self, item: &ShelfItem) {
        self.stop();
        let version = Some(item.version);
        self.send(ToClub::OpenRoom { game: item.game.clone(), capacity: item.players, version });
    }

    /// Offers a work for the shelf, in place of any of the player's that has its title. The club's
    /// verdict comes as an event. An error is a phrase for the player.
    pub fn publish(&mut self, work: &Work) -> Result<(), String> {
        self.check_club_is_current()?;
        let packed = work.to_packed();
        check_size(&packed, MAX_PACKED_WORK_BYTES)?;
        self.offer(ToClub::Publish { game: work.game().id.into(), work: packed });
        Ok(())
    }

    /// Takes one of the player's items off the shelf, with its scores.
    pub fn withdraw(&self, item: ItemId) {
        self.send(ToClub::Withdraw { item });
    }

    /// Asks the club for its tables. They come as an event.
    pub fn refresh_tables(&self) {
        if self.has_shelf {
            self.send(ToClub::GetTables);
        }
    }

    /// Asks for the replay of a row of the tables. It comes as an event.
    pub fn fetch_replay(&self, row: u64) {
        if self.has_shelf {
            self.send(ToClub::GetReplay { row });
        }
    }

    /// Offers a replay for the club's tables, without its private details or a cartridge's saved
    /// data. The club's verdict comes as an event. An error is a phrase for the player.
    pub fn send_replay(&mut self, replay: &Replay) -> Result<(), String> {
        self.check_club_is_current()?;
        if replay.ticks() > MAX_SCORED_TICKS {
            return Err(format!("it is over the limit of {MAX_SCORED_MINUTES} minutes"));
        } else if replay.is_assisted() {
            return Err(ScoringError::Assisted.to_string());
        }
        let had_saved_data = Work::has_saved_data(replay.setup());
        let kept: &[_] = if had_saved_data { &KEPT_SETTINGS } else { &[] };
        let replay = replay.without_settings(kept).map_err(|error| error.to_string())?;
        let packed = replay.to_shared().and_then(|shared| shared.to_packed());
        let packed = packed.map_err(|error| error.to_string())?;
        check_size(&packed, MAX_PACKED_REPLAY_BYTES)?;
        self.offer(ToClub::SendReplay { replay: packed, had_saved_data });
        Ok(())
    }

    fn offer(&mut self, offer: ToClub) {
        self.offers.push_back(offer);
        if self.offers.len() == 1 {
            self.send_next_offer();
        }
    }

    fn send_next_offer(&self) {
        self.offers.front().into_iter().for_each(|offer| self.connection.send(offer));
    }

    pub(super) fn hear_verdict(&mut self, is_accepted: bool, text: String) {
        self.offers.pop_front();
        self.send_next_offer();
        self.events.push(if is_accepted { Event::Accepted(text) } else { Event::Problem(text) });
    }

    /// Starts afresh on a new connection, and repeats the offer whose verdict may have been lost.
    pub(super) fn resume_publishing(&mut self) {
        self.shelf = Shelf::default();
        self.offers.retain(|_| self.has_shelf);
        self.send_next_offer();
    }

    pub(super) fn receive_work(&mut self, version: VersionId, game: &str, packed: &str) {
        let Some(asked) = self.shelf.works.get_mut(&version) else { return };
        let game = self.catalog.find(game).map_err(|error| error.to_string());
        *asked = Some(game.and_then(|game| Work::from_packed(game, packed)?.setup()));
    }

    pub(super) fn receive_replay(&mut self, row: u64, packed: &str) {
        self.events.push(match Replay::from_packed(packed, &self.catalog) {
            Ok(replay) => Event::Replay(row, Box::new(replay)),
            Err(error) => Event::Problem(format!("That cannot be watched: {error}.")),
        });
    }
}

fn check_size(packed: &str, max_bytes: usize) -> Result<(), String> {
    if packed.len() > max_bytes {
        return Err(format!("packed, it is over the limit of {max_bytes} bytes"));
    }
    Ok(())
}
