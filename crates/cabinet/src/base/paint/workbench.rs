//! What the editors that fill the window share: dividing it up, their buttons and their undo keys.

use bevy_egui::egui::{Align2, InputState, Key, Modifiers, Rect, Sense, vec2};

use super::Canvas;
use super::theme::{self, AMBER, DESK, MUTED, OUTLINE, PANEL, RAISED, TEAL, TEXT};

/// The space between two neighbouring parts or buttons.
pub(crate) const GAP: f32 = 5.0;
/// The space at the window's edge.
pub(crate) const MARGIN: f32 = 8.0;
pub(crate) const BUTTON_HEIGHT: f32 = 44.0;
pub(crate) const TEXT_SIZE: f32 = 16.0;

#[derive(Clone, Copy)]
pub(crate) enum ButtonLook {
    Plain,
    /// The button that finishes the work, or tries it out.
    Main,
    /// The tool that is in use.
    Chosen,
    /// A button that shows the name of the work.
    Name,
    /// A button that would do nothing just now.
    Idle,
}

/// Covers the whole window with an editor's desk, and returns the window.
pub(crate) fn paint_desk(canvas: &Canvas, title: &str) -> Rect {
    let window = canvas.easel.context.viewport_rect();
    canvas.easel.sense(window, ("desk", title), Sense::click_and_drag());
    canvas.easel.brush().rect_filled(window, 0.0, DESK);
    canvas.easel.say_title(title);
    window
}

/// Paints the button for the page's row with this `label`, and says whether it was clicked.
pub(crate) fn paint_button(
    canvas: &Canvas,
    rect: Rect,
    label: &str,
    text: &str,
    look: ButtonLook,
) -> bool {
    // The clickable area includes the gap between buttons, since a finger often lands there.
    let response = canvas.easel.clickable(rect.expand(GAP / 2.0), ("workbench", label), label);
    let focused_row = canvas.content.rows.get(canvas.navigation.menus.focus());
    let is_focused = focused_row.is_some_and(|row| row.label == label);
    if is_focused {
        canvas.easel.say_focused(response.id);
    }
    let (fill, ink) = match look {
        ButtonLook::Plain => (RAISED, TEXT),
        ButtonLook::Main => (TEAL, DESK),
        ButtonLook::Chosen => (AMBER, DESK),
        ButtonLook::Name => (RAISED, AMBER),
        ButtonLook::Idle => (PANEL, theme::shade(MUTED, -0.4)),
    };
    let brush = canvas.easel.brush();
    brush.slab(rect, 8.0, fill, if response.hovered() || is_focused { TEXT } else { OUTLINE });
    let font = theme::body(TEXT_SIZE);
    brush.fitted_label(rect.center(), Align2::CENTER_CENTER, text, font, ink, rect.width() - 4.0);
    response.clicked()
}

/// Returns `undo` or `redo` if its keys have just been pressed.
pub(crate) fn take_undo_keys<T>(canvas: &Canvas, undo: T, redo: T) -> Option<T> {
    let take = |modifiers, key| {
        canvas.easel.context.input_mut(|input: &mut InputState| input.consume_key(modifiers, key))
    };
    // Redo is first, since Ctrl+Shift+Z also matches Ctrl+Z.
    if take(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || take(Modifiers::COMMAND, Key::Y) {
        return Some(redo);
    }
    take(Modifiers::COMMAND, Key::Z).then_some(undo)
}

/// Divides `room` into equal cells that are `gap` apart, and returns them row by row.
pub(crate) fn cells(room: Rect, columns: usize, rows: usize, gap: f32) -> Vec<Rect> {
    let pitch = (room.size() + vec2(gap, gap)) / vec2(columns as f32, rows as f32);
    let cell = |index: usize| {
        let corner = room.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(corner, pitch - vec2(gap, gap))
    };
    (0..columns * rows).map(cell).collect()
}

/// Cuts a strip off the top of `room`, and returns it.
pub(crate) fn take_top(room: &mut Rect, height: f32) -> Rect {
    let taken = room.with_max_y(room.top() + height);
    room.min.y += height + GAP;
    taken
}

/// Cuts a strip off the bottom of `room`, and returns it.
pub(crate) fn take_bottom(room: &mut Rect, height: f32) -> Rect {
    let taken = room.with_min_y(room.bottom() - height);
    room.max.y -= height + GAP;
    taken
}

/// Cuts a column off the left of `room`, and returns it.
pub(crate) fn take_left(room: &mut Rect, width: f32) -> Rect {
    let taken = room.with_max_x(room.left() + width);
    room.min.x += width + GAP;
    taken
}

/// Cuts a column off the right of `room`, and returns it.
pub(crate) fn take_right(room: &mut Rect, width: f32) -> Rect {
    let taken = room.with_min_x(room.right() - width);
    room.max.x -= width + GAP;
    taken
}
