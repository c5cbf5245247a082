//! The caption: the control hints beside the Profeballs, the input that the host should ask for,
//! and the words for a screen reader.

use arcade_devices::Button::{A, B, Down, Left, Right, Up};
use arcade_machine::Wanted;
use arcade_machine::prelude::*;

use crate::ball::{Ball, Screen, in_order};
use crate::draw;

const PUSH: Control = Control::new(&[A], "Push");
const BACK: Control = Control::new(&[B], "Back");
pub(crate) const MENUS: &[Control] =
    &[Control::new(&[Up, Left, Right, Down], "Joystick"), PUSH, BACK];
const BATTLE: &[Control] =
    &[Control::new(&[Up, Left, Right, Down], "Look at a move"), Control::new(&[A], "Use it")];
const CLUB_BATTLE: &[Control] = &[BATTLE[0], BATTLE[1], Control::new(&[B], "Forfeit")];
const SECRET: &[Control] = &[Control::new(&[Up, Left, Right, Down], "Pick a move in secret")];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Draw, (write_caption, draw::speak).chain());
}

fn write_caption(balls: Query<&Ball>, mut caption: ResMut<Caption>) {
    let balls = in_order(balls);
    let is_secret =
        balls.iter().any(|ball| matches!(&ball.screen, Screen::Battle(fight) if fight.is_secret()));
    let players = if matches!(balls[1].screen, Screen::Off) { 1 } else { 2 };
    let controls = match balls[0].screen {
        _ if is_secret => SECRET,
        Screen::Battle(ref fight) if fight.is_watched() => &[BACK],
        Screen::Battle(_) if balls[0].is_at_club => CLUB_BATTLE,
        Screen::Battle(_) if players == 1 => BATTLE,
        _ => MENUS,
    };
    caption.show("Profemon", "", controls);
    caption.players = players;
    caption.hides_buttons = is_secret;
    for (seat, ball) in caption.seats.iter_mut().zip(balls) {
        // A USB reader may type the next card at any time, even while the last one's result shows.
        if matches!(
            ball.screen,
            Screen::Reader
                | Screen::Scanning { card: Some(_), .. }
                | Screen::Scanned { card: Some(_), .. }
        ) {
            seat.wanted = Wanted::Card;
        }
    }
}
