//! One player's WebSocket: its limits, the greeting, and the loops that read and write it.

use std::time::Duration;

use arcade_online::protocol::{MAX_MESSAGE_BYTES, PROTOCOL_VERSION, ToClub};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use governor::{DefaultDirectRateLimiter, RateLimiter};
use tokio::sync::Semaphore;
use tokio::time::{Instant, interval_at, timeout};

use crate::core::dispatch;
use crate::core::hub::{Outbox, OutboxReader, outbox};
use crate::core::listener::Closing;
use crate::core::members::{Applicant, per_second};
use crate::core::prelude::*;
use crate::core::stalls::StallDetector;

pub(crate) const MAX_CONNECTIONS: usize = 4096;
/// The rate limit on all messages. A player in a match sends one message a frame.
const MESSAGES_A_SECOND: u32 = 150;
/// The rate limit on messages other than a match's packets and inputs.
const REQUESTS_A_SECOND: u32 = 20;
const BYTES_A_SECOND: u32 = 256 << 10;
/// How many seconds of each rate limit a connection may save up, for the burst after a stall.
const BURST_SECONDS: u32 = 10;
const PING_EVERY: Duration = Duration::from_secs(5);
/// A connection that is silent for this long is dead, because even a hidden tab answers pings.
const IDLE_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a closing connection stays open, so that the client can read why it was refused.
const LINGER: Duration = Duration::from_secs(2);
/// The size of each connection's read buffer. At the default of 128 KiB, these buffers would be
/// most of a full club's memory.
const READ_BUFFER_BYTES: usize = 4 << 10;

static CONNECTIONS: Semaphore = Semaphore::const_new(MAX_CONNECTIONS);

pub(crate) async fn upgrade(
    State(club): State<Arc<Club>>,
    Extension(closing): Extension<Closing>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
        .on_upgrade(move |socket| serve(club, socket, closing))
}

async fn serve(club: Arc<Club>, socket: WebSocket, closing: Closing) {
    let ((mut sink, stream), (outbox, mut outbox_reader)) = (socket.split(), outbox());
    let (mut reader, permit) = (Reader::new(stream), CONNECTIONS.try_acquire());
    let mut player = None;
    let reading = async {
        if permit.is_err() {
            let text = format!("This club is at its limit of {MAX_CONNECTIONS} connections.");
            return refuse(Reason::Full, text);
        }
        read(&club, &mut reader, &outbox, &mut player).await
    };
    let verdict = tokio::select! {
        verdict = reading => verdict,
        () = write(&mut sink, &mut outbox_reader) => Ok(()),
        () = outbox.closed() => Ok(()),
        () = closing.wait() => Ok(()),
    };
    outbox.close(verdict.err().map(|error| error.message()));
    if let Some(player) = player {
        excuse_stall(&club, player, &reader.stalls).await;
    }
    dispatch::depart(&club, &outbox).await;
    let goodbye = async {
        if let Some(last) = outbox.close_message() {
            sink.send(Message::Text(last)).await.ok()?;
        }
        sink.close().await.ok()?;
        // Read what is left. Closing with unread bytes would reset the connection, and the client
        // would lose the refusal.
        while reader.stream.next().await.is_some_and(|message| message.is_ok()) {}
        reader.is_broken.then_some(())?;
        std::future::pending::<Option<()>>().await
    };
    let _ = timeout(LINGER, goodbye).await;
}

/// Reads and answers messages until the connection ends. Sets `greeted` once the player signs in.
async fn read(
    club: &Arc<Club>,
    reader: &mut Reader,
    outbox: &Outbox,
    greeted: &mut Option<PlayerId>,
) -> Result {
    let Ok(first) = timeout(IDLE_TIMEOUT, reader.next()).await else { return Ok(()) };
    let player = match first? {
        None => return Ok(()),
        Some(ToClub::Hello { protocol: PROTOCOL_VERSION, token, name, join_code, join_key }) => {
            let applicant = Applicant { token, name, join_code, join_key };
            dispatch::greet(club, outbox.clone(), applicant).await?
        }
        Some(ToClub::Hello { protocol, .. }) => {
            let advice = "Update, or play on the club's own page.";
            return refuse(
                Reason::Protocol,
                format!("This club speaks protocol {PROTOCOL_VERSION}, not {protocol}. {advice}"),
            );
        }
        Some(_) => return refuse(Reason::Malformed, "The first message must be a hello."),
    };
    *greeted = Some(player);
    while let Some(message) = reader.next().await? {
        excuse_stall(club, player, &reader.stalls).await;
        reader.stalls.hear(club.clock.now(), matches!(message, ToClub::Ping { .. }));
        if let Err(error) = dispatch::act(club, player, outbox, message).await {
            outbox.send(&error.message());
        }
    }
    Ok(())
}

async fn excuse_stall(club: &Arc<Club>, player: PlayerId, stalls: &StallDetector) {
    if let Some(stall) = stalls.stall(club.clock.now()) {
        // A failure has been logged, and the message that follows may still succeed.
        let _ = club
            .transact(move |tx| {
                tx.each_referee(|referee, tx| referee.excuse_stall(tx, player, stall))
            })
            .await;
    }
}

async fn write(sink: &mut SplitSink<WebSocket, Message>, outbox_reader: &mut OutboxReader) {
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    loop {
        let message = tokio::select! {
            Some(text) = outbox_reader.next() => Message::Text(text),
            _ = pings.tick() => Message::Ping(Default::default()),
        };
        if sink.feed(message).await.is_err()
            || outbox_reader.is_empty() && sink.flush().await.is_err()
        {
            return;
        }
    }
}

struct Reader {
    stream: SplitStream<WebSocket>,
    messages: DefaultDirectRateLimiter,
    requests: DefaultDirectRateLimiter,
    bytes: DefaultDirectRateLimiter,
    /// Whether reading failed in the middle of a frame, so that the rest cannot be drained.
    is_broken: bool,
    stalls: StallDetector,
}

impl Reader {
    fn new(stream: SplitStream<WebSocket>) -> Self {
        let [messages, requests, bytes] = [MESSAGES_A_SECOND, REQUESTS_A_SECOND, BYTES_A_SECOND]
            .map(|rate| RateLimiter::direct(per_second(rate, rate * BURST_SECONDS)));
        let stalls = StallDetector::default();
        Self { stream, messages, requests, bytes, is_broken: false, stalls }
    }

    /// Returns the next message, or `None` if the connection has closed or gone silent.
    async fn next(&mut self) -> Result<Option<ToClub>> {
        let too_fast = |limit: String| {
            refuse(Reason::TooFast, format!("That is over the limit of {limit} a second."))
        };
        loop {
            let frame = match timeout(IDLE_TIMEOUT, self.stream.next()).await {
                Ok(Some(Ok(frame))) => frame,
                Ok(Some(Err(error))) => {
                    self.is_broken = true;
                    return refuse_frame(&error);
                }
                Ok(None) | Err(_) => return Ok(None),
            };
            if self.messages.check().is_err() {
                return too_fast(format!("{MESSAGES_A_SECOND} messages"));
            }
            let text = match frame {
                Message::Text(text) => text,
                Message::Binary(_) => {
                    return refuse(Reason::Malformed, "Messages are JSON text, not binary.");
                }
                Message::Close(_) => return Ok(None),
                Message::Ping(_) | Message::Pong(_) => continue,
            };
            if (text.len() as u32)
                .try_into()
                .is_ok_and(|length| !matches!(self.bytes.check_n(length), Ok(Ok(()))))
            {
                return too_fast(format!("{} KiB", BYTES_A_SECOND >> 10));
            }
            return match serde_json::from_str(&text) {
                Ok(relay @ (ToClub::Relay { .. } | ToClub::Inputs { .. })) => Ok(Some(relay)),
                Ok(_) if self.requests.check().is_err() => {
                    too_fast(format!("{REQUESTS_A_SECOND} requests"))
                }
                Ok(message) => Ok(Some(message)),
                Err(error) => Err(malformed(error)),
            };
        }
    }
}

/// Refuses a frame that the WebSocket library could not read.
fn refuse_frame<T>(error: &axum::Error) -> Result<T> {
    // axum passes the library's error on without its type, so only its text tells the cause.
    if error.to_string().contains("too long") {
        let limit = MAX_MESSAGE_BYTES >> 10;
        return refuse(Reason::TooLarge, format!("That message is over the limit of {limit} KiB."));
    }
    refuse(Reason::Malformed, format!("That message cannot be read: {error}."))
}
