//! The club server as this program starts it: from `arcade serve`, or inside the cabinet.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use arcade_cabinet::HostedClub;
use arcade_server::{Config, Listening, Server};

pub(crate) fn usual_data_folder() -> Result<PathBuf, String> {
    let folder =
        arcade_cabinet::data_folder().ok_or("there is no data folder; set ARCADE_DATA_DIR")?;
    Ok(folder.join("club"))
}

pub(crate) fn is_web_build(folder: &Path) -> bool {
    folder.join("index.html").is_file() && folder.join("arcade_bg.wasm").is_file()
}

/// Beside the program, or in the source folder that it was built from.
pub(crate) fn usual_web_build() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("web"));
    let in_source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/dist");
    beside.into_iter().chain([in_source]).find(|folder| is_web_build(folder))
}

/// This computer's address on its network.
pub(crate) fn network_address() -> Result<IpAddr, String> {
    local_ip_address::local_ip().map_err(|_| "this computer seems to be on no network".into())
}

pub(crate) fn link(address: SocketAddr) -> String {
    format!("http://{address}/")
}

pub(crate) fn owner_link(home: &str, server: &Server) -> String {
    format!("{home}owner#token={}", server.owner_token())
}

struct Hosted {
    shared: Option<Listening>,
    server: Server,
}

pub(crate) fn start() -> Result<Box<dyn HostedClub>, String> {
    let mut config = Config::new(usual_data_folder()?);
    config.web = usual_web_build();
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
