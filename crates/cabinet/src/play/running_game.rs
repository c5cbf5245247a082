//! The game that is being played or watched. Its entity also has the `Machine`.

use std::time::Duration;

use arcade_devices::{Buttons, MAX_SEATS, TICKS_PER_SECOND, TickInput, Tone};
use arcade_machine::{
    Game, Machine, Pacer, Playback, RecordedScore, Recording, Replay, Request, Setup,
};

use super::timeline::Timeline;
use crate::base::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, seat_players.in_set(CabinetSystems::FindPlayers));
}

/// What a game starts from, and restarts from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// A setup that is completed from the save and loaded at each start.
    Game {
        setup: Setup,
        seed: Option<u64>,
    },
    /// A setup that is loaded already, and so needs no files.
    Loaded(Setup),
    Replay(Replay),
    /// A game that a feature starts and runs over the network.
    Online(Game),
}

impl Source {
    pub(crate) fn game(&self) -> Game {
        match self {
            Self::Game { setup, .. } | Self::Loaded(setup) => setup.game(),
            Self::Replay(replay) => replay.setup().game(),
            Self::Online(game) => *game,
        }
    }
}

/// Marks the one machine that the player is looking at: the open game, or the chosen preview.
#[derive(Component, Default)]
pub(crate) struct Featured;

#[derive(Component)]
#[require(Featured)]
pub(crate) struct RunningGame {
    pub(crate) source: Source,
    /// The buttons that were down on any tick of this frame, so that the console shows every tap.
    pub(crate) shown_buttons: [Buttons; MAX_SEATS],
    /// The last tone that each seat played in this frame, so that no short sound is missed.
    pub(crate) shown_tones: [Tone; MAX_SEATS],
    /// The requests that the game made of the cabinet during the last frame's ticks.
    pub(crate) requests: Vec<Request>,
    /// The scores that have been made, until the high-score tables take them.
    pub(crate) new_scores: Vec<RecordedScore>,
    /// The key of the best score in the save, for a game whose caption cannot name it.
    pub(crate) score_key: Option<String>,
    /// The game's recording and rewind snapshots. Only a game played on this computer has them.
    pub(super) timeline: Option<Timeline>,
    /// The replay of a save state, while that state is being loaded.
    pub(super) catching_up: Option<Playback>,
    /// Whether the game has yet to be told that it was rewound or loaded from a state.
    pub(super) has_gone_back: bool,
    /// Whether the save may hold progress or options of which the game has not been told.
    pub(crate) is_behind_save: bool,
    pub(super) is_rewinding: bool,
    /// Whether the game's piezos are muted, as they are during a pause, a rewind or a seek.
    pub(crate) is_silent: bool,
    pacer: Pacer,
    was_stopped: bool,
}

/// Where a game's ticks come from: the players, or a replay.
pub(super) trait TickSource {
    /// Queues the input for one more tick.
    fn submit(&mut self, running: &mut RunningGame, machine: &mut Machine);

    /// Runs the oldest queued tick if it is ready, and returns its input.
    fn step(&mut self, running: &mut RunningGame, machine: &mut Machine) -> Option<TickInput>;
}

impl RunningGame {
    pub(super) fn new(source: Source) -> Self {
        Self {
            source,
            shown_buttons: default(),
            shown_tones: default(),
            requests: vec![],
            new_scores: vec![],
            score_key: None,
            timeline: None,
            catching_up: None,
            has_gone_back: false,
            is_behind_save: false,
            is_rewinding: false,
            is_silent: false,
            pacer: default(),
            was_stopped: true,
        }
    }

    /// Returns how many ticks are due after a frame of this length, at `percent` of full speed.
    pub(crate) fn ticks_due(&mut self, is_running: bool, frame: Duration, percent: u32) -> u32 {
        let was_stopped = std::mem::replace(&mut self.was_stopped, !is_running);
        if !is_running {
            return 0;
        }
        // The first frame of play may include a long idle sleep, so it counts as one tick at most.
        let one_tick = Duration::from_secs(1) / TICKS_PER_SECOND;
        let frame = if was_stopped { frame.min(one_tick) } else { frame };
        self.pacer.ticks_due(frame * percent.min(100) / 100) * (percent / 100).max(1)
    }

    /// Queues `due` ticks, and runs all that are ready. It never waits for a tick that another
    /// process is computing. With `shows_only_last`, only the last tick's buttons and tones are
    /// shown.
    pub(super) fn run_ticks(
        &mut self,
        machine: &mut Machine,
        source: &mut impl TickSource,
        mut due: u32,
        shows_only_last: bool,
    ) {
        self.requests.clear();
        let mut is_first = true;
        while due > 0 || machine.backlog() > 0 {
            if due > 0 {
                source.submit(self, machine);
                due -= 1;
            }
            if let Some(input) = source.step(self, machine) {
                self.requests.extend_from_slice(machine.requests());
                self.show_tick(is_first || shows_only_last, &input, machine);
                is_first = false;
            } else if due == 0 {
                break;
            }
        }
        if machine.caption().hides_buttons {
            self.shown_buttons = default();
        }
    }

    /// Adds a tick's buttons and tones to those that this frame shows.
    pub(crate) fn show_tick(&mut self, is_first: bool, input: &TickInput, machine: &Machine) {
        for (seat, shown) in self.shown_tones.iter_mut().enumerate() {
            let tone = machine.devices(seat).tone();
            if is_first || tone != Tone::SILENCE {
                *shown = tone;
            }
        }
        for (shown, seat) in self.shown_buttons.iter_mut().zip(input.seats) {
            *shown = if is_first { seat.held } else { shown.union(seat.held) };
        }
    }

    pub(crate) fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay(_))
    }

    /// Returns the recording so far, if the game is played on this computer.
    pub(crate) fn recording(&self) -> Option<&Recording> {
        self.timeline.as_ref().map(|timeline| &timeline.recording)
    }
}

/// Tells `Seating` the number of players, and what the game is waiting for at each seat.
fn seat_players(current: Option<Single<(&Machine, &RunningGame)>>, mut seating: ResMut<Seating>) {
    seating.player_count = 1;
    seating.wanted = default();
    let Some((machine, running)) = current.as_deref() else { return };
    seating.player_count = machine.caption().players;
    if !running.is_replay() {
        seating.wanted = machine.caption().seats.each_ref().map(|seat| seat.wanted);
    }
}
