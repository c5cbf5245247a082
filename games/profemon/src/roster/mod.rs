//! The roster of professors who can be captured: the built-in one, or a club's own from CSV.

mod card;
mod cells;
mod kit;
mod moves;
mod portrait;
mod professors;
pub(crate) mod report;
mod table;
#[cfg(not(target_arch = "wasm32"))]
mod workbook;

use std::sync::{Arc, LazyLock};

use arcade_devices::Sheet;
use arcade_machine::{Chance, Export, FileKind, Files, Loaded, Setup};
use bevy_ecs::prelude::*;

use crate::art::ART;
use crate::rules::{Battle, Build, Strength};
pub(crate) use card::Card;
pub(crate) use cells::MAX_NUMBER;
use kit::Kit;
pub(crate) use kit::{import, with_stand_ins};
use moves::Moves;

pub(crate) const FILE_SETTING: &str = "roster";
pub(crate) const IMPORT_SETTING: &str = "imported";

const BUILT_IN_ROSTER: &str = include_str!("../../../../assets/profemon/roster.csv");
const BUILT_IN_MOVES: &str = include_str!("../../../../assets/profemon/moves.csv");
const PROVOST: &str = include_str!("../../../../assets/profemon/provost.csv");

pub(crate) const FILE_KINDS: &[FileKind] =
    &[FileKind::new("roster", report::recognize, report::inspect).played_by(FILE_SETTING)];

pub(crate) const EXPORTS: &[Export] = &[
    Export::new("roster", "Export a roster template", "roster.csv", |_| template(BUILT_IN_ROSTER)),
    Export::new("moves", "Export a moves template", "moves.csv", |_| template(BUILT_IN_MOVES)),
];

/// Adds a byte-order mark to a CSV file. Without one, Excel garbles the accents.
fn template(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").into_bytes()
}

/// Everything that a screen may know about a professor, which is all but the card.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) name: String,
    pub(crate) subject: String,
    pub(crate) build: Build,
    pub(crate) move_names: [String; 4],
    /// The portrait, as a sprite sheet and a frame of it.
    pub(crate) portrait: (Sheet, usize),
    /// The frame of the staff sprite sheet that shows the professor on the campus.
    pub(crate) figure: usize,
}

/// The professors' profiles by number, followed by that of the final opponent, who cannot be
/// captured.
#[derive(Resource, Clone, Debug)]
pub(crate) struct Directory(pub(crate) Arc<[Profile]>);

impl Directory {
    /// Returns the number of professors who can be captured.
    pub(crate) fn professors(&self) -> usize {
        self.0.len() - 1
    }

    /// Returns the final opponent's number.
    pub(crate) fn provost(&self) -> usize {
        self.professors()
    }
}

impl std::ops::Index<usize> for Directory {
    type Output = Profile;

    fn index(&self, number: usize) -> &Profile {
        &self.0[number]
    }
}

/// The professors and their cards. The default is the built-in roster.
#[derive(Resource, Clone, Debug)]
pub struct Roster {
    pub(crate) directory: Directory,
    pub(crate) cards: Arc<[Card]>,
}

static BUILT_IN: LazyLock<Roster> = LazyLock::new(|| {
    let read = |text| professors::read(text, Moves::built_in(), |_| Err(String::new()));
    let rows = [BUILT_IN_ROSTER, PROVOST].map(|text| read(text).expect("it is read in tests"));
    let mut rows: Vec<_> = rows.into_iter().flatten().collect();
    for (frame, row) in rows.iter_mut().enumerate() {
        row.profile.portrait = (ART.portraits.clone(), frame);
        row.profile.figure = frame;
    }
    let cards = rows[..rows.len() - 1].iter().map(|row| row.card.clone()).collect();
    Roster { cards, directory: Directory(rows.into_iter().map(|row| row.profile).collect()) }
});

impl Default for Roster {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Roster {
    fn from_rows(rows: Vec<professors::Professor>) -> Self {
        let cards = rows.iter().map(|row| row.card.clone()).collect();
        let built_in = &BUILT_IN.directory;
        let profiles = rows.into_iter().map(|row| {
            // A built-in professor kept from the template keeps their art, unless the row names a
            // portrait.
            match built_in
                .0
                .iter()
                .find(|ours| ours.name == row.profile.name && row.portrait_file.is_empty())
            {
                Some(ours) => {
                    Profile { portrait: ours.portrait.clone(), figure: ours.figure, ..row.profile }
                }
                None => row.profile,
            }
        });
        let provost = built_in[built_in.provost()].clone();
        Self { cards, directory: Directory(profiles.chain([provost]).collect()) }
    }

    /// Returns the professor whose card matches the scanned or typed `text`, under version `rules`
    /// of the rules.
    pub(crate) fn owner_of(&self, text: &str, rules: u32) -> Option<usize> {
        let card = Card::parse(text).ok()?;
        let is_alike = if rules == 1 { Card::lacks_two_zeros_of } else { Card::is_alike };
        let exact = self.cards.iter().position(|known| *known == card);
        exact.or_else(|| self.cards.iter().position(|known| is_alike(known, &card)))
    }

    /// Returns the setup's imported roster, or the built-in one if it has none. The setup need not
    /// be loaded.
    pub(crate) fn imported(setup: &Setup) -> Result<Self, String> {
        match setup.get(IMPORT_SETTING) {
            "" => Ok(Self::default()),
            stored => Ok(Self::from_rows(Kit::reopen(stored)?.professors()?)),
        }
    }

    /// Returns the professors' names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.directory.0[..self.cards.len()].iter().map(|profile| profile.name.as_str())
    }

    /// Plays a whole battle between two computer players. Each side's professor is an index into
    /// [`Self::names`], and one past the end is the final opponent. Returns the side that won, or
    /// `None` if there is no such professor.
    pub fn spar(&self, sides: [(usize, Strength); 2], chance: &mut Chance) -> Option<usize> {
        let build = |side: usize| Some(&self.directory.0.get(sides[side].0)?.build);
        let builds = [build(0)?, build(1)?];
        let mut battle = Battle::new(builds);
        while battle.winner().is_none() {
            let slots = [0, 1].map(|side| sides[side].1.choose(&battle, builds, side, chance));
            battle.play_turn(builds, slots, chance, |_, _, _| {});
        }
        battle.winner()
    }
}

/// Returns whether the player has imported a roster, or named a roster's file.
pub(crate) fn is_players_own(setup: &Setup) -> bool {
    [FILE_SETTING, IMPORT_SETTING].into_iter().any(|key| !setup.get(key).is_empty())
}

/// Loads the roster. One named on the command line takes precedence over an imported one.
pub(crate) fn load(setup: &Setup, files: &mut Files) -> Result<Loaded, String> {
    Ok(Arc::new(match setup.get(FILE_SETTING) {
        "" => Roster::imported(setup)?,
        path => Roster::from_rows(Kit::gather(path, files)?.1),
    }))
}
