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
    /// Whether that help gives way to a larger picture.
    pub(super) is_help_spare: bool,
    /// How large a monitor's picture would be on a given stage.
    pub(super) monitor_scale: &'a dyn Fn(Rect) -> Option<f32>,
}

pub(super) struct Stage {
    pub(super) console: Rect,
    /// Whether the words go beside the console, which then has the whole height.
    pub(super) is_flanked: bool,
    pub(super) has_help: bool,
}

/// `room` is `window` less whatever touch controls and a replay's bar have taken.
pub(super) fn arrange(window: Rect, room: Rect, needs: &Needs) -> Stage {
    let [helped, bare] = [true, false].map(|has_help| divide(window, room, needs, has_help));
    let whole_scale = |stage: &Stage| (needs.monitor_scale)(stage.console).map(f32::floor);
    let may_drop_help = needs.is_help_spare && needs.console == Console::Vga;
    if may_drop_help && whole_scale(&bare) > whole_scale(&helped) { bare } else { helped }
}

fn divide(window: Rect, room: Rect, needs: &Needs, has_help: bool) -> Stage {
    let footer_height = if has_help { needs.footer_height } else { 0.0 };
    let between = |top: f32, bottom: f32, sides: f32| {
        Rect::from_min_max(room.min + vec2(sides, top), room.max - vec2(sides, bottom))
    };
    let is_narrowed = room.width() < window.width();
    let sides = if is_narrowed { 0.0 } else { SIDE_WIDTH };
    let (under_header, beside) =
        (between(76.0, footer_height + 4.0, 0.0), between(0.0, 0.0, sides));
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
        Console::CircuitPlayground => between(104.0, footer_height + 54.0, MARGIN / 2.0),
        // It does not follow the help, or the console would change size from one screen to the next.
        _ => {
            let footer = if room.width() < 860.0 { 220.0 } else { 150.0 };
            between(104.0, footer, MARGIN / 2.0)
        }
    };
    Stage { console, is_flanked, has_help }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::Pos2;

    use super::*;

    #[test]
    fn spare_help_gives_way_only_to_a_whole_step_of_scale() {
        let scale = |stage: Rect| Some((stage.size() / vec2(320.0, 240.0)).min_elem().floor());
        for (height, is_help_spare, expected) in
            [(580.0, true, (2.0, false)), (580.0, false, (1.0, true)), (700.0, true, (2.0, true))]
        {
            let window = Rect::from_min_size(Pos2::ZERO, vec2(800.0, height));
            let needs = Needs {
                console: Console::Vga,
                players: 1,
                footer_height: 50.0,
                is_help_spare,
                monitor_scale: &scale,
            };
            let stage = arrange(window, window, &needs);
            assert_eq!((scale(stage.console).unwrap(), stage.has_help), expected);
        }
    }
}
