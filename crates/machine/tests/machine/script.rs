use arcade_devices::{InputEvent, Seat};
use arcade_machine::Script;

use super::*;

const CLEAN: &str = "0 a down\n2 a up\n2 p2.left down\n";

#[track_caller]
fn check_refused(text: &str, expected: &str) {
    let message = Script::parse(text.as_bytes()).unwrap_err().to_string();
    assert!(message.starts_with(expected), "{message}");
}

#[test]
fn a_tick_sees_the_events_stamped_with_it() {
    let text = format!("{CLEAN}1 card 0A 1B 2C 3D\n1 p3.mic 700");
    let mut player = Script::parse(text.as_bytes()).unwrap().play();
    assert_eq!(player.next_input(), TickInput::holding([Button::A]));
    let events =
        [(Seat(0), InputEvent::Card("0A 1B 2C 3D".into())), (Seat(2), InputEvent::Mic(700))];
    assert_eq!(player.next_input().events, events);
    let seats = player.next_input().seats;
    assert!(seats[0].held.is_empty() && seats[1].held.contains(Button::Left));
    assert_eq!(seats.map(|seat| seat.present), [true, true, true, false]);
}

#[test]
fn down_and_up_on_one_tick_is_a_tap() {
    let mut player = Script::parse(b"0 b down\n0 b up").unwrap().play();
    assert_eq!(player.next_input(), TickInput::holding([Button::B]));
    assert_eq!(player.next_input(), TickInput::holding([]));
}

#[test]
fn files_as_people_and_spreadsheets_save_them_read_like_the_clean_one() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace(' ', "\t").to_uppercase().into_bytes(),
        format!("\u{feff}Tick;Button;State\n;;\n{}", CLEAN.replace(' ', ";")).into_bytes(),
        b"# caf\xe9\n\n 2 a up # late\n\"0\",\"p1.a\",\"down\"\n2  p2.left  down".to_vec(),
        utf16,
    ] {
        assert_eq!(Script::parse(&variant).unwrap(), Script::parse(CLEAN.as_bytes()).unwrap());
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    check_refused(
        "# note\n\n5 lfet down",
        r#"line 3: unknown button "lfet"; did you mean "left"?"#,
    );
    check_refused("1 a down\r\n-5 a down", r#"line 2: "-5" is not a tick"#);
    check_refused("99999999999 a down", r#"line 1: "99999999999" is not a tick"#);
    check_refused("My inputs\n1 a down", r#"line 1: "My" is not a tick"#);
    check_refused("5", "line 1: nothing follows the tick");
    check_refused("5 a", r#"line 1: "a" needs "down" or "up" after it"#);
    check_refused("5 a down now", r#"line 1: "a" needs "down" or "up" after it, not "down now""#);
    check_refused("5 p5.a down", r#"line 1: unknown seat "p5""#);
    check_refused("5 mic loud", r#"line 1: "mic" needs a whole level"#);
    check_refused("5 card", r#"line 1: "card" needs a UID"#);
}
