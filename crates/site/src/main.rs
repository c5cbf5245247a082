//! Makes the static site from the wasm modules, and serves it. `cargo xtask web` runs this program.
//!
//! It is separate from xtask because its dependencies take minutes to build, and playing needs none
//! of them.

mod assemble;
mod compress;
mod serve;

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use compress::Effort;

#[derive(Parser)]
enum Task {
    /// Replace the folder SITE with a new site
    Assemble {
        site: PathBuf,
        /// The folder of the page's own scripts, styles and pictures
        #[arg(long)]
        sources: PathBuf,
        /// The code editor, bundled into one script
        #[arg(long)]
        editor: PathBuf,
        /// The licence notices to ship
        #[arg(long)]
        notices: PathBuf,
        /// A wasm module as Cargo built it; may be repeated
        #[arg(long = "module")]
        modules: Vec<PathBuf>,
        /// Binaryen's program, to shrink the main module with; the site is then compressed harder too
        #[arg(long)]
        wasm_opt: Option<PathBuf>,
    },
    /// Serve the folder SITE
    Serve { site: PathBuf, address: SocketAddr },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Assemble { site, sources, editor, notices, modules, wasm_opt } => {
            assemble::assemble(&site, &sources, &editor, &notices, &modules, wasm_opt.as_deref())?;
            let effort = if wasm_opt.is_some() { Effort::Great } else { Effort::Quick };
            compress::compress_folder(&site, effort)
        }
        Task::Serve { site, address } => serve::serve(&site, address),
    }
}
