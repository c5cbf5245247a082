//! The queue for requests that anyone may make.

use std::sync::Arc;

use tokio::sync::Mutex;

use crate::club::{Club, Desk, Done};

/// Strangers queue here, so that a player in the office waits behind one of them at most.
#[derive(Clone, Default)]
pub(super) struct Turnstile(Arc<Mutex<()>>);

impl Turnstile {
    pub(super) async fn work<T: Send + 'static>(
        &self,
        club: &Arc<Club>,
        job: impl FnOnce(&mut Desk) -> Done<T> + Send + 'static,
    ) -> Done<T> {
        let _turn = self.0.lock().await;
        club.work(job).await
    }
}
