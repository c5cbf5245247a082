//! Which screen the player is on. Menus open on top of any screen.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::menu::Menus;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_resource::<Asleep>();
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Launcher,
    /// The attract mode.
    Attract(Slide),
    /// A game that is played on this computer only.
    LocalGame,
    Replay,
    /// A game that is played with others over the network.
    OnlineGame,
}

/// What the attract mode is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slide {
    /// The demo of the catalog's game at this index.
    Demo(usize),
    /// The sign of the club that a kiosk hosts. The number counts the signs that came before it.
    ClubSign(usize),
}

/// Changes to this screen at once, so that a later press in the same frame goes to the new screen.
impl Command for Screen {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.insert_resource(NextState::PendingIfNeq(self));
        world.run_schedule(StateTransition);
    }
}

/// Whether this arcade is a public kiosk, where players can neither quit nor reach its files.
#[derive(Resource)]
pub(crate) struct Kiosk(pub(crate) bool);

/// Whether the arcade is asleep. Nothing moves then, and a frame runs only for an event or to poll.
#[derive(Resource, Default)]
pub(crate) struct Asleep(pub(crate) bool);

/// Where the player is: the screen, and the menus that are open over it.
#[derive(SystemParam)]
pub(crate) struct Navigation<'w> {
    screen: Res<'w, State<Screen>>,
    kiosk: Res<'w, Kiosk>,
    pub(crate) menus: ResMut<'w, Menus>,
}

impl Navigation<'_> {
    pub(crate) fn screen(&self) -> Screen {
        *self.screen.get()
    }

    pub(crate) fn is_kiosk(&self) -> bool {
        self.kiosk.0
    }

    /// Says whether a game or a replay is open, even if it is paused.
    pub(crate) fn is_in_game(&self) -> bool {
        matches!(self.screen(), Screen::LocalGame | Screen::Replay | Screen::OnlineGame)
    }

    pub(crate) fn is_online(&self) -> bool {
        self.screen() == Screen::OnlineGame
    }

    /// Says whether a game or a replay is open with no menu over it.
    pub(crate) fn is_playing(&self) -> bool {
        self.is_in_game() && self.menus.top().is_none()
    }

    /// Says whether the player's buttons steer a game, which they do not in a menu or a replay.
    pub(crate) fn is_live(&self) -> bool {
        self.is_playing() && self.screen() != Screen::Replay
    }
}
