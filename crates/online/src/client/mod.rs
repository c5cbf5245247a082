//! The client for one player at a club: its view of the club, and the requests that it can make.

mod hear;
mod playing;
mod publishing;
mod watching;

use std::time::Duration;

use arcade_machine::{Catalog, Game, Machine, Online, Replay, ScoreTable, pack};

use crate::connection::Connection;
use crate::protocol::{
    Invitation, LEVEL_OPTION, ListedRoom, Location, MAX_PACKED_LEVEL_BYTES, Member, PlayerId, Room,
    ToClub, level_hash,
};
use crate::shared_level::SharedLevel;
use crate::{ClubAddress, Credentials, PresenceSender, Status};
use playing::Playing;
use publishing::{Offers, Shelf};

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
    /// The club has taken a replay or a work, and says this about it.
    Accepted(String),
    /// The club's tables have arrived.
    Tables(Vec<ScoreTable>),
    /// The replay of this row of the tables has arrived.
    Replay(u64, Box<Replay>),
}

/// One player's client for one club. It connects and reconnects automatically.
pub struct Client {
    connection: Connection,
    catalog: Catalog,
    me: Option<Member>,
    club_name: String,
    /// Whether the club has tables, a shelf and shared levels.
    has_shelf: bool,
    /// The lobby's list of members, and the number of members who are connected.
    members: (Vec<Member>, usize),
    rooms: Vec<ListedRoom>,
    invitations: Vec<Invitation>,
    room: Option<Room>,
    level: SharedLevel,
    playing: Playing,
    /// The room whose match the player is watching only until they can have a seat in it.
    awaited_room: Option<String>,
    /// Whether the player found their last room in the lobby's list.
    is_from_lobby: bool,
    shelf: Shelf,
    offers: Offers,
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
            has_shelf: false,
            members: (vec![], 0),
            rooms: vec![],
            invitations: vec![],
            room: None,
            level: SharedLevel::default(),
            playing: Playing::Nothing,
            awaited_room: None,
            is_from_lobby: false,
            shelf: Shelf::default(),
            offers: Offers::default(),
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

    /// Takes up an invitation.
    pub fn accept(&mut self, invitation: &Invitation) {
        if let Some(code) = &invitation.room {
            self.join_or_watch(code);
        } else if let Ok(game) = self.catalog.find(&invitation.game) {
            self.play(game);
            if let Some(player) = invitation.player {
                self.send(ToClub::AcceptInvitation { player });
            }
        }
    }

    /// Forgets an invitation.
    pub fn decline(&mut self, invitation: &Invitation) {
        self.invitations.retain(|other| other != invitation);
    }

    /// Returns the rooms that any member may join or watch.
    pub fn rooms(&self) -> &[ListedRoom] {
        &self.rooms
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
                self.send(ToClub::OpenRoom { game: game.id.into(), capacity: seats, version: None })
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

    /// Joins the room with this code, unless it is in a match.
    pub fn join_room(&mut self, code: &str) {
        self.is_from_lobby = false;
        self.ask_to_join(code, false);
    }

    /// Joins the room with this code. If it is in a match, the player watches that first.
    pub fn join_or_watch(&mut self, code: &str) {
        self.is_from_lobby = false;
        self.ask_to_join(code, true);
    }

    /// Does as [`Self::join_or_watch`] for a room in the lobby's list.
    pub fn join_listed(&mut self, code: &str) {
        self.is_from_lobby = true;
        self.ask_to_join(code, true);
    }

    fn ask_to_join(&mut self, code: &str, may_watch: bool) {
        self.stop();
        self.awaited_room = may_watch.then(|| code.into());
        self.invitations.retain(|invitation| invitation.room.as_deref() != Some(code));
        self.send(ToClub::JoinRoom {
            code: code.into(),
            may_watch,
            is_from_lobby: self.is_from_lobby,
        });
    }

    /// Sends another player out of the room, for good. Only its host may. An error is a phrase for
    /// the player.
    pub fn send_away(&self, player: PlayerId) -> Result<(), String> {
        self.check_club_is_current().map(|()| self.send(ToClub::SendAway { player }))
    }

    fn check_club_is_current(&self) -> Result<(), String> {
        match self.has_shelf {
            true => Ok(()),
            false => Err("this club runs an older arcade, so ask its owner to update it".into()),
        }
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
        self.check_club_is_current()?;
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
        if let Some(room) = self.room.as_mut().filter(|_| self.has_shelf) {
            room.options.remove(LEVEL_OPTION);
            self.send(ToClub::ShareLevel { level: String::new() });
        }
    }

    /// Returns the title of the level that the room's host has shared, if there is one.
    pub fn level_title(&self) -> Option<&str> {
        let room = self.room().filter(|room| room.shelf_title.is_none())?;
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
        self.awaited_room = None;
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
