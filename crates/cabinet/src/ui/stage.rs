//! How a game's screen is divided between its console, its words and its controls.

use arcade_machine::Console;
use bevy_egui::egui::{Rect, vec2};

use super::MARGIN;

/// The least room beside a console in which the controls and the toolbar fit.
const SIDE_WIDTH: f32 = 140.0;
/// Below this there is no room for a header and a footer.
pub(super) const SHORT_HEIGHT: f32 = 560.0;
const STATUS_HEIGHT: f32 = 56.0;

pub(super) struct Needs<'a> {
    pub(super) console: Console,
    pub(super) players: usize,
    /// Of the help along the bottom.
    pub(super) footer_height: f32,
    /// How large a monitor's picture would be on a given stage.
    pub(super) monitor_scale: &'a dyn Fn(Rect) -> Option<f32>,
}

pub(super) struct Stage {
    pub(super) console: Rect,
    /// Whether the words go beside the console, which then has the whole height.
    pub(super) is_flanked: bool,
}

/// `room` is `window` less whatever touch controls and a replay's bar have taken.
pub(super) fn arrange(window: Rect, room: Rect, needs: &Needs) -> Stage {
    let between = |top: f32, bottom: f32, sides: f32| {
        Rect::from_min_max(room.min + vec2(sides, top), room.max - vec2(sides, bottom))
    };
    let is_narrowed = room.width() < window.width();
    let sides = if is_narrowed { 0.0 } else { SIDE_WIDTH };
    let (under_header, beside) =
        (between(76.0, needs.footer_height + 4.0, 0.0), between(0.0, 0.0, sides));
    let is_flanked = is_narrowed
        || window.height() < SHORT_HEIGHT
        || needs.console == Console::Vga
            && (needs.monitor_scale)(beside) > (needs.monitor_scale)(under_header);
    let console = match needs.console {
        Console::Vga | Console::Profeball if is_flanked => beside,
        Console::T3 if is_flanked => between(12.0, STATUS_HEIGHT + 12.0, sides),
        _ if is_flanked => between(4.0, STATUS_HEIGHT - 16.0, sides),
        Console::Vga => under_header,
        // One ball is round enough to rise between the title and the toolbar.
        Console::Profeball if needs.players == 1 && room.width() > room.height() + 200.0 => {
            Rect { min: room.min + vec2(0.0, 8.0), ..under_header }
        }
        Console::Profeball => under_header,
        Console::CircuitPlayground => between(104.0, needs.footer_height + 54.0, MARGIN / 2.0),
        // It does not follow the help, or the console would change size from one screen to the next.
        _ => {
            let footer = if room.width() < 860.0 { 220.0 } else { 150.0 };
            between(104.0, footer, MARGIN / 2.0)
        }
    };
    Stage { console, is_flanked }
}
