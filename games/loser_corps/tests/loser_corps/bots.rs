//! Computer players: that they get about, fight, see no more than a person, and are repeatable.

use Button::*;
use arcade_machine::{Replay, Venue};

use super::*;

const FIVE_SECONDS: usize = 300;

/// Arenas as players might make them. In each, the two starts are joined in only one way.
const HOME_MADE: [(&str, &str, &[&str]); 8] = [
    (
        "lift",
        "legend: {'!': (kind: \"platform/vertical\", range: 4)},",
        &[
            "..................",
            "..................",
            "..............@...",
            "..........########",
            "..........########",
            "..........########",
            "..........########",
            "........!.########",
            "..........########",
            "..........########",
            ".@........########",
            "##################",
        ],
    ),
    (
        "ferry",
        "legend: {'=': (kind: \"platform/horizontal\", range: 5)},",
        &[
            "..........................",
            "..........................",
            "..........................",
            "..........................",
            "..@....................@..",
            "######......=.......######",
            "######..............######",
        ],
    ),
    (
        "teleporters",
        "legend: {'X': (kind: \"tele/teleporter\", target: 'Y'), \
                  'Y': (kind: \"tele/teleporter\", target: 'X')},",
        &[
            "..........##..........",
            "..........##..........",
            "..........##..........",
            ".@.....X..##..Y.....@.",
            "######################",
        ],
    ),
    (
        "gate",
        "legend: {'L': (kind: \"lever/down\", target: 'D'), 'D': (kind: \"door/up\")},",
        &[
            "...........#...........",
            "...........#...........",
            "...........D...........",
            ".@.........D.....L...@.",
            "#######################",
        ],
    ),
    (
        "icy islands",
        "physics: (ground_steering: 0.3, ground_drag: 0.09),",
        &[
            "...........................",
            "...........................",
            "...........................",
            "...........................",
            "..@.........###.........@..",
            "#####..###.......###..#####",
        ],
    ),
    (
        "spikes and blocks",
        "",
        &[
            "..............................",
            "..............................",
            "..............................",
            "..............................",
            ".@...B...^^....c..~~~..<<...@.",
            "##############################",
        ],
    ),
    (
        "moon",
        "physics: (gravity: 0.3, lift: 0.1, jump: 9, top_fall: 5),",
        &[
            "....................",
            "....................",
            "....................",
            "..................@.",
            "..............######",
            "..............######",
            "..............######",
            "..............######",
            "......####....######",
            "..............######",
            "..............######",
            "..............######",
            ".@............######",
            "####################",
        ],
    ),
    (
        "tower",
        "",
        &[
            "........", "......@.", "....####", "........", "##......", "........", "....####",
            "........", "##......", "........", "....####", "........", "##......", "##....@.",
            "########",
        ],
    ),
];

fn seeded(settings: &str, files: &FileBundle, seed: u64) -> Game {
    let setup = try_setup(&format!("points=99 {settings}"), files).unwrap().with_seed(seed);
    Game { machine: Machine::new(setup), requests: vec![] }
}

fn home_made(fields: &str, rows: &[&str]) -> FileBundle {
    one_file("test.ron", level_text(&format!("arena: true, {fields}"), rows))
}

/// Plays a match, and returns the players' last summaries. It fails if any of them goes five seconds
/// without standing a tile from where it stood, unless it is under fire there. Jumping on the spot
/// does not count.
fn play_without_sticking(game: &mut Game, seconds: usize, name: &str) -> Vec<Value> {
    let mut haunts = [([0; 3], 0); 4];
    let mut players = vec![];
    for tick in 0..seconds * 60 {
        players = game.wait(1).state("players").as_array().unwrap().clone();
        for (player, ([old_x, old_y, old_energy], since)) in players.iter().zip(&mut haunts) {
            let [x, y, energy] = ["x", "y", "energy"].map(|key| player[key].as_i64().unwrap());
            let has_moved = (x - *old_x).abs().max((y - *old_y).abs()) >= 32;
            // A hazard takes 1 or 20, so this is a shot.
            let is_shot = (5..=11).contains(&(*old_energy - energy));
            if has_moved && player["grounded"] == true || is_shot {
                (*old_x, *old_y, *since) = (x, y, tick);
            }
            *old_energy = energy;
            assert!(tick - *since < FIVE_SECONDS, "{name}, tick {tick}: stuck at {x},{y}");
        }
    }
    players
}

fn total(players: &[Value], key: &str) -> i64 {
    players.iter().map(|player| player[key].as_i64().unwrap()).sum()
}

/// A kill earns a point and a death costs one, so this leaves out the deaths in pits.
fn kills(players: &[Value]) -> i64 {
    total(players, "score") + total(players, "deaths")
}

#[test]
fn in_our_arenas_they_fight_and_never_stick() {
    for arena in ["courtyard", "rink", "workshop", "orbit", "hatches"] {
        for (skill, seed) in ["easy", "normal", "hard"].into_iter().zip(0..) {
            let settings = format!("map={arena} bots=4 skill={skill}");
            let mut game = seeded(&settings, &FileBundle::default(), seed);
            let players = play_without_sticking(&mut game, 60, &settings);
            assert!(kills(&players) >= 2, "{settings}");
        }
    }
}

#[test]
fn in_home_made_arenas_they_find_a_person_who_stands_still() {
    for (name, fields, rows) in HOME_MADE {
        for seed in 0..2 {
            let mut game = seeded("map=test.ron bots=1", &home_made(fields, rows), seed);
            let seconds = (1..=60).find(|_| game.wait(60).hero("energy") < 100);
            assert!(seconds.is_some(), "{name}, seed {seed}");
        }
    }
}

#[test]
fn in_home_made_arenas_they_fight_and_never_stick() {
    for (name, fields, rows) in HOME_MADE {
        let mut game = seeded("map=test.ron players=2 bots=2", &home_made(fields, rows), 7);
        let players = play_without_sticking(&mut game, 60, name);
        assert!(total(&players, "deaths") >= 1, "{name}");
    }
}

#[test]
fn they_do_not_fall_into_pits_by_themselves() {
    for (name, fields, rows) in [HOME_MADE[1], HOME_MADE[4]] {
        // The person is walled up in the corner, so the computer player only roams.
        let mut rows: Vec<_> =
            rows.iter().map(|row| format!("..######{row}").replace('@', ".")).collect();
        rows[4].replace_range(..11, "@.######..@");
        rows[5].replace_range(..2, "##");
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        let mut game = seeded("map=test.ron bots=1", &home_made(fields, &rows), 3);
        let places = game.watch(&[], 3600, |game| game.state("players")[1]["x"].as_i64().unwrap());
        assert!(places.iter().any(|&x| x > 28 * 32), "{name}: it has crossed");
        assert_eq!(game.state("players")[1]["deaths"], 0, "{name}");
    }
}

#[test]
fn what_happens_off_its_screen_or_unseen_makes_no_difference_to_one() {
    let far_off = ["........######............", ".@......######......@.....", &"#".repeat(26)];
    let invisible = ["....#.......", "..V.#.......", "..@.#...@...", "############"];
    let potion = "legend: {'V': (kind: \"shadow\", duration: 99)},";
    let in_plain_sight = ["....#.......", "....#.......", "..@.#...@...", "############"];
    let in_a_secret = ["%%%%#.......", "%%%%#.......", "%%@%#...@...", "############"];
    for (fields, rows, is_hidden) in [
        ("", &far_off[..], true),
        (potion, &invisible, true),
        ("", &in_a_secret, true),
        ("", &in_plain_sight, false),
    ] {
        let [left, right] = [Left, Right].map(|button| {
            let mut game = seeded("map=test.ron bots=1 skill=hard", &home_made(fields, rows), 1);
            game.wait(5).watch(&[button, A], 600, |game| game.state("players")[1].clone())
        });
        assert_eq!(left == right, is_hidden, "{rows:?}");
    }
}

#[test]
fn a_fresh_machine_restored_in_mid_match_keeps_step() {
    let open = || seeded("map=workshop players=4 bots=3", &FileBundle::default(), 2);
    let (mut original, mut rolled_back) = (open(), open());
    let (mut chance, mut input) = (Chance::new(8), TickInput::default());
    for round in 0..60 {
        if round % 15 == 0 {
            rolled_back = open();
        }
        // It first runs ahead on a wrong guess, as it does online.
        rolled_back.hold(&[Left, B], 8).machine.restore(&original.machine.snapshot()).unwrap();
        for _ in 0..20 {
            random_input(&mut chance, &mut input);
            original.step(&input);
            rolled_back.step(&input);
            assert_eq!(original.machine.state_hash(), rolled_back.machine.state_hash());
        }
    }
}

#[test]
fn a_recorded_match_against_them_still_plays_the_same() {
    let catalog = arcade_loser_corps::GAMES.iter().copied().collect();
    let replay = Replay::parse(include_bytes!("../../samples/bots-rules-3.replay"), &catalog);
    let summary = replay.unwrap().verify().unwrap().summary();
    assert!(kills(summary["players"].as_array().unwrap()) > 0);
}

#[test]
fn a_lone_person_gets_one_in_an_arena_and_the_only_screen() {
    let mut game = Game::open("", &FileBundle::default());
    game.tap(Down).tap(A).tap(A).picture(0);
    assert_eq!(game.state("players")[1]["skill"], "normal");
    assert_eq!(game.machine.caption().players, 1);
    assert!(!game.machine.devices(1).screen.unwrap().is_in_use());

    // Back at the list, Left goes round from one to three, and the choice outlasts a restart.
    for button in [Start, Up, A, Down, A, Up, Right, Up, Left, Up, A, Start, Down, A] {
        game.tap(button);
    }
    let players = game.state("players");
    let skills: Vec<_> =
        players.as_array().unwrap().iter().map(|it| it["skill"].as_str()).collect();
    assert_eq!(skills, [None, Some("hard"), Some("hard"), Some("hard")]);
}

#[test]
fn two_people_get_none_unless_they_ask() {
    let mut game = Game::open("", &FileBundle::default());
    for button in [Down, A, B, Down, Down, Right, Up, A, A] {
        game.tap(button);
    }
    assert_eq!(game.state("players").as_array().unwrap().len(), 2);
}

#[test]
fn settings_that_leave_them_no_fight_are_refused() {
    for (settings, cause) in [
        ("players=2 bots=3", "with bots=3 it is at least 3"),
        ("players=1 bots=1", "at least 2"),
        ("map=gatehouse bots=1", "only fight"),
        ("map=rink bots=1 mode=co-op", "only fight"),
    ] {
        let error = try_setup(settings, &FileBundle::default()).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn at_a_club_they_take_the_free_seats_of_a_deathmatch_and_stay_when_a_person_leaves() {
    for (map, people, heroes) in [("rink", 2, 4), ("rink", 3, 4), ("gatehouse", 2, 2)] {
        let mut setup = Setup::new(arcade_loser_corps::GAMES[0], 0).at_club(Venue::Match(people));
        setup.set("map", map).and(setup.set("bots", "2")).unwrap();
        setup.load(&FileBundle::default()).unwrap();
        let mut game = Game { machine: Machine::new(setup), requests: vec![] };
        for left in [people, 1] {
            let mut input = TickInput::default();
            input.seats.iter_mut().zip(0..).for_each(|(seat, index)| seat.present = index < left);
            (0..3).for_each(|_| game.step(&input));
            let count = game.state("players").as_array().unwrap().len();
            assert_eq!((game.state("screen"), count), ("playing".into(), heroes - people + left));
        }
    }
}
