//! Scenery that acts on whoever touches it.

use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use super::harm::{Harm, Hits};
use super::surroundings::Surroundings;
use super::{Actor, Here, Player, Show};
use crate::kinds::Behaviour;
use crate::physics::{Body, Mode, PIXEL, thousandths};

const SPIKE_DAMAGE: i32 = 20;
pub(crate) const SPIKE_BOUNCE: i32 = 9 * PIXEL;
const EYES_OPEN_TICKS: u32 = 12;

#[derive(Component, Serialize, Deserialize)]
pub(crate) struct Hazard;

#[derive(Component, Serialize, Deserialize)]
pub(crate) struct Wind;

#[derive(Component, Default, Serialize, Deserialize)]
pub(super) struct Eyes {
    open_until: u32,
    ticks_opened: u32,
}

/// Hurts players who touch poison or spikes. Hazards often lie side by side, so touching two does
/// no more damage than touching one.
pub(super) fn hurt_on_hazards(
    here: Here,
    hazards: Query<(&Actor, &Body), With<Hazard>>,
    mut players: Query<(&Player, &mut Body), Without<Hazard>>,
    mut hits: ResMut<Hits>,
) {
    for (player, mut body) in players.iter_mut().filter(|(player, _)| player.is_alive()) {
        let rect = body.rect;
        let touched = || {
            hazards
                .iter()
                .filter(|(_, hazard)| hazard.rect.overlaps(rect))
                .filter_map(|(actor, _)| actor.object(here.level()))
        };
        let poisons = touched().filter(|object| object.kind.behaviour() == Behaviour::Poison);
        let period = poisons.filter_map(|object| u32::try_from(object.duration).ok()).min();
        if period.is_some_and(|period| here.now().is_multiple_of(period.max(1))) {
            hits.players.push((player.seat, Harm::plain(1)));
        }
        if body.vy >= 0
            && player.invincible_until <= here.now()
            && touched().any(|object| object.kind.behaviour() == Behaviour::Spikes)
        {
            body.launch(SPIKE_BOUNCE);
            hits.players.push((player.seat, Harm::plain(SPIKE_DAMAGE)));
        }
    }
}

pub(super) fn blow_wind(
    here: Here,
    surroundings: Res<Surroundings>,
    winds: Query<(&Actor, &Body), With<Wind>>,
    mut players: Query<(&Player, &mut Body), Without<Wind>>,
) {
    let drag = here.physics().ground_drag;
    for (_, mut body) in players.iter_mut().filter(|(player, _)| player.is_alive()) {
        let rect = body.rect;
        let touched = winds
            .iter()
            .filter(|(_, wind)| wind.rect.overlaps(rect))
            .filter_map(|(actor, _)| actor.placed);
        let Some(wind) = touched.min().map(|index| &here.level().objects[index]) else { continue };
        if wind.kind.behaviour() == Behaviour::Gust {
            let step = surroundings.resolve(here.level(), rect, (wind.level, 0));
            body.shift(step);
            continue;
        }
        let strength = match body.mode {
            Mode::Standing => drag + thousandths(50),
            Mode::Walking if body.vx.abs() < 2 * drag => 0,
            _ => drag - thousandths(50),
        };
        body.vx += if wind.level < 0 { -strength } else { strength };
    }
}

pub(super) fn open_eyes(
    here: Here,
    surroundings: Res<Surroundings>,
    mut eyes: Query<(&mut Actor, &Body, &mut Eyes)>,
) {
    for (mut actor, body, mut eyes) in &mut eyes {
        if surroundings.touching(body.rect).next().is_some() {
            eyes.open_until = here
                .stage
                .after_seconds(actor.object(here.level()).map_or(0, |object| object.duration));
        }
        let is_opening = eyes.open_until >= here.now();
        eyes.ticks_opened = if is_opening {
            (eyes.ticks_opened + 1).min(EYES_OPEN_TICKS)
        } else {
            eyes.ticks_opened.saturating_sub(1)
        };
        actor.show = Show::Along(eyes.ticks_opened, EYES_OPEN_TICKS);
    }
}
