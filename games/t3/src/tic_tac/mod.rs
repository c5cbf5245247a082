//! Tic Tac: three in a row, against a computer or a second human on the same buttons.

mod board;
mod bout;
mod computer;
mod draw;
mod table;

use arcade_machine::Setting;
use arcade_machine::prelude::*;
use serde_json::{Value, json};

use crate::only;
use crate::screen::{Screen, just_opened};
use board::Player;
use bout::{Bout, Phase};
use computer::Computer;
pub(super) use draw::{TURN_CONTROLS, preview};
use table::{ChosenComputer, Table};

const COMPUTER_SETTING: &str = "computer";

pub(super) const COMPUTER: Setting =
    Setting::choice(COMPUTER_SETTING, "Tic Tac's computer player", &Computer::NAMES);

pub(super) fn plugin(app: &mut App) {
    let is_unbeatable =
        app.world().resource::<Setup>().get(COMPUTER_SETTING) == Computer::Unbeatable.name();
    let computer = if is_unbeatable { Computer::Unbeatable } else { Computer::Classic };
    // Set-up comes last, so that the A that starts a game does not also place a mark.
    let play = (
        table::spawn_table.run_if(just_opened),
        bout::end_bout,
        bout::play_computer,
        bout::play_human,
        bout::count_streak,
        table::switch_computer,
        table::make_choices,
    );
    let draw = (table::draw_table, draw::draw_bout, draw::write_caption);
    app.insert_state_resource(ChosenComputer(computer))
        .register_state_component::<Table>()
        .register_state_component::<Bout>()
        .add_systems(Tick, play.chain().in_set(Screen::TicTac))
        .add_systems(Draw, draw.chain().in_set(Screen::TicTac));
}

pub(super) fn summarize(world: &World) -> Option<Value> {
    let table = only::<Table>(world)?;
    let mut summary = json!({
        "phase": "set-up",
        "opponent": if table.two_humans { "human" } else { table.computer.name() },
        "starter": table.starter.number(),
        "streak": table.streak,
    });
    if let Some(bout) = only::<Bout>(world) {
        let (phase, key, value) = match bout.phase {
            Phase::Turn { cursor, .. } => {
                summary["cursor"] = cursor.into();
                ("playing", "turn", bout.player.number())
            }
            Phase::Won(_) | Phase::Leaving => ("won", "winner", bout.player.number()),
            Phase::Tie => ("tie", "winner", 0),
        };
        (summary["phase"], summary[key]) = (phase.into(), value.into());
        summary["board"] = json!(bout.board.0.map(|owner| owner.map_or(0, Player::number)));
    }
    Some(summary)
}
