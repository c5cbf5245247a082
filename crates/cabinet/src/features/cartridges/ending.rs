//! The page that follows a Breadboard cartridge's run: its score or its error, and another go.

use arcade_machine::Machine;
use bevy_egui::egui::vec2;

use super::pages::row;
use super::progress::{GameResult, Progress};
use super::{Cartridges, Chosen, EDIT};
use crate::base::menu::{GAME_OVER, list, panel};
use crate::base::paint::theme;
use crate::base::prelude::*;
use crate::play::{RunningGame, leave_game, restart_game};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(GAME_OVER, list_rows)
        .add_systems(Update, close_after_reload.in_set(CabinetSystems::Act))
        .add_painter(PaintSystems::Menu, paint);
}

pub(super) fn is_running(machine: &Machine) -> bool {
    machine.summary()["status"] == "running"
}

fn list_rows(mut page: ResMut<PageContent>, progress: Res<Progress>, cartridges: Cartridges) {
    if let Some(error) = &cartridges.state.error {
        page.title = "It has stopped".into();
        page.set_problem(error);
    } else if let Some(result) = progress.result {
        page.set_note(describe(result));
    }
    page.add(Row::new("Play again").on_accept(|world| {
        world.resource_mut::<Menus>().close_all();
        restart_game(world);
    }));
    if cartridges.state.editor.is_some() {
        return;
    }
    page.add(EDIT.row("Edit").hidden_in_kiosk());
    if let Some(Chosen::Loose(cartridge)) = cartridges.playing() {
        let origin = cartridges.running_file();
        let keep = row("Add to the launcher", move |cartridges| {
            cartridges.state.playing = cartridges.add(Ok((cartridge.clone(), origin.clone())));
        });
        page.add(keep.hidden_in_kiosk());
    }
    page.back = Row::new("Leave").on_accept(leave_game).at(Row::BACK_ORDER);
}

fn describe(GameResult { score, old_best, is_record }: GameResult) -> String {
    match (score, old_best) {
        (None, _) => String::new(),
        (Some(score), Some(best)) if is_record => {
            format!("Score: {score}. That beats the old best of {best}!")
        }
        (Some(score), Some(best)) => format!("Score: {score}. The best is {best}."),
        (Some(score), None) => format!("Score: {score}."),
    }
}

/// Closes the page when the cartridge has started again because its file was saved.
fn close_after_reload(machine: Single<&Machine, With<RunningGame>>, mut menus: ResMut<Menus>) {
    if menus.top() == Some(GAME_OVER) && is_running(&machine) {
        menus.close_top();
    }
}

fn paint(mut canvas: Canvas) {
    if !canvas.shows_menu(GAME_OVER) {
        return;
    }
    let width = if canvas.content.is_problem { 640.0 } else { panel::WIDTH };
    let text_width = f32::min(width, canvas.rect().width() - 20.0) - 68.0;
    let note = canvas.content.note.as_deref().unwrap_or_default();
    let note_height = canvas.easel.brush().text_size(note, theme::body(16.0), text_width).y;
    let height = panel::frame_height(canvas.content.rows.len()) + note_height.max(40.0) + 10.0;
    let room = panel::paint_frame(&mut canvas, vec2(width, height));
    let room = panel::paint_note(&canvas, room);
    list::paint_rows(&mut canvas, room);
}
