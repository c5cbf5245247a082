//! The Cartridges screen.

use bevy::prelude::Res;
use bevy_egui::egui::vec2;

use super::theme::TEXT;
use super::{Screen, list, panel};
use crate::cartridges::CartridgesScreen;
use crate::navigation::{Menu, MenuInput};

pub(super) fn paint(mut screen: Screen, cartridges: Res<CartridgesScreen>) {
    let Some((Menu::Cartridges(_), _)) = screen.navigation.menu() else { return };
    let (room, is_dismissed) = panel::paint_frame(&screen, vec2(640.0, 520.0), &cartridges.title);
    let room = panel::paint_note(&screen, room, &cartridges.note, TEXT);
    list::paint_rows(&mut screen, room, &cartridges.lines);
    if is_dismissed {
        screen.send(MenuInput::Back);
    }
}
