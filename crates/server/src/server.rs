//! Starting and stopping a club.

use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::time::Duration;

use arcade_machine::{Catalog, ScoreTable};
use axum::Router;
use axum::routing::get;
use tokio::runtime::Runtime;

use crate::core::listener::Listening;
use crate::core::prelude::*;
use crate::core::{chat, pages, site, socket, tables};
use crate::referees;

/// Where a club listens unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 8642;
const WORKER_THREADS: usize = 2;
/// The limit on open files to ask for. The usual 1,024 is too few for a full club's sockets.
const OPEN_FILES: u64 = 2 * socket::MAX_CONNECTIONS as u64;

/// The options that a club starts with. Everything else is set on the owner's page.
#[derive(Clone, Debug)]
pub struct Config {
    /// The folder that holds the database and the owner's token. It is made if it is missing.
    pub data: PathBuf,
    /// The address to listen on. The default is loopback, at [`DEFAULT_PORT`].
    pub listen: SocketAddr,
    /// The folder of the browser build, if there is one.
    pub web: Option<PathBuf>,
    /// The games for which the club keeps scores and a shelf. By default there are none.
    pub games: Catalog,
}

impl Config {
    /// Returns the options for a club on loopback, with no browser build.
    pub fn new(data: PathBuf) -> Self {
        Self {
            data,
            listen: (Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(),
            web: None,
            games: Catalog::default(),
        }
    }
}

/// Why a club cannot start.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    /// The address is taken, or is not this computer's.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The folder or the database in it cannot be used.
    #[error("cannot keep the club in {0}: {1}")]
    Data(PathBuf, String),
}

/// A running club. Dropping it stops the club, and leaves its database as one whole file.
pub struct Server {
    listening: Listening,
    /// The runtime. It is `None` only after `drop` has taken it to shut it down.
    runtime: Option<Runtime>,
    pub(crate) club: Arc<Club>,
    routes: Router,
    is_new: bool,
    _lock: File,
}

impl Server {
    /// Opens the database and listens, on threads of its own.
    pub fn start(config: Config) -> Result<Self, ServerError> {
        let refuse = |cause: &dyn std::fmt::Display| {
            ServerError::Data(config.data.clone(), cause.to_string())
        };
        let lock = secrets::create_private_folder(&config.data)
            .and_then(|()| File::create(config.data.join("lock")));
        let lock = lock.map_err(|error| refuse(&error))?;
        lock.try_lock().map_err(|_| refuse(&"another club is running from that folder"))?;
        // Bind before making the owner's token. A new token is announced only once, and a failure
        // to bind would lose that announcement.
        let socket = TcpListener::bind(config.listen)
            .map_err(|error| ServerError::Listen(config.listen, error))?;
        let (owner_token, is_new) =
            secrets::owner_token(&config.data).map_err(|error| refuse(&error))?;
        let club = Club::open(config.data.clone(), owner_token, referees::ALL, config.games);
        let club = Arc::new(club.map_err(|error| refuse(&error))?);
        // Ignore a failure: with a lower limit the club still works, for fewer players.
        let _ = rlimit::increase_nofile_limit(OPEN_FILES);

        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(WORKER_THREADS)
            .enable_all()
            .build();
        let runtime = runtime.map_err(|error| ServerError::Listen(config.listen, error))?;
        let routes = Router::new()
            .route("/healthz", get("ok\n"))
            .route("/socket", get(socket::upgrade))
            .merge(pages::routes(&club))
            .merge(site::routes(config.web))
            .with_state(club.clone());
        runtime.spawn(club.clone().run_timers());
        runtime.spawn(chat::deliver(club.clone()));
        let listening = Listening::start(&runtime, socket, routes.clone())
            .map_err(|error| ServerError::Listen(config.listen, error))?;
        Ok(Self { listening, runtime: Some(runtime), club, routes, is_new, _lock: lock })
    }

    /// Returns the club's address. If port 0 was asked for, it has the port that the system chose.
    pub fn address(&self) -> SocketAddr {
        self.listening.address()
    }

    /// Listens on another address as well, until the returned value is dropped.
    pub fn also_listen(&self, address: SocketAddr) -> Result<Listening, ServerError> {
        let runtime = self.runtime.as_ref().expect("it is there until the drop");
        let listening = TcpListener::bind(address)
            .and_then(|socket| Listening::start(runtime, socket, self.routes.clone()));
        listening.map_err(|error| ServerError::Listen(address, error))
    }

    /// Returns the token that opens the owner's page.
    pub fn owner_token(&self) -> &str {
        &self.club.owner_token
    }

    /// Reads the club's name and its tables of high scores. It holds up no player.
    pub fn scores(&self) -> Result<(String, Vec<ScoreTable>), ServerError> {
        let read = |db: &Connection| Ok((settings::club_name(db)?, tables::read(db)?));
        let scores = pages::snapshot::read(&self.club, read);
        scores.map_err(|HttpError(_, _, text)| ServerError::Data(self.club.data.clone(), text))
    }

    /// Returns whether the owner's token was made at this start.
    pub fn is_new(&self) -> bool {
        self.is_new
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(Duration::from_secs(2));
        }
        if let Err(error) = self.club.close() {
            eprintln!("error: the database is safe, but keep its journal with it: {error}");
        }
    }
}
