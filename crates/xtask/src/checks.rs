//! `cargo xtask test`, quickest checks first.

use std::env::consts::EXE_SUFFIX;

use anyhow::{Context, Result};

use crate::packages::{self, BROWSER_TEST, BUILD, WINDOW, WINDOW_TEST};
use crate::shell::{Run, cargo, command, root, target_dir};
use crate::tools::{self, WasmToolchain};
use crate::web;

pub(crate) fn run_all(include_ignored: bool) -> Result<()> {
    packages::ensure(&[BUILD, WINDOW, WINDOW_TEST, BROWSER_TEST])?;
    tools::ensure_rust_components()?;
    let wasm = WasmToolchain::ensure()?;

    cargo("fmt --all --check").run()?;
    match tools::actionlint()? {
        Some(actionlint) => command(actionlint, "").run()?,
        None => eprintln!(
            "\nThe workflows are NOT checked: install actionlint, or Go or micromamba to fetch it."
        ),
    }
    cargo("clippy --locked --all-targets -- -D warnings").run()?;
    cargo("clippy --locked --test window -- -D warnings").run()?;
    cargo("clippy --locked --package xtask --all-targets -- -D warnings").run()?;
    wasm.cargo("clippy")?.args(["--", "-D", "warnings"]).run()?;
    cargo("doc --locked --no-deps --lib").env("RUSTDOCFLAGS", "-D warnings").run()?;

    cargo("test --locked --").args(include_ignored.then_some("--include-ignored")).run()?;
    cargo("test --locked --package xtask").run()?;
    if cfg!(target_os = "linux") {
        cargo("test --locked --test window").run()?;
    }

    web::build(&wasm)?;
    let npm = |arguments| {
        let mut npm = command("npm", arguments);
        npm.current_dir(root().join("web"));
        npm
    };
    npm("ci").run()?;
    npm("run check").run()?;
    npm("test")
        .env("ARCADE", target_dir().join(format!("debug/arcade{EXE_SUFFIX}")))
        .env("CHROMIUM", packages::browser().context("no Chromium was found; set CHROMIUM")?)
        .run()
}
