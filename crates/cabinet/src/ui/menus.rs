//! The menu that lies over the launcher or the game.

use arcade_devices::Button;
use arcade_machine::{Machine, SettingKind, Setup, Venue};
use bevy::prelude::{Single, With};
use bevy_egui::egui::{Align2, Color32, Rect, Response, Sense, vec2};

use super::help::{self, Hint};
use super::theme::{self, AMBER, DESK, OUTLINE, PANEL, RAISED, TEAL, TEXT};
use super::{Brush, Screen, scoreboard};
use crate::navigation::{Action, Item, Menu, MenuInput};
use crate::play::Session;
use crate::save::{MAX_VOLUME, Preference, Shown};

const WIDTH: f32 = 392.0;
const HEADER_HEIGHT: f32 = 84.0;
const ROW_HEIGHT: f32 = 52.0;

pub(super) fn paint(mut screen: Screen, machine: Option<Single<&Machine, With<Session>>>) {
    let menu = screen.navigation.menu().filter(|(menu, _)| {
        !matches!(menu, Menu::Devices(_) | Menu::Club(_) | Menu::Cartridges(_))
    });
    let Some((menu, focused)) = menu else { return };
    // A match goes on under its menu.
    let is_live = machine
        .as_ref()
        .is_some_and(|machine| matches!(machine.setup().venue(), Some(Venue::Match(_))));
    let title = if is_live && menu == Menu::Pause { "Menu" } else { menu.title() };
    let (rect, items) = (screen.rect(), screen.navigation.items(menu));
    let scoreboard = machine
        .as_ref()
        .filter(|_| menu == Menu::Scoreboard)
        .and_then(|machine| machine.scoreboard());
    let items_height = items.len() as f32 * ROW_HEIGHT + 14.0;
    let panel = match scoreboard {
        Some(_) => scoreboard::panel(rect),
        None => Rect::from_center_size(rect.center(), vec2(WIDTH, HEADER_HEIGHT + items_height)),
    };
    let is_dismissed = screen.easel.sense(rect, "behind the menu", Sense::click()).clicked();
    screen.easel.sense(panel, "menu", Sense::click());
    paint_panel(&screen, panel, title);
    let items_corner = panel.center_bottom() - vec2(WIDTH / 2.0, items_height);
    if let Some(board) = &scoreboard {
        let room = Rect::from_x_y_ranges(
            panel.shrink(18.0).x_range(),
            panel.top() + HEADER_HEIGHT - 8.0..=items_corner.y - 8.0,
        );
        scoreboard::paint(&screen.easel, room, board);
    }

    for (index, &item) in items.iter().enumerate() {
        let top = items_corner + vec2(16.0, index as f32 * ROW_HEIGHT);
        let row = Rect::from_min_size(top, vec2(WIDTH - 32.0, ROW_HEIGHT - 4.0));
        let response = screen.easel.clickable(row, ("item", index));
        paint_item(
            &screen,
            row,
            describe(&screen, item, machine.as_ref().map(|machine| machine.setup())),
            item == focused,
        );
        if screen.easel.is_pointed_at(&response) {
            screen.navigation.focus(index);
        }
        if item == Item::Preference(Preference::Volume) {
            let volume = dragged_volume(&response, row)
                .filter(|&volume| volume != screen.saves.get().volume());
            screen.actions.write_batch(volume.map(Action::SetVolume));
        } else if response.clicked() {
            return screen.send(MenuInput::Accept);
        }
    }
    if is_dismissed {
        screen.send(MenuInput::Back);
    }
}

pub(super) fn paint_panel(screen: &Screen, panel: Rect, title: &str) {
    let Some((menu, _)) = screen.navigation.menu() else { return };
    let brush = screen.easel.brush();
    // The monitor's settings are judged by looking at the picture.
    let dimming = if menu == Menu::Monitor { 0 } else { 236 };
    brush.rect_filled(screen.rect(), 0.0, Color32::from_black_alpha(dimming));
    let strip = Rect { min: screen.rect().left_bottom() - vec2(0.0, 64.0), ..screen.rect() };
    brush.rect_filled(strip, 0.0, Color32::from_black_alpha(236));
    brush.shadow(panel, 18.0, 12.0);
    brush.slab(panel, 18.0, PANEL, OUTLINE);
    brush.dot_text(
        panel.center_top() + vec2(0.0, HEADER_HEIGHT / 2.0),
        Align2::CENTER_CENTER,
        title,
        ((panel.width() - 40.0) / arcade_devices::font::width(title).max(1) as f32).min(4.0),
        TEXT,
    );
    if menu == Menu::GameOptions {
        let at = panel.center_top() + vec2(0.0, HEADER_HEIGHT - 23.0);
        brush.label(
            at,
            Align2::CENTER_TOP,
            "A change starts the game again.",
            theme::body(14.0),
            theme::MUTED,
        );
    }
    if menu == Menu::Club(crate::club::Page::Question) {
        return help::paint(&brush, screen.rect(), &[Hint::pause(&screen.seating, "Cancel")]);
    }
    let mut hints = vec![
        Hint::buttons(&screen.seating, &[Button::Up, Button::Down], "Choose"),
        Hint::buttons(&screen.seating, &[Button::A], "Select"),
    ];
    if matches!(menu, Menu::Settings | Menu::Monitor | Menu::GameOptions | Menu::Devices(_)) {
        hints.push(Hint::buttons(&screen.seating, &[Button::Left, Button::Right], "Change"));
    }
    hints.push(Hint::buttons(&screen.seating, &[Button::B], "Back"));
    help::paint(&brush, screen.rect(), &hints);
}

/// An item's label, and its value if it has one.
fn describe(screen: &Screen, item: Item, setup: Option<&Setup>) -> (&'static str, Option<Shown>) {
    match item {
        Item::Export(index) => (
            setup
                .and_then(|setup| setup.game().exports.get(index))
                .map_or("", |export| export.label),
            None,
        ),
        Item::Fullscreen => (item.label(), Some(Shown::Switch(screen.is_fullscreen()))),
        Item::Preference(preference) => {
            let (label, value) = preference.describe(screen.saves.get());
            (label, Some(value))
        }
        Item::Option(index) => {
            let Some((setup, setting)) =
                setup.and_then(|setup| Some((setup, setup.game().settings.get(index)?)))
            else {
                return ("", None);
            };
            let value = match (setting.kind, setup.get(setting.key)) {
                (SettingKind::Folder, "") => "Choose a folder",
                (SettingKind::Import, value) => value.lines().next().unwrap_or("Choose files"),
                (_, value) => {
                    value.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(value)
                }
            };
            (
                setting.menu_label.unwrap_or(setting.key),
                Some(Shown::Text(value.chars().take(18).collect())),
            )
        }
        _ => (item.label(), None),
    }
}

pub(super) fn paint_item(
    screen: &Screen,
    row: Rect,
    (label, value): (&str, Option<Shown>),
    is_focused: bool,
) {
    let brush = screen.easel.brush();
    if is_focused {
        brush.slab(row, 10.0, RAISED, AMBER);
    }
    let color = if is_focused { AMBER } else { TEXT };
    // A member's name can be long, and a phone is narrow.
    let value_width = if let Some(Shown::Text(text)) = &value {
        brush.text_width(text, theme::mono(15.0)) + 8.0
    } else {
        0.0
    };
    let fit =
        (row.width() - 34.0 - value_width) / brush.text_width(label, theme::body(21.0)).max(1.0);
    brush.label(
        row.left_center() + vec2(18.0, 0.0),
        Align2::LEFT_CENTER,
        label,
        theme::body((21.0 * fit).floor().clamp(10.0, 21.0)),
        color,
    );
    match value {
        Some(Shown::Level(volume)) => {
            paint_volume(&brush, volume_bar(row), volume, screen.saves.get().muted)
        }
        Some(Shown::Switch(is_on)) => paint_switch(&brush, row, is_on),
        Some(Shown::Text(text)) => {
            brush.label(
                row.right_center() - vec2(16.0, 0.0),
                Align2::RIGHT_CENTER,
                &text,
                theme::mono(15.0),
                TEAL,
            );
        }
        None => {}
    }
}

fn volume_bar(row: Rect) -> Rect {
    Align2::RIGHT_CENTER.anchor_size(row.right_center() - vec2(16.0, 0.0), vec2(190.0, 22.0))
}

fn dragged_volume(response: &Response, row: Rect) -> Option<u8> {
    let bar = volume_bar(row);
    let x = response.interact_pointer_pos()?.x;
    let steps = ((x - bar.left()) / bar.width() * f32::from(MAX_VOLUME)).ceil();
    (steps >= 0.0).then_some((steps as u8).min(MAX_VOLUME))
}

/// An LED bar graph.
fn paint_volume(brush: &Brush, bar: Rect, volume: u8, is_muted: bool) {
    let step = bar.width() / f32::from(MAX_VOLUME);
    for index in 0..MAX_VOLUME {
        let segment = Rect::from_min_size(
            bar.min + vec2(f32::from(index) * step + 4.0, 0.0),
            vec2(step - 4.0, bar.height()),
        );
        let lit = if is_muted { OUTLINE } else { TEAL };
        brush.rect_filled(segment, 3.0, if index < volume { lit } else { DESK });
    }
}

fn paint_switch(brush: &Brush, row: Rect, is_on: bool) {
    let track =
        Align2::RIGHT_CENTER.anchor_size(row.right_center() - vec2(16.0, 0.0), vec2(50.0, 26.0));
    brush.rect_filled(track, 13.0, if is_on { TEAL } else { DESK });
    brush.circle_filled(track.center() + vec2(if is_on { 12.0 } else { -12.0 }, 0.0), 10.0, TEXT);
    let state = if is_on { "On" } else { "Off" };
    brush.label(
        track.left_center() - vec2(10.0, 0.0),
        Align2::RIGHT_CENTER,
        state,
        theme::mono(14.0),
        theme::MUTED,
    );
}
