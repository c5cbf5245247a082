//! `cargo xtask test`, quickest checks first.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use anyhow::{Context, Result};

use crate::packages::{self, BROWSER_TEST, BUILD, FIRMWARE_TEST, WINDOW, WINDOW_TEST};
use crate::shell::{Run, cargo, command, root, target_dir};
use crate::tools::{self, WasmToolchain};
use crate::{firmware, web};

/// Those that need MicroPython or a C++ compiler, and so are left out of a plain `cargo test`.
const FIRMWARE_TESTS: &str = "--test agents --test screen -- --ignored";

pub(crate) fn run_firmware() -> Result<()> {
    packages::ensure(&[BUILD])?;
    let arguments = format!("test --locked --package arcade-bridge {FIRMWARE_TESTS}");
    prepare_firmware_tests(&mut cargo(&arguments))?.run()
}

/// Checks the agents' source, and installs what their tests need.
fn prepare_firmware_tests(tests: &mut Command) -> Result<&mut Command> {
    packages::ensure(&[FIRMWARE_TEST])?;
    firmware::check()?;
    Ok(tests.env("MICROPYTHON", tools::micropython()?))
}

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
    if cfg!(target_os = "linux") {
        packages::ensure(&[FIRMWARE_TEST])?;
        cargo("clippy --locked --package arcade-fuzz -- -D warnings").run()?;
    }
    for (package, _) in tools::WASM_PROGRAMS {
        wasm.cargo("clippy", package)?.args(["--", "-D", "warnings"]).run()?;
    }
    cargo("doc --locked --no-deps --lib").env("RUSTDOCFLAGS", "-D warnings").run()?;

    let mut tests = cargo("test --locked --");
    if !cfg!(target_os = "linux") {
        tests.run()?;
        eprintln!("\nThe firmware is NOT checked, nor any ignored test run: that needs Linux.");
    } else if include_ignored {
        prepare_firmware_tests(&mut tests)?.arg("--include-ignored").run()?;
    } else {
        tests.run()?;
        // Without `--package`, so that the build is the same one.
        prepare_firmware_tests(&mut cargo(&format!("test --locked {FIRMWARE_TESTS}")))?.run()?;
    }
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
