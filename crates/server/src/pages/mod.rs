//! The club's own pages, and the routes behind them.

use std::sync::Arc;

use axum::Router;

use crate::club::Club;

pub(crate) fn routes() -> Router<Arc<Club>> {
    Router::new()
}
