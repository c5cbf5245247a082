use super::*;

#[test]
fn new_repeated_and_unknown_cards_each_get_their_own_answer() {
    let mut balls = Balls::of(setup(0, &[("place", "Room 101")], &[]).unwrap());
    balls.event(InputEvent::Time("2026-12-25T10:00:00+01:00".parse().unwrap()));
    balls.tap(0, &[Up, A]);
    balls.wait(120);
    assert_eq!(balls.scan(ADA), "captured");
    for spelling in ["0a:1b:2c:3d", "0a1b2c3d", "0A-1B-2C-3D", "0x0a 0x1b 0x2c 0x3d", "A 1B 2C 3D"]
    {
        assert_eq!(balls.scan(spelling), "repeated", "{spelling}");
        assert!(balls.shows(0, "Ada Loopwright Room 101 2026-12-25 10:00"));
    }
    for stranger in ["DE AD BE EF", "0A 1B 2C", "0169552957", "00 00 00 00", &"W".repeat(64)] {
        assert_eq!(balls.scan(stranger), "unknown", "{stranger}");
        assert!(balls.shows(0, stranger));
    }
    let capture =
        json!({ "name": "Ada Loopwright", "at": "2026-12-25T10:00:02+01:00", "place": "Room 101" });
    assert_eq!((&balls.machine.summary()["captures"], balls.journal.len()), (&json!([capture]), 1));
}

#[test]
fn uids_of_seven_and_ten_bytes_are_read_even_in_quick_succession() {
    let mut balls = Balls::new(0);
    for card in ["049daebfc0d1e2", "bf:c0:d1:e2:f3:04:15:26:37:48", ADA] {
        balls.event(InputEvent::Card(card.into()));
    }
    balls.wait(400);
    let captures = balls.machine.summary()["captures"].take();
    assert_eq!(
        [0, 1, 2].map(|it| &captures[it]["name"]),
        ["Mei Servolin", "Stella Parallax", "Ada Loopwright"]
    );
}

#[test]
fn the_joystick_alone_goes_from_an_empty_collection_through_the_campus_to_a_won_battle() {
    let mut balls = Balls::new(1);
    balls.tap(0, &[Down, Down, A]);
    assert!(balls.shows(0, "You need a Profemon to battle"));
    balls.tap(0, &[A, A]);
    for (way, steps) in [(Right, 3), (Up, 9)] {
        balls.hold(0, &[way], steps * 8);
    }
    assert_eq!(
        (&balls.state(0)["x"], &balls.state(0)["y"]),
        (&json!(17), &json!(9)),
        "the professor is in the way"
    );
    balls.tap(0, &[A]);
    balls.wait(70);
    assert!(balls.screen(0) == "captured" && balls.shows(0, "Imani Axiomba Quad blackboard"));
    balls.tap(0, &[A, Down]);
    balls.wait(8);
    balls.tap(0, &[A, Down, A, Down, Down, A, A, A, A]);
    assert!(balls.fight(Up));
    assert_eq!(balls.machine.summary()["beaten"], 1);
    balls.tap(0, &[A]);
    assert_eq!(balls.screen(0), "menu");
}

#[test]
fn a_held_direction_repeats_after_a_delay() {
    let mut balls = Balls::new(0);
    balls.tap(0, &[Down, A]);
    for (ticks, page) in [(24, "2/12"), (1, "3/12"), (7, "3/12"), (1, "4/12")] {
        balls.hold(0, &[Right], ticks);
        assert!(balls.shows(0, page), "{}", balls.display(0).frame_text());
    }
}

#[test]
fn the_journal_brings_back_captures_and_victories_by_card() {
    let sample = include_str!("../../samples/journal-v1.log");
    let summary = Balls::of(setup(0, &[("journal", sample)], &[]).unwrap()).machine.summary();
    let captures = json!([
        { "name": "Imani Axiomba", "at": "2026-12-24T09:00:00+01:00", "place": "Quad blackboard" },
        { "name": "Ada Loopwright", "at": null, "place": "Card reader" },
    ]);
    assert_eq!((&summary["captures"], &summary["beaten"]), (&captures, &json!(2)));

    let mut first = Balls::new(0);
    first.scan(BRUNO);
    let second = Balls::of(setup(0, &[("journal", &first.journal.join("\n"))], &[]).unwrap());
    assert_eq!(second.machine.summary()["captures"], first.machine.summary()["captures"]);
}

#[test]
fn a_card_is_read_on_every_screen_that_a_player_can_reach_alone() {
    for keys in [&[][..], &[Up, A], &[A], &[A, A], &[Down, A], &[Down, Down, A]] {
        let mut balls = Balls::new(0);
        balls.tap(0, keys);
        assert_eq!(balls.scan(ADA), "captured", "{keys:?}");
    }
}
