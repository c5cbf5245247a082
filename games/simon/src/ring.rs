//! One player's ring: the phases that it goes through, and how long each lasts.

use arcade_devices::{Button, Buttons, TICKS_PER_SECOND};
use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use crate::results::Score;
use crate::round::{LAST_ROUND, Rounds, Verdict};
use crate::scream::{Meter, SCREAM_TICKS, Voice};

pub(crate) const THEME_TICKS: u32 = 120;
/// Long enough to count nine lights.
const LIT_TICKS: u32 = 48;
const GAP_TICKS: u32 = 18;
pub(crate) const ECHO_TICKS: u32 = 14;
pub(crate) const PASSED_TICKS: u32 = 48;
pub(crate) const ENDING_TICKS: u32 = 150;
/// A player who has walked away must not hold up a duel, or a challenge, for ever.
const PATIENCE_TICKS: u32 = 60 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    #[default]
    Idle,
    Theme,
    Show,
    /// It starts anew at each key, whose digit is echoed.
    Answer(Option<u8>),
    Passed(u8),
    /// The fanfare or the groan.
    Ending,
    /// For the other player of a duel.
    Waiting,
    /// Whether to use the microphone.
    Ask,
    OpeningMic,
    Scream(Meter),
    /// By a challenge from the club.
    Woken,
    /// For somebody else's record.
    Cheer,
}

/// What happens at a ring on one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signals {
    pub(crate) a: bool,
    pub(crate) b: bool,
    /// The buttons that went down.
    pub(crate) pressed: Buttons,

    pub(crate) heard: Option<u16>,
    pub(crate) has_no_mic: bool,
}

/// What a tick at a ring leaves to be written down.
pub(crate) enum News {
    Finished(Score),
    Screamed(Meter),
}

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ring {
    pub(crate) seat: usize,
    pub(crate) phase: Phase,
    /// Ticks since the phase began.
    pub(crate) age: u32,
    pub(crate) rounds: Rounds,
    pub(crate) in_duel: bool,
    /// The time runs from the end of the theme to the last key.
    pub(crate) ticks_played: u32,
    /// The record as the game began, which is the one to beat.
    pub(crate) to_beat: Option<Score>,
    pub(crate) score: Option<Score>,
    pub(crate) is_record: bool,
    pub(crate) scream: Option<Meter>,
}

impl Ring {
    pub(crate) fn start(&mut self, rounds: Rounds, in_duel: bool, to_beat: Option<Score>) {
        let (seat, phase) = (self.seat, Phase::Theme);
        *self = Self { seat, phase, rounds, in_duel, to_beat, ..Self::default() };
    }

    pub(crate) fn enter(&mut self, phase: Phase) {
        (self.phase, self.age) = (phase, 0);
    }

    /// From the theme to the end of the fanfare or groan.
    pub(crate) fn is_playing(&self) -> bool {
        use Phase::*;
        matches!(self.phase, Theme | Show | Answer(_) | Passed(_) | Ending)
    }

    pub(crate) fn has_won(&self) -> bool {
        self.rounds.level() == LAST_ROUND
    }

    /// The digit that the ring is lit with while it shows the sequence. Each follows a dark gap.
    pub(crate) fn shown_digit(&self) -> Option<u8> {
        let (index, age) = (self.age / (GAP_TICKS + LIT_TICKS), self.age % (GAP_TICKS + LIT_TICKS));
        let digit = self.rounds.digits().get(index as usize).copied();
        digit.filter(|_| self.phase == Phase::Show && age >= GAP_TICKS)
    }

    pub(crate) fn advance(&mut self, signals: Signals) -> Option<News> {
        self.age = self.age.saturating_add(1);
        if matches!(self.phase, Phase::Show | Phase::Answer(_) | Phase::Passed(_)) {
            self.ticks_played += 1;
        }
        let show_ticks = self.rounds.digits().len() as u32 * (GAP_TICKS + LIT_TICKS);
        let digits: Vec<_> = signals.pressed.iter().filter_map(Button::digit).collect();
        let is_abandoned = self.age >= PATIENCE_TICKS;
        match self.phase {
            Phase::Theme if self.age >= THEME_TICKS => self.enter(Phase::Show),
            Phase::Passed(_) if self.age >= PASSED_TICKS => self.enter(Phase::Show),
            // Whoever has counted the last digit need not wait for it to go out.
            Phase::Show if self.age + LIT_TICKS > show_ticks && !digits.is_empty() => {
                return self.answer_all(digits);
            }
            Phase::Show if self.age >= show_ticks => self.enter(Phase::Answer(None)),
            Phase::Answer(_) if is_abandoned => {
                self.ticks_played -= self.age;
                return Some(self.finish());
            }
            Phase::Answer(_) => return self.answer_all(digits),
            Phase::Ending if self.age >= ENDING_TICKS => self.enter(Phase::Waiting),
            Phase::Cheer if self.age >= ENDING_TICKS => self.enter(Phase::Idle),
            Phase::Ask | Phase::OpeningMic if is_abandoned => self.enter(Phase::Idle),
            Phase::Ask | Phase::OpeningMic => self.choose_voice(signals),
            Phase::Scream(meter) => return self.listen(meter, signals),
            _ => {}
        }
        None
    }

    /// Keys that land on one tick have lost their order, so they get the benefit of the doubt.
    fn answer_all(&mut self, mut digits: Vec<u8>) -> Option<News> {
        while !digits.is_empty() {
            // One right key among all nine is no answer.
            let is_too_many = digits.len() > self.rounds.digits().len() - self.rounds.entered();
            let right = digits.iter().position(|&digit| Some(digit) == self.rounds.expected());
            let news = match right.filter(|_| !is_too_many) {
                Some(index) => self.answer(digits.swap_remove(index)),
                None => Some(self.finish()),
            };
            if news.is_some() {
                return news;
            }
        }
        None
    }

    fn answer(&mut self, digit: u8) -> Option<News> {
        match self.rounds.press(digit) {
            Verdict::Continue => self.enter(Phase::Answer(Some(digit))),
            Verdict::Passed if !self.has_won() => self.enter(Phase::Passed(digit)),
            Verdict::Passed | Verdict::Lost => return Some(self.finish()),
        }
        None
    }

    fn finish(&mut self) -> News {
        let score = Score { level: self.rounds.level(), ticks: self.ticks_played };
        self.score = Some(score);
        self.enter(Phase::Ending);
        News::Finished(score)
    }

    fn choose_voice(&mut self, signals: Signals) {
        if signals.b || signals.has_no_mic {
            self.enter(Phase::Scream(Meter::new(Voice::Buttons)));
        } else if signals.heard.is_some() {
            // The five seconds start with the first level, however long a permission dialog took.
            let mut meter = Meter::new(Voice::Microphone);
            meter.advance(signals.heard, false);
            self.enter(Phase::Scream(meter));
        } else if signals.a && self.phase == Phase::Ask {
            self.enter(Phase::OpeningMic);
        }
    }

    fn listen(&mut self, mut meter: Meter, signals: Signals) -> Option<News> {
        if self.age >= SCREAM_TICKS {
            self.scream = Some(meter);
            self.enter(Phase::Idle);
            return Some(News::Screamed(meter));
        }
        if signals.has_no_mic && meter.voice == Voice::Microphone {
            self.enter(Phase::Scream(Meter::new(Voice::Buttons)));
        } else {
            meter.advance(signals.heard, !signals.pressed.is_empty());
            self.phase = Phase::Scream(meter);
        }
        None
    }

    /// Whether A or B may start a game. Fingers that are still mashing must not.
    pub(crate) fn is_ready(&self) -> bool {
        self.phase == Phase::Idle && (self.scream.is_none() || self.age >= ENDING_TICKS)
    }
}
