//! The club's tables of high scores.

use arcade_machine::{Replay, pack};
use serde_json::{Value, json};

use crate::http::column;
use crate::replays::{FOUR_ROUNDS, TWO_ROUNDS, record, repeat, repeat_with};
use crate::support::{Club, Player, catalog};

impl Player {
    /// Sends an offer, and returns whether it was accepted and what the club said.
    pub fn offer(&mut self, offer: Value) -> (bool, String) {
        self.send(offer);
        let verdict = self.wait_for("verdict");
        (verdict["is_accepted"] == true, verdict["text"].as_str().unwrap().into())
    }

    #[track_caller]
    pub fn check_replay(&mut self, replay: &str, is_accepted: bool, words: &str) {
        let verdict =
            self.offer(json!({ "type": "send_replay", "replay": pack(replay.as_bytes()) }));
        assert!(verdict.0 == is_accepted && verdict.1.contains(words), "{verdict:?}");
    }

    /// Fetches the replay of a row, and checks that it plays as it was recorded.
    pub fn replay_of(&mut self, row: &Value) -> Replay {
        self.send(json!({ "type": "get_replay", "row": row["id"] }));
        let packed = self.wait_for("replay")["replay"].clone();
        let replay = Replay::from_packed(packed.as_str().unwrap(), &catalog()).unwrap();
        replay.verify().unwrap();
        replay
    }
}

impl Club {
    /// Returns the tables as they are at once, without waiting for any cache to expire.
    pub fn tables(&self) -> Value {
        self.get("api/scores").ok()["tables"].clone()
    }
}

#[test]
fn a_table_has_each_members_best_at_once_and_after_a_restart() {
    let club = Club::start();
    let [mut ada, mut bob] = ["Ada", "<b>Bob</b>"].map(|name| club.join(name));
    assert_eq!(club.tables(), json!([]));
    ada.check_replay(&repeat(TWO_ROUNDS, ""), true, "Repeat: 2 is number 1");
    bob.check_replay(&repeat(FOUR_ROUNDS, ""), true, "Repeat: 4 is number 1");
    ada.check_replay(&repeat(FOUR_ROUNDS, ""), true, "Repeat: 4 is number 2");
    bob.check_replay(&repeat(TWO_ROUNDS, ""), true, "does not beat your 4");

    let tables = club.tables();
    assert_eq!(column(&tables, "game"), ["t3/repeat"]);
    assert_eq!(column(&tables[0]["rows"], "player"), ["<b>Bob</b>", "Ada"]);
    assert_eq!(column(&tables[0]["rows"], "score"), [4, 4]);
    ada.send(json!({ "type": "get_tables" }));
    assert_eq!(column(&ada.wait_for("tables")["tables"][0]["rows"], "player")[1], "Ada");
    assert_eq!(club.restart().tables(), tables);
}

#[test]
fn a_doctored_rewound_slowed_overlong_or_scoreless_replay_is_refused() {
    let club = Club::start();
    let mut ada = club.join("Ada");
    let honest = repeat(FOUR_ROUNDS, "");
    let with_ticks =
        |ticks: u32| honest.replace(&format!("ticks: {FOUR_ROUNDS}"), &format!("ticks: {ticks}"));
    for (replay, words) in [
        (honest.replace("\"943 up down\"", "\"943 down down\""), "edited or damaged"),
        (honest.replace("seed: 0", "seed: 1"), "edited or damaged"),
        (with_ticks(FOUR_ROUNDS + 1), "edited or damaged"),
        (repeat(FOUR_ROUNDS, "1090 rewound 7"), "rewound"),
        (repeat(FOUR_ROUNDS, "0 speed slowed\n1 speed full"), "slowed"),
        (with_ticks(60 * 60 * 60 + 1), "limit of 60 minutes"),
        (repeat(100, ""), "nobody scores"),
        (record("loser-corps", &[("map", "rink"), ("players", "2")], "", 100), "nobody scores"),
        (honest[..200].into(), "cannot be read"),
        (" ".repeat(9 << 20), "over 8 MiB"),
    ] {
        ada.check_replay(&replay, false, words);
    }
    let (is_accepted, text) =
        ada.offer(json!({ "type": "send_replay", "replay": "A".repeat(250_001) }));
    assert!(!is_accepted && text.contains("limit of 250000 bytes"), "{text}");
    assert_eq!(club.tables(), json!([]));
}

#[test]
fn a_built_in_level_has_a_table_of_times() {
    let club = Club::start();
    let run = include_str!("../../../../assets/loser_corps/runs/gatehouse.inputs");
    let replay = record("loser-corps", &[("map", "gatehouse")], run, 2000);
    club.join("Ada").check_replay(&replay, true, "The Gatehouse: 0:28.");
    let table = &club.tables()[0];
    assert_eq!(
        [&table["game"], &table["title"], &table["measure"]],
        ["loser-corps", "The Gatehouse", "ticks"]
    );
}

#[test]
fn the_titles_of_a_members_own_cartridges_reach_nobody_through_a_replay() {
    let club = Club::start();
    let shelf = r#"1 {"title":"Secret plans","frames":[]}"#;
    club.join("Ada").check_replay(&repeat_with(&[("cartridges", shelf)]), true, "number 1");
    let replay = club.join("Bob").replay_of(&club.tables()[0]["rows"][0]);
    assert!(!replay.to_text().unwrap().contains("Secret"));
}

#[test]
fn a_table_keeps_fifty_rows_and_the_owner_can_remove_one_or_its_member() {
    let club = Club::start();
    let [low, high] = [TWO_ROUNDS, FOUR_ROUNDS].map(|ticks| repeat(ticks, ""));
    for number in 1..=50 {
        club.join(&format!("P{number}")).check_replay(&low, true, &format!("number {number} "));
    }
    let mut ada = club.join("Ada");
    ada.check_replay(&low, true, "not among the club's best 50");
    ada.check_replay(&high, true, "number 1 ");
    let rows = club.tables()[0]["rows"].clone();
    assert_eq!(
        [&rows[0]["player"], &rows[49]["player"], &rows[50]],
        [&json!("Ada"), &json!("P49"), &Value::Null]
    );

    club.act("remove_score", json!({ "row": rows[1]["id"] })).ok();
    club.act("remove", json!({ "player": ada.id })).ok();
    assert_eq!(club.tables()[0]["rows"][0]["player"], "P2");
}
