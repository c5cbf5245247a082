//! Real games on the boards with screens.

use std::time::Duration;

use arcade_devices::Button;

use crate::counted::Counted;
use crate::report::{Delays, Report};
use crate::rig::{Rig, edge};
use crate::runs;

/// This many moves of down, down and up take the cursor from Capture to the collection.
const MENU_MOVES: usize = 208;
const PAGE_TURNS: usize = 12;
/// How much of each level's recorded run is played.
const LEVEL_SECONDS: usize = 5;

pub fn measure_menus(report: &mut Report) {
    for (name, limit_ms) in [("pico-screen", 50), ("profeball", 100)] {
        let mut rig = Rig::connected(name);
        rig.open_game(arcade_profemon::GAMES, "profemon");
        rig.frames(1);
        rig.until(10.0, shows_game);
        // A delay is rounded up to a step four times on its way, so the steps must be short.
        rig.steps_per_frame = 96;
        // The menu opens on Campus, which is one line below Capture.
        delay(&mut rig, Button::Up);

        let buttons = [Button::Down, Button::Down, Button::Up].into_iter().cycle();
        let moves: Delays = buttons.take(MENU_MOVES).map(|it| delay(&mut rig, it)).collect();
        println!("{name}: a move in Profemon's menu, {moves}");
        let is_quick = moves.percentile(99) <= Duration::from_millis(limit_ms);
        report.check(is_quick, format!("{name} shows a menu move within {limit_ms} ms"));

        delay(&mut rig, Button::A);
        assert_eq!(rig.game().summary()["players"][0]["screen"], "collection");
        for (button, which) in [(Button::Right, "a new page"), (Button::Left, "a page again")] {
            let turns: Delays = (0..PAGE_TURNS).map(|_| delay(&mut rig, button)).collect();
            println!("{name}: {which} of the collection, {turns}");
        }
        println!("{name}: back to the main menu in {:.0?}", delay(&mut rig, Button::A));
    }
}

fn shows_game(rig: &mut Rig<Counted>) -> bool {
    rig.board.panel.shows(rig.game().devices(0).screen.unwrap().pixels())
}

/// Taps a button, and returns the time from the press to the last pixel of the new picture.
fn delay(rig: &mut Rig<Counted>, button: Button) -> Duration {
    let picture = |rig: &Rig<Counted>| rig.game().devices(0).screen.unwrap().pixel_hash();
    rig.pause(8);
    let before = picture(rig);
    rig.board.set_button(button, true);
    let to_game = rig.until(1.0, |rig| rig.heard().contains(&edge(button, true)));
    assert_ne!(picture(rig), before);
    rig.board.set_button(button, false);
    to_game + rig.until(3.0, shows_game)
}

/// Measures the frames a second that `pico-screen` confirms, at the start of each level.
pub fn measure_platformer(_: &mut Report) {
    let mut rig = Rig::connected("pico-screen");
    for level in runs::CAMPAIGN {
        let mut ticks = 0;
        let mut rates = vec![];
        runs::play(level, |screen| {
            if rates.len() < LEVEL_SECONDS {
                rig.screen = Some(screen.clone());
                rig.frames(1);
                ticks += 1;
                if ticks % 60 == 0 {
                    rates.push(rig.live().unwrap().frames_per_second);
                }
            }
        });
        assert!(!rig.board.panel.is_black());
        let mean = rates.iter().sum::<u32>() as f32 / rates.len() as f32;
        println!("pico-screen: Loser Corps' {level}, {mean:.1} frames a second, from {rates:?}");
    }
}
