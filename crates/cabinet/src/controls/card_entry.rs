//! A card's number, typed by hand or by a USB reader.

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::bindings::digit_on;

/// As many as an inputs file takes.
const MAX_CHARS: usize = 64;

#[derive(Resource, Default)]
pub(crate) struct CardEntry {
    pub(crate) text: String,
}

impl CardEntry {
    /// Says whether the key went into the number. Until a hex digit begins one, the other keys
    /// keep their usual jobs.
    pub(super) fn take_key(&mut self, key: &KeyboardInput, submit: impl FnOnce(String)) -> bool {
        // A reader presses the keys of a US layout, which give no digits on a French one.
        let digit = digit_on(key.key_code).and_then(|digit| char::from_digit(digit as u32, 10));
        let typed = digit.or_else(|| key.text.as_ref()?.chars().next());
        match (key.key_code, typed) {
            _ if self.text.is_empty() && !typed.is_some_and(|typed| typed.is_ascii_hexdigit()) => {
                return false;
            }
            (KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Tab, _) => {
                submit(std::mem::take(&mut self.text).trim().into())
            }
            (KeyCode::Backspace, _) => drop(self.text.pop()),
            (_, Some(typed)) if typed.is_ascii_alphanumeric() || " :-".contains(typed) => {
                self.text
                    .extend((self.text.len() < MAX_CHARS).then_some(typed.to_ascii_uppercase()));
            }
            _ => return false,
        }
        true
    }
}
