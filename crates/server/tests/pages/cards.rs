//! Printed cards, and capturing from them.

use serde_json::json;

use crate::http::HOME;
use crate::support::Club;

#[test]
fn a_card_captures_once_by_post_and_leaves_the_arcade_signed_in() {
    let club = Club::start();
    let sheet = club.act("cards", json!({ "home": "https://club.example.org/arcade?x#y" })).ok();
    let (code, mut pip) = (&club.codes()[0], club.join("Pip"));
    assert_eq!(sheet["cards"][0]["link"], format!("{HOME}card?code={code}"));
    assert!(!sheet.to_string().contains("0A 1B 2C 3D"));
    pip.enter("profemon");

    assert_eq!(club.get(&format!("api/cards/{code}")).ok()["name"], "Ada Loopwright");
    assert!(club.file("captures.csv").rows().is_empty());
    for is_new in [true, false] {
        let answer = club.capture(code, json!({ "token": pip.token })).ok();
        assert_eq!(answer, json!({ "player": "Pip", "token": null, "is_new": is_new }));
        assert_eq!(pip.told("progress")["captures"][0]["place"], "Printed card");
    }
    let [row] = &club.file("captures.csv").rows()[..] else { panic!() };
    assert_eq!([&row["card"], &row["source"], &row["latitude"]], ["0A 1B 2C 3D", "code", ""]);
}

#[test]
fn a_stranger_joins_and_captures_in_one_step_or_does_neither() {
    let club = Club::start();
    club.act("set", json!({ "join_code": "Owl" })).ok();
    let code = &club.codes()[1];
    assert_eq!(club.get(&format!("api/cards/{code}")).ok()["needs_join_code"], true);
    let claim = |latitude: f64| json!({ "name": "=1;@2", "join_code": "owl", "location": { "latitude": latitude, "longitude": -70.6 } });
    club.capture(code, json!({ "name": "Pip" })).is_refused(400, "join code");
    club.capture(code, json!({ "join_code": "owl" })).is_refused(400, "at least one");
    club.capture(code, claim(91.0)).is_refused(400, "not on Earth");
    club.capture("NOTACODE", claim(0.0)).is_refused(404, "revoked");
    assert_eq!(club.overview()["players"], json!([]));

    club.sign_in(club.capture(code, claim(-33.4)).ok()["token"].as_str().unwrap());
    let row = &club.file("captures.csv").rows()[0];
    assert_eq!(
        [&row["player"], &row["latitude"], &row["longitude"]],
        ["'=1;'@2", "-33.4", "-70.6"]
    );
    assert!(!club.board().to_string().contains("-70.6"));
}

#[test]
fn revoked_codes_stop_working_and_are_replaced() {
    let club = Club::start();
    let first = club.codes();
    club.act("revoke_code", json!({ "code": first[0] })).ok();
    club.act("revoke_code", json!({ "code": first[0] })).is_refused(400, "revoked already");
    club.get(&format!("api/cards/{}", first[0])).is_refused(404, "revoked");
    let second = club.codes();
    assert!(first[0] != second[0] && first[1..] == second[1..]);

    club.act("revoke_all_codes", json!({})).ok();
    assert!(club.codes().iter().all(|code| !second.contains(code)));
    club.capture(&second[1], json!({ "name": "Pip" })).is_refused(404, "revoked");
    club.capture(&club.codes()[1], json!({ "name": "Pip" })).ok();
}
