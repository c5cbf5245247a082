//! Backups, and databases from other versions.

use std::fs;

use arcade_server::{Config, Server};
use serde_json::json;
use tempfile::TempDir;

use crate::http::column;
use crate::play::at_simon;
use crate::replays::{FOUR_ROUNDS, cartridge, level, repeat, run_through};
use crate::rosters::import_staff;
use crate::support::Club;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/club-v1.sqlite");
const NEWEST_SAMPLE: &[u8] = include_bytes!("../../samples/club-v3.sqlite");

fn folder_with(database: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("club.sqlite"), database).unwrap();
    folder
}

fn backup_of_a_busy_club() -> Vec<u8> {
    let club = Club::start();
    club.act("set", json!({ "name": "Robotics Society", "time_zone": "Europe/Madrid" })).ok();
    import_staff(&club);
    let (mut zoe, mut pip) = (at_simon(&club, "Zoë"), club.join("Pip"));
    let record = zoe.play(&club, "daily", 3);
    zoe.scream(&record);
    let duel = zoe.begin(json!({ "challenge": { "friend": pip.id } }));
    zoe.finish(&club, &duel, 2, 0);
    pip.go_walking();
    let location = json!({ "latitude": 40.4, "longitude": -3.7 });
    club.capture(&club.codes()[1], json!({ "token": pip.token, "location": location })).ok();
    pip.start_battle();
    pip.forfeit();
    pip.start_battle();
    club.shelve(&mut zoe, &level("Dash", 3));
    zoe.check_published("cartridge", cartridge("Tug").text(), true, "is sent");
    pip.check_replay(&run_through(&level("Dash", 3), 0), true, "number 1");
    pip.check_replay(&repeat(FOUR_ROUNDS, ""), true, "number 1");
    club.file("club.sqlite").body
}

#[track_caller]
fn check_whole(database: &[u8]) {
    let club = Club::start_in(folder_with(database));
    let (overview, board) = (club.overview(), club.board());
    assert_eq!([&overview["name"], &overview["roster"]["file"]], ["Robotics Society", "staff.csv"]);
    assert_eq!(column(&overview["players"], "name"), ["Pip", "Zoë"]);
    assert_eq!(column(&board["history"], "level"), [2, 3]);
    assert_eq!(board["ranking"][0]["scream"], 100);
    assert_eq!(column(&board["battles"], "ending"), ["forfeit"]);
    assert_eq!(board["open_battles"], json!([]), "its player is away");
    assert_eq!(club.file("captures.csv").rows()[1]["longitude"], "-3.7");

    let lost = json!({ "player": overview["players"][0]["id"], "home": crate::http::HOME });
    let mut pip = club.sign_in(club.act("replace_token", lost).ok()["token"].as_str().unwrap());
    assert_eq!(pip.enter("simon")["challenge"][1], "Zoë");
    pip.send(json!({ "type": "enter", "game": "profemon", "is_fresh": true }));
    assert_eq!(pip.told("progress")["captures"].as_array().unwrap().len(), 2);
    assert_eq!(club.board()["open_battles"][0]["players"][0], "Pip");
    pip.forfeit();
    assert_eq!(club.file("battles.csv").rows().len(), 2);
}

#[test]
fn a_backup_opens_as_a_club() {
    let backup = backup_of_a_busy_club();
    check_whole(&backup);
    check_shelf_and_tables(&backup);
}

#[test]
fn each_version_of_the_database_opens_whole() {
    check_whole(&fs::read(SAMPLE).unwrap());
    check_whole(include_bytes!("../../samples/club-v2.sqlite"));
    check_whole(NEWEST_SAMPLE);
    check_shelf_and_tables(NEWEST_SAMPLE);
}

#[test]
fn the_released_database_takes_scores_and_works() {
    let club = Club::start_in(folder_with(&fs::read(SAMPLE).unwrap()));
    let mut ada = club.join("Ada");
    club.shelve(&mut ada, &level("Dash", 3));
    ada.check_replay(&run_through(&level("Dash", 3), 0), true, "number 1");
}

#[track_caller]
fn check_shelf_and_tables(database: &[u8]) {
    let club = Club::start_in(folder_with(database));
    let (shelf, tables) = (club.overview()["shelf"].clone(), club.tables());
    assert_eq!(column(&shelf, "title"), ["Tug", "Dash"]);
    assert_eq!(column(&shelf, "review"), ["waiting", "approved"]);
    assert_eq!(column(&tables, "title"), ["Repeat", "Dash"]);
    let mut ada = club.join("Ada");
    assert_eq!(ada.replay_of(&tables[0]["rows"][0]).setup().game().id, "t3/repeat");
    ada.check_replay(&run_through(&level("Dash", 3), 9), true, "number 2");
}

#[test]
fn a_newer_or_damaged_database_is_refused_and_left_untouched() {
    const USER_VERSION_LOW_BYTE: usize = 63;
    let sample = fs::read(SAMPLE).unwrap();
    let mut newer = sample.clone();
    newer[USER_VERSION_LOW_BYTE] = 99;
    let mut holed = sample.clone();
    holed[5 * 4096..7 * 4096].fill(0);
    let mut foreign = sample.clone();
    foreign[USER_VERSION_LOW_BYTE] = 0;
    for (database, words) in [
        (&holed[..], "malformed"),
        (&foreign[..], "not a database of a club"),
        (&[][..], "is empty"),
        (&newer[..], "newer arcade"),
        (&sample[..sample.len() / 2], "malformed"),
        (&b"These are minutes of a meeting."[..], "not a database"),
    ] {
        let folder = folder_with(database);
        let mut config = Config::new(folder.path().into());
        config.listen.set_port(0);
        let error = Server::start(config).err().expect(words).to_string();
        assert!(error.contains(words), "{error}");
        assert!(fs::read(folder.path().join("club.sqlite")).unwrap() == database, "{words}");
    }
}
