//! Where the player is, and how the menus answer. Keys, pads and the mouse all end up here.

use arcade_machine::{Catalog, Console, Game, SettingKind};
use bevy::prelude::*;

use crate::boards::Page;
use crate::play::Source;
use crate::save::Preference;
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
    /// Move a preference to its next value, or with -1 to the one before.
    Step(Preference, i8),
    /// The same for the game's setting at this index.
    StepOption(usize, i8),
    /// Empty the game's setting at this index.
    ClearOption(usize),
    /// Write the game's export at this index.
    Export(usize),
    /// Work the row at this index of the Devices screen.
    Device(usize, Nudge),
    SetVolume(u8),
    ToggleFullscreen,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nudge {
    Accept,
    /// To the next value, or with -1 to the one before.
    Step(i8),
    /// The same, from a key that is being held.
    Repeated(i8),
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
    Monitor,
    GameOptions,
    Scoreboard,
    Devices(Page),
    ReplayOver,
}

impl Menu {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Pause => "Paused",
            Self::Settings => "Settings",
            Self::Monitor => "Monitor",
            Self::GameOptions => "Game options",
            Self::Scoreboard => "Scoreboard",
            Self::Devices(_) => "Devices",
            Self::ReplayOver => "Replay over",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Resume,
    Restart,
    Leave,
    Open(Menu),
    Preference(Preference),
    /// The game's setting at this index.
    Option(usize),
    /// Forgets what the setting at this index imported.
    ClearOption(usize),
    /// The game's export at this index.
    Export(usize),
    /// The row at this index of the Devices screen.
    Device(usize),
    Fullscreen,
    Back,
    Quit,
}

impl Item {
    /// Empty for the items that take theirs from a game, the save or a board.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Resume => "Resume",
            Self::Restart => "Restart",
            Self::Leave => "Leave",
            Self::Open(menu) => menu.title(),
            Self::ClearOption(_) => "Forget the import",
            Self::Fullscreen => "Fullscreen",
            Self::Back => "Back",
            Self::Quit => "Quit the arcade",
            Self::Preference(_) | Self::Option(_) | Self::Export(_) | Self::Device(_) => "",
        }
    }
}

#[derive(Resource, Debug)]
pub(crate) struct Navigation {
    pub(crate) selected_card: usize,
    cards: Vec<Game>,
    /// The game that is open, though it may be paused. With none the launcher shows.
    game: Option<Game>,
    is_replay: bool,
    /// How many rows the open page of the Devices screen has.
    device_rows: usize,
    /// The open menus, innermost last, each with the index of its focused item.
    menus: Vec<(Menu, usize)>,
}

impl Navigation {
    pub(crate) fn new(catalog: &Catalog, source: Option<&Source>) -> Self {
        let (cards, game) = (catalog.games().to_vec(), source.map(Source::game));
        let selected_card =
            cards.iter().position(|card| Some(card.id) == game.map(|game| game.id)).unwrap_or(0);
        Self {
            selected_card,
            cards,
            game,
            is_replay: matches!(source, Some(Source::Replay(_))),
            device_rows: 0,
            menus: vec![],
        }
    }

    pub(crate) fn is_in_game(&self) -> bool {
        self.game.is_some()
    }

    /// Whether the game is ticking and has the buttons.
    pub(crate) fn is_playing(&self) -> bool {
        self.is_in_game() && self.menus.is_empty()
    }

    /// The menu on top, and its focused item.
    pub(crate) fn menu(&self) -> Option<(Menu, Item)> {
        self.menus.last().map(|&(menu, focus)| {
            (menu, self.items(menu).get(focus).copied().unwrap_or(Item::Back))
        })
    }

    /// The page of the Devices screen that is on top, if one is.
    pub(crate) fn devices_page(&self) -> Option<Page> {
        match self.menus.last()? {
            &(Menu::Devices(page), _) => Some(page),
            _ => None,
        }
    }

    pub(crate) fn items(&self, menu: Menu) -> Vec<Item> {
        use Preference::*;
        let played = self.game.filter(|_| !self.is_replay);
        let settings = played.map_or(&[][..], |game| game.settings);
        let options = (0..settings.len()).filter(|&index| settings[index].menu_label.is_some());
        let options = options.flat_map(|index| {
            let is_import = settings[index].kind == SettingKind::Import;
            [Item::Option(index)].into_iter().chain(is_import.then_some(Item::ClearOption(index)))
        });
        let exports = (0..played.map_or(0, |game| game.exports.len())).map(Item::Export);
        let mut options = options.chain(exports.clone());
        let has_monitor = self.game.is_some_and(|game| game.console == Console::Vga);
        match menu {
            Menu::Pause => {
                let options = options.next().map(|_| Item::Open(Menu::GameOptions));
                let scoreboard =
                    played.filter(Game::has_scoreboard).map(|_| Item::Open(Menu::Scoreboard));
                [Item::Resume, Item::Restart]
                    .into_iter()
                    .chain(scoreboard)
                    .chain(options)
                    .chain([Item::Open(Menu::Settings), Item::Leave])
                    .collect()
            }
            Menu::Settings => {
                let monitor = has_monitor.then_some(Item::Open(Menu::Monitor));
                let quit = (platform::IS_DESKTOP && !self.is_in_game()).then_some(Item::Quit);
                let usual = [Item::Preference(Volume), Item::Preference(Sound), Item::Fullscreen];
                usual
                    .into_iter()
                    .chain(monitor)
                    .chain([Item::Open(Menu::Devices(Page::Ports)), Item::Back])
                    .chain(quit)
                    .collect()
            }
            Menu::Monitor => [Crt, Fill, Dac, SwappedRed, Buffering, FrameRate]
                .map(Item::Preference)
                .into_iter()
                .chain([Item::Back])
                .collect(),
            Menu::GameOptions => options.chain([Item::Back]).collect(),
            Menu::Scoreboard => [Item::Back].into_iter().chain(exports).collect(),
            Menu::Devices(_) => {
                (0..self.device_rows).map(Item::Device).chain([Item::Back]).collect()
            }
            Menu::ReplayOver => vec![Item::Restart, Item::Leave],
        }
    }

    pub(crate) fn open(&mut self, menu: Menu) {
        self.menus.push((menu, 0));
    }

    pub(crate) fn set_device_rows(&mut self, rows: usize) {
        self.device_rows = rows;
    }

    pub(crate) fn focus(&mut self, index: usize) {
        if let Some((_, focus)) = self.menus.last_mut() {
            *focus = index;
        }
    }

    pub(crate) fn show_launcher(&mut self) -> Action {
        (self.game, self.is_replay, self.menus) = (None, false, vec![]);
        Action::Leave
    }

    pub(crate) fn handle(&mut self, input: MenuInput) -> Option<Action> {
        use MenuInput::*;
        let Some(&(menu, focus)) = self.menus.last() else {
            match input {
                Pause => self.open(if self.is_in_game() { Menu::Pause } else { Menu::Settings }),
                _ if self.is_in_game() || self.cards.is_empty() => {}
                Left | Up => self.selected_card = wrap(self.selected_card, -1, self.cards.len()),
                Right | Down => self.selected_card = wrap(self.selected_card, 1, self.cards.len()),
                Accept => {
                    self.game = Some(self.cards[self.selected_card]);
                    return Some(Action::Play(self.selected_card));
                }
                Back => {}
            }
            return None;
        };
        let (items, step) = (self.items(menu), if input == Left { -1 } else { 1 });
        // Ports come and go under the focus.
        let focus = focus.min(items.len() - 1);
        match (input, items[focus]) {
            (Up, _) => self.focus(wrap(focus, -1, items.len())),
            (Down, _) => self.focus(wrap(focus, 1, items.len())),
            (Back | Pause, _) if menu == Menu::ReplayOver => return Some(self.show_launcher()),
            (Back | Pause, _) | (Accept, Item::Resume | Item::Back) => {
                self.menus.truncate(self.menus.len() - 1)
            }
            (Accept, Item::Preference(Preference::Volume)) => {}
            (_, Item::Preference(preference)) => return Some(Action::Step(preference, step)),
            (_, Item::Option(index)) => return Some(Action::StepOption(index, step)),
            (Accept, Item::Device(row)) => return Some(Action::Device(row, Nudge::Accept)),
            (_, Item::Device(row)) => return Some(Action::Device(row, Nudge::Step(step))),
            (_, Item::Fullscreen) => return Some(Action::ToggleFullscreen),
            (Left | Right, _) => {}
            (Accept, Item::ClearOption(index)) => return Some(Action::ClearOption(index)),
            (Accept, Item::Export(index)) => return Some(Action::Export(index)),
            (Accept, Item::Open(menu)) => self.open(menu),
            (Accept, Item::Restart) => {
                self.menus.clear();
                return Some(Action::Restart);
            }
            (Accept, Item::Leave) => return Some(self.show_launcher()),
            (Accept, Item::Quit) => return Some(Action::Quit),
        }
        None
    }
}

/// The value `step` places after `now`, going round; the first if `now` is not among `values`.
pub(crate) fn stepped<T: Copy + PartialEq>(
    values: impl IntoIterator<Item = T>,
    now: T,
    step: i8,
) -> T {
    let values: Vec<_> = values.into_iter().collect();
    let index = values.iter().position(|&value| value == now);
    values[index.map_or(0, |index| wrap(index, step.into(), values.len()))]
}

fn wrap(index: usize, step: isize, count: usize) -> usize {
    (index + count).wrapping_add_signed(step) % count
}

fn quit(mut actions: MessageReader<Action>, mut exit: MessageWriter<AppExit>) {
    if actions.read().any(|action| *action == Action::Quit) {
        exit.write(AppExit::Success);
    }
}
