//! Sends each press to the game or to the menus, whichever has the buttons.

mod bindings;
mod read;

use std::time::Duration;

use arcade_devices::Buttons;
use arcade_machine::ButtonLatch;
use bevy::input::keyboard::KeyboardFocusLost;
use bevy::prelude::*;

use crate::CabinetSystems;
use crate::navigation::{Action, Menu, MenuInput, Navigation};
pub(crate) use bindings::{Controller, Function, Switch};
#[cfg(test)]
pub(crate) use bindings::{KEYS, PAD_BUTTONS};

const REPEAT_AFTER: Duration = Duration::from_millis(450);
const REPEAT_EVERY: Duration = Duration::from_millis(130);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Flip>()
        .init_resource::<Held>()
        .init_resource::<Controller>()
        .init_resource::<GameButtons>()
        .init_resource::<Repeat>()
        .add_systems(
            Update,
            (
                (read::read_keyboard, read::read_gamepads)
                    .chain()
                    .in_set(CabinetSystems::ReadControls),
                (route_flips, repeat_in_menus, let_go_when_away)
                    .chain()
                    .in_set(CabinetSystems::Route),
            ),
        );
}

/// A switch is down or up. It may have been so already.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Flip {
    pub(crate) switch: Switch,
    pub(crate) down: bool,
}

/// The switches that are down, and whether the game saw each go down. A press that closes a menu
/// does not also reach the game.
#[derive(Resource, Default)]
struct Held(Vec<(Switch, bool)>);

impl Held {
    fn game_buttons(&self) -> Buttons {
        let button = |&(switch, in_game): &(Switch, bool)| match switch.function() {
            Some(Function::Console(button)) if in_game => Some(button),
            _ => None,
        };
        self.0.iter().filter_map(button).collect()
    }
}

/// The player's buttons on their way to the game's ticks.
#[derive(Resource, Default)]
pub(crate) struct GameButtons(pub(crate) ButtonLatch);

/// The direction being held in a menu, and the time until it acts again.
#[derive(Resource, Default)]
struct Repeat(Option<(Switch, MenuInput, Duration)>);

fn route_flips(
    mut flips: MessageReader<Flip>,
    mut held: ResMut<Held>,
    mut buttons: ResMut<GameButtons>,
    mut navigation: ResMut<Navigation>,
    mut controller: ResMut<Controller>,
    mut repeat: ResMut<Repeat>,
    mut actions: MessageWriter<Action>,
) {
    for &Flip { switch, down } in flips.read() {
        let Some(function) = switch.function() else { continue };
        if !down {
            held.0.retain(|&(other, _)| other != switch);
            repeat.0.take_if(|(repeating, ..)| *repeating == switch);
        } else if held.0.iter().all(|&(other, _)| other != switch) {
            held.0.push((switch, navigation.is_playing()));
            *controller =
                if switch.gamepad().is_some() { Controller::Gamepad } else { Controller::Keyboard };
            if let Function::Shortcut(action) = function {
                actions.write(action);
            } else if let Some(input) = function.in_menus() {
                use MenuInput::{Down, Left, Right, Up};
                let repeats = matches!(input, Left | Right | Up | Down) && !navigation.is_playing();
                repeat.0 = repeats.then_some((switch, input, REPEAT_AFTER));
                actions.write_batch(navigation.handle(input));
            }
        }
        if navigation.is_playing() {
            buttons.0.report(held.game_buttons());
        }
    }
    // What was let go during a pause comes up now.
    if navigation.is_playing() {
        buttons.0.report(held.game_buttons());
    }
}

fn repeat_in_menus(
    time: Res<Time>,
    mut repeat: ResMut<Repeat>,
    mut navigation: ResMut<Navigation>,
    mut actions: MessageWriter<Action>,
) {
    let Some((_, input, wait)) = &mut repeat.0 else { return };
    *wait = wait.saturating_sub(time.delta());
    if wait.is_zero() {
        *wait = REPEAT_EVERY;
        // A held key that kept flipping a switch would be a nuisance.
        let repeated =
            navigation.handle(*input).filter(|action| matches!(action, Action::StepVolume(_)));
        actions.write_batch(repeated);
    }
}

/// A key let go in another window is never reported, and a game should not run on unwatched.
fn let_go_when_away(
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut held: ResMut<Held>,
    mut repeat: ResMut<Repeat>,
    mut navigation: ResMut<Navigation>,
) {
    if focus_lost.read().count() > 0 {
        held.0.retain(|(switch, _)| switch.gamepad().is_some());
        repeat.0 = None;
        if navigation.is_playing() {
            navigation.open(Menu::Pause);
        }
    }
}
