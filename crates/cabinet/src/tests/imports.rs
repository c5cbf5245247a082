//! Tests importing a save while the store fails or its process crashes.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use arcade_machine::{Catalog, Chance};

use crate::base::platform;
use crate::base::save::{Save, Saves};
use crate::base::storage::tests::{CRASHED, Fault, Flaky, open};
use crate::base::storage::{Format, Store, Stored};
use crate::features::cartridges::Shelf;
use crate::shell::transfer::{Bundle, ImportError, StoredFiles};

const EXPORT: &str = include_str!("../../samples/export-v1.save");
const CHILD_FOLDER: &str = "ARCADE_TEST_STORE_FOLDER";
const CHILD_SEED: &str = "ARCADE_TEST_STORE_SEED";
const ACKNOWLEDGED: &str = "acknowledged ";

/// Returns a log line that is long enough for the log to need part files soon.
fn log_line(mark: &str) -> String {
    format!("{mark} {}", "x".repeat(3000))
}

/// Edits and imports until an injected crash, and prints the mark of each change known to be
/// stored.
fn play_until_a_crash(folder: &Path, seed: u64) {
    let store = Flaky::at(folder, None);
    let mut faults = Chance::new(seed);
    store.set_fate(move |_| match faults.below(60) {
        0 => Fault::CrashesBefore,
        1 => Fault::CrashesAfter,
        2..14 => Fault::Fails,
        _ => Fault::None,
    });
    let catalog: Catalog = arcade_simon::GAMES.iter().copied().collect();
    let (mut saves, mut shelf) = (open::<Save>(&store), open::<Shelf>(&store));
    let mut chance = Chance::new(!seed);
    let mut unwritten = vec![];
    for step in 0..40 {
        let mark = format!("<{seed}.{step}>");
        let line = log_line(&mark);
        if chance.below(4) == 0 {
            let save =
                format!(r#"(version: 1, game_settings: {{"simon": {{"results": "{line}"}}}})"#);
            let cartridge = format!(r#"(main: "a.py", modules: {{"a.py": "{mark}"}})"#);
            let entry =
                format!(r#"(title: "a", origin: None, is_edited: true, cartridge: {cartridge})"#);
            let text = format!("(version: 1, save: {save}, cartridges: [{entry}], states: {{}})");
            let bundle = Bundle::parse("", text.as_bytes()).unwrap();
            if import(bundle, &mut saves, &mut shelf, &catalog).is_ok() {
                println!("\n{ACKNOWLEDGED}import {mark}");
            }
        } else {
            saves.edit(move |save| *save.setting_mut("simon", "results") += &format!("\n{line}"));
            unwritten.push(mark);
        }
        if saves.write_failure().is_none() {
            unwritten.drain(..).for_each(|mark| println!("\n{ACKNOWLEDGED}edit {mark}"));
        }
    }
}

#[test]
fn two_processes_that_edit_import_fail_and_crash_lose_no_acknowledged_change() {
    if let (Some(folder), Ok(seed)) = (env::var_os(CHILD_FOLDER), env::var(CHILD_SEED)) {
        return play_until_a_crash(Path::new(&folder), seed.parse().unwrap());
    }
    let store = Flaky::new();
    let own_name = std::thread::current().name().unwrap().to_string();
    let start = |seed: u64| {
        let mut child = Command::new(env::current_exe().unwrap());
        child.args([&own_name, "--exact", "--nocapture"]).stdout(Stdio::piped());
        child.env(CHILD_FOLDER, store.locate("")).env(CHILD_SEED, seed.to_string()).spawn().unwrap()
    };
    let (mut printed, mut crashes) = (String::new(), 0);
    for round in 0..8 {
        for child in [start(2 * round), start(2 * round + 1)] {
            let output = child.wait_with_output().unwrap();
            assert!(matches!(output.status.code(), Some(0 | CRASHED)), "{output:?}");
            crashes += usize::from(!output.status.success());
            printed += &String::from_utf8(output.stdout).unwrap();
        }
    }

    let log = Stored::<Save>::peek(&*store).unwrap().game_settings["simon"]["results"].clone();
    let shelf = Stored::<Shelf>::peek(&*store).unwrap().to_text(&*store).unwrap();
    let acknowledged: Vec<_> = printed
        .lines()
        .filter_map(|line| line.strip_prefix(ACKNOWLEDGED)?.split_once(' '))
        .collect();
    for &(kind, mark) in &acknowledged {
        assert_eq!(log.lines().filter(|line| *line == log_line(mark)).count(), 1, "{kind} {mark}");
        assert!(kind == "edit" || shelf.matches(mark).count() == 1, "{mark}");
    }
    let has_file = |part: &str| store.names().iter().any(|name| name.contains(part));
    assert!(has_file("log-") && !has_file("damaged"));
    assert!(crashes >= 4 && acknowledged.len() >= 100, "{crashes}, {}", acknowledged.len());
}

#[test]
fn a_version_2_save_opens_whole_and_imports_with_the_files_beside_it() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/save-v2/save.ron");
    let save = Bundle::parse(path, &std::fs::read(path).unwrap()).unwrap().save;
    assert_eq!(save.game_settings["simon"]["results"], "1 \"older\"\n1 \"newer\"");
}

#[test]
fn an_import_replaces_nothing_without_its_backup_and_says_what_it_stored() {
    let catalog: Catalog = [arcade_t3::GAMES, arcade_simon::GAMES].concat().into_iter().collect();
    for (failing, message, volume) in [
        ("save.before-import-1.ron", "cannot be copied aside", 9),
        ("save.ron", "its scores and settings could not be stored", 9),
        ("cartridges.ron", "its cartridges could not be stored", 3),
    ] {
        let store = Flaky::new();
        let (mut saves, mut shelf) = (open::<Save>(&store), open::<Shelf>(&store));
        saves.edit(|save| save.volume = 9);
        store.set_fate(move |name| if name == failing { Fault::Fails } else { Fault::None });
        let bundle = Bundle::parse("", EXPORT.as_bytes()).unwrap();
        let error = import(bundle, &mut saves, &mut shelf, &catalog).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(open::<Save>(&store).get().volume, volume);
    }
}

/// Imports a bundle that has no levels.
fn import(
    bundle: Bundle,
    saves: &mut Saves,
    shelf: &mut Stored<Shelf>,
    catalog: &Catalog,
) -> Result<(), ImportError> {
    let nowhere = || Arc::new(platform::Folder(None));
    let (levels, best_runs) = (&mut Stored::open(nowhere()), &mut Stored::open(nowhere()));
    let scores = &mut Stored::open(nowhere());
    bundle.import(StoredFiles { saves, cartridges: shelf, levels, best_runs, scores }, catalog)
}
