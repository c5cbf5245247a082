//! The simulation of a level while it is played.

mod actors;
mod bots;
mod camera;
mod champion;
mod doors;
mod enemies;
mod harm;
mod hazards;
mod jams;
mod movers;
mod pickups;
mod player;
mod puffs;
mod shots;
mod stage;
mod surroundings;
mod ways;

use arcade_machine::prelude::*;

use crate::TickSystems;
use crate::screens::Screen;
pub(crate) use actors::{Actor, Dormant, Show};
pub(crate) use bots::{Bot, Skill};
pub(crate) use champion::{CHAMPION_ENERGY, Champion};
pub(crate) use doors::Door;
pub(crate) use harm::Health;
pub(crate) use hazards::{Hazard, SPIKE_BOUNCE, Wind};
pub(crate) use movers::platform_speed;
pub(crate) use player::{COYOTE_TICKS, FULL_ENERGY, Player};
pub(crate) use puffs::Puff;
pub(crate) use shots::Shot;
pub(crate) use stage::{Here, LevelEntry, Rivals, Stage};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((stage::plugin, actors::plugin, surroundings::plugin))
        .register_state_component::<Player>()
        .register_state_component::<Bot>()
        .register_state_component::<Shot>()
        .register_state_component::<Puff>()
        .init_resource::<harm::Hits>();
    // Shots move before players, as in the port. Otherwise, causes run before their effects.
    let world = (stage::count_tick, actors::wake_dormant, doors::move_doors, surroundings::survey);
    let movers = (
        movers::move_platforms,
        movers::drop_anvils,
        movers::move_push_blocks,
        surroundings::survey,
    );
    let players = (
        shots::move_shots,
        hazards::blow_wind,
        bots::hold_buttons.run_if(|stage: Res<Stage>| stage.bots > 0),
        player::move_players,
        surroundings::survey,
    );
    let enemies = (
        enemies::aim_and_patrol,
        enemies::move_touch_enemies,
        enemies::breed,
        enemies::drain,
        champion::fight,
    );
    let touches = (
        pickups::collect,
        hazards::hurt_on_hazards,
        hazards::open_eyes,
        doors::work_switches,
        ways::travel,
        ways::read_signs,
        ways::notice_usable,
        jams::put_blocks_back.run_if(|setup: Res<Setup>| setup.rules_version() >= 3),
    );
    let outcome = (
        shots::strike,
        harm::hurt_enemies,
        harm::hurt_players,
        camera::follow_players,
        puffs::expire,
        stage::judge_match,
    );
    let systems = (
        world.chain(),
        movers.chain(),
        players.chain(),
        enemies.chain(),
        touches.chain(),
        outcome.chain(),
    );
    let is_playing = |screen: Res<Screen>| *screen == Screen::Playing;
    app.add_systems(Tick, systems.chain().in_set(TickSystems::Play).run_if(is_playing));
}
