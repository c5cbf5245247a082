//! Captures and collections.

use std::collections::HashSet;

use arcade_online::protocol::{Location, PlayerId};
use arcade_profemon::club::{self, Capture, Professor, Progress, Refusal, Reply, Scan};

use super::{GAME, tell, turn_down};
use crate::club::{Desk, Done};
use crate::database::Queries;
use crate::{clock, settings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Reader,
    /// A printed QR code.
    Code,
    Walk,
}

/// A capture whose card is not in this roster, or that does not count, stays in the table unseen.
pub(super) fn progress(desk: &Desk, player: PlayerId) -> Done<Progress> {
    let rows: Vec<(String, _, _)> = desk.db.all(
        "SELECT card, place, captured_at FROM captures WHERE player = ? AND (? OR source != 'walk') ORDER BY id",
        (player, settings::walks_count(desk.db)?),
    )?;
    let mut seen = HashSet::new();
    let zone = settings::time_zone(desk.db)?;
    let captures = rows.into_iter().filter_map(|(card, place, at)| {
        let professor = club::with_card(&desk.roster.roster, &card)?.number;
        seen.insert(professor).then(|| Capture {
            professor,
            at: clock::rfc3339(at, &zone).parse().ok(),
            place,
        })
    });
    let sql = "SELECT coalesce(max(rung) + 1, 0) FROM battles WHERE player0 = ? AND winner = 0";
    let (rungs_won,): (u32,) = desk.db.one(sql, [player])?.unwrap_or_default();
    Ok(Progress { captures: captures.collect(), rungs_won: rungs_won as usize })
}

pub(super) fn tell_progress(desk: &mut Desk, player: PlayerId) -> Done {
    tell(desk, player, &Reply::Progress(progress(desk, player)?));
    Ok(())
}

/// For when the owner has changed which captures count.
pub(crate) fn share_progress(desk: &mut Desk) -> Done {
    let players: Vec<_> = desk.club.hub().players_in(GAME).collect();
    players.into_iter().try_for_each(|player| tell_progress(desk, player))
}

/// Doing it twice keeps one, so an answer that was lost can be asked for again.
pub(crate) fn capture(
    desk: &mut Desk,
    player: PlayerId,
    professor: &Professor,
    source: Source,
    location: Option<Location>,
) -> Done<Scan> {
    let first = progress(desk, player)?.capture_of(professor.number).cloned();
    let (name, place, location) = match source {
        Source::Reader => ("reader", "Card reader", location),
        Source::Code => ("code", "Printed card", location),
        // The campus is made up, so where the player sits says nothing about the capture.
        Source::Walk => ("walk", professor.spot, None),
    };
    let (latitude, longitude) = location.map(|at| (at.latitude, at.longitude)).unzip();
    if first.is_none() || source != Source::Walk {
        desk.db.run(
            "INSERT OR IGNORE INTO captures (player, card, professor_name, source, place, latitude, longitude, captured_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (player, &professor.card, professor.name, name, place, latitude, longitude, desk.now),
        )?;
    }
    tell_progress(desk, player)?;
    let at = clock::rfc3339(desk.now, &settings::time_zone(desk.db)?).parse().ok();
    Ok(first.map_or(
        Scan::Captured(Capture { professor: professor.number, at, place: place.into() }),
        Scan::Repeated,
    ))
}

pub(super) fn scan(
    desk: &mut Desk,
    player: PlayerId,
    professor: Option<Professor>,
    source: Source,
) -> Done {
    if source == Source::Walk && !settings::walks_count(desk.db)? {
        return turn_down(desk, player, Refusal::WalksDoNotCount);
    }
    let location = desk.club.hub().location_of(player);
    let scan = professor
        .map(|professor| capture(desk, player, &professor, source, location))
        .transpose()?;
    tell(desk, player, &Reply::Scanned(scan.unwrap_or(Scan::Unknown)));
    Ok(())
}
