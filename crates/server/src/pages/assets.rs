//! The pages' files, which are built into the program.

use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Redirect;
use axum::routing::get;

use crate::club::Club;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../pages/", $name)))),*] };
}

const PAGES: &[(&str, &str)] = &files!["card.html", "owner.html", "scores.html"];
const SCRIPTS: &[(&str, &str)] = &files![
    "api.js",
    "card.js",
    "chart.js",
    "chat.js",
    "dom.js",
    "keyring.js",
    "office.js",
    "owner.js",
    "players.js",
    "roster.js",
    "scores.js",
    "sheet.js"
];
const STYLES: &[(&str, &str)] = &files!["sheet.css", "style.css"];
const ICON: &str = include_str!("../../../../web/src/icon.svg");

pub(super) fn routes() -> Router<Arc<Club>> {
    let file = |kind, text: &'static str| get(([(CONTENT_TYPE, kind)], text));
    let mut routes = Router::new().route("/pages/icon.svg", file("image/svg+xml", ICON));
    for &(name, text) in PAGES {
        let name = name.trim_end_matches(".html");
        routes = routes
            .route(&format!("/{name}"), file("text/html; charset=utf-8", text))
            // Behind a slash, the page's relative URLs would all be wrong.
            .route(&format!("/{name}/"), get(Redirect::temporary(&format!("../{name}"))));
    }
    for (kind, files) in
        [("text/javascript; charset=utf-8", SCRIPTS), ("text/css; charset=utf-8", STYLES)]
    {
        for &(name, text) in files {
            routes = routes.route(&format!("/pages/{name}"), file(kind, text));
        }
    }
    routes
}
