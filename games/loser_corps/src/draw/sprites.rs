//! Draws everything between the back tiles and the front tiles: objects, players, shots and puffs.

use arcade_devices::{BlitStyle, PixelRect, VgaColor, VgaFramebuffer};
use arcade_machine::prelude::*;
use bevy_ecs::system::SystemParam;

use super::View;
use super::fixtures;
use super::ink::{self, GOLD, SLATE, WHITE};
use crate::art::{Figure, Pic, Pose, Tile, hero_sheet};
use crate::kinds::Behaviour;
use crate::level::{Level, Style};
use crate::physics::{Body, Mode, QUARTER};
use crate::play::{Actor, Dormant, Hazard, Health, Here, Player, Puff, Shot, Show, Wind};

const HERO_HURT_FRAME: usize = 18;

/// The actors that are in play, and are not drawn as fixtures.
type Changing = (Without<Dormant>, Without<Hazard>, Without<Wind>);

#[derive(SystemParam)]
pub(super) struct Sprites<'w, 's> {
    actors: InOrder<'w, 's, (&'static Actor, &'static Body, Option<&'static Health>), Changing>,
    players: InOrder<'w, 's, (&'static Player, &'static Body)>,
    shots: InOrder<'w, 's, &'static Shot>,
    puffs: InOrder<'w, 's, &'static Puff>,
}

impl Sprites<'_, '_> {
    /// Draws all the sprites in a view. `viewer` is the seat that the view belongs to.
    pub(super) fn draw(
        &mut self,
        screen: &mut VgaFramebuffer,
        view: View,
        here: &Here,
        viewer: usize,
    ) {
        let level = here.level();
        let now = here.now();
        fixtures::draw(screen, view, here, &level.fixtures_behind);
        // Enemies are drawn in front of other objects.
        let actors = self.actors.filter(|(_, body, _)| view.may_show(body.rect));
        let others = actors.clone().filter(|(_, _, health)| health.is_none());
        others
            .chain(actors.filter(|(_, _, health)| health.is_some()))
            .for_each(|actor| draw_actor(screen, view, here, actor));
        for (player, body) in
            self.players.filter(|(player, body)| player.is_alive() && view.may_show(body.rect))
        {
            draw_player(screen, view, here, player, body, viewer);
        }
        fixtures::draw(screen, view, here, &level.fixtures_in_front);
        self.shots
            .filter(|shot| view.may_show(shot.rect))
            .for_each(|shot| draw_shot(screen, view, level, shot, now));
        for puff in self
            .puffs
            .filter(|puff| view.may_show(PixelRect::new(puff.center.0, puff.center.1, 1, 1)))
        {
            let sheet = puff.pic.sheet();
            let x = puff.center.0 + view.offset.0 - sheet.width() / 2;
            let y = puff.center.1 + view.offset.1 - sheet.height() / 2;
            screen.blit(sheet, puff.frame(), x, y, BlitStyle::default());
        }
    }
}

/// Draws hints for the view's own player: their silhouette inside a secret passage, and the "USE"
/// prompt.
pub(super) fn draw_hints(
    screen: &mut VgaFramebuffer,
    view: View,
    here: &Here,
    player: &Player,
    body: &Body,
) {
    let level = here.level();
    let (x, y) = body.rect.center();
    if !player.is_alive() {
        return;
    }
    if level.style != Style::Original && level.grid.at(x / QUARTER, y / QUARTER) == Tile::Secret {
        let figure = &level.cast.heroes[player.seat];
        figure.draw(
            screen,
            hero_frame(figure, player, body),
            view.place(body.rect),
            body.facing,
            Some(ink::NAVY),
        );
    }
    if player.can_use || player.can_put_back {
        let head = view.place(body.rect);
        ink::write_centered(
            screen,
            if player.can_use { "USE" } else { "USE: PUT IT BACK" },
            head.center().0,
            head.y - 16 + (here.now() / 16 % 2) as i32,
            1,
            GOLD,
        );
    }
}

fn draw_actor(
    screen: &mut VgaFramebuffer,
    view: View,
    here: &Here,
    (actor, body, health): (&Actor, &Body, Option<&Health>),
) {
    let role = here.level().cast.role(actor.kind);
    let now = here.now();
    let Some(figure) = &role.figure else { return };
    let mut rect = view.place(body.rect);
    let frame = match (actor.show, actor.kind.behaviour()) {
        (Show::Along(done, total), Behaviour::Door(dx, dy)) if !role.is_original => {
            let slide = |length: i32| (length - 4) * done as i32 / total as i32;
            screen.clip(rect.intersect(view.port).unwrap_or_default());
            figure.draw(
                screen,
                figure.frame_along(0, 1),
                rect.moved(dx * slide(rect.width), dy * slide(rect.height)),
                1,
                None,
            );
            return screen.clip(view.port);
        }
        (Show::Along(done, total), _) => figure.frame_along(done, total),
        (Show::Frame(frame), _) if !role.is_original => frame.into(),
        (Show::Frame(_), _) => figure.frame(Pose::Stand, false, now),
        (Show::Loop(pose), _) => figure.frame(pose, actor.firing_until > now, now),
    };
    match actor.kind.behaviour() {
        Behaviour::Pickup(_) | Behaviour::Chaser => {
            rect.y += [0, -1, -2, -2, -1, 0, 1, 1][now as usize / 6 % 8]
        }
        Behaviour::Anvil if frame == 1 => rect.x += [-1, 1][now as usize / 2 % 2],
        _ => {}
    }
    let flash = health.is_some_and(|health| health.flash_until > now).then_some(WHITE);
    figure.draw(screen, frame, rect, body.facing, flash);
}

pub(crate) fn hero_frame(figure: &Figure, player: &Player, body: &Body) -> usize {
    let pose = match body.mode {
        Mode::Standing => Pose::Stand,
        Mode::Walking => Pose::Walk,
        _ if body.vy < 0 => Pose::Jump,
        _ => Pose::Fall,
    };
    figure.frame(pose, player.firing_ticks > 0, body.ticks_in_mode)
}

fn draw_player(
    screen: &mut VgaFramebuffer,
    view: View,
    here: &Here,
    player: &Player,
    body: &Body,
    viewer: usize,
) {
    let figure = &here.level().cast.heroes[player.seat];
    let now = here.now();
    let is_invisible = player.invisible_until > now;
    if is_invisible && here.stage.is_deathmatch && viewer != player.seat {
        return;
    }
    let rect = view.place(body.rect);
    let hurt_ticks = player.hurt_until.saturating_sub(now);
    let has_hurt_frame = here.level().style != Style::Original
        || figure.sheet.content_hash() == hero_sheet(player.seat).content_hash();
    let frame = if hurt_ticks > 10 && has_hurt_frame {
        HERO_HURT_FRAME
    } else {
        hero_frame(figure, player, body)
    };
    // A shield shows as an outline, which blinks as it runs out.
    let shield_ticks = player.invincible_until.saturating_sub(now);
    if shield_ticks > 90 || shield_ticks % 12 >= 6 {
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            figure.draw(
                screen,
                frame,
                rect.moved(dx, dy),
                body.facing,
                Some(VgaColor::new(1, 3, 3)),
            );
        }
    }
    let silhouette = if hurt_ticks > 17 { Some(ink::RED) } else { is_invisible.then_some(SLATE) };
    figure.draw(screen, frame, rect, body.facing, silhouette);
    // Show the player's number, since the heroes differ only in colour and not everyone can tell
    // colours apart.
    let has_prompt = viewer == player.seat && (player.can_use || player.can_put_back);
    if here.stage.players > 1 && !has_prompt {
        let kind = if here.stage.is_bot(player.seat) { "CPU " } else { "" };
        let name = format_args!("{kind}{}", player.seat + 1);
        ink::write_centered(screen, name, rect.center().0, rect.y - 14, 1, WHITE);
    }
}

fn draw_shot(screen: &mut VgaFramebuffer, view: View, level: &Level, shot: &Shot, now: u32) {
    let rect = view.place(shot.rect);
    match shot.weapon(level) {
        Some(weapon) => weapon.figure.draw(
            screen,
            weapon.figure.frame(Pose::Stand, false, now),
            rect,
            shot.step.0.signum(),
            None,
        ),
        None => screen.blit(
            Pic::Shockwave.sheet(),
            now as usize / 4 % 2,
            rect.x - 4,
            rect.bottom() - 24,
            BlitStyle::new(shot.step.0 < 0, None),
        ),
    }
}
