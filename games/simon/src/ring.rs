//! One player's ring: the phases that it goes through, and how long each lasts.

use arcade_devices::{Button, Buttons, TICKS_PER_SECOND};
use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use crate::results::Score;
use crate::round::{LAST_ROUND, Rounds, Verdict};
use crate::scream::{Meter, SCREAM_TICKS, Voice};

pub(crate) const THEME_TICKS: u32 = 120;
/// How long each digit stays lit, which is long enough to count nine lights.
const LIT_TICKS: u32 = 48;
const GAP_TICKS: u32 = 18;
pub(crate) const ECHO_TICKS: u32 = 14;
pub(crate) const PASSED_TICKS: u32 = 48;
pub(crate) const ENDING_TICKS: u32 = 150;
/// How long a ring waits for a press before it gives up, so that a player who has walked away
/// cannot hold up a duel or a challenge for ever.
const PATIENCE_TICKS: u32 = 60 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    #[default]
    Idle,
    /// The opening tune plays.
    Theme,
    /// The ring shows the round's digits.
    Show,
    /// The player types the digits. The phase restarts at each key, and holds that key's digit to
    /// echo it.
    Answer(Option<u8>),
    /// The round has been passed. The phase holds the last digit typed, to echo it.
    Passed(u8),
    /// The game is over, and the tune for a win or a loss plays.
    Ending,
    /// The result waits to be judged, until the other player of a duel finishes or the club
    /// replies.
    Waiting,
    /// The player has set a record, and is asked whether to use the microphone.
    Ask,
    /// The ring waits for the microphone's first level.
    OpeningMic,
    Scream(Meter),
    /// A challenge from a friend at the club waits to be accepted or declined.
    Woken,
    /// The ring celebrates somebody else's record at the club.
    Cheer,
}

/// One ring's input for one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RingInput {
    pub(crate) a: bool,
    pub(crate) b: bool,
    /// The buttons that went down on this tick.
    pub(crate) pressed: Buttons,

    /// The microphone's highest level on this tick, if it reported any.
    pub(crate) heard: Option<u16>,
    pub(crate) has_no_mic: bool,
}

/// Something that ended on this tick, and that the caller should record.
pub(crate) enum News {
    Finished(Score),
    Screamed(Meter),
}

/// The state of one player's game.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ring {
    pub(crate) seat: usize,
    pub(crate) phase: Phase,
    /// The number of ticks since the phase began.
    pub(crate) age: u32,
    pub(crate) rounds: Rounds,
    pub(crate) in_duel: bool,
    /// The playing time in ticks, from the end of the theme to the last key.
    pub(crate) ticks_played: u32,
    /// The record as it stood when the game began.
    pub(crate) to_beat: Option<Score>,
    pub(crate) score: Option<Score>,
    pub(crate) is_record: bool,
    pub(crate) scream: Option<Meter>,
    /// Whether the scream uses the buttons for lack of a microphone, and not by the player's choice.
    pub(crate) lacks_mic: bool,
}

impl Ring {
    pub(crate) fn start(&mut self, rounds: Rounds, in_duel: bool, to_beat: Option<Score>) {
        let seat = self.seat;
        let phase = Phase::Theme;
        *self = Self { seat, phase, rounds, in_duel, to_beat, ..Self::default() };
    }

    pub(crate) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.age = 0;
    }

    /// Returns whether a game is under way, from the theme to the end of the closing tune.
    pub(crate) fn is_playing(&self) -> bool {
        use Phase::*;
        matches!(self.phase, Theme | Show | Answer(_) | Passed(_) | Ending)
    }

    pub(crate) fn has_won(&self) -> bool {
        self.rounds.level() == LAST_ROUND
    }

    /// Returns the digit that is lit now, if the ring is showing the sequence. A dark gap comes
    /// before each digit.
    pub(crate) fn shown_digit(&self) -> Option<u8> {
        let index = self.age / (GAP_TICKS + LIT_TICKS);
        let age = self.age % (GAP_TICKS + LIT_TICKS);
        let digit = self.rounds.digits().get(index as usize).copied();
        digit.filter(|_| self.phase == Phase::Show && age >= GAP_TICKS)
    }

    /// Runs one tick. Returns the result if a game or a scream has just ended.
    pub(crate) fn advance(&mut self, signals: RingInput) -> Option<News> {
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
            // Accept keys as soon as the last digit lights, without waiting for it to go out.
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

    /// Judges all the digits pressed on one tick. Their order is unknown, so they are tried in the
    /// order that favours the player.
    fn answer_all(&mut self, mut digits: Vec<u8>) -> Option<News> {
        while !digits.is_empty() {
            // Pressing more keys than there are digits left loses, so mashing all nine cannot win.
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

    /// Starts the scream with the microphone or the buttons, once the input says which.
    fn choose_voice(&mut self, signals: RingInput) {
        if signals.b || signals.has_no_mic {
            self.lacks_mic = !signals.b;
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

    /// Runs one tick of the scream, and returns its result when the time is up.
    fn listen(&mut self, mut meter: Meter, signals: RingInput) -> Option<News> {
        if self.age >= SCREAM_TICKS {
            self.scream = Some(meter);
            self.enter(Phase::Idle);
            return Some(News::Screamed(meter));
        }
        if signals.has_no_mic && meter.voice == Voice::Microphone {
            self.lacks_mic = true;
            self.enter(Phase::Scream(Meter::new(Voice::Buttons)));
        } else {
            meter.advance(signals.heard, !signals.pressed.is_empty());
            self.phase = Phase::Scream(meter);
        }
        None
    }

    /// Returns whether A or B may start a game. There is a pause after a scream, so that a player
    /// who is still mashing buttons does not start one.
    pub(crate) fn is_ready(&self) -> bool {
        self.phase == Phase::Idle && (self.scream.is_none() || self.age >= ENDING_TICKS)
    }
}
