//! The desktop's field for a line of text. A page has a form of its own.

use bevy_egui::egui::{Id, Key, Margin, Rect, TextEdit, vec2};

use super::Screen;
use super::theme::{self, DESK, TEXT};
use crate::navigation::MenuInput;

/// Paints the field at the top of `room`, and gives what is left. Enter takes the menu's first row.
pub(super) fn paint(screen: &mut Screen, room: Rect, text: &mut String, most_chars: usize) -> Rect {
    let (own, rest) = room.split_top_bottom_at_y(room.top() + 56.0);
    let mut ui = screen.easel.ui(own.shrink2(vec2(0.0, 4.0)), Id::new("question"));
    let field = TextEdit::singleline(text)
        .char_limit(most_chars)
        .font(theme::mono(20.0))
        .text_color(TEXT)
        .background_color(DESK)
        .margin(Margin::symmetric(16, 10))
        .desired_width(f32::INFINITY);
    let response = ui.add(field);
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        screen.navigation.focus(0);
        screen.send(MenuInput::Accept);
    }
    // Only now, so that the key that opened the question is not typed into it.
    if !response.has_focus() {
        response.request_focus();
    }
    rest
}
