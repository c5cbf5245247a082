//! The club's pages, and the rows that it adds to the pause menu.

mod entrance;
mod lobby;
mod room;
mod shelf;

use arcade_machine::Catalog;
use arcade_online::Client;

use super::keyring::Keyring;
use super::sign_in::Topic;
use super::{Club, ClubConnection, ClubOptions};
use crate::base::levels::Levels;
use crate::base::links::Links;
use crate::base::menu;
use crate::base::prelude::*;
use crate::play::screen::NetworkStatus;
pub(crate) use shelf::show_item;

/// The club's first page. It shows the sign-in choices, or the lobby once the player is signed in.
pub(crate) const HOME: Page =
    Page { has_own_painter: true, has_notices_below: true, ..Page::new("Play together") };
/// The page of a room. Closing it leaves the room, so a click outside it does not close it.
pub(super) const ROOM: Page = Page { closes_on_outside_click: false, ..HOME.part("room") };
const SEAT: Page = HOME.part("seat");
const GUESTS: Page = HOME.part("guests");
const OWN_LEVELS: Page = HOME.part("levels");
const MEMBER: Page = HOME.part("member");
const MORE: Page = HOME.part("more");
const TOKEN: Page = HOME.part("token");
const OWNER: Page = HOME.part("owner");
const STOPPING: Page = HOME.part("stopping");
const SHELF: Page = HOME.part("shelf");
const ITEM: Page = HOME.part("item");
const WITHDRAWAL: Page = HOME.part("withdrawal");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<QrLink>()
        .add_systems(menu::PAUSE, add_to_pause_menu.run_if(in_state(Screen::OnlineGame)))
        .add_systems(HOME, for_members(lobby::list_lobby))
        .add_systems(MEMBER, for_members(lobby::list_member))
        .add_systems(MORE, for_members(lobby::list_more))
        .add_systems(TOKEN, for_members(lobby::list_token))
        .add_systems(OWNER, for_members(lobby::list_owner))
        .add_systems(STOPPING, for_members(lobby::list_stopping))
        .add_systems(SHELF, for_members(shelf::list_shelf))
        .add_systems(ITEM, for_members(shelf::list_item))
        .add_systems(WITHDRAWAL, for_members(shelf::list_withdrawal))
        .add_systems(Update, shelf::play_when_fetched.in_set(CabinetSystems::Act))
        .add_systems(ROOM, (for_members(room::list_room), room::leave_on_back))
        .add_systems(SEAT, for_members(room::list_seat))
        .add_systems(OWN_LEVELS, for_members(room::list_own_levels))
        .add_systems(GUESTS, for_members(room::list_guests));
}

/// The heading and the link of the QR code that the open page shows, if it has one.
#[derive(Resource, Default)]
pub(crate) struct QrLink(pub(crate) Option<(&'static str, String)>);

/// The page that is being filled for a signed-in member, and the data to fill it from.
struct Listing<'a> {
    page: &'a mut PageContent,
    qr_link: &'a mut QrLink,
    client: &'a Client,
    connection: &'a ClubConnection,
    catalog: &'a Catalog,
    levels: &'a Levels,
    pings: &'a str,
}

impl Listing<'_> {
    /// Shows the club's address with `tail` added as a QR code, and returns that link.
    fn show_link(&mut self, heading: &'static str, tail: &str) -> String {
        let public = self.connection.public_address(self.client);
        let heading = if public.is_some() { heading } else { "Only this computer can open" };
        let link = public.unwrap_or(self.client.address().to_string()) + tail;
        self.qr_link.0 = Some((heading, link.clone()));
        link
    }
}

/// Makes a system that fills a page with `list`, or with the sign-in page if nobody is signed in.
fn for_members(list: fn(&mut Listing)) -> impl System<In = (), Out = ()> {
    IntoSystem::into_system(
        move |mut page: ResMut<PageContent>,
              mut qr_link: ResMut<QrLink>,
              connection: NonSend<ClubConnection>,
              catalog: Res<Catalog>,
              keyring: Res<Stored<Keyring>>,
              levels: Res<Stored<Levels>>,
              options: Res<ClubOptions>,
              network: Res<NetworkStatus>| {
            // An invitation that arrives must not slip under a player's finger.
            page.focus_follows_row = true;
            qr_link.0 = None;
            let Some(client) = connection.signed_in() else {
                return entrance::list(&mut page, &connection, keyring.get(), &options);
            };
            list(&mut Listing {
                page: &mut page,
                qr_link: &mut qr_link,
                client,
                connection: &connection,
                catalog: &catalog,
                levels: levels.get(),
                pings: &network.pings,
            });
            if let Some(hold_up) = &network.hold_up {
                page.set_problem(hold_up);
            }
        },
    )
}

fn add_to_pause_menu(mut page: ResMut<PageContent>, connection: NonSend<ClubConnection>) {
    if connection.client.as_ref().is_some_and(|client| client.is_in_match() && client.is_host()) {
        page.add(client_row("End the match", |client| client.end_match()).at(20));
    }
    let leave = row("Leave", |club| {
        club.connection.client.iter_mut().for_each(Client::leave);
        club.show_home();
    });
    page.add(leave.at(90));
}

fn row(label: impl Into<String>, action: impl Fn(&mut Club) + Send + Sync + 'static) -> Row {
    Row::new(label).on_accept(move |world| with_param::<Club>(world, |club| action(club)))
}

/// Makes a row that only sends something to the club.
fn client_row(
    label: impl Into<String>,
    action: impl Fn(&mut Client) + Send + Sync + 'static,
) -> Row {
    row(label, move |club| club.connection.client.iter_mut().for_each(&action))
}

fn asking_row(label: &str, topic: &'static Topic) -> Row {
    row(label, move |club| club.ask(topic, None))
}

fn copying_row(label: &str, text: String) -> Row {
    Row::new(label).on_accept(move |world| world.resource_mut::<Links>().to_copy.push(text.clone()))
}

fn browsing_row(label: &str, link: String) -> Row {
    Row::new(label).on_accept(move |world| world.resource_mut::<Links>().to_open.push(link.clone()))
}
