//! Broadcast and Listen. A listener picks an offer by name, and its maker picks among the takers.

use std::collections::{BTreeMap, BTreeSet};

use arcade_devices::TICKS_PER_SECOND;
use arcade_online::protocol::PlayerId;
use arcade_profemon::club::{OFFER_TICKS, Offer, Refusal, Reply};

use super::{GAME, battles, tell, turn_down};
use crate::clock::{Millis, SECOND};
use crate::club::{Desk, Done};
use crate::hub::told;

const OFFER_LASTS: Millis = (OFFER_TICKS / TICKS_PER_SECOND) as Millis * SECOND;
/// From the first taker.
const TIME_TO_CONFIRM: Millis = 20 * SECOND;

struct Broadcast {
    offer: Offer,
    until: Millis,
    /// Each row's id is the player's.
    takers: Vec<Offer>,
    has_been_taken: bool,
}

#[derive(Default)]
pub(crate) struct Radio {
    offers: BTreeMap<PlayerId, Broadcast>,
    offers_made: u32,
    listeners: BTreeSet<PlayerId>,
    /// Those who have the list of battles open, and whether it has changed since they were told.
    pub(super) browsers: BTreeSet<PlayerId>,
    pub(super) is_list_stale: bool,
    /// The battle that each watches.
    pub(super) spectators: BTreeMap<PlayerId, u32>,
}

fn tell_listeners(desk: &mut Desk, listeners: Vec<PlayerId>) {
    let mut offers: Vec<_> =
        desk.radio.offers.values().map(|broadcast| broadcast.offer.clone()).collect();
    offers.sort_by_key(|offer| offer.id);
    let text = told(GAME, &Reply::Offers(offers));
    desk.afterwards(move |hub| {
        listeners.into_iter().for_each(|player| hub.send_in(GAME, player, text.clone()))
    });
}

fn tell_all_listeners(desk: &mut Desk) {
    tell_listeners(desk, desk.radio.listeners.iter().copied().collect());
}

/// Ends the player's offer, listening and watching.
pub(crate) fn switch_off_radio(desk: &mut Desk, player: PlayerId) -> Done {
    desk.radio.listeners.remove(&player);
    desk.radio.browsers.remove(&player);
    desk.radio.spectators.remove(&player);
    let taken = desk.radio.offers.iter_mut().find_map(|(&maker, broadcast)| {
        broadcast
            .takers
            .remove(broadcast.takers.iter().position(|taker| PlayerId::from(taker.id) == player)?);
        Some((maker, broadcast.takers.clone()))
    });
    if let Some((maker, takers)) = taken {
        tell(desk, maker, &Reply::Takers(takers));
    }
    let Some(broadcast) = desk.radio.offers.remove(&player) else { return Ok(()) };
    tell_all_listeners(desk);
    broadcast
        .takers
        .into_iter()
        .try_for_each(|taker| turn_down(desk, taker.id.into(), Refusal::OfferGone))
}

pub(super) fn broadcast(desk: &mut Desk, player: PlayerId) -> Done {
    switch_off_radio(desk, player)?;
    desk.radio.offers_made = desk.radio.offers_made.wrapping_add(1);
    let offer = Offer { id: desk.radio.offers_made, name: desk.name_of(player)? };
    let broadcast =
        Broadcast { offer, until: desk.now + OFFER_LASTS, takers: vec![], has_been_taken: false };
    desk.radio.offers.insert(player, broadcast);
    tell_all_listeners(desk);
    Ok(())
}

pub(super) fn listen(desk: &mut Desk, player: PlayerId) -> Done {
    switch_off_radio(desk, player)?;
    desk.radio.listeners.insert(player);
    tell_listeners(desk, vec![player]);
    Ok(())
}

pub(super) fn accept(desk: &mut Desk, player: PlayerId, game: u32) -> Done {
    switch_off_radio(desk, player)?;
    let taker = Offer { id: player as u32, name: desk.name_of(player)? };
    let Some((&maker, broadcast)) =
        desk.radio.offers.iter_mut().find(|(_, broadcast)| broadcast.offer.id == game)
    else {
        return turn_down(desk, player, Refusal::OfferGone);
    };
    if !std::mem::replace(&mut broadcast.has_been_taken, true) {
        broadcast.until = desk.now + TIME_TO_CONFIRM;
    }
    broadcast.takers.push(taker);
    let takers = Reply::Takers(broadcast.takers.clone());
    tell(desk, maker, &takers);
    Ok(())
}

pub(super) fn confirm(desk: &mut Desk, player: PlayerId, taker: PlayerId) -> Done {
    let Some(broadcast) = desk.radio.offers.get_mut(&player) else {
        return turn_down(desk, player, Refusal::OfferGone);
    };
    // If they have just gone, the list that says so is on its way.
    let Some(place) = broadcast.takers.iter().position(|row| PlayerId::from(row.id) == taker)
    else {
        return Ok(());
    };
    broadcast.takers.remove(place);
    switch_off_radio(desk, player)?;
    battles::begin(desk, player, Some(taker), None)
}

pub(super) fn extend_offers(desk: &mut Desk, time: Millis) {
    desk.radio.offers.values_mut().for_each(|broadcast| broadcast.until += time);
}

pub(super) fn expire_offers(desk: &mut Desk) -> Done {
    let expired = desk.radio.offers.iter().filter(|(_, broadcast)| desk.now >= broadcast.until);
    for (maker, was_taken) in
        expired.map(|(&maker, broadcast)| (maker, broadcast.has_been_taken)).collect::<Vec<_>>()
    {
        switch_off_radio(desk, maker)?;
        turn_down(
            desk,
            maker,
            if was_taken { Refusal::OfferGone } else { Refusal::NobodyListened },
        )?;
    }
    Ok(())
}
