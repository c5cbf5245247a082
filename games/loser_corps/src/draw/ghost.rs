//! The ghost of the run that is being raced, and how far ahead of it or behind it the player is.

use std::fmt::{self, Display};

use arcade_devices::{PixelRect, TICKS_PER_SECOND, VgaColor, VgaFramebuffer};
use arcade_machine::{Ghost, RacedGhost};

use super::View;
use super::ink;
use crate::level::HERO_SIZE;
use crate::play::Here;
use crate::race::read_pose;

const GHOST_COLOR: VgaColor = VgaColor::new(2, 2, 3);
const GAP_SHOWN_TICKS: u32 = 150;

/// Returns the host's ghost, if it belongs in the run that is being played.
pub(super) fn in_this_run<'a>(raced: &'a RacedGhost, here: &Here) -> Option<&'a Ghost> {
    let ghost = raced.0.as_ref().filter(|ghost| here.options.has_ghost || !ghost.is_own_best)?;
    (here.stage.is_raced() && ghost.run.course == here.level().course).then_some(ghost)
}

pub(super) fn draw(screen: &mut VgaFramebuffer, view: View, here: &Here, ghost: &Ghost) {
    let Some(spot) = ghost.spot(here.now()) else { return };
    let body = PixelRect::new(spot.x, spot.y, HERO_SIZE.0, HERO_SIZE.1);
    let Some((frame, facing)) = read_pose(spot.pose).filter(|_| view.may_show(body)) else {
        return;
    };
    let body = view.place(body);
    here.level().cast.heroes[0].draw(screen, frame, body, facing, Some(GHOST_COLOR));
    let name = if ghost.is_own_best { "BEST" } else { "REPLAY" };
    ink::write_centered(screen, name, body.center().0, body.y - 14, 1, GHOST_COLOR);
}

/// Shows the gap for a moment after the player has passed a flag that the ghost also passed.
pub(super) fn draw_gap(screen: &mut VgaFramebuffer, view: View, here: &Here, ghost: &Ghost) {
    let stage = &here.stage;
    let is_recent = here.now() < stage.checkpoint_tick.saturating_add(GAP_SHOWN_TICKS);
    let flag = stage.checkpoint.filter(|_| is_recent);
    let Some(&theirs) = flag.and_then(|flag| ghost.run.flags.get(&flag)) else { return };
    let gap = Gap { own: stage.checkpoint_tick, theirs };
    let width = 2 * ink::width(gap) + 6;
    let plate =
        PixelRect::new(view.port.center().0 - width / 2, view.port.bottom() - 32, width, 20);
    screen.fill(plate, VgaColor::BLACK);
    screen.text(gap, plate.x + 4, plate.y + 3, 2, gap.color());
}

/// The difference between two times in ticks. It displays in seconds, with a minus if the player's
/// own is the shorter.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) own: u32,
    pub(super) theirs: u32,
}

impl Gap {
    pub(super) fn color(self) -> VgaColor {
        if self.own <= self.theirs { ink::GREEN } else { VgaColor::new(3, 1, 1) }
    }
}

impl Display for Gap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.own < self.theirs { '-' } else { '+' };
        let ticks = self.own.abs_diff(self.theirs);
        let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
        write!(out, "{sign}{}.{hundredths:02}", ticks / TICKS_PER_SECOND)
    }
}
