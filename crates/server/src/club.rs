//! A club's two halves: the hub, which is in memory and quick, and the office, which has the
//! database and does one job at a time.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arcade_online::protocol::{PlayerId, Reason, ToPlayer};
use rusqlite::Connection;
use serde::Serialize;

use crate::clock::{Clock, Millis};
use crate::database::{self, Queries};
use crate::hub::Hub;
use crate::members::Gate;
use crate::profemon::{self, ClubRoster, Radio};

const SWEEP_EVERY: Duration = Duration::from_millis(200);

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
        let hub = Hub::new(db.all("SELECT id, name FROM players", [])?);
        let office = Arc::new(Office { db, roster, radio: Radio::default() }.into());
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
        let (mut office, club) = (self.office.clone().lock_owned().await, self.clone());
        let done = tokio::task::spawn_blocking(move || {
            let Office { db, roster, radio } = &mut *office;
            let (db, now) = (db.transaction()?, club.clock.now());
            let mut desk = Desk {
                db: &db,
                club: &club,
                now,
                roster: roster.clone(),
                radio,
                afterwards: vec![],
            };
            let value = job(&mut desk)?;
            let Desk { afterwards, roster: roster_now, .. } = desk;
            db.commit()?;
            *roster = roster_now;
            afterwards.into_iter().for_each(|act| act(&mut club.hub()));
            Ok(value)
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
            tokio::time::sleep(SWEEP_EVERY).await;
            self.hub().sweep(self.clock.now());
            // A failure has been logged, and the next sweep tries again.
            let _ = self.work(profemon::sweep).await;
        }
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
