//! How a game describes itself to the hosts.

use bevy_app::App;
use bevy_ecs::world::World;

use crate::{
    Control, Export, FileKind, Lap, LevelKit, Loader, Online, Replay, Scoreboard, Setting,
    SettingError, Setup,
};

/// The hardware that a game was made for, which decides the face that the cabinet draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Console(&'static str);

#[expect(non_upper_case_globals, reason = "games pick one as they would a variant: `Console::Vga`")]
impl Console {
    /// A handheld with 3x3 LEDs, six buttons and a piezo.
    pub const T3: Self = Self("T3");
    /// An ESP32 board that drives a VGA monitor in 64 colours.
    pub const Vga: Self = Self("VGA");
    /// A round board with ten LEDs, two buttons, a speaker and a microphone, and a TV remote.
    pub const CircuitPlayground: Self = Self("Playground");
    /// A handheld ball with a 160x128 screen, a joystick, a card reader and a buzzer.
    pub const Profeball: Self = Self("Profeball");
    /// A panel of 16x16 LEDs, with six buttons and a piezo.
    pub const Panel: Self = Self("Panel");

    /// Names any other console. The cabinet will not start unless it has a description of it.
    pub const fn named(name: &'static str) -> Self {
        Self(name)
    }

    /// Returns the console's name, for people.
    pub fn name(self) -> &'static str {
        self.0
    }
}

/// What a host calls the game that is open, and the console that it shows it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The display name.
    pub title: String,
    /// The hardware that it was made for.
    pub console: Console,
}

/// A game's registration: its plugin and all that a host may know about it.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    /// The name on the command line and in saves, such as `t3/dice`.
    pub id: &'static str,
    /// The display name.
    pub title: &'static str,
    /// The hardware that it was made for.
    pub console: Console,
    /// One sentence for the launcher.
    pub blurb: &'static str,
    /// A few sentences for its how-to-play card.
    pub how_to_play: &'static str,
    /// What the buttons do, for that card.
    pub controls: &'static [Control],
    /// The newest version of the rules. Raise it whenever released behaviour changes; see
    /// [`crate::Setup::rules_version`].
    pub rules_version: u32,
    /// The settings that `--set` accepts.
    pub settings: &'static [Setting],
    /// The label that says what the best score counts, if the game has a score.
    pub score_label: Option<&'static str>,
    /// An inputs file that the launcher plays with seed 0, over and over, as the preview.
    pub demo: &'static str,
    /// The files that it can write for its player.
    pub exports: &'static [Export],
    /// Whether the host should send the date and time to the game's [`crate::Calendar`].
    pub has_calendar: bool,
    /// How it is played at a club, if it can be.
    pub online: Option<Online>,
    /// Counts the best score from saved progress; see [`Self::with_tally`].
    pub tally: Option<fn(&Setup) -> u32>,
    /// What players need to make their own levels, if they can.
    pub levels: Option<&'static LevelKit>,
    pub(crate) lap: Option<fn(&World) -> Option<Lap<'_>>>,
    pub(crate) is_listed: bool,
    pub(crate) label: Option<fn(&Setup) -> Option<Label>>,
    pub(crate) disguise: Option<fn(&Replay) -> Result<Replay, SettingError>>,
    pub(crate) scoreboard: Option<fn(&World) -> Scoreboard>,
    pub(crate) plugin: fn(&mut App),
    pub(crate) loader: Option<Loader>,
    pub(crate) file_kinds: &'static [FileKind],
}

impl Game {
    /// Creates a game with no settings, score or demo.
    pub const fn new(
        id: &'static str,
        title: &'static str,
        console: Console,
        plugin: fn(&mut App),
    ) -> Self {
        let blurb = "";
        let demo = "";
        let settings = &[];
        Self {
            id,
            title,
            console,
            blurb,
            how_to_play: "",
            controls: &[],
            rules_version: 1,
            settings,
            score_label: None,
            demo,
            plugin,
            exports: &[],
            has_calendar: false,
            online: None,
            tally: None,
            levels: None,
            lap: None,
            is_listed: true,
            label: None,
            disguise: None,
            scoreboard: None,
            loader: None,
            file_kinds: &[],
        }
    }

    /// Sets [`Self::blurb`].
    pub const fn with_blurb(self, blurb: &'static str) -> Self {
        Self { blurb, ..self }
    }

    /// Sets [`Self::how_to_play`] and [`Self::controls`].
    pub const fn with_help(self, how_to_play: &'static str, controls: &'static [Control]) -> Self {
        Self { how_to_play, controls, ..self }
    }

    /// Sets [`Self::rules_version`].
    pub const fn with_rules_version(self, rules_version: u32) -> Self {
        Self { rules_version, ..self }
    }

    /// Sets [`Self::settings`].
    pub const fn with_settings(self, settings: &'static [Setting]) -> Self {
        Self { settings, ..self }
    }

    /// Sets [`Self::score_label`].
    pub const fn with_score(self, label: &'static str) -> Self {
        Self { score_label: Some(label), ..self }
    }

    /// Sets a score that counts what has been collected, instead of [`Self::with_score`]. `tally`
    /// gets a setup that has the saved settings but has not been loaded. The count comes from the
    /// save, so it stays right however saves were merged.
    pub const fn with_tally(self, label: &'static str, tally: fn(&Setup) -> u32) -> Self {
        Self { score_label: Some(label), tally: Some(tally), ..self }
    }

    /// Sets the function that replaces private settings, files or inputs with placeholders when a
    /// replay is [shared](Replay::to_shared).
    pub const fn with_disguise(
        self,
        disguise: fn(&Replay) -> Result<Replay, SettingError>,
    ) -> Self {
        Self { disguise: Some(disguise), ..self }
    }

    /// Sets the loader that reads the game's files, and the kinds of file that the game recognises.
    pub const fn with_loader(self, loader: Loader, file_kinds: &'static [FileKind]) -> Self {
        Self { loader: Some(loader), file_kinds, ..self }
    }

    /// Lets the files that the game has loaded choose its title and console. If `label` returns
    /// `None`, the game's own are used.
    pub const fn with_label(self, label: fn(&Setup) -> Option<Label>) -> Self {
        Self { label: Some(label), ..self }
    }

    /// Sets [`Self::demo`].
    pub const fn with_demo(self, demo: &'static str) -> Self {
        Self { demo, ..self }
    }

    /// Sets [`Self::exports`].
    pub const fn with_exports(self, exports: &'static [Export]) -> Self {
        Self { exports, ..self }
    }

    /// Sets [`Self::has_calendar`].
    pub const fn with_calendar(self) -> Self {
        Self { has_calendar: true, ..self }
    }

    /// Hides the game from the launcher and from lists. Use it for a game that only plays files.
    pub const fn unlisted(self) -> Self {
        Self { is_listed: false, ..self }
    }

    /// Sets [`Self::online`].
    pub const fn with_online(self, online: Online) -> Self {
        Self { online: Some(online), ..self }
    }

    /// Sets the function that builds the game's scoreboard from its results.
    pub const fn with_scoreboard(self, scoreboard: fn(&World) -> Scoreboard) -> Self {
        Self { scoreboard: Some(scoreboard), ..self }
    }

    /// Sets [`Self::levels`].
    pub const fn with_levels(self, kit: &'static LevelKit) -> Self {
        Self { levels: Some(kit), ..self }
    }

    /// Sets the function that reports the timed run which the game is in, if any. The host then
    /// keeps the best run on each course, and gives it back as the [`crate::RacedGhost`].
    pub const fn with_races(self, lap: fn(&World) -> Option<Lap<'_>>) -> Self {
        Self { lap: Some(lap), ..self }
    }

    /// Returns whether its machines ever give a [`crate::Machine::lap`].
    pub fn has_races(&self) -> bool {
        self.lap.is_some()
    }

    /// Returns whether its machines give a [`crate::Machine::scoreboard`].
    pub fn has_scoreboard(&self) -> bool {
        self.scoreboard.is_some()
    }

    /// Returns the id up to its first `/`. Games of one family share their remembered settings.
    pub fn family(&self) -> &'static str {
        self.id.split_once('/').map_or(self.id, |(family, _)| family)
    }
}
