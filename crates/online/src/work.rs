//! A cartridge or a level, in the form in which it goes to and from a club's shelf.

use arcade_cartridge::{Cartridge, KEPT_SETTINGS};
use arcade_machine::{FileBundle, Game, Machine, Online, Setup, level_to_fragment, pack, unpack};

/// The limit on what a work unpacks to. It has room for the largest cartridge.
const MAX_TEXT_BYTES: usize = 10 << 20;

/// Something that a player has made: a cartridge, or a level of a game.
#[derive(Clone, Debug)]
pub struct Work {
    game: Game,
    /// A level's text, or a cartridge's JSON.
    text: String,
}

/// What a shelf says about a work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkFacts {
    /// Its name, as its maker typed it.
    pub title: String,
    /// A sentence about it, or nothing.
    pub about: String,
    /// The most players that it takes.
    pub players: usize,
    /// A level's [`arcade_machine::Lap::course`], if it can be raced.
    pub course: Option<String>,
}

pub(crate) fn unpack_text(packed: &str) -> Option<String> {
    String::from_utf8(unpack(packed, MAX_TEXT_BYTES)?).ok()
}

impl Work {
    pub(crate) fn new(game: Game, text: &str) -> Self {
        Self { game, text: text.into() }
    }

    /// Returns whether `game` is the one that plays cartridges.
    pub fn is_cartridge_game(game: Game) -> bool {
        game.id == arcade_cartridge::GAME_ID
    }

    /// Returns whether a setup starts a cartridge with data from its earlier runs. That data is the
    /// player's own, and could stand in for any of the cartridge's files.
    pub fn has_saved_data(setup: &Setup) -> bool {
        Self::is_cartridge_game(setup.game()) && KEPT_SETTINGS.iter().any(|key| setup.is_set(key))
    }

    /// Returns the cartridge or the player's own level that a loaded setup plays. It runs neither.
    /// However a work was loaded, its text is the same.
    pub fn of(setup: &Setup) -> Option<Self> {
        let game = setup.game();
        if let Some(cartridge) = Cartridge::of(setup) {
            return Some(Self { game, text: serde_json::json!(cartridge).to_string() });
        }
        let machine = game.levels.map(|_| Machine::new(setup.clone()))?;
        let level = machine.level().filter(|level| !level.is_built_in)?;
        Some(Self::new(game, level.text.trim()))
    }

    /// Reverses [`Self::to_packed`]. An error is a phrase for the player.
    pub fn from_packed(game: Game, packed: &str) -> Result<Self, String> {
        Ok(Self { game, text: unpack_text(packed).ok_or("it came damaged")? })
    }

    /// Returns its text, [packed](pack).
    pub fn to_packed(&self) -> String {
        pack(self.text.as_bytes())
    }

    /// Returns the game that plays it.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Returns a level's text, or a cartridge's JSON.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn cartridge(&self) -> Result<Option<Cartridge>, String> {
        if !Self::is_cartridge_game(self.game) {
            return Ok(None);
        }
        let cartridge: Cartridge =
            serde_json::from_str(&self.text).map_err(|_| "it is not a cartridge")?;
        cartridge.check_size().map(|()| Some(cartridge))
    }

    /// Returns a loaded setup that plays it, and reads no files. An error is a phrase for the
    /// player.
    pub fn setup(&self) -> Result<Setup, String> {
        if let Some(cartridge) = self.cartridge()? {
            return cartridge.setup(self.game);
        }
        let load = || {
            let mut setup = Setup::for_level(self.game, &self.text)?;
            setup.load(&FileBundle::default()).map(|()| setup)
        };
        load().map_err(|error| error.to_string())
    }

    /// Describes it, without running it. An error is a phrase for the player.
    pub fn facts(&self) -> Result<WorkFacts, String> {
        if let Some(cartridge) = self.cartridge()? {
            if cartridge.source().trim().is_empty() {
                return Err("it is an empty file".into());
            }
            let header = cartridge.breadboard();
            if let Some(error) = header.as_ref().and_then(|header| header.error.clone()) {
                return Err(error);
            }
            let (about, players) = header.map_or((String::new(), 1), |it| (it.about, it.players));
            return Ok(WorkFacts { title: cartridge.title(), about, players, course: None });
        }
        let kit = self.game.levels.ok_or_else(|| format!("{} takes no levels", self.game.title))?;
        let level = (kit.open)(&self.text)?;
        Ok(WorkFacts {
            title: level.title().into(),
            about: format!("A level for {}.", self.game.title),
            players: if let Some(Online::Match { seats, .. }) = self.game.online {
                seats
            } else {
                1
            },
            course: level.course(),
        })
    }

    /// Returns what follows the page's address in a link that plays it.
    pub fn to_fragment(&self) -> String {
        match self.cartridge() {
            Ok(Some(cartridge)) => cartridge.to_fragment(),
            _ => level_to_fragment(self.game, &self.text),
        }
    }

    /// Returns the name and the text of each of its files, for a person to read.
    pub fn listing(&self) -> Vec<(String, String)> {
        let Ok(Some(cartridge)) = self.cartridge() else {
            return vec![("The level".into(), self.text.clone())];
        };
        let as_text =
            |(path, bytes): (&str, _)| (path.into(), String::from_utf8_lossy(bytes).into());
        cartridge.files().map(as_text).collect()
    }
}
