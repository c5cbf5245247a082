//! Divides the window among the parts of the sprite editor.

use bevy_egui::egui::Rect;

use super::super::actions::{FILE_CONTROLS, FRAME_CONTROLS, TOOL_CONTROLS};
use crate::base::paint::workbench::{
    BUTTON_HEIGHT, GAP, MARGIN, cells, take_bottom, take_left, take_right, take_top,
};

const USAGE_HEIGHT: f32 = 20.0;
const STRIP_HEIGHT: f32 = 52.0;
const TOOLS_WIDTH: f32 = 140.0;
/// The share of the top bar that the name takes.
const NAME_SHARE: f32 = 0.34;

pub(super) struct Layout {
    top_bar: Rect,
    tools: Rect,
    /// The number of rows in which the tools' buttons stand.
    tool_rows: usize,
    frame_buttons: Rect,
    pub(super) usage: Rect,
    pub(super) grid: Rect,
    pub(super) palette: Rect,
    pub(super) strip: Rect,
    pub(super) preview: Rect,
}

impl Layout {
    pub(super) fn of(window: Rect) -> Self {
        let room = window.shrink(MARGIN);
        if room.width() > room.height() { Self::wide(room) } else { Self::upright(room) }
    }

    /// Puts the tools to the left of the grid, the colours to its right and the frames below it.
    fn wide(mut room: Rect) -> Self {
        let palette_width = (room.width() / 4.0).min(220.0);
        let palette = take_right(&mut room, palette_width);
        let top_bar = take_top(&mut room, BUTTON_HEIGHT);
        let usage = take_top(&mut room, USAGE_HEIGHT);
        let mut strip = take_bottom(&mut room, STRIP_HEIGHT);
        let buttons_width = (strip.width() * 0.55).min(400.0);
        let frame_buttons = take_right(&mut strip, buttons_width);
        let mut side = take_left(&mut room, TOOLS_WIDTH);
        let tools = take_top(&mut side, 4.0 * BUTTON_HEIGHT + 3.0 * GAP);
        let preview = side.with_max_y(side.bottom().min(side.top() + TOOLS_WIDTH));
        let grid = room;
        Self { top_bar, tools, tool_rows: 4, frame_buttons, usage, grid, palette, strip, preview }
    }

    /// Puts the tools, the colours and the frames below the grid, where a thumb can reach them.
    fn upright(mut room: Rect) -> Self {
        let top_bar = take_top(&mut room, BUTTON_HEIGHT);
        let usage = take_top(&mut room, USAGE_HEIGHT);
        let frame_buttons = take_bottom(&mut room, BUTTON_HEIGHT);
        let mut strip = take_bottom(&mut room, STRIP_HEIGHT);
        let preview = take_right(&mut strip, 1.5 * STRIP_HEIGHT);
        let palette_height = (room.height() * 0.3).min(220.0);
        let palette = take_bottom(&mut room, palette_height);
        let tools = take_bottom(&mut room, BUTTON_HEIGHT);
        let grid = room;
        Self { top_bar, tools, tool_rows: 1, frame_buttons, usage, grid, palette, strip, preview }
    }

    /// Returns the places of the file's buttons, Done, the tools and then the frames' buttons.
    pub(super) fn buttons(&self) -> Vec<Rect> {
        let mut bar = self.top_bar;
        let mut places = vec![take_left(&mut bar, self.top_bar.width() * NAME_SHARE)];
        // The name has its own place, which leaves one of these for Done.
        places.extend(cells(bar, FILE_CONTROLS.len(), 1, GAP));
        places.extend(cells(self.tools, TOOL_CONTROLS.len() / self.tool_rows, self.tool_rows, GAP));
        places.extend(cells(self.frame_buttons, FRAME_CONTROLS.len(), 1, GAP));
        places
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Pos2, vec2};

    use super::*;

    #[test]
    fn in_every_window_the_parts_are_apart_and_large_enough_to_use() {
        // These sizes are in points. The zoom never gives less room than the last two.
        for (width, height) in [(1138, 640), (914, 686), (446, 964), (700, 400), (350, 620)] {
            let window = Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32));
            let layout = Layout::of(window);
            let mut parts = layout.buttons();
            parts.extend([layout.grid, layout.palette, layout.strip, layout.preview]);
            assert!(layout.grid.size().min_elem() >= 240.0, "{window:?}");
            for (index, part) in parts.iter().enumerate() {
                assert!(window.contains_rect(*part) && part.size().min_elem() >= 36.0, "{part:?}");
                assert!(parts[..index].iter().all(|other| !other.intersects(*part)), "{part:?}");
            }
        }
    }
}
