//! Takes messages from the queue to the services, outside the office.

use std::sync::Arc;
use std::time::Duration;

use super::post::post;
use super::{Channel, queue};
use crate::club::Club;

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// Each channel has its own courier, so that one that is down does not hold up the other.
pub(crate) async fn deliver(club: Arc<Club>) {
    tokio::join!(carry(&club, Channel::Telegram), carry(&club, Channel::Webhook));
}

async fn carry(club: &Arc<Club>, channel: Channel) {
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        // After any failure here the message is still in the queue, for the next look.
        let Ok(Some(letter)) = club.work(move |desk| queue::next(desk, channel)).await else {
            continue;
        };
        let now = club.clock.now();
        let send = move || (post(&letter.destination, &letter.event, now), letter);
        if let Ok((outcome, letter)) = tokio::task::spawn_blocking(send).await {
            let _ = club.work(move |desk| queue::settle(desk, channel, &letter, outcome)).await;
        }
    }
}
