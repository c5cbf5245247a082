//! Caches a response, so that viewers can ask for it often while the club builds it rarely.

use std::sync::atomic::{AtomicBool, Ordering};

use axum::body::Bytes;
use tokio::sync::Mutex;

use super::http::run_blocking;
use crate::core::prelude::*;

/// A response is cached for at least this many times as long as it took to build. So however large
/// the club grows, building it uses no more than a tenth of a core.
const LIFETIME_PER_BUILD_TIME: Millis = 9;

#[derive(Clone, Default)]
pub(crate) struct Cache {
    /// The time at which the response expires, and the response.
    kept: Arc<Mutex<Option<(Millis, HttpResult<Bytes>)>>>,
    is_forgotten: Arc<AtomicBool>,
}

impl Cache {
    /// Makes the next request build the response again.
    pub(crate) fn forget(&self) {
        self.is_forgotten.store(true, Ordering::Relaxed);
    }

    pub(crate) async fn get(
        &self,
        club: Arc<Club>,
        lasts: Millis,
        make: fn(&Club) -> HttpResult<Vec<u8>>,
    ) -> HttpResult<Bytes> {
        let mut kept = self.kept.clone().lock_owned().await;
        kept.take_if(|_| self.is_forgotten.swap(false, Ordering::Relaxed));
        if let Some((_, answer)) = kept.as_ref().filter(|(until, _)| club.clock.now() < *until) {
            return answer.clone();
        }
        // The job holds the lock, so a client that hangs up and asks again starts no second job.
        run_blocking(move || {
            let started = std::time::Instant::now();
            let answer = make(&club).map(Bytes::from);
            let rest = started.elapsed().as_millis() as Millis * LIFETIME_PER_BUILD_TIME;
            *kept = Some((club.clock.now() + lasts.max(rest), answer.clone()));
            answer
        })
        .await
    }
}
