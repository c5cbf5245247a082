//! The lobby's rooms and invitations, and watching a match.

use arcade_devices::Button;
use serde_json::json;

use crate::matches::{gather, play_ticks, start};
use crate::steps::{card, start_match};
use crate::support::Club;
use crate::visitor::{Visitor, arrive, game, until, until_all};

/// Starts a match between Ada and Bob, in which they run about. Returns them with Cleo, who has
/// arrived since, and the room's code.
fn match_and_latecomer(club: &Club) -> (Vec<Visitor>, String) {
    let mut all = Vec::from(gather(club, "loser-corps", ["Ada", "Bob"]));
    start(&mut all);
    all[0].held = [Button::Right, Button::B].into_iter().collect();
    all[1].held = [Button::Left, Button::A].into_iter().collect();
    play_ticks(&mut all, 200);
    all.iter_mut().for_each(|player| player.held = Default::default());
    all.push(Visitor::new(club, "Cleo"));
    until(&mut all, |all| all[2].client.rooms().first().is_some_and(|room| room.is_in_match));
    assert_eq!(all[2].client.rooms()[0].players, ["Ada", "Bob"]);
    let code = all[2].client.rooms()[0].code.clone();
    (all, code)
}

/// Waits until the watcher has shown a tick that is yet to be played, and checks its state.
#[track_caller]
fn check_in_step(all: &mut [Visitor]) {
    until(all, |all| all.iter().all(|it| it.machine.is_some() && it.client.hold_up().is_none()));
    let future = all[0].machine.as_ref().unwrap().ticks() + 30;
    let common_tick = |all: &[Visitor]| {
        all[2]
            .hashes
            .range(future..)
            .map(|(&tick, _)| tick)
            .find(|tick| all[0].hashes.contains_key(tick))
    };
    until(all, |all| common_tick(all).is_some());
    let tick = common_tick(all).unwrap();
    assert_eq!(all[2].hashes[&tick], all[0].hashes[&tick]);
}

#[test]
fn a_match_is_watched_from_its_middle_and_through_a_reload_and_a_lost_connection() {
    let club = Club::start();
    let (mut all, code) = match_and_latecomer(&club);
    all[2].client.watch(&code);
    check_in_step(&mut all);
    until(&mut all, |all| all[1].client.room().unwrap().watchers == 1);

    all[0].reload();
    until(&mut all, |all| all[2].client.watched_room().is_some_and(|room| room.leg == Some(2)));
    check_in_step(&mut all);
    all[2].line.cut();
    until(&mut all, |all| all[1].client.room().unwrap().watchers == 0);
    all[2].line.mend(&club);
    until(&mut all, |all| all[1].client.room().unwrap().watchers == 1);
    check_in_step(&mut all);

    all[0].client.end_match();
    until(&mut all, |all| all[2].was_told("The match has ended"));
    assert!(
        all[2].machine.is_none() && all[2].client.room().is_none() && all[2].problems.is_empty()
    );
}

#[test]
fn a_latecomer_watches_and_has_a_seat_in_the_next_match() {
    let club = Club::start();
    let (mut all, code) = match_and_latecomer(&club);
    all[2].client.join_or_watch(&code);
    until(&mut all, |all| all[2].client.is_waiting_for_seat());
    all[0].client.end_match();
    until_all(&mut all, |it| it.client.room().is_some_and(|room| room.seats.len() == 3));
}

#[test]
fn only_a_rooms_host_feeds_its_watchers_and_is_not_asked_too_often() {
    let club = Club::start();
    let mut players = ["Ada", "Bob"].map(|name| club.join(name));
    start_match(&mut players);
    let [ada, bob] = &mut players;
    let code = ada.heard.last().unwrap()["room"]["code"].clone();
    let mut cleo = club.join("Cleo");
    let started = std::time::Instant::now();
    (0..30).for_each(|_| cleo.send(json!({ "type": "watch_room", "code": code })));
    cleo.settle();
    ada.wait_for("send_inputs");
    for (player, inputs) in [(&mut *bob, "forged"), (&mut *ada, "real")] {
        player.send(json!({ "type": "inputs", "leg": 1, "from": 0, "inputs": inputs }));
        player.settle();
    }
    assert_eq!(cleo.wait_for("inputs")["inputs"], "real");
    let count =
        |kind: &str| ada.heard.iter().filter(|message| message["type"] == kind).count() as u64;
    assert!(count("send_inputs") <= 1 + started.elapsed().as_secs() / 2);
    assert!(count("room") < 20);
}

#[test]
fn a_watcher_is_told_when_the_host_never_sends_the_match() {
    let club = Club::start();
    let mut players = ["Ada", "Bob"].map(|name| club.join(name));
    start_match(&mut players);
    let mut cleo = club.join("Cleo");
    cleo.send(
        json!({ "type": "watch_room", "code": players[0].heard.last().unwrap()["room"]["code"] }),
    );
    for _ in 0..15 {
        players[0].wait_for("send_inputs");
        for player in &mut players {
            player.send(json!({ "type": "relay", "leg": 1, "packets": [] }));
            player.settle();
        }
        club.skip_seconds(2);
    }
    cleo.hears_news("its host does not send it");
}

#[test]
fn a_hosts_own_level_never_reaches_someone_who_came_from_the_lobby() {
    let club = Club::start();
    let mut all = arrive(&club, ["Ada", "Bob"]);
    let loser_corps = game("loser-corps");
    let level = loser_corps.levels.unwrap().starter;
    all[0].client.play(loser_corps);
    until(&mut all, |all| all[0].client.room().is_some() && all[1].client.rooms().len() == 1);
    let code = all[1].client.rooms()[0].code.clone();
    all[1].client.join_listed(&code);
    until(&mut all, |all| all[0].client.room().unwrap().seats.len() == 2);
    all[0].client.share_level(level).unwrap();
    until(&mut all, |all| all[0].problems.concat().contains("Bob came in from the lobby"));
    assert_eq!([all[0].client.level_title(), all[1].client.level_title()], [None, None]);

    all[1].client.leave();
    until(&mut all, |all| all[0].client.room().unwrap().seats.len() == 1);
    all[0].client.share_level(level).unwrap();
    until(&mut all, |all| all[1].client.rooms().is_empty());
    all[1].client.join_listed(&code);
    until(&mut all, |all| all[1].problems.concat().contains("only those who have its code"));
}

#[test]
fn only_the_host_sends_a_player_away_and_they_stay_out_until_invited() {
    let club = Club::start();
    let mut players = ["Ada", "Bob"].map(|name| club.join(name));
    let join = json!({ "type": "join_room", "code": crate::steps::gather(&mut players) });
    let [ada, bob] = &mut players;
    bob.is_denied(json!({ "type": "send_away", "player": ada.id }), "host");
    ada.send(json!({ "type": "send_away", "player": bob.id }));
    bob.hears_news("has sent you away");
    bob.is_denied(join.clone(), "has sent you away");
    let game = ada.heard.iter().find_map(|it| it["room"].get("game").cloned());
    ada.send(json!({ "type": "invite", "player": bob.id, "game": game }));
    bob.wait_for("invited");
    bob.send(join);
    assert_eq!(bob.wait_for("room")["room"]["seats"][1]["name"], "Bob");
}

#[test]
fn an_invitation_can_be_declined_and_goes_when_its_room_closes() {
    let club = Club::start();
    let mut all = arrive(&club, ["Ada", "Bob"]);
    let tic_tac = game("t3/tic-tac");
    all[0].client.play(tic_tac);
    let invite = |all: &mut [Visitor]| {
        all[0].client.invite(all[1].id(), tic_tac);
        until(all, |all| all[1].client.invitations().len() == 1);
    };
    invite(&mut all);
    let invitation = all[1].client.invitations()[0].clone();
    all[1].client.decline(&invitation);
    assert_eq!(all[1].client.invitations(), []);
    invite(&mut all);
    all[0].client.leave();
    until(&mut all, |all| all[1].client.invitations().is_empty());
}

#[test]
fn accepting_an_invitation_to_profemon_pairs_the_two_once_both_have_a_professor() {
    let club = Club::start();
    let mut all = arrive(&club, ["Ada", "Bob"]);
    let profemon = game("profemon");
    let invite_and_accept = |all: &mut [Visitor]| {
        all[0].client.play(profemon);
        all[0].client.invite(all[1].id(), profemon);
        until(all, |all| !all[1].client.invitations().is_empty());
        let invitation = all[1].client.invitations()[0].clone();
        all[1].client.accept(&invitation);
    };
    invite_and_accept(&mut all);
    until_all(&mut all, |it| it.was_told("Bob must first capture a professor"));
    all.iter_mut().for_each(|player| player.card = Some(card(0)));
    until_all(&mut all, |it| it.own()["screen"] == "captured");
    all[1].client.leave();
    invite_and_accept(&mut all);
    until_all(&mut all, |it| it.own()["screen"] == "selection");
}

#[test]
fn nobody_is_paired_with_a_player_who_has_not_invited_them() {
    let club = Club::start();
    let (ada, mut eve) = (club.trainer("Ada", 0), club.trainer("Eve", 1));
    eve.is_denied(json!({ "type": "accept_invitation", "player": ada.id }), "no longer waiting");
}
