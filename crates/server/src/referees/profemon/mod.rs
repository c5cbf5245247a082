//! Profemon's referee. Offers and spectators are in memory, and all else is in the database.

mod battles;
mod captures;
mod card_codes;
mod card_page;
mod exports;
mod lists;
mod open_battle;
mod owner;
mod pairing;
mod requests;
mod roster;
mod scoreboard;
mod upload;

use arcade_online::protocol::Member;
use axum::Router;
use axum::http::Extensions;
use axum::routing::{get, post};

use crate::core::pages::{assets, snapshot};
use crate::core::prelude::*;
use crate::core::referee::{OwnerAction, SettingChange};
use open_battle::OpenBattle;
use pairing::leave_matchmaking;
use requests::{send_refusal, tell};

const GAME: &str = arcade_profemon::GAMES[0].id;

pub(super) struct Profemon;

impl Referee for Profemon {
    fn game(&self) -> &'static str {
        GAME
    }

    fn start(&self, db: &Connection, now: Millis, cache: &mut Extensions) -> StartResult {
        cache.insert(Arc::new(roster::ClubRoster::stored(db)?));
        Ok(battles::restart_timers(db, now)?)
    }

    fn enter(&self, tx: &mut Transaction, player: PlayerId, _: bool) -> Result {
        requests::enter(tx, player)
    }

    fn answer(&self, tx: &mut Transaction, player: PlayerId, message: Value) -> Result {
        requests::answer(tx, player, serde_json::from_value(message).map_err(malformed)?)
    }

    fn leave(&self, tx: &mut Transaction, player: PlayerId) -> Result {
        leave_matchmaking(tx, player)
    }

    fn accept_invitation(
        &self,
        tx: &mut Transaction,
        player: PlayerId,
        inviter: PlayerId,
    ) -> Result {
        pairing::pair_with_inviter(tx, player, inviter)
    }

    fn connect(&self, tx: &mut Transaction, player: PlayerId) -> Result {
        leave_matchmaking(tx, player)
    }

    fn should_resume(&self, tx: &Transaction, player: PlayerId) -> Result<bool> {
        Ok(self.waiting_rival(tx, player)?.is_some())
    }

    fn set_presence(&self, tx: &mut Transaction, player: PlayerId, presence: Presence) -> Result {
        if presence == Presence::Gone { leave_matchmaking(tx, player) } else { Ok(()) }
    }

    fn waiting_rival(&self, tx: &Transaction, player: PlayerId) -> Result<Option<PlayerId>> {
        Ok(OpenBattle::of(tx, player)?
            .and_then(|battle| battle.players[1 - battle.side_of(player)]))
    }

    fn remove_player(&self, tx: &mut Transaction, player: PlayerId) -> Result {
        requests::give_up(tx, player)
    }

    fn run_timers(&self, tx: &mut Transaction) -> Result {
        pairing::expire_offers(tx)?;
        battles::run_timers(tx)?;
        lists::refresh(tx)
    }

    fn excuse_delay(&self, tx: &mut Transaction, delay: Millis) -> Result {
        pairing::extend_offers(tx, delay);
        battles::extend_timers(tx, delay)
    }

    fn routes(&self) -> Router<Arc<Club>> {
        assets::routes(assets::files!["card.html", "card.js", "roster.js", "sheet.js", "sheet.css"])
            .route("/api/cards/{code}", get(card_page::show).post(card_page::capture))
            .route("/api/owner/roster", post(upload::import))
    }

    fn scoreboard(&self, db: &Connection, _: Millis, here: &[Member]) -> rusqlite::Result<Value> {
        scoreboard::fields(db, here)
    }

    fn owner_overview(&self, tx: &Transaction) -> Result<Value> {
        owner::overview(tx)
    }

    fn player_counts(&self) -> &'static [(&'static str, &'static str)] {
        &[("captures", "SELECT count(DISTINCT card) FROM captures WHERE player = p.id")]
    }

    fn owner_action(&self, club: Arc<Club>, body: &[u8]) -> HttpResult<Option<OwnerAction>> {
        owner::action(club, body)
    }

    fn owner_setting(&self, key: &str, value: &Value) -> HttpResult<Option<SettingChange>> {
        owner::setting(key, value)
    }

    fn export(&self, club: &Club, name: &str) -> HttpResult<Option<Vec<u8>>> {
        match name {
            "captures.csv" => snapshot::read(club, exports::captures).map(Some),
            "battles.csv" => snapshot::read(club, exports::battles).map(Some),
            _ => Ok(exports::template(name)),
        }
    }
}
