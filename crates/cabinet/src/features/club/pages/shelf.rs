//! The club's shelf: its list, one item, and the question before an item is withdrawn.

use arcade_cartridge::Cartridge;
use arcade_machine::Setup;
use arcade_online::protocol::{ItemId, OwnItem, Review};

use super::{ITEM, Listing, WITHDRAWAL, client_row, row};
use crate::base::prelude::*;
use crate::features::club::{Club, ClubConnection};
use crate::play::club_requests::PlayCartridge;
use crate::play::{Source, StartGame};

const HOW_TO_PUBLISH: &str = "To add a cartridge or a level of yours, choose Publish it on its own page. The club's owner looks at it first.";

pub(super) fn list_shelf(Listing { page, client, .. }: &mut Listing) {
    page.title = "The club's shelf".into();
    page.set_note(HOW_TO_PUBLISH);
    let open = |title: &str, id| row(title, move |club| club.show_item(id));
    for own in client.own_items().iter().filter(|own| !own.is_on_shelf) {
        page.add(open(&own.title, own.id).with_detail(describe_review(own)));
    }
    for item in client.shelf() {
        let players =
            if item.players > 1 { format!("up to {}", item.players) } else { "solo".into() };
        page.add(
            open(&item.title, item.id)
                .with_detail(format!("By {}", item.author))
                .with_text(players),
        );
    }
}

fn describe_review(own: &OwnItem) -> &'static str {
    match (own.review, own.is_on_shelf) {
        (Review::Waiting, false) => "It is waiting for the club's owner.",
        (Review::Waiting, true) => "Your update is waiting for the club's owner.",
        (Review::Declined, false) => "The club's owner has not approved it.",
        (Review::Declined, true) => "The club's owner has not approved your update.",
        (Review::Approved, _) => "To update it, publish it again with the same title.",
    }
}

pub(super) fn list_item(Listing { page, client, connection, .. }: &mut Listing) {
    let id = connection.chosen_item;
    let own = client.own_items().iter().find(|own| own.id == id);
    let mut note = vec![];
    if let Some(item) = client.shelf().iter().find(|item| item.id == id).cloned() {
        page.title.clone_from(&item.title);
        note.push(format!("{} By {}.", item.about, item.author));
        let play = row("Play it here", move |club| club.connection.item_to_play = Some(id));
        page.add(if connection.item_to_play.is_some() { play.with_text("loading") } else { play });
        if item.players > 1 {
            let players = format!("for up to {}", item.players);
            page.add(
                client_row("Open a room", move |it| it.open_room_for(&item)).with_text(players),
            );
        }
    } else if own.is_none() {
        note.push("This is no longer on the club's shelf.".into());
    }
    if let Some(own) = own {
        page.title.clone_from(&own.title);
        note.push(describe_review(own).into());
        page.add(Row::new("Withdraw").opens(WITHDRAWAL).hidden_in_kiosk());
    }
    page.set_note(note.join(" ").trim());
}

pub(super) fn list_withdrawal(Listing { page, connection, .. }: &mut Listing) {
    let id = connection.chosen_item;
    page.title = "Withdraw it?".into();
    page.set_note("The club will delete its copy, and the high scores that were set in it.");
    page.add(Row::closing("Keep it"));
    page.add(row("Withdraw it", move |club| {
        club.connection.client.iter().for_each(|client| client.withdraw(id));
        club.navigation.menus.close_top();
        club.navigation.menus.close_top();
    }));
}

impl Club<'_, '_> {
    fn show_item(&mut self, id: ItemId) {
        self.connection.chosen_item = id;
        self.navigation.menus.open(ITEM);
    }
}

/// Opens the page about an item of the club's shelf.
pub(crate) fn show_item(world: &mut World, id: ItemId) {
    with_param::<Club>(world, |club| club.show_item(id));
}

impl ClubConnection {
    /// Returns the setup that plays an item of the shelf, or why it cannot be played. It returns
    /// `None` until the club has sent the item.
    pub(crate) fn fetch_item(&mut self, id: ItemId) -> Option<Result<Setup, String>> {
        let version = self.shelf().iter().find(|item| item.id == id)?.version;
        self.client.as_mut()?.fetch(version).cloned()
    }
}

/// Starts the item that the player has asked to play, once it has come.
pub(super) fn play_when_fetched(mut club: Club, mut cartridges: MessageWriter<PlayCartridge>) {
    let is_still_wanted = club.navigation.menus.top() == Some(ITEM);
    let Some(id) = club.connection.item_to_play.take().filter(|_| is_still_wanted) else { return };
    match club.connection.fetch_item(id) {
        None => club.connection.item_to_play = Some(id),
        Some(Err(cause)) => club.notices.post(format!("That cannot be played: {cause}.")),
        Some(Ok(setup)) => {
            club.navigation.menus.close_all();
            match Cartridge::of(&setup).cloned() {
                Some(cartridge) => {
                    _ = cartridges.write(PlayCartridge { cartridge, save_key: None })
                }
                None => club.commands.queue(StartGame(Source::Game { setup, seed: None })),
            }
        }
    }
}
