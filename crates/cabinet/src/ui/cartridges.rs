//! The Cartridges screen.

use bevy::prelude::ResMut;
use bevy_egui::egui::vec2;

use super::theme::TEXT;
use super::{Screen, field, list, panel};
use crate::cartridges::{CartridgesScreen, MAX_TITLE_CHARS, Page};
use crate::navigation::{Menu, MenuInput};
use crate::platform;

pub(super) fn paint(mut screen: Screen, mut cartridges: ResMut<CartridgesScreen>) {
    let Some((Menu::Cartridges(page), _)) = screen.navigation.menu() else { return };
    let size = vec2(640.0, if page == Page::Renaming { 300.0 } else { 520.0 });
    let (room, is_dismissed) = panel::paint_frame(&screen, size, &cartridges.title);
    let mut room = panel::paint_note(&screen, room, &cartridges.note, TEXT);
    if page == Page::Renaming && platform::IS_DESKTOP {
        room = field::paint(&mut screen, room, &mut cartridges.new_title, MAX_TITLE_CHARS);
    }
    list::paint_rows(&mut screen, room, &cartridges.lines);
    if is_dismissed {
        screen.send(MenuInput::Back);
    }
}
