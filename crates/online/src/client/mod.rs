//! The client for one player at a club: its view of the club, and the requests that it can make.

mod hear;
mod playing;

use std::time::Duration;

use arcade_machine::{Catalog, Game, Machine, Online, pack};

use crate::connection::Connection;
use crate::protocol::{
    Invitation, LEVEL_OPTION, Location, MAX_PACKED_LEVEL_BYTES, Member, PlayerId, Room, ToClub,
    level_hash,
};
use crate::shared_level::SharedLevel;
use crate::{ClubAddress, Credentials, PresenceSender, Status};
use playing::Playing;

/// An event that the program which runs the client must act on.
pub enum Event {
    /// The player is signed in, for the first time on this client.
    Welcomed,
    /// Show this machine, in place of any other, and run it with [`Client::tick`].
    Play(Box<Machine>),
    /// Drop the current machine.
    Stop,
    /// Show this news to the player.
    News(String),
    /// Show this error to the player.
    Problem(String),
}

/// One player's client for one club. It connects and reconnects automatically.
pub struct Client {
    connection: Connection,
    catalog: Catalog,
    me: Option<Member>,
    club_name: String,
    /// The lobby's list of members, and the number of members who are connected.
    members: (Vec<Member>, usize),
    invitations: Vec<Invitation>,
    room: Option<Room>,
    level: SharedLevel,
    playing: Playing,
    location: Option<Location>,
    events: Vec<Event>,
}

impl Client {
    /// Creates a client. It does not connect until the first [`Self::poll`].
    pub fn new(catalog: Catalog, address: ClubAddress, credentials: Credentials) -> Self {
        Self {
            connection: Connection::new(address, credentials),
            catalog,
            me: None,
            club_name: String::new(),
            members: (vec![], 0),
            invitations: vec![],
            room: None,
            level: SharedLevel::default(),
            playing: Playing::Nothing,
            location: None,
            events: vec![],
        }
    }

    /// Handles incoming messages and returns the resulting events. Call it on every frame, with the
    /// time since any fixed moment.
    pub fn poll(&mut self, now: Duration) -> Vec<Event> {
        for message in self.connection.poll(now) {
            self.hear(message);
        }
        if matches!(self.status(), Status::Refused(..)) {
            self.room = None;
            self.stop();
        }
        std::mem::take(&mut self.events)
    }

    /// Returns the club's address.
    pub fn address(&self) -> &ClubAddress {
        &self.connection.address
    }

    /// Returns the state of the connection.
    pub fn status(&self) -> &Status {
        &self.connection.status
    }

    /// Returns the player's credentials. Once a new player has joined, these are the issued token.
    pub fn credentials(&self) -> &Credentials {
        &self.connection.credentials
    }

    /// Returns the round-trip time to the club, once it has been measured.
    pub fn ping(&self) -> Option<Duration> {
        self.connection.round_trip
    }

    /// Returns the handle that tells the club when the player pauses or hides the page.
    pub fn presence(&self) -> &PresenceSender {
        &self.connection.line
    }

    /// Returns the player, once they have been welcomed.
    pub fn me(&self) -> Option<&Member> {
        self.me.as_ref()
    }

    /// Returns the name that the owner gave the club.
    pub fn club_name(&self) -> &str {
        &self.club_name
    }

    /// Returns the other members, with those who are connected first.
    pub fn others(&self) -> impl Iterator<Item = &Member> {
        self.members.0.iter().filter(|member| Some(member.id) != self.me().map(|me| me.id))
    }

    /// Returns the number of connected members, including the player.
    pub fn count_here(&self) -> usize {
        self.members.1.max(1)
    }

    /// Returns the invitations that have not been accepted, newest first.
    pub fn invitations(&self) -> &[Invitation] {
        &self.invitations
    }

    /// Returns the room that the player is in.
    pub fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    /// Returns whether the player is the room's host, who chooses its options and starts and ends
    /// its matches.
    pub fn is_host(&self) -> bool {
        self.room()
            .and_then(Room::host)
            .zip(self.me())
            .is_some_and(|(host, me)| host.player == me.id)
    }

    /// Enters a refereed game, or opens a room for a match.
    pub fn play(&mut self, game: Game) {
        self.stop();
        self.invitations
            .retain(|invitation| invitation.game != game.id || invitation.room.is_some());
        match game.online {
            Some(Online::Match { seats, .. }) => {
                self.send(ToClub::OpenRoom { game: game.id.into(), capacity: seats })
            }
            Some(_) => {
                self.playing =
                    Playing::Refereed { game: Box::new(game), briefing: None, inbox: vec![] };
                self.send(ToClub::Enter { game: game.id.into(), is_fresh: true });
            }
            None => {
                self.events.push(Event::Problem(format!("{} is not played online.", game.title)))
            }
        }
    }

    /// Joins the room with this code.
    pub fn join_room(&mut self, code: &str) {
        self.stop();
        self.invitations.retain(|invitation| invitation.room.as_deref() != Some(code));
        self.send(ToClub::JoinRoom { code: code.into() });
    }

    /// Invites a member to the player's room, or to a refereed game.
    pub fn invite(&self, player: PlayerId, game: Game) {
        self.send(ToClub::Invite { player, game: game.id.into() });
    }

    /// Changes one of the room's options.
    pub fn set_option(&mut self, key: &str, value: &str) {
        if let Some(room) = &mut self.room {
            room.options.insert(key.into(), value.into());
            self.connection.send(&ToClub::SetOptions { options: room.options.clone() });
        }
    }

    /// Sends a level of the host's own to the room, to be played in place of a built-in one. An
    /// error is a phrase for the player.
    pub fn share_level(&mut self, text: &str) -> Result<(), String> {
        let level = pack(text.as_bytes());
        if level.len() > MAX_PACKED_LEVEL_BYTES {
            return Err(format!("packed, it is over the limit of {MAX_PACKED_LEVEL_BYTES} bytes"));
        }
        if let Some(room) = &mut self.room {
            room.options.insert(LEVEL_OPTION.into(), level_hash(&level));
            self.send(ToClub::ShareLevel { level });
        }
        Ok(())
    }

    /// Returns the room to the game's built-in levels.
    pub fn withdraw_level(&mut self) {
        if let Some(room) = &mut self.room {
            room.options.remove(LEVEL_OPTION);
            self.send(ToClub::ShareLevel { level: String::new() });
        }
    }

    /// Returns the title of the level that the room's host has shared, if there is one.
    pub fn level_title(&self) -> Option<&str> {
        let room = self.room()?;
        self.level.title_for(self.catalog.find(&room.game).ok()?, &room.options)
    }

    /// Starts the room's match.
    pub fn start_match(&self) {
        self.send(ToClub::Start);
    }

    /// Ends the match and takes everyone back to the room.
    pub fn end_match(&self) {
        if let Some(leg) = self.room().and_then(|room| room.leg) {
            self.send(ToClub::EndMatch { leg });
        }
    }

    /// Leaves the current game or room, and returns to the lobby.
    pub fn leave(&mut self) {
        self.room = None;
        self.stop();
        self.send(ToClub::Leave);
    }

    /// Sets or clears the location that the club records with the player's captures.
    pub fn locate(&mut self, location: Option<Location>) {
        if std::mem::replace(&mut self.location, location) != location {
            self.send(ToClub::Locate { location });
        }
    }

    fn send(&self, message: ToClub) {
        self.connection.send(&message);
    }

    /// Stops playing, and tells the program to drop its machine if it has one.
    fn stop(&mut self) {
        if std::mem::replace(&mut self.playing, Playing::Nothing).has_machine() {
            self.events.push(Event::Stop);
        }
    }
}
