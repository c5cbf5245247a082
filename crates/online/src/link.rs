//! Parses a club's address, and links to a club, in the various forms that people type.

use std::fmt;

use arcade_machine::shorten;
use url::{Host, Url};

const MAX_LINK_BYTES: usize = 2048;

/// The error for text that is not a club's address.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a club's address, which looks like http://192.168.1.20:8642 or club.example.org"
)]
pub struct LinkError(String);

/// The URL of a club's page. Its scheme is `http` or `https`, and its path ends in `/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClubAddress(Url);

impl ClubAddress {
    /// Returns whether the connection is encrypted.
    pub fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// Returns whether only this computer can reach it.
    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        }
    }

    /// Returns whether this may be a new address of the club that was at `old`. Both must be
    /// private or loopback addresses, since a home router may change a computer's address at any
    /// time.
    pub fn may_have_moved_from(&self, old: &Self) -> bool {
        let is_at_home = |club: &Self| {
            matches!(club.0.host(), Some(Host::Ipv4(address)) if address.is_private())
                || club.is_loopback()
        };
        self != old && is_at_home(self) && is_at_home(old)
    }

    /// Returns the URL of the club's WebSocket.
    pub(crate) fn socket(&self) -> String {
        format!("ws{}socket", &self.0.as_str()["http".len()..])
    }
}

impl fmt::Display for ClubAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// An invitation: a club, and perhaps a room in it or a token to sign in with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The club's address, from `?club=` or else from the link itself.
    pub club: ClubAddress,
    /// The room's code, from `?room=`.
    pub room: Option<String>,
    /// The row of the club's tables to watch, from `?watch=`.
    pub score_row: Option<u64>,
    /// The sign-in token, from `#token=`. Browsers never send that part of a link to a server.
    pub token: Option<String>,
}

impl Link {
    /// Parses an address or a link. An address on a home network with no scheme is taken as `http`.
    pub fn parse(text: &str) -> Result<Self, LinkError> {
        let refuse = || LinkError(shorten(text.trim()));
        let url = read_url(text).ok_or_else(refuse)?;
        let field = |text: Option<&str>, key: &str| {
            let mut fields = url::form_urlencoded::parse(text.unwrap_or_default().as_bytes());
            fields
                .find(|(name, value)| name == key && !value.is_empty())
                .map(|(_, value)| value.into_owned())
        };
        let room = field(url.query(), "room");
        let score_row = field(url.query(), "watch").and_then(|row| row.parse().ok());
        let token = field(url.fragment(), "token");
        let mut club = match field(url.query(), "club") {
            Some(club) => read_url(&club).ok_or_else(|| LinkError(shorten(&club)))?,
            None => url,
        };
        let path = club.path().trim_end_matches('/');
        let pages = ["/index.html", "/socket", "/scores", "/owner"];
        let path = pages.iter().find_map(|page| path.strip_suffix(page)).unwrap_or(path);
        club.set_path(&format!("{path}/"));
        club.set_query(None);
        club.set_fragment(None);
        Ok(Self { club: ClubAddress(club), room, score_row, token })
    }
}

fn read_url(text: &str) -> Option<Url> {
    let text = Some(text.trim()).filter(|text| text.len() <= MAX_LINK_BYTES)?;
    let (scheme, rest) =
        text.split_once("://").filter(|(scheme, _)| !scheme.contains(['/', '?'])).unzip();
    let rest = rest.unwrap_or(text);
    let plain =
        Url::parse(&format!("http://{rest}")).ok().filter(|url| url.username().is_empty())?;
    let is_public = |name: &str| name.contains('.') && !name.ends_with(".local");
    let is_secure = match scheme.map(str::to_lowercase).as_deref() {
        Some("http" | "ws") => false,
        Some("https" | "wss") => true,
        Some(_) => return None,
        None => {
            plain.domain().is_some_and(is_public) && plain.port().is_none_or(|port| port == 443)
        }
    };
    if is_secure { Url::parse(&format!("https://{rest}")).ok() } else { Some(plain) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_however_it_is_typed() {
        for (typed, socket) in [
            (" 192.168.1.20:8642\n", "ws://192.168.1.20:8642/socket"),
            ("localhost:8642", "ws://localhost:8642/socket"),
            ("pi.local", "ws://pi.local/socket"),
            ("[::1]:8642", "ws://[::1]:8642/socket"),
            ("Club.Example.org", "wss://club.example.org/socket"),
            ("HTTPS://example.org/arcade/index.html?game=simon", "wss://example.org/arcade/socket"),
            ("wss://example.org:80/socket", "wss://example.org:80/socket"),
            ("example.org/scores", "wss://example.org/socket"),
            ("pages.example/a/?club=http://10.0.0.2:1/", "ws://10.0.0.2:1/socket"),
        ] {
            assert_eq!(Link::parse(typed).unwrap().club.socket(), socket, "{typed}");
        }
        for typed in ["", "two words", "ftp://example.org", "a@example.org", "javascript:alert(1)"]
        {
            assert!(Link::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn only_a_club_on_a_home_network_is_taken_to_have_moved() {
        let club = |address| Link::parse(address).unwrap().club;
        let (old, public) = (club("192.168.1.20:8642"), club("club.example.org"));
        assert!(club("192.168.1.31:8642").may_have_moved_from(&old));
        assert!(!old.may_have_moved_from(&old) && !club("203.0.113.9").may_have_moved_from(&old));
        assert!(!public.may_have_moved_from(&old) && !old.may_have_moved_from(&public));
    }

    #[test]
    fn a_link_carries_its_room_and_token() {
        let link = Link::parse("http://10.0.0.2:8642/?room=KXW4P#token=AB-CD").unwrap();
        assert_eq!(link.club.to_string(), "http://10.0.0.2:8642/");
        assert_eq!((link.room.as_deref(), link.token.as_deref()), (Some("KXW4P"), Some("AB-CD")));
    }
}
