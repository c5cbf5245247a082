//! Rooms and real-time matches, played through real clients.

use arcade_devices::{Button, Buttons};
use arcade_online::protocol::Presence;
use serde_json::json;

use crate::steps::ready;
use crate::support::Club;
use crate::visitor::{Visitor, arrive, frame, game, until, until_all};

pub fn gather<const N: usize>(club: &Club, id: &str, names: [&str; N]) -> [Visitor; N] {
    let mut all = arrive(club, names);
    all[0].client.play(game(id));
    until(&mut all, |all| all[0].client.room().is_some());
    let code = all[0].client.room().unwrap().code.to_lowercase();
    for who in 1..N {
        all[who].client.join_room(&format!(" {code} "));
        until(&mut all, |all| all[0].client.room().unwrap().seats.len() > who);
    }
    all
}

#[track_caller]
pub fn start(all: &mut [Visitor]) {
    let options = all[0].client.room().unwrap().options.clone();
    until_all(all, |it| {
        it.client.room().is_some_and(|room| room.options == options && room.obstacle().is_none())
    });
    all[0].client.start_match();
    until_all(all, |visitor| visitor.client.is_in_match());
}

#[track_caller]
pub fn play_ticks(all: &mut [Visitor], ticks: u32) -> u32 {
    until_all(all, |visitor| visitor.machine.is_some());
    let latest = all.iter().filter_map(|it| Some(it.machine.as_ref()?.ticks())).max().unwrap();
    until_all(all, |it| {
        it.machine.as_ref().is_some_and(|machine| machine.ticks() >= latest + ticks)
    });
    latest + ticks
}

/// Checks that all players reach the same state. They run about and then stand still, so that every
/// predicted input is right by the tick that is compared.
#[track_caller]
fn play_in_step(all: &mut [Visitor]) {
    for (visitor, way) in all.iter_mut().zip([Button::Left, Button::Right, Button::Left]) {
        visitor.held = [way, Button::A].into_iter().collect();
    }
    play_ticks(all, 30);
    all.iter_mut().for_each(|visitor| visitor.held = Buttons::default());
    let tick = play_ticks(all, 50);
    for visitor in &*all {
        assert_eq!(visitor.hashes[&tick], all[0].hashes[&tick]);
        assert_eq!(visitor.problems, [""; 0]);
    }
}

fn press(all: &mut [Visitor], who: usize, button: Button) {
    all[who].held = [button].into_iter().collect();
    play_ticks(all, 4);
    all[who].held = Buttons::default();
    play_ticks(all, 20);
}

fn three_in_a_match(club: &Club) -> [Visitor; 3] {
    let mut all = gather(club, "loser-corps", ["Ada", "Bob", "Cat"]);
    start(&mut all);
    play_in_step(&mut all);
    all
}

#[test]
fn an_invitation_leads_to_the_room_and_its_options_to_the_match() {
    let club = Club::start();
    let all = &mut arrive(&club, ["Ada", "Bob"]);
    // Play another game first, to check that it leaves nothing behind.
    all[1].client.play(game("simon"));
    all[0].client.play(game("loser-corps"));
    all[0].client.invite(all[1].id(), game("loser-corps"));
    until(all, |all| all[1].was_told("Ada invites you to Loser Corps"));
    let code = all[1].client.invitations()[0].room.clone().unwrap();
    all[1].client.join_room(&code);
    until_all(all, |visitor| {
        visitor.client.room().is_some_and(|room| room.seats.len() == 2 && room.obstacle().is_none())
    });
    assert_eq!(all.each_ref().map(|visitor| visitor.client.is_host()), [true, false]);
    all[0].client.set_option("map", "glacier");
    until(all, |all| !all[1].client.room().unwrap().options.is_empty());
    start(all);
    play_in_step(all);
    assert!(all[1].summary()["map"].to_string().contains("glacier"));
    until(all, |all| {
        matches!(all[0].client.pings()[..], [(1, "Bob", Some(_))]) && all[0].client.ping().is_some()
    });
}

#[test]
fn a_match_does_not_start_with_another_version() {
    let club = Club::start();
    let (all, mut eve) = (&mut gather(&club, "t3/tic-tac", ["Ada"]), club.join("Eve"));
    eve.send(json!({ "type": "join_room", "code": all[0].client.room().unwrap().code }));
    eve.send(ready("other"));
    until_all(all, |it| {
        it.client.room().unwrap().obstacle().is_some_and(|why| why.contains("Eve has version 1"))
    });
    all[0].client.start_match();
    until_all(all, |visitor| !visitor.problems.is_empty() && visitor.machine.is_none());
}

#[test]
fn in_tic_tac_only_the_movers_buttons_count() {
    let club = Club::start();
    let all = &mut gather(&club, "t3/tic-tac", ["Ada", "Bob"]);
    start(all);
    play_ticks(all, 20);
    for (who, marks) in [(1, [0, 0]), (0, [1, 0]), (0, [1, 0]), (1, [1, 1])] {
        press(all, who, Button::A);
        for visitor in &*all {
            let board = &visitor.summary()["board"];
            assert_eq!(
                [1, 2].map(|mark| board
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter(|&cell| cell == mark)
                    .count()),
                marks
            );
        }
    }
    all[1].client.leave();
    until(all, |all| all[0].machine.is_none());
    assert_eq!(all[0].client.room().unwrap().seats.len(), 1);
    assert!(all[0].was_told("The match has ended") && !all[0].was_told("goes on"));
}

#[test]
fn a_match_resumes_after_a_cut_a_reload_and_a_hidden_tab() {
    let club = Club::start();
    let all = &mut three_in_a_match(&club);
    all[1].line.cut();
    until(all, |all| all[0].is_held_up("Bob has lost the connection") && all[1].is_held_up("lost"));
    all[1].line.mend(&club);
    play_in_step(all);
    assert_eq!(all[0].client.room().unwrap().leg, Some(1));

    let before = all[1].machine.as_ref().unwrap().ticks();
    all[0].reload();
    until_all(all, |visitor| visitor.client.room().is_some_and(|room| room.leg == Some(2)));
    assert!(all[0].machine.as_ref().unwrap().ticks() + 20 > before);
    play_in_step(all);

    all[2].client.presence().set(Presence::Hidden);
    all[2].is_hidden = true;
    until_all(all, |visitor| visitor.is_held_up("Cat has switched to another tab"));
    (0..100).for_each(|_| frame(all));
    all[2].client.presence().set(Presence::Here);
    all[2].is_hidden = false;
    play_in_step(all);
    until_all(all, |visitor| visitor.client.hold_up().is_none());
}

#[test]
fn a_tab_hidden_for_one_or_five_seconds_is_waited_for_and_for_sixty_is_not() {
    let club = Club::start();
    let all = &mut three_in_a_match(&club);
    for seconds in [1, 5, 60] {
        all[2].client.presence().set(Presence::Hidden);
        all[2].is_hidden = true;
        until(all, |all| all[0].is_held_up("Cat has switched to another tab"));
        for _ in 0..seconds {
            club.skip_seconds(1);
            (0..12).for_each(|_| frame(all));
        }
        if seconds < 60 {
            all[2].client.presence().set(Presence::Here);
            all[2].is_hidden = false;
            play_in_step(all);
        }
    }
    until(all, |all| all[0].was_told("Cat was away for too long"));
    play_in_step(&mut all[..2]);
}

#[test]
fn a_player_who_comes_from_another_game_starts_in_the_hosts_state() {
    let club = Club::start();
    let all = &mut arrive(&club, ["Ada", "Bob"]);
    all[1].client.play(game("simon"));
    until(all, |all| all[1].machine.as_ref().is_some_and(|machine| machine.ticks() > 30));
    all[0].client.play(game("loser-corps"));
    until(all, |all| all[0].client.room().is_some());
    let code = all[0].client.room().unwrap().code.clone();
    all[1].client.join_room(&code);
    until(all, |all| all[0].client.room().unwrap().seats.len() == 2);
    all[1].hashes.clear();
    start(all);
    play_ticks(all, 20);
    assert!((1..20).all(|tick| all[0].hashes[&tick] == all[1].hashes[&tick]));
}

#[test]
fn after_a_long_gap_the_match_goes_on_without_that_player() {
    let club = Club::start();
    let all = &mut three_in_a_match(&club);
    all[2].is_hidden = true;
    until_all(all, |visitor| visitor.is_held_up("Cat is not answering"));
    // Skip time in small steps, so that the club hears from the other players between them.
    until(all, |all| {
        club.skip_seconds(3);
        (0..25).for_each(|_| frame(all));
        all[0].was_told("Cat was away for too long")
    });
    until_all(all, |visitor| visitor.client.room().unwrap().leg == Some(2));
    play_in_step(&mut all[..2]);
    assert_eq!(all[0].summary()["players"].as_array().unwrap().len(), 2);
    all[2].is_hidden = false;
    until(all, |all| all[2].was_told("lost your seat") && all[2].machine.is_none());
    assert!(all[2].client.room().is_none());
}

#[test]
fn a_match_outlasts_its_host_and_ends_in_the_room_for_another() {
    let club = Club::start();
    let all = &mut three_in_a_match(&club);
    all[0].client.leave();
    let rest = &mut all[1..];
    until_all(rest, |it| it.was_told("Ada has left") && it.client.room().unwrap().leg == Some(2));
    play_in_step(rest);
    rest[0].client.end_match();
    until_all(rest, |visitor| visitor.machine.is_none());
    start(rest);
    play_in_step(rest);
    // Quitting from the game's own pause menu ends it too.
    [Button::Start, Button::Up].into_iter().for_each(|button| press(rest, 1, button));
    rest[1].held = [Button::A].into_iter().collect();
    until_all(rest, |it| {
        it.machine.is_none() && it.client.room().is_some_and(|room| room.leg.is_none())
    });
}

#[test]
fn a_restart_of_the_club_ends_a_match_and_says_so() {
    let club = Club::start();
    let all = &mut three_in_a_match(&club);
    all.iter().for_each(|visitor| visitor.line.cut());
    let club = club.restart();
    all.iter().for_each(|visitor| visitor.line.mend(&club));
    until_all(all, |visitor| {
        visitor.was_told("no longer in that room") && visitor.machine.is_none()
    });
}

#[test]
fn the_hosts_own_level_reaches_those_who_are_there_come_later_or_reload() {
    const LEVEL: &str =
        "(version: 1, title: \"Mine\", arena: true, rows: [\"......\", \"@....@\", \"######\"])";
    let club = Club::start();
    let all = &mut arrive(&club, ["Ada", "Bob", "Cat"]);
    all[0].client.play(game("loser-corps"));
    until(all, |all| all[0].client.room().is_some());
    let code = all[0].client.room().unwrap().code.clone();
    all[1].client.join_room(&code);
    until(all, |all| all[1].client.room().is_some());
    all[0].client.share_level(LEVEL).unwrap();
    until(all, |all| all[1].client.level_title() == Some("Mine"));
    all[2].client.join_room(&code);
    until(all, |all| all[0].client.room().unwrap().seats.len() == 3);
    start(all);
    play_in_step(all);
    all[1].reload();
    until_all(all, |it| it.client.room().is_some_and(|room| room.leg == Some(2)));
    play_in_step(all);
    assert!(all.iter().all(|it| it.machine.as_ref().unwrap().level().unwrap().text == LEVEL));

    all[0].client.end_match();
    until_all(all, |visitor| visitor.machine.is_none());
    all[0].client.withdraw_level();
    start(all);
    play_in_step(all);
    assert_eq!(all[2].summary()["map"], "courtyard");
}

#[test]
fn nobody_gets_ready_for_a_level_that_cannot_be_played() {
    let club = Club::start();
    let all = &mut gather(&club, "loser-corps", ["Ada", "Bob"]);
    all[0].client.share_level("(version: 1, rows: [\"...\"])").unwrap();
    until_all(all, |visitor| visitor.problems.iter().any(|it| it.contains("there is no @")));
    assert_eq!(all[1].client.room().unwrap().obstacle().unwrap(), "Ada is not ready yet.");
}

#[test]
fn only_the_host_shares_a_level_and_only_within_the_limit() {
    let club = Club::start();
    let mut players = [club.join("Ada"), club.join("Bob")];
    crate::steps::gather(&mut players);
    let share = |bytes| json!({ "type": "share_level", "level": "x".repeat(bytes) });
    players[1].is_denied(share(1), "Only the room's host");
    players[0].is_denied(share(60_001), "at most 60000 bytes");
    players[0].send(share(60_000));
    assert_eq!(players[1].wait_for("level")["level"].as_str().unwrap().len(), 60_000);
}
