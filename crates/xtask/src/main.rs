//! `cargo xtask`: sets a machine up, then plays, tests, measures, packages or builds the page.

mod bench;
mod checks;
mod firmware;
mod notices;
mod package;
mod packages;
mod shell;
mod tools;
mod web;

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use shell::{Run, cargo};

/// Each command first installs what it needs, or prints the command that would.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the arcade and open it
    Play {
        /// A game or replay to open, with the options of `arcade play`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Run every check: format, lints, tests, docs, the firmware, the real window, the page in Chromium
    Test {
        /// Also run the ignored tests, which need data that is not in the repository
        #[arg(long)]
        include_ignored: bool,
    },
    /// Run only the checks of the boards' firmware, which do not build the renderer
    Firmware,
    /// Run the benchmarks, on optimised builds
    Bench {
        /// Only these: frame, scale, battles, rollback, load, cartridge, agents, vga or program
        names: Vec<String>,
    },
    /// Make archives of the program and of the static site, in target/package
    Package {
        /// A browser build to ship, in place of building one
        #[arg(long, value_name = "DIR")]
        web: Option<PathBuf>,
    },
    /// Build the page into web/dist and serve it
    Web {
        /// The address to serve on
        #[arg(long, default_value = "127.0.0.1:8080")]
        listen: SocketAddr,
        /// Only build
        #[arg(long)]
        no_serve: bool,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Play { arguments } => {
            packages::ensure(&[packages::BUILD, packages::WINDOW])?;
            let subcommand = (!arguments.is_empty()).then_some("play");
            // In the caller's folder, so that paths among the arguments mean what was typed.
            cargo("run --locked --manifest-path")
                .arg(shell::root().join("Cargo.toml"))
                .arg("--")
                .args(subcommand)
                .args(arguments)
                .current_dir(std::env::current_dir()?)
                .run()
        }
        Task::Test { include_ignored } => checks::run_all(include_ignored),
        Task::Bench { names } => bench::run(&names),
        Task::Package { web } => package::run(web),
        Task::Firmware => checks::run_firmware(),
        Task::Web { listen, no_serve } => {
            web::build(&tools::WasmToolchain::ensure()?)?;
            if no_serve { Ok(()) } else { web::serve(listen) }
        }
    }
}
