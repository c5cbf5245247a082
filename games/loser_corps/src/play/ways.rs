//! Teleporters, doorways, checkpoints, exits and signs.

use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use super::camera::Camera;
use super::puffs::Spawner;
use super::{Actor, Here, LevelEntry, Player, Show, Stage};
use crate::art::{Pic, Pose};
use crate::kinds::Behaviour;
use crate::level::Style;
use crate::pack::Pack;
use crate::physics::Body;
use crate::screens::Screen;
use crate::sound::Effect;

/// Marks a teleporter, a doorway, a checkpoint or an exit.
#[derive(Component, Serialize, Deserialize)]
pub(super) struct Way;

#[derive(Component, Serialize, Deserialize)]
pub(super) struct Sign;

pub(super) fn travel(
    pack: Res<Pack>,
    mut stage: ResMut<Stage>,
    mut screen: ResMut<Screen>,
    mut ways: Query<(&mut Actor, &Body), With<Way>>,
    mut players: InOrder<(&mut Player, &mut Body), Without<Way>>,
    mut spawner: Spawner,
) {
    let level = &pack.levels[stage.level];
    players.for_each(|(mut player, mut body)| {
        let rect = body.rect;
        let touched =
            || ways.iter().filter(|(_, way)| way.rect.overlaps(rect)).map(|(actor, _)| actor);
        player.has_just_arrived &=
            touched().any(|way| way.kind.behaviour() == Behaviour::Teleporter);
        let acts = |way: &&Actor| match way.kind.behaviour() {
            Behaviour::Teleporter => !player.has_just_arrived,
            Behaviour::Doorway => player.is_using,
            Behaviour::Checkpoint => way.placed != stage.checkpoint,
            _ => !stage.is_deathmatch,
        };
        let Some(index) =
            touched().filter(acts).filter_map(|way| way.placed).min().filter(|_| player.is_alive())
        else {
            return;
        };
        let way = &level.objects[index];
        match (way.kind.behaviour(), way.destination, &way.text) {
            (Behaviour::Checkpoint, ..) => {
                stage.checkpoint = Some(index);
                stage.checkpoint_tick = stage.ticks;
                spawner.play(Effect::Checkpoint);
            }
            (Behaviour::Exit, ..) => *screen = Screen::Finishing,
            (_, Some(destination), _) => {
                body.place(destination);
                player.has_just_arrived = true;
                player.camera = Camera::on(&body);
                spawner.puff(Pic::Spark, body.rect.center());
                spawner.play(Effect::Teleport);
            }
            (_, _, Some(_)) if stage.is_deathmatch => {}
            (_, _, Some(name)) => match pack.find_original(name) {
                Some(next) => stage.next.insert(LevelEntry::new(next, false)).keeps_gear = true,
                None => *screen = Screen::Finishing,
            },
            _ => {}
        }
    });
    for (mut flag, _) in
        ways.iter_mut().filter(|(way, _)| way.kind.behaviour() == Behaviour::Checkpoint)
    {
        flag.show =
            if flag.placed == stage.checkpoint { Show::Loop(Pose::Stand) } else { Show::Frame(0) };
    }
}

/// Sets which sign each player is reading. Our signs teach the controls, so they show without a
/// button press. The original's need the use button.
pub(super) fn read_signs(
    here: Here,
    signs: Query<(&Actor, &Body), With<Sign>>,
    mut players: Query<(&mut Player, &Body)>,
) {
    let is_automatic = here.level().style != Style::Original;
    for (mut player, body) in players.iter_mut().filter(|(player, _)| player.is_alive()) {
        let reach = body.rect.grown(if is_automatic { 20 } else { 0 });
        let touched = signs
            .iter()
            .filter(|(_, sign)| sign.rect.overlaps(reach))
            .filter_map(|(actor, _)| actor.placed)
            .min();
        player.reading =
            touched.filter(|_| is_automatic || player.is_using || player.reading == touched);
    }
}

pub(super) fn notice_usable(
    things: Query<(&Actor, &Body), Or<(With<Way>, With<Sign>, With<super::doors::Switch>)>>,
    mut players: Query<(&mut Player, &Body)>,
) {
    for (mut player, body) in &mut players {
        player.can_put_back = false;
        let is_usable = |actor: &Actor| match actor.kind.behaviour() {
            Behaviour::Sign => player.reading.is_none(),
            behaviour => matches!(behaviour, Behaviour::Lever | Behaviour::Doorway),
        };
        player.can_use =
            things.iter().any(|(actor, thing)| thing.rect.overlaps(body.rect) && is_usable(actor));
    }
}
