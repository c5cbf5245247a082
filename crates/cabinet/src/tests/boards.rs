//! Tests the Devices pages on a fake port, with an LED strip because that never has to reply.

use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Escape};
use arcade_bridge::{BoardKind, BoardSettings, Failure, Port, PortInfo, PortOpener, PortRequest};

use super::*;
use crate::features::boards::{DEVICES, Ports};

/// The description of a USB adapter whose units all have the same serial number.
const ADAPTER: &str = "A cheap adapter";

#[derive(Default)]
pub(super) struct FakePorts {
    listed: Mutex<Vec<PortInfo>>,
    opened: Mutex<Vec<String>>,
    last_written: Arc<Mutex<Vec<u8>>>,
}

struct FakePort(Option<Arc<Mutex<Vec<u8>>>>);

impl FakePorts {
    fn plug(&self, ports: &[(&str, &str)]) {
        let describe = |&(name, description): &(&str, &str)| {
            let serial_number = if description == ADAPTER { "0001" } else { "A7F3C2" };
            PortInfo::new(name.into(), description).with_serial_number(serial_number)
        };
        *self.listed.lock().unwrap() = ports.iter().map(describe).collect();
    }

    /// Adds a board that is recognised, or a virtual one, after the other ports.
    fn plug_board(&self, name: &str) {
        let port = PortInfo::new(name.into(), "Virtual T3");
        self.listed.lock().unwrap().push(PortInfo { suggested_kind: Some(BoardKind::T3), ..port });
    }

    fn take_opened(&self) -> Vec<String> {
        std::mem::take(&mut self.opened.lock().unwrap())
    }

    /// Returns the red value of each LED in the last Adalight frame.
    fn reds(&self) -> Vec<u8> {
        self.last_written.lock().unwrap().iter().skip(6).step_by(3).copied().collect()
    }
}

impl Ports for FakePorts {
    fn list(&self) -> Result<Vec<PortInfo>, String> {
        Ok(self.listed.lock().unwrap().clone())
    }
}

impl PortOpener for FakePorts {
    fn open(&self, request: &PortRequest) -> Box<dyn Port> {
        self.opened.lock().unwrap().push(request.name.clone());
        Box::new(FakePort((request.name != "locked").then(|| self.last_written.clone())))
    }
}

impl Port for FakePort {
    fn read(&mut self, _: &mut Vec<u8>) -> Result<(), Failure> {
        self.0.as_ref().map(drop).ok_or(Failure::Forbidden)
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0
            .iter()
            .filter(|_| !bytes.is_empty())
            .for_each(|written| *written.lock().unwrap() = bytes.into());
    }

    fn backlog(&self) -> usize {
        0
    }
}

fn counter() -> Launch {
    Launch::game(Setup::new(COUNTER, 0), Some(1))
}

/// Pauses, opens the second port's page and sets its kind to a strip. The focus is left on Connect.
fn on_second_ports_page(ports: &Arc<FakePorts>) -> Rig {
    let mut rig = Rig::with(counter(), tempfile::tempdir().unwrap(), ports.clone());
    rig.type_keys(&[Escape, ArrowDown, ArrowDown, Enter, ArrowUp, ArrowUp, Enter]);
    // As on a real desktop, the ports are found only after the page has opened.
    ports.plug(&[("one", "A printer"), ("two", "A strip")]);
    rig.frames(1, 60);
    rig.type_keys(&[ArrowDown, Enter, ArrowDown, ArrowLeft, ArrowUp]);
    rig
}

#[test]
fn only_the_connected_port_is_opened_and_it_shows_the_game_the_menu_and_the_pattern() {
    let ports = Arc::new(FakePorts::default());
    let mut rig = on_second_ports_page(&ports);
    rig.frames(200, 60);
    assert_eq!(ports.take_opened(), [""; 0]);
    rig.type_keys(&[Enter, ArrowDown, ArrowDown, ArrowDown, Enter]);
    let patterns: std::collections::BTreeSet<_> =
        (0..40).map(|_| (rig.frames(10, 60), ports.reds()).1).collect();
    assert!(patterns.len() > 2, "{patterns:?}");

    rig.type_keys(&[Escape, Escape, Escape]);
    rig.frames(10, 60);
    assert_eq!(
        ports.reds().iter().filter(|&&red| red > 0).count(),
        3,
        "the third item has the focus"
    );
    rig.type_keys(&[Escape, ArrowRight, ArrowRight, ArrowUp]);
    rig.frames(10, 60);
    assert_eq!(
        (ports.reds(), ports.take_opened()),
        (vec![0, 2, 1, 0, 0, 0, 0, 0], vec!["two".into()])
    );
}

#[test]
fn a_choice_is_remembered_but_not_for_another_device_that_gets_the_ports_name() {
    let ports = Arc::new(FakePorts::default());
    let mut first = on_second_ports_page(&ports);
    first.type_keys(&[Enter]);
    ports.take_opened();

    let mut rig = Rig::with(counter(), first.folder, ports.clone());
    for (plugged, opened) in [
        (&[("two", "A strip")][..], 1),
        (&[], 0),
        (&[("two", "A printer")], 0),
        (&[("two", "A strip")], 1),
    ] {
        ports.plug(plugged);
        rig.frames(100, 60);
        assert_eq!(ports.take_opened().len(), opened, "{plugged:?}");
    }
}

#[test]
fn a_sleeping_launcher_notices_a_new_board_only_when_it_wakes() {
    let ports = Arc::new(FakePorts::default());
    let mut rig = Rig::with(Launch::launcher(), tempfile::tempdir().unwrap(), ports.clone());
    rig.frames(600, 1);
    ports.plug_board("one");
    rig.frames(10, 60);
    assert_eq!(rig.notice(), None);
    rig.type_keys(&[ArrowRight]);
    rig.frames(10, 60);
    assert!(rig.notice().unwrap().starts_with("Virtual T3 is plugged in"));
}

#[test]
fn an_adapter_with_no_serial_number_of_its_own_is_never_opened_again_unasked() {
    let ports = Arc::new(FakePorts::default());
    let mut rig = on_second_ports_page(&ports);
    ports.plug(&[("two", ADAPTER)]);
    rig.frames(2, 60);
    rig.type_keys(&[Enter]);
    assert_eq!(ports.take_opened(), ["two"]);
    for plugged in [&[][..], &[("two", ADAPTER)]] {
        ports.plug(plugged);
        rig.frames(100, 60);
    }
    assert!(ports.take_opened().is_empty() && rig.notice().unwrap().contains("cannot be told"));
    rig.type_keys(&[Enter]);
    assert_eq!(ports.take_opened(), ["two"]);

    Rig::with(counter(), rig.folder, ports.clone()).frames(100, 60);
    assert_eq!(ports.take_opened(), [""; 0]);
}

#[test]
fn a_port_from_the_command_line_is_not_remembered_and_its_failure_comes_with_advice() {
    let (ports, board) =
        (Arc::new(FakePorts::default()), BoardSettings::new("locked", Some(BoardKind::T3)));
    let mut rig =
        Rig::with(counter().with_boards(vec![board]), tempfile::tempdir().unwrap(), ports.clone());
    rig.frames(5, 60);
    assert!(rig.notice().is_some_and(
        |notice| notice.starts_with("locked: permission") && notice.contains("dialout")
    ));
    rig.type_keys(&[
        Escape, ArrowDown, ArrowDown, Enter, ArrowUp, ArrowUp, Enter, Enter, ArrowDown, ArrowDown,
        ArrowRight,
    ]);
    assert_eq!(rig.save().boards[0].settings.seat, 1);
    ports.take_opened();
    Rig::with(counter(), rig.folder, ports.clone()).frames(100, 60);
    assert_eq!(ports.take_opened(), [""; 0]);
}

#[test]
fn a_port_from_the_command_line_is_not_opened_again_for_another_device() {
    let (ports, board) =
        (Arc::new(FakePorts::default()), BoardSettings::new("two", Some(BoardKind::Adalight)));
    let mut rig =
        Rig::with(counter().with_boards(vec![board]), tempfile::tempdir().unwrap(), ports.clone());
    for (description, is_driven) in [("A strip", true), ("A printer", false)] {
        ports.plug(&[("two", description)]);
        rig.frames(5, 60);
        ports.last_written.lock().unwrap().clear();
        rig.frames(100, 60);
        assert_eq!(!ports.reds().is_empty(), is_driven);
    }
}

#[test]
fn boards_are_listed_before_plain_ports_and_the_focus_stays_with_its_port() {
    let ports = Arc::new(FakePorts::default());
    ports.plug(&[("plain", "Serial port"), ("strip", "A strip")]);
    ports.plug_board("first");
    let mut rig = Rig::with(Launch::launcher(), tempfile::tempdir().unwrap(), ports.clone());
    let check = |rig: &mut Rig, order: &[&str], focused: &str| {
        rig.frames(2, 60);
        assert_eq!(rig.labels()[..order.len()], *order);
        assert_eq!(rig.focused_row().label, focused);
    };
    rig.open_page(DEVICES);
    check(&mut rig, &["first", "plain", "strip"], "first");

    rig.type_keys(&[ArrowDown]);
    ports.plug_board("second");
    check(&mut rig, &["first", "second", "plain", "strip"], "plain");

    rig.choose("strip");
    rig.choose("Connect");
    ports.plug_board("third");
    rig.frames(2, 60);
    rig.type_keys(&[Escape]);
    check(&mut rig, &["strip", "first", "second", "third", "plain"], "strip");
}

#[test]
fn the_example_game_gets_a_card_a_board_a_best_score_and_a_replay_from_its_registration_alone() {
    let (ports, games) = (Arc::new(FakePorts::default()), arcade_example::GAMES);
    let strip = BoardSettings::new("two", Some(BoardKind::Adalight));
    let launch = Launch::launcher().with_boards(vec![strip]);
    let mut rig = Rig::with_games(games, launch, tempfile::tempdir().unwrap(), ports.clone());
    rig.frames(240, 60);
    rig.type_keys(&[Enter]);
    rig.frames(30, 60);
    assert_eq!(ports.reds().iter().position(|&red| red > 0), Some(1));
    rig.type_keys(&[ArrowUp]);
    rig.act(save_replay);
    assert_eq!(rig.save().best_scores["swat"], 1);
    let file = std::fs::read(rig.folder.path().join("swat.replay")).unwrap();
    let replay = Replay::parse(&file, &games.iter().copied().collect()).unwrap();
    assert_eq!(replay.verify().unwrap().summary()["swatted"], 1);
}
