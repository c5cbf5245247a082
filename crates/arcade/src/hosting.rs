//! The club server as this program starts it: from `arcade serve`, or inside the cabinet.

use std::net::{IpAddr, SocketAddr};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use arcade_cabinet::HostedClub;
use arcade_machine::ScoreTable;
use arcade_server::{Config, Listening, Server};
use memchr::memmem;

/// A variable that Cargo sets in every build. A wasm module that contains its name also contains
/// the rest of its builder's environment.
const BUILD_VARIABLE: &[u8] = b"CARGO_CFG_TARGET_ARCH";

pub(crate) fn usual_data_folder() -> Result<PathBuf, String> {
    let folder =
        arcade_cabinet::data_folder().ok_or("there is no data folder; set ARCADE_DATA_DIR")?;
    Ok(folder.join("club"))
}

/// Checks that `folder` is a browser build that is safe to serve. The error says why it is not.
pub(crate) fn check_web_build(folder: &Path) -> Result<(), &'static str> {
    let has = |name| folder.join(name).is_file();
    if !has("index.html") || !has("arcade_bg.wasm") {
        return Err("is not a browser build");
    }
    let interpreter = fs::read(folder.join("interpreter_bg.wasm")).unwrap_or_default();
    if memmem::find(&interpreter, BUILD_VARIABLE).is_some() {
        return Err("is an old browser build, which holds its builder's environment and secrets");
    }
    Ok(())
}

/// Finds a browser build to serve. It tries `web` beside the program, then `web/dist` in the
/// current folder, and then the last one that was built on this computer.
pub(crate) fn usual_web_build() -> Option<PathBuf> {
    let beside = env::current_exe().ok().map(|program| program.with_file_name("web"));
    let here = path::absolute("web/dist").ok();
    let places = [beside, here, last_built_site()];
    places.into_iter().flatten().find(|folder| check_web_build(folder).is_ok())
}

/// Returns the folder that `cargo xtask web` last built. The path is read from a file in the cache,
/// because the program must not contain its builder's paths.
fn last_built_site() -> Option<PathBuf> {
    let note = dirs::cache_dir()?.join("breadboard-arcade/last-site.txt");
    fs::read_to_string(note).ok().map(PathBuf::from)
}

/// Returns this computer's address on its local network.
pub(crate) fn network_address() -> Result<IpAddr, String> {
    local_ip_address::local_ip().map_err(|_| "this computer seems to be on no network".into())
}

pub(crate) fn link(address: SocketAddr) -> String {
    format!("http://{address}/")
}

pub(crate) fn owner_link(home: &str, server: &Server) -> String {
    format!("{home}owner#token={}", server.owner_token())
}

/// A club server that runs inside the cabinet.
struct Hosted {
    /// The extra listener on the network address, while the club is shared.
    shared: Option<Listening>,
    server: Server,
}

pub(crate) fn start() -> Result<Box<dyn HostedClub>, String> {
    let mut config = Config::new(usual_data_folder()?);
    config.web = usual_web_build();
    config.games = crate::games::catalog();
    Ok(Box::new(Hosted {
        shared: None,
        server: Server::start(config).map_err(|error| error.to_string())?,
    }))
}

impl HostedClub for Hosted {
    fn address(&self) -> String {
        link(self.server.address())
    }

    fn owner_link(&self) -> String {
        owner_link(&self.address(), &self.server)
    }

    fn scores(&self) -> Result<(String, Vec<ScoreTable>), String> {
        self.server.scores().map_err(|error| error.to_string())
    }

    fn share(&mut self, is_shared: bool) -> Result<Option<String>, String> {
        self.shared = None;
        if is_shared {
            let address = SocketAddr::new(network_address()?, self.server.address().port());
            self.shared =
                Some(self.server.also_listen(address).map_err(|error| error.to_string())?);
        }
        Ok(self.shared.as_ref().map(|shared| link(shared.address())))
    }
}
