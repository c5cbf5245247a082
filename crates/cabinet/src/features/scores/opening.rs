//! Opens the replay of a table's row, to watch it or to race it.

use arcade_cartridge::Cartridge;
use arcade_machine::{Catalog, Measure, Replay, ScoreRow, ScoreTable, Setup};

use super::{HighScores, racing};
use crate::base::prelude::*;
use crate::play::club_requests::{ClubReplay, ClubRequest, ClubScores, PlayCartridge};
use crate::play::screen::ScoreToBeat;
use crate::play::{ReplayControl, Source, StartGame};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RowToRace>()
        .add_systems(Update, take_club_replay.in_set(CabinetSystems::Act));
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Watch,
    Race,
}

/// The club's row whose replay has been asked for in order to race it. Any other is watched.
#[derive(Resource, Default)]
struct RowToRace(Option<u64>);

pub(super) fn open_own_row(world: &mut World, row: u64, purpose: Purpose) {
    let scores = world.resource::<Stored<HighScores>>().get();
    let Some((table, index)) = scores.locate(row) else { return };
    let table = table.clone();
    match scores.replay(row, world.resource::<Catalog>()) {
        Ok(replay) => open(world, replay, &table, &table.rows[index], purpose),
        Err(cause) => {
            world.resource_mut::<Notices>().post(format!("That cannot be opened: {cause}."))
        }
    }
}

pub(super) fn open_club_row(world: &mut World, row: u64, purpose: Purpose) {
    world.insert_resource(RowToRace((purpose == Purpose::Race).then_some(row)));
    world.write_message(ClubRequest::FetchReplay(row));
}

fn take_club_replay(
    mut arrivals: MessageReader<ClubReplay>,
    club: Res<ClubScores>,
    navigation: Navigation,
    mut to_race: ResMut<RowToRace>,
    mut commands: Commands,
) {
    let arrival = arrivals.read().last().filter(|_| !navigation.is_online());
    let Some(ClubReplay { row, replay }) = arrival else { return };
    let purpose = if to_race.0.take() == Some(*row) { Purpose::Race } else { Purpose::Watch };
    let find_row = |table: &ScoreTable| {
        let found = table.rows.iter().find(|it| it.id == *row)?;
        Some((table.clone(), found.clone()))
    };
    let found = club.tables.iter().find_map(find_row);
    let replay = replay.clone();
    commands.queue(move |world: &mut World| match found {
        Some((table, row)) => open(world, replay, &table, &row, purpose),
        None => watch(world, replay, 0),
    });
}

fn open(world: &mut World, replay: Replay, table: &ScoreTable, row: &ScoreRow, purpose: Purpose) {
    match (purpose, table.measure) {
        (Purpose::Watch, _) => watch(world, replay, row.from_tick),
        (Purpose::Race, Measure::Ticks) => {
            watch(world, replay, 0);
            racing::race_open_replay(world, row.from_tick);
        }
        (Purpose::Race, Measure::Points) => {
            let score = format!("To beat: {} by {}", row.score, row.player);
            world.insert_resource(ScoreToBeat(Some(score)));
            play_afresh(world, &replay, table);
        }
    }
}

fn watch(world: &mut World, replay: Replay, from_tick: u32) {
    world.resource_mut::<Menus>().close_all();
    StartGame(Source::Replay(replay)).apply(world);
    ReplayControl::Seek(from_tick).apply(world);
}

/// Starts the game of a table. It gets a new seed, since the replay would give the answers away.
fn play_afresh(world: &mut World, replay: &Replay, table: &ScoreTable) {
    world.resource_mut::<Menus>().close_all();
    if let Some(cartridge) = Cartridge::of(replay.setup()).cloned() {
        world.write_message(PlayCartridge { cartridge, save_key: Some(table.key.clone()) });
    } else if let Ok(game) = world.resource::<Catalog>().find(&table.game) {
        StartGame(Source::Game { setup: Setup::new(game, 0), seed: None }).apply(world);
    }
}
