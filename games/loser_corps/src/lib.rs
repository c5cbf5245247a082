//! Loser Corps: a run-and-gun platformer on the VGA framebuffer, for one to four players.
//!
//! It has its own campaign and arenas, and also plays the original game's files from a player's
//! copy.

mod art;
mod draw;
mod files;
mod kinds;
mod level;
mod online;
mod options;
mod original;
mod pack;
mod physics;
mod play;
mod progress;
mod race;
mod routes;
mod screens;
mod sound;
mod summary;

use arcade_devices::{MAX_SEATS, Piezo, VgaFramebuffer};
use arcade_machine::prelude::*;
use arcade_machine::{Console, Game, Online};

use options::Options;
pub use original::Sprite;
use pack::Pack;

/// The games that this crate offers: only Loser Corps.
pub const GAMES: &[Game] = &[Game::new("loser-corps", "Loser Corps", Console::Vga, plugin)
    .with_blurb("Run, jump and blast through castle, ice and clock tower. One to four players.")
    .with_help(
        "Reach each level's exit, and find its medals on the way. Hold the button to jump higher. \
         Use levers and doors, and read the signs. Friends can join in. In an arena, fight them or the computer.",
        draw::PLAY_CONTROLS,
    )
    .with_tally("Medals", progress::count_medals)
    // From version 2 of the rules, returning to the title screen drops the second player that an
    // arena added, and a level that is not UTF-8 is refused. Version 3 adds computer players to the
    // list of arenas, lets a jammed push block be put back, and adds the second campaign, two arenas
    // and the player's own levels to the menus.
    .with_rules_version(3)
    .with_settings(options::SETTINGS)
    .with_online(Online::Match {
        seats: MAX_SEATS,
        options: options::ROOM_OPTIONS,
        content: pack::LEVEL_FILES,
    })
    .with_loader(pack::load, files::FILE_KINDS)
    .with_levels(&files::LEVEL_KIT)
    .with_races(race::lap)
    .with_demo(include_str!("../../../assets/loser_corps/demo.inputs"))];

/// The stages of one tick, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum TickSystems {
    Absences,
    Menus,
    Enter,
    Play,
    Sound,
}

fn plugin(app: &mut App) {
    use TickSystems::*;
    let setup = app.world().resource::<Setup>();
    let options = Options::read(setup);
    let pack = setup.content::<Pack>().cloned().unwrap_or_else(|| Pack::built_in(setup));
    app.add_seat((VgaFramebuffer::new(options.width, 240), Piezo::default()));
    for _ in 1..MAX_SEATS {
        app.add_seat(VgaFramebuffer::new(options.width, 240));
    }
    app.configure_sets(Tick, (Absences, Menus, Enter, Play, Sound).chain())
        .insert_state_resource(options)
        .insert_resource(pack)
        .set_summary(summary::summarize)
        .set_bookmark(summary::bookmark)
        .add_plugins((
            progress::plugin,
            screens::plugin,
            online::plugin,
            play::plugin,
            sound::plugin,
            draw::plugin,
        ));
}
