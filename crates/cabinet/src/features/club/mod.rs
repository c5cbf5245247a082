//! Playing together: signing in to a club, its pages, and the games that are played there.

mod events;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod host;
mod hosting;
mod keyring;
mod pages;
mod paint;
mod requests;
mod sign_in;

use arcade_machine::{Catalog, Game};
use arcade_online::protocol::{ItemId, ShelfItem};
use arcade_online::{Client, Link, Status};
use bevy::ecs::system::SystemParam;

use crate::base::prelude::*;
use crate::base::storage;
use crate::play::close_game;
use crate::play::club_requests::ClubScores;
pub use hosting::{HostedClub, StartHosting};
use keyring::Keyring;
pub use keyring::{keep_sign_in, saved_token};
#[cfg(test)]
pub(crate) use pages::QrLink;
pub(crate) use pages::{HOME, show_item};
pub(crate) use paint::QrCard;

pub(super) fn plugin(app: &mut App) {
    let act = (
        events::handle_events,
        requests::run_requests,
        events::report_to_club,
        sign_in::follow_refusal,
        events::publish_status,
    );
    let run = events::run_machine.run_if(in_state(Screen::OnlineGame));
    app.add_plugins((storage::plugin::<Keyring>, pages::plugin))
        .init_non_send::<ClubConnection>()
        .add_systems(Startup, (hosting::host_at_start, sign_in::follow_opening_link).chain())
        .add_systems(Update, act.chain().in_set(CabinetSystems::Act))
        .add_systems(Update, run.in_set(CabinetSystems::RunMachines))
        .add_painter(PaintSystems::Menu, paint::paint);
}

/// The club options that the main program passes to the cabinet.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct ClubOptions {
    /// The club to go to at the start, and the game to open there.
    pub(crate) first_link: Option<(Link, Option<Game>)>,
    /// How to start a club on this computer, if the program can.
    pub(crate) start_hosting: Option<StartHosting>,
    /// Whether to start that club at once.
    pub(crate) hosts_at_start: bool,
    /// Whether to open it to the local network at once.
    pub(crate) shares_at_start: bool,
}

/// The player's connection to a club. It is a non-send resource, because a browser's socket cannot
/// move between threads.
#[derive(Default)]
pub(crate) struct ClubConnection {
    pub(crate) client: Option<Client>,
    /// Where the player is going, with the room or game to open on arrival.
    destination: Option<(Link, Option<Game>)>,
    /// The name that was last tried. It is used again if the club then asks for a join code.
    name: String,
    /// Whether the player has been shown why the club refused them.
    has_seen_refusal: bool,
    /// Whether the player has just joined, and has not yet looked at their sign-in link.
    is_newcomer: bool,
    hosting: Option<hosting::Hosting>,
    shares_location: bool,
    /// The member to invite and the game to invite them to, once the requested room has opened.
    guest: Option<(i64, Game)>,
    /// The member whose page is open.
    chosen_member: i64,
    /// The item of the shelf whose page is open.
    chosen_item: ItemId,
    /// The item to play as soon as the club has sent it.
    item_to_play: Option<ItemId>,
}

impl ClubConnection {
    /// Returns the client once the club has let the player in.
    fn signed_in(&self) -> Option<&Client> {
        let is_refused = |client: &Client| matches!(client.status(), Status::Refused(..));
        self.client.as_ref().filter(|client| client.me().is_some() && !is_refused(client))
    }

    /// Returns the club's address for others, or `None` if only this computer can reach it.
    fn public_address(&self, client: &Client) -> Option<String> {
        let shared = self.hosting_at(client.address()).and_then(|it| it.shared_at.clone());
        shared.or((!client.address().is_loopback()).then(|| client.address().to_string()))
    }

    /// Returns what is on the shelf of the club that the player is signed in to.
    pub(crate) fn shelf(&self) -> &[ShelfItem] {
        self.signed_in().map(Client::shelf).unwrap_or_default()
    }

    /// Returns a few words for the launcher: the number of invitations, or else of members present.
    pub(crate) fn summary(&self) -> Option<String> {
        self.signed_in().map(|client| match client.invitations().len() {
            0 => format!("{} here", client.count_here()),
            1 => "1 invitation".into(),
            count => format!("{count} invitations"),
        })
    }
}

/// The system parameters that the club's systems and menu rows share.
#[derive(SystemParam)]
struct Club<'w, 's> {
    connection: NonSendMut<'w, ClubConnection>,
    options: Res<'w, ClubOptions>,
    navigation: Navigation<'w>,
    notices: ResMut<'w, Notices>,
    keyring: ResMut<'w, Stored<Keyring>>,
    scores: ResMut<'w, ClubScores>,
    catalog: Res<'w, Catalog>,
    commands: Commands<'w, 's>,
}

impl Club<'_, '_> {
    /// Shows the club's first page, in place of any game and menus.
    fn show_home(&mut self) {
        self.commands.queue(close_game);
        self.navigation.menus.close_all();
        self.navigation.menus.open(HOME);
    }
}
