//! Paints the level, scrolls and zooms it, and follows the mouse or a finger over it.

use arcade_machine::Cell;
use bevy_egui::egui::emath::{GuiRounding, RectTransform, TSTransform};
use bevy_egui::egui::{
    self, Color32, CursorIcon, InputState, Mesh, PointerButton, Pos2, Rect, Response, Sense,
    Stroke, StrokeKind, pos2, vec2,
};

use super::super::EDITOR;
use super::super::actions::Action;
use super::super::pen::{LevelPen, Tool};
use super::super::state::{LevelEditor, View};
use super::art::SheetTextures;
use crate::base::paint::pen;
use crate::base::paint::theme::{AMBER, MUTED, OUTLINE, PANEL, TEAL};
use crate::base::prelude::*;

const MIN_ZOOM: f32 = 0.2;
const MAX_ZOOM: f32 = 3.0;
/// The least side of a cell that has lines around it.
const LEAST_LINED_CELL: f32 = 14.0;
/// How far past its edge a level can be scrolled, in the window's points.
const OVERSCROLL: f32 = 12.0;

/// Where the level's cells are in the window.
#[derive(Clone, Copy)]
struct Grid {
    to_window: TSTransform,
    /// The side of a cell, in the level's pixels.
    side: f32,
}

impl Grid {
    fn cell_at(self, point: Pos2) -> IVec2 {
        let place = ((self.to_window.inverse() * point).to_vec2() / self.side).floor();
        IVec2::new(place.x as i32, place.y as i32)
    }

    fn rect_of(self, cell: impl Into<Cell>) -> Rect {
        let (column, row) = cell.into();
        let corner = pos2(column as f32, row as f32) * self.side;
        self.to_window * Rect::from_min_size(corner, vec2(self.side, self.side))
    }
}

/// How the player moves the view in one frame.
struct Gesture {
    shift: egui::Vec2,
    /// The factor by which the zoom changes.
    factor: f32,
    /// The point that stays where it is while the zoom changes.
    pivot: Pos2,
}

impl Gesture {
    const NONE: Self = Self { shift: egui::Vec2::ZERO, factor: 1.0, pivot: Pos2::ZERO };

    /// Reads two fingers, a drag, or the wheel of a mouse that is in `room`.
    fn read(input: &InputState, room: Rect, is_dragged: bool) -> Option<Self> {
        if let Some(touch) = input.multi_touch() {
            let shift = touch.translation_delta;
            return Some(Self { shift, factor: touch.zoom_delta, pivot: touch.center_pos });
        }
        if is_dragged {
            return Some(Self { shift: input.pointer.delta(), ..Self::NONE });
        }
        let pivot = input.pointer.hover_pos().filter(|&point| room.contains(point))?;
        Some(Self { shift: input.smooth_scroll_delta, factor: input.zoom_delta(), pivot })
    }
}

pub(super) fn paint(
    canvas: &mut Canvas,
    editor: &mut LevelEditor,
    room: Rect,
    textures: &mut SheetTextures,
    has_notices: bool,
) {
    let response = canvas.easel.sense(room, "level", Sense::click_and_drag());
    canvas.easel.say_control(response.id, "The level", room);
    let is_on_top = canvas.navigation.menus.top() == Some(EDITOR);
    let grid = move_view(canvas, editor, &response, is_on_top);
    let (columns, rows) = editor.draft.size();
    let whole = grid.rect_of((0, 0)).union(grid.rect_of((columns - 1, rows - 1)));
    editor.pointed_at = None;
    if is_on_top {
        let pointer = response.hover_pos().filter(|&point| whole.contains(point));
        editor.pointed_at = pointer.map(|point| grid.cell_at(point).into());
        // A notice may lie over the level, and the press that dismisses it must not draw.
        let can_begin = !has_notices || response.is_pointer_button_down_on() || response.clicked();
        follow_pointer(canvas, editor, grid, &response, can_begin);
    }

    let brush = canvas.easel.brush().clipped(room);
    brush.rect_filled(room, 0.0, PANEL);
    textures.paint(&brush, &editor.picture, grid.to_window);
    paint_lines(&brush, grid, whole.intersect(room));
    brush.rect_stroke(whole, 0.0, Stroke::new(1.5, OUTLINE), StrokeKind::Outside);
    paint_marks(&brush, editor, grid);
    paint_scroll_marks(&brush, whole, room);
}

/// Shows all of a level of `size` if that leaves its cells large enough, or else its bottom left.
fn first_view(size: Vec2, room: Rect) -> View {
    const LEAST_ZOOM: f32 = 0.6;
    let fitting = (Vec2::new(room.width(), room.height()) - 2.0 * OVERSCROLL) / size;
    let zoom = if fitting.x >= LEAST_ZOOM { fitting.min_element() } else { fitting.y };
    View { center: Vec2::new(0.0, size.y), zoom: zoom.clamp(LEAST_ZOOM, 1.5) }
}

/// Applies this frame's scrolling and zooming, and returns where the level is afterwards.
fn move_view(
    canvas: &Canvas,
    editor: &mut LevelEditor,
    response: &Response,
    is_on_top: bool,
) -> Grid {
    let room = response.rect;
    let side = editor.draft.cell_side() as f32;
    let size = IVec2::from(editor.draft.size()).as_vec2() * side;
    let view = editor.view.get_or_insert_with(|| first_view(size, room));

    let is_dragged = response.dragged_by(PointerButton::Middle)
        || editor.tool == Tool::Scroll && response.dragged_by(PointerButton::Primary);
    let read = |input: &InputState| Gesture::read(input, room, is_dragged).filter(|_| is_on_top);
    let Gesture { shift, factor, pivot } =
        canvas.easel.context.input(read).unwrap_or(Gesture::NONE);
    let to_bevy = |vector: egui::Vec2| Vec2::new(vector.x, vector.y);
    let mut shift = to_bevy(shift);
    // A mouse's wheel moves along a level that is too low to move up or down.
    if size.y * view.zoom <= room.height() && !is_dragged && !canvas.seating.is_touch() {
        shift = Vec2::new(shift.x + shift.y, 0.0);
    }
    let old_zoom = view.zoom.clamp(MIN_ZOOM, MAX_ZOOM);
    view.zoom = (old_zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
    view.center += to_bevy(pivot - room.center()) * (1.0 / old_zoom - 1.0 / view.zoom);
    view.center -= shift / view.zoom;
    let half_shown = (to_bevy(room.size()) / 2.0 - OVERSCROLL) / view.zoom;
    let least = half_shown.min(size / 2.0);
    view.center = view.center.clamp(least, size - least);

    // A cell is a whole number of the screen's pixels, so that all the cells are the same size.
    let density = canvas.easel.context.pixels_per_point();
    let scale = (view.zoom * side * density).round() / (side * density);
    let corner = room.center() - vec2(view.center.x, view.center.y) * scale;
    Grid { to_window: TSTransform::new(corner.round_to_pixels(density).to_vec2(), scale), side }
}

fn follow_pointer(
    canvas: &mut Canvas,
    editor: &LevelEditor,
    grid: Grid,
    response: &Response,
    can_begin: bool,
) {
    let context = &canvas.easel.context;
    if response.hovered() {
        let is_scrolling = editor.tool == Tool::Scroll;
        context.set_cursor_icon(if is_scrolling {
            CursorIcon::Grab
        } else {
            CursorIcon::Crosshair
        });
    }
    let (events, has_two_fingers) =
        context.input(|input| (input.events.clone(), input.multi_touch().is_some()));
    if has_two_fingers {
        if editor.stroke.is_some() {
            canvas.commands.queue(Action::CancelStroke);
        }
        return;
    }
    let begins_in = if can_begin { response.rect } else { Rect::NOTHING };
    for pen in pen::follow(&events, begins_in, |point| grid.cell_at(point), editor.stroke.is_some())
    {
        canvas.commands.queue(LevelPen(pen));
    }
}

fn paint_lines(brush: &Brush, grid: Grid, area: Rect) {
    if grid.side * grid.to_window.scaling < LEAST_LINED_CELL {
        return;
    }
    let thickness = 1.0 / brush.pixels_per_point();
    let color = Color32::from_black_alpha(70);
    let first = grid.cell_at(area.min);
    let last = grid.cell_at(area.max);
    let mut mesh = Mesh::default();
    for column in first.x..=last.x {
        let corner = pos2(grid.rect_of((column, 0)).left(), area.top());
        mesh.add_colored_rect(Rect::from_min_size(corner, vec2(thickness, area.height())), color);
    }
    for row in first.y..=last.y {
        let corner = pos2(area.left(), grid.rect_of((0, row)).top());
        mesh.add_colored_rect(Rect::from_min_size(corner, vec2(area.width(), thickness)), color);
    }
    brush.add(mesh);
}

/// Paints a bar along each edge of `room` to show which part of the `whole` level is in view.
fn paint_scroll_marks(brush: &Brush, whole: Rect, room: Rect) {
    const THICKNESS: f32 = 4.0;
    let bar = RectTransform::from_to(whole, room).transform_rect(whole.intersect(room));
    if whole.width() > room.width() {
        let along_bottom =
            Rect::from_x_y_ranges(bar.x_range(), room.bottom() - THICKNESS..=room.bottom());
        brush.rect_filled(along_bottom, 2.0, MUTED);
    }
    if whole.height() > room.height() {
        let along_right =
            Rect::from_x_y_ranges(room.right() - THICKNESS..=room.right(), bar.y_range());
        brush.rect_filled(along_right, 2.0, MUTED);
    }
}

/// Paints the links, and the box, link or cell that the pointer is working on.
fn paint_marks(brush: &Brush, editor: &LevelEditor, grid: Grid) {
    let paint_link = |from: Cell, to: Cell, color| {
        let ends = [from, to].map(|cell| grid.rect_of(cell).center());
        if Rect::from_points(&ends).intersects(brush.clip_rect()) {
            brush.line_segment(ends, Stroke::new(2.0, color));
            brush.circle_filled(ends[1], 4.0, color);
        }
    };
    let outline = |rect| brush.rect_stroke(rect, 0.0, Stroke::new(2.0, AMBER), StrokeKind::Middle);
    for &(from, to) in &editor.links {
        paint_link(from, to, TEAL);
    }
    match editor.stroke {
        Some(stroke) if stroke.tool == Tool::Box => {
            let (least, most) = stroke.corners();
            outline(grid.rect_of(least).union(grid.rect_of(most)));
        }
        Some(stroke) if stroke.tool == Tool::Link => paint_link(stroke.first, stroke.last, AMBER),
        _ => {}
    }
    for cell in [editor.link_from, editor.pointed_at].into_iter().flatten() {
        outline(grid.rect_of(cell));
    }
}
