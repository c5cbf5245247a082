//! Paints the sprite editor, and turns clicks and keys into its actions.

mod grid;
mod layout;
mod palette;
mod picture;
mod strip;

use bevy_egui::egui::{Align2, Rect};

use super::actions::{Action, Control, DONE, FILE_CONTROLS, FRAME_CONTROLS, TOOL_CONTROLS};
use super::state::SpriteEditor;
use super::{OpenSprite, SPRITES};
use crate::base::paint::theme::{self, TEAL};
use crate::base::paint::workbench::{self, ButtonLook, TEXT_SIZE};
use crate::base::prelude::*;
use layout::Layout;

pub(super) fn paint(mut canvas: Canvas, open: Res<OpenSprite>, notices: Res<Notices>) {
    let Some(sprite) = open.0.as_ref().filter(|_| canvas.shows_menu(SPRITES)) else { return };
    let layout = Layout::of(workbench::paint_desk(&canvas, SPRITES.title));
    let controls =
        FILE_CONTROLS.into_iter().chain([DONE]).chain(TOOL_CONTROLS).chain(FRAME_CONTROLS);
    for (control, rect) in controls.zip(layout.buttons()) {
        paint_control(&mut canvas, sprite, control, rect);
    }
    paint_usage(&canvas, sprite, layout.usage);
    grid::paint(&mut canvas, sprite, layout.grid, !notices.shown().is_empty());
    palette::paint(&mut canvas, sprite, layout.palette);
    strip::paint(&mut canvas, sprite, layout.strip);
    strip::paint_preview(&canvas, &sprite.drawing, layout.preview);

    if let Some(action) = workbench::take_undo_keys(&canvas, Action::Undo, Action::Redo) {
        canvas.commands.queue(action);
    }
}

fn paint_control(canvas: &mut Canvas, sprite: &SpriteEditor, control: Control, rect: Rect) {
    let Control { label, action, .. } = control;
    let look = match action {
        Action::Done => ButtonLook::Main,
        Action::UseTool(tool) if tool == sprite.tool => ButtonLook::Chosen,
        Action::Rename => ButtonLook::Name,
        _ if action.is_useful(sprite) => ButtonLook::Plain,
        _ => ButtonLook::Idle,
    };
    let text = text_of(&canvas.easel.brush(), sprite, control, rect.width());
    if workbench::paint_button(canvas, rect, label, &text, look) {
        canvas.commands.queue(action);
    }
}

/// Returns a button's text. The name and the size show their values, with a caption if it fits.
fn text_of(brush: &Brush, sprite: &SpriteEditor, control: Control, room: f32) -> String {
    let (width, height) = sprite.drawing.size();
    let value = match control.action {
        Action::Rename => sprite.name.clone(),
        Action::Resize => format!("{width}x{height}"),
        _ => return control.text.into(),
    };
    let captioned = format!("{}: {value}", control.text);
    let fits = brush.text_width(&captioned, theme::body(TEXT_SIZE)) < room - 12.0;
    if fits { captioned } else { value }
}

/// Shows the line of Python that loads the sprite.
fn paint_usage(canvas: &Canvas, sprite: &SpriteEditor, room: Rect) {
    let usage = sprite.usage();
    let (brush, font) = (canvas.easel.brush(), theme::mono(15.0));
    brush.fitted_label(room.center(), Align2::CENTER_CENTER, &usage, font, TEAL, room.width());
    canvas.easel.say_note(&usage);
}
