use Button::*;

use super::*;

/// Checks what a screen reader is given. Nothing may be painted under the console as well.
#[track_caller]
fn check(game: &mut Game, expected: &str) {
    game.machine.draw();
    let caption = game.machine.caption();
    assert_eq!(caption.spoken, expected);
    assert_eq!([&caption.status, &caption.seats[0].status], ["", ""]);
}

fn open(settings: &str) -> Game {
    Game::open(settings, &FileBundle::default())
}

#[test]
fn the_title_speaks_its_chosen_line() {
    let mut game = open("");
    check(&mut game, "Title menu: Campaign");
    check(game.tap(Down), "Title menu: Deathmatch");
    check(game.tap(Down).tap(Right), "Title menu: Players: 2");
    assert!(game.machine.devices(0).screen.unwrap().frame_text().contains("← Players: 2 →"));
    check(game.tap(Up).tap(Up), "Title menu: Co-op campaign");
}

#[test]
fn a_list_of_levels_speaks_a_levels_title_and_whether_it_is_locked() {
    let mut game = open("");
    check(game.tap(A), "Campaign menu: The Gatehouse");
    check(game.tap(Down), "Campaign menu: The Dungeon, locked");

    let mut game = open("progress=gatehouse:630:0");
    check(game.tap(A), "Campaign menu: The Dungeon");
    check(game.tap(Up), "Campaign menu: The Gatehouse, best time 0:10.50");
    check(game.tap(B).tap(Down).tap(A), "Deathmatch menu: The Courtyard");
    check(game.tap(Up), "Deathmatch menu: Their skill: normal");
}

#[test]
fn play_is_silent_and_the_pause_menu_is_spoken() {
    let mut game = open("map=gatehouse");
    check(game.wait(1), "");
    check(game.tap(Start), "Pause menu: Play on");
    check(game.tap(Up), "Pause menu: Back to the title");
    check(game.tap(B), "");
}

#[test]
fn a_result_speaks_its_time_and_its_buttons() {
    let mut game = open("map=gatehouse");
    campaign::finish(&mut game, "gatehouse", |_| {});
    check(
        &mut game,
        "Made it! The Gatehouse. Time 0:28.40. A new best! Medals 0 of 3. Jump: onward. Fire: title.",
    );
    assert!(game.machine.devices(0).screen.unwrap().frame_text().contains("0:28.40"));
}

#[test]
fn a_match_speaks_its_standings() {
    let mut game =
        Game::level("players=2 minutes=1", "arena: true,", &["#.....#", "#@...@#", "#######"]);
    check(game.wait(3600), "A draw! Red 0. Blue 0. Jump: rematch. Fire: title.");
}

#[test]
fn the_ending_is_spoken_whole_while_its_letters_still_appear() {
    let mut game = open("map=rematch");
    campaign::finish(&mut game, "rematch", |_| {});
    check(
        game.wait(60).tap(A),
        "The Champion asked for best of five, and then sat down. Somebody handed him a scarf. \
         Coming second, he said, was not so bad. THE END",
    );
}
