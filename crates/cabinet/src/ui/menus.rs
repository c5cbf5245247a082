//! The menu that lies over the launcher or the game.

use arcade_machine::{Machine, SettingKind, Setup, Venue};
use bevy::prelude::{Single, With};
use bevy_egui::egui::{Align2, Vec2, vec2};

use super::theme::{self, MUTED};
use super::{Line, Screen, list, panel, scoreboard};
use crate::controls::{Function, Layout};
use crate::navigation::{Action, Item, Menu, MenuInput};
use crate::play::Session;
use crate::save::{Preference, Shown};

const WIDTH: f32 = 420.0;
const NOTE_HEIGHT: f32 = 44.0;

pub(super) fn paint(mut screen: Screen, machine: Option<Single<&Machine, With<Session>>>) {
    let menu = screen.navigation.menu().filter(|(menu, _)| {
        !matches!(menu, Menu::Devices(_) | Menu::Club(_) | Menu::Cartridges(_) | Menu::HowToPlay)
    });
    let Some((menu, focused)) = menu else { return };
    let setup = machine.as_ref().map(|machine| machine.setup());
    // A match goes on under its menu.
    let is_live = matches!(setup.and_then(Setup::venue), Some(Venue::Match(_)));
    let title = if is_live && menu == Menu::Pause { "Menu" } else { menu.title() };
    let items = screen.navigation.items(menu);
    // A club's scoreboard comes through its machine. Any other is the save's.
    let at_club =
        machine.as_ref().filter(|_| menu == Menu::Scoreboard && screen.navigation.is_at_club());
    let scoreboard = at_club
        .and_then(|machine| machine.scoreboard())
        .or_else(|| screen.saved.scoreboard.clone());
    let note = note(&screen, menu, focused);
    let height = panel::frame_height(items.len()) + note.map_or(0.0, |_| NOTE_HEIGHT);
    let size = if scoreboard.is_some() { scoreboard::MOST_ROOM } else { vec2(WIDTH, height) };
    let (mut room, is_dismissed) = panel::paint_frame(&screen, size, title);
    if let Some(note) = note {
        let (at, font) = (room.center_top() - Vec2::Y * 4.0, theme::body(15.0));
        screen.easel.brush().paragraph(at, Align2::CENTER_TOP, note, font, MUTED, room.width());
        screen.easel.say_note(note);
        room.min.y += NOTE_HEIGHT;
    }
    if let Some(board) = &scoreboard {
        let rows =
            (items.len() as f32).min((room.height() / 130.0).floor()) * list::ROW_HEIGHT + 1.0;
        scoreboard::paint(&screen.easel, room.with_max_y(room.bottom() - rows - 8.0), board);
        room = Align2::CENTER_BOTTOM
            .anchor_size(room.center_bottom(), vec2(room.width().min(WIDTH), rows));
    }
    let lines: Vec<_> =
        items.iter().map(|&item| line(&screen, item, screen.saved.setup.as_ref())).collect();
    list::paint_rows(&mut screen, room, &lines);
    if is_dismissed {
        screen.send(MenuInput::Back);
    }
}

fn note(screen: &Screen, menu: Menu, focused: Item) -> Option<&'static str> {
    Some(match (menu, focused) {
        (Menu::GameOptions, _) => "A change starts the game again.",
        (Menu::Keep, _) => "A game that is rewound or loaded from a state sets no record.",
        (Menu::Files, Item::Do(Action::ExportSave { with_imports: true }, _)) => {
            "This one also holds the roster's names and cards, so keep it to yourself."
        }
        (Menu::Files, _) => {
            "A save carries scores, settings and cartridges between the desktop and a browser."
        }
        (Menu::Controls, _) => match (screen.navigation.rebinding, screen.navigation.layout) {
            (Some(_), Layout::Pad(_)) => "Press a button of the gamepad. Any key cancels.",
            (Some(Function::Pause), _) => "Press a key.",
            (Some(_), _) => "Press a key. Esc cancels.",
            (None, Layout::SharedKeys(_)) => {
                "These are used when several players share the keyboard."
            }
            (None, _) => "Choose a line, then press what should do it.",
        },
        (Menu::Comfort, Item::Preference(preference)) => match preference {
            Preference::ColorMarks => {
                "For colour blindness: each lit LED wears a shape for its colour."
            }
            Preference::ReducedFlashing => "Whatever flashes three times a second is smoothed.",
            Preference::Speed => "A slowed run sets no records. Games at a club keep full speed.",
            Preference::Scale => "Menus and captions, as far as the window has room.",
            _ => "A small piano roll shows what the buzzer plays.",
        },
        (Menu::Comfort, _) => "",
        _ => return None,
    })
}

fn line(screen: &Screen, item: Item, setup: Option<&Setup>) -> Line {
    if let Item::Binding(function) = item {
        let keys = match screen.seating.labels_in(screen.navigation.layout, function) {
            _ if screen.navigation.rebinding == Some(function) => "press now".into(),
            keys if keys.is_empty() => "none".into(),
            keys => keys.join(" or "),
        };
        return Line { label: function.title(), value: Some(Shown::Text(keys)), ..Line::default() };
    }
    let (label, value) = describe(screen, item, setup);
    let is_stepped = matches!(item, Item::Layout | Item::Preference(_));
    Line { label: label.into(), value, is_stepped, detail: None }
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
        Item::Layout => (item.label(), Some(Shown::Text(screen.navigation.layout.title()))),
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
            (setting.menu_label.unwrap_or(setting.key), Some(Shown::Text(value.into())))
        }
        _ => (item.label(), None),
    }
}
