//! The Devices screen: which page is open, what it lists, and what its rows do.

use std::collections::{BTreeMap, BTreeSet};

use arcade_bridge::{BoardInput, BoardMessage, BoardSettings, Status};
use arcade_devices::Button;
use bevy::prelude::*;

use super::rows::{self, Job, Row};
use super::{Choice, Choices, PortList};
use crate::navigation::{Action, Menu, MenuInput, Navigation, Nudge};
use crate::notices::Notices;
use crate::platform;
use crate::save::{Saves, Shown};

/// The order in which a remote's keys are learned.
const REMOTE_DIGITS: [usize; 10] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Ports,
    Board,
    Numbers,
    Remote,
}

impl Page {
    /// Whether it is about one port.
    pub(crate) fn shows_status(self) -> bool {
        self != Self::Ports
    }
}

#[derive(Resource, Default)]
pub(crate) struct DevicesScreen {
    pub(crate) rows: Vec<Row>,
    /// The port that the pages other than the list are about.
    pub(crate) port: String,
    /// A sentence or two above the rows.
    pub(crate) note: String,
    /// That port's, if it is being driven.
    pub(crate) status: Option<Status>,
    pub(super) shows_pattern: bool,
    learned_codes: Vec<u32>,
}

pub(super) fn work_rows(
    mut actions: MessageReader<Action>,
    (mut screen, mut navigation): (ResMut<DevicesScreen>, ResMut<Navigation>),
    (mut choices, ports, mut saves): (ResMut<Choices>, Res<PortList>, ResMut<Saves>),
) {
    for &action in actions.read() {
        let Action::Device(row, nudge) = action else { continue };
        let Some(job) = screen.rows.get(row).map(|row| row.job.clone()) else { continue };
        let (port, mut choice) = (screen.port.clone(), choices.get(&screen.port, &ports));
        match (job, nudge) {
            (Job::OpenPort(port), Nudge::Accept) => {
                screen.port = port;
                navigation.open(Menu::Devices(Page::Board));
            }
            (Job::Open(page), Nudge::Accept) => navigation.open(Menu::Devices(page)),
            (Job::AskForPort, Nudge::Accept) => ports.source.ask_for_port(),
            (Job::Forget, Nudge::Accept) => {
                choices.put(&port, None, &mut saves);
                navigation.handle(MenuInput::Back);
            }
            (Job::TestPattern, Nudge::Accept | Nudge::Step(_)) => screen.shows_pattern ^= true,
            (Job::Connect, Nudge::Accept | Nudge::Step(_)) => {
                let description = ports.description(&port).map_or(choice.description, String::from);
                choices.put(
                    &port,
                    Some(Choice {
                        connect: !choice.connect,
                        is_vouched_for: true,
                        description,
                        ..choice
                    }),
                    &mut saves,
                );
            }
            (job @ (Job::Kind | Job::Seat), Nudge::Accept | Nudge::Step(_))
            | (job @ Job::Number(..), _) => {
                let step =
                    if let Nudge::Step(step) | Nudge::Repeated(step) = nudge { step } else { 1 };
                rows::step(&job, &mut choice, step);
                choices.put(&port, Some(choice), &mut saves);
            }
            _ => {}
        }
    }
}

/// The old keys stay until all ten new ones are known.
pub(super) fn learn_remote(
    mut messages: MessageReader<BoardMessage>,
    boards: Query<&BoardSettings>,
    (mut screen, mut navigation, mut notices): (
        ResMut<DevicesScreen>,
        ResMut<Navigation>,
        ResMut<Notices>,
    ),
    (mut choices, ports, mut saves): (ResMut<Choices>, Res<PortList>, ResMut<Saves>),
) {
    let is_learning = navigation.devices_page() == Some(Page::Remote);
    if !is_learning {
        screen.learned_codes.clear();
    }
    for message in messages.read() {
        let is_ours =
            is_learning && boards.get(message.board).is_ok_and(|board| board.port == screen.port);
        match message.input {
            BoardInput::Remote(code) if is_ours && !screen.learned_codes.contains(&code) => {
                screen.learned_codes.push(code)
            }
            _ => {}
        }
    }
    if screen.learned_codes.len() >= REMOTE_DIGITS.len() {
        let mut choice = choices.get(&screen.port, &ports);
        choice.settings.remote_keys = screen
            .learned_codes
            .drain(..)
            .zip(REMOTE_DIGITS.map(|digit| Button::DIGITS[digit]))
            .collect();
        choices.put(&screen.port, Some(choice), &mut saves);
        notices.confirm("The remote's keys are learned.".into());
        navigation.handle(MenuInput::Back);
    }
}

pub(super) fn list_rows(
    (mut screen, mut navigation): (ResMut<DevicesScreen>, ResMut<Navigation>),
    (choices, ports): (Res<Choices>, Res<PortList>),
    boards: Query<(&BoardSettings, &Status)>,
) {
    let page = navigation.devices_page();
    screen.shows_pattern &= page.is_some_and(Page::shows_status);
    let Some(page) = page else { return };
    let statuses: BTreeMap<_, _> =
        boards.iter().map(|(board, status)| (board.port.as_str(), status)).collect();
    let (choice, status) =
        (choices.get(&screen.port, &ports), statuses.get(screen.port.as_str()).copied());
    let kind = rows::kind_of(&choice, status);
    (screen.rows, screen.note) = match page {
        Page::Ports => list_ports(&choices, &ports, &statuses),
        Page::Board => {
            (rows::for_board(&choice, kind, screen.shows_pattern), describe(&choice, status))
        }
        // A board that was found out may be starting again with its new pins.
        Page::Numbers if kind.is_none() => {
            (std::mem::take(&mut screen.rows), describe(&choice, status))
        }
        Page::Numbers => (
            kind.into_iter().flat_map(|kind| rows::for_numbers(&choice, kind)).collect(),
            describe(&choice, status),
        ),
        Page::Remote => {
            let digit = REMOTE_DIGITS[screen.learned_codes.len()];
            (
                vec![],
                format!(
                    "Point the remote at the board and press {digit}. If nothing happens, it is not an NEC remote."
                ),
            )
        }
    };
    screen.status = status.filter(|_| page.shows_status()).cloned();
    navigation.set_rows(screen.rows.len());
}

fn list_ports(
    choices: &Choices,
    ports: &PortList,
    statuses: &BTreeMap<&str, &Status>,
) -> (Vec<Row>, String) {
    let mut seen = BTreeSet::new();
    let names = ports
        .listed
        .iter()
        .flatten()
        .map(|port| &port.name)
        .chain(choices.0.keys())
        .filter(|&name| seen.insert(name));
    let row = |name: &String| {
        let choice = choices.get(name, ports);
        let state = match statuses.get(name.as_str()) {
            Some(Status::Live(live)) => format!("{}, P{}", live.kind, choice.settings.seat + 1),
            Some(Status::Failed(_)) => "Failed".into(),
            Some(_) => "Connecting".into(),
            None if choice.connect => "Unplugged".into(),
            None => "Not connected".into(),
        };
        let description = match ports.description(name).unwrap_or(&choice.description) {
            "" => "Named on the command line",
            description => description,
        };
        Row::new(name, Some(Shown::Text(state)), Job::OpenPort(name.clone()))
            .with_detail(description)
    };
    let mut rows: Vec<_> = names.map(row).collect();
    let note = match &ports.listed {
        Err(cause) => cause,
        Ok(_) if rows.is_empty() && platform::IS_DESKTOP => {
            "No serial port was found. Plug a board in, with a cable that carries data."
        }
        Ok(_) => "Choose your board's port. Nothing is sent to a port until you connect it.",
    };
    if ports.listed.is_ok() && !platform::IS_DESKTOP {
        rows.push(Row::new("Add a port", None, Job::AskForPort));
    }
    (rows, note.into())
}

fn describe(choice: &Choice, status: Option<&Status>) -> String {
    match status {
        Some(Status::Live(live)) => {
            let chord: Vec<_> = live
                .kind
                .menu_buttons()
                .iter()
                .map(|button| button.name().to_uppercase())
                .collect();
            match &chord[..] {
                [] => format!("{} cannot answer, so try the test pattern.", live.kind.title()),
                _ => format!(
                    "{}. For the pause menu, hold {} on it.",
                    live.kind.title(),
                    chord.join(" + ")
                ),
            }
        }
        Some(Status::Failed(failure)) => format!("Not connected: {failure}. {}", failure.advice()),
        Some(_) => {
            "Connecting. Let go of the board's buttons: a T3 does not start with A or B held."
                .into()
        }
        None if choice.connect => {
            format!("Waiting for {} to be plugged in here.", choice.description)
        }
        None => {
            "Not connected. For WLED and other LED strips, set the kind before you connect.".into()
        }
    }
}
