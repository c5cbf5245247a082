//! Timed runs, and the ghosts that let a player race them.
//!
//! A game only says where its player is. The host records that, and later hands it back as a
//! [`Ghost`] to draw. A ghost is not part of the game's state, so it changes no replay.

use std::collections::BTreeMap;

use arcade_devices::TICKS_PER_SECOND;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Machine, pack, unpack};

/// How much of a run its ghost shows. A longer run keeps its time, and its ghost vanishes.
const MAX_GHOST_TICKS: usize = 10 * 60 * TICKS_PER_SECOND as usize;
/// The most bytes that one step of a packed path can take.
const MAX_STEP_BYTES: usize = 12;

/// Where a runner is on one tick, and how they look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    /// The position across, in the game's own units.
    pub x: i32,
    /// The position down, in the game's own units.
    pub y: i32,
    /// A number that the game draws the runner from, such as a frame. Runs are stored, so its
    /// meaning must never change.
    pub pose: u8,
}

/// The state of the timed run that a game is in; see [`crate::Game::with_races`].
#[derive(Clone, Copy, Debug)]
pub struct Lap<'a> {
    /// An id that is the same for all runs whose times can be compared.
    pub course: &'a str,
    /// The course's name, for people.
    pub title: &'a str,
    /// The key and the value of a setting that starts the game on this course.
    pub setting: (&'static str, &'a str),
    /// The run's clock, which is 1 after its first tick.
    pub ticks: u32,
    /// Where the runner is.
    pub spot: Spot,
    /// The number of the last flag that the runner has passed.
    pub flag: Option<usize>,
    /// Whether the runner has reached the end.
    pub is_finished: bool,
}

/// A finished run, in the form in which it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    /// The id of the game.
    pub game: String,
    /// The [`Lap::course`] that was run.
    pub course: String,
    /// Whether the course comes with the game, and is not a level that a player has made.
    pub is_built_in: bool,
    /// How long it took.
    pub ticks: u32,
    /// The tick on which each flag was first passed.
    pub flags: BTreeMap<usize, u32>,
    /// Each tick's step across, step down and pose, in postcard's encoding and then packed.
    path: String,
}

/// A run to draw beside the player.
#[derive(Clone, Debug)]
pub struct Ghost {
    /// Whether it is the player's own best run, and not one from a replay.
    pub is_own_best: bool,
    /// The run's course and times.
    pub run: Run,
    spots: Vec<Spot>,
}

impl Ghost {
    /// Unpacks a run. If its path is damaged, the ghost has its times but is never seen.
    pub fn new(run: Run, is_own_best: bool) -> Self {
        let bytes = unpack(&run.path, MAX_GHOST_TICKS * MAX_STEP_BYTES).unwrap_or_default();
        let steps: Vec<(i32, i32, u8)> = postcard::from_bytes(&bytes).unwrap_or_default();
        let mut spot = Spot::default();
        let take_step = |(across, down, pose)| {
            spot = Spot { x: spot.x.wrapping_add(across), y: spot.y.wrapping_add(down), pose };
            spot
        };
        Self { is_own_best, run, spots: steps.into_iter().map(take_step).collect() }
    }

    /// Returns where the ghost is when the run's clock shows `ticks`, or `None` once it has gone.
    pub fn spot(&self, ticks: u32) -> Option<Spot> {
        self.spots.get(ticks.checked_sub(1)? as usize).copied()
    }
}

/// The ghost that the host has given to a machine. Only [`crate::Draw`] may read it, because a
/// replay does not hold it.
#[derive(Resource, Clone, Debug, Default)]
pub struct RacedGhost(pub Option<Ghost>);

/// Makes a [`Run`] of each lap that a machine plays from start to finish without help.
#[derive(Clone, Debug, Default)]
pub struct RunRecorder {
    /// The clock of the lap that is being recorded, or `None` if it cannot count.
    ticks: Option<u32>,
    last_spot: Spot,
    steps: Vec<(i32, i32, u8)>,
    flags: BTreeMap<usize, u32>,
}

impl RunRecorder {
    /// Notes the tick that `machine` has just run. Returns the run if that tick has finished one.
    pub fn watch(&mut self, machine: &Machine) -> Option<Run> {
        let lap = machine.lap()?;
        if lap.ticks == 1 && !lap.is_finished {
            *self = Self { ticks: Some(0), ..Self::default() };
        }
        let before = self.ticks.take().filter(|_| machine.assistance().allows_records())?;
        match lap.ticks.checked_sub(before)? {
            // The game is paused.
            0 => {}
            1 => self.add(lap),
            _ => return None,
        }
        if !lap.is_finished {
            self.ticks = Some(lap.ticks);
            return None;
        }
        Some(Run {
            game: machine.setup().game().id.into(),
            course: lap.course.into(),
            is_built_in: machine.level().is_none_or(|level| level.is_built_in),
            ticks: lap.ticks,
            flags: self.flags.clone(),
            path: pack(&postcard::to_stdvec(&self.steps).ok()?),
        })
    }

    fn add(&mut self, lap: Lap) {
        let Spot { x, y, pose } = lap.spot;
        let last = std::mem::replace(&mut self.last_spot, lap.spot);
        if self.steps.len() < MAX_GHOST_TICKS {
            self.steps.push((x.wrapping_sub(last.x), y.wrapping_sub(last.y), pose));
        }
        if let Some(flag) = lap.flag {
            self.flags.entry(flag).or_insert(lap.ticks);
        }
    }
}
