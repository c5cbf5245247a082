//! Builds and serves the page.

use std::collections::BTreeMap;
use std::fs;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use tower_http::services::ServeDir;
use wasm_bindgen_cli_support::Bindgen;

use crate::notices;
use crate::shell::{Run, root};
use crate::tools::{WASM_PROGRAMS, WASM_TARGET, WasmToolchain};

const SERVICE_WORKER: &str = "service-worker.js";

pub(crate) fn dist() -> PathBuf {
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
            .omit_default_module_path(false)
            .remove_name_section(true)
            .generate(&dist)?;
    }

    for entry in fs::read_dir(root().join("web/src"))? {
        let entry = entry?;
        fs::copy(entry.path(), dist.join(entry.file_name()))?;
    }
    // A host that compresses reports the compressed length, so the loading bar is told the real one.
    let wasm_bytes = fs::metadata(dist.join("arcade_bg.wasm"))?.len();
    fill_in("index.html", "{{wasm-bytes}}", &wasm_bytes.to_string())?;
    fill_in(SERVICE_WORKER, "{{build}}", &describe_build()?)?;
    let packages = WASM_PROGRAMS.map(|(package, _)| package);
    fs::write(dist.join(notices::FILE_NAME), notices::text(&packages, Some(WASM_TARGET))?)?;
    eprintln!("The page is in {}", dist.display());
    Ok(())
}

fn fill_in(name: &str, blank: &str, value: &str) -> Result<()> {
    let path = dist().join(name);
    Ok(fs::write(&path, fs::read_to_string(&path)?.replace(blank, value))?)
}

/// What the service worker keeps: each file's integrity hash, and a version made from them all.
fn describe_build() -> Result<String> {
    let hash = |bytes: &[u8]| BASE64_STANDARD.encode(Sha256::digest(bytes));
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(dist())? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        files.insert(name, format!("sha256-{}", hash(&fs::read(entry.path())?)));
    }
    let version = hash(format!("{files:?}").as_bytes());
    files.retain(|name, _| name != SERVICE_WORKER && !name.ends_with(".ts"));
    Ok(serde_json::json!({ "version": version, "files": files }).to_string())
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
