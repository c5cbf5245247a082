//! Paints the large picture of the frame, and follows the mouse or a finger over it.

use bevy_egui::egui::{Color32, CursorIcon, Mesh, Pos2, Rect, Sense, Stroke, StrokeKind, vec2};

use super::super::pen::SpritePen;
use super::super::state::{MAX_DRAWN_SIDE, SpriteEditor};
use super::picture::{self, CHECKER_SIDE};
use crate::base::paint::notices::paint_card;
use crate::base::paint::pen;
use crate::base::paint::theme::{AMBER, OUTLINE};
use crate::base::prelude::*;

/// The least side of a pixel that has lines around it.
const LEAST_LINED_CELL: f32 = 7.0;

/// Where the frame is in the window.
#[derive(Clone, Copy)]
struct Grid {
    rect: Rect,
    /// The side of one of the sprite's pixels.
    cell: f32,
}

impl Grid {
    fn cell_at(self, point: Pos2) -> IVec2 {
        let place = ((point - self.rect.min) / self.cell).floor();
        IVec2::new(place.x as i32, place.y as i32)
    }

    fn rect_of(self, cell: IVec2) -> Rect {
        let corner = self.rect.min + vec2(cell.x as f32, cell.y as f32) * self.cell;
        Rect::from_min_size(corner, vec2(self.cell, self.cell))
    }
}

pub(super) fn paint(canvas: &mut Canvas, sprite: &SpriteEditor, room: Rect, has_notices: bool) {
    let (brush, drawing) = (canvas.easel.brush(), &sprite.drawing);
    let rect = picture::fit(&brush, drawing, room.shrink(2.0));
    if !rect.is_positive() {
        return;
    }
    let grid = Grid { rect, cell: rect.width() / f32::from(drawing.pix.width) };
    let checker_side = if grid.cell >= 2.0 * CHECKER_SIDE { grid.cell / 2.0 } else { CHECKER_SIDE };
    picture::paint_checkerboard(&brush, rect, checker_side);
    picture::paint_frame(&brush, drawing, drawing.frame, rect);
    brush.rect_stroke(rect, 0.0, Stroke::new(1.5, OUTLINE), StrokeKind::Outside);
    if !sprite.is_small_enough_to_draw() {
        let text = format!(
            "Frames over {MAX_DRAWN_SIDE}x{MAX_DRAWN_SIDE} are too large to draw on. Use this \
             picture as it is, or press its size to cut it into frames."
        );
        paint_card(&brush, room, room.top() + 8.0, &text, AMBER);
        return;
    }
    if grid.cell >= LEAST_LINED_CELL {
        paint_lines(&brush, grid, drawing.size());
    }

    let response = canvas.easel.sense(rect, "sprite grid", Sense::click());
    canvas.easel.say_control(response.id, "Drawing grid", rect);
    if let Some(point) = response.hover_pos().filter(|&point| rect.contains(point)) {
        let cell = grid.rect_of(grid.cell_at(point));
        brush.rect_stroke(cell, 0.0, Stroke::new(1.5, AMBER), StrokeKind::Middle);
        canvas.easel.context.set_cursor_icon(CursorIcon::Crosshair);
    }
    // A notice may lie over the grid, and the press that dismisses it must not draw.
    let can_begin = !has_notices || response.is_pointer_button_down_on() || response.clicked();
    let events = canvas.easel.context.input(|input| input.events.clone());
    let begins_in = if can_begin { rect } else { Rect::NOTHING };
    for pen in pen::follow(&events, begins_in, |it| grid.cell_at(it), sprite.stroke.is_some()) {
        canvas.commands.queue(SpritePen(pen));
    }
}

fn paint_lines(brush: &Brush, grid: Grid, (width, height): (usize, usize)) {
    let Grid { rect, cell } = grid;
    let (thickness, color) = (1.0 / brush.pixels_per_point(), Color32::from_black_alpha(150));
    let mut mesh = Mesh::default();
    for column in 1..width {
        let corner = rect.min + vec2(column as f32 * cell, 0.0);
        mesh.add_colored_rect(Rect::from_min_size(corner, vec2(thickness, rect.height())), color);
    }
    for row in 1..height {
        let corner = rect.min + vec2(0.0, row as f32 * cell);
        mesh.add_colored_rect(Rect::from_min_size(corner, vec2(rect.width(), thickness)), color);
    }
    brush.add(mesh);
}
