//! Paints each Profeball's screen.

mod battle;
mod campus;
mod capture;
mod collection;
mod lists;
mod menus;
mod outcome;
mod pen;
mod spoken;
mod words;

use arcade_devices::{Seat, VgaFramebuffer};
use arcade_machine::prelude::*;

use crate::ball::{Ball, OpeningLine, Screen};
use crate::roster::Directory;
use pen::Pen;
pub(crate) use spoken::speak;

pub(crate) const WIDTH: i32 = 160;
pub(crate) const HEIGHT: i32 = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Draw, draw_screens);
}

fn draw_screens(
    directory: Res<Directory>,
    opening_line: Res<OpeningLine>,
    balls: Query<&Ball>,
    mut screens: Query<(&Seat, &mut VgaFramebuffer)>,
) {
    for (seat, mut screen) in &mut screens {
        if let Some(ball) = balls.iter().find(|ball| ball.seat == seat.0) {
            draw(&mut Pen(&mut screen), ball, &directory, *opening_line);
        }
    }
}

fn draw(pen: &mut Pen, ball: &Ball, directory: &Directory, opening_line: OpeningLine) {
    match &ball.screen {
        // The first ball is off only before the first tick.
        Screen::Off if ball.seat == 0 => menus::main(pen, ball, directory, opening_line.0),
        Screen::Off => {}
        Screen::Menu { cursor } => menus::main(pen, ball, directory, *cursor),
        Screen::BattleMenu { cursor } => menus::battle(pen, ball, *cursor),
        Screen::Ladder { cursor } => menus::ladder(pen, ball, *cursor),
        Screen::Broadcasting => lists::broadcasting(pen, ball.age),
        Screen::List { list, rows, cursor } => lists::list(pen, *list, rows, *cursor, ball.age),
        Screen::Joining { name } => lists::joining(pen, name, ball.age),
        Screen::Notice(refusal) => menus::notice(pen, *refusal),
        Screen::Reader => capture::reader(pen, ball.age),
        Screen::Scanning { .. } => capture::scanning(pen, ball.age),
        Screen::Scanned { card, answer } => {
            capture::answer(pen, directory, answer, card.as_deref(), ball.age)
        }
        Screen::Campus => campus::walking(pen, ball, directory),
        Screen::LeaveCampus { cursor } => campus::leaving(pen, ball, directory, *cursor),
        Screen::Collection { professor, page } => {
            collection::album(pen, ball, directory, *professor, *page)
        }
        Screen::Selection { opponent, cursor, is_chosen } => {
            collection::selection(pen, ball, directory, opponent, *cursor, *is_chosen)
        }
        Screen::Battle(fight) => battle::fight(pen, fight, directory, ball.ticks_left),
        Screen::Outcome { opponent, professor, won, ending } => {
            outcome::outcome(pen, &directory[*professor], opponent, (*won, *ending), ball.age)
        }
    }
}
