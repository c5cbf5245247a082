//! Cuts what came before a timed run out of its replay, by playing the run again on its own.

use super::{RecordedScore, Recording};
use crate::{FileBundle, Machine, ScoreKeeper, ScriptPlayer, SettingKind, Setup};

/// Makes a replay of just a score's lap. It can work a little at a time, so as to hold up no frame.
///
/// The replay stays whole if the score is not a time, or if the lap alone gives another time, as it
/// may when the game draws random numbers.
pub struct Shortening {
    best: RecordedScore,
    /// The lap as it is being played again, or `None` once there is nothing left to do.
    rerun: Option<Rerun>,
}

struct Rerun {
    machine: Machine,
    recording: Recording,
    keeper: ScoreKeeper,
    inputs: ScriptPlayer,
    ticks_left: u32,
}

impl Shortening {
    /// Starts on a score. No tick is played yet.
    pub fn new(whole: RecordedScore) -> Self {
        let start = |setup: Setup| {
            let mut inputs = whole.replay.inputs();
            (0..whole.score.from_tick).for_each(|_| drop(inputs.next_input()));
            Rerun {
                machine: Machine::new(setup.clone()),
                recording: Recording::new(setup),
                keeper: ScoreKeeper::default(),
                inputs,
                ticks_left: whole.replay.ticks.saturating_sub(whole.score.from_tick),
            }
        };
        Self { rerun: lap_setup(&whole).map(start), best: whole }
    }

    /// Plays up to `ticks` more ticks, and returns whether all is done.
    pub fn advance(&mut self, ticks: u32) -> bool {
        let Some(rerun) = &mut self.rerun else { return true };
        for _ in 0..ticks.min(rerun.ticks_left) {
            rerun.ticks_left -= 1;
            let mut input = rerun.inputs.next_input();
            input.events.clear();
            rerun.recording.play_unseen(&input, &mut rerun.machine);
            let whole = &self.best.score;
            if let Some(score) = rerun.keeper.watch(&rerun.machine)
                && (score.value, score.table_key()) == (whole.value, whole.table_key())
            {
                self.best = RecordedScore { score, replay: rerun.recording.replay().clone() };
                rerun.ticks_left = 0;
                break;
            }
        }
        self.rerun.take_if(|rerun| rerun.ticks_left == 0).is_some()
    }

    /// Does all that is left, and returns the score with its shortest replay.
    pub fn finish(mut self) -> RecordedScore {
        self.advance(u32::MAX);
        self.best
    }
}

/// Returns a setup that starts on a score's course, with the player's options but none of their
/// progress or files.
fn lap_setup(RecordedScore { score, replay }: &RecordedScore) -> Option<Setup> {
    let (key, value) = &score.course.as_ref()?.setting;
    let played = &replay.setup;
    let mut setup = Setup::new(played.game(), played.seed());
    setup.rules_version = played.rules_version;
    for setting in played.game().settings.iter().filter(|it| played.is_set(it.key)) {
        if matches!(setting.kind, SettingKind::Choice(_)) {
            setup.set(setting.key, played.get(setting.key)).ok()?;
        }
    }
    setup.set(key, value).ok()?;
    setup.load(&FileBundle::default()).ok()?;
    Some(setup)
}
