//! The trait that the server's side of each refereed game implements.

use std::pin::Pin;

use arcade_online::protocol::Member;
use axum::Router;
use axum::http::Extensions;

use crate::core::dispatch;
use crate::core::hub::Hub;
use crate::core::prelude::*;

/// Work that an owner's action starts. It ends with the body of the response.
pub(crate) type OwnerAction = Pin<Box<dyn Future<Output = HttpResult<Value>> + Send>>;
/// Stores a new value of one of the owner's settings.
pub(crate) type SettingChange = Box<dyn FnOnce(&mut Transaction) -> Result + Send>;

/// The server's side of one game. Only `game`, `enter` and `answer` are required.
///
/// A referee has no fields. It keeps its state in the database or in [`Transaction::memory`].
#[allow(unused_variables, reason = "the default methods name their parameters for the reader")]
pub(crate) trait Referee: Sync {
    /// Returns the game's id.
    fn game(&self) -> &'static str;

    /// Returns the SQL scripts that make the game's own tables. Each runs once, in order, so a
    /// released script must never change.
    fn migrations(&self) -> &'static [&'static str] {
        &[]
    }

    /// Runs as the club starts. What it puts in `cache` becomes [`Transaction::cache`].
    fn start(&self, db: &Connection, now: Millis, cache: &mut Extensions) -> StartResult {
        Ok(())
    }

    /// Welcomes a player into the game. It must send `ToPlayer::Entered`. `is_fresh` is false if
    /// the player's game is still running from an earlier connection.
    fn enter(&self, tx: &mut Transaction, player: PlayerId, is_fresh: bool) -> Result;

    /// Answers a message from a player who is in the game.
    fn answer(&self, tx: &mut Transaction, player: PlayerId, message: Value) -> Result;

    /// Runs when a player leaves the game for the lobby, a room or another game.
    fn leave(&self, tx: &mut Transaction, player: PlayerId) -> Result {
        Ok(())
    }

    /// Invites a friend to the game. By default, the friend must be connected.
    fn invite(&self, tx: &mut Transaction, player: PlayerId, friend: PlayerId) -> Result {
        dispatch::invite(tx, player, friend, self.game().into())
    }

    /// Runs when a player who has just entered the game takes up an invitation from `inviter`, who
    /// is in the game too.
    fn accept_invitation(
        &self,
        tx: &mut Transaction,
        player: PlayerId,
        inviter: PlayerId,
    ) -> Result {
        Ok(())
    }

    /// Runs when any member signs in, after their welcome has been queued.
    fn connect(&self, tx: &mut Transaction, player: PlayerId) -> Result {
        Ok(())
    }

    /// Runs when any member's connection ends, unless a newer connection has replaced it.
    fn disconnect(&self, tx: &mut Transaction, player: PlayerId) -> Result {
        Ok(())
    }

    /// Returns whether a member who signs in should go straight back into the game.
    fn should_resume(&self, tx: &Transaction, player: PlayerId) -> Result<bool> {
        Ok(false)
    }

    /// Runs when a player in the game pauses, hides it, disconnects or comes back.
    fn set_presence(&self, tx: &mut Transaction, player: PlayerId, presence: Presence) -> Result {
        Ok(())
    }

    /// Returns whoever is waiting for this player. The club tells them when the player is away.
    fn waiting_rival(&self, tx: &Transaction, player: PlayerId) -> Result<Option<PlayerId>> {
        Ok(None)
    }

    /// Runs just before a member's row in `players` is deleted.
    fn remove_player(&self, tx: &mut Transaction, player: PlayerId) -> Result {
        Ok(())
    }

    /// Runs after the lobby has been sent a new list of members.
    fn lobby_changed(&self, hub: &Hub) {}

    /// Acts on deadlines that have passed. It runs five times a second.
    fn run_timers(&self, tx: &mut Transaction) -> Result {
        Ok(())
    }

    /// Runs once a second, so that the game can record that the club is still running.
    fn heartbeat(&self, tx: &mut Transaction) -> Result {
        Ok(())
    }

    /// Gives every player back the time for which the club itself was too slow to answer.
    fn excuse_delay(&self, tx: &mut Transaction, delay: Millis) -> Result {
        Ok(())
    }

    /// Gives one member back the time for which their connection stalled.
    fn excuse_stall(&self, tx: &mut Transaction, player: PlayerId, stall: Millis) -> Result {
        Ok(())
    }

    /// Returns the chat text for an event that the game gave to `chat::queue`, or `None` for any
    /// other event. Every player's name must go through `chat::escape_name`.
    fn chat_text(&self, event: &Value) -> Option<String> {
        None
    }

    /// Returns the game's own HTTP routes, including its pages and scripts.
    fn routes(&self) -> Router<Arc<Club>> {
        Router::new()
    }

    /// Returns an object whose fields are added to `/api/scores`. Every member can read them, so
    /// they must hold no secret. `here` lists the members who are connected.
    fn scoreboard(&self, db: &Connection, now: Millis, here: &[Member]) -> rusqlite::Result<Value> {
        Ok(Value::Null)
    }

    /// Returns an object whose fields are added to `/api/owner`.
    fn owner_overview(&self, tx: &Transaction) -> Result<Value> {
        Ok(Value::Null)
    }

    /// Returns numbers to add to each player in `/api/owner`. Each is a field's name and a query
    /// in which `p.id` is the player.
    fn player_counts(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Starts the action that the owner's request asks for, if it is one of this game's.
    fn owner_action(&self, club: Arc<Club>, body: &[u8]) -> HttpResult<Option<OwnerAction>> {
        Ok(None)
    }

    /// Checks a new value for the owner's setting called `key`, if it is this game's.
    fn owner_setting(&self, key: &str, value: &Value) -> HttpResult<Option<SettingChange>> {
        Ok(None)
    }

    /// Makes the CSV file called `name` for the owner, if it is this game's. It may block.
    fn export(&self, club: &Club, name: &str) -> HttpResult<Option<Vec<u8>>> {
        Ok(None)
    }
}
