//! The store under failed writes, other windows and crashes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::{env, fs};

use arcade_machine::{Catalog, Chance};

use super::*;
use crate::cartridges::Shelf;
use crate::platform::Folder;
use crate::save::{Bundle, Save};

/// Says what happens to the write of a file with this name.
type Fate = Box<dyn FnMut(&str) -> Fault + Send>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fault {
    None,
    Fails,
    CrashesBefore,
    CrashesAfter,
}

/// A real folder whose writes can be made to go wrong.
pub(crate) struct Flaky {
    folder: Folder,
    fate: Mutex<Fate>,
    _scratch: Option<tempfile::TempDir>,
}

impl Flaky {
    pub(crate) fn new() -> Arc<Self> {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("data");
        Self::at(&path, Some(scratch))
    }

    fn at(path: &Path, scratch: Option<tempfile::TempDir>) -> Arc<Self> {
        let fate: Fate = Box::new(|_| Fault::None);
        Arc::new(Self { folder: Folder(Some(path.into())), fate: fate.into(), _scratch: scratch })
    }

    pub(crate) fn set_fate(&self, fate: impl FnMut(&str) -> Fault + Send + 'static) {
        *self.fate.lock().unwrap() = Box::new(fate);
    }

    pub(crate) fn fail_writes(&self, fails: bool) {
        self.set_fate(move |_| if fails { Fault::Fails } else { Fault::None });
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.locate("")).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

impl Store for Flaky {
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        self.folder.lock()
    }

    fn has(&self, name: &str) -> io::Result<bool> {
        self.folder.has(name)
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.folder.read(name)
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let fault = self.fate.lock().unwrap()(name);
        match fault {
            Fault::None => return self.folder.write(name, text),
            Fault::Fails => return Err(io::ErrorKind::StorageFull.into()),
            Fault::CrashesBefore => {}
            Fault::CrashesAfter => self.folder.write(name, text)?,
        }
        std::process::exit(CRASHED);
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.folder.rename(from, to)
    }

    fn hand_out(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        self.folder.hand_out(name, bytes)
    }

    fn locate(&self, name: &str) -> String {
        self.folder.locate(name)
    }
}

pub(crate) fn open<T: Format>(store: &Arc<Flaky>) -> Stored<T> {
    Stored::open(store.clone())
}

/// Checks that a file with these bytes is moved to `aside`, and that the player is told why.
#[track_caller]
pub(crate) fn check_kept_aside<T: Format>(bytes: &[u8], aside: &str, cause: &str) {
    let store = Flaky::new();
    store.write(T::FILE_NAME, "").unwrap();
    fs::write(store.locate(T::FILE_NAME), bytes).unwrap();
    assert!(Stored::<T>::peek(&*store).is_err_and(|error| error.contains(cause)));
    assert_eq!(store.names(), [T::FILE_NAME], "a peek changes nothing");

    let problems = open::<T>(&store).take_problems();
    assert!(fs::read(store.locate(aside)).unwrap() == bytes);
    let [problem] = &problems[..] else { panic!("{problems:?}") };
    assert!(problem.contains(cause) && problem.contains(aside), "{problem}");
}

const CRASHED: i32 = 77;
const CHILD_FOLDER: &str = "ARCADE_TEST_STORE_FOLDER";
const CHILD_SEED: &str = "ARCADE_TEST_STORE_SEED";
const ACKNOWLEDGED: &str = "acknowledged ";

/// Long enough that the log soon needs files of its own.
fn log_line(mark: &str) -> String {
    format!("{mark} {}", "x".repeat(3000))
}

/// Edits and imports until it crashes, and prints the mark of each change that is known to be stored.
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
            if bundle.import(&mut saves, &mut shelf, &catalog).is_ok() {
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
