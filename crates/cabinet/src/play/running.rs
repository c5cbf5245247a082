//! Runs the ticks of a game on this computer. It never waits for one that answers late.

use arcade_devices::{Seat, TickInput};
use arcade_machine::Machine;
use bevy::prelude::*;

use super::{Session, host_events, requests};
use crate::cartridges::Bench;
use crate::controls::{GameButtons, GameEvents, Held, Seating};
use crate::navigation::Navigation;
use crate::save::Saves;
use crate::{CabinetSystems, SharedOutcome};

/// The longest frame's ticks. A game that is further behind slows down, and skips none.
const MAX_BACKLOG: usize = 16;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, run_session.in_set(CabinetSystems::RunMachines));
}

fn run_session(
    time: Res<Time<Real>>,
    (navigation, held, seating): (Res<Navigation>, Res<Held>, Res<Seating>),
    (mut buttons, mut events): (ResMut<GameButtons>, ResMut<GameEvents>),
    mut saves: ResMut<Saves>,
    mut bench: ResMut<Bench>,
    outcome: Res<SharedOutcome>,
    current: Single<(&mut Session, &mut Machine)>,
) {
    let (mut session, mut machine) = current.into_inner();
    let Some(mut timeline) = session.timeline.take() else { return };
    let is_running = navigation.is_playing() && session.catching_up.is_none();
    let speed_percent = saves.get().comfort.speed_percent();
    let mut due = session.ticks_due(is_running, time.delta(), speed_percent);
    let mut outcome = outcome.lock();
    let mut asked_for = outcome.recording.as_mut().filter(|_| session.is_recording);

    session.is_silent = !is_running;
    session.is_rewinding = is_running && machine.has_snapshots() && held.is_rewinding(&seating);
    if session.is_rewinding {
        let mark =
            (0..std::mem::take(&mut due)).map_while(|_| timeline.step_back(&mut machine)).last();
        if let Some(mark) = mark {
            asked_for.iter_mut().for_each(|recording| recording.rewind(mark));
            machine.draw();
        }
        session.has_gone_back |= mark.is_some();
        session.is_silent = true;
        // What is pressed meanwhile is not saved up for later.
        buttons.0.iter_mut().for_each(|latch| _ = latch.next_tick());
        events.0.clear();
    }

    let mut ticks_run = 0;
    while due > 0 || machine.backlog() > 0 {
        if due > 0 && machine.backlog() < MAX_BACKLOG {
            let mut input = next_input(&machine, &mut buttons, &mut events);
            let told = host_events::for_next_tick(&mut session, &machine, saves.get());
            input.events.extend(told.into_iter().map(|event| (Seat(0), event)));
            machine.submit(input);
        }
        due = due.saturating_sub(1);
        let Some(input) = machine.take_answered() else { if due == 0 { break } else { continue } };
        timeline.remember(&machine);
        // Only the last picture is seen, but a replay's digest needs them all.
        machine.step(&input);
        timeline.record(&input, &machine);
        asked_for.iter_mut().for_each(|recording| recording.push(&input, &machine));
        requests::grant(&machine, &mut saves);
        bench.hear(&machine);
        session.show_tick(ticks_run, &input, &machine);
        ticks_run += 1;
    }
    session.timeline = Some(timeline);
    if !navigation.is_playing() || machine.caption().hides_buttons {
        session.shown_buttons = default();
    }
}

fn next_input(machine: &Machine, buttons: &mut GameButtons, events: &mut GameEvents) -> TickInput {
    let mut input = TickInput::default();
    for (index, (seat, latch)) in input.seats.iter_mut().zip(&mut buttons.0).enumerate() {
        (seat.present, seat.held) = (index < machine.caption().players, latch.next_tick());
    }
    input.events = std::mem::take(&mut events.0);
    input
}
