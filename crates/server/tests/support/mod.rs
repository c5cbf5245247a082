//! A real club on loopback, and players who speak its JSON.

#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use arcade_machine::Catalog;
use arcade_server::{Config, Server};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// The timeout for every wait. It is long, because it only keeps a failing test from hanging.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Returns every game. There is no interpreter here, so starting a cartridge panics.
pub fn catalog() -> Catalog {
    let cartridge = arcade_cartridge::game(|_| panic!("a cartridge was started"));
    let games = [
        arcade_simon::GAMES,
        arcade_profemon::GAMES,
        arcade_loser_corps::GAMES,
        arcade_t3::GAMES,
        &[cartridge],
    ];
    games.concat().into_iter().collect()
}

pub struct Club {
    pub server: Server,
    pub folder: tempfile::TempDir,
}

impl Club {
    pub fn start() -> Self {
        Self::start_in(tempfile::tempdir().unwrap())
    }

    pub fn start_in(folder: tempfile::TempDir) -> Self {
        let mut config = Config::new(folder.path().into());
        config.listen.set_port(0);
        config.games = catalog();
        Self { server: Server::start(config).unwrap(), folder }
    }

    pub fn restart(self) -> Self {
        drop(self.server);
        Self::start_in(self.folder)
    }

    pub fn join(&self, name: &str) -> Player {
        Player::greet(self.server.address(), json!({ "name": name }))
    }

    pub fn sign_in(&self, token: &str) -> Player {
        Player::greet(self.server.address(), json!({ "token": token }))
    }
}

pub struct Player {
    pub socket: WebSocket<TcpStream>,
    pub id: i64,
    pub token: String,
    /// Every message that has been read so far.
    pub heard: Vec<Value>,
}

impl Player {
    /// Opens a connection without sending a hello.
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{address}/socket"), stream).unwrap();
        Self { socket, id: 0, token: String::new(), heard: vec![] }
    }

    #[track_caller]
    pub fn greet(address: SocketAddr, mut hello: Value) -> Self {
        let mut player = Self::connect(address);
        (hello["type"], hello["protocol"]) = ("hello".into(), 1.into());
        player.send(hello.clone());
        let welcome = player.wait_for("welcome");
        player.id = welcome["player"].as_i64().unwrap();
        player.token = welcome["token"].as_str().or(hello["token"].as_str()).unwrap().into();
        player
    }

    pub fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    pub fn enter(&mut self, game: &str) -> Value {
        self.send(json!({ "type": "enter", "game": game, "is_fresh": true }));
        self.told("standing")
    }

    pub fn tell(&mut self, message: Value) {
        self.send(json!({ "type": "tell", "message": message }));
    }

    /// Returns the next message, or `None` once the connection has ended.
    pub fn read(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = self.socket.read().ok()? {
                self.heard.push(serde_json::from_str(&text).unwrap());
                return self.heard.last().cloned();
            }
        }
    }

    /// Reads messages until `pick` returns a value for one.
    #[track_caller]
    pub fn wait_until<T>(&mut self, what: &str, pick: impl Fn(&Value) -> Option<T>) -> T {
        let Some(picked) = std::iter::from_fn(|| self.read()).find_map(|message| pick(&message))
        else {
            panic!("never heard {what}; last heard {:?}", self.heard.last());
        };
        picked
    }

    #[track_caller]
    pub fn wait_for(&mut self, kind: &str) -> Value {
        self.wait_until(kind, |message| (message["type"] == kind).then(|| message.clone()))
    }

    /// Waits for the referee's next reply of this kind, and returns its body.
    #[track_caller]
    pub fn told(&mut self, kind: &str) -> Value {
        self.wait_until(kind, |message| match &message["message"] {
            bare if bare == kind => Some(Value::Null),
            reply => reply.get(kind).cloned(),
        })
    }
}
