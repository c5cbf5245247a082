//! A battle as one player sees it: picking a move, then watching the turn beat by beat.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Gesture, Out};
use crate::referee::{Ask, Beat, Opponent};
use crate::roster::{Directory, Profile};
use crate::rules::{Condition, Fighter, Happening, Impact, Matchup};
use crate::sound::Sound;

pub(crate) const ENTRANCE_TICKS: u32 = 90;
/// When a thrown move arrives.
pub(crate) const IMPACT_TICK: u32 = 30;
const READING_TICKS: u32 = 66;
/// A full bar drains in this long.
const DRAIN_TICKS: u16 = 90;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    Entrance,
    /// Against the computer a direction first points at its move, to show what it does.
    Picking {
        pointed: Option<usize>,
    },
    Waiting,
    Watching(Beat),
}

/// In each pair the player comes first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Fight {
    pub(crate) opponent: Opponent,
    pub(crate) professors: [usize; 2],
    pub(crate) fighters: [Fighter; 2],
    /// It trails behind the fighters' as the bars drain.
    pub(crate) shown_hp: [u16; 2],
    pub(crate) stage: Stage,
    /// Ticks since the stage began.
    pub(crate) age: u32,
    pub(crate) turn: u8,
    pub(crate) has_opponent_moved: bool,
    /// While the player is asked whether to forfeit: whether the cursor is on yes.
    pub(crate) forfeit: Option<bool>,
    beats: VecDeque<Beat>,
    won: Option<bool>,
}

impl Beat {
    /// The move that flies across the screen, if one does.
    pub(crate) fn thrown_slot(&self) -> Option<usize> {
        match self.happening {
            Happening::Used { slot, .. } | Happening::HitAgain { slot } => Some(slot),
            _ => None,
        }
    }

    /// The tick on which it takes effect.
    pub(crate) fn lands_at(&self) -> u32 {
        if self.thrown_slot().is_some() { IMPACT_TICK } else { 1 }
    }

    fn landing_sound(&self) -> Option<Sound> {
        Some(match self.happening {
            Happening::Used { impact: Impact::Harmless, .. } => return None,
            Happening::Used { impact: Impact::Missed, .. } | Happening::NoEffect => Sound::Miss,
            Happening::Used { impact: Impact::Hit(Matchup::Strong), .. } => Sound::StrongStrike,
            Happening::Shifted(_, 1..) | Happening::Healed | Happening::Recovered(_) => Sound::Rise,
            Happening::Shifted(..) => Sound::Fall,
            Happening::Afflicted(_) | Happening::Suffered(Condition::Dozing) => Sound::Dizzy,
            Happening::Fainted => Sound::Faint,
            _ => Sound::Strike,
        })
    }
}

impl Fight {
    pub(super) fn new(opponent: Opponent, professors: [usize; 2], fighters: [Fighter; 2]) -> Self {
        Self {
            opponent,
            professors,
            fighters,
            shown_hp: fighters.map(|fighter| fighter.hp),
            stage: Stage::Entrance,
            age: 0,
            turn: 1,
            has_opponent_moved: false,
            forfeit: None,
            beats: VecDeque::new(),
            won: None,
        }
    }

    /// Some way through, as a club says it stands.
    pub(super) fn resumed(self, turn: u8, [has_moved, has_opponent_moved]: [bool; 2]) -> Self {
        let stage = if has_moved { Stage::Waiting } else { self.next_stage() };
        Self { stage, turn, has_opponent_moved, ..self }
    }

    pub(crate) fn is_watched(&self) -> bool {
        matches!(self.opponent, Opponent::Watched { .. })
    }

    pub(super) fn is_decided(&self) -> bool {
        self.won.is_some()
    }

    /// B asks whether to forfeit, and so does a push that could mean nothing else, since the real
    /// ball has no B. Says whether the question has taken the joystick.
    pub(super) fn offer_forfeit(&mut self, gesture: Gesture, out: &mut Out) -> bool {
        let is_idle = matches!(self.stage, Stage::Picking { pointed: None } | Stage::Waiting);
        let is_asked_for = gesture.back || gesture.pushed && is_idle && self.age >= READING_TICKS;
        self.forfeit = match self.forfeit {
            None if !is_asked_for || self.is_decided() || self.is_watched() => return false,
            None => Some(false),
            Some(is_sure) if gesture.pushed || gesture.back => {
                out.asks.extend((is_sure && gesture.pushed).then_some(Ask::Leave));
                None
            }
            Some(is_sure) => Some(is_sure != gesture.flicked.is_some()),
        };
        true
    }

    /// What a turn begins with.
    fn next_stage(&self) -> Stage {
        if self.is_watched() { Stage::Waiting } else { Stage::Picking { pointed: None } }
    }

    /// Whether the other player can see this one's screen and hands.
    pub(crate) fn is_secret(&self) -> bool {
        matches!(self.opponent, Opponent::Player { .. })
    }

    pub(crate) fn profiles<'a>(&self, directory: &'a Directory) -> [&'a Profile; 2] {
        self.professors.map(|professor| &directory[professor])
    }

    pub(super) fn receive_turn(&mut self, beats: Vec<Beat>, won: Option<bool>) {
        // A club's timer moves for a player who is slow, or is still watching the last turn.
        match self.stage {
            Stage::Entrance | Stage::Picking { .. } => self.enter(Stage::Waiting),
            Stage::Waiting if self.beats.is_empty() => {}
            Stage::Waiting | Stage::Watching(_) => self.turn = self.turn.saturating_add(1),
        }
        self.beats.extend(beats);
        (self.won, self.has_opponent_moved, self.forfeit) = (won, false, None);
    }

    /// Once the last beat has been seen, gives whether the player won.
    pub(super) fn advance(
        &mut self,
        gesture: Gesture,
        directory: &Directory,
        out: &mut Out,
    ) -> Option<bool> {
        self.age = self.age.saturating_add(1);
        for (side, profile) in self.profiles(directory).into_iter().enumerate() {
            let (shown, step) = (self.shown_hp[side], profile.build.hp.div_ceil(DRAIN_TICKS));
            self.shown_hp[side] =
                self.fighters[side].hp.clamp(shown.saturating_sub(step), shown + step);
        }
        match self.stage {
            Stage::Entrance if self.age >= ENTRANCE_TICKS => {
                self.enter(Stage::Picking { pointed: None })
            }
            Stage::Entrance => {}
            Stage::Picking { pointed } => self.pick(pointed, gesture, out),
            Stage::Waiting if self.beats.is_empty() => {}
            Stage::Waiting => return self.next_beat(directory, out),
            Stage::Watching(beat) if self.age == beat.lands_at() => {
                (self.fighters, out.sound) = (beat.fighters, beat.landing_sound());
            }
            Stage::Watching(beat) => {
                let is_settled =
                    self.age > beat.lands_at() && self.shown_hp == self.fighters.map(|it| it.hp);
                // Two screens side by side stay in step.
                let is_hurried = gesture.pushed && !self.is_secret();
                let has_nothing_to_read =
                    matches!(beat.happening, Happening::Used { impact: Impact::Harmless, .. });
                let reading = if has_nothing_to_read { READING_TICKS / 2 } else { READING_TICKS };
                if is_settled && (is_hurried || self.age >= beat.lands_at() + reading) {
                    return self.next_beat(directory, out);
                }
            }
        }
        None
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.age) = (stage, 0);
    }

    fn pick(&mut self, pointed: Option<usize>, gesture: Gesture, out: &mut Out) {
        let flicked = gesture.flicked.map(|way| way as usize);
        let confirmed = pointed.filter(|_| gesture.pushed || flicked == pointed);
        if let Some(slot) = if self.is_secret() { flicked } else { confirmed } {
            out.asks.push(Ask::Move { turn: self.turn, slot });
            self.enter(Stage::Waiting);
        } else if flicked.is_some() {
            (self.stage, out.sound) = (Stage::Picking { pointed: flicked }, Some(Sound::Cursor));
        }
    }

    fn next_beat(&mut self, directory: &Directory, out: &mut Out) -> Option<bool> {
        let Some(beat) = self.beats.pop_front() else {
            self.turn = self.turn.saturating_add(1);
            self.enter(self.next_stage());
            return self.won;
        };
        let moves = self.profiles(directory)[beat.side].build.moves;
        out.sound = beat.thrown_slot().map(|slot| Sound::Attack(moves[slot].element));
        self.enter(Stage::Watching(beat));
        None
    }
}
