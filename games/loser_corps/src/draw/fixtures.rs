//! Draws the objects that never move: decorations, spikes, gusts and water.

use arcade_devices::VgaFramebuffer;

use super::View;
use crate::art::Pose;
use crate::kinds::Behaviour;
use crate::level::Fixtures;
use crate::play::Here;

const DEEP_WATER_FRAME: usize = 4;

pub(super) fn draw(screen: &mut VgaFramebuffer, view: View, here: &Here, fixtures: &Fixtures) {
    let level = here.level();
    for fixture in fixtures.within(view.reach) {
        let object = &level.objects[fixture.index];
        let behaviour = object.kind.behaviour();
        let role = level.cast.role(object.kind);
        let Some(figure) = &role.figure else { continue };
        let shows_depth = !role.is_original && figure.sheet.frames() > DEEP_WATER_FRAME;
        let (frame, facing) = match behaviour {
            Behaviour::Poison if fixture.is_deep && shows_depth => (DEEP_WATER_FRAME, 1),
            // Decorations are out of step with each other, so that torches do not flicker as one.
            Behaviour::Decoration => {
                let ticks = here.now().wrapping_add(object.rect.x as u32 / 4);
                (figure.frame(Pose::Stand, false, ticks), 1)
            }
            _ => (figure.frame(Pose::Stand, false, here.now()), object.facing),
        };
        figure.draw(screen, frame, view.place(object.rect), facing, None);
    }
}
