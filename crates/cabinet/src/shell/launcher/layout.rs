//! Divides the window among the launcher's parts, so that every console is in view at any size.

use bevy_egui::egui::{Rect, Vec2, pos2, vec2};

use crate::base::paint::MARGIN;

const GAP: f32 = 14.0;
const MAX_LARGE_CARD: Vec2 = vec2(300.0, 290.0);
pub(super) const SMALL_CARD_WIDTH: f32 = 236.0;
pub(super) const SMALL_CARD_STEP: f32 = SMALL_CARD_WIDTH + GAP;
const BUTTON_HEIGHT: f32 = 38.0;
/// A window that is narrower than this has two rows of large cards.
const MIN_WIDTH_FOR_ONE_ROW: f32 = 690.0;
/// A wide window that is lower than this has its buttons beside the logo, and no room for wires.
const MIN_ROOMY_HEIGHT: f32 = 600.0;

/// The heights that depend on the window's shape.
struct Spacing {
    /// The room above the board.
    header: f32,
    /// The room below the board.
    footer: f32,
    /// The room between the board's edge and the cards.
    padding: f32,
    small_height: f32,
    blurb_size: f32,
}

const NARROW: Spacing =
    Spacing { header: 134.0, footer: 92.0, padding: 12.0, small_height: 68.0, blurb_size: 17.0 };
const LOW: Spacing =
    Spacing { header: 76.0, footer: 44.0, padding: 10.0, small_height: 60.0, blurb_size: 15.0 };
const ROOMY: Spacing =
    Spacing { header: 112.0, footer: 108.0, padding: 42.0, small_height: 76.0, blurb_size: 20.0 };

pub(super) struct Layout {
    pub(super) buttons: Rect,
    pub(super) board: Rect,
    /// Whether the board's power rails are in view.
    pub(super) has_rails: bool,
    pub(super) large_cards: Vec<Rect>,
    /// The part of the row of small cards that is in view.
    pub(super) small_row: Rect,
    pub(super) blurb_size: f32,
}

impl Layout {
    pub(super) fn new(window: Rect, large_count: usize, has_small_cards: bool) -> Self {
        let is_narrow = window.width() < MIN_WIDTH_FOR_ONE_ROW;
        let is_low = !is_narrow && window.height() < MIN_ROOMY_HEIGHT;
        let has_rails = !is_narrow && !is_low;
        let Spacing { header, footer, padding, small_height, blurb_size } =
            match (is_narrow, is_low) {
                (true, _) => NARROW,
                (_, true) => LOW,
                _ => ROOMY,
            };
        let columns = if is_narrow { 2 } else { large_count.max(1) };
        let rows = large_count.div_ceil(columns).max(1);
        let grid = vec2(columns as f32, rows as f32);
        let side_margin = if has_rails { MARGIN } else { 12.0 };
        let room = Rect::from_min_max(
            window.min + vec2(side_margin, header + padding),
            window.max - vec2(side_margin, footer + padding),
        );
        let small_share = if has_small_cards { small_height + GAP } else { 0.0 };
        let large_room = room.size() - vec2(0.0, small_share) + Vec2::splat(GAP);
        let card = (large_room / grid - Vec2::splat(GAP)).min(MAX_LARGE_CARD).floor();
        let step = card + Vec2::splat(GAP);
        let size = step * grid - Vec2::splat(GAP) + vec2(0.0, small_share);
        let used = Rect::from_center_size(room.center(), size);

        let place = |index: usize| vec2((index % columns) as f32, (index / columns) as f32) * step;
        let board =
            Rect::from_x_y_ranges(window.x_range().expand(10.0), used.y_range().expand(padding));
        let (button_xs, button_y) = match (is_narrow, is_low) {
            (true, _) => (room.x_range(), board.top() - 28.0),
            (_, true) => {
                ((window.left() + 160.0..=window.right() - 222.0).into(), window.top() + 46.0)
            }
            _ => (room.x_range(), board.top() - 12.0),
        };
        let button_ys = button_y - BUTTON_HEIGHT / 2.0..=button_y + BUTTON_HEIGHT / 2.0;
        Self {
            buttons: Rect::from_x_y_ranges(button_xs, button_ys),
            board,
            has_rails,
            large_cards: (0..large_count)
                .map(|it| Rect::from_min_size(used.min + place(it), card))
                .collect(),
            small_row: Rect::from_min_max(
                pos2(used.left(), used.bottom() - small_height),
                used.max,
            ),
            blurb_size,
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::Pos2;

    use super::*;
    use crate::base::paint::theme::zoom_for;

    #[test]
    fn four_consoles_and_the_small_cards_are_in_view_and_apart_in_a_window_of_any_size() {
        let sides = [240.0, 320.0, 390.0, 600.0, 800.0, 844.0, 1080.0, 1920.0, 3840.0];
        let sizes = sides.iter().flat_map(|&width| sides.map(|height| vec2(width, height)));
        for (size, percent) in sizes.flat_map(|size| [(size, 100), (size, 200)]) {
            let window = Rect::from_min_size(Pos2::ZERO, size / zoom_for(size, percent, true));
            let layout = Layout::new(window, 4, true);
            let parts = [&layout.large_cards[..], &[layout.small_row, layout.buttons]].concat();
            for (index, part) in parts.iter().enumerate() {
                assert!(window.contains_rect(*part), "{part} in {size}");
                assert!(parts[..index].iter().all(|other| !other.intersects(*part)), "{size}");
            }
            assert!(layout.large_cards[0].size().min_elem() >= 130.0, "{size}");
        }
    }
}
