//! Turns the movements of the mouse or a finger into strokes over a grid of cells.

use bevy::math::IVec2;
use bevy_egui::egui::{Event, PointerButton, Pos2, Rect};

/// A movement of the mouse or a finger. Each position is a cell, and may be outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pen {
    /// Begins a stroke with the chosen tool.
    Down(IVec2),
    /// Begins a stroke with the eraser, whichever tool is chosen.
    DownErasing(IVec2),
    Move(IVec2),
    Up,
}

/// Follows every one of the pointer's events, so that a slow frame loses no part of a stroke. A
/// stroke can begin only in `begins_in`.
pub(crate) fn follow(
    events: &[Event],
    begins_in: Rect,
    cell_at: impl Fn(Pos2) -> IVec2,
    mut is_down: bool,
) -> Vec<Pen> {
    let mut movements = vec![];
    for event in events {
        let movement = match *event {
            Event::PointerButton { pos, button, pressed: true, .. } if begins_in.contains(pos) => {
                match button {
                    PointerButton::Primary => Pen::Down(cell_at(pos)),
                    PointerButton::Secondary => Pen::DownErasing(cell_at(pos)),
                    _ => continue,
                }
            }
            Event::PointerMoved(pos) if is_down => Pen::Move(cell_at(pos)),
            Event::PointerButton { pressed: false, .. } | Event::PointerGone if is_down => Pen::Up,
            _ => continue,
        };
        is_down = movement != Pen::Up;
        movements.push(movement);
    }
    movements
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Modifiers, pos2};

    use super::*;

    #[test]
    fn a_stroke_begins_only_on_the_grid_and_may_fit_in_one_frame() {
        let grid = Rect::from_min_max(Pos2::ZERO, pos2(80.0, 80.0));
        let cell_at =
            |at: Pos2| IVec2::new((at.x / 10.0).floor() as i32, (at.y / 10.0).floor() as i32);
        let drag = |from: Pos2, button: PointerButton| {
            let (to, modifiers) = (pos2(-5.0, 25.0), Modifiers::NONE);
            let events = [
                Event::PointerMoved(from),
                Event::PointerButton { pos: from, button, pressed: true, modifiers },
                Event::PointerMoved(to),
                Event::PointerButton { pos: to, button, pressed: false, modifiers },
                Event::PointerGone,
            ];
            follow(&events, grid, cell_at, false)
        };
        let (start, end) = (IVec2::new(1, 0), Pen::Move(IVec2::new(-1, 2)));
        let inside = pos2(15.0, 5.0);
        assert_eq!(drag(inside, PointerButton::Primary), [Pen::Down(start), end, Pen::Up]);
        assert_eq!(drag(inside, PointerButton::Secondary), [Pen::DownErasing(start), end, Pen::Up]);
        assert!(drag(pos2(95.0, 5.0), PointerButton::Primary).is_empty());
    }
}
