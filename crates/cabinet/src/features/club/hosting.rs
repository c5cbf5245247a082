//! A club that runs inside the cabinet. The main program supplies it, because the server depends on
//! the games and the cabinet must not.

use arcade_machine::ScoreTable;
use arcade_online::{ClubAddress, Link};

use super::{Club, ClubConnection};

/// A running club. Dropping it stops the club.
pub trait HostedClub {
    /// Returns the address at which this computer reaches the club.
    fn address(&self) -> String;

    /// Returns the link to the owner's page, including its token.
    fn owner_link(&self) -> String;

    /// Reads the club's name and its tables of high scores.
    fn scores(&self) -> Result<(String, Vec<ScoreTable>), String>;

    /// Opens the club to the local network and returns its address there, or closes it again.
    fn share(&mut self, is_shared: bool) -> Result<Option<String>, String>;
}

/// Starts a club, or says why it cannot.
pub type StartHosting = fn() -> Result<Box<dyn HostedClub>, String>;

pub(super) struct Hosting {
    pub(super) club: Box<dyn HostedClub>,
    link: Link,
    pub(super) shared_at: Option<String>,
}

impl Hosting {
    fn start(start: StartHosting) -> Result<Self, String> {
        let club = start()?;
        let link = Link::parse(&club.address()).map_err(|error| error.to_string())?;
        Ok(Self { club, link, shared_at: None })
    }
}

pub(super) fn host_at_start(mut club: Club) {
    if let Some(start) = club.options.start_hosting.filter(|_| club.options.hosts_at_start) {
        club.start_hosting(start);
        if club.options.shares_at_start {
            club.toggle_sharing();
        }
    }
}

impl ClubConnection {
    /// Returns the address of the club that this computer hosts, and whether others can reach it.
    pub(crate) fn hosted_address(&self) -> Option<(String, bool)> {
        let Hosting { link, shared_at, .. } = self.hosting.as_ref()?;
        Some((shared_at.clone().unwrap_or_else(|| link.club.to_string()), shared_at.is_some()))
    }

    /// Returns the club that this computer hosts, if `address` is that club's.
    pub(super) fn hosting_at(&self, address: &ClubAddress) -> Option<&Hosting> {
        self.hosting.as_ref().filter(|hosting| hosting.link.club == *address)
    }
}

impl Club<'_, '_> {
    fn start_hosting(&mut self, start: StartHosting) {
        match self.connection.hosting.take().map_or_else(|| Hosting::start(start), Ok) {
            Ok(hosting) => self.connection.hosting = Some(hosting),
            Err(cause) => self.notices.post(format!("The club cannot start: {cause}.")),
        }
    }

    /// Goes to the club on this computer, after starting it if it is not running.
    pub(super) fn host(&mut self, start: StartHosting) {
        self.start_hosting(start);
        if let Some(link) = self.connection.hosting.as_ref().map(|hosting| hosting.link.clone()) {
            self.go_to(link, None);
        }
    }

    /// Opens the hosted club to this network, or closes it again.
    pub(super) fn toggle_sharing(&mut self) {
        let Some(hosting) = &mut self.connection.hosting else { return };
        match hosting.club.share(hosting.shared_at.is_none()) {
            Ok(address) => hosting.shared_at = address,
            Err(cause) => self.notices.post(format!("The club cannot be shared: {cause}.")),
        }
    }
}
