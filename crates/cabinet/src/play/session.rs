//! The game being played or watched.

use arcade_devices::{Buttons, MAX_SEATS, TickInput};
use arcade_machine::{Catalog, Machine, Pacer, Playback, Recording, Setup};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::reload::Watch;
use super::{Opening, Source, setups};
use crate::cartridges::Shelf;
use crate::controls::{GameButtons, GameEvents};
use crate::navigation::{Action, Navigation};
use crate::notices::Notices;
use crate::save::Saves;
use crate::{CabinetSystems, SharedOutcome};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextSession>()
        .add_systems(Startup, open_first_session)
        .add_systems(Update, switch_session.in_set(CabinetSystems::Act));
}

/// What to start in place of the present session, besides what an [`Action`] can name.
#[derive(Resource, Default)]
pub(crate) struct NextSession(pub(crate) Option<Source>);

#[derive(Component)]
pub(crate) struct Session {
    pub(crate) source: Source,
    /// The buttons that were down on any tick of this frame, so that the face shows every tap.
    pub(crate) shown_buttons: [Buttons; MAX_SEATS],
    pub(super) playback: Option<Playback>,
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
    shelf: Res<'w, Shelf>,
    notices: ResMut<'w, Notices>,
    navigation: ResMut<'w, Navigation>,
}

impl Starter<'_, '_> {
    /// Gives the setup that it started with.
    fn start(&mut self, source: Source, is_recording: bool) -> Option<Setup> {
        let (mut machine, playback) = match &source {
            Source::Game { setup, seed } => {
                let mut setup = setup.clone();
                self.shelf.stock(&mut setup);
                (Machine::new(self.load(&setup)?.with_seed(seed.unwrap_or_else(random_seed))), None)
            }
            Source::Loaded(setup) => (Machine::new(setup.clone().with_seed(random_seed())), None),
            Source::Replay(replay) => {
                let (machine, playback) = replay.start();
                (machine, Some(playback))
            }
            Source::Club(_) => return None,
        };
        machine.draw();
        let (setup, is_live) = (machine.setup().clone(), matches!(source, Source::Game { .. }));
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

/// With no entropy to be had, a fixed seed still makes a game.
fn random_seed() -> u64 {
    getrandom::u64().unwrap_or_default()
}

fn open_first_session(opening: Res<Opening>, outcome: Res<SharedOutcome>, mut starter: Starter) {
    let setup = opening.0.source.clone().and_then(|source| starter.start(source, opening.0.record));
    outcome.lock().recording = setup.filter(|_| opening.0.record).map(Recording::new);
}

pub(crate) fn switch_session(
    mut actions: MessageReader<Action>,
    (catalog, mut asked): (Res<Catalog>, ResMut<NextSession>),
    (mut buttons, mut events): (ResMut<GameButtons>, ResMut<GameEvents>),
    current: Option<Single<(Entity, &Session)>>,
    mut starter: Starter,
) {
    let mut next = asked.0.take().map(Some);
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
