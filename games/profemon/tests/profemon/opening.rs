use arcade_machine::{Replay, Venue};
use arcade_profemon::{Roster, club};

use super::*;

/// A run that was recorded under version 2 of the rules. Each ball pushes the line that it opens on.
const RULES_2_REPLAY: &str = r#"(
    version: 1,
    game: "profemon",
    rules: 2,
    seed: 0,
    settings: {},
    ticks: 40,
    digest: "02b7f19e396e9a41",
    inputs: ["5 a down", "7 a up", "10 p2.a down", "12 p2.a up", "15 p2.a down", "17 p2.a up"],
)"#;

fn own_roster() -> String {
    format!("{HEADER}\nC0 FF EE 01,Zoe,99,9,9,9,9,9,Fold,Fold,Fold,Fold")
}

fn with_imported_roster() -> Setup {
    let files = bundle(&[("staff.csv", own_roster().as_bytes())]);
    let plain = setup(0, &[], &[]).unwrap();
    let stored = plain.import("imported", &["club/staff.csv".into()], &files).unwrap();
    setup(0, &[("imported", &stored)], &[]).unwrap()
}

/// Returns the screen that a push on the opening line leads to.
fn first_push(setup: Setup, seat: usize) -> Value {
    let mut balls = Balls::of(setup);
    // The second ball needs one more push, which only wakes it.
    balls.tap(seat, if seat == 0 { &[A] } else { &[A, A] });
    balls.screen(seat)
}

fn verify(text: &str) -> Machine {
    let catalog = arcade_profemon::GAMES.iter().copied().collect();
    Replay::parse(text.as_bytes(), &catalog).unwrap().verify().unwrap()
}

#[test]
fn both_balls_open_on_campus() {
    let screens = [0, 1].map(|seat| first_push(setup(0, &[], &[]).unwrap(), seat));
    assert_eq!(screens, ["campus", "campus"]);
}

#[test]
fn a_roster_of_the_players_own_opens_on_capture() {
    let roster = own_roster();
    let from_file = setup(0, &[("roster", "club/staff.csv")], &[("staff.csv", roster.as_bytes())]);
    for setup in [from_file.unwrap(), with_imported_roster()] {
        assert_eq!([0, 1].map(|seat| first_push(setup.clone(), seat)), ["reader", "reader"]);
    }
}

#[test]
fn a_club_opens_on_campus_whatever_the_player_has_imported() {
    for local in [setup(0, &[], &[]).unwrap(), with_imported_roster()] {
        let mut at_club = local.at_club(Venue::Refereed(club::briefing(&Roster::default()).into()));
        at_club.load(&FileBundle::default()).unwrap();
        assert_eq!(first_push(at_club, 0), "campus");
    }
}

#[test]
fn the_picture_before_the_first_tick_has_the_cursor_on_the_opening_line() {
    for setup in [setup(0, &[], &[]).unwrap(), with_imported_roster()] {
        let mut unstarted = Machine::new(setup.clone());
        unstarted.draw();
        let picture = unstarted.devices(0).screen.unwrap().pixel_hash();
        assert_eq!(picture, Balls::of(setup).display(0).pixel_hash());
    }
}

#[test]
fn replays_under_older_rules_still_open_on_capture() {
    let rules_1 = verify(include_str!("../../../../crates/arcade/samples/profemon-v1.replay"));
    assert_eq!(rules_1.summary()["beaten"], 1);
    let rules_2 = verify(RULES_2_REPLAY).summary();
    assert_eq!([0, 1].map(|seat| &rules_2["players"][seat]["screen"]), ["reader", "reader"]);
}
