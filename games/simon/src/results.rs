//! Every game's result, how results rank, and how they are kept.

use std::cmp::Reverse;

use arcade_devices::{Moment, TICKS_PER_SECOND};
use arcade_machine::prelude::*;
use arcade_machine::{log_line, read_log};
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use crate::SEATS;
use crate::round::LAST_ROUND;
use crate::scream::Voice;

pub(crate) const LOG: &str = "results";

pub(super) fn plugin(app: &mut App) {
    let saved: Vec<_> = read_log(app.world().resource::<Setup>().get(LOG)).collect();
    let best = games(&saved).iter().map(|game| game.score).max_by_key(|score| score.rank());
    app.insert_resource(Saved(saved)).insert_state_resource(Session { entries: vec![], best });
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub level: u8,
    pub ticks: u32,
}

impl Score {
    /// Greater is better: a higher level always wins, and then the shorter time.
    pub fn rank(self) -> (u8, Reverse<u32>) {
        (self.level, Reverse(self.ticks))
    }

    /// An equal result breaks no record, and nor does failing the first round.
    pub fn breaks(self, record: Option<Self>) -> bool {
        self.level > 0 && record.is_none_or(|record| self.rank() > record.rank())
    }

    /// To the hundredth, so that results that rank differently also read differently.
    pub fn seconds(self) -> String {
        let hundredths = u64::from(self.ticks) * 100 / u64::from(TICKS_PER_SECOND);
        format!("{}.{:02}", hundredths / 100, hundredths % 100)
    }

    /// The original's score code for `player`, who counts from 1. It does not rank.
    pub fn code(self, player: u8) -> u32 {
        let seconds = (self.ticks / TICKS_PER_SECOND).min(999);
        u32::from(player) * 100_000 + u32::from(self.level) * 1000 + seconds
    }
}

/// One line of the saved log. Players count from 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Entry {
    Game {
        at: Option<Moment>,
        player: u8,
        score: Score,
        duel: bool,
        fresh: bool,
    },
    /// It follows its game, which is saved at once in case the player leaves.
    Scream {
        player: u8,
        peak: u16,
        voice: Voice,
    },
}

/// One game, with its scream.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Played {
    pub(crate) at: Option<Moment>,
    pub(crate) player: u8,
    pub(crate) score: Score,
    pub(crate) duel: bool,
    pub(crate) fresh: bool,
    pub(crate) scream: Option<(u16, Voice)>,
}

/// What came from the save, which never changes and so is not state.
#[derive(Resource)]
struct Saved(Vec<Entry>);

#[derive(Resource, Serialize, Deserialize)]
pub(crate) struct Session {
    entries: Vec<Entry>,
    /// The record, saved results included.
    pub(crate) best: Option<Score>,
}

#[derive(SystemParam)]
pub(crate) struct Scorer<'w> {
    pub(crate) session: ResMut<'w, Session>,
    requests: ResMut<'w, Requests>,
}

impl Scorer<'_> {
    pub(crate) fn write(&mut self, entry: Entry) {
        self.requests.send(Request::Append { key: LOG, line: log_line(&entry) });
        self.session.entries.push(entry);
        if let Entry::Game { score, .. } = entry {
            self.requests.send(Request::Score { game: "simon", score: score.level.into() });
            if score.breaks(self.session.best) {
                self.session.best = Some(score);
            }
        }
    }
}

/// Every game ever played, oldest first.
pub(crate) fn all_games(world: &World) -> Vec<Played> {
    games(world.resource::<Saved>().0.iter().chain(&world.resource::<Session>().entries))
}

fn games<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<Played> {
    let mut games: Vec<Played> = vec![];
    for &entry in entries {
        match entry {
            Entry::Game { at, player, score, duel, fresh } => {
                if (1..=SEATS).contains(&player.into()) && score.level <= LAST_ROUND {
                    games.push(Played { at, player, score, duel, fresh, scream: None });
                }
            }
            Entry::Scream { player, peak, voice } => {
                if let Some(game) = games.iter_mut().rfind(|game| game.player == player) {
                    game.scream = Some((peak, voice));
                }
            }
        }
    }
    games
}
