//! Runs the ticks of a game on this computer. It never waits for one that answers late.

use arcade_devices::{InputEvent, Moment, Seat, TickInput};
use arcade_machine::{Machine, Request};
use bevy::prelude::*;

use super::{Session, requests};
use crate::cartridges::Bench;
use crate::controls::{GameButtons, GameEvents};
use crate::navigation::{Menu, Navigation};
use crate::notices::Notices;
use crate::save::Saves;
use crate::{CabinetSystems, SharedOutcome};

/// How far a pause or a stall may put a game's calendar out before it is told the time again.
const MAX_DRIFT_SECONDS: u64 = 2;
/// The longest frame's ticks. A game that is further behind slows down, and skips none.
const MAX_BACKLOG: usize = 16;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, run_session.in_set(CabinetSystems::RunMachines));
}

fn run_session(
    time: Res<Time<Real>>,
    mut navigation: ResMut<Navigation>,
    (mut buttons, mut events): (ResMut<GameButtons>, ResMut<GameEvents>),
    (mut saves, mut notices, mut bench): (ResMut<Saves>, ResMut<Notices>, ResMut<Bench>),
    outcome: Res<SharedOutcome>,
    current: Single<(&mut Session, &mut Machine)>,
) {
    let (mut session, mut machine) = current.into_inner();
    let is_running = navigation.is_playing() && !navigation.is_at_club();
    let (mut due, mut ticks_run) =
        (if is_running { session.pacer.ticks_due(time.delta()) } else { 0 }, 0);
    while due > 0 || machine.backlog() > 0 {
        if due > 0 && machine.backlog() < MAX_BACKLOG {
            match &mut session.playback {
                Some(playback) => playback.submit(&mut machine),
                None => {
                    let input = next_input(&machine, &mut buttons, &mut events);
                    machine.submit(input);
                }
            }
        }
        due = due.saturating_sub(1);
        let answered = match &mut session.playback {
            Some(playback) => playback.step_answered(&mut machine),
            None => machine.take_answered().inspect(|input| {
                machine.tick(input);
                requests::grant(&machine, &mut saves, &mut notices);
            }),
        };
        let Some(input) = answered else { if due == 0 { break } else { continue } };
        let is_for_bench = |request: &&Request| {
            matches!(
                request,
                Request::Print(_) | Request::Fail(_) | Request::Exit | Request::OpenCartridge(_)
            )
        };
        bench.requests.extend(machine.requests().iter().filter(is_for_bench).cloned());
        if let Some(recording) = outcome.lock().recording.as_mut().filter(|_| session.is_recording)
        {
            // Only the last picture is seen, but a recording's digest needs them all.
            machine.draw();
            recording.push(&input, &machine);
        }
        session.show_buttons(ticks_run, &input);
        ticks_run += 1;
    }
    if ticks_run > 0 && !session.is_replay() {
        machine.draw();
    }
    if !navigation.is_playing() || machine.caption().hides_buttons {
        session.shown_buttons = default();
    }
    if let Some(verdict) = session
        .playback
        .as_ref()
        .filter(|_| is_running)
        .and_then(|playback| playback.verdict(&machine))
    {
        navigation.open(Menu::ReplayOver);
        if let Err(error) = verdict {
            notices.post(format!("This is not the recorded game: {error}."));
            outcome.lock().replay_error = Some(error);
        }
    }
}

fn next_input(machine: &Machine, buttons: &mut GameButtons, events: &mut GameEvents) -> TickInput {
    let mut input = TickInput::default();
    for (index, (seat, latch)) in input.seats.iter_mut().zip(&mut buttons.0).enumerate() {
        (seat.present, seat.held) = (index < machine.caption().players, latch.next_tick());
    }
    input.events = std::mem::take(&mut events.0);
    input.events.extend(time_if_needed(machine).map(|now| (Seat(0), InputEvent::Time(now))));
    input
}

fn time_if_needed(machine: &Machine) -> Option<Moment> {
    let now =
        machine.setup().game().has_calendar.then(chrono::Local::now)?.to_rfc3339().parse().ok()?;
    let is_right =
        machine.calendar().now().is_some_and(|known| known.seconds_from(now) <= MAX_DRIFT_SECONDS);
    (!is_right).then_some(now)
}
