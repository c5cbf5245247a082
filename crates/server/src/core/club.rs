//! A running club. Its hub holds the connections and rooms in memory, and is quick to use. Its
//! store runs one database job at a time.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arcade_machine::Catalog;

use crate::core::checks::Checks;
use crate::core::clock::Clock;
use crate::core::database::journal;
use crate::core::delays::SWEEP_EVERY;
use crate::core::hub::Hub;
use crate::core::members::JoinLimits;
use crate::core::pages::cache::Cache;
use crate::core::prelude::*;
use crate::core::shelf;
use crate::core::store::Store;

pub(crate) struct Club {
    pub(crate) data: PathBuf,
    pub(crate) owner_token: String,
    pub(crate) clock: Clock,
    pub(super) join_limits: JoinLimits,
    pub(super) referees: &'static [&'static dyn Referee],
    /// The games whose replays the club can run.
    pub(super) catalog: Catalog,
    pub(super) checks: Checks,
    pub(super) tables_cache: Cache,
    pub(super) scores_page_cache: Cache,
    hub: Mutex<Hub>,
    pub(crate) store: Arc<tokio::sync::Mutex<Store>>,
    public_queue: tokio::sync::Mutex<()>,
}

impl Club {
    pub(crate) fn open(
        data: PathBuf,
        owner_token: String,
        referees: &'static [&'static dyn Referee],
        catalog: Catalog,
    ) -> StartResult<Self> {
        let clock = Clock::default();
        let store = Store::open(&data, &clock, referees)?;
        let mut hub = Hub::new(store.db.all("SELECT id, name FROM players", [])?);
        hub.set_shelf(shelf::items(&store.db)?);
        Ok(Self {
            data,
            owner_token,
            clock,
            join_limits: JoinLimits::default(),
            referees,
            catalog,
            checks: Checks::default(),
            tables_cache: Cache::default(),
            scores_page_cache: Cache::default(),
            hub: hub.into(),
            store: Arc::new(store.into()),
            public_queue: Default::default(),
        })
    }

    /// Returns the referee of the game with this id, if it has one.
    pub(super) fn referee(&self, game: &str) -> Option<&'static dyn Referee> {
        self.referees.iter().copied().find(|referee| referee.game() == game)
    }

    /// Locks the hub. Hold the lock only briefly, because relaying any rollback packet needs it.
    pub(crate) fn hub(&self) -> MutexGuard<'_, Hub> {
        self.hub.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a job in one transaction, on a blocking thread so that messages keep flowing.
    pub(crate) async fn transact<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.with_store(|store, club| store.transact(club, job)).await
    }

    /// Runs a job for a request that anyone may make. These queue among themselves first, so that
    /// a player waits behind at most one of them.
    pub(crate) async fn transact_public<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _turn = self.public_queue.lock().await;
        self.transact(job).await
    }

    /// Runs a job on the store, after the jobs that came earlier have finished.
    async fn with_store<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Store, &Club) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (mut store, club) = (self.store.clone().lock_owned().await, self.clone());
        let result = tokio::task::spawn_blocking(move || {
            store.excuse_any_delay(&club);
            job(&mut store, &club)
        });
        let result =
            result.await.unwrap_or_else(|_| deny("The club failed at that, and kept none of it."));
        result.inspect_err(|error| {
            if let Error::Database(error) = error {
                eprintln!("error: the database failed: {error}");
            }
        })
    }

    pub(crate) async fn run_timers(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_millis(SWEEP_EVERY as u64)).await;
            // A failure has been logged, and the next sweep tries again.
            let _ = self.with_store(Store::sweep).await;
        }
    }

    /// Waits for the current job, and then leaves the database as one file with no journal.
    pub(crate) fn close(&self) -> rusqlite::Result<()> {
        let db = &self.store.blocking_lock().db;
        journal::checkpoint(db)?;
        journal::end(db)
    }
}
