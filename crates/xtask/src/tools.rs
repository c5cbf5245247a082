//! Tools that no system package provides: Rust's components and wasm target, actionlint and
//! MicroPython.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Run, cargo, command, has_program, target_dir};

pub(crate) const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// Each package of the page, and its program. They are built apart, or the interpreter's features
/// would reach the arcade.
pub(crate) const WASM_PROGRAMS: [(&str, &str); 2] =
    [("breadboard-arcade", "arcade"), ("arcade-python", "interpreter")];
/// For machines where rustup cannot add a target. conda-forge has no wasm library for Rust 1.95.
const CONDA_RUST: &str = "rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0";

pub(crate) fn tool_folder(name: &str) -> PathBuf {
    dirs::cache_dir().unwrap_or_else(target_dir).join("breadboard-arcade").join("tools").join(name)
}

fn install_from_conda_forge(folder: &Path, packages: &str) -> Result<()> {
    command("micromamba", &format!("create --yes --quiet -c conda-forge {packages} --prefix"))
        .arg(folder)
        .run()
}

pub(crate) fn ensure_rust_components() -> Result<()> {
    if cargo("fmt --version").read().and(cargo("clippy --version").read()).is_none() {
        command("rustup", "component add rustfmt clippy").run()?;
    }
    Ok(())
}

/// A Rust that can build for the browser: the usual one, or the one in this folder.
pub(crate) struct WasmToolchain(Option<PathBuf>);

impl WasmToolchain {
    pub(crate) fn ensure() -> Result<Self> {
        let has_target = |rustc: &Path| {
            let libraries =
                command(rustc, "--print target-libdir --target").arg(WASM_TARGET).read();
            libraries.is_some_and(|folder| Path::new(&folder).is_dir())
        };
        let folder = tool_folder("rust-wasm");
        if has_target(Path::new("rustc")) {
            return Ok(Self(None));
        }
        if !has_target(&folder.join("bin/rustc")) {
            match command("rustup", "target add").arg(WASM_TARGET).run() {
                Ok(()) => return Ok(Self(None)),
                Err(_) if has_program("micromamba") => {
                    install_from_conda_forge(&folder, CONDA_RUST)?
                }
                Err(error) => {
                    return Err(error)
                        .context(format!("Rust needs: rustup target add {WASM_TARGET}"));
                }
            }
        }
        Ok(Self(Some(folder.join("bin"))))
    }

    /// Apart from the native build, since the compiler may be another version.
    pub(crate) fn target_dir(&self) -> PathBuf {
        target_dir().join("wasm")
    }

    /// A Cargo subcommand for one package's wasm build.
    pub(crate) fn cargo(&self, subcommand: &str, package: &str) -> Result<Command> {
        let arguments = format!("{subcommand} --locked --package {package} --target {WASM_TARGET}");
        let mut cargo = cargo(&arguments);
        if let Some(bin) = &self.0 {
            let path = env::var_os("PATH").unwrap_or_default();
            cargo = command(bin.join("cargo"), &arguments);
            cargo.env(
                "PATH",
                env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)))?,
            );
            // These point at the Rust that is running xtask.
            cargo.env_remove("CARGO").env_remove("LD_LIBRARY_PATH");
        }
        cargo.env("CARGO_TARGET_DIR", self.target_dir());
        Ok(cargo)
    }
}

/// The one in `MICROPYTHON`, or else conda-forge's, which is new enough to have a raw REPL.
pub(crate) fn micropython() -> Result<PathBuf> {
    if let Some(chosen) = env::var_os("MICROPYTHON") {
        return Ok(chosen.into());
    }
    let folder = tool_folder("micropython");
    let program = folder.join("bin/micropython");
    if !program.exists() {
        install_from_conda_forge(&folder, "micropython=1.29").context(
            "the agents' tests need micromamba, or MICROPYTHON set to a Unix MicroPython 1.29",
        )?;
    }
    Ok(program)
}

/// `None` if it is absent and nothing here can install it.
pub(crate) fn actionlint() -> Result<Option<PathBuf>> {
    let folder = tool_folder("actionlint");
    let find =
        || which::which("actionlint").or_else(|_| which::which(folder.join("bin/actionlint"))).ok();
    if find().is_none() && has_program("micromamba") {
        install_from_conda_forge(&folder, "actionlint")?;
    } else if find().is_none() && has_program("go") {
        command("go", "install github.com/rhysd/actionlint/cmd/actionlint@latest")
            .env("GOBIN", folder.join("bin"))
            .run()?;
    }
    Ok(find())
}
