//! The rows of each page of the Devices screen, and what a step does to each value.

use arcade_bridge::{BoardKind, NumericSetting, Status};
use arcade_devices::MAX_SEATS;

use super::{Choice, Page};
use crate::navigation::stepped;
use crate::save::Shown;

const BAUDS: [u32; 11] = [
    9600, 19_200, 38_400, 57_600, 115_200, 230_400, 460_800, 500_000, 921_600, 1_000_000, 2_000_000,
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Job {
    OpenPort(String),
    AskForPort,
    Open(Page),
    Connect,
    Kind,
    Seat,
    TestPattern,
    Number(BoardKind, NumericSetting),
    Forget,
}

pub(crate) struct Row {
    pub(crate) label: String,
    /// A second, smaller line.
    pub(crate) detail: Option<String>,
    pub(crate) value: Option<Shown>,
    pub(super) job: Job,
}

impl Row {
    pub(super) fn new(label: impl Into<String>, value: Option<Shown>, job: Job) -> Self {
        Self { label: label.into(), detail: None, value, job }
    }

    pub(super) fn with_detail(self, detail: &str) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    /// Whether left and right go through its values.
    pub(crate) fn is_stepped(&self) -> bool {
        matches!(self.job, Job::Kind | Job::Seat | Job::Number(..))
    }
}

/// The kind that was chosen, or else the one that was found.
pub(super) fn kind_of(choice: &Choice, status: Option<&Status>) -> Option<BoardKind> {
    choice.settings.kind.or(match status {
        Some(Status::Live(live)) => Some(live.kind),
        _ => None,
    })
}

pub(super) fn for_board(choice: &Choice, kind: Option<BoardKind>, shows_pattern: bool) -> Vec<Row> {
    let text = |text: &str| Some(Shown::Text(text.into()));
    let rows = [
        Some(Row::new("Connect", Some(Shown::Switch(choice.connect)), Job::Connect)),
        Some(Row::new(
            "Kind",
            text(choice.settings.kind.map_or("Find out", BoardKind::title)),
            Job::Kind,
        )),
        Some(Row::new(
            "Seat",
            text(&format!("Player {}", choice.settings.seat.saturating_add(1))),
            Job::Seat,
        )),
        Some(Row::new("Test pattern", Some(Shown::Switch(shows_pattern)), Job::TestPattern)),
        kind.map(|_| Row::new("Pins and other settings", None, Job::Open(Page::Numbers))),
        (kind == Some(BoardKind::Cpx))
            .then(|| Row::new("Learn the remote's keys", None, Job::Open(Page::Remote))),
        Some(Row::new("Forget this port", None, Job::Forget)),
    ];
    rows.into_iter().flatten().collect()
}

/// Labelled with the names that the command line and the advice use.
pub(super) fn for_numbers(choice: &Choice, kind: BoardKind) -> Vec<Row> {
    let row = |setting: &NumericSetting| {
        let value = choice.settings.get(kind, setting.name).unwrap_or_default();
        let text =
            setting.choices.get(value as usize).map_or(value.to_string(), ToString::to_string);
        Row::new(setting.name, Some(Shown::Text(text)), Job::Number(kind, *setting))
    };
    kind.settings().iter().map(row).collect()
}

pub(super) fn step(job: &Job, choice: &mut Choice, step: i8) {
    let settings = &mut choice.settings;
    match *job {
        Job::Kind => {
            settings.kind = stepped(
                [None].into_iter().chain(BoardKind::ALL.iter().copied().map(Some)),
                settings.kind,
                step,
            )
        }
        Job::Seat => settings.seat = stepped(0..MAX_SEATS, settings.seat, step),
        Job::Number(kind, NumericSetting { name, min, max, .. }) => {
            let now = settings.get(kind, name).unwrap_or_default();
            let next = if name == "baud" {
                stepped(BAUDS, now, step)
            } else {
                stepped(min..=max, now, step)
            };
            // Every value stepped through is in range.
            let _ = settings.set(kind, name, next);
        }
        _ => {}
    }
}
