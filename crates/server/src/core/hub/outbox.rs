//! The queue of messages to write to one connection. Adding a message never blocks.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use arcade_online::protocol::{PlayerId, Reason, ToPlayer};
use axum::extract::ws::Utf8Bytes;
use tokio::sync::{Notify, mpsc};

/// The most that may wait for one connection. It is over twice the size of a game's briefing with
/// 250 pictures.
const MAX_WAITING_BYTES: usize = 3 << 20;
/// The bytes that each message is counted as, on top of its text.
const OVERHEAD_BYTES: usize = 256;

pub(crate) fn encode(message: &ToPlayer) -> Utf8Bytes {
    serde_json::to_string(message).unwrap_or_default().into()
}

#[derive(Default)]
struct Shared {
    waiting_bytes: AtomicUsize,
    close_message: OnceLock<Option<Utf8Bytes>>,
    closed: Notify,
    player: OnceLock<PlayerId>,
}

#[derive(Clone)]
pub(crate) struct Outbox(mpsc::UnboundedSender<Utf8Bytes>, Arc<Shared>);

pub(crate) struct OutboxReader(mpsc::UnboundedReceiver<Utf8Bytes>, Arc<Shared>);

pub(crate) fn outbox() -> (Outbox, OutboxReader) {
    let ((sender, receiver), shared) = (mpsc::unbounded_channel(), Arc::<Shared>::default());
    (Outbox(sender, shared.clone()), OutboxReader(receiver, shared))
}

impl Outbox {
    pub(crate) fn send(&self, message: &ToPlayer) {
        self.send_text(encode(message));
    }

    /// Queues a message. If too much is waiting, it closes the connection instead, and the player
    /// can sign in again to catch up.
    pub(crate) fn send_text(&self, text: Utf8Bytes) {
        let cost = text.len() + OVERHEAD_BYTES;
        if self.1.close_message.get().is_some() {
        } else if self.1.waiting_bytes.fetch_add(cost, Ordering::Relaxed) + cost > MAX_WAITING_BYTES
        {
            let text = format!("Over {} MiB of messages went unread.", MAX_WAITING_BYTES >> 20);
            self.close(Some(ToPlayer::Refused { reason: Reason::TooLarge, text }));
        } else {
            // Sending fails only if the connection has just ended.
            let _ = self.0.send(text);
        }
    }

    /// Closes the connection. If it is called more than once, only the first close message is sent.
    pub(crate) fn close(&self, close_message: Option<ToPlayer>) {
        self.1.close_message.get_or_init(|| close_message.as_ref().map(encode));
        self.1.closed.notify_one();
    }

    pub(crate) async fn closed(&self) {
        self.1.closed.notified().await;
    }

    pub(crate) fn close_message(&self) -> Option<Utf8Bytes> {
        self.1.close_message.get().cloned().flatten()
    }

    /// Returns the cell that holds the connection's player. It is empty until they sign in.
    pub(super) fn player(&self) -> &OnceLock<PlayerId> {
        &self.1.player
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.1, &other.1)
    }
}

impl OutboxReader {
    pub(crate) async fn next(&mut self) -> Option<Utf8Bytes> {
        let text = self.0.recv().await?;
        self.1.waiting_bytes.fetch_sub(text.len() + OVERHEAD_BYTES, Ordering::Relaxed);
        Some(text)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
