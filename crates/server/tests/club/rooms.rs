//! Rooms, as the server keeps them.

use serde_json::json;

use crate::steps::{gather, ready, start_match};
use crate::support::Club;

#[test]
fn only_the_host_starts_and_only_with_equal_builds() {
    let club = Club::start();
    let mut players = ["Ada", "Bob"].map(|name| club.join(name));
    let (code, start) = (gather(&mut players), json!({ "type": "start" }));
    let [ada, bob] = &mut players;
    club.join("Eve").is_denied(json!({ "type": "join_room", "code": code }), "full");
    bob.is_denied(start.clone(), "host");
    bob.is_denied(json!({ "type": "set_options", "options": {} }), "host");
    bob.send(ready("other"));
    bob.settle();
    ada.is_denied(start.clone(), "Bob's copy of the game differs");
    bob.send(ready("same"));
    bob.settle();
    let _second_device = club.sign_in(&bob.token);
    ada.is_denied(start, "Bob is not ready");
}

#[test]
fn a_waiting_seat_is_given_up_after_a_while_and_the_next_player_hosts() {
    let club = Club::start();
    let mut players = ["Ada", "Bob"].map(|name| club.join(name));
    gather(&mut players);
    let [ada, mut bob] = players;
    drop(ada);
    bob.wait_until("Ada gone", |it| (it["room"]["seats"][0]["presence"] == "gone").then_some(()));
    club.skip_seconds(91);
    bob.wait_until("Bob first", |it| (it["room"]["seats"][0]["name"] == "Bob").then_some(()));
}

#[test]
fn a_match_ends_when_nobody_has_its_state() {
    let club = Club::start();
    let mut players = ["Ada", "Bob"].map(|name| club.join(name));
    start_match(&mut players);
    players.iter_mut().for_each(|player| player.send(json!({ "type": "rejoin", "leg": 1 })));
    players[0].wait_until("the end", |it| it["room"].get("leg")?.as_null());
}
