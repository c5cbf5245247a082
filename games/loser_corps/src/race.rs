//! Tells the host of a lone player's run, so that it can be raced later as a ghost.

use arcade_machine::prelude::*;
use arcade_machine::{Lap, Spot};

use crate::draw::hero_frame;
use crate::level::Style;
use crate::options::LEVEL;
use crate::pack::Pack;
use crate::physics::Body;
use crate::play::{Player, Stage};
use crate::screens::Screen;

/// The bit of a pose that is set while the hero faces left. The rest is the hero's frame.
const FACING_LEFT: u8 = 0x80;
/// The pose of a hero who is waiting to come back.
const DEAD: u8 = 0xff;

pub(crate) fn lap(world: &World) -> Option<Lap<'_>> {
    let screen = world.resource::<Screen>();
    let stage = world.resource::<Stage>();
    let pack = world.resource::<Pack>();
    let level = &pack.levels[stage.level];
    if !screen.shows_level() || !stage.is_raced() || level.style != Style::Mission {
        return None;
    }
    let hero = world.iter_entities().find(EntityRef::contains::<Player>)?;
    let (player, body) = hero.get::<Player>().zip(hero.get::<Body>())?;
    let frame = hero_frame(&level.cast.heroes[0], player, body) as u8;
    let pose = match (player.is_alive(), body.facing < 0) {
        (false, _) => DEAD,
        (true, true) => frame | FACING_LEFT,
        (true, false) => frame,
    };
    let is_built_in = pack.is_built_in(stage.level);
    Some(Lap {
        course: &level.course,
        title: &level.title,
        setting: if is_built_in { ("map", &level.name) } else { (LEVEL, &level.source) },
        ticks: stage.ticks,
        spot: Spot { x: body.rect.x, y: body.rect.y, pose },
        flag: stage.checkpoint,
        is_finished: matches!(screen, Screen::Result { .. }),
    })
}

/// Returns the hero's frame and the direction that they face in a pose, unless they are dead.
pub(crate) fn read_pose(pose: u8) -> Option<(usize, i32)> {
    let facing = if pose & FACING_LEFT == 0 { 1 } else { -1 };
    (pose != DEAD).then_some(((pose & !FACING_LEFT).into(), facing))
}
