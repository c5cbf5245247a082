//! Runs a match's confirmed ticks on a machine that answers later, as a cartridge's does.

use arcade_machine::{Machine, Recording, Replay, Request, ScoreKeeper};

/// The most ticks that are given to a late-answering machine at once. Each may take a millisecond
/// or two, and the window must not freeze while it catches up.
pub(crate) const MAX_BACKLOG_TO_CATCH_UP: usize = 16;

/// Runs and records a match that is played in lockstep.
pub(crate) struct Lockstep {
    recording: Recording,
    keeper: ScoreKeeper,
    /// The replay that made a score, or else the error that stopped the game. The client takes it.
    pub(crate) result: Option<Result<Replay, String>>,
    /// Whether the game has ended the match.
    pub(crate) is_over: bool,
}

impl Lockstep {
    /// Starts on a machine that has not ticked yet.
    pub(crate) fn new(machine: &Machine) -> Self {
        let recording = Recording::new(machine.setup().clone());
        Self { recording, keeper: ScoreKeeper::default(), result: None, is_over: false }
    }

    /// Runs each submitted tick that the machine has answered.
    pub(crate) fn run_answered(&mut self, machine: &mut Machine) {
        while let Some(input) = machine.take_answered() {
            self.recording.play_unseen(&input, machine);
            if self.keeper.watch(machine).is_some() {
                self.result = Some(Ok(self.recording.replay().clone()));
            }
            for request in machine.requests() {
                match request {
                    Request::Fail(cause) => self.result = Some(Err(cause.clone())),
                    Request::EndMatch => self.is_over = true,
                    _ => {}
                }
            }
        }
    }
}
