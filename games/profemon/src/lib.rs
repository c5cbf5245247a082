//! Profemon: capture professors by their cards, then battle with them.
//!
//! Each seat has a Profeball, a handheld with a screen and a joystick. Its screens capture and
//! battle only by exchanging messages with a referee.

mod art;
mod ball;
mod campus;
mod caption;
#[doc(hidden)]
pub mod club;
mod disguise;
mod draw;
mod referee;
mod roster;
mod rules;
mod sound;
mod summary;

use arcade_devices::{Piezo, VgaFramebuffer};
use arcade_machine::prelude::*;
use arcade_machine::{Console, Game, Online, Setting, Venue};

pub use roster::Roster;
pub use rules::Strength;

/// The games that this crate offers: only Profemon.
pub const GAMES: &[Game] = &[Game::new("profemon", "Profemon", Console::Profeball, plugin)
    .with_blurb("Find the professors, scan their cards, and battle your way up to the Provost.")
    .with_help(
        "Choose Campus, walk up to a professor and push to capture them. Then choose Computer for \
         a battle: each direction is one of four moves, and a push uses it.",
        caption::MENUS,
    )
    .with_tally("Captured", referee::journal::count_captures)
    .with_rules_version(RULES_VERSION)
    .with_settings(&[
        Setting::text(
            roster::FILE_SETTING,
            "A roster CSV to play with, in place of the built-in or imported one",
        ),
        Setting::import(
            roster::IMPORT_SETTING,
            "A roster CSV, with its moves.csv and portraits",
            roster::import,
        )
        .in_menu("Import a roster"),
        Setting::text(
            referee::PLACE_SETTING,
            "Where the card reader stands, which each capture keeps",
        ),
        Setting::log(referee::JOURNAL_SETTING, "Captures and victories, which the arcade keeps")
            // Captures are not records, so a slowed or rewound run keeps them too.
            .merged_by(|kept, offered, _| arcade_machine::join_logs(kept, offered))
            .exported_with(referee::journal::of_built_in_staff)
            .followed(),
    ])
    .with_loader(load, roster::FILE_KINDS)
    .with_disguise(disguise::disguise)
    .with_online(Online::Refereed)
    .with_calendar()
    .with_exports(roster::EXPORTS)
    .with_demo(include_str!("../../../assets/profemon/demo.inputs"))];

/// The current version of the rules. From version 2, a card still matches when a spreadsheet has
/// dropped any number of its leading zeros. From version 3, the main menu opens on Campus, unless the
/// roster is the player's own.
const RULES_VERSION: u32 = 3;
const SEATS: usize = 2;

/// The stages of one tick, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum TickSystems {
    Joysticks,
    Referee,
    Replies,
}

fn load(
    setup: &Setup,
    files: &mut arcade_machine::Files,
) -> Result<arcade_machine::Loaded, String> {
    if let Some(Venue::Refereed(briefing)) = setup.venue() {
        return Ok(std::sync::Arc::new(club::read_briefing(briefing)?));
    }
    referee::check_place(setup)?;
    roster::load(setup, files)
}

fn plugin(app: &mut App) {
    use TickSystems::*;
    let roster = app.world().resource::<Setup>().content::<Roster>().cloned().unwrap_or_default();
    let is_at_club = app.world().resource::<Setup>().venue().is_some();
    let referee: fn(&mut App) = if is_at_club { club::plugin } else { referee::plugin };
    for _ in 0..SEATS {
        app.add_seat((
            VgaFramebuffer::new(draw::WIDTH as u16, draw::HEIGHT as u16),
            Piezo::default(),
        ));
    }
    app.configure_sets(Tick, (Joysticks, Referee, Replies).chain())
        .insert_resource(roster.directory.clone())
        .insert_resource(roster)
        .set_summary(summary::summarize)
        .add_plugins(referee)
        .add_plugins((ball::plugin, draw::plugin, caption::plugin));
}
