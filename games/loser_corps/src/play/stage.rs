//! Which level is being played, how it is entered, and when a match is over.

use arcade_devices::{MAX_SEATS, PixelRect, TICKS_PER_SECOND};
use arcade_machine::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};

use super::{Bot, Player, Skill, actors, player};
use crate::TickSystems;
use crate::level::{HERO_SIZE, Level, Spawn};
use crate::options::Options;
use crate::pack::Pack;
use crate::physics::{Physics, Terrain};
use crate::screens::Screen;

pub(super) fn plugin(app: &mut App) {
    let options = *app.world().resource::<Options>();
    let pack = app.world().resource::<Pack>();
    let entry = pack.chosen.map(|level| {
        let is_deathmatch = options.is_deathmatch_on(&pack.levels[level]);
        let bots = if is_deathmatch { options.bots } else { 0 };
        LevelEntry { start: options.start, bots, ..LevelEntry::new(level, is_deathmatch) }
    });
    let bots = entry.map_or(0, |entry| entry.bots);
    let chosen_players = options.people.max(1);
    let offers_bots = app.world().resource::<Setup>().rules_version() >= 3;
    app.insert_state_resource(Stage {
        players: if bots > 0 { options.people + bots } else { chosen_players },
        bots,
        chosen_players,
        rivals: offers_bots.then_some(Rivals { count: options.bots, skill: options.skill }),
        next: entry,
        ..Stage::default()
    })
    .add_systems(
        Tick,
        enter_level.run_if(|stage: Res<Stage>| stage.next.is_some()).in_set(TickSystems::Enter),
    );
}

/// A request to enter a level, and how to start it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct LevelEntry {
    pub(crate) level: usize,
    is_deathmatch: bool,
    /// The number of computer players who join the people.
    pub(crate) bots: usize,
    /// Whether energy, weapons and scores carry over, as they do through the original's exits.
    pub(crate) keeps_gear: bool,
    start: Option<(i32, i32)>,
}

impl LevelEntry {
    pub(crate) fn new(level: usize, is_deathmatch: bool) -> Self {
        Self { level, is_deathmatch, bots: 0, keeps_gear: false, start: None }
    }

    pub(crate) fn with_bots(self, bots: usize) -> Self {
        Self { bots, ..self }
    }
}

/// The computer players that have been chosen for the arenas.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Rivals {
    pub(crate) count: usize,
    pub(crate) skill: Skill,
}

impl Rivals {
    /// Returns the least and the most that can join `people`. A lone person needs at least one.
    pub(crate) fn room_beside(people: usize) -> (usize, usize) {
        (usize::from(people == 1), MAX_SEATS - people)
    }

    /// Returns how many will join `people`.
    pub(crate) fn count_beside(self, people: usize) -> usize {
        let (least, most) = Self::room_beside(people);
        self.count.clamp(least, most)
    }
}

/// Which level is being played, and the state of the attempt at it.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Stage {
    /// The level's index in the pack.
    pub(crate) level: usize,
    /// The number of heroes, including those of the computer.
    pub(crate) players: usize,
    /// How many of the last seats the computer plays.
    pub(crate) bots: usize,
    /// The number of people chosen on the title screen.
    pub(crate) chosen_players: usize,
    /// Before version 3 of the rules there are none, and an arena adds a second person instead.
    pub(crate) rivals: Option<Rivals>,
    pub(crate) is_deathmatch: bool,
    /// The level's own clock, which stops while the game is paused.
    pub(crate) ticks: u32,
    /// One bit for each medal found.
    pub(crate) medals: u8,
    /// Whether the run may set a record. It must have begun at the level's own start, with the
    /// level's own physics.
    pub(crate) is_ranked: bool,
    pub(crate) shake_until: u32,
    /// The level to enter before the next tick of play.
    pub(crate) next: Option<LevelEntry>,
    /// The index of the last checkpoint reached.
    pub(crate) checkpoint: Option<usize>,
    /// The tick on which that checkpoint was reached.
    pub(crate) checkpoint_tick: u32,
    spawns_used: usize,
}

impl Stage {
    pub(crate) fn people(&self) -> usize {
        self.players - self.bots
    }

    pub(crate) fn is_bot(&self, seat: usize) -> bool {
        seat >= self.people()
    }

    /// Returns whether this attempt can race a ghost, and become one.
    pub(crate) fn is_raced(&self) -> bool {
        self.is_ranked && self.players == 1 && !self.is_deathmatch
    }

    /// Returns how many heroes have a view. If the computer plays them all, the first is watched.
    pub(crate) fn views(&self) -> usize {
        self.people().max(1)
    }

    /// Returns the next spawn point. They are used in rotation.
    pub(super) fn take_spawn(&mut self, level: &Level) -> Spawn {
        self.spawns_used += 1;
        level.spawns[(self.spawns_used - 1) % level.spawns.len()]
    }

    /// Returns the tick that is `seconds` from now, or `u32::MAX` (never) if `seconds` is negative.
    pub(super) fn after_seconds(&self, seconds: i32) -> u32 {
        u32::try_from(seconds)
            .map_or(u32::MAX, |seconds| self.ticks.saturating_add(seconds * TICKS_PER_SECOND))
    }

    pub(crate) fn match_ticks_left(&self, options: &Options) -> u32 {
        (options.minutes * 60 * TICKS_PER_SECOND).saturating_sub(self.ticks)
    }
}

/// A system parameter with read-only access to the current level, the stage and the options.
#[derive(SystemParam)]
pub(crate) struct Here<'w> {
    pub(crate) stage: Res<'w, Stage>,
    pub(crate) options: Res<'w, Options>,
    pack: Res<'w, Pack>,
}

impl Here<'_> {
    pub(crate) fn level(&self) -> &Level {
        &self.pack.levels[self.stage.level]
    }

    pub(crate) fn now(&self) -> u32 {
        self.stage.ticks
    }

    pub(super) fn physics(&self) -> &Physics {
        if self.options.is_port { &Physics::PORT } else { &self.level().physics }
    }
}

fn enter_level(
    mut commands: Commands,
    pack: Res<Pack>,
    options: Res<Options>,
    mut stage: ResMut<Stage>,
    mut screen: ResMut<Screen>,
    mut ids: ResMut<Ids>,
    mut assistance: ResMut<Assistance>,
    mut chance: ResMut<Chance>,
    entities: Query<(Entity, Option<&Player>), With<Id>>,
) {
    let Some(LevelEntry { level, is_deathmatch, bots, keeps_gear, start }) = stage.next else {
        return;
    };
    if !keeps_gear {
        assistance.start_afresh(&mut chance);
    }
    let is_ranked = start.is_none() && !options.is_port;
    *stage = Stage {
        level,
        players: stage.people() + bots,
        bots,
        chosen_players: stage.chosen_players,
        rivals: stage.rivals,
        is_deathmatch,
        is_ranked,
        ..Stage::default()
    };
    *screen = Screen::Playing;
    entities.iter().for_each(|(entity, _)| commands.entity(entity).despawn());

    let level = &pack.levels[level];
    for seat in 0..stage.players {
        let mut spawn = stage.take_spawn(level);
        // Spread out players who share a spawn point, if there is room.
        let apart = spawn.at.0 + 14 * (seat / level.spawns.len()) as i32;
        if !Terrain::shut(&level.blocks).is_blocked(PixelRect::new(
            apart,
            spawn.at.1,
            HERO_SIZE.0,
            HERO_SIZE.1,
        )) {
            spawn.at.0 = apart;
        }
        let start = start.filter(|_| seat == 0 || !is_deathmatch).map(|at| Spawn { at, facing: 1 });
        let before = entities
            .iter()
            .filter_map(|(_, player)| player)
            .find(|player| keeps_gear && player.seat == seat);
        let mut hero = commands.spawn((
            ids.fresh(),
            player::bundle(seat, start.unwrap_or(spawn), before, options.is_port),
        ));
        if let Some(rivals) = stage.rivals.filter(|_| stage.is_bot(seat)) {
            hero.insert(Bot::new(rivals.skill));
        }
    }
    for (index, object) in level.objects.iter().enumerate() {
        actors::spawn_placed(&mut commands, &mut ids, index, object);
    }
}

pub(super) fn count_tick(mut stage: ResMut<Stage>) {
    stage.ticks = stage.ticks.saturating_add(1);
}

pub(super) fn judge_match(here: Here, players: Query<&Player>, mut screen: ResMut<Screen>) {
    let has_winner = || players.iter().any(|player| player.score >= here.options.points);
    if here.stage.is_deathmatch && (here.stage.match_ticks_left(&here.options) == 0 || has_winner())
    {
        *screen = Screen::Finishing;
    }
}
