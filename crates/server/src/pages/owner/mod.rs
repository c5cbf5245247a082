//! The routes behind the owner's token.

mod actions;
mod cards;
mod choices;
mod files;
mod overview;
mod roster;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};

use super::access::Owner;
use crate::club::Club;

pub(super) fn routes() -> Router<Arc<Club>> {
    Router::new()
        .route("/api/owner", get(overview::overview).post(actions::act))
        .route("/api/owner/roster", post(roster::import))
        .route("/api/owner/files/{name}", get(files::file))
}
