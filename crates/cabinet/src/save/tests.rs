use std::fs;
use std::path::Path;

use super::*;
use crate::platform::Folder;

const SAMPLE: &str = include_str!("../../samples/save-v1.ron");

fn open(folder: &Path) -> Saves {
    Saves::open(Box::new(Folder(Some(folder.into()))))
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
fn check_kept_aside(bytes: &[u8], name: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(SAVE_NAME), bytes).unwrap();
    let mut saves = open(folder.path());
    saves.edit(|save| save.volume = 1);
    assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
    let [problem] = &saves.problems[..] else { panic!("{:?}", saves.problems) };
    assert!(problem.contains(cause) && problem.contains(name), "{problem}");
    assert_eq!(open(folder.path()).get().volume, 1);
}

#[test]
fn a_version_1_save_opens_whole_also_as_windows_saves_it() {
    for text in [SAMPLE.into(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(SAVE_NAME), text).unwrap();
        let save = open(folder.path()).save;
        assert_eq!((save.volume, save.muted, save.fullscreen), (3, true, true));
        assert_eq!(save.best_scores["t3/repeat"], 12);
        assert_eq!(
            save.boards[0].settings.get(arcade_bridge::BoardKind::Cpx, "brightness"),
            Some(64)
        );
        assert_eq!((save.monitor.crt, save.monitor.dac), (true, crate::monitor::Dac::Old));
        assert_eq!(save.game_settings["t3"]["computer"], "unbeatable");
    }
}

#[test]
fn a_change_is_there_at_the_next_start_and_leaves_one_file() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("new/folder");
    let mut saves = open(&folder);
    saves.edit(|save| save.offer_score("game", 5));
    saves.edit(|save| save.offer_score("game", 3));
    assert_eq!(open(&folder).get().best_scores["game"], 5);
    assert_eq!(names(&folder), [SAVE_NAME]);
}

#[test]
fn a_damaged_or_newer_save_is_kept_aside_and_reported() {
    check_kept_aside(&SAMPLE.as_bytes()[..40], "save.damaged-1.ron", "cut off");
    check_kept_aside(b"\xff\x00junk", "save.damaged-1.ron", "line 1");
    check_kept_aside(b"", "save.damaged-1.ron", "empty file");
    check_kept_aside(b"(version: 1,\nvolum: 3)", "save.damaged-1.ron", "line 2");
    check_kept_aside(&vec![b' '; MAX_SAVE_BYTES + 9], "save.damaged-1.ron", "limit");
    check_kept_aside(b"(version: 2, volume: Loud)", "save.newer-1.ron", "newer arcade");
}

#[test]
fn a_save_that_goes_bad_during_play_does_not_replace_one_kept_earlier() {
    let folder = tempfile::tempdir().unwrap();
    let mut saves = open(folder.path());
    for text in ["first", "second"] {
        fs::write(folder.path().join(SAVE_NAME), text).unwrap();
        saves.edit(|save| save.offer_score(text, 1));
    }
    assert_eq!(names(folder.path()), ["save.damaged-1.ron", "save.damaged-2.ron", SAVE_NAME]);
    assert_eq!(open(folder.path()).get().best_scores.len(), 2);
}

#[test]
fn two_windows_keep_each_others_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (open(folder.path()), open(folder.path()));
    first.edit(|save| (save.volume = 2, save.offer_score("game", 9)).0);
    second.edit(|save| save.offer_score("game", 4));
    let save = open(folder.path()).save;
    assert_eq!((save.volume, save.best_scores["game"]), (2, 9));
}

#[test]
fn with_nowhere_to_write_changes_hold_and_are_stored_once_there_is() {
    let root = tempfile::tempdir().unwrap();
    let blocked = root.path().join("blocked");
    fs::write(&blocked, "a file where the folder should be").unwrap();
    let mut saves = open(&blocked);
    saves.edit(|save| save.volume = 2);
    saves.edit(|save| save.offer_score("game", 7));
    assert_eq!((saves.get().volume, saves.problems.len()), (2, 1));

    fs::remove_file(&blocked).unwrap();
    saves.edit(|save| save.muted = true);
    assert_eq!(open(&blocked).get(), saves.get());
}
