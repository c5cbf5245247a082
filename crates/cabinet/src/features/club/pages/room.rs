//! A room between matches, the levels that its host could bring, and the members who could be
//! invited into it.

use arcade_machine::{Game, Online, SettingKind};
use arcade_online::protocol::Presence;

use super::{GUESTS, Listing, OWN_LEVELS, client_row, copying_row, row};
use crate::base::levels::Levels;
use crate::base::prelude::*;
use crate::features::club::ClubConnection;

pub(super) fn list_room(listing: &mut Listing) {
    let client = listing.client;
    let Some(room) = client.room() else { return };
    let Ok(game) = listing.catalog.find(&room.game) else { return };
    let Some(Online::Match { options, .. }) = game.online else { return };
    let link = listing.show_link("Friends open this link", &format!("?room={}", room.code));
    let Listing { page, pings, levels, .. } = listing;
    page.title = format!("Room {}", room.code);
    let host = room.host().map_or("", |host| &host.name);
    let state = match (room.leg, room.obstacle()) {
        (Some(_), _) => "Going back into the match…".into(),
        (None, Some(obstacle)) => obstacle,
        (None, None) if client.is_host() => "Everyone is ready.".into(),
        (None, None) => format!("Waiting for {host} to start."),
    };
    page.set_note(format!("{}, for up to {}. {pings}.\n{state}", game.title, room.capacity));

    if client.is_host() {
        page.add(client_row("Start the match", |client| client.start_match()));
    }
    for (seat, number) in room.seats.iter().zip(1..) {
        let state = match seat.presence {
            Presence::Hidden => "in another tab",
            Presence::Gone => "connection lost",
            _ if number == 1 => "host",
            _ => "ready",
        };
        page.add(Row::new(format!("P{number} {}", seat.name)).with_text(state));
    }
    let own_level = client.level_title();
    if own_level.is_some() || client.is_host() && levels.of(game).next().is_some() {
        let row = Row::new("The host's own level").with_text(own_level.unwrap_or("none"));
        page.add(if client.is_host() { row.opens(OWN_LEVELS) } else { row });
    }
    let replaced_key = own_level.and(game.levels).map(|kit| kit.built_in_setting);
    for option in options.iter().filter(|option| Some(option.key) != replaced_key) {
        let SettingKind::Choice(choices @ [usual, ..]) = option.kind else { continue };
        let value = room.options.get(option.key).map_or(*usual, String::as_str).to_string();
        let row = Row::new(option.menu_label.unwrap_or(option.key));
        if !client.is_host() {
            page.add(row.with_text(value));
            continue;
        }
        page.add(row.with_choice(&value).on_step(move |world, step| {
            if let Some(client) = &mut world.non_send_mut::<ClubConnection>().client {
                client.set_option(option.key, stepped(choices.iter().copied(), &value, step));
            }
        }));
    }
    page.add(Row::new("Invite someone here").opens(GUESTS));
    page.add(copying_row("Copy the link", link));
}

/// Makes going back leave the room. The page closes when the client is no longer in it.
pub(super) fn leave_on_back(mut page: ResMut<PageContent>) {
    page.back = client_row("Leave the room", |client| client.leave()).at(Row::BACK_ORDER);
}

pub(super) fn list_own_levels(Listing { page, client, catalog, levels, .. }: &mut Listing) {
    let Some(game) = client.room().and_then(|room| catalog.find(&room.game).ok()) else { return };
    page.title = "Your levels".into();
    page.set_note("The level that you choose is sent to everyone in the room.");
    page.add(row("None: play the game's own", |club| {
        club.connection.client.iter_mut().for_each(|client| client.withdraw_level());
        club.navigation.menus.close_top();
    }));
    for level in levels.of(game) {
        let id = level.id;
        page.add(Row::new(&level.title).on_accept(move |world| {
            match share_level(world, game, id) {
                Ok(()) => world.resource_mut::<Menus>().close_top(),
                Err(problem) => world.resource_mut::<Notices>().post(problem),
            }
        }));
    }
}

/// Sends a level on the shelf to the room. An error is a sentence for the player.
fn share_level(world: &mut World, game: Game, id: u64) -> Result<(), String> {
    let level = world.resource::<Stored<Levels>>().get().find(id).cloned();
    let Some((level, kit)) = level.zip(game.levels) else { return Ok(()) };
    let refuse = |cause| format!("{} cannot be shared: {cause}.", level.title);
    (kit.open)(&level.text).map_err(refuse)?.check()?;
    let client = &mut world.non_send_mut::<ClubConnection>().client;
    client.iter_mut().try_for_each(|client| client.share_level(&level.text)).map_err(refuse)
}

pub(super) fn list_guests(Listing { page, client, catalog, .. }: &mut Listing) {
    let Some(room) = client.room() else { return };
    let Ok(game) = catalog.find(&room.game) else { return };
    page.title = "Invite".into();
    for member in client.others().filter(|it| it.is_here && room.seat_of(it.id).is_none()) {
        let id = member.id;
        page.add(row(&member.name, move |club| {
            club.connection.client.iter().for_each(|client| client.invite(id, game));
            club.navigation.menus.close_top();
        }));
    }
    let is_empty = page.rows.is_empty();
    page.set_note(match is_empty {
        true => "Nobody else is here. Send them the room's link.",
        false => "Whom to ask in?",
    });
}
