//! The pages' files, which are built into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Redirect;
use axum::routing::get;

use crate::core::prelude::*;

/// Embeds files from the crate's `pages` folder, as pairs of a name and its text.
macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/", $name)))),*]
    };
}
pub(crate) use files;

const ICON: &str = include_str!("../../../../../web/src/icon.svg");

/// Serves the files that belong to no one game.
pub(super) fn shared_routes() -> Router<Arc<Club>> {
    routes(files![
        "owner.html",
        "owner.js",
        "office.js",
        "players.js",
        "chat.js",
        "shelf.js",
        "rows.js"
    ])
    .merge(routes(files!["scores.html", "scores.js"]))
    .merge(routes(files!["api.js", "dom.js", "keyring.js", "style.css"]))
    .merge(routes(&[("icon.svg", ICON)]))
}

/// Serves `name.html` at `/name`, and any other file under `/pages/`.
pub(crate) fn routes(files: &[(&str, &'static str)]) -> Router<Arc<Club>> {
    let mut routes = Router::new();
    for &(name, text) in files {
        let file = get(([(CONTENT_TYPE, content_type(name))], text));
        routes = match name.strip_suffix(".html") {
            // Redirect a trailing slash, because it would break all of the page's relative URLs.
            Some(page) => routes
                .route(&format!("/{page}"), file)
                .route(&format!("/{page}/"), get(Redirect::temporary(&format!("../{page}")))),
            None => routes.route(&format!("/pages/{name}"), file),
        };
    }
    routes
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
