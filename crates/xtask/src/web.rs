//! Builds and serves the page.

use std::fs;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tower_http::services::ServeDir;
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{Run, root};
use crate::tools::{WASM_PROGRAMS, WASM_TARGET, WasmToolchain};

fn dist() -> PathBuf {
    root().join("web").join("dist")
}

pub(crate) fn build(toolchain: &WasmToolchain) -> Result<()> {
    let dist = dist();
    for (package, _) in WASM_PROGRAMS {
        toolchain.cargo("build --profile web", package)?.run()?;
    }
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    for (_, program) in WASM_PROGRAMS {
        Bindgen::new()
            .input_path(
                toolchain.target_dir().join(WASM_TARGET).join(format!("web/{program}.wasm")),
            )
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .generate(&dist)?;
    }

    // A host that compresses reports the compressed length, so the loading bar is told the real one.
    let wasm_bytes = fs::metadata(dist.join("arcade_bg.wasm"))?.len();
    for entry in fs::read_dir(root().join("web/src"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?;
        fs::write(
            dist.join(entry.file_name()),
            text.replace("{{wasm-bytes}}", &wasm_bytes.to_string()),
        )?;
    }
    eprintln!("The page is in {}", dist.display());
    Ok(())
}

pub(crate) fn serve(address: SocketAddr) -> Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::bind(address).await;
        let listener = listener
            .with_context(|| format!("cannot listen on {address}; try another --listen"))?;
        println!("http://{}/", listener.local_addr()?);
        Ok(axum::serve(listener, axum::Router::new().fallback_service(ServeDir::new(dist())))
            .await?)
    })
}
