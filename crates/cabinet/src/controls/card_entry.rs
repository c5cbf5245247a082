//! A card's number, typed by hand or by a USB reader.

use arcade_devices::{InputEvent, Seat};
use arcade_machine::Wanted;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::bindings::digit_on;
use super::{GameEvents, Seating};
use crate::platform;

/// As many as an inputs file takes.
const MAX_CHARS: usize = 64;

#[derive(Resource, Default)]
pub(crate) struct CardEntry {
    pub(crate) text: String,
    pub(super) is_form_open: bool,
}

impl CardEntry {
    /// Only a page's form brings up a phone's keyboard.
    pub(crate) fn open_form(&mut self) {
        platform::ask("Card", "Type its UID, such as 0A 1B 2C 3D.", "", MAX_CHARS, false);
        self.is_form_open = true;
    }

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
            (_, Some(typed)) if is_typable(typed) => {
                self.text
                    .extend((self.text.len() < MAX_CHARS).then_some(typed.to_ascii_uppercase()));
            }
            _ => return false,
        }
        true
    }
}

fn is_typable(character: char) -> bool {
    character.is_ascii_alphanumeric() || " :-".contains(character)
}

pub(super) fn read_form(
    seating: Res<Seating>,
    (mut entry, mut events): (ResMut<CardEntry>, ResMut<GameEvents>),
) {
    let Some(mut answer) = entry.is_form_open.then(platform::take_answer).flatten() else { return };
    entry.is_form_open = false;
    answer.retain(is_typable);
    let card = answer.trim().to_ascii_uppercase();
    if let Some(seat) = seating.wanting(Wanted::Card).next().filter(|_| !card.is_empty()) {
        events.0.push((Seat(seat), InputEvent::Card(card)));
    }
}
