//! The game being played or watched.

use arcade_devices::{Buttons, InputEvent, MAX_SEATS, Moment, Seat, TickInput};
use arcade_machine::{Catalog, Machine, Pacer, Playback, Recording, Setup};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::reload::Watch;
use super::{Opening, Source, requests, setups};
use crate::controls::{GameButtons, GameEvents};
use crate::navigation::{Action, Menu, Navigation};
use crate::notices::Notices;
use crate::save::Saves;
use crate::{CabinetSystems, SharedOutcome};

/// How far a pause or a stall may put a game's calendar out before it is told the time again.
const MAX_DRIFT_SECONDS: u64 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, open_first_session)
        .add_systems(Update, switch_session.in_set(CabinetSystems::Act))
        .add_systems(Update, run_session.in_set(CabinetSystems::RunMachines));
}

#[derive(Component)]
pub(crate) struct Session {
    pub(crate) source: Source,
    /// The buttons that were down on any tick of this frame, so that the face shows every tap.
    pub(crate) shown_buttons: [Buttons; MAX_SEATS],
    playback: Option<Playback>,
    pub(crate) pacer: Pacer,
    pub(super) is_recording: bool,
}

impl Session {
    pub(crate) fn new(source: Source) -> Self {
        Self {
            source,
            shown_buttons: default(),
            playback: None,
            pacer: default(),
            is_recording: false,
        }
    }

    /// `tick` counts from the first of this frame.
    pub(crate) fn show_buttons(&mut self, tick: u32, input: &TickInput) {
        for (shown, seat) in self.shown_buttons.iter_mut().zip(input.seats) {
            *shown = if tick == 0 { seat.held } else { shown.union(seat.held) };
        }
    }

    pub(crate) fn is_replay(&self) -> bool {
        self.playback.is_some()
    }
}

/// What is needed to start a session, or to say why it cannot start.
#[derive(SystemParam)]
pub(crate) struct Starter<'w, 's> {
    commands: Commands<'w, 's>,
    saves: Res<'w, Saves>,
    notices: ResMut<'w, Notices>,
    navigation: ResMut<'w, Navigation>,
}

impl Starter<'_, '_> {
    /// Gives the setup that it started with.
    fn start(&mut self, source: Source, is_recording: bool) -> Option<Setup> {
        let (mut machine, playback) = match &source {
            Source::Game { setup, seed } => {
                // With no entropy to be had, a fixed seed still makes a game.
                let seed = seed.unwrap_or_else(|| getrandom::u64().unwrap_or_default());
                (Machine::new(self.load(setup)?.with_seed(seed)), None)
            }
            Source::Replay(replay) => {
                let (machine, playback) = replay.start();
                (machine, Some(playback))
            }
            Source::Club(_) => return None,
        };
        machine.draw();
        let (setup, is_live) = (machine.setup().clone(), playback.is_none());
        let mut entity = self
            .commands
            .spawn((Session { playback, is_recording, ..Session::new(source) }, machine));
        entity.insert_if(Watch::default(), || is_live);
        Some(setup)
    }

    /// A remembered folder may have gone, which is no reason not to play.
    fn load(&mut self, asked: &Setup) -> Option<Setup> {
        let loaded = setups::complete(asked, self.saves.get(), true).or_else(|error| {
            self.notices.post(format!("{error}."));
            setups::complete(asked, self.saves.get(), false)
        });
        if loaded.is_err() {
            self.navigation.show_launcher();
        }
        loaded.ok()
    }
}

fn open_first_session(opening: Res<Opening>, outcome: Res<SharedOutcome>, mut starter: Starter) {
    let setup = opening.0.source.clone().and_then(|source| starter.start(source, opening.0.record));
    outcome.lock().recording = setup.filter(|_| opening.0.record).map(Recording::new);
}

pub(crate) fn switch_session(
    mut actions: MessageReader<Action>,
    catalog: Res<Catalog>,
    (mut buttons, mut events): (ResMut<GameButtons>, ResMut<GameEvents>),
    current: Option<Single<(Entity, &Session)>>,
    mut starter: Starter,
) {
    let mut next = None;
    for action in actions.read() {
        let playing = || current.as_ref().map(|current| current.1.source.clone());
        next = Some(match *action {
            Action::Play(card) => {
                Some(Source::Game { setup: Setup::new(catalog.games()[card], 0), seed: None })
            }
            Action::Restart => next.flatten().or_else(playing),
            Action::Leave | Action::LeaveClubGame => None,
            _ => continue,
        });
    }
    let Some(next) = next else { return };
    (*buttons, *events) = default();
    if let Some(current) = current {
        starter.commands.entity(current.0).despawn();
    }
    if let Some(source) = next {
        starter.start(source, false);
    }
}

fn run_session(
    time: Res<Time<Real>>,
    mut navigation: ResMut<Navigation>,
    (mut buttons, mut events): (ResMut<GameButtons>, ResMut<GameEvents>),
    mut saves: ResMut<Saves>,
    mut notices: ResMut<Notices>,
    outcome: Res<SharedOutcome>,
    current: Single<(&mut Session, &mut Machine)>,
) {
    let (mut session, mut machine) = current.into_inner();
    if !navigation.is_playing() {
        session.shown_buttons = default();
        return;
    } else if navigation.is_at_club() {
        return;
    }
    let due = session.pacer.ticks_due(time.delta());
    for tick in 0..due {
        let input = if let Some(playback) = &mut session.playback {
            if let Some(verdict) = playback.verdict(&machine) {
                navigation.open(Menu::ReplayOver);
                if let Err(error) = verdict {
                    notices.post(format!("This is not the recorded game: {error}."));
                    outcome.lock().replay_error = Some(error);
                }
                return;
            }
            playback.step(&mut machine)
        } else {
            let mut input = TickInput::default();
            for (index, (seat, latch)) in input.seats.iter_mut().zip(&mut buttons.0).enumerate() {
                (seat.present, seat.held) = (index < machine.caption().players, latch.next_tick());
            }
            input.events = std::mem::take(&mut events.0);
            input
                .events
                .extend(time_if_needed(&machine).map(|now| (Seat(0), InputEvent::Time(now))));
            machine.tick(&input);
            // Only the last picture is seen, but a recording's digest needs them all.
            if tick + 1 == due || session.is_recording {
                machine.draw();
            }
            requests::grant(&machine, &mut saves, &mut notices);
            input
        };
        if let Some(recording) = outcome.lock().recording.as_mut().filter(|_| session.is_recording)
        {
            recording.push(&input, &machine);
        }
        session.show_buttons(tick, &input);
    }
    if machine.caption().hides_buttons {
        session.shown_buttons = default();
    }
}

fn time_if_needed(machine: &Machine) -> Option<Moment> {
    let now =
        machine.setup().game().has_calendar.then(chrono::Local::now)?.to_rfc3339().parse().ok()?;
    let is_right =
        machine.calendar().now().is_some_and(|known| known.seconds_from(now) <= MAX_DRIFT_SECONDS);
    (!is_right).then_some(now)
}
