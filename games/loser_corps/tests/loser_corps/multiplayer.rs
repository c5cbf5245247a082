use Button::*;
use arcade_machine::{Recording, Replay};

use super::*;

const DUEL: [&str; 3] = ["#.....#", "#@...@#", "#######"];

fn hold_seat(game: &mut Game, seat: usize, button: Button, ticks: u32) {
    let mut input = TickInput::default();
    input.seats[seat].held.set(button, true);
    (0..ticks).for_each(|_| game.step(&input));
}

/// Sets up four players among every kind of object that moves, breeds, dies or respawns.
fn brawl() -> Setup {
    let kinds = [
        "cannon",
        "ghost/chaser",
        "ghost/walker",
        "orange",
        "loser-shadow",
        "meat/ball",
        "meat/lord",
        "snail",
        "anvil",
        "pushblock",
        "platform/horizontal",
        "platform/vertical",
        "energy",
        "power-up",
        "shadow",
        "energy-tank",
    ];
    let place = |map: MapBuilder, (kind, x): (&str, i16)| {
        map.with(kind, 330 + 70 * x, if x < 12 { 340 } else { 410 }, &[0, 1, 1, 2, -1, 400])
    };
    let map = kinds
        .into_iter()
        .zip(0..)
        .fold(MapBuilder::room().block(13, 6, 17).block(16, 6, 16).block(19, 6, 17), place);
    let map = (0..20)
        .fold(map, |map, cell| map.with("scenario/water", 400 + 64 * cell, 416, &[0, 0, 0, 1]));
    try_setup("map=brawl.map players=4 points=99", &one_file("brawl.map", map.bytes(2))).unwrap()
}

#[test]
fn a_fresh_machine_restored_on_every_tick_keeps_step_with_four_players_and_enemies_dying() {
    let (setup, mut chance, mut input) = (brawl(), Chance::new(5), TickInput::default());
    let mut original = Game { machine: Machine::new(setup.clone()), requests: vec![] };
    let mut counts = vec![];
    for tick in 0..500 {
        let mut restored = Game { machine: Machine::new(setup.clone()), requests: vec![] };
        restored.machine.restore(&original.machine.snapshot()).unwrap();
        random_input(&mut chance, &mut input);
        let seen = [&mut original, &mut restored]
            .map(|game| (game.step(&input), game.machine.state_hash(), game.picture(tick % 4)));
        assert_eq!(seen[0], seen[1], "at tick {tick}");
        counts.push(
            original
                .state("actors")
                .as_array()
                .unwrap()
                .iter()
                .filter(|actor| actor["energy"].is_i64())
                .count(),
        );
    }
    assert!(counts.windows(2).filter(|pair| pair[1] < pair[0]).count() > 5, "enemies died");
    assert!(counts.windows(2).filter(|pair| pair[1] > pair[0]).count() > 5, "enemies spawned");
    assert!(
        original.state("players").as_array().unwrap().iter().any(|player| player["deaths"] != 0)
    );
}

#[test]
fn rolling_back_and_running_again_gives_the_same_hashes() {
    let (mut machine, mut chance, mut input) =
        (Machine::new(brawl()), Chance::new(6), TickInput::default());
    for _ in 0..60 {
        let inputs: Vec<_> =
            (0..50).map(|_| (random_input(&mut chance, &mut input), input.clone()).1).collect();
        let (snapshot, run) = (machine.snapshot(), |machine: &mut Machine| {
            inputs
                .iter()
                .map(|input| (machine.tick(input), machine.state_hash()))
                .collect::<Vec<_>>()
        });
        let first = run(&mut machine);
        machine.restore(&snapshot).unwrap();
        assert_eq!(run(&mut machine), first);
    }
}

#[test]
fn a_replay_carries_its_map() {
    let (mut machine, mut recording) = (Machine::new(brawl()), Recording::new(brawl()));
    let (mut chance, mut input) = (Chance::new(7), TickInput::default());
    for _ in 0..200 {
        random_input(&mut chance, &mut input);
        machine.step(&input);
        recording.push(&input, &machine);
    }
    let text = recording.replay().to_text().unwrap();
    let replay =
        Replay::parse(text.as_bytes(), &arcade_loser_corps::GAMES.iter().copied().collect())
            .unwrap();
    assert_eq!(replay.verify().unwrap().state_hash(), machine.state_hash());
}

#[test]
fn a_deathmatch_scores_kills_and_deaths_and_ends_at_the_points() {
    let mut game = Game::level("players=2 points=2", "arena: true,", &DUEL);
    for _ in 0..2000 {
        let [red, blue] = [0, 1].map(|seat| game.wait(1).state("players")[seat]["x"].as_i64());
        if game.state("screen") == "result" {
            break;
        }
        hold_seat(&mut game, 1, if red < blue { Left } else { Right }, 1);
        hold_seat(&mut game, 1, B, 1);
    }
    let players = game.state("players");
    assert_eq!(
        (game.state("screen"), &players[0]["score"], &players[1]["score"]),
        ("result".into(), &json!(-2), &json!(2))
    );
    game.machine.draw();
    let standings = "Blue wins! Blue 2. Red -2. Jump: rematch. Fire: title.";
    assert_eq!(game.machine.caption().spoken, standings);
    assert_eq!(players[1]["energy"], 100, "nobody is hurt by their own shots");
    assert_eq!((game.wait(60).tap(A).state("screen"), game.hero("score")), ("playing".into(), 0));
}

#[test]
fn a_deathmatch_ends_when_its_time_is_up() {
    let mut game = Game::level("players=2 minutes=1", "arena: true,", &DUEL);
    assert_eq!(
        [game.wait(3599).state("screen"), game.wait(1).state("screen")],
        ["playing", "result"]
    );
}

#[test]
fn in_co_op_shots_pass_through_friends_and_one_player_at_the_exit_finishes() {
    let mut game = Game::level("players=2", "", &["#......#", "#@..@.E#", "########"]);
    assert_eq!(game.tap(B).wait(40).state("players")[1]["energy"], 100);
    hold_seat(&mut game, 1, Right, 40);
    assert_eq!(game.state("screen"), "result");
}

#[test]
fn each_player_has_a_screen_of_their_own_or_a_part_of_one() {
    for (settings, used) in
        [("players=1", 1), ("players=3", 3), ("players=4", 4), ("players=4 split=one-screen", 1)]
    {
        let mut game = Game::open(&format!("map=courtyard {settings}"), &FileBundle::default());
        let pictures: std::collections::BTreeSet<_> =
            (0..used).map(|seat| game.wait(u32::from(seat == 0)).picture(seat)).collect();
        assert_eq!(pictures.len(), used);
        assert_eq!(
            (0..4).filter(|&seat| game.machine.devices(seat).screen.unwrap().is_in_use()).count(),
            used
        );
    }
}

#[test]
fn the_title_starts_a_deathmatch_for_the_chosen_number() {
    let mut game = Game::open("", &FileBundle::default());
    game.tap(Down).tap(Down).tap(Right).tap(Right).tap(Up).tap(A).tap(Down).tap(A).picture(0);
    assert_eq!(
        (
            game.state("map"),
            game.state("players").as_array().unwrap().len(),
            game.machine.caption().players
        ),
        ("rink".into(), 3, 3)
    );
}

#[test]
fn the_second_player_that_an_arena_adds_is_gone_in_the_campaign() {
    for in_the_arenas in [&[B][..], &[A, Start, Up, A]] {
        let mut game = Game::open("", &FileBundle::default());
        game.tap(Down).tap(A);
        in_the_arenas.iter().for_each(|&button| _ = game.tap(button));
        game.tap(A).tap(A);
        assert_eq!(
            (game.state("map"), game.state("players").as_array().unwrap().len()),
            ("gatehouse".into(), 1)
        );
    }
}
