//! A static host for the site, which sends the compressed copy that a browser asks for.

use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, Result};
use axum::Router;
use tokio::net::TcpListener;
use tower_http::services::ServeDir;

pub(crate) fn serve(site: &Path, address: SocketAddr) -> Result<()> {
    let files = ServeDir::new(site).precompressed_br().precompressed_gzip();
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind(address)
            .await
            .with_context(|| format!("cannot listen on {address}; try another --listen"))?;
        println!("http://{}/", listener.local_addr()?);
        Ok(axum::serve(listener, Router::new().fallback_service(files)).await?)
    })
}
