use Button::*;
use arcade_machine::{Chance, Script};

use super::*;

fn menu() -> T3 {
    let mut t3 = T3::open("t3", 0);
    t3.wait(163);
    t3
}

#[test]
fn the_splash_draws_a_blue_t_then_a_red_three_in_silence() {
    for seed in 0..20 {
        let mut t3 = T3::open("t3", seed);
        let mut shapes = vec![];
        for tick in 0..162 {
            t3.hold(if tick % 2 == 0 { &[A, Right] } else { &[] }, 1);
            assert_eq!((t3.state("screen"), t3.pitch()), ("splash".into(), 0));
            shapes.push(t3.leds());
        }
        let expected = [
            (0, "... ... ..."),
            (5, "00. ... ..."),
            (11, "000 ... ..."),
            (17, "000 .0. ..."),
            (40, "000 .0. .0."),
            (90, "..0 .0. 0.."),
            (123, "... .0. ..."),
            (128, "... ... ..."),
        ];
        for (tick, shape) in expected {
            assert_eq!(lit(shapes[tick]), shape, "tick {tick}");
        }
        assert!(
            [0, 1, 2, 4, 7].iter().all(|&led| shapes[40][led].0 < 45 && shapes[40][led].2 > 65)
        );
        assert!([2, 4, 6].iter().all(|&led| shapes[90][led].0 == 92));
        t3.wait(1);
        assert_eq!(t3.state("screen"), "menu");
    }
}

#[test]
fn the_menu_wraps_both_ways_and_its_previews_loop() {
    let mut t3 = menu();
    for (game, frames) in [("tic-tac", 12), ("repeat", 4), ("dice", 6), ("tic-tac", 12)] {
        assert_eq!(t3.state("selected"), game);
        let ticks: Vec<_> = (0..frames * 24).map(|_| (t3.wait(1), t3.leds()).1).collect();
        assert_eq!(ticks[..frames * 12], ticks[frames * 12..]);
        assert_ne!(ticks[..frames * 6], ticks[frames * 6..frames * 12]);
        t3.tap(&[Right]);
    }
    t3.tap(&[Left, Left]);
    assert_eq!(t3.state("selected"), "dice");
}

#[test]
fn a_launches_the_game_before_a_direction_moves_on() {
    let mut t3 = menu();
    t3.hold(&[A, Right], 1);
    assert_eq!(t3.leds(), [Rgb(0, 2, 2); 9]);
    t3.wait(12);
    assert_eq!(t3.state("screen"), "tic-tac");
}

#[test]
fn start_or_a_second_of_left_and_b_returns_to_the_menu_on_that_game() {
    for game in ["dice", "repeat", "tic-tac"] {
        let mut t3 = T3::open(&format!("t3/{game}"), 0);
        t3.wait(80);
        t3.tap(&[Start]);
        assert_eq!(
            (t3.state("screen"), t3.state("selected"), t3.pitch()),
            ("menu".into(), game.into(), 0)
        );

        t3.tap(&[A]);
        t3.wait(20);
        t3.hold(&[Left, B], 59);
        t3.hold(&[Left], 1);
        t3.hold(&[Left, B], 59);
        assert_eq!(t3.state("screen"), game);
        t3.hold(&[Left, B], 1);
        assert_eq!(t3.state("screen"), "menu");
        t3.hold(&[Left, B], 200);
        assert_eq!(t3.state("selected"), game);
    }
}

#[test]
fn a_fresh_machine_restored_on_every_tick_keeps_step() {
    for game in arcade_t3::GAMES {
        let (mut original, mut chance) = (T3::open(game.id, 3), Chance::new(4));
        let mut held = vec![];
        for tick in 0..700 {
            if chance.below(3) == 0 {
                held = chance.pick(&[Left, Right, Up, Down, A, A, B]).into_iter().collect();
                held.extend((tick > 550 && chance.below(9) == 0).then_some(Start));
            }
            let mut restored = T3::open(game.id, 0);
            restored.machine.restore(&original.machine.snapshot()).unwrap();
            original.hold(&held, 1);
            restored.hold(&held, 1);
            let seen = |t3: &T3| {
                (
                    t3.machine.state_hash(),
                    t3.leds(),
                    t3.pitch(),
                    t3.machine.caption().status.clone(),
                )
            };
            assert_eq!(seen(&restored), seen(&original), "{} at tick {tick}", game.id);
        }
    }
}

#[test]
fn each_demo_shows_its_game_played_well() {
    let expected = [
        ("selected", Value::from("dice")),
        ("rolls", 6.into()),
        ("score", 4.into()),
        ("winner", 1.into()),
    ];
    for (game, (key, value)) in arcade_t3::GAMES.iter().zip(expected) {
        let script = Script::parse(game.demo.as_bytes()).unwrap();
        let (ticks, mut player, mut t3) =
            (script.last_tick().unwrap() + 120, script.play(), T3::open(game.id, 0));
        (0..ticks).for_each(|_| t3.machine.tick(&player.next_input()));
        assert_eq!(t3.state(key), value, "{}", game.id);
    }
}
