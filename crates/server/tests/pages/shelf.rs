//! The club's shelf, from publishing to withdrawing.

use arcade_machine::{Recording, pack};
use serde_json::{Value, json};

use crate::http::column;
use crate::replays::{cartridge, level, record, run_through};
use crate::support::{Club, Player};

impl Player {
    #[track_caller]
    pub fn check_published(&mut self, game: &str, text: &str, is_accepted: bool, words: &str) {
        let verdict =
            self.offer(json!({ "type": "publish", "game": game, "work": pack(text.as_bytes()) }));
        assert!(verdict.0 == is_accepted && verdict.1.contains(words), "{verdict:?}");
    }

    #[track_caller]
    fn check_denied(&mut self, message: Value, words: &str) {
        self.send(message);
        let refusal = self.wait_for("refused");
        assert!(refusal["text"].as_str().unwrap().contains(words), "{refusal}");
    }
}

impl Club {
    /// Returns the version that was sent last, among those that wait for the owner.
    pub fn waiting_version(&self) -> Value {
        let first = self.overview()["shelf"][0].clone();
        assert_eq!(first["review"], "waiting");
        first["version"].clone()
    }

    /// Publishes a level and approves it. Returns its version.
    pub fn shelve(&self, author: &mut Player, level: &str) -> Value {
        author.check_published("loser-corps", level, true, "once the club's owner has approved it");
        let version = self.waiting_version();
        self.act("approve", json!({ "version": version })).ok();
        version
    }
}

/// The test club's cartridge game panics if it is started, so this also shows that it never is.
#[test]
fn nothing_unapproved_is_run_or_reaches_another_member() {
    let club = Club::start();
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| club.join(name));
    let work = cartridge("Secret game");
    let secret_level = level("Secret level", 3);
    let replay = Recording::new(work.setup().unwrap()).replay().to_text().unwrap();
    for (game, text, replay) in [
        ("cartridge", work.text(), replay),
        ("loser-corps", &secret_level, run_through(&secret_level, 0)),
    ] {
        ada.check_published(game, text, true, "is sent");
        let version = club.waiting_version();
        for is_declined in [false, true] {
            if is_declined {
                club.act("decline", json!({ "version": version })).ok();
            }
            ada.check_replay(&replay, false, "is not on the club's shelf");
            bob.check_denied(
                json!({ "type": "get_work", "version": version }),
                "not on the club's shelf",
            );
            let room =
                json!({ "type": "open_room", "game": game, "capacity": 2, "version": version });
            ada.check_denied(room, "not on the club's shelf");
        }
        let open = json!({ "action": "open_work", "version": version }).to_string();
        club.request("api/owner", Some(&bob.token), Some(open.as_bytes()))
            .is_refused(401, "owner's token");
    }
    let mut cleo = club.join("Cleo");
    cleo.check_denied(json!({ "type": "start" }), "not in a room");
    let seen = format!("{:?} {:?} {}", bob.heard, cleo.heard, club.board());
    assert!(!seen.contains("Secret"), "{seen}");
    let own = club.sign_in(&ada.token).wait_for("own_items");
    assert_eq!(column(&own["items"], "review"), ["declined"; 2]);
}

#[test]
fn an_update_waits_while_the_approved_version_stays_and_then_gets_a_new_table() {
    let club = Club::start();
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| club.join(name));
    let first = level("Dash", 3);
    let version = club.shelve(&mut ada, &first);
    let item = bob.wait_for("shelf")["items"][0].clone();
    assert_eq!([&item["title"], &item["author"]], ["Dash", "Ada"]);
    bob.check_replay(&run_through(&first, 30), true, "is number 1");
    ada.check_replay(&run_through(&first, 0), true, "is number 1");
    assert_eq!(column(&club.tables()[0]["rows"], "player"), ["Ada", "Bob"]);
    bob.check_published("loser-corps", &first, false, "another member has published it");
    // The same layout with other words is not what the owner has seen.
    bob.check_replay(&run_through(&level("Rude words", 3), 0), false, "not on the club's shelf");

    ada.check_published("loser-corps", &level("Dash", 4), true, "is sent");
    let seen_by_owner = club.waiting_version();
    ada.check_published("loser-corps", &level("dash", 5), true, "is sent");
    club.act("approve", json!({ "version": seen_by_owner }))
        .is_refused(400, "changed or withdrawn");
    bob.send(json!({ "type": "get_work", "version": version }));
    assert_eq!(bob.wait_for("work")["work"], pack(first.as_bytes()));
    assert_eq!(column(&club.tables(), "title"), ["Dash"]);

    club.act("approve", json!({ "version": club.waiting_version() })).ok();
    let items = bob.wait_for("shelf")["items"].clone();
    assert!(column(&items, "id") == [item["id"].clone()] && items[0]["version"] != version);
    assert_eq!(club.tables(), json!([]));
    assert_eq!(club.restart().join("Cleo").wait_for("shelf")["items"], items);
}

#[test]
fn a_cartridge_is_not_run_with_saved_data_which_could_stand_in_for_its_files() {
    let club = Club::start();
    let mut ada = club.join("Ada");
    let work = cartridge("Tug");
    ada.check_published("cartridge", work.text(), true, "is sent");
    club.act("approve", json!({ "version": club.waiting_version() })).ok();
    let replay = Recording::new(work.setup().unwrap()).replay().to_text().unwrap();
    for key in ["saved", "written"] {
        let with_data = replay.replace("settings: {", &format!("settings: {{ {key:?}: \"{{}}\","));
        ada.check_replay(&with_data, false, "starts with saved data");
    }
}

#[test]
fn a_time_is_kept_with_a_replay_of_just_its_own_attempt() {
    let club = Club::start();
    let mut ada = club.join("Ada");
    let text = level("Dash", 3);
    club.shelve(&mut ada, &text);
    // The pause menu's second line starts the level again.
    let inputs =
        "400 start down\n401 start up\n410 down down\n411 down up\n420 a down\n421 right down";
    ada.check_replay(&record("loser-corps", &[("level", &text)], inputs, 700), true, "number 1");
    let row = &club.tables()[0]["rows"][0];
    assert!(row["score"].as_u64() < Some(200), "{row}");
    assert_eq!(row["score"], ada.replay_of(row).ticks());
}

#[test]
fn only_its_author_withdraws_an_item_and_its_scores_and_rooms_go_with_it() {
    let club = Club::start();
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| club.join(name));
    let text = level("Dash", 3);
    let version = club.shelve(&mut ada, &text);
    let withdraw = json!({ "type": "withdraw", "item": bob.wait_for("shelf")["items"][0]["id"] });
    bob.check_replay(&run_through(&text, 0), true, "number 1");
    bob.check_denied(withdraw.clone(), "Only its author");
    bob.send(json!({ "type": "open_room", "game": "", "capacity": 0, "version": version }));
    assert_eq!(bob.wait_for("level")["level"], pack(text.as_bytes()));
    assert_eq!(bob.wait_for("room")["room"]["shelf_title"], "Dash");
    bob.check_denied(json!({ "type": "share_level", "level": "other" }), "from the club's shelf");

    ada.send(withdraw);
    assert_eq!(bob.wait_for("room")["room"], Value::Null);
    assert_eq!(bob.wait_for("shelf")["items"], json!([]));
    assert_eq!([club.tables(), club.overview()["shelf"].clone()], [json!([]), json!([])]);
}

#[test]
fn a_title_stays_text_on_one_line_and_what_is_no_work_or_over_a_limit_is_refused() {
    let club = Club::start();
    let mut ada = club.join("Ada");
    club.shelve(
        &mut ada,
        &level("<i>');\u{202e}  DROP TABLE t", 3).replace("\\u{202e}", "\u{202e}"),
    );
    assert_eq!(club.overview()["shelf"][0]["title"], "<i>'); DROP TABLE t");
    for (game, text, words) in [
        ("cartridge", "print(1)", "not a cartridge"),
        ("cartridge", r#"{"main":"a.py","modules":{}}"#, "a.py"),
        ("loser-corps", "(version: 1", "the level"),
        ("loser-corps", "", "neither a cartridge nor a level"),
        ("t3/dice", "x", "takes no levels"),
        ("chess", "x", "unknown game"),
    ] {
        ada.check_published(game, text, false, words);
    }
    let (is_accepted, text) =
        ada.offer(json!({ "type": "publish", "game": "cartridge", "work": "A".repeat(120_001) }));
    assert!(!is_accepted && text.contains("limit of 120000 bytes"), "{text}");
    for number in 2..=21 {
        let work = cartridge(&format!("Game {number}"));
        let words = if number <= 20 { "is sent" } else { "limit of 20" };
        ada.check_published("cartridge", work.text(), number <= 20, words);
    }
}

#[test]
fn new_names_reach_those_who_are_connected_and_the_scores_page_has_titles() {
    let club = Club::start();
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| club.join(name));
    club.shelve(&mut ada, &level("Dash", 3));
    club.act("set", json!({ "name": "Robotics" })).ok();
    assert_eq!(bob.wait_for("renamed")["club"], "Robotics");
    club.act("rename", json!({ "player": ada.id, "name": "Adele" })).ok();
    assert_eq!(bob.wait_for("shelf")["items"][0]["author"], "Adele");
    bob.send(json!({ "type": "open_room", "game": "t3/tic-tac", "capacity": 2 }));
    bob.wait_for("room");
    assert_eq!(club.board()["here"][1]["game_title"], "Tic Tac");
}
