//! A room between matches, the levels that its host could bring, and the members who could be
//! invited into it.

use arcade_machine::{Game, Online, SettingKind};
use arcade_online::protocol::Presence;

use super::{GUESTS, Listing, OWN_LEVELS, SEAT, client_row, copying_row, row};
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
    page.set_note(format!(
        "{}, for up to {}. {pings}.\n{state}",
        room.shelf_title.as_deref().unwrap_or(game.title),
        room.capacity
    ));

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
        let label = format!("P{number} {}", seat.name);
        let player = seat.player;
        let open = row(&label, move |club| {
            club.connection.chosen_member = player;
            club.navigation.menus.open(SEAT);
        });
        let is_guest_of_player = client.is_host() && number > 1;
        page.add(if is_guest_of_player { open } else { Row::new(label) }.with_text(state));
    }
    let own_level = client.level_title();
    let is_from_shelf = room.shelf_title.is_some();
    let may_bring_level = client.is_host() && !is_from_shelf && levels.of(game).next().is_some();
    if own_level.is_some() || may_bring_level {
        let row = Row::new("The host's own level").with_text(own_level.unwrap_or("none"));
        page.add(if client.is_host() { row.opens(OWN_LEVELS) } else { row });
    }
    let replaced_key = game
        .levels
        .filter(|_| own_level.is_some() || is_from_shelf)
        .map(|kit| kit.built_in_setting);
    for option in options.iter().filter(|option| Some(option.key) != replaced_key) {
        let SettingKind::Choice(choices @ [usual, ..]) = option.kind else { continue };
        let value = room.options.get(option.key).map_or(*usual, String::as_str).to_string();
        let row = Row::new(option.menu_label.unwrap_or(option.key));
        if !client.is_host() {
            page.add(row.with_text(option.label_of(&value)));
            continue;
        }
        page.add(row.with_choice(option.label_of(&value)).on_step(move |world, step| {
            if let Some(client) = &mut world.non_send_mut::<ClubConnection>().client {
                client.set_option(option.key, stepped(choices.iter().copied(), &value, step));
            }
        }));
    }
    page.add(Row::new("Invite someone here").opens(GUESTS));
    page.add(copying_row("Copy the link", link));
}

pub(super) fn list_seat(Listing { page, client, connection, .. }: &mut Listing) {
    let player = connection.chosen_member;
    let Some(seat) = client.room().and_then(|room| room.seats.get(room.seat_of(player)?)) else {
        return page.set_note("They have left the room.");
    };
    page.title.clone_from(&seat.name);
    page.set_note("If you send them away, they can come back only by your invitation.");
    page.add(Row::closing("Let them stay"));
    page.add(row("Send them away", move |club| {
        if let Some(Err(cause)) =
            club.connection.client.as_ref().map(|client| client.send_away(player))
        {
            club.notices.post(format!("They cannot be sent away: {cause}."));
        }
        club.navigation.menus.close_top();
    }));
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
