//! The menus, and the items that each has where the player is.

use arcade_machine::{Console, Game, SettingKind};

use super::{Action, Navigation};
use crate::boards::Page;
use crate::controls::Function;
use crate::save::Preference;
use crate::{cartridges, club, platform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    Pause,
    Settings,
    Monitor,
    Controls,
    Comfort,
    Files,
    Keep,
    HowToPlay,
    GameOptions,
    Scoreboard,
    Devices(Page),
    Club(club::Page),
    Cartridges(cartridges::Page),
    ReplayOver,
}

impl Menu {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Pause => "Paused",
            Self::Settings => "Settings",
            Self::Monitor => "Monitor",
            Self::Controls => "Controls",
            Self::Comfort => "Comfort",
            Self::Files => "Saves and replays",
            Self::Keep => "Save and share",
            Self::HowToPlay => "How to play",
            Self::GameOptions => "Game options",
            Self::Scoreboard => "Scoreboard",
            Self::Devices(_) => "Devices",
            Self::Club(_) => "Play together",
            Self::Cartridges(_) => "Cartridges",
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
    /// The row at this index of the Devices screen or the club's.
    Row(usize),
    /// Which controls are shown.
    Layout,
    Binding(Function),
    /// Does this, under this label.
    Do(Action, &'static str),
    /// Starts the game whose card is open.
    Play,
    /// Stays at the end of a replay, from where it can be sought.
    LookBack,
    Fullscreen,
    Back,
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
            Self::Layout => "For",
            Self::Do(_, label) => label,
            Self::Play => "Play",
            Self::LookBack => "Look back",
            Self::Back => "Back",
            Self::Preference(_)
            | Self::Option(_)
            | Self::Export(_)
            | Self::Row(_)
            | Self::Binding(_) => "",
        }
    }
}

impl Navigation {
    pub(crate) fn items(&self, menu: Menu) -> Vec<Item> {
        let mut items = self.all_items(menu);
        items.retain(|&item| match item {
            Item::Do(action, _) => self.allows(action),
            Item::Fullscreen => self.allows(Action::ToggleFullscreen),
            Item::ClearOption(_) | Item::Export(_) => !self.is_kiosk,
            Item::Open(Menu::Files | Menu::Devices(_) | Menu::Cartridges(_)) => !self.is_kiosk,
            Item::Option(index) => {
                let kind = self.game.map(|game| game.settings[index].kind);
                !self.is_kiosk || matches!(kind, Some(SettingKind::Choice(_)))
            }
            _ => true,
        });
        items
    }

    /// Whether a key or a menu may do this. A kiosk offers no way out, and none to its files.
    pub(crate) fn allows(&self, action: Action) -> bool {
        use Action::{CopyLink, Edit, Quit, SaveClip, SavePicture, SaveReplay, ToggleFullscreen};
        let leads_out = matches!(
            action,
            CopyLink | Edit | Quit | SaveClip | SavePicture | SaveReplay | ToggleFullscreen
        );
        let is_possible = action != ToggleFullscreen || platform::has_fullscreen();
        is_possible && !(self.is_kiosk && leads_out)
    }

    fn all_items(&self, menu: Menu) -> Vec<Item> {
        use Preference::*;
        let played = self.game.filter(|_| !self.is_replay);
        // Options and exports are of the game on this computer.
        let own = played.filter(|_| !self.is_at_club);
        let settings = own.map_or(&[][..], |game| game.settings);
        let options = (0..settings.len()).filter(|&index| settings[index].menu_label.is_some());
        let options = options.flat_map(|index| {
            let is_import = settings[index].kind == SettingKind::Import;
            [Item::Option(index)].into_iter().chain(is_import.then_some(Item::ClearOption(index)))
        });
        let exports = (0..own.map_or(0, |game| game.exports.len())).map(Item::Export);
        let mut options = options.chain(exports.clone());
        let has_monitor = self.game.is_some_and(|game| game.console == Console::Vga);
        match menu {
            Menu::Pause => {
                let options = options.next().map(|_| Item::Open(Menu::GameOptions));
                let scoreboard =
                    played.filter(Game::has_scoreboard).map(|_| Item::Open(Menu::Scoreboard));
                let end_match = (self.is_at_club && self.may_end_match)
                    .then_some(Item::Do(Action::EndMatch, "End the match"));
                [Item::Resume]
                    .into_iter()
                    .chain((!self.is_at_club).then_some(Item::Restart))
                    .chain(end_match)
                    .chain(scoreboard)
                    .chain(options)
                    .chain([Menu::Settings, Menu::Keep, Menu::HowToPlay].map(Item::Open))
                    .chain(self.is_in_cartridge().then_some(Item::Do(Action::Edit, "Edit")))
                    .chain(
                        self.is_on_t3()
                            .then_some(Item::Open(Menu::Cartridges(cartridges::Page::Shelf))),
                    )
                    .chain([Item::Leave])
                    .collect()
            }
            Menu::Settings => {
                let monitor = has_monitor.then_some(Item::Open(Menu::Monitor));
                let quit = (platform::IS_DESKTOP && !self.is_in_game())
                    .then_some(Item::Do(Action::Quit, "Quit the arcade"));
                let usual = [Item::Preference(Volume), Item::Preference(Sound), Item::Fullscreen];
                usual
                    .into_iter()
                    .chain(monitor)
                    .chain([Menu::Controls, Menu::Comfort, Menu::Files].map(Item::Open))
                    .chain([Item::Open(Menu::Devices(Page::Ports)), Item::Back])
                    .chain(quit)
                    .collect()
            }
            Menu::Monitor => [Crt, Fill, Dac, SwappedRed, Buffering, FrameRate]
                .map(Item::Preference)
                .into_iter()
                .chain([Item::Back])
                .collect(),
            Menu::Controls => {
                let last = [Item::Do(Action::ResetControls, "Use the defaults"), Item::Back];
                let bindings = self.layout.functions().map(Item::Binding);
                [Item::Layout].into_iter().chain(bindings).chain(last).collect()
            }
            Menu::Comfort => [ColorMarks, ReducedFlashing, Speed, Scale, SoundSign]
                .map(Item::Preference)
                .into_iter()
                .chain([Item::Back])
                .collect(),
            Menu::Files => vec![
                Item::Do(Action::ExportSave { with_imports: false }, "Export your save"),
                Item::Do(Action::ExportSave { with_imports: true }, "Export it with your roster"),
                Item::Do(Action::OpenFile, "Import a save"),
                Item::Do(Action::OpenFile, "Watch a replay"),
                Item::Back,
            ],
            Menu::Keep => {
                let states = [
                    Item::Do(Action::SaveState, "Save state"),
                    Item::Do(Action::LoadState, "Load state"),
                ];
                let pictures = [
                    Item::Do(Action::SavePicture, "Save a picture"),
                    Item::Do(Action::SaveClip, "Save the last 10 s as a GIF"),
                ];
                (states.into_iter().filter(|_| own.is_some() && !self.is_in_cartridge()))
                    .chain(pictures)
                    .chain(own.map(|_| Item::Do(Action::SaveReplay, "Save a replay")))
                    .chain([Item::Back])
                    .collect()
            }
            Menu::HowToPlay => {
                let has_link = !platform::IS_DESKTOP && !self.is_in_cartridge();
                ((!self.is_in_game()).then_some(Item::Play).into_iter())
                    .chain(has_link.then_some(Item::Do(Action::CopyLink, "Copy its link")))
                    .chain([Item::Back])
                    .collect()
            }
            Menu::GameOptions => options.chain([Item::Back]).collect(),
            Menu::Scoreboard => [Item::Back].into_iter().chain(exports).collect(),
            Menu::Devices(_) | Menu::Club(_) | Menu::Cartridges(_) => {
                (0..self.rows).map(Item::Row).chain([Item::Back]).collect()
            }
            Menu::ReplayOver => vec![Item::Restart, Item::LookBack, Item::Leave],
        }
    }
}
