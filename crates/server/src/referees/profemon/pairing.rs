//! Pairs players through Broadcast and Listen. One player broadcasts an offer, listeners accept it
//! by name, and the broadcaster picks one of these takers.

use std::collections::{BTreeMap, BTreeSet};

use arcade_devices::TICKS_PER_SECOND;
use arcade_profemon::club::{OFFER_TICKS, Offer, Refusal, Reply};

use super::{GAME, OpenBattle, battles, captures, send_refusal, tell};
use crate::core::hub::game_message;
use crate::core::prelude::*;

const OFFER_LASTS: Millis = (OFFER_TICKS / TICKS_PER_SECOND) as Millis * SECOND;
/// How long a broadcaster has to pick an opponent, counted from when the first taker accepts.
const TIME_TO_CONFIRM: Millis = 20 * SECOND;

#[derive(Clone)]
struct Broadcast {
    offer: Offer,
    until: Millis,
    /// The players who have accepted the offer. Each entry's `id` is a player's id.
    takers: Vec<Offer>,
    has_been_taken: bool,
}

/// Who is offering, looking for or watching a battle.
#[derive(Clone, Default)]
pub(super) struct Matchmaking {
    offers: BTreeMap<PlayerId, Broadcast>,
    offers_made: u32,
    listeners: BTreeSet<PlayerId>,
    /// The players who have the list of battles open. `is_list_stale` says whether the list has
    /// changed since it was last sent to them.
    pub(super) list_viewers: BTreeSet<PlayerId>,
    pub(super) is_list_stale: bool,
    /// The id of the battle that each spectator is watching.
    pub(super) spectators: BTreeMap<PlayerId, u32>,
}

impl Transaction<'_> {
    pub(super) fn matchmaking(&mut self) -> &mut Matchmaking {
        self.memory.get_or_insert_default()
    }
}

fn tell_listeners(tx: &mut Transaction, listeners: Vec<PlayerId>) {
    let mut offers: Vec<_> =
        tx.matchmaking().offers.values().map(|broadcast| broadcast.offer.clone()).collect();
    offers.sort_by_key(|offer| offer.id);
    let text = game_message(GAME, &Reply::Offers(offers));
    tx.after_commit(move |hub| {
        listeners.into_iter().for_each(|player| hub.send_in(GAME, player, text.clone()))
    });
}

fn tell_all_listeners(tx: &mut Transaction) {
    let listeners = tx.matchmaking().listeners.iter().copied().collect();
    tell_listeners(tx, listeners);
}

/// Withdraws the player's offer or acceptance, and stops them listening, browsing and watching.
pub(super) fn leave_matchmaking(tx: &mut Transaction, player: PlayerId) -> Result {
    tx.matchmaking().listeners.remove(&player);
    tx.matchmaking().list_viewers.remove(&player);
    tx.matchmaking().spectators.remove(&player);
    let taken = tx.matchmaking().offers.iter_mut().find_map(|(&maker, broadcast)| {
        let place = broadcast.takers.iter().position(|taker| PlayerId::from(taker.id) == player)?;
        broadcast.takers.remove(place);
        Some((maker, broadcast.takers.clone()))
    });
    if let Some((maker, takers)) = taken {
        tell(tx, maker, &Reply::Takers(takers));
    }
    let Some(broadcast) = tx.matchmaking().offers.remove(&player) else { return Ok(()) };
    tell_all_listeners(tx);
    for taker in broadcast.takers {
        send_refusal(tx, taker.id.into(), Refusal::OfferGone)?;
    }
    Ok(())
}

pub(super) fn broadcast(tx: &mut Transaction, player: PlayerId) -> Result {
    leave_matchmaking(tx, player)?;
    tx.matchmaking().offers_made = tx.matchmaking().offers_made.wrapping_add(1);
    let offer = Offer { id: tx.matchmaking().offers_made, name: tx.name_of(player)? };
    let broadcast =
        Broadcast { offer, until: tx.now + OFFER_LASTS, takers: vec![], has_been_taken: false };
    tx.matchmaking().offers.insert(player, broadcast);
    tell_all_listeners(tx);
    Ok(())
}

pub(super) fn listen(tx: &mut Transaction, player: PlayerId) -> Result {
    leave_matchmaking(tx, player)?;
    tx.matchmaking().listeners.insert(player);
    tell_listeners(tx, vec![player]);
    Ok(())
}

pub(super) fn accept(tx: &mut Transaction, player: PlayerId, game: u32) -> Result {
    leave_matchmaking(tx, player)?;
    let taker = Offer { id: player as u32, name: tx.name_of(player)? };
    let now = tx.now;
    let Some((&maker, broadcast)) =
        tx.matchmaking().offers.iter_mut().find(|(_, broadcast)| broadcast.offer.id == game)
    else {
        return send_refusal(tx, player, Refusal::OfferGone);
    };
    if !std::mem::replace(&mut broadcast.has_been_taken, true) {
        broadcast.until = now + TIME_TO_CONFIRM;
    }
    broadcast.takers.push(taker);
    let takers = Reply::Takers(broadcast.takers.clone());
    tell(tx, maker, &takers);
    Ok(())
}

pub(super) fn confirm(tx: &mut Transaction, player: PlayerId, taker: PlayerId) -> Result {
    let Some(broadcast) = tx.matchmaking().offers.get_mut(&player) else {
        return send_refusal(tx, player, Refusal::OfferGone);
    };
    // If the taker has just left, the player has already been sent a list without them.
    let Some(place) = broadcast.takers.iter().position(|row| PlayerId::from(row.id) == taker)
    else {
        return Ok(());
    };
    broadcast.takers.remove(place);
    leave_matchmaking(tx, player)?;
    battles::begin(tx, player, Some(taker), None)
}

/// Begins a battle between a guest and the player who invited them, or says why it cannot.
pub(super) fn pair_with_inviter(
    tx: &mut Transaction,
    guest: PlayerId,
    inviter: PlayerId,
) -> Result {
    for player in [guest, inviter] {
        let obstacle = if OpenBattle::of(tx, player)?.is_some() {
            "is in another battle"
        } else if captures::progress(tx, player)?.captures.is_empty() {
            "must first capture a professor, on the campus or by a card"
        } else {
            continue;
        };
        let news = format!("The battle cannot begin: {} {obstacle}.", tx.name_of(player)?);
        tx.tell_news(guest, &news);
        tx.tell_news(inviter, news);
        return Ok(());
    }
    leave_matchmaking(tx, guest)?;
    leave_matchmaking(tx, inviter)?;
    battles::begin(tx, inviter, Some(guest), None)?;
    // A ball takes `Paired` only on a screen that waits for it, but a standing on any screen.
    battles::tell_standing(tx, guest)?;
    battles::tell_standing(tx, inviter)
}

pub(super) fn extend_offers(tx: &mut Transaction, time: Millis) {
    tx.matchmaking().offers.values_mut().for_each(|broadcast| broadcast.until += time);
}

pub(super) fn expire_offers(tx: &mut Transaction) -> Result {
    let now = tx.now;
    let expired = tx.matchmaking().offers.iter().filter(|(_, broadcast)| now >= broadcast.until);
    for (maker, was_taken) in
        expired.map(|(&maker, broadcast)| (maker, broadcast.has_been_taken)).collect::<Vec<_>>()
    {
        leave_matchmaking(tx, maker)?;
        let refusal = if was_taken { Refusal::OfferGone } else { Refusal::NobodyListened };
        send_refusal(tx, maker, refusal)?;
    }
    Ok(())
}
