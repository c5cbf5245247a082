//! The club's own pages, and the routes behind them. The routes are a public interface, and must
//! stay compatible.

pub(crate) mod access;
pub(crate) mod assets;
pub(crate) mod cache;
pub(crate) mod csv;
pub(crate) mod http;
pub(crate) mod owner;
pub(crate) mod pictures;
mod scores;
pub(crate) mod snapshot;

use axum::Router;
use axum::middleware::map_response;
use axum::routing::get;

use crate::core::prelude::*;

pub(crate) fn routes(club: &Club) -> Router<Arc<Club>> {
    let mut routes = Router::new()
        .merge(assets::shared_routes())
        .merge(owner::routes())
        .route("/api/scores", get(scores::board));
    for referee in club.referees {
        routes = routes.merge(referee.routes());
    }
    routes.route_layer(map_response(http::add_security_headers))
}
