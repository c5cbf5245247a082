//! The browser's own WebSocket.

use ewebsock::{WsEvent, WsMessage, WsReceiver, WsSender};

use super::{CLOSED, SocketEvent};

pub(crate) struct Sender(WsSender);

pub(crate) struct Receiver(WsReceiver);

pub(crate) fn connect(address: String) -> Result<(Sender, Receiver), String> {
    let (sender, receiver) = ewebsock::connect(address, ewebsock::Options::default())?;
    Ok((Sender(sender), Receiver(receiver)))
}

impl Sender {
    pub(crate) fn send(&mut self, text: String) {
        self.0.send(WsMessage::Text(text));
    }
}

impl Receiver {
    pub(crate) fn take(&self) -> Option<SocketEvent> {
        std::iter::from_fn(|| self.0.try_recv()).find_map(|event| match event {
            WsEvent::Opened => Some(SocketEvent::Opened),
            WsEvent::Message(WsMessage::Text(text)) => Some(SocketEvent::Text(text)),
            WsEvent::Message(_) => None,
            WsEvent::Error(cause) => Some(SocketEvent::Ended(cause)),
            WsEvent::Closed => Some(SocketEvent::Ended(CLOSED.into())),
        })
    }
}
