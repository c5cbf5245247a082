use super::*;

#[test]
fn either_players_challenge_starts_both_rings_on_the_same_sequence() {
    for (challenger, sequence) in [(0, "growing"), (1, "fresh")] {
        let mut simon = Simon::with(5, &[("sequence", sequence)]);
        simon.tap(&[challenger], Button::B);
        assert_eq!(simon.machine.caption().players, 2);
        simon.pass(&[0, 1], 1..=10);
        assert_eq!([0, 1].map(|seat| simon.state(seat, "phase")), ["won", "won"]);
        assert_eq!(simon.machine.summary()["winner"], 0, "a tie");
    }
}

#[test]
fn a_busy_ring_cannot_be_challenged() {
    let mut simon = Simon::new(5);
    simon.tap(&[0], Button::A);
    simon.pass(&[0], 1..=1);
    simon.tap(&[1], Button::B);
    assert_eq!((simon.state(0, "level"), simon.state(1, "phase")), (1.into(), "idle".into()));
}

#[test]
fn the_higher_level_wins_though_slower_and_only_the_winner_screams() {
    let mut simon = Simon::new(6);
    simon.tap(&[0], Button::B);
    simon.pass(&[0, 1], 1..=1);
    let digits = simon.watch(0, 2);
    simon.tap(&[0], Button::Digit0);
    simon.wait(400);
    assert_eq!(simon.state(0, "phase"), "waiting");
    digits.iter().for_each(|&digit| simon.tap(&[1], Button::DIGITS[digit]));
    simon.watch(1, 3);
    simon.tap(&[1], Button::Digit0);
    simon.wait_for(1, "ask");
    assert_eq!(simon.machine.summary()["winner"], 2);
    assert_eq!((simon.state(0, "phase"), simon.state(0, "record")), ("idle".into(), false.into()));
}

#[test]
fn on_equal_levels_the_quicker_wins_and_playing_alone_puts_the_other_ring_away() {
    let mut simon = Simon::new(7);
    simon.tap(&[1], Button::B);
    simon.pass(&[0, 1], 1..=2);
    simon.watch(0, 3);
    simon.tap(&[0], Button::Digit0);
    simon.tap(&[1], Button::Digit0);
    simon.wait_for(0, "ask");
    assert_eq!(simon.machine.summary()["winner"], 1);
    simon.stay_quiet();
    simon.tap(&[0], Button::A);
    assert_eq!(simon.machine.caption().players, 1);
}
