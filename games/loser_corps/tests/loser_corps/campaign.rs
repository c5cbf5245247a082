use std::collections::BTreeMap;

use Button::*;
use arcade_devices::{DrawCommand, PixelRect, Sheet, VgaFramebuffer};
use arcade_machine::Script;

use super::*;

const CAMPAIGN: [&str; 8] =
    ["gatehouse", "dungeon", "ramparts", "glacier", "caverns", "gears", "belfry", "champion"];
pub const REMATCH: [&str; 8] =
    ["sprint", "foundry", "hush", "moon", "trapdoors", "gale", "moat", "rematch"];
const BOARD_ART_BYTES: usize = 100 << 10;

fn title(settings: &str) -> Game {
    Game::open(settings, &FileBundle::default())
}

pub fn recorded_run(name: &str) -> Script {
    Script::parse(&std::fs::read(format!("{ASSETS}/runs/{name}.inputs")).unwrap()).unwrap()
}

/// Plays a recorded run up to its level's exit. Its name is the level's, with or without `-medals`.
pub fn finish(game: &mut Game, name: &str, mut on_tick: impl FnMut(&mut Game)) {
    let level = name.trim_end_matches("-medals");
    let script = recorded_run(name);
    let (ticks, mut run) = (script.last_tick().unwrap(), script.play());
    for _ in 0..=ticks {
        game.step(&run.next_input());
        on_tick(game);
        if game.state("screen") == "result" {
            return assert_eq!((game.state("map"), game.hero("deaths")), (level.into(), 0));
        }
    }
    panic!("the run of {level} does not reach the exit");
}

/// Returns the total bytes of the distinct frames and tiles that the screen shows.
fn art_bytes(screen: &VgaFramebuffer) -> usize {
    let mut shown = BTreeMap::new();
    let mut show = |sheet: &Sheet, frame: usize, x, y| {
        if let Some(pixels) = sheet.frame(frame).filter(|_| {
            PixelRect::new(x, y, sheet.width(), sheet.height()).overlaps(screen.bounds())
        }) {
            shown.insert((sheet.content_hash(), frame), pixels.len());
        }
    };
    for command in screen.commands() {
        match command {
            DrawCommand::Blit { sheet, frame, x, y, .. } => show(sheet, *frame, *x, *y),
            DrawCommand::Tiles { layer, x, y } => {
                let (sheet, columns) = (layer.sheet(), layer.columns() as i32);
                for (&frame, at) in layer.cells().iter().zip(0..) {
                    show(
                        sheet,
                        frame.into(),
                        x + at % columns * sheet.width(),
                        y + at / columns * sheet.height(),
                    );
                }
            }
            _ => {}
        }
    }
    shown.values().sum()
}

#[track_caller]
fn check_art_fits(game: &mut Game) {
    game.machine.draw();
    let bytes = art_bytes(game.machine.devices(0).screen.unwrap());
    assert!(
        (1..=BOARD_ART_BYTES).contains(&bytes),
        "{bytes} bytes on {} of {}",
        game.state("screen"),
        game.state("map")
    );
}

fn saved_progress(game: &Game) -> String {
    let progress = |request: &Request| {
        if let Request::Remember { key: "progress", value } = request {
            Some(value.clone())
        } else {
            None
        }
    };
    game.requests.iter().rev().find_map(progress).unwrap()
}

#[test]
fn every_levels_recorded_run_reaches_its_exit_and_its_screens_fit_the_boards_memory() {
    for level in CAMPAIGN.into_iter().chain(REMATCH) {
        let mut game = title(&format!("map={level}"));
        finish(&mut game, level, |game| {
            if game.machine.ticks() % 10 == 0 {
                check_art_fits(game);
            }
        });
        check_art_fits(&mut game);
        assert!(saved_progress(&game).starts_with(&format!("{level}:{}:", game.state("time"))));
    }
}

#[test]
fn in_each_level_of_the_rematch_a_recorded_run_collects_all_three_medals() {
    for level in REMATCH {
        let mut game = title(&format!("map={level}"));
        finish(&mut game, &format!("{level}-medals"), |game| {
            if game.machine.ticks() % 10 == 0 {
                check_art_fits(game);
            }
        });
        assert_eq!(game.state("medals"), 0b111, "{level}");
    }
}

#[test]
fn the_rematch_opens_after_the_first_campaign_and_has_its_own_ending() {
    let second_line = |progress: &str| {
        let mut game = title(&format!("progress={progress}"));
        game.tap(Down).tap(A).tap(A).state("map")
    };
    assert_eq!(second_line("belfry:9:0"), "courtyard");
    assert_eq!(second_line("champion:9:0"), "sprint");

    let mut game = title("map=moat");
    finish(&mut game, "moat", |_| {});
    assert_eq!(game.wait(60).tap(A).state("map"), "rematch");
    let mut game = title("map=rematch");
    finish(&mut game, "rematch", |_| {});
    check_art_fits(game.wait(60).tap(A).wait(400));
    assert!(game.machine.devices(0).screen.unwrap().frame_text().contains("best of five"));
}

#[test]
fn the_title_pause_ending_and_arenas_fit_the_boards_memory() {
    check_art_fits(title("players=4").wait(1));
    check_art_fits(title("map=gatehouse").wait(1).tap(Start));
    for arena in ["courtyard", "rink", "workshop", "orbit", "hatches"] {
        let (mut game, mut chance, mut input) = (
            title(&format!("map={arena} players=4 split=one-screen")),
            Chance::new(1),
            TickInput::default(),
        );
        for _ in 0..60 {
            (0..10).for_each(|_| (random_input(&mut chance, &mut input), game.step(&input)).1);
            check_art_fits(&mut game);
        }
    }
    let mut game = title("map=champion");
    finish(&mut game, "champion", |_| {});
    assert_eq!(game.wait(60).tap(A).state("screen"), "ending");
    check_art_fits(game.wait(400));
    assert_eq!(game.tap(A).state("screen"), "title");
}

#[test]
fn finishing_a_level_leads_on_and_unlocks_the_next_at_the_next_start() {
    assert_eq!(title("").tap(A).tap(Down).tap(A).state("screen"), "levels");
    let mut game = title("map=gatehouse");
    finish(&mut game, "gatehouse", |_| {});
    assert_eq!(game.tap(A).state("screen"), "result", "a frantic press does not skip the result");
    assert_eq!(game.wait(60).tap(A).state("map"), "dungeon");
    assert_eq!(
        title(&format!("progress={}", saved_progress(&game))).tap(A).tap(A).state("map"),
        "dungeon"
    );
}

#[test]
fn progress_keeps_the_best_time_every_medal_and_what_it_does_not_understand() {
    let saved_after = |progress: &str| {
        let mut setup = try_setup("map=gatehouse", &FileBundle::default()).unwrap();
        setup.set("progress", progress).and_then(|()| setup.load(&FileBundle::default())).unwrap();
        let mut game = Game { machine: Machine::new(setup), requests: vec![] };
        finish(&mut game, "gatehouse", |_| {});
        (saved_progress(&game), game.state("time"))
    };
    assert_eq!(saved_after("gatehouse:5:7 moon:1:2:3").0, "moon:1:2:3 gatehouse:5:7");
    let (progress, time) = saved_after("gatehouse:999999:7");
    assert_eq!(progress, format!("gatehouse:{time}:7"));
}

#[test]
fn a_level_of_ones_own_sets_no_record_and_version_1_still_opens() {
    let sample = include_str!("../../samples/level-v1.ron");
    for text in [sample.into(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
        let mut game = Game::open("map=mine.ron", &one_file("mine.ron", text));
        while game.hold(&[Right], 2).tap(X).state("screen") == "playing" {
            assert!(game.machine.ticks() < 900);
        }
        assert_eq!(game.requests, []);
    }
}

#[test]
fn the_pause_menu_stops_the_clock_restarts_and_leaves() {
    let mut game = title("map=gatehouse");
    let time = game.hold(&[Right], 20).tap(Start).state("time");
    assert_eq!((game.wait(50).state("time"), game.state("screen")), (time, "paused".into()));
    assert_eq!(game.tap(Down).tap(A).state("time"), 2);
    assert_eq!(
        (game.tap(Start).tap(Up).tap(A).state("screen"), game.state("players")),
        ("title".into(), json!([]))
    );
}

#[test]
fn the_narrow_screen_is_240_wide_and_music_can_be_switched_off() {
    let mut game = title("screen=240x240 music=off map=gatehouse");
    assert_eq!(game.machine.devices(0).screen.unwrap().bounds(), PixelRect::new(0, 0, 240, 240));
    let is_heard = |game: &mut Game, buttons| {
        game.watch(buttons, 20, |game| game.machine.devices(0).tone().pitch_hz() > 0)
            .contains(&true)
    };
    assert_eq!(
        [
            is_heard(&mut game, &[]),
            is_heard(&mut game, &[A]),
            is_heard(&mut title("map=gatehouse"), &[])
        ],
        [false, true, true]
    );
}

#[test]
fn the_launchers_demo_plays_the_first_level_without_dying() {
    let script = Script::parse(arcade_loser_corps::GAMES[0].demo.as_bytes()).unwrap();
    let (ticks, mut demo, mut game) = (script.last_tick().unwrap(), script.play(), title(""));
    (0..ticks).for_each(|_| game.step(&demo.next_input()));
    assert_eq!((game.state("map"), game.hero("deaths")), ("gatehouse".into(), 0));
    assert!(game.hero("x") > 1500);
}
