//! A club that runs inside the cabinet. The program supplies it, since the server knows the games.

use arcade_online::{ClubAddress, Link};

use super::Visit;

/// A running club. Dropping it stops the club.
pub trait HostedClub {
    /// Where this computer reaches it.
    fn address(&self) -> String;

    /// The owner's page, with its token.
    fn owner_link(&self) -> String;

    /// Opens it to this network and gives the address there, or closes it again.
    fn share(&mut self, is_shared: bool) -> Result<Option<String>, String>;
}

/// Starts a club, or says why it cannot.
pub type StartHosting = fn() -> Result<Box<dyn HostedClub>, String>;

pub(super) struct Hosting {
    pub(super) club: Box<dyn HostedClub>,
    pub(super) link: Link,
    pub(super) shared_at: Option<String>,
}

impl Hosting {
    pub(super) fn start(start: StartHosting) -> Result<Self, String> {
        let club = start()?;
        let link = Link::parse(&club.address()).map_err(|error| error.to_string())?;
        Ok(Self { club, link, shared_at: None })
    }
}

impl Visit {
    /// The club that runs here, if `address` is its own.
    pub(super) fn hosting_at(&self, address: &ClubAddress) -> Option<&Hosting> {
        self.hosting.as_ref().filter(|hosting| hosting.link.club == *address)
    }
}
