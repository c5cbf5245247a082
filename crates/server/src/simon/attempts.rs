//! An attempt, from its seed to its result.

use arcade_online::protocol::{PlayerId, Reason, ToPlayer};
use arcade_simon::club::{Attempt, Key, Kind, Reply, Run, Score, Voice, loudness};
use serde_json::json;

use super::{GAME, challenges, pace, standing};
use crate::clock::{self, Millis, SECOND};
use crate::club::{Desk, Done, deny};
use crate::database::Queries;
use crate::hub::told;
use crate::notify::{self, Event};
use crate::{secrets, settings};

/// An attempt older than this is still there to finish, but signing in does not open it.
pub(super) const RESUMED_WITHIN: Millis = 15 * 60 * SECOND;

pub(super) struct Open {
    pub(super) attempt: Attempt,
    pub(super) challenge: Option<i64>,
    pub(super) started_at: Millis,
    /// The time since then in which the club could not hear the player.
    pub(super) excused: Millis,
    unranked: Option<String>,
}

pub(super) fn open(desk: &Desk, player: PlayerId) -> Done<Option<Open>> {
    let row = desk.db.one::<(_, String, i64, String, _, _, _, _)>(
        "SELECT id, kind, seed, keys, challenge, started_at, excused, unranked FROM simon_attempts
         WHERE player = ? AND finished_at IS NULL",
        [player],
    )?;
    Ok(row.map(|(id, kind, seed, keys, challenge, started_at, excused, unranked)| {
        let kind = serde_json::from_value(json!(kind)).unwrap_or(Kind::Solo);
        let keys = serde_json::from_str(&keys).unwrap_or_default();
        Open {
            attempt: Attempt { id, kind, seed: seed as u64, keys },
            challenge,
            started_at,
            excused,
            unranked,
        }
    }))
}

pub(crate) fn is_in_attempt(desk: &Desk, player: PlayerId) -> Done<bool> {
    Ok(open(desk, player)?.is_some_and(|open| desk.now < open.started_at + RESUMED_WITHIN))
}

pub(crate) fn interrupt(desk: &Desk, player: PlayerId) -> Done {
    let sql = "UPDATE simon_attempts SET unranked = 'paused' WHERE player = ? AND finished_at IS NULL AND unranked IS NULL";
    Ok(desk.db.run(sql, [player]).map(drop)?)
}

pub(super) fn today(desk: &Desk) -> Done<String> {
    Ok(clock::day(desk.now, &settings::time_zone(desk.db)?))
}

pub(super) fn start(
    desk: &Desk,
    player: PlayerId,
    kind: Kind,
    seed: i64,
    challenge: Option<i64>,
) -> Done {
    let day = matches!(kind, Kind::Daily | Kind::Practice).then(|| today(desk)).transpose()?;
    let (unranked, rules) =
        ((kind == Kind::Practice).then_some("practice"), arcade_simon::GAMES[0].rules_version);
    desk.db.run(
        "INSERT INTO simon_attempts (player, kind, challenge, day, rules, seed, started_at, unranked)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (player, json!(kind).as_str(), challenge, day, rules, seed, desk.now, unranked),
    )?;
    Ok(())
}

pub(super) fn has_played_daily(desk: &Desk, player: PlayerId) -> Done<bool> {
    let sql = "SELECT id FROM simon_attempts WHERE kind = 'daily' AND day = ? AND player = ?";
    Ok(desk.db.one::<(i64,)>(sql, (today(desk)?, player))?.is_some())
}

pub(super) fn start_daily(desk: &Desk, player: PlayerId) -> Done {
    let day = today(desk)?;
    desk.db.run("INSERT OR IGNORE INTO simon_days VALUES (?, ?)", (&day, secrets::seed()))?;
    let (seed,) =
        desk.db.one("SELECT seed FROM simon_days WHERE day = ?", [day])?.unwrap_or_default();
    start(
        desk,
        player,
        if has_played_daily(desk, player)? { Kind::Practice } else { Kind::Daily },
        seed,
        None,
    )
}

/// Keys that the club has been told of cannot be taken back.
fn run(open: &Open, keys: &[Key]) -> Option<Run> {
    Run::through(open.attempt.seed, keys).filter(|_| keys.starts_with(&open.attempt.keys))
}

pub(super) fn keep_keys(desk: &mut Desk, player: PlayerId, attempt: i64, keys: &[Key]) -> Done {
    let Some(open) = open(desk, player)?.filter(|open| open.attempt.id == attempt) else {
        return deny("That attempt is not open.");
    };
    let Some(run) = run(&open, keys) else {
        return deny("Those keys are not a replay of that attempt.");
    };
    let sql = "UPDATE simon_attempts SET keys = ?, level = ? WHERE id = ?";
    desk.db.run(sql, (json!(keys).to_string(), run.level(), attempt))?;
    challenges::tell_rival(desk, player, open.challenge)
}

/// The first replay closes the attempt, even if it is a false one.
pub(super) fn finish(
    desk: &mut Desk,
    player: PlayerId,
    attempt: i64,
    keys: &[Key],
    claimed: Score,
) -> Done {
    let Some(open) = open(desk, player)?.filter(|open| open.attempt.id == attempt) else {
        // Sent again after a lost answer. The standing that follows has the verdict.
        let is_own = desk.db.one::<(i64,)>(
            "SELECT id FROM simon_attempts WHERE id = ? AND player = ?",
            [attempt, player],
        )?;
        return is_own.map_or_else(|| deny("That attempt is not yours."), |_| Ok(()));
    };
    let submitted = run(&open, keys);
    let (is_replay, keys) =
        (submitted.is_some(), if submitted.is_some() { keys } else { &open.attempt.keys });
    let Some(mut run) = submitted.or_else(|| Run::through(open.attempt.seed, keys)) else {
        return deny("That attempt cannot be judged.");
    };
    let score = run.finish();
    let is_true = is_replay && score == claimed;
    if !is_true {
        let text = "That result is not what its replay gives.".into();
        desk.tell(player, ToPlayer::Refused { reason: Reason::Denied, text });
    }
    let unranked = if is_true {
        open.unranked.as_deref().or(pace::objection(&open, run.ticks, desk.now))
    } else {
        Some("false replay")
    };
    let is_record =
        unranked.is_none() && score.breaks(standing::record(desk)?.map(|(_, record)| record));
    desk.db.run(
        "UPDATE simon_attempts SET keys = ?, level = ?, ticks = ?, unranked = ?, is_record = ?, finished_at = ? WHERE id = ?",
        (json!(keys).to_string(), score.level, score.ticks, unranked, is_record, desk.now, attempt),
    )?;
    if is_record {
        let seconds = score.seconds();
        announce(
            desk,
            player,
            Event::Record { player: desk.name_of(player)?, level: score.level, seconds },
        )?;
        let others: Vec<_> =
            desk.club.hub().players_in(GAME).filter(|&other| other != player).collect();
        others.into_iter().try_for_each(|other| standing::tell(desk, other))?;
    }
    if unranked.is_none() {
        standing::share_board(desk)?;
    }
    challenges::report_result(desk, player, open.challenge, score)
}

pub(super) fn scream(
    desk: &mut Desk,
    player: PlayerId,
    attempt: i64,
    peak: u16,
    voice: Voice,
) -> Done {
    let sql = "UPDATE simon_attempts SET scream = ?, voice = ? WHERE id = ? AND player = ? AND is_record AND scream IS NULL";
    if desk.db.run(sql, (peak, voice.name(), attempt, player))? == 0 {
        // A ring sends it again if a standing crosses it on the way.
        let sql = "SELECT id FROM simon_attempts WHERE id = ? AND player = ? AND scream = ?";
        let same = desk.db.one::<(i64,)>(sql, (attempt, player, peak))?;
        return same
            .map_or_else(|| deny("Only a record earns a scream, and only one."), |_| Ok(()));
    }
    announce(
        desk,
        player,
        Event::Scream { player: desk.name_of(player)?, loudness: loudness(peak) },
    )?;
    standing::share_board(desk)
}

/// To the other rings, the lobby and the chat.
fn announce(desk: &mut Desk, player: PlayerId, event: Event) -> Done {
    let text = event.to_string();
    desk.afterwards(move |hub| {
        hub.send_all_in(GAME, Some(player), &told(GAME, &Reply::News(text.clone())));
        hub.announce(text);
    });
    notify::queue(desk, &event)
}
