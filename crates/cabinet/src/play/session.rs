//! The game being played or watched.

use std::time::Duration;

use arcade_devices::{Buttons, MAX_SEATS, TICKS_PER_SECOND, TickInput, Tone};
use arcade_machine::{Catalog, Machine, Pacer, Playback, Recording, Setup};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::reload::Watch;
use super::timeline::Timeline;
use super::{Opening, Source, Viewer, setups};
use crate::cartridges::Shelf;
use crate::controls::{GameButtons, GameEvents};
use crate::navigation::{Action, Navigation};
use crate::notices::Notices;
use crate::save::{Save, Saves};
use crate::storage::Stored;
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
    /// The same for each seat's sound.
    pub(crate) shown_tones: [Tone; MAX_SEATS],
    /// Only a game that is played on this computer has one.
    pub(super) timeline: Option<Timeline>,
    /// The replay of a state that is being loaded.
    pub(super) catching_up: Option<Playback>,
    /// It has been rewound or loaded, and the game has not yet been told.
    pub(super) has_gone_back: bool,
    /// The save may hold progress or options of which the game has not been told.
    pub(super) is_behind_save: bool,
    pub(crate) is_rewinding: bool,
    /// Its piezos hold a tone, but time is not passing as usual.
    pub(crate) is_silent: bool,
    pacer: Pacer,
    was_stopped: bool,
    /// Whether it is the game that the program asked to have recorded.
    pub(super) is_recording: bool,
}

impl Session {
    pub(crate) fn new(source: Source) -> Self {
        Self {
            source,
            shown_buttons: default(),
            shown_tones: default(),
            timeline: None,
            catching_up: None,
            has_gone_back: false,
            is_behind_save: false,
            is_rewinding: false,
            is_silent: false,
            pacer: default(),
            was_stopped: true,
            is_recording: false,
        }
    }

    /// The frame on which play begins may have been slept through, so it counts as one tick at most.
    pub(crate) fn ticks_due(&mut self, is_running: bool, frame: Duration, percent: u32) -> u32 {
        let frame = match (std::mem::replace(&mut self.was_stopped, !is_running), is_running) {
            (_, false) => return 0,
            (true, _) => frame.min(Duration::from_secs(1) / TICKS_PER_SECOND),
            _ => frame,
        };
        self.pacer.ticks_due(frame * percent.min(100) / 100) * (percent / 100).max(1)
    }

    /// `tick` counts from the first of this frame.
    pub(crate) fn show_tick(&mut self, tick: u32, input: &TickInput, machine: &Machine) {
        for (seat, shown) in self.shown_tones.iter_mut().enumerate() {
            let tone = machine.devices(seat).tone();
            *shown = if tick == 0 || tone != Tone::SILENCE { tone } else { *shown };
        }
        for (shown, seat) in self.shown_buttons.iter_mut().zip(input.seats) {
            *shown = if tick == 0 { seat.held } else { shown.union(seat.held) };
        }
    }

    pub(crate) fn allows_records(&self, machine: &Machine) -> bool {
        !self.has_gone_back && machine.assistance().allows_records()
    }

    /// The settings that a restart would give it, if they come from the save.
    pub(crate) fn saved_setup(&self, save: &Save, shelf: &Shelf) -> Option<Setup> {
        let Source::Game { setup, .. } = &self.source else { return None };
        let mut saved = setups::with_remembered(setup, save, true);
        shelf.stock(&mut saved);
        Some(saved)
    }

    /// Has the game take in a change of [`Self::saved_setup`]. Says whether it can without a restart.
    pub(crate) fn follow_change(&mut self, before: &Setup, after: &Setup) -> bool {
        self.is_behind_save = true;
        let mut settings = after.game().settings.iter();
        settings
            .all(|setting| setting.is_followed || before.get(setting.key) == after.get(setting.key))
    }

    pub(crate) fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay(_))
    }

    /// Of a game that is played on this computer.
    pub(crate) fn recording(&self) -> Option<&Recording> {
        self.timeline.as_ref().map(|timeline| &timeline.recording)
    }
}

/// What is needed to start a session, or to say why it cannot start.
#[derive(SystemParam)]
pub(crate) struct Starter<'w, 's> {
    commands: Commands<'w, 's>,
    saves: Res<'w, Saves>,
    shelf: Res<'w, Stored<Shelf>>,
    notices: ResMut<'w, Notices>,
    navigation: ResMut<'w, Navigation>,
}

impl Starter<'_, '_> {
    /// Gives the setup that it started with.
    fn start(&mut self, source: Source, is_recording: bool) -> Option<Setup> {
        let (mut machine, viewer) = match &source {
            Source::Game { setup, seed } => {
                let mut setup = setup.clone();
                self.shelf.get().stock(&mut setup);
                (Machine::new(self.load(&setup)?.with_seed(seed.unwrap_or_else(random_seed))), None)
            }
            Source::Loaded(setup) => (Machine::new(setup.clone().with_seed(random_seed())), None),
            Source::Replay(replay) => {
                let (machine, viewer) = Viewer::start(replay);
                (machine, Some(viewer))
            }
            Source::Club(_) => return None,
        };
        machine.draw();
        let (setup, is_live) = (machine.setup().clone(), matches!(source, Source::Game { .. }));
        let timeline = viewer.is_none().then(|| Timeline::new(Recording::new(setup.clone())));
        let mut entity = self
            .commands
            .spawn((Session { timeline, is_recording, ..Session::new(source) }, machine));
        if let Some(viewer) = viewer {
            entity.insert(viewer);
        }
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
        loaded.ok().map(Setup::for_play)
    }
}

/// With no entropy to be had, a fixed seed still makes a game.
pub(super) fn random_seed() -> u64 {
    getrandom::u64().unwrap_or_default()
}

fn open_first_session(opening: Res<Opening>, outcome: Res<SharedOutcome>, mut starter: Starter) {
    opening.0.notice.iter().for_each(|notice| starter.notices.post(notice.clone()));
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
