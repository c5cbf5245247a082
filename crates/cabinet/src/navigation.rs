//! Where the player is, and how the menus answer. Keys, pads and the mouse all end up here.

use arcade_machine::Catalog;
use bevy::prelude::*;

use crate::play::Source;
use crate::{CabinetSystems, platform};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(Update, quit.in_set(CabinetSystems::Act));
}

/// Something that the player asked for, which another part of the cabinet carries out.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Start the catalog's game at this index.
    Play(usize),
    Restart,
    Leave,
    StepVolume(i8),
    SetVolume(u8),
    ToggleMute,
    ToggleFullscreen,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuInput {
    Left,
    Right,
    Up,
    Down,
    Accept,
    Back,
    /// Opens a menu, or closes the open one.
    Pause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    Pause,
    Settings,
    ReplayOver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Resume,
    Restart,
    Settings,
    Leave,
    Volume,
    Sound,
    Fullscreen,
    Back,
    Quit,
}

#[derive(Resource, Debug)]
pub(crate) struct Navigation {
    /// A game is open, though it may be paused. Otherwise the launcher shows.
    pub(crate) is_in_game: bool,
    pub(crate) selected_card: usize,
    card_count: usize,
    /// The open menus, innermost last, each with the index of its focused item.
    menus: Vec<(Menu, usize)>,
}

impl Navigation {
    pub(crate) fn new(catalog: &Catalog, source: Option<&Source>) -> Self {
        let games = catalog.games();
        let card =
            source.and_then(|source| games.iter().position(|game| game.id == source.game().id));
        let (selected_card, card_count) = (card.unwrap_or(0), games.len());
        Self { is_in_game: source.is_some(), selected_card, card_count, menus: vec![] }
    }

    /// Whether the game is ticking and has the buttons.
    pub(crate) fn is_playing(&self) -> bool {
        self.is_in_game && self.menus.is_empty()
    }

    /// The menu on top, and its focused item.
    pub(crate) fn menu(&self) -> Option<(Menu, Item)> {
        self.menus.last().map(|&(menu, focus)| (menu, self.items(menu)[focus]))
    }

    pub(crate) fn items(&self, menu: Menu) -> &'static [Item] {
        use Item::*;
        match menu {
            Menu::Pause => &[Resume, Restart, Settings, Leave],
            Menu::ReplayOver => &[Restart, Leave],
            Menu::Settings if platform::IS_DESKTOP && !self.is_in_game => {
                &[Volume, Sound, Fullscreen, Back, Quit]
            }
            Menu::Settings => &[Volume, Sound, Fullscreen, Back],
        }
    }

    pub(crate) fn open(&mut self, menu: Menu) {
        self.menus.push((menu, 0));
    }

    pub(crate) fn focus(&mut self, index: usize) {
        if let Some((_, focus)) = self.menus.last_mut() {
            *focus = index;
        }
    }

    pub(crate) fn handle(&mut self, input: MenuInput) -> Option<Action> {
        use MenuInput::*;
        let Some(&(menu, focus)) = self.menus.last() else {
            match input {
                Pause => self.open(if self.is_in_game { Menu::Pause } else { Menu::Settings }),
                _ if self.is_in_game || self.card_count == 0 => {}
                Left | Up => self.selected_card = wrap(self.selected_card, -1, self.card_count),
                Right | Down => self.selected_card = wrap(self.selected_card, 1, self.card_count),
                Accept => return Some(self.close_menus(true, Action::Play(self.selected_card))),
                Back => {}
            }
            return None;
        };
        let items = self.items(menu);
        match (input, items[focus]) {
            (Up, _) => self.focus(wrap(focus, -1, items.len())),
            (Down, _) => self.focus(wrap(focus, 1, items.len())),
            (Left, Item::Volume) => return Some(Action::StepVolume(-1)),
            (Right, Item::Volume) => return Some(Action::StepVolume(1)),
            (Left | Right | Accept, Item::Sound) => return Some(Action::ToggleMute),
            (Left | Right | Accept, Item::Fullscreen) => return Some(Action::ToggleFullscreen),
            (Left | Right, _) | (Accept, Item::Volume) => {}
            (Back | Pause, _) if menu == Menu::ReplayOver => {
                return Some(self.close_menus(false, Action::Leave));
            }
            (Back | Pause, _) | (Accept, Item::Resume | Item::Back) => {
                self.menus.truncate(self.menus.len() - 1)
            }
            (Accept, Item::Settings) => self.open(Menu::Settings),
            (Accept, Item::Restart) => return Some(self.close_menus(true, Action::Restart)),
            (Accept, Item::Leave) => return Some(self.close_menus(false, Action::Leave)),
            (Accept, Item::Quit) => return Some(Action::Quit),
        }
        None
    }

    fn close_menus(&mut self, is_in_game: bool, action: Action) -> Action {
        self.menus.clear();
        self.is_in_game = is_in_game;
        action
    }
}

fn wrap(index: usize, step: isize, count: usize) -> usize {
    (index + count).wrapping_add_signed(step) % count
}

fn quit(mut actions: MessageReader<Action>, mut exit: MessageWriter<AppExit>) {
    if actions.read().any(|action| *action == Action::Quit) {
        exit.write(AppExit::Success);
    }
}
