//! The frame round every menu, with its title and its keys.

use arcade_devices::Button;
use bevy_egui::egui::{Align2, Color32, Rect, Sense, Vec2, vec2};

use super::Screen;
use super::help::{self, Hint};
use super::list::ROW_HEIGHT;
use super::theme::{self, OUTLINE, PANEL, TEXT};
use crate::navigation::Menu;

const TITLE_HEIGHT: f32 = 72.0;

/// Of a frame that holds this many rows and nothing else.
pub(super) fn frame_height(rows: usize) -> f32 {
    TITLE_HEIGHT + rows as f32 * ROW_HEIGHT + 12.0
}

fn has_hints(screen: &Screen) -> bool {
    !screen.seating.is_touch() && screen.rect().height() >= 460.0
}

/// Gives the room below the title, and whether there was a click outside.
pub(super) fn paint_frame(screen: &Screen, most_room: Vec2, title: &str) -> (Rect, bool) {
    let window = screen.rect();
    let room = Rect::from_min_max(
        window.min + vec2(10.0, 10.0),
        window.max - vec2(10.0, if has_hints(screen) { 68.0 } else { 10.0 }),
    );
    let panel = Rect::from_center_size(room.center(), room.size().min(most_room));
    let is_dismissed = screen.easel.sense(window, "behind the menu", Sense::click()).clicked();
    screen.easel.sense(panel, "menu", Sense::click());
    paint_panel(screen, panel, title);
    (
        Rect { min: panel.min + vec2(16.0, TITLE_HEIGHT), max: panel.max - vec2(16.0, 10.0) },
        is_dismissed,
    )
}

/// Writes `note` at the top of `room`, and gives what is left.
pub(super) fn paint_note(screen: &Screen, room: Rect, note: &str, color: Color32) -> Rect {
    let (at, width) = (room.min + vec2(18.0, 0.0), room.width() - 36.0);
    let text =
        screen.easel.brush().paragraph(at, Align2::LEFT_TOP, note, theme::body(16.0), color, width);
    screen.easel.say_note(note);
    // Two lines at least, so that rows stay under the mouse as the note changes.
    room.with_min_y(text.bottom().max(room.top() + 40.0) + 10.0)
}

fn paint_panel(screen: &Screen, panel: Rect, title: &str) {
    let Some((menu, _)) = screen.navigation.menu() else { return };
    let brush = screen.easel.brush();
    // The monitor's settings are judged by looking at the picture.
    let dimming = if menu == Menu::Monitor { 0 } else { 236 };
    brush.rect_filled(screen.rect(), 0.0, Color32::from_black_alpha(dimming));
    brush.shadow(panel, 18.0, 12.0);
    brush.slab(panel, 18.0, PANEL, OUTLINE);
    brush.dot_text(
        panel.center_top() + vec2(0.0, TITLE_HEIGHT / 2.0 + 2.0),
        Align2::CENTER_CENTER,
        title,
        ((panel.width() - 40.0) / arcade_devices::font::width(title).max(1) as f32).min(4.0),
        TEXT,
    );
    screen.easel.say_title(title);
    if !has_hints(screen) {
        return;
    }
    let strip = Rect { min: screen.rect().left_bottom() - vec2(0.0, 64.0), ..screen.rect() };
    brush.rect_filled(strip, 0.0, Color32::from_black_alpha(236));
    if screen.navigation.is_asking_for_text() {
        return help::paint(&brush, screen.rect(), &[Hint::pause(&screen.seating, "Cancel")]);
    }
    let mut hints = vec![
        Hint::buttons(&screen.seating, &[Button::Up, Button::Down], "Choose"),
        Hint::buttons(&screen.seating, &[Button::A], "Select"),
    ];
    if screen.rect().width() > 500.0
        && matches!(
            menu,
            Menu::Settings
                | Menu::Comfort
                | Menu::Controls
                | Menu::Monitor
                | Menu::GameOptions
                | Menu::Devices(_)
        )
    {
        hints.push(Hint::buttons(&screen.seating, &[Button::Left, Button::Right], "Change"));
    }
    hints.push(Hint::buttons(&screen.seating, &[Button::B], "Back"));
    help::paint(&brush, screen.rect(), &hints);
}
