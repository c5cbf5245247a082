use arcade_devices::{InputEvent, Seat};
use arcade_machine::{Machine, Recording, Replay, ReplayError};

use super::*;

fn record(ticks: u32) -> (String, Machine) {
    let mut setup = Setup::new(SPARKS, u64::MAX);
    setup.set("heat", "high").unwrap();
    let (mut machine, mut recording) = (Machine::new(setup.clone()), Recording::new(setup));
    let mut chance = Chance::new(2);
    for tick in 0..ticks {
        let mut input = random_input(&mut chance);
        if tick % 7 == 0 {
            input.events.push((Seat(tick as usize % 4), InputEvent::Card("0A 1B".into())));
            input.events.push((Seat(0), InputEvent::Mic(tick as u16)));
        }
        machine.step(&input);
        recording.push(&input, &machine);
    }
    (recording.replay().to_text().unwrap(), machine)
}

fn play(text: &str) -> Result<Machine, ReplayError> {
    Replay::parse(text.as_bytes(), &catalog())?.verify()
}

#[track_caller]
fn check_edit_refused(from: &str, to: &str, expected: &str) {
    let (text, _) = record(20);
    assert!(text.contains(from));
    let message = play(&text.replacen(from, to, 1)).err().unwrap().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_replay_ends_on_the_recorded_state() {
    for ticks in [0, 1, 300] {
        let (text, recorded) = record(ticks);
        assert_eq!(play(&text).unwrap().state_hash(), recorded.state_hash());
    }
}

#[test]
fn a_replay_cut_anywhere_says_that_it_is_cut_off() {
    let (text, _) = record(2);
    for length in 1..text.trim_end().len() {
        let message = play(&text[..length]).err().unwrap().to_string();
        assert!(message.contains("cut off"), "at {length}: {message}");
    }
    assert!(play("").err().unwrap().to_string().contains("empty"));
}

#[test]
fn an_edited_replay_is_refused_with_the_cause() {
    check_edit_refused("seed: 18446744073709551615", "seed: 1", "digest does not match");
    check_edit_refused("ticks: 20", "ticks: 19", "digest does not match");
    check_edit_refused("ticks: 20", "ticks: 4000000000", "over the limit");
    check_edit_refused("version: 1", "version: 3, novelty: [1]", "newer arcade");
    check_edit_refused("rules: 2", "rules: 3", "needs rules version 3");
    check_edit_refused("test/sparks", "test/sporks", r#"did you mean "test/sparks""#);
    check_edit_refused("\"high\"", "\"huge\"", r#"did you mean "high""#);
    check_edit_refused("0 mic 0", "0 mac 0", r#"number 2: unknown button "mac""#);
    check_edit_refused("seed: ", "seed: x", "line 5");
}

#[test]
fn an_old_replay_tells_the_game_its_rules() {
    let text = record(1).0.replace("rules: 2", "rules: 1");
    let (machine, _) = Replay::parse(text.as_bytes(), &catalog()).unwrap().start();
    assert_eq!(machine.summary()["rules"], 1);
}

#[test]
fn damage_never_panics_and_never_passes_for_another_run() {
    let (text, recorded) = record(5);
    let mut chance = Chance::new(3);
    for _ in 0..500 {
        let mut bytes = text.clone().into_bytes();
        bytes[chance.below(text.len() as u32) as usize] = chance.below(256) as u8;
        if let Ok(machine) = Replay::parse(&bytes, &catalog()).and_then(|replay| replay.verify()) {
            assert_eq!(machine.summary(), recorded.summary());
            assert_eq!(machine.devices(0).leds(), recorded.devices(0).leds());
        }
    }
    assert!(play(&format!("(version: 1, x: {}", "[".repeat(100_000))).is_err());
}
