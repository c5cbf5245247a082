//! Enters the scores that the open game makes in this computer's tables.

use std::collections::BTreeMap;
use std::time::Duration;

use arcade_machine::{Catalog, RecordedScore, ScoreRow, ScoreTable, Shortening};
use arcade_online::protocol::{MAX_PACKED_REPLAY_BYTES, MAX_SCORED_TICKS};

use super::format::{HighScores, MAX_ROWS, UNSIGNED};
use crate::base::prelude::*;
use crate::base::storage::fresh_id;
use crate::play::RunningGame;

/// The least time between two writes, since a game's score may grow on every tick.
const WRITE_EVERY: Duration = Duration::from_millis(500);
/// How much of a replay is shortened in each frame of play.
const TICKS_A_FRAME: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    let keep = (take_scores, write_when_due).chain().in_set(CabinetSystems::Output);
    app.init_resource::<NewScores>().add_systems(Update, keep).add_systems(Last, write_before_exit);
}

#[derive(Resource, Default)]
pub(super) struct NewScores {
    /// The last attempt to score in each table, by the table's key.
    attempts: BTreeMap<String, Attempt>,
    /// The scores that have yet to be written, by the id of their row. Each has its empty table.
    unwritten: BTreeMap<u64, (ScoreTable, RecordedScore)>,
    /// The scores whose replays are being shortened, each with its row's id and its empty table.
    shortening: Vec<(u64, ScoreTable, Shortening)>,
    next_write: Duration,
    /// The rows that have been entered since the player was last asked for initials.
    pub(super) unsigned: Vec<u64>,
}

/// One go at a game. However its score grows, it has one row.
struct Attempt {
    game: Entity,
    from_tick: u32,
    row: u64,
}

/// Returns the empty table that a score belongs in, or `None` if its game shows no scores.
fn table_for(made: &RecordedScore, running: &RunningGame, catalog: &Catalog) -> Option<ScoreTable> {
    let RecordedScore { score, replay } = made;
    let (key, title) = match (&score.course, &running.score_key) {
        (Some(course), _) => (score.table_key(), course.title.clone()),
        (None, Some(cartridge)) => (cartridge.clone(), replay.setup().label().title),
        (None, None) => {
            let game = catalog.find(score.game).ok().filter(|game| game.score_label.is_some())?;
            (score.table_key(), game.title.into())
        }
    };
    Some(ScoreTable { key, game: score.game.into(), title, measure: score.measure(), rows: vec![] })
}

fn take_scores(
    current: Single<(Entity, &mut RunningGame)>,
    catalog: Res<Catalog>,
    mut new: ResMut<NewScores>,
) {
    let (game, mut running) = current.into_inner();
    for made in std::mem::take(&mut running.new_scores) {
        let table = table_for(&made, &running, &catalog);
        let Some(table) = table.filter(|_| made.score.value != 0) else { continue };
        let from_tick = made.score.from_tick;
        // A cartridge scores only as it ends, and may have been reloaded since it last did.
        let last = new.attempts.get(&table.key).filter(|_| running.score_key.is_none());
        let same = last.filter(|last| last.game == game && last.from_tick == from_tick);
        let row = same.map_or_else(fresh_id, |same| same.row);
        new.attempts.insert(table.key.clone(), Attempt { game, from_tick, row });
        if new.unwritten.get(&row).is_none_or(|(_, old)| made.score.beats(&old.score)) {
            new.unwritten.insert(row, (table, made));
        }
    }
}

impl NewScores {
    /// Starts to shorten the replay of each unwritten score that is good enough for its table.
    fn start_shortening(&mut self, scores: &mut Stored<HighScores>) {
        scores.refresh();
        for (row, (table, made)) in std::mem::take(&mut self.unwritten) {
            let index = scores.get().table(&table.key).map(|it| it.index_for(made.score.value));
            if index.is_none_or(|index| index < MAX_ROWS) {
                self.shortening.push((row, table, Shortening::new(made)));
            }
        }
    }

    /// Shortens each replay by up to `ticks` more, and writes the scores whose replays are ready.
    fn write(&mut self, scores: &mut Stored<HighScores>, ticks: u32) {
        let ready = self.shortening.extract_if(.., |(.., shortening)| shortening.advance(ticks));
        for (id, mut table, shortening) in ready {
            let RecordedScore { score, replay } = shortening.finish();
            let packed = (replay.ticks() <= MAX_SCORED_TICKS).then(|| replay.to_packed().ok());
            let packed = packed.flatten().filter(|it| it.len() <= MAX_PACKED_REPLAY_BYTES);
            let replays = packed.map(|packed| (id, packed)).into_iter().collect();
            let from_tick = score.from_tick;
            table.rows.push(ScoreRow {
                id,
                player: UNSIGNED.into(),
                score: score.value,
                from_tick,
            });
            scores.edit(move |scores| {
                scores.enter(&table, &replays);
                scores.trim();
            });
            if !self.unsigned.contains(&id) {
                self.unsigned.push(id);
            }
        }
    }
}

pub(super) fn write_when_due(
    time: Res<Time<Real>>,
    navigation: Navigation,
    mut new: ResMut<NewScores>,
    mut scores: ResMut<Stored<HighScores>>,
) {
    let is_due = !navigation.is_playing() || time.elapsed() >= new.next_write;
    if is_due && !new.unwritten.is_empty() {
        new.next_write = time.elapsed() + WRITE_EVERY;
        new.start_shortening(&mut scores);
    }
    // A menu may ask for initials at once, so nothing is left for later when play stops.
    new.write(&mut scores, if navigation.is_playing() { TICKS_A_FRAME } else { u32::MAX });
}

fn write_before_exit(
    mut exits: MessageReader<AppExit>,
    mut new: ResMut<NewScores>,
    mut scores: ResMut<Stored<HighScores>>,
) {
    if exits.read().count() > 0 {
        new.start_shortening(&mut scores);
        new.write(&mut scores, u32::MAX);
    }
}
