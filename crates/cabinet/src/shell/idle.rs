//! What the arcade does when it is left idle: it pauses the game, shows demos, and sleeps.

use std::time::Duration;

use arcade_bridge::Status;
use arcade_machine::{Catalog, Wanted};
use bevy::a11y::ActionRequest;
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseWheel};
use bevy::window::{WindowOccluded, WindowResized};

use super::launcher::ChosenCard;
use crate::base::input::{CardEntry, Flip, GameEvents, Held};
use crate::base::menu;
use crate::base::prelude::*;
use crate::base::screen::{Asleep, Slide};
use crate::features::cartridges::CartridgeState;
use crate::features::club::{self, ClubConnection};
use crate::features::sharing::Clip;
use crate::play::{RunningGame, Viewer, leave_game};

/// The idle time after which the arcade sleeps, if it shows a menu or an unfocused launcher.
const SLEEP_AFTER: Duration = Duration::from_secs(10);
const ATTRACT_AFTER: Duration = Duration::from_secs(45);
const EACH_SLIDE_LASTS: Duration = Duration::from_secs(15);
const PAUSE_AFTER: Duration = Duration::from_secs(5 * 60);
const KIOSK_RESETS_AFTER: Duration = Duration::from_secs(2 * 60);
/// How often a sleeping arcade runs a frame. Keys and the mouse wake it at once.
const WAKE_EVERY: Duration = Duration::from_millis(500);
/// How often a sleeping arcade runs a frame if it has a gamepad or a club, which cannot wake it.
const POLL_EVERY: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    let navigate = (pause_when_unfocused, count_idleness, pause_or_attract, sleep);
    app.init_resource::<Idleness>()
        .add_message::<ActionRequest>()
        .add_message::<CursorMoved>()
        .add_message::<WindowOccluded>()
        .add_message::<WindowResized>()
        .add_systems(Update, navigate.chain().in_set(CabinetSystems::Navigate));
}

#[derive(Resource, Default)]
pub(super) struct Idleness {
    pub(super) poll_every: Duration,
    idle_for: Duration,
    is_hidden: bool,
    is_unfocused: bool,
}

/// The input events that show that somebody is using the arcade.
#[derive(SystemParam)]
struct Activity<'w, 's> {
    held: Res<'w, Held>,
    events: Res<'w, GameEvents>,
    flips: MessageReader<'w, 's, Flip>,
    keys: MessageReader<'w, 's, KeyboardInput>,
    touches: MessageReader<'w, 's, TouchInput>,
    moves: MessageReader<'w, 's, CursorMoved>,
    clicks: MessageReader<'w, 's, MouseButtonInput>,
    wheel: MessageReader<'w, 's, MouseWheel>,
    resizes: MessageReader<'w, 's, WindowResized>,
    screen_reader: MessageReader<'w, 's, ActionRequest>,
}

impl Activity<'_, '_> {
    fn has_happened(&mut self) -> bool {
        let count = self.flips.read().filter(|flip| flip.down).count()
            + self.keys.read().count()
            + self.touches.read().count()
            + self.moves.read().count()
            + self.clicks.read().count()
            + self.wheel.read().count()
            + self.resizes.read().count()
            + self.screen_reader.read().count();
        count > 0 || !self.held.is_empty() || !self.events.0.is_empty()
    }
}

/// Pauses when the window loses the focus, unless the player may still be playing.
fn pause_when_unfocused(
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    seating: Res<Seating>,
    cartridges: Res<CartridgeState>,
    card: Res<CardEntry>,
    mut navigation: Navigation,
) {
    // An HTML form takes the focus, and so does a browser's prompt about the microphone. A board
    // works without the focus. Online, a pause would cost the player a ranking and stop no clock.
    let is_watched = navigation.is_online()
        || cartridges.editor.is_some()
        || card.is_form_open
        || seating.wanting(Wanted::Mic).next().is_some()
        || seating.boards.iter().any(|board| board.has_buttons);
    // A new window reports that it lacks the focus before anyone has played.
    let has_played = seating.last_used.is_some();
    if focus_lost.read().count() > 0 && navigation.is_playing() && has_played && !is_watched {
        navigation.menus.open(menu::PAUSE);
    }
}

fn count_idleness(
    time: Res<Time<Real>>,
    mut activity: Activity,
    mut occlusions: MessageReader<WindowOccluded>,
    window: Option<Single<&Window>>,
    game: Option<Single<Entity, With<RunningGame>>>,
    navigation: Navigation,
    mut idleness: ResMut<Idleness>,
    mut last_game: Local<Option<Entity>>,
    mut was_playing: Local<bool>,
) {
    let occlusion = occlusions.read().last().map(|event| event.occluded);
    idleness.is_hidden = occlusion.unwrap_or(idleness.is_hidden);
    idleness.is_unfocused = window.is_some_and(|window| !window.focused);
    // A dropped file, a club or a browser's Back button can change the game with no input at all.
    let game = game.as_deref().copied();
    let has_changed = *last_game != game || navigation.is_playing() && !*was_playing;
    *last_game = game;
    *was_playing = navigation.is_playing();
    idleness.idle_for += time.delta();
    if activity.has_happened() || has_changed || occlusion.is_some() {
        idleness.idle_for = Duration::ZERO;
    }
}

fn pause_or_attract(
    idleness: Res<Idleness>,
    catalog: Res<Catalog>,
    chosen: Res<ChosenCard>,
    seating: Res<Seating>,
    cartridges: Res<CartridgeState>,
    club: NonSend<ClubConnection>,
    mut navigation: Navigation,
    mut commands: Commands,
) {
    let is_at_club = navigation.is_online() || navigation.menus.is_in(club::HOME);
    let is_at_launcher = !navigation.is_in_game() && navigation.menus.top().is_none();
    let is_unseen = idleness.is_hidden || !platform::has_graphics();
    let is_abandoned = is_unseen || navigation.is_live() && idleness.idle_for >= PAUSE_AFTER;
    let is_watched = !seating.boards.is_empty() || cartridges.editor.is_some() && !is_unseen;
    let is_kiosk_stale = navigation.is_kiosk() && idleness.idle_for >= KIOSK_RESETS_AFTER;
    if is_kiosk_stale && !is_at_launcher && !is_at_club {
        commands.queue(|world: &mut World| {
            leave_game(world);
            world.resource_mut::<Idleness>().idle_for = Duration::ZERO;
        });
    } else if navigation.is_playing() && is_abandoned && !is_watched && !is_at_club {
        navigation.menus.open(menu::PAUSE);
    } else if !navigation.is_in_game() {
        let count = catalog.games().len();
        let time = idleness.idle_for.checked_sub(ATTRACT_AFTER);
        let has_sign = navigation.is_kiosk() && club.hosted_address().is_some();
        let turn = time.map(|time| (time.as_secs() / EACH_SLIDE_LASTS.as_secs()) as usize);
        let first_game = if chosen.0 < count { chosen.0 } else { 0 };
        let slide = |turn: usize| match (has_sign, turn % 2) {
            (true, 1) => Slide::ClubSign(turn / 2),
            (true, _) => Slide::Demo((first_game + turn / 2) % count),
            (false, _) => Slide::Demo((first_game + turn) % count),
        };
        // Only a kiosk shows the demos more than once, or while it is out of sight.
        let is_seen = !idleness.is_hidden && !idleness.is_unfocused;
        let wanted = turn
            .filter(|_| is_at_launcher && count > 0)
            .filter(|&turn| navigation.is_kiosk() || is_seen && turn < count)
            .map_or(Screen::Launcher, |turn| Screen::Attract(slide(turn)));
        if wanted != navigation.screen() {
            commands.queue(wanted);
        }
    }
}

fn sleep(
    navigation: Navigation,
    seating: Res<Seating>,
    clip: Res<Clip>,
    club: NonSend<ClubConnection>,
    boards: Query<&Status>,
    viewer: Option<Single<&Viewer>>,
    mut idleness: ResMut<Idleness>,
    mut asleep: ResMut<Asleep>,
) {
    let has_board = boards.iter().any(|status| !matches!(status, Status::Failed(_)));
    let is_busy = has_board || navigation.is_online() || clip.is_being_written();
    let is_moving = match navigation.screen() {
        _ if navigation.menus.top().is_some() => false,
        Screen::Launcher => !idleness.is_unfocused && idleness.idle_for < ATTRACT_AFTER,
        Screen::Replay => viewer.is_some_and(|viewer| !viewer.is_still()),
        Screen::Attract(_) | Screen::LocalGame | Screen::OnlineGame => true,
    };
    let is_hidden = idleness.is_hidden || platform::is_hidden();
    asleep.0 = !is_busy && (is_hidden || !is_moving && idleness.idle_for >= SLEEP_AFTER);
    let must_poll = club.client.is_some() || seating.has_gamepad();
    idleness.poll_every = if must_poll { POLL_EVERY } else { WAKE_EVERY };
}
