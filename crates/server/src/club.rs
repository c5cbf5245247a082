//! A club's two halves: the hub, which is in memory and quick, and the office, which has the
//! database and does one job at a time.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arcade_online::protocol::{PlayerId, Reason, ToPlayer};
use rusqlite::Connection;
use serde::Serialize;

use crate::clock::{Clock, Millis, SECOND};
use crate::database::{self, Queries, journal};
use crate::delays::{self, SWEEP_EVERY, Watchdog};
use crate::hub::Hub;
use crate::members::Gate;
use crate::profemon::{self, ClubRoster, Radio};
use crate::simon;

/// How long a change may stay in the journal before it is moved into the database's own file.
const CHECKPOINT_EVERY: Millis = SECOND;

/// Why a job was not done. None of it is then kept.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{1}")]
    Refused(Reason, String),
    #[error("The club's database failed, so that was not kept: {0}.")]
    Database(#[from] rusqlite::Error),
}

pub(crate) type Done<T = ()> = Result<T, Fault>;

pub(crate) fn refuse<T>(reason: Reason, text: impl Into<String>) -> Done<T> {
    Err(Fault::Refused(reason, text.into()))
}

pub(crate) fn deny<T>(text: impl Into<String>) -> Done<T> {
    refuse(Reason::Denied, text)
}

impl Fault {
    pub(crate) fn message(&self) -> ToPlayer {
        let reason = if let Self::Refused(reason, _) = self { *reason } else { Reason::Denied };
        ToPlayer::Refused { reason, text: self.to_string() }
    }
}

pub(crate) struct Club {
    pub(crate) data: PathBuf,
    pub(crate) owner_token: String,
    pub(crate) clock: Clock,
    pub(crate) gate: Gate,
    hub: Mutex<Hub>,
    office: Arc<tokio::sync::Mutex<Office>>,
}

struct Office {
    db: Connection,
    roster: Arc<ClubRoster>,
    radio: Radio,
    watchdog: Watchdog,
    checkpoint_due: Millis,
    /// SQLite's count of changed rows at the last checkpoint.
    changes_at_checkpoint: u64,
}

/// One job's transaction, and what is to be said once it is on disk.
pub(crate) struct Desk<'a> {
    pub(crate) db: &'a Connection,
    pub(crate) club: &'a Club,
    pub(crate) now: Millis,
    pub(crate) roster: Arc<ClubRoster>,
    pub(crate) radio: &'a mut Radio,
    afterwards: Vec<Box<dyn FnOnce(&mut Hub)>>,
}

impl Club {
    pub(crate) fn open(
        data: PathBuf,
        owner_token: String,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let (db, clock) = (database::open(&data)?, Clock::default());
        let roster = Arc::new(ClubRoster::stored(&db)?);
        profemon::restart_timers(&db, clock.now())?;
        simon::excuse_downtime(&db)?;
        let hub = Hub::new(db.all("SELECT id, name FROM players", [])?);
        let office = Office {
            db,
            roster,
            radio: Radio::default(),
            watchdog: Watchdog::new(clock.now_without_skips()),
            checkpoint_due: 0,
            changes_at_checkpoint: 0,
        };
        let office = Arc::new(office.into());
        Ok(Self { data, owner_token, clock, gate: Gate::default(), hub: hub.into(), office })
    }

    /// Hold it briefly: every rollback packet passes through it.
    pub(crate) fn hub(&self) -> MutexGuard<'_, Hub> {
        self.hub.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does a job in one transaction, off the threads that carry messages.
    pub(crate) async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Desk) -> Done<T> + Send + 'static,
    ) -> Done<T> {
        self.in_office(|office, club| office.transact(club, job)).await
    }

    /// Waits for the jobs that came earlier.
    async fn in_office<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Office, &Club) -> Done<T> + Send + 'static,
    ) -> Done<T> {
        let (mut office, club) = (self.office.clone().lock_owned().await, self.clone());
        let done = tokio::task::spawn_blocking(move || {
            if let Some(delay) = office.watchdog.check(club.clock.now_without_skips()) {
                // The job may only read, and so can succeed even if this does not.
                let _ = office.transact(&club, |desk| delays::excuse(desk, delay));
            }
            job(&mut office, &club)
        });
        let done =
            done.await.unwrap_or_else(|_| deny("The club failed at that, and kept none of it."));
        done.inspect_err(|fault| {
            if let Fault::Database(error) = fault {
                eprintln!("error: the database failed: {error}");
            }
        })
    }

    pub(crate) async fn keep_time(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_millis(SWEEP_EVERY as u64)).await;
            // A failure has been logged, and the next sweep tries again.
            let _ = self.in_office(Office::sweep).await;
        }
    }

    /// Counts, in hundreds, the steps that SQLite takes for the office from now on.
    pub(crate) fn count_steps(&self) -> rusqlite::Result<Arc<AtomicU64>> {
        let count = Arc::new(AtomicU64::new(0));
        let counter = count.clone();
        let on_steps = move || {
            counter.fetch_add(1, Ordering::Relaxed);
            false
        };
        self.office.blocking_lock().db.progress_handler(100, Some(on_steps))?;
        Ok(count)
    }

    /// Waits for the job in hand, and then leaves the database as one whole file.
    pub(crate) fn close(&self) -> rusqlite::Result<()> {
        let db = &self.office.blocking_lock().db;
        journal::checkpoint(db)?;
        journal::end(db)
    }
}

impl Office {
    fn transact<T>(&mut self, club: &Club, job: impl FnOnce(&mut Desk) -> Done<T>) -> Done<T> {
        let db = self.db.transaction()?;
        let mut desk = Desk {
            db: &db,
            club,
            now: club.clock.now(),
            roster: self.roster.clone(),
            radio: &mut self.radio,
            afterwards: vec![],
        };
        let value = job(&mut desk)?;
        let Desk { afterwards, roster, .. } = desk;
        db.commit()?;
        self.roster = roster;
        afterwards.into_iter().for_each(|act| act(&mut club.hub()));
        Ok(value)
    }

    /// Runs the timers, and tidies the database.
    fn sweep(&mut self, club: &Club) -> Done {
        let now = club.clock.now();
        self.watchdog.expect_next_sweep();
        club.hub().sweep(now);
        self.transact(club, profemon::sweep)?;
        if now < self.checkpoint_due {
            return Ok(());
        }
        self.checkpoint_due = now + CHECKPOINT_EVERY;
        self.transact(club, |desk| simon::record_heartbeat(desk))?;
        if self.db.total_changes() != self.changes_at_checkpoint && journal::checkpoint(&self.db)? {
            self.changes_at_checkpoint = self.db.total_changes();
        }
        Ok(())
    }
}

impl Desk<'_> {
    pub(crate) fn afterwards(&mut self, act: impl FnOnce(&mut Hub) + 'static) {
        self.afterwards.push(Box::new(act));
    }

    pub(crate) fn tell(&mut self, player: PlayerId, message: ToPlayer) {
        self.afterwards(move |hub| hub.send(player, &message));
    }

    /// It is heard only by a player who is in that game.
    pub(crate) fn tell_in(&mut self, game: &'static str, player: PlayerId, reply: &impl Serialize) {
        let message = crate::hub::told(game, reply);
        self.afterwards(move |hub| hub.send_in(game, player, message));
    }

    pub(crate) fn name_of(&self, player: PlayerId) -> Done<String> {
        match self.db.one::<(String,)>("SELECT name FROM players WHERE id = ?", [player])? {
            Some((name,)) => Ok(name),
            None => deny("That player is not in the club."),
        }
    }
}
