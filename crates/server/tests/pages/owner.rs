//! The owner's token, players and settings.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::http::{HOME, column, eventually};
use crate::support::{Club, PATIENCE};

#[test]
fn every_owner_route_refuses_a_missing_or_wrong_token() {
    let club = Club::start();
    let player = club.join("Pip");
    let files =
        ["scores.csv", "captures.csv", "battles.csv", "roster.csv", "moves.csv", "club.sqlite"];
    let gets = files.map(|name| format!("api/owner/files/{name}"));
    for token in [None, Some(""), Some("AAAA"), Some(&player.token)] {
        for path in gets.iter().map(String::as_str).chain(["api/owner"]) {
            club.request(path, token, None).is_refused(401, "owner's token");
        }
        for path in ["api/owner", "api/owner/roster"] {
            club.request(path, token, Some(b"")).is_refused(401, "owner's token");
        }
    }
    let typed = club.server.owner_token().to_lowercase().replace('-', " ");
    gets.iter().for_each(|path| assert_eq!(club.request(path, Some(&typed), None).status, 200));
    club.file("owner-token").is_refused(404, "no such file");
}

#[test]
fn an_upload_is_refused_before_its_body_is_sent() {
    let club = Club::start();
    for (token, length, status) in
        [("wrong", 1000, "401"), (club.server.owner_token(), 65 << 20, "413")]
    {
        let mut stream = TcpStream::connect(club.server.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let headers =
            format!("Host: club\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}");
        write!(stream, "POST /api/owner/roster HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        let line = BufReader::new(stream).lines().next().unwrap().unwrap();
        assert!(line.contains(status), "{line}");
    }
}

#[test]
fn pages_have_strict_headers_and_only_relative_urls_that_exist() {
    let club = Club::start();
    for page in ["owner", "scores", "card"] {
        let reply = club.get(page);
        assert!(
            reply.headers["content-security-policy"]
                .to_str()
                .unwrap()
                .starts_with("default-src 'none'")
        );
        assert_eq!(reply.headers["x-content-type-options"], "nosniff");
        assert_eq!(reply.headers["referrer-policy"], "no-referrer");
        for attribute in ["href=\"", "src=\""] {
            for rest in reply.text().split(attribute).skip(1) {
                let url = rest.split('"').next().unwrap();
                assert!(!url.starts_with('/') && !url.contains(':'), "{url}");
                assert_eq!(club.get(url.trim_start_matches("./")).status, 200, "{url}");
            }
        }
        assert_eq!(club.get(&format!("{page}/")).headers["location"], format!("../{page}"));
    }
}

#[test]
fn the_owner_renames_a_player_replaces_their_token_and_removes_them() {
    let club = Club::start();
    let (mut pip, away) = (club.join("Pip"), club.join("Zoë"));
    drop(away);
    eventually("who is here", || {
        (column(&club.overview()["players"], "is_here") == [true, false]).then_some(())
    });
    club.act("rename", json!({ "player": pip.id, "name": "ZOË" })).is_refused(400, "taken");
    club.act("rename", json!({ "player": 99, "name": "Al" })).is_refused(400, "not in the club");
    club.act("rename", json!({ "player": pip.id, "name": "<b>\"Al" })).ok();
    assert_eq!(column(&club.overview()["players"], "name"), ["<b>\"Al", "Zoë"]);

    club.act("replace_token", json!({ "player": pip.id, "home": "here" }))
        .is_refused(400, "whole address");
    let new = club.act("replace_token", json!({ "player": pip.id, "home": HOME })).ok();
    let token = new["token"].as_str().unwrap();
    assert_eq!(new["link"], format!("{HOME}#token={token}"));
    assert_eq!(pip.wait_for("refused")["reason"], "token");
    club.capture(&club.codes()[0], json!({ "token": pip.token })).is_refused(401, "token");
    let mut pip = club.sign_in(token);
    pip.go_walking();
    assert_eq!(club.overview()["players"][0]["captures"], 1);

    club.act("remove", json!({ "player": pip.id })).ok();
    assert_eq!(column(&club.overview()["players"], "name"), ["Zoë"]);
    assert!(club.file("captures.csv").rows().is_empty());
}

#[test]
fn removing_a_challenger_lets_the_woken_ring_rest() {
    let club = Club::start();
    let [mut pip, mut zoe] = ["Pip", "Zoë"].map(|name| crate::play::at_simon(&club, name));
    pip.tell(json!({ "challenge": { "friend": zoe.id } }));
    while zoe.told("standing")["challenge"].is_null() {}
    club.act("remove", json!({ "player": pip.id })).ok();
    assert!(zoe.told("standing")["challenge"].is_null());
}

#[test]
fn settings_are_checked_and_kept_all_or_none() {
    let club = Club::start();
    club.act("set", json!({ "name": " Robots ", "time_zone": "america/NEW york" })).ok();
    for (key, value, words) in [
        ("time_zone", "Mars/Olympus", "IANA"),
        ("time_zone", "Etc/Unknown", "IANA"),
        ("join_code", "- -", "a letter"),
        ("join_code", &"x".repeat(33), "at most 32"),
        ("telegram_token", "1:a/../b", "BotFather"),
        ("telegram_chat", "my chat", "chat id"),
        ("telegram_api", "example.org", "https://"),
        ("webhook_url", "ftp://example.org", "https://"),
        ("walks_count", "perhaps", "cannot be read"),
        ("colour", "red", "unknown field"),
    ] {
        club.act("set", json!({ "name": "Other", key: value })).is_refused(400, words);
    }
    club.as_owner("", Some(b"{")).is_refused(400, "cannot be read");
    let overview = club.restart().overview();
    assert_eq!(overview["name"], "Robots");
    assert_eq!(overview["effective_time_zone"], "America/New_York");
}

#[test]
fn players_hear_at_once_whether_walks_count() {
    let club = Club::start();
    let mut pip = club.join("Pip");
    pip.go_walking();
    for (counts, captures) in [(false, 0), (true, 1)] {
        club.act("set", json!({ "walks_count": counts })).ok();
        assert_eq!(pip.told("progress")["captures"].as_array().unwrap().len(), captures);
    }
}
