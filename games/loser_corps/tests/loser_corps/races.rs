//! Runs that are recorded, and then raced as ghosts.

use Button::*;
use arcade_devices::{InputEvent, Seat};
use arcade_machine::{Ghost, Run, RunRecorder};

use super::*;

const ROWS: [&str; 4] = [
    "....................",
    "....................",
    ".@.......F.......E..",
    "####################",
];

fn open(settings: &str) -> Game {
    Game::level(settings, "par: 3,", &ROWS)
}

/// Plays `inputs`, and then runs to the right until well after the exit. Returns the recorded runs.
fn record(game: &mut Game, inputs: impl IntoIterator<Item = TickInput>) -> Vec<Run> {
    let mut recorder = RunRecorder::default();
    let inputs = inputs.into_iter().chain(vec![TickInput::holding([Right]); 300]);
    let runs = inputs.filter_map(|input| {
        game.step(&input);
        recorder.watch(&game.machine)
    });
    runs.collect()
}

fn idle(ticks: usize) -> Vec<TickInput> {
    vec![TickInput::holding([]); ticks]
}

fn words(game: &mut Game) -> String {
    game.machine.draw();
    game.machine.devices(0).screen.unwrap().frame_text().into()
}

#[test]
fn a_ghost_goes_where_the_hero_went_and_a_pause_leaves_no_mark() {
    let runs = record(&mut open(""), []);
    let [run] = &runs[..] else { panic!("{runs:?}") };
    let ghost = Ghost::new(run.clone(), true);
    let mut game = open("");
    for tick in 1..=run.ticks {
        let spot = ghost.spot(tick).unwrap();
        game.hold(&[Right], 1);
        assert_eq!([spot.x, spot.y].map(i64::from), [game.hero("x"), game.hero("y")]);
    }
    assert_eq!((game.state("screen"), ghost.spot(run.ticks + 1)), ("result".into(), None));

    let hold = |buttons: &[Button], ticks| vec![TickInput::holding(buttons.iter().copied()); ticks];
    let with_pause =
        [hold(&[Right], 9), hold(&[Right, Start], 1), hold(&[Right], 50), hold(&[Right, Start], 1)];
    assert_eq!(record(&mut open(""), with_pause.concat()), runs);
}

#[test]
fn the_gap_shows_at_a_flag_and_at_the_finish_beside_the_par() {
    for (own_wait, ghosts_wait, gap) in [(45, 15, "+0.50"), (15, 105, "-1.50")] {
        let run = record(&mut open(""), idle(ghosts_wait)).remove(0);
        let flag_tick = *run.flags.values().next().unwrap() - ghosts_wait as u32;
        let mut game = open("");
        game.machine.set_ghost(Some(Ghost::new(run, true)));
        let at_start = words(game.wait(own_wait));
        assert!(at_start.contains("BEST") && at_start.contains("Par 0:03"), "{at_start}");
        assert!(!words(game.hold(&[Right], flag_tick - 1)).contains(gap));
        assert!(words(game.hold(&[Right], 1)).contains(gap));
        let result = words(game.hold(&[Right], 200));
        assert!(
            result.contains(&format!("Ghost   {gap}")) && result.contains("Par     0:03"),
            "{result}"
        );
    }
}

#[test]
fn a_ghost_changes_no_state_and_shows_only_on_its_own_course_when_it_is_wanted() {
    let ghost = Ghost::new(record(&mut open(""), []).remove(0), true);
    let mut other_course = Game::level("", "physics: (jump: 9),", &ROWS);
    for (game, is_shown) in [
        (&mut open(""), true),
        (&mut open("ghost=off"), false),
        (&mut open("players=2"), false),
        (&mut other_course, false),
    ] {
        let state = game.wait(5).machine.state_hash();
        game.machine.set_ghost(Some(ghost.clone()));
        assert_eq!((words(game).contains("BEST"), game.machine.state_hash()), (is_shown, state));
    }
}

#[test]
fn a_run_with_help_or_a_head_start_does_not_count() {
    for event in [InputEvent::Rewound(1), InputEvent::Slowed(true)] {
        let input = TickInput { events: vec![(Seat(0), event)], ..TickInput::holding([]) };
        assert_eq!(record(&mut open(""), idle(5).into_iter().chain([input])), []);
    }
    for settings in ["start=300,60", "physics=port", "players=2"] {
        assert_eq!(record(&mut open(settings), []), [], "{settings}");
    }
}
