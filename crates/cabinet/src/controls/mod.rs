//! Sends each press to the game or to the menus, whichever has the buttons.

mod bindings;
mod card_entry;
mod labels;
mod layouts;
mod read;
mod remap;
mod remote;
mod seats;
mod touch;

use std::time::Duration;

use arcade_devices::{Button, InputEvent, MAX_SEATS, Seat};
use arcade_machine::{ButtonLatch, Wanted};
use bevy::input::keyboard::KeyboardFocusLost;
use bevy::prelude::*;

use crate::CabinetSystems;
use crate::navigation::{Action, Menu, MenuInput, Navigation, Nudge, ReplayOrder};
use crate::save::Preference;
pub(crate) use bindings::{Controller, Function, Switch};
#[cfg(test)]
pub(crate) use bindings::{DIGIT_KEYS, KEYS, PAD_BUTTONS, SHARED_KEYS};
pub(crate) use card_entry::CardEntry;
pub(crate) use layouts::{Layout, Physical, Remaps};
pub(crate) use remote::Remotes;
pub(crate) use seats::Seating;
pub(crate) use touch::{TouchTarget, TouchTargets};

const REPEAT_AFTER: Duration = Duration::from_millis(450);
const REPEAT_EVERY: Duration = Duration::from_millis(130);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Flip>()
        .init_resource::<Held>()
        .init_resource::<Seating>()
        .init_resource::<GameButtons>()
        .init_resource::<GameEvents>()
        .init_resource::<CardEntry>()
        .init_resource::<Remotes>()
        .init_resource::<Repeat>()
        .init_resource::<TouchTargets>()
        .add_systems(
            Update,
            (
                (
                    seats::seat_players,
                    read::read_keyboard,
                    read::read_gamepads,
                    read::read_boards,
                    touch::read_touches,
                )
                    .chain()
                    .in_set(CabinetSystems::ReadControls),
                // The form closes last, because the focus that it took is reported lost a frame late.
                (route_flips, repeat_in_menus, let_go_when_away, card_entry::read_form)
                    .chain()
                    .in_set(CabinetSystems::Route),
                remap::change_bindings.in_set(CabinetSystems::Act),
            ),
        );
}

/// A switch is down or up. It may have been so already.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Flip {
    pub(crate) switch: Switch,
    pub(crate) down: bool,
}

/// The switches that are down, each with the seat and button that the game saw go down. A press
/// that closes a menu does not also reach the game.
#[derive(Resource, Default)]
pub(crate) struct Held(Vec<(Switch, Option<(usize, Button)>)>);

impl Held {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_rewinding(&self, seating: &Seating) -> bool {
        let mut functions = self.0.iter().filter_map(|&(switch, _)| seating.binding(switch));
        functions.any(|(_, function)| function == Function::Rewind)
    }
}

/// Each seat's buttons on their way to the game's ticks.
#[derive(Resource, Default)]
pub(crate) struct GameButtons(pub(crate) [ButtonLatch; MAX_SEATS]);

/// Cards, levels and times on their way to the next tick.
#[derive(Resource, Default)]
pub(crate) struct GameEvents(pub(crate) Vec<(Seat, InputEvent)>);

impl GameButtons {
    fn report(&mut self, held: &Held) {
        for (seat, latch) in self.0.iter_mut().enumerate() {
            let in_game = held.0.iter().filter_map(|&(_, in_game)| in_game);
            latch.report(
                in_game.filter(|&(owner, _)| owner == seat).map(|(_, button)| button).collect(),
            );
        }
    }
}

/// The direction being held in a menu, and the time until it acts again.
#[derive(Resource, Default)]
struct Repeat(Option<(Switch, MenuInput, Duration)>);

fn route_flips(
    mut flips: MessageReader<Flip>,
    mut held: ResMut<Held>,
    mut buttons: ResMut<GameButtons>,
    mut navigation: ResMut<Navigation>,
    (mut seating, mut remotes): (ResMut<Seating>, ResMut<Remotes>),
    mut repeat: ResMut<Repeat>,
    mut actions: MessageWriter<Action>,
) {
    for &Flip { switch, down } in flips.read() {
        let (binding, has_two_buttons) =
            (seating.binding(switch), seating.is_on_two_button_board(switch));
        if !down {
            held.0.retain(|&(other, _)| other != switch);
            repeat.0.take_if(|(repeating, ..)| *repeating == switch);
        } else if let Some(function) = navigation.rebinding.take() {
            actions.write_batch(remap::binding_for(navigation.layout, function, switch));
        } else if let Some((seat, function)) =
            binding.filter(|_| held.0.iter().all(|&(other, _)| other != switch))
        {
            held.0.push(match function {
                Function::Console(_) if !navigation.is_playing() => (switch, None),
                Function::Console(button)
                    if seating.wanted[seat] == Wanted::Digits && !has_two_buttons =>
                {
                    (switch, remotes.press(seat, button).map(|button| (seat, button)))
                }
                Function::Console(button) => (switch, Some((seat, button))),
                _ => (switch, None),
            });
            seating.last_used = match switch {
                Switch::Board(..) => seating.last_used,
                Switch::Pad(..) | Switch::Stick(..) => Some(Controller::Gamepad),
                Switch::Key(_) | Switch::Face(..) => Some(Controller::Keyboard),
                Switch::Touch(..) => Some(Controller::Touch),
            };
            if let Some(action) = function.shortcut() {
                actions.write_batch(navigation.allows(action).then_some(action));
            } else if let Some(input) = function.in_menus() {
                use MenuInput::{Back, Down, Left, Right, Up};
                let input = if has_two_buttons && input == Back { Down } else { input };
                let repeats = matches!(input, Left | Right | Up | Down) && !navigation.is_live();
                repeat.0 = repeats.then_some((switch, input, REPEAT_AFTER));
                actions.write_batch(navigation.handle(input));
            }
        }
        if navigation.is_playing() {
            buttons.report(&held);
        }
    }
    // What was let go during a pause comes up now.
    if navigation.is_playing() {
        buttons.report(&held);
    }
}

fn repeat_in_menus(
    time: Res<Time>,
    mut repeat: ResMut<Repeat>,
    mut navigation: ResMut<Navigation>,
    mut actions: MessageWriter<Action>,
) {
    let Some((_, input, wait)) = &mut repeat.0 else { return };
    // The frame that ends a sleep is long, and must not count as holding the key.
    *wait = wait.saturating_sub(time.delta().min(REPEAT_EVERY));
    if wait.is_zero() {
        *wait = REPEAT_EVERY;
        // A held key that kept flipping a switch would be a nuisance.
        let as_repeat = |action| match action {
            Action::Device(row, Nudge::Step(step)) => Action::Device(row, Nudge::Repeated(step)),
            other => other,
        };
        let repeated = navigation.handle(*input).map(as_repeat).filter(|action| {
            matches!(
                action,
                Action::Step(Preference::Volume, _)
                    | Action::Device(_, Nudge::Repeated(_))
                    | Action::Replay(ReplayOrder::Skip(_))
            )
        });
        actions.write_batch(repeated);
    }
}

/// A key let go in another window is never reported, and a game should not run on unwatched.
fn let_go_when_away(
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    (seating, bench, card): (Res<Seating>, Res<crate::cartridges::Bench>, Res<CardEntry>),
    mut held: ResMut<Held>,
    (mut repeat, mut buttons): (ResMut<Repeat>, ResMut<GameButtons>),
    mut navigation: ResMut<Navigation>,
) {
    if focus_lost.read().count() > 0 {
        held.0.retain(|(switch, _)| {
            switch.gamepad().is_some() || matches!(switch, Switch::Board(..))
        });
        repeat.0 = None;
        buttons.report(&held);
        // A form, or asking leave to use the microphone, takes the focus; a board needs none.
        // At a club a pause would cost a ranking, and stop no clock.
        let is_watched = navigation.is_at_club()
            || bench.editor.is_some()
            || card.is_form_open
            || seating.wanting(Wanted::Mic).next().is_some()
            || seating.has_board_with_buttons();
        // A new window reports that it lacks the focus before anyone has played.
        if navigation.is_playing() && seating.last_used.is_some() && !is_watched {
            navigation.open(Menu::Pause);
        }
    }
}
