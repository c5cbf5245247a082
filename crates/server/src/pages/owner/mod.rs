//! The routes behind the owner's token.

mod actions;
mod cards;
mod choices;
mod files;
mod overview;
mod roster;

use std::sync::Arc;

use arcade_online::protocol::Reason;
use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use axum::routing::{get, post};

use super::http::{Answer, Failure};
use crate::club::Club;
use crate::secrets;

pub(super) fn routes() -> Router<Arc<Club>> {
    Router::new()
        .route("/api/owner", get(overview::overview).post(actions::act))
        .route("/api/owner/roster", post(roster::import))
        .route("/api/owner/files/{name}", get(files::file))
}

/// The club, for a request that bears the owner's token. These handlers reach it in no other way,
/// and so read no body before the token is checked.
struct Owner(Arc<Club>);

impl FromRequestParts<Arc<Club>> for Owner {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, club: &Arc<Club>) -> Answer<Self> {
        let header = parts.headers.get(AUTHORIZATION).map(|value| value.as_bytes());
        let header = String::from_utf8_lossy(header.unwrap_or_default());
        let bearer = header.split_once(' ').filter(|(kind, _)| kind.eq_ignore_ascii_case("bearer"));
        if bearer.is_some_and(|(_, token)| secrets::hash(token) == secrets::hash(&club.owner_token))
        {
            return Ok(Self(club.clone()));
        }
        let text = "That is not the owner's token.".into();
        Err(Failure(StatusCode::UNAUTHORIZED, Reason::Token, text))
    }
}
