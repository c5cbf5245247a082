//! The game being played or watched.

use arcade_devices::{Buttons, TickInput};
use arcade_machine::{Catalog, Machine, Pacer, Playback, Recording, Request, Setup};
use bevy::prelude::*;

use super::{Opening, Source};
use crate::controls::GameButtons;
use crate::navigation::{Action, Menu, Navigation};
use crate::notices::Notices;
use crate::save::{Save, Saves};
use crate::{CabinetSystems, SharedOutcome};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, open_first_session)
        .add_systems(Update, switch_session.in_set(CabinetSystems::Act))
        .add_systems(Update, run_session.in_set(CabinetSystems::RunMachines));
}

#[derive(Component)]
pub(crate) struct Session {
    pub(crate) source: Source,
    /// The buttons that were down on any tick of this frame, so that the face shows every tap.
    pub(crate) shown_buttons: Buttons,
    playback: Option<Playback>,
    pacer: Pacer,
    is_recording: bool,
}

fn start(source: Source, save: &Save) -> (Session, Machine) {
    let (machine, playback) = match &source {
        Source::Game { setup, seed } => {
            // With no entropy to be had, a fixed seed still makes a game.
            let seed = seed.unwrap_or_else(|| getrandom::u64().unwrap_or_default());
            (Machine::new(with_remembered(setup.clone().with_seed(seed), save)), None)
        }
        Source::Replay(replay) => {
            let (machine, playback) = replay.start();
            (machine, Some(playback))
        }
    };
    let (shown_buttons, pacer) = default();
    (Session { source, shown_buttons, playback, pacer, is_recording: false }, machine)
}

fn with_remembered(mut setup: Setup, save: &Save) -> Setup {
    for (key, value) in save.game_settings.get(setup.game().family()).into_iter().flatten() {
        // A family shares its settings, so this game may not have this one.
        if !setup.is_set(key) && setup.set(key, value).is_err() {
            debug!("{} does not take {key}={value}", setup.game().id);
        }
    }
    setup
}

fn open_first_session(
    mut commands: Commands,
    opening: Res<Opening>,
    saves: Res<Saves>,
    outcome: Res<SharedOutcome>,
) {
    let Some(source) = opening.0.source.clone() else { return };
    let (session, machine) = start(source, saves.get());
    outcome.lock().recording = opening.0.record.then(|| Recording::new(machine.setup().clone()));
    commands.spawn((Session { is_recording: opening.0.record, ..session }, machine));
}

fn switch_session(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    catalog: Res<Catalog>,
    saves: Res<Saves>,
    mut buttons: ResMut<GameButtons>,
    current: Option<Single<(Entity, &Session)>>,
) {
    let mut next = None;
    for action in actions.read() {
        let playing = || current.as_ref().map(|current| current.1.source.clone());
        next = Some(match *action {
            Action::Play(card) => {
                Some(Source::Game { setup: Setup::new(catalog.games()[card], 0), seed: None })
            }
            Action::Restart => next.flatten().or_else(playing),
            Action::Leave => None,
            _ => continue,
        });
    }
    let Some(next) = next else { return };
    *buttons = GameButtons::default();
    if let Some(current) = current {
        commands.entity(current.0).despawn();
    }
    if let Some(source) = next {
        commands.spawn(start(source, saves.get()));
    }
}

fn run_session(
    time: Res<Time<Real>>,
    mut navigation: ResMut<Navigation>,
    mut buttons: ResMut<GameButtons>,
    mut saves: ResMut<Saves>,
    mut notices: ResMut<Notices>,
    outcome: Res<SharedOutcome>,
    current: Single<(&mut Session, &mut Machine)>,
) {
    let (mut session, mut machine) = current.into_inner();
    if !navigation.is_playing() {
        session.shown_buttons = Buttons::default();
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
            let input = TickInput::holding(buttons.0.next_tick().iter());
            machine.tick(&input);
            // Only the last picture is seen, but a recording's digest needs them all.
            if tick + 1 == due || session.is_recording {
                machine.draw();
            }
            grant_requests(&machine, &mut saves);
            input
        };
        if let Some(recording) = outcome.lock().recording.as_mut().filter(|_| session.is_recording)
        {
            recording.push(&input, &machine);
        }
        let earlier = if tick == 0 { Buttons::default() } else { session.shown_buttons };
        session.shown_buttons = earlier.union(input.seats[0].held);
    }
}

fn grant_requests(machine: &Machine, saves: &mut Saves) {
    for request in machine.requests() {
        match request {
            Request::Score { game, score } => saves.edit(|save| save.offer_score(game, *score)),
            Request::Remember { key, value } => saves.edit(|save| {
                let family = machine.setup().game().family().into();
                save.game_settings.entry(family).or_default().insert((*key).into(), value.clone());
            }),
            _ => {}
        }
    }
}
