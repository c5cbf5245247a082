//! Checks a replay that a member offers, and enters its scores in the tables.

use std::time::{Duration, Instant};

use arcade_machine::{Catalog, RecordedScore, Replay, Score};
use arcade_online::Work;
use arcade_online::protocol::{MAX_PACKED_REPLAY_BYTES, MAX_SCORED_MINUTES, MAX_SCORED_TICKS};

use crate::core::prelude::*;
use crate::core::shelf::{self, Approved};

/// The longest that the club spends on running one replay.
const TIME_LIMIT: Duration = Duration::from_secs(60);
const MAX_ROWS: u32 = 50;

/// A score that the club has seen for itself.
struct CheckedScore {
    score: Score,
    /// The replay that other members will see, packed.
    replay: String,
}

/// Returns the sentence for the member, or else a phrase that says why the replay is refused.
pub(crate) async fn offer(
    club: Arc<Club>,
    player: PlayerId,
    packed: String,
    had_saved_data: bool,
) -> Result<String> {
    let catalog = club.catalog.clone();
    let (replay, work) = club.checks.reading_queue.run(move || read(&packed, &catalog)).await?;
    if let Some(work) = work.clone() {
        club.transact(move |tx| shelf::approval(tx.db, &work)).await?;
    }

    let is_cartridge = Work::is_cartridge_game(replay.setup().game());
    let queue = if is_cartridge { &club.checks.cartridges_queue } else { &club.checks.games_queue };
    let runner = club.clone();
    let timed_run = move || {
        let started = Instant::now();
        let scores = run(&replay, is_cartridge && had_saved_data);
        runner.checks.charge(player, started.elapsed().as_millis() as Millis, runner.clock.now());
        scores
    };
    let scores = queue.run(timed_run).await?;
    club.transact(move |tx| {
        // The work may have been withdrawn while its replay ran.
        let item = work.map(|work| shelf::approval(tx.db, &work)).transpose()?;
        let outcomes = scores.iter().map(|score| enter(tx, player, score, item.as_ref()));
        Ok(outcomes.collect::<Result<Vec<_>>>()?.join(" "))
    })
    .await
}

/// Parses a replay, and finds the work that it plays. It runs nothing.
fn read(packed: &str, catalog: &Catalog) -> Result<(Replay, Option<Work>)> {
    if packed.len() > MAX_PACKED_REPLAY_BYTES {
        return deny(format!("packed, it is over the limit of {MAX_PACKED_REPLAY_BYTES} bytes"));
    }
    let replay = Replay::from_packed(packed, catalog).or_else(|error| deny(error.to_string()))?;
    if replay.ticks() > MAX_SCORED_TICKS {
        return deny(format!("it is over the limit of {MAX_SCORED_MINUTES} minutes"));
    }
    let setup = replay.setup();
    let has_files = setup.files().is_some_and(|files| files.paths().next().is_some());
    // Such files could hold levels that the owner has not approved.
    if has_files && !Work::is_cartridge_game(setup.game()) {
        return deny("it holds files of your own");
    } else if Work::has_saved_data(setup) {
        return deny("it starts with saved data of your own");
    }
    let work = Work::of(setup);
    Ok((replay, work))
}

fn run(replay: &Replay, had_saved_data: bool) -> Result<Vec<CheckedScore>> {
    let started = Instant::now();
    let is_late = || started.elapsed() > TIME_LIMIT;
    let scores = match had_saved_data {
        true => replay.best_scores_as_it_now_plays(is_late),
        false => replay.best_scores(is_late),
    };
    let scores = scores.or_else(|error| deny(error.to_string()))?;
    if scores.is_empty() && had_saved_data {
        return deny(
            "nobody scores in it without the cartridge's saved data, which stays with you",
        );
    } else if scores.is_empty() {
        return deny("nobody scores in it, or finishes a level alone");
    }
    scores.into_iter().map(prepare_for_others).collect()
}

/// Removes a replay's private details, in case the member's program has not.
fn prepare_for_others(RecordedScore { score, replay }: RecordedScore) -> Result<CheckedScore> {
    let packed = replay.to_shared().and_then(|shared| shared.to_packed());
    Ok(CheckedScore { score, replay: packed.or_else(|error| deny(error.to_string()))? })
}

/// Enters a score if it is the member's best, and returns a sentence about it.
fn enter(
    tx: &mut Transaction,
    player: PlayerId,
    CheckedScore { score, replay }: &CheckedScore,
    item: Option<&Approved>,
) -> Result<String> {
    let (key, title) = open_table(tx, score, item)?;
    let shown = score.measure().describe(score.value);
    let order = score.measure().order(score.value);
    let sql = "SELECT sort_order, score FROM scores WHERE player = ? AND score_table = ?";
    if let Some((best_order, best)) = tx.db.one::<(i64, i64)>(sql, (player, &key))?
        && best_order <= order
    {
        let best = score.measure().describe(best);
        return Ok(format!("{title}: {shown} does not beat your {best}."));
    }
    let sql = "SELECT count(*) + 1 FROM scores WHERE score_table = ? AND sort_order <= ?";
    let (place,): (u32,) = tx.db.one(sql, (&key, order))?.unwrap_or_default();
    if place > MAX_ROWS {
        return Ok(format!("{title}: {shown} is not among the club's best {MAX_ROWS}."));
    }
    tx.db.run(
        "INSERT OR REPLACE INTO scores (score_table, player, score, sort_order, from_tick, set_at, replay)
         VALUES (?, ?, ?, ?, ?, ?, ?)",
        (&key, player, score.value, order, score.from_tick, tx.now, replay),
    )?;
    tx.db.run(
        "DELETE FROM scores WHERE id IN (
             SELECT id FROM scores WHERE score_table = ? ORDER BY sort_order, id LIMIT -1 OFFSET ?
         )",
        (&key, MAX_ROWS),
    )?;
    super::note_change(tx);
    Ok(format!("{title}: {shown} is number {place} at the club."))
}

/// Makes the score's table if it is new, and returns its key and its title.
fn open_table(
    tx: &Transaction,
    score: &Score,
    item: Option<&Approved>,
) -> Result<(String, String)> {
    let course = score.course.as_ref();
    // A run may begin on a level from the shelf, and go on to the game's own levels.
    let item = item.filter(|item| item.course.as_ref() == course.map(|course| &course.id));
    let game = tx.club.catalog.find(score.game).or_else(|error| deny(error.to_string()))?;
    let (key, title) = match (item, course) {
        (Some(item), _) => (format!("shelf:{}", item.id), item.title.clone()),
        (None, Some(course)) => (score.table_key(), course.title.clone()),
        (None, None) => (score.table_key(), game.title.into()),
    };
    tx.db.run(
        "INSERT OR IGNORE INTO score_tables (key, game, title, course, item) VALUES (?, ?, ?, ?, ?)",
        (&key, game.id, &title, course.map(|course| &course.id), item.map(|item| item.id)),
    )?;
    Ok((key, title))
}
