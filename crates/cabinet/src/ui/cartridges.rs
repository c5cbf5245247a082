//! The Cartridges screen.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, vec2};

use super::theme::{self, TEXT};
use super::{Screen, list, panel};
use crate::cartridges::CartridgesScreen;
use crate::navigation::{Menu, MenuInput};

pub(super) fn paint(mut screen: Screen, cartridges: Res<CartridgesScreen>) {
    let Some((Menu::Cartridges(_), _)) = screen.navigation.menu() else { return };
    let (mut room, is_dismissed) =
        panel::paint_frame(&screen, vec2(640.0, 520.0), &cartridges.title);
    let (at, width) = (room.min + vec2(18.0, 0.0), room.width() - 36.0);
    let note = screen.easel.brush().paragraph(
        at,
        Align2::LEFT_TOP,
        &cartridges.note,
        theme::body(16.0),
        TEXT,
        width,
    );
    screen.easel.say_note(&cartridges.note);
    room.min.y = note.bottom().max(room.top() + 40.0) + 10.0;
    list::paint_rows(&mut screen, room, &cartridges.lines);
    if is_dismissed {
        screen.send(MenuInput::Back);
    }
}
