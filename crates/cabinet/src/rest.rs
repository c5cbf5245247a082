//! What the arcade does when it is left alone: it pauses, shows its games off, and sleeps.

use std::time::Duration;

use arcade_bridge::{BoardSettings, Status};
use arcade_machine::Catalog;
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseWheel};
use bevy::prelude::*;
use bevy::window::{WindowOccluded, WindowResized};

use crate::capture::Clip;
use crate::cartridges::Bench;
use crate::club::Visit;
use crate::controls::{Flip, GameEvents, Held, Seating};
use crate::navigation::{Action, Menu, Navigation};
use crate::play::Viewer;
use crate::{CabinetSystems, platform};

/// In a menu, or in a launcher that has lost the focus.
const SLEEP_AFTER: Duration = Duration::from_secs(10);
const ATTRACT_AFTER: Duration = Duration::from_secs(45);
const EACH_ATTRACTION: Duration = Duration::from_secs(15);
const PAUSE_AFTER: Duration = Duration::from_secs(5 * 60);
const KIOSK_RESETS_AFTER: Duration = Duration::from_secs(2 * 60);
/// Keys and the mouse wake a sleeper at once. Gamepads and a club's socket must be looked at.
const LOOK_EVERY: Duration = Duration::from_millis(500);
const POLL_EVERY: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rest>()
        .add_message::<CursorMoved>()
        .add_message::<WindowOccluded>()
        .add_message::<WindowResized>()
        .add_systems(
            Update,
            (count_idleness, leave_or_attract, sleep)
                .chain()
                .after(CabinetSystems::Route)
                .before(CabinetSystems::Act),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Rest {
    /// Nothing moves, and a frame is run only for an event or after `look_every`.
    pub(crate) is_asleep: bool,
    pub(crate) look_every: Duration,
    idle_for: Duration,
    is_hidden: bool,
    is_unfocused: bool,
}

#[derive(SystemParam)]
struct Stirrings<'w, 's> {
    flips: MessageReader<'w, 's, Flip>,
    keys: MessageReader<'w, 's, KeyboardInput>,
    touches: MessageReader<'w, 's, TouchInput>,
    moves: MessageReader<'w, 's, CursorMoved>,
    clicks: MessageReader<'w, 's, MouseButtonInput>,
    wheel: MessageReader<'w, 's, MouseWheel>,
    resizes: MessageReader<'w, 's, WindowResized>,
    actions: MessageReader<'w, 's, Action>,
}

impl Stirrings<'_, '_> {
    fn count(&mut self) -> usize {
        self.flips.read().filter(|flip| flip.down).count()
            + self.keys.read().count()
            + self.touches.read().count()
            + self.moves.read().count()
            + self.clicks.read().count()
            + self.wheel.read().count()
            + self.resizes.read().count()
            + self.actions.read().count()
    }
}

fn count_idleness(
    (time, held, events): (Res<Time<Real>>, Res<Held>, Res<GameEvents>),
    mut stirrings: Stirrings,
    mut occlusions: MessageReader<WindowOccluded>,
    window: Option<Single<&Window>>,
    (mut rest, mut navigation): (ResMut<Rest>, ResMut<Navigation>),
    mut place: Local<(bool, bool)>,
) {
    let occlusion = occlusions.read().last().map(|event| event.occluded);
    rest.is_hidden = occlusion.unwrap_or(rest.is_hidden);
    rest.is_unfocused = window.is_some_and(|window| !window.focused);
    // A dropped file or a club can begin a game with no input at all.
    let now = (navigation.is_in_game(), navigation.is_playing());
    let has_begun = std::mem::replace(&mut *place, now) != now && now.1;
    rest.idle_for += time.delta();
    let is_stirred = stirrings.count() > 0 || !held.is_empty() || !events.0.is_empty();
    if is_stirred || has_begun || occlusion.is_some() {
        (rest.idle_for, navigation.attraction) = (Duration::ZERO, None);
    }
}

fn leave_or_attract(
    (rest, catalog): (Res<Rest>, Res<Catalog>),
    (seating, bench): (Res<Seating>, Res<Bench>),
    mut navigation: ResMut<Navigation>,
    mut actions: MessageWriter<Action>,
) {
    if navigation.is_at_club() || navigation.club_page().is_some() {
        return navigation.attraction = None;
    }
    let is_at_launcher = !navigation.is_in_game() && navigation.menu().is_none();
    if navigation.is_kiosk && !is_at_launcher && rest.idle_for >= KIOSK_RESETS_AFTER {
        actions.write(navigation.show_launcher());
    }
    let is_unseen = rest.is_hidden || !platform::has_graphics();
    let is_abandoned = is_unseen || navigation.is_live() && rest.idle_for >= PAUSE_AFTER;
    let is_watched = seating.has_live_board() || bench.editor.is_some() && !is_unseen;
    if navigation.is_playing() && is_abandoned && !is_watched {
        navigation.open(Menu::Pause);
    }
    // Only a kiosk goes round more than once.
    let (count, is_seen) = (catalog.games().len(), !rest.is_hidden && !rest.is_unfocused);
    let turn = rest.idle_for.checked_sub(ATTRACT_AFTER).filter(|_| is_at_launcher && count > 0);
    let turn = turn.map(|time| (time.as_secs() / EACH_ATTRACTION.as_secs()) as usize);
    navigation.attraction = turn
        .filter(|&turn| navigation.is_kiosk || is_seen && turn < count)
        .map(|turn| (navigation.selected_card + turn) % count);
}

fn sleep(
    (navigation, seating, clip): (Res<Navigation>, Res<Seating>, Res<Clip>),
    visit: NonSend<Visit>,
    boards: Query<&Status, With<BoardSettings>>,
    viewer: Option<Single<&Viewer>>,
    mut rest: ResMut<Rest>,
) {
    let has_board = boards.iter().any(|status| !matches!(status, Status::Failed(_)));
    let is_busy = has_board || navigation.is_at_club() || clip.is_being_written();
    let shows_previews =
        !navigation.is_in_game() && navigation.menu().is_none() && !rest.is_unfocused;
    let is_moving = navigation.is_playing() && viewer.is_none_or(|viewer| !viewer.is_still())
        || navigation.attraction.is_some()
        || shows_previews && rest.idle_for < ATTRACT_AFTER;
    let is_hidden = rest.is_hidden || platform::is_hidden();
    rest.is_asleep = !is_busy && (is_hidden || !is_moving && rest.idle_for >= SLEEP_AFTER);
    let must_poll = visit.client.is_some() || seating.has_gamepad();
    rest.look_every = if must_poll { POLL_EVERY } else { LOOK_EVERY };
}
