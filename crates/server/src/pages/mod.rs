//! The club's own pages, and the routes behind them. The routes are a contract.

mod access;
mod assets;
mod cache;
mod capture;
mod exports;
mod http;
mod owner;
mod pictures;
mod scores;
mod snapshot;
mod turnstile;

use std::sync::Arc;

use axum::middleware::map_response;
use axum::routing::get;
use axum::{Extension, Router};

use crate::club::Club;

pub(crate) fn routes() -> Router<Arc<Club>> {
    Router::new()
        .merge(assets::routes())
        .merge(owner::routes())
        .route("/api/cards/{code}", get(capture::show).post(capture::capture))
        .route("/api/scores", get(scores::board))
        .route("/scores.csv", get(scores::csv))
        .route_layer(Extension(Arc::new(scores::Caches::default())))
        .route_layer(Extension(turnstile::Turnstile::default()))
        .route_layer(map_response(http::harden))
}
