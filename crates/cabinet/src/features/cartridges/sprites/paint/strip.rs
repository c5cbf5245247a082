//! Paints the strip of frames, and the preview that plays them.

use bevy_egui::egui::{Align2, Color32, Rect, Stroke, StrokeKind, vec2};

use super::super::actions::{Action, Control};
use super::super::drawing::Drawing;
use super::super::state::SpriteEditor;
use super::{paint_control, picture};
use crate::base::paint::Canvas;
use crate::base::paint::theme::{self, AMBER, MUTED, OUTLINE, RAISED};
use crate::base::paint::workbench::{GAP, take_left, take_right};

const THUMBNAIL_WIDTH: f32 = 40.0;
const NUMBER_HEIGHT: f32 = 14.0;
const ARROW_WIDTH: f32 = 32.0;
const PREVIEW_FRAMES_PER_SECOND: f64 = 5.0;

/// Paints as many frames as fit. If that is not all of them, arrows lead to the others.
pub(super) fn paint(canvas: &mut Canvas, sprite: &SpriteEditor, mut room: Rect) {
    let drawing = &sprite.drawing;
    let capacity = |room: Rect| ((room.width() + GAP) / (THUMBNAIL_WIDTH + GAP)).max(1.0) as usize;
    if drawing.frame_count() > capacity(room) {
        let left = take_left(&mut room, ARROW_WIDTH);
        let right = take_right(&mut room, ARROW_WIDTH);
        let skip = capacity(room) as isize;
        let earlier =
            Control { text: "←", label: "Earlier frames", action: Action::SkipFrames(-skip) };
        let later =
            Control { text: "→", label: "Later frames", action: Action::SkipFrames(skip) };
        paint_control(canvas, sprite, earlier, left);
        paint_control(canvas, sprite, later, right);
    }
    let shown = capacity(room);
    let first = drawing.frame / shown * shown;
    for index in first..drawing.frame_count().min(first + shown) {
        paint_thumbnail(canvas, drawing, index, take_left(&mut room, THUMBNAIL_WIDTH));
    }
}

/// Paints a small frame above the number by which the code knows it.
fn paint_thumbnail(canvas: &mut Canvas, drawing: &Drawing, index: usize, rect: Rect) {
    let label = format!("Frame {index}");
    let response = canvas.easel.clickable(rect.expand(GAP / 2.0), ("frame", index), &label);
    let is_chosen = index == drawing.frame;
    let brush = canvas.easel.brush();
    let rim = if is_chosen { Stroke::new(2.0, AMBER) } else { Stroke::new(1.0, OUTLINE) };
    brush.rect(rect, 4.0, RAISED, rim, StrokeKind::Inside);
    let room = rect.with_max_y(rect.bottom() - NUMBER_HEIGHT + 2.0).shrink(4.0);
    picture::paint_frame(&brush, drawing, index, picture::fit(&brush, drawing, room));
    let at = rect.center_bottom() - vec2(0.0, 2.0);
    let color = if is_chosen { AMBER } else { MUTED };
    brush.label(at, Align2::CENTER_BOTTOM, &index.to_string(), theme::mono(11.0), color);
    if response.clicked() {
        canvas.commands.queue(Action::GoToFrame(index));
    }
}

/// Plays the frames in turn on black, as a console's screen would show them.
pub(super) fn paint_preview(canvas: &Canvas, drawing: &Drawing, room: Rect) {
    let seconds = canvas.easel.context.input(|input| input.time);
    let index = (seconds * PREVIEW_FRAMES_PER_SECOND) as usize % drawing.frame_count();
    let brush = canvas.easel.brush();
    brush.rect(room, 8.0, Color32::BLACK, Stroke::new(1.0, OUTLINE), StrokeKind::Inside);
    let inside = room.shrink(room.size().min_elem() * 0.12);
    picture::paint_frame(&brush, drawing, index, picture::fit(&brush, drawing, inside));
}
