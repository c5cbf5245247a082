//! The T3, a handheld with nine LEDs: its splash, its menu, and Dice, Repeat and Tic Tac.
//!
//! Each game id runs the whole console, opened on a different screen, so any game can return to the
//! menu.

mod color;
mod dice;
mod menu;
mod repeat;
mod screen;
mod shelf;
mod splash;
mod tic_tac;

use arcade_devices::{LedLayout, LedMatrix, Piezo, Rgb};
use arcade_machine::prelude::*;
use arcade_machine::{Console, Game, Online};

use screen::Screen;
use shelf::{OPEN_AT, SHELF, Shelf};

const CONSOLE: Game = Game::new("t3", "T3", Console::T3, |app| console(app, Screen::Splash))
    .with_blurb("The whole handheld: switch it on and pick a game from its own menu.")
    .with_help(
        "Nine lights and six buttons. Its menu shows a moving picture of each game, and of every \
         Python cartridge that you add.",
        const { &[menu::CONTROLS[0], menu::CONTROLS[1], screen::BACK_TO_MENU] },
    )
    .with_settings(&[tic_tac::COMPUTER, SHELF, OPEN_AT])
    .with_disguise(shelf::disguise)
    .with_demo(include_str!("../../../assets/t3/menu.inputs"));

const DICE: Game = Game::new("t3/dice", "Dice", Console::T3, |app| console(app, Screen::Dice))
    .with_blurb("Hold to shake, let go to roll. A fair die for any board game.")
    .with_help(
        "Hold the button to shake the die. Let go, and it tumbles to a face.",
        dice::CONTROLS,
    )
    .with_settings(&[SHELF])
    .with_disguise(shelf::disguise)
    .with_demo(include_str!("../../../assets/t3/dice.inputs"));

const REPEAT: Game =
    Game::new("t3/repeat", "Repeat", Console::T3, |app| console(app, Screen::Repeat))
        .with_blurb("Watch the lights, then play them back. Each round adds one more.")
        .with_help(
            "The edges light up one after another. When the middle light comes on, press the same \
             directions in the same order. One mistake ends the game.",
            repeat::CONTROLS,
        )
        .with_settings(&[SHELF])
        .with_score("Most rounds")
        .with_disguise(shelf::disguise)
        .with_demo(include_str!("../../../assets/t3/repeat.inputs"));

const TIC_TAC: Game =
    Game::new("t3/tic-tac", "Tic Tac", Console::T3, |app| console(app, Screen::TicTac))
        .with_blurb("Three in a row, against a friend or one of two computers.")
        .with_help(
            "Choose one or two players and a colour, and start. Move the blinking light and place \
             it. Three of your colour in a row, a column or a diagonal win.",
            tic_tac::TURN_CONTROLS,
        )
        .with_settings(&[tic_tac::COMPUTER, SHELF])
        .with_score("Wins in a row")
        .with_online(Online::Match { seats: 2, options: &[], content: &[] })
        .with_disguise(shelf::disguise)
        .with_demo(include_str!("../../../assets/t3/tic-tac.inputs"));

/// The console and its three games.
pub const GAMES: &[Game] = &[CONSOLE, DICE, REPEAT, TIC_TAC];

/// The colours of the nine LEDs, row by row from the player's top left.
type Picture = [Rgb; 9];

const CENTER: usize = 4;

/// Builds the whole console. It opens on `first`, or on the menu if the `menu` setting is given.
fn console(app: &mut App, first: Screen) {
    app.add_seat((LedMatrix::new(LedLayout::Grid { columns: 3, rows: 3 }), Piezo::default()))
        .set_summary(summarize);
    let setup = app.world().resource::<Setup>();
    let first = if setup.is_set(OPEN_AT.key) { Screen::Menu } else { first };
    let shelf = Shelf::read(setup);
    screen::open_on(app.insert_resource(shelf), first);
    app.add_plugins((splash::plugin, menu::plugin, dice::plugin, repeat::plugin, tic_tac::plugin));
}

fn summarize(world: &World) -> serde_json::Value {
    let screen = screen::showing(world);
    let details = match screen {
        Screen::Splash => None,
        Screen::Menu => menu::summarize(world),
        Screen::Dice => dice::summarize(world),
        Screen::Repeat => repeat::summarize(world),
        Screen::TicTac => tic_tac::summarize(world),
    };
    let mut summary = details.unwrap_or_default();
    summary["screen"] = screen.name().into();
    summary
}

/// Returns the component `C` of the one entity that has it, or `None` if no entity does.
fn only<C: Component>(world: &World) -> Option<&C> {
    world.iter_entities().find_map(|entity| entity.get())
}
