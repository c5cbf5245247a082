//! Puts the modules, their JavaScript bindings and the page's own files into one folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

const MAIN_MODULE: &str = "arcade_bg.wasm";
const SERVICE_WORKER: &str = "service-worker.js";

pub(crate) fn assemble(
    site: &Path,
    sources: &Path,
    editor: &Path,
    notices: &Path,
    modules: &[PathBuf],
    wasm_opt: Option<&Path>,
) -> Result<()> {
    // No file of an earlier build may be left to be shipped with this one.
    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    for module in modules {
        // wasm-opt sorts the main module's functions by their names, and then removes the names.
        let keeps_names = wasm_opt.is_some() && module.ends_with("arcade.wasm");
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .remove_name_section(!keeps_names)
            .generate(site)?;
    }
    if let Some(program) = wasm_opt {
        shrink(&site.join(MAIN_MODULE), program)?;
    }
    for entry in fs::read_dir(sources)? {
        copy_into(site, &entry?.path())?;
    }
    copy_into(site, editor)?;

    // A host that compresses reports the compressed length, so the loading bar is told the real one.
    let wasm_bytes = fs::metadata(site.join(MAIN_MODULE))?.len();
    fill_in(&site.join("index.html"), "{{wasm-bytes}}", &wasm_bytes.to_string())?;
    fill_in(&site.join(SERVICE_WORKER), "{{build}}", &describe_build(site)?)?;
    // The notices come last, since they are not kept for offline play.
    copy_into(site, notices)
}

fn shrink(module: &Path, wasm_opt: &Path) -> Result<()> {
    eprintln!("Shrinking {MAIN_MODULE} with wasm-opt");
    let options = [
        "-Os",
        // A browser compiles a function when it is first called, so merging large ones slows the
        // start.
        "--one-caller-inline-max-function-size=20",
        // This puts the copies of a generic function side by side, where they compress far better.
        "--reorder-functions-by-name",
        "--strip-debug",
    ];
    let status = Command::new(wasm_opt).args(options).arg(module).arg("-o").arg(module).status();
    ensure!(status.context("cannot start wasm-opt")?.success(), "wasm-opt has failed");
    Ok(())
}

fn copy_into(folder: &Path, file: &Path) -> Result<()> {
    let copied = fs::copy(file, folder.join(file.file_name().unwrap_or_default()));
    copied.map(drop).with_context(|| format!("cannot copy {}", file.display()))
}

fn fill_in(file: &Path, blank: &str, value: &str) -> Result<()> {
    Ok(fs::write(file, fs::read_to_string(file)?.replace(blank, value))?)
}

/// Returns the JSON that tells the service worker what to cache: each file's integrity hash, and a
/// version made from them all.
fn describe_build(site: &Path) -> Result<String> {
    let hash = |bytes: &[u8]| BASE64_STANDARD.encode(Sha256::digest(bytes));
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(site)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        files.insert(name, format!("sha256-{}", hash(&fs::read(entry.path())?)));
    }
    let version = hash(format!("{files:?}").as_bytes());
    files.retain(|name, _| name != SERVICE_WORKER && !name.ends_with(".ts"));
    Ok(serde_json::json!({ "version": version, "files": files }).to_string())
}
