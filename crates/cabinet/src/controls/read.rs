//! Turns the keyboard's and the gamepads' events into flips of switches, keeping their order.

use bevy::input::gamepad::GamepadEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::{Flip, Held, Switch};

/// A stick must go this far to press, and come back this far to release, so that it cannot chatter.
const STICK_PRESS: f32 = 0.6;
const STICK_RELEASE: f32 = 0.4;

pub(super) fn read_keyboard(
    mut events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut flips: MessageWriter<Flip>,
) {
    use KeyCode::{AltLeft, ControlLeft, ControlRight, SuperLeft, SuperRight};
    let is_system_shortcut =
        keys.any_pressed([ControlLeft, ControlRight, SuperLeft, SuperRight, AltLeft]);
    for event in events.read().filter(|event| !event.repeat) {
        let down = event.state.is_pressed() && !is_system_shortcut;
        flips.write(Flip { switch: Switch::Key(event.key_code), down });
    }
}

pub(super) fn read_gamepads(
    mut events: MessageReader<GamepadEvent>,
    held: Res<Held>,
    mut flips: MessageWriter<Flip>,
) {
    for event in events.read() {
        match event {
            GamepadEvent::Button(event) => {
                let switch = Switch::Pad(event.entity, event.button);
                flips.write(Flip { switch, down: event.state.is_pressed() });
            }
            GamepadEvent::Axis(event) => {
                let buttons = match event.axis {
                    GamepadAxis::LeftStickX => [GamepadButton::DPadLeft, GamepadButton::DPadRight],
                    GamepadAxis::LeftStickY => [GamepadButton::DPadDown, GamepadButton::DPadUp],
                    _ => continue,
                };
                for (button, push) in buttons.into_iter().zip([-event.value, event.value]) {
                    if !(STICK_RELEASE..STICK_PRESS).contains(&push) {
                        let switch = Switch::Stick(event.entity, button);
                        flips.write(Flip { switch, down: push >= STICK_PRESS });
                    }
                }
            }
            GamepadEvent::Connection(event) if event.disconnected() => {
                let on_pad =
                    held.0.iter().filter(|(switch, _)| switch.gamepad() == Some(event.gamepad));
                flips.write_batch(on_pad.map(|&(switch, _)| Flip { switch, down: false }));
            }
            GamepadEvent::Connection(_) => {}
        }
    }
}
