//! Replays: a run's setup and inputs, and a digest of what the player saw and heard.

mod file;
mod recording;
mod scoring;
mod sharing;
mod shortening;

use arcade_devices::{Rgb, TickInput};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Machine, Script, ScriptPlayer, SettingError, Setup, UnknownGame, VersionedError};
pub use recording::{Recording, RecordingMark};
pub use scoring::{RecordedScore, ScoringError};
pub use shortening::Shortening;

/// The longest replay: 24 hours.
pub const MAX_REPLAY_TICKS: u32 = 24 * 60 * 60 * arcade_devices::TICKS_PER_SECOND;

/// Why a replay cannot be read, written or trusted.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The file is not a whole replay in a known format.
    #[error("the replay cannot be read: {0}")]
    Format(VersionedError),
    /// It names a game that this program lacks.
    #[error("the replay is of an {0}")]
    Game(UnknownGame),
    /// It has a setting that its game refuses.
    #[error("the replay's settings are wrong: {0}")]
    Setting(SettingError),
    /// A field has an impossible value, or the replay is over a limit.
    #[error("the replay {0}")]
    Invalid(String),
    /// It played, but not as it was recorded.
    #[error(
        "the replay's digest does not match: it holds {recorded:016x} and played as {played:016x}, \
         so it was edited or damaged"
    )]
    Digest {
        /// The digest in the file.
        recorded: u64,
        /// The digest of the playback.
        played: u64,
    },
}

/// A recorded run.
#[derive(Clone, Debug)]
pub struct Replay {
    setup: Setup,
    ticks: u32,
    script: Script,
    digest: u64,
}

impl Replay {
    /// Returns the game, seed and settings that were played.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Returns the length of the run in ticks.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Returns a new machine and the playback that drives it.
    pub fn start(&self) -> (Machine, Playback) {
        let player = self.inputs();
        let playback = Playback { player, ticks: self.ticks, recorded: self.digest, played: 0 };
        (Machine::new(self.setup.clone()), playback)
    }

    /// Returns each tick's input in turn, for playing the run without checking its digest.
    pub fn inputs(&self) -> ScriptPlayer {
        self.script.clone().play()
    }

    /// Plays the whole replay, checks its digest and returns the machine in its final state.
    pub fn verify(&self) -> Result<Machine, ReplayError> {
        let (mut machine, mut playback) = self.start();
        playback.finish(&mut machine).map(|()| machine)
    }
}

/// Drives a machine from a replay.
#[derive(Clone, Debug)]
pub struct Playback {
    player: ScriptPlayer,
    ticks: u32,
    /// The digest that the replay holds.
    recorded: u64,
    /// The digest of the ticks that have been played so far.
    played: u64,
}

impl Playback {
    /// Runs and draws the next tick, and gives its input.
    pub fn step(&mut self, machine: &mut Machine) -> TickInput {
        let input = self.player.next_input();
        self.run(machine, input)
    }

    /// Submits the next tick without blocking. It does nothing once every tick has been submitted.
    pub fn submit(&mut self, machine: &mut Machine) {
        if machine.ticks() as usize + machine.backlog() < self.ticks as usize {
            machine.submit(self.player.next_input());
        }
    }

    /// Runs and draws the oldest submitted tick if it has been answered, and gives its input.
    pub fn step_answered(&mut self, machine: &mut Machine) -> Option<TickInput> {
        machine.take_answered().map(|input| self.run(machine, input))
    }

    fn run(&mut self, machine: &mut Machine, input: TickInput) -> TickInput {
        machine.step(&input);
        if machine.ticks() <= self.ticks {
            self.played = extend_digest(self.played, machine);
        }
        input
    }

    /// Runs whatever is left of the replay, and checks its digest.
    pub fn finish(&mut self, machine: &mut Machine) -> Result<(), ReplayError> {
        loop {
            if let Some(verdict) = self.verdict(machine) {
                return verdict;
            }
            self.step(machine);
        }
    }

    /// Checks that the run matched the recording. Returns `None` until the last tick has run.
    pub fn verdict(&self, machine: &Machine) -> Option<Result<(), ReplayError>> {
        let &Self { recorded, played, .. } = self;
        let verdict =
            if played == recorded { Ok(()) } else { Err(ReplayError::Digest { recorded, played }) };
        (machine.ticks() >= self.ticks).then_some(verdict)
    }
}

/// Adds one drawn tick to a digest. This is part of the replay format, so it never changes.
fn extend_digest(digest: u64, machine: &Machine) -> u64 {
    let mut bytes = machine.summary().to_string().into_bytes();
    for devices in (0..machine.seats()).map(|seat| machine.devices(seat)) {
        bytes.extend(devices.leds().iter().flat_map(|&Rgb(red, green, blue)| [red, green, blue]));
        bytes.extend(devices.tone().pitch_hz().to_le_bytes());
        bytes.extend(devices.tone().duty().to_le_bytes());
    }
    xxh3_64_with_seed(&bytes, digest)
}
