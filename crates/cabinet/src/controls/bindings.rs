//! Which key or pad button does what. The on-screen help is made from these same tables.

use arcade_devices::Button;
use bevy::prelude::*;

use crate::navigation::{Action, MenuInput};
use crate::save::Preference;

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    /// By position, so that A and B are neighbours on any keyboard layout.
    Key(KeyCode),
    Pad(Entity, GamepadButton),
    /// The left stick, pushed as if it were this button of the direction pad.
    Stick(Entity, GamepadButton),
    /// A button on the face of a seat's console, under the mouse.
    Face(usize, Button),
    /// A button of a real board.
    Board(Entity, Button),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Console(Button),
    Pause,
    Shortcut(Action),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Controller {
    #[default]
    Keyboard,
    Gamepad,
}

use Function::{Console, Pause, Shortcut};

/// The help shows the first key of each function.
pub(crate) const KEYS: &[(KeyCode, &str, Function)] = &[
    (KeyCode::ArrowLeft, "←", Console(Button::Left)),
    (KeyCode::ArrowRight, "→", Console(Button::Right)),
    (KeyCode::ArrowUp, "↑", Console(Button::Up)),
    (KeyCode::ArrowDown, "↓", Console(Button::Down)),
    (KeyCode::KeyZ, "Z", Console(Button::A)),
    (KeyCode::KeyX, "X", Console(Button::B)),
    (KeyCode::KeyC, "C", Console(Button::X)),
    (KeyCode::Enter, "Enter", Console(Button::Start)),
    (KeyCode::Escape, "Esc", Pause),
    (KeyCode::KeyM, "M", Shortcut(Action::Step(Preference::Sound, 1))),
    (KeyCode::F2, "F2", Shortcut(Action::Edit)),
    (KeyCode::F11, "F11", Shortcut(Action::ToggleFullscreen)),
    (KeyCode::KeyA, "A", Console(Button::Left)),
    (KeyCode::KeyD, "D", Console(Button::Right)),
    (KeyCode::KeyW, "W", Console(Button::Up)),
    (KeyCode::KeyS, "S", Console(Button::Down)),
    (KeyCode::Space, "Space", Console(Button::A)),
    (KeyCode::NumpadEnter, "Enter", Console(Button::Start)),
];

/// When several players share the keyboard: the key, its label, its seat and its button. The first
/// player keeps the arrows.
pub(crate) const SHARED_KEYS: &[(KeyCode, &str, usize, Button)] = &[
    (KeyCode::Comma, ",", 0, Button::A),
    (KeyCode::Period, ".", 0, Button::B),
    (KeyCode::Slash, "/", 0, Button::X),
    (KeyCode::KeyA, "A", 1, Button::Left),
    (KeyCode::KeyD, "D", 1, Button::Right),
    (KeyCode::KeyW, "W", 1, Button::Up),
    (KeyCode::KeyS, "S", 1, Button::Down),
    (KeyCode::KeyF, "F", 1, Button::A),
    (KeyCode::KeyG, "G", 1, Button::B),
    (KeyCode::KeyH, "H", 1, Button::X),
    (KeyCode::KeyJ, "J", 2, Button::Left),
    (KeyCode::KeyL, "L", 2, Button::Right),
    (KeyCode::KeyI, "I", 2, Button::Up),
    (KeyCode::KeyK, "K", 2, Button::Down),
    (KeyCode::KeyU, "U", 2, Button::A),
    (KeyCode::KeyO, "O", 2, Button::B),
    (KeyCode::KeyP, "P", 2, Button::X),
    (KeyCode::Numpad4, "4", 3, Button::Left),
    (KeyCode::Numpad6, "6", 3, Button::Right),
    (KeyCode::Numpad8, "8", 3, Button::Up),
    (KeyCode::Numpad5, "5", 3, Button::Down),
    (KeyCode::Numpad1, "1", 3, Button::A),
    (KeyCode::Numpad2, "2", 3, Button::B),
    (KeyCode::Numpad3, "3", 3, Button::X),
];

/// The top row's key and the keypad's, for each digit from 0.
pub(crate) const DIGIT_KEYS: [(KeyCode, KeyCode); 10] = [
    (KeyCode::Digit0, KeyCode::Numpad0),
    (KeyCode::Digit1, KeyCode::Numpad1),
    (KeyCode::Digit2, KeyCode::Numpad2),
    (KeyCode::Digit3, KeyCode::Numpad3),
    (KeyCode::Digit4, KeyCode::Numpad4),
    (KeyCode::Digit5, KeyCode::Numpad5),
    (KeyCode::Digit6, KeyCode::Numpad6),
    (KeyCode::Digit7, KeyCode::Numpad7),
    (KeyCode::Digit8, KeyCode::Numpad8),
    (KeyCode::Digit9, KeyCode::Numpad9),
];

pub(crate) const PAD_BUTTONS: &[(GamepadButton, &str, Function)] = &[
    (GamepadButton::DPadLeft, "←", Console(Button::Left)),
    (GamepadButton::DPadRight, "→", Console(Button::Right)),
    (GamepadButton::DPadUp, "↑", Console(Button::Up)),
    (GamepadButton::DPadDown, "↓", Console(Button::Down)),
    (GamepadButton::South, "A", Console(Button::A)),
    (GamepadButton::East, "B", Console(Button::B)),
    (GamepadButton::West, "X", Console(Button::X)),
    (GamepadButton::Start, "Start", Console(Button::Start)),
    (GamepadButton::Select, "Select", Pause),
    (GamepadButton::Mode, "Home", Pause),
];

pub(super) fn digit_on(key: KeyCode) -> Option<usize> {
    DIGIT_KEYS.iter().position(|&(top_row, keypad)| key == top_row || key == keypad)
}

impl Switch {
    pub(super) fn function(self) -> Option<Function> {
        match self {
            Self::Key(key) => match digit_on(key) {
                Some(digit) => Some(Console(Button::DIGITS[digit])),
                None => KEYS.iter().find(|row| row.0 == key).map(|row| row.2),
            },
            Self::Pad(_, button) | Self::Stick(_, button) => {
                PAD_BUTTONS.iter().find(|row| row.0 == button).map(|row| row.2)
            }
            Self::Face(_, button) | Self::Board(_, button) => Some(Console(button)),
        }
    }

    pub(super) fn gamepad(self) -> Option<Entity> {
        match self {
            Self::Pad(gamepad, _) | Self::Stick(gamepad, _) => Some(gamepad),
            Self::Key(_) | Self::Face(..) | Self::Board(..) => None,
        }
    }
}

impl Function {
    /// What it means while a menu or the launcher has the buttons.
    pub(super) fn in_menus(self) -> Option<MenuInput> {
        Some(match self {
            Console(Button::Left) => MenuInput::Left,
            Console(Button::Right) => MenuInput::Right,
            Console(Button::Up) => MenuInput::Up,
            Console(Button::Down) => MenuInput::Down,
            Console(Button::A | Button::Start) => MenuInput::Accept,
            Console(Button::B) => MenuInput::Back,
            Console(Button::X) => MenuInput::PlayTogether,
            Pause => MenuInput::Pause,
            _ => return None,
        })
    }

    /// What is printed on the key or button that does this.
    pub(crate) fn label(self, controller: Controller) -> Option<&'static str> {
        match controller {
            Controller::Keyboard => KEYS.iter().find(|row| row.2 == self).map(|row| row.1),
            Controller::Gamepad => PAD_BUTTONS.iter().find(|row| row.2 == self).map(|row| row.1),
        }
    }
}
