//! Divides the window among the parts of the level editor.

use bevy_egui::egui::Rect;

use super::super::actions::{BAR_CONTROLS, TOOL_CONTROLS, ZOOM_CONTROLS};
use crate::base::paint::workbench::{
    BUTTON_HEIGHT, GAP, MARGIN, cells, take_bottom, take_left, take_right, take_top,
};

const STATUS_HEIGHT: f32 = 40.0;
const GROUP_HEIGHT: f32 = 37.0;
const TOOLS_WIDTH: f32 = 72.0;
const MAX_STAMP_HEIGHT: f32 = 76.0;
/// The number of stamps that each group has room for, unless it has more.
const USUAL_STAMP_COUNT: usize = 12;
/// The share of the top bar that the level's name takes.
const NAME_SHARE: f32 = 0.34;

pub(super) struct Layout {
    top_bar: Rect,
    tools: Rect,
    zoom: Rect,
    groups: Rect,
    stamps: Rect,
    is_upright: bool,
    pub(super) status: Rect,
    pub(super) map: Rect,
}

impl Layout {
    pub(super) fn of(window: Rect) -> Self {
        let mut room = window.shrink(MARGIN);
        let is_upright = room.width() <= room.height();
        let top_bar = take_top(&mut room, BUTTON_HEIGHT);
        let (tools, groups, stamps);
        if is_upright {
            // Everything that a thumb presses often is below the level.
            stamps = take_bottom(&mut room, 2.0 * BUTTON_HEIGHT + GAP);
            groups = take_bottom(&mut room, GROUP_HEIGHT);
            tools = take_bottom(&mut room, BUTTON_HEIGHT);
        } else {
            let side_width = (room.width() / 5.0).clamp(150.0, 230.0);
            let mut side = take_right(&mut room, side_width);
            groups = take_top(&mut side, 3.0 * GROUP_HEIGHT + 2.0 * GAP);
            stamps = side.with_max_y(side.bottom().min(side.top() + 4.0 * MAX_STAMP_HEIGHT));
            let column = take_left(&mut room, TOOLS_WIDTH);
            let tools_height = TOOL_CONTROLS.len() as f32 * (BUTTON_HEIGHT + GAP);
            tools = column.with_max_y(column.bottom().min(column.top() + tools_height));
        }
        let mut status = take_top(&mut room, STATUS_HEIGHT);
        let zoom = take_right(&mut status, 2.0 * STATUS_HEIGHT + GAP);
        Self { top_bar, tools, zoom, groups, stamps, is_upright, status, map: room }
    }

    /// Returns the places of the top bar's buttons, the tools and then the zoom's buttons.
    pub(super) fn buttons(&self) -> Vec<Rect> {
        let mut bar = self.top_bar;
        let mut places = vec![take_left(&mut bar, self.top_bar.width() * NAME_SHARE)];
        places.extend(cells(bar, BAR_CONTROLS.len() - 1, 1, GAP));
        let tool_columns = if self.is_upright { TOOL_CONTROLS.len() } else { 1 };
        places.extend(grid(self.tools, TOOL_CONTROLS.len(), tool_columns));
        places.extend(cells(self.zoom, ZOOM_CONTROLS.len(), 1, GAP));
        places
    }

    pub(super) fn groups(&self, count: usize) -> Vec<Rect> {
        grid(self.groups, count, if self.is_upright { count } else { 2 })
    }

    pub(super) fn stamps(&self, count: usize) -> Vec<Rect> {
        grid(self.stamps, count.max(USUAL_STAMP_COUNT), if self.is_upright { 6 } else { 3 })
    }
}

fn grid(room: Rect, count: usize, columns: usize) -> Vec<Rect> {
    cells(room, columns, count.div_ceil(columns), GAP)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Pos2, vec2};

    use super::*;

    #[test]
    fn in_every_window_the_parts_are_apart_and_large_enough_for_a_finger() {
        // These sizes are in points. The zoom never gives less room than the last two.
        for (width, height) in [(1138, 640), (914, 686), (446, 964), (700, 400), (350, 620)] {
            let window = Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32));
            let layout = Layout::of(window);
            let others = vec![layout.status, layout.map];
            let parts = [layout.buttons(), layout.groups(5), layout.stamps(12), others].concat();
            assert!(layout.map.size().min_elem() >= 280.0, "{window:?}");
            for (index, part) in parts.iter().enumerate() {
                assert!(window.contains_rect(*part) && part.size().min_elem() >= 36.0, "{part:?}");
                assert!(parts[..index].iter().all(|other| !other.intersects(*part)), "{part:?}");
            }
        }
    }
}
