//! Runs the slow work of checking what members send, away from the database and the sockets.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::core::hub::Outbox;
use crate::core::prelude::*;

/// The most offers that one member may have waiting. An honest client has one, or two if it has
/// just reconnected.
const MAX_OFFERS_EACH: usize = 2;
const MAX_OFFERS: usize = 64;
/// A member may keep the club running their replays for a tenth of the time, or for 30 seconds in a
/// burst.
const REST_PER_RUNNING_TIME: Millis = 10;
const MAX_REST_OWED: Millis = 30 * SECOND * REST_PER_RUNNING_TIME;

/// A queue in which one job runs at a time.
#[derive(Default)]
pub(crate) struct CheckQueue(tokio::sync::Mutex<()>);

impl CheckQueue {
    /// Runs a job on a thread of its own, after the jobs that came earlier.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let _turn = self.0.lock().await;
        let outcome = tokio::task::spawn_blocking(job).await;
        outcome.unwrap_or_else(|_| deny("the club failed at checking it"))
    }
}

#[derive(Default)]
pub(crate) struct Checks {
    /// The queue for reading replays and works, which is quick because it runs no game.
    pub(crate) reading_queue: CheckQueue,
    pub(crate) games_queue: CheckQueue,
    /// The queue for running cartridges, so that a slow one holds up no other kind of check.
    pub(crate) cartridges_queue: CheckQueue,
    senders: Mutex<HashMap<PlayerId, Sender>>,
}

/// A member who has sent something to be checked.
#[derive(Default)]
struct Sender {
    waiting_offers: usize,
    /// The time at which their past checks will have been made up for.
    rested_at: Millis,
}

impl Checks {
    fn senders(&self) -> MutexGuard<'_, HashMap<PlayerId, Sender>> {
        self.senders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn admit(&self, player: PlayerId, now: Millis) -> Result {
        let mut senders = self.senders();
        senders.retain(|_, sender| sender.waiting_offers > 0 || sender.rested_at > now);
        if senders.values().map(|sender| sender.waiting_offers).sum::<usize>() >= MAX_OFFERS {
            return deny("the club has too much to check just now, so try again in a minute");
        }
        let sender = senders.entry(player).or_default();
        if sender.waiting_offers >= MAX_OFFERS_EACH {
            return deny("the club is still checking what you sent before");
        } else if sender.rested_at > now + MAX_REST_OWED {
            return deny("your last replays took long to check, so try again in a few minutes");
        }
        sender.waiting_offers += 1;
        Ok(())
    }

    /// Counts the time that a member's replay took to run, so that they cannot keep a queue busy.
    pub(crate) fn charge(&self, player: PlayerId, time: Millis, now: Millis) {
        let mut senders = self.senders();
        let sender = senders.entry(player).or_default();
        sender.rested_at = sender.rested_at.max(now) + time * REST_PER_RUNNING_TIME;
    }

    fn release(&self, player: PlayerId) {
        self.senders().entry(player).and_modify(|sender| sender.waiting_offers -= 1);
    }
}

/// Checks a member's offer in the background, and then sends them the verdict. `check` gives the
/// sentence for an offer that it accepts, or else the phrase that follows `refusal`.
pub(crate) fn judge(
    club: &Arc<Club>,
    player: PlayerId,
    outbox: &Outbox,
    refusal: &'static str,
    check: impl Future<Output = Result<String>> + Send + 'static,
) {
    let outbox = outbox.clone();
    let send_verdict = move |outcome: Result<String>| {
        let is_accepted = outcome.is_ok();
        let refuse =
            |cause: Error| format!("{refusal}: {}.", cause.to_string().trim_end_matches('.'));
        outbox.send(&ToPlayer::Verdict { is_accepted, text: outcome.unwrap_or_else(refuse) });
    };
    if let Err(error) = club.checks.admit(player, club.clock.now()) {
        return send_verdict(Err(error));
    }
    let club = club.clone();
    tokio::spawn(async move {
        let outcome = check.await;
        club.checks.release(player);
        send_verdict(outcome);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_whose_replay_took_a_minute_waits_five_and_nobody_else_does() {
        let checks = Checks::default();
        checks.charge(1, 60 * SECOND, 0);
        let is_admitted =
            |(player, seconds): (_, Millis)| checks.admit(player, seconds * SECOND).is_ok();
        assert_eq!(
            [(1, 0), (2, 0), (1, 299), (1, 300)].map(is_admitted),
            [false, true, false, true]
        );
    }

    #[test]
    fn a_member_may_have_two_offers_waiting() {
        let checks = Checks::default();
        assert_eq!([(); 3].map(|()| checks.admit(1, 0).is_ok()), [true, true, false]);
        checks.release(1);
        assert!(checks.admit(1, 0).is_ok());
    }
}
