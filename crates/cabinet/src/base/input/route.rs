//! Decides what each press does: steer the game, work the menus, or run a shortcut.

use std::time::Duration;

use arcade_machine::Wanted;
use bevy::input::keyboard::KeyboardFocusLost;

use super::{CapturedPress, Flip, Function, GameButtons, Held, Remotes, Switch};
use crate::base::menu::Press;
use crate::base::prelude::*;

const REPEAT_AFTER: Duration = Duration::from_millis(450);
const REPEAT_EVERY: Duration = Duration::from_millis(130);

pub(super) fn plugin(app: &mut App) {
    let route = (route_flips, repeat_in_menus, release_keys_when_away);
    app.init_resource::<Repeat>().add_systems(Update, route.chain().in_set(CabinetSystems::Route));
}

/// The direction that is being held in a menu, and the time until it repeats.
#[derive(Resource, Default)]
struct Repeat(Option<(Switch, MenuInput, Duration)>);

/// Routes the flips one at a time, because each press can change where the next one goes.
fn route_flips(mut flips: MessageReader<Flip>, mut commands: Commands) {
    for &flip in flips.read() {
        commands.run_system_cached_with(route_flip, flip);
        commands.run_system_cached(report_buttons);
    }
    // This reports a button that was released during a pause, once play resumes.
    commands.run_system_cached(report_buttons);
}

fn route_flip(
    In(Flip { switch, down }): In<Flip>,
    mut held: ResMut<Held>,
    mut navigation: Navigation,
    mut seating: ResMut<Seating>,
    mut remotes: ResMut<Remotes>,
    mut repeat: ResMut<Repeat>,
    mut commands: Commands,
) {
    if !down {
        held.0.retain(|&(other, _)| other != switch);
        repeat.0.take_if(|(repeating, ..)| *repeating == switch);
        return;
    }
    if std::mem::take(&mut navigation.menus.is_capturing_press) {
        return commands.trigger(CapturedPress(switch));
    }
    let is_new = held.0.iter().all(|&(other, _)| other != switch);
    let Some((seat, function)) = seating.binding(switch).filter(|_| is_new) else { return };
    let has_two_buttons = seating.is_on_two_button_board(switch);
    let picks_digits = seating.wanted[seat] == Wanted::Digits && !has_two_buttons;
    let for_game = match function {
        Function::Console(_) if !navigation.is_playing() => None,
        Function::Console(button) if picks_digits => remotes.press(seat, button),
        Function::Console(button) => Some(button),
        Function::Pause | Function::Rewind | Function::Shortcut(_) => None,
    };
    held.0.push((switch, for_game.map(|button| (seat, button))));
    seating.last_used = switch.controller().or(seating.last_used);

    if let Function::Shortcut(shortcut) = function {
        commands.queue(shortcut);
    } else if let Some(input) = function.in_menus() {
        // With only two buttons, B moves down a menu's rows, or through all of the launcher's cards.
        let is_at_launcher = !navigation.is_in_game() && navigation.menus.top().is_none();
        let input = match input {
            MenuInput::Back if has_two_buttons && is_at_launcher => MenuInput::Right,
            MenuInput::Back if has_two_buttons => MenuInput::Down,
            input => input,
        };
        let repeats = input.step().is_some() && !navigation.is_live();
        repeat.0 = repeats.then_some((switch, input, REPEAT_AFTER));
        commands.queue(input);
    }
}

fn report_buttons(navigation: Navigation, held: Res<Held>, mut buttons: ResMut<GameButtons>) {
    if navigation.is_playing() {
        report(&held, &mut buttons);
    }
}

fn report(held: &Held, buttons: &mut GameButtons) {
    for (seat, latch) in buttons.0.iter_mut().enumerate() {
        let in_game = held.0.iter().filter_map(|&(_, in_game)| in_game);
        let own = in_game.filter(|&(owner, _)| owner == seat);
        latch.report(own.map(|(_, button)| button).collect());
    }
}

fn repeat_in_menus(time: Res<Time>, mut repeat: ResMut<Repeat>, mut commands: Commands) {
    let Some((_, input, wait)) = &mut repeat.0 else { return };
    // The first frame after an idle sleep is long, and that time must not count as holding the key.
    *wait = wait.saturating_sub(time.delta().min(REPEAT_EVERY));
    if wait.is_zero() {
        *wait = REPEAT_EVERY;
        commands.queue(Press { input: *input, is_repeat: true });
    }
}

/// Releases the keys when the window loses the focus, since it will get no key-up events for them.
fn release_keys_when_away(
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut held: ResMut<Held>,
    mut repeat: ResMut<Repeat>,
    mut buttons: ResMut<GameButtons>,
) {
    if focus_lost.read().count() > 0 {
        held.0.retain(|(switch, _)| switch.gamepad().is_some() || switch.controller().is_none());
        repeat.0 = None;
        report(&held, &mut buttons);
    }
}
