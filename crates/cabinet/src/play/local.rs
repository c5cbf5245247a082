//! Runs the ticks of a game that is played on this computer, and rewinds it.

use arcade_devices::{Seat, TickInput};
use arcade_machine::{Machine, RecordedScore};
use bevy::ecs::system::SystemParam;

use super::ghosts::{self, BestRuns};
use super::running_game::TickSource;
use super::{RunningGame, host_events, requests};
use crate::base::input::{GameButtons, GameEvents, Held};
use crate::base::levels::Levels;
use crate::base::prelude::*;

/// The most ticks that may be queued for a game that has not answered. Past that, the game slows
/// down.
const MAX_BACKLOG: usize = 16;

pub(super) fn plugin(app: &mut App) {
    let run = run_game.run_if(in_state(Screen::LocalGame));
    app.add_systems(Update, run.in_set(CabinetSystems::RunMachines));
}

/// The players' presses, and the files that their game reads and writes.
#[derive(SystemParam)]
struct Players<'w> {
    buttons: ResMut<'w, GameButtons>,
    events: ResMut<'w, GameEvents>,
    saves: ResMut<'w, Saves>,
    best_runs: ResMut<'w, Stored<BestRuns>>,
    levels: Res<'w, Stored<Levels>>,
}

impl Players<'_> {
    /// Takes the presses and events that wait for the next tick.
    fn take_input(&mut self, player_count: usize) -> TickInput {
        let mut input = TickInput { events: std::mem::take(&mut self.events.0), ..default() };
        for (index, (seat, latch)) in input.seats.iter_mut().zip(&mut self.buttons.0).enumerate() {
            seat.present = index < player_count;
            seat.held = latch.next_tick();
        }
        input
    }
}

impl TickSource for Players<'_> {
    fn submit(&mut self, running: &mut RunningGame, machine: &mut Machine) {
        if machine.backlog() < MAX_BACKLOG {
            let mut input = self.take_input(machine.caption().players);
            let from_host = host_events::for_next_tick(running, machine, self.saves.get());
            input.events.extend(from_host.into_iter().map(|event| (Seat(0), event)));
            machine.submit(input);
        }
    }

    fn step(&mut self, running: &mut RunningGame, machine: &mut Machine) -> Option<TickInput> {
        let timeline = running.timeline.as_mut()?;
        let input = machine.take_answered()?;
        timeline.remember(machine);
        // Only a frame's last tick is seen, but a replay's digest needs every tick to be drawn.
        machine.step(&input);
        timeline.record(&input, machine);
        if let Some(run) = timeline.runs.watch(machine) {
            ghosts::keep(run, &mut self.best_runs, self.levels.get());
        }
        if let Some(score) = timeline.scores.watch(machine) {
            let replay = timeline.recording.replay().clone();
            running.new_scores.push(RecordedScore { score, replay });
        }
        requests::grant(machine, &mut self.saves);
        Some(input)
    }
}

fn run_game(
    time: Res<Time<Real>>,
    navigation: Navigation,
    held: Res<Held>,
    seating: Res<Seating>,
    mut players: Players,
    current: Single<(&mut RunningGame, &mut Machine)>,
) {
    let (mut running, mut machine) = current.into_inner();
    let is_running = navigation.is_playing() && running.catching_up.is_none();
    let speed_percent = players.saves.get().comfort.speed_percent();
    let mut due = running.ticks_due(is_running, time.delta(), speed_percent);
    running.is_rewinding = is_running && machine.has_snapshots() && held.is_rewinding(&seating);
    running.is_silent = !is_running || running.is_rewinding;
    if running.is_rewinding {
        let steps = std::mem::take(&mut due);
        if running.timeline.as_mut().is_some_and(|timeline| timeline.rewind(&mut machine, steps)) {
            running.has_gone_back = true;
            machine.draw();
        }
        // What is pressed during a rewind is thrown away, not saved up for later.
        players.take_input(0);
    }
    running.run_ticks(&mut machine, &mut players, due, false);
    if !navigation.is_playing() {
        running.shown_buttons = default();
    }
}
