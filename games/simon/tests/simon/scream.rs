use arcade_machine::Wanted;
use serde_json::json;

use super::*;

fn record() -> Simon {
    let mut simon = Simon::new(0);
    simon.reach(1, 0);
    simon
}

fn wants_mic(simon: &Simon) -> bool {
    simon.machine.caption().seats[0].wanted == Wanted::Mic
}

#[test]
fn the_microphone_is_wanted_only_from_the_players_yes_until_five_seconds_of_sound() {
    let mut simon = record();
    assert!(simon.state(0, "phase") == "ask" && !wants_mic(&simon));
    simon.tap(&[0], Button::A);
    simon.wait(500);
    for tick in 0..300 {
        assert!(wants_mic(&simon));
        simon.event(InputEvent::Mic(if tick == 299 { 41_000 } else { 900 }));
        assert_eq!(simon.machine.devices(0).tone().pitch_hz(), 0);
    }
    simon.event(InputEvent::Mic(65_535));
    assert!(!wants_mic(&simon));
    let [game, scream] =
        &arcade_machine::read_log::<Value>(&simon.log.join("\n")).collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    assert_eq!(
        scream["scream"],
        json!({ "of": game["game"], "peak": 41000, "player": 1, "voice": "microphone" })
    );
}

#[test]
fn the_ring_is_a_meter_that_holds_its_peak() {
    let mut simon = record();
    simon.tap(&[0], Button::A);
    for (level, lit) in [(0, 0), (655, 1), (16_384, 5), (41_943, 8), (65_535, 10)] {
        simon.event(InputEvent::Mic(level));
        assert_eq!(simon.lit(0), lit, "{level}");
    }
    simon.wait(290);
    assert!(simon.lit(0) == 1 && simon.leds(0)[9] != Rgb::OFF);
}

#[test]
fn declining_or_having_no_microphone_leads_to_mashing_where_faster_is_louder() {
    let mash = |mut simon: Simon, pause: u32| {
        while simon.state(0, "phase") == "scream" {
            assert!(!wants_mic(&simon));
            simon.tap(&[0], Button::A);
            simon.event(InputEvent::Mic(65_535));
            simon.wait(pause);
        }
        simon.tap(&[0], Button::A);
        assert_eq!(simon.state(0, "phase"), "idle", "a late press starts no game");
        assert_eq!(simon.state(0, "scream")["voice"], json!("buttons"));
        simon.state(0, "scream")["peak"].as_u64().unwrap()
    };
    let (mut declined, mut missing) = (record(), record());
    declined.tap(&[0], Button::B);
    missing.tap(&[0], Button::A);
    missing.event(InputEvent::NoMic);
    let (slow, fast) = (mash(declined, 17), mash(missing, 3));
    assert!(6000 < slow && slow * 2 < fast && fast < 65_535, "{slow} {fast}");
}

#[test]
fn the_caption_blames_the_microphone_only_if_it_was_wanted_and_is_missing() {
    let status = |simon: &Simon| simon.machine.caption().seats[0].status.clone();
    let mut declined = record();
    declined.tap(&[0], Button::B);
    assert_eq!(status(&declined), "Mash the buttons! 5");

    let mut tired_of_waiting = record();
    tired_of_waiting.tap(&[0], Button::A);
    tired_of_waiting.tap(&[0], Button::B);
    assert_eq!(status(&tired_of_waiting), "Mash the buttons! 5");

    let mut missing = record();
    missing.tap(&[0], Button::A);
    missing.event(InputEvent::NoMic);
    assert_eq!(status(&missing), "No microphone, so mash the buttons! 5");

    let mut unplugged = record();
    unplugged.tap(&[0], Button::A);
    unplugged.event(InputEvent::Mic(900));
    unplugged.event(InputEvent::NoMic);
    assert_eq!(status(&unplugged), "No microphone, so mash the buttons! 5");
}

#[test]
fn the_sample_replays_keep_their_digests() {
    let catalog = arcade_simon::GAMES.iter().copied().collect();
    for sample in [
        include_str!("../../../../crates/arcade/samples/simon-v1.replay"),
        include_str!("../../../../crates/arcade/samples/simon-v2.replay"),
    ] {
        let replay = arcade_machine::Replay::parse(sample.as_bytes(), &catalog).unwrap();
        assert_eq!(replay.verify().unwrap().ticks(), replay.ticks());
    }
}
