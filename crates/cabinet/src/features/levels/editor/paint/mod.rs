//! Paints the level editor, and turns clicks and keys into its actions.

mod art;
mod layout;
mod map;

use bevy_egui::egui::{Align2, Rect, Stroke, StrokeKind, vec2};

use super::actions::{Action, BAR_CONTROLS, CHECK_CONTROL, Control, TOOL_CONTROLS, ZOOM_CONTROLS};
use super::pen::Tool;
use super::state::LevelEditor;
use super::{EDITOR, OpenLevel, key_label};
use crate::base::paint::theme::{self, AMBER, MUTED, TEAL, TEXT};
use crate::base::paint::workbench::{self, ButtonLook};
use crate::base::prelude::*;
use art::SheetTextures;
pub(super) use art::to_image;
use layout::Layout;

pub(super) fn paint(
    mut canvas: Canvas,
    mut open: ResMut<OpenLevel>,
    notices: Res<Notices>,
    mut textures: Local<SheetTextures>,
) {
    let is_open = canvas.navigation.menus.contains(EDITOR);
    let Some(editor) = open.0.as_mut().filter(|_| is_open) else { return textures.clear() };
    let layout = Layout::of(workbench::paint_desk(&canvas, EDITOR.title));
    map::paint(&mut canvas, editor, layout.map, &mut textures, !notices.shown().is_empty());

    let controls = BAR_CONTROLS.into_iter().chain(TOOL_CONTROLS).chain(ZOOM_CONTROLS);
    for (control, rect) in controls.zip(layout.buttons()) {
        paint_control(&mut canvas, editor, control, rect);
    }
    paint_stamps(&mut canvas, editor, &layout, &mut textures);
    paint_status(&mut canvas, editor, layout.status);
    if !canvas.navigation.menus.is_asking()
        && let Some(action) = workbench::take_undo_keys(&canvas, Action::Undo, Action::Redo)
    {
        canvas.commands.queue(action);
    }
}

fn paint_control(canvas: &mut Canvas, editor: &LevelEditor, (label, action): Control, rect: Rect) {
    let look = match action {
        Action::OpenProperties => ButtonLook::Name,
        Action::Play => ButtonLook::Main,
        Action::UseTool(tool) if tool == editor.tool => ButtonLook::Chosen,
        Action::Undo if editor.history.previous().is_none() => ButtonLook::Idle,
        Action::Redo if editor.history.following().is_none() => ButtonLook::Idle,
        _ => ButtonLook::Plain,
    };
    let text = match action {
        Action::OpenProperties => &format!("{}…", editor.draft.title()),
        Action::ZoomOut => "−",
        Action::ZoomIn => "+",
        _ => label,
    };
    if workbench::paint_button(canvas, rect, label, text, look) {
        canvas.commands.queue(action);
    }
}

fn paint_stamps(
    canvas: &mut Canvas,
    editor: &LevelEditor,
    layout: &Layout,
    textures: &mut SheetTextures,
) {
    let chosen = &editor.stamps[editor.stamp];
    let groups = editor.group_controls();
    for (&(group, action), rect) in groups.iter().zip(layout.groups(groups.len())) {
        let look = if group == chosen.group { ButtonLook::Chosen } else { ButtonLook::Plain };
        if workbench::paint_button(canvas, rect, group, group, look) {
            canvas.commands.queue(action);
        }
    }
    let controls = editor.stamp_controls();
    for (&(name, action), rect) in controls.iter().zip(layout.stamps(controls.len())) {
        if workbench::paint_button(canvas, rect, name, "", ButtonLook::Plain) {
            canvas.commands.queue(action);
        }
        let Action::UseStamp(index) = action else { continue };
        let brush = canvas.easel.brush();
        let has_room_for_name = rect.height() >= 64.0;
        let picture = rect.with_max_y(rect.bottom() - if has_room_for_name { 16.0 } else { 0.0 });
        textures.paint_icon(&brush, &editor.stamps[index], picture.shrink(4.0));
        if has_room_for_name {
            let at = rect.center_bottom() - vec2(0.0, 3.0);
            let font = theme::body(12.0);
            brush.fitted_label(at, Align2::CENTER_BOTTOM, name, font, TEXT, rect.width() - 4.0);
        }
        if index == editor.stamp {
            brush.rect_stroke(rect, 8.0, Stroke::new(3.0, AMBER), StrokeKind::Inside);
        }
    }
}

/// Paints a line about the tool and the pointer, and a line about what the check has found.
fn paint_status(canvas: &mut Canvas, editor: &LevelEditor, room: Rect) {
    let stamp = editor.stamps[editor.stamp].name;
    let mut status = match editor.tool {
        Tool::Link if editor.link_from.is_some() => "Now tap the other end.".into(),
        tool @ (Tool::Draw | Tool::Box) => format!("{stamp}. {}", tool.help()),
        tool => tool.help().into(),
    };
    canvas.easel.say_note(&status);
    if let Some(cell @ (column, row)) = editor.pointed_at {
        let name = editor.draft.name_at(cell);
        let key = key_label(&canvas.seating);
        status += &format!("   Row {}, column {}: {name}.", row + 1, column + 1);
        status.extend(key.map(|key| format!("   {key} plays from here.")));
    }
    let (verdict, color) = match editor.problems.as_deref() {
        None => ("Checking…".into(), MUTED),
        Some([]) => ("The check finds nothing wrong.".into(), TEAL),
        Some([problem]) => (problem.clone(), AMBER),
        Some([first, others @ ..]) => (format!("{first} And {} more.", others.len()), AMBER),
    };
    let brush = canvas.easel.brush();
    let font = theme::body(15.0);
    brush.fitted_label(
        room.left_top(),
        Align2::LEFT_TOP,
        &status,
        font.clone(),
        TEXT,
        room.width(),
    );
    brush.fitted_label(
        room.left_bottom(),
        Align2::LEFT_BOTTOM,
        &verdict,
        font,
        color,
        room.width(),
    );
    canvas.easel.say_status(&verdict);
    let (label, action) = CHECK_CONTROL;
    if canvas.easel.clickable(room, label, label).clicked() {
        canvas.commands.queue(action);
    }
}
