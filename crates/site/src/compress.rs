//! Puts a gzip and a Brotli copy beside each file, so that a server sends them at no cost.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};
use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;

/// A window of 16 MiB, which is the largest that browsers accept.
const BROTLI_WINDOW_BITS: i32 = 24;

/// How hard the compressors try.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// Takes seconds, for daily work.
    Quick,
    /// Takes a minute or two, for the site that is shipped.
    Great,
}

pub(crate) fn compress_folder(folder: &Path, effort: Effort) -> Result<()> {
    let mut files = vec![];
    for entry in fs::read_dir(folder)? {
        files.push(entry?.path());
    }
    // Pictures are compressed already, and no browser fetches the type declarations.
    files.retain(|file| file.extension().is_none_or(|ending| ending != "png" && ending != "ts"));
    thread::scope(|scope| {
        let gzip = scope.spawn(|| write_copies(&files, "gz", write_gzip, effort));
        write_copies(&files, "br", write_brotli, effort)?;
        gzip.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn write_copies(
    files: &[PathBuf],
    ending: &str,
    write: fn(&[u8], File, Effort) -> io::Result<()>,
    effort: Effort,
) -> Result<()> {
    for file in files {
        let copy = file.with_added_extension(ending);
        write(&fs::read(file)?, File::create(&copy)?, effort)
            .with_context(|| format!("cannot write {}", copy.display()))?;
    }
    Ok(())
}

fn write_gzip(bytes: &[u8], file: File, effort: Effort) -> io::Result<()> {
    match effort {
        Effort::Quick => {
            let mut encoder = GzEncoder::new(file, Compression::best());
            encoder.write_all(bytes)?;
            encoder.finish().map(drop)
        }
        Effort::Great => {
            let options =
                zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
            let mut file = BufWriter::new(file);
            zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut file)?;
            file.flush()
        }
    }
}

fn write_brotli(mut bytes: &[u8], mut file: File, effort: Effort) -> io::Result<()> {
    let settings = BrotliEncoderParams {
        quality: match effort {
            Effort::Quick => 9,
            Effort::Great => 10,
        },
        lgwin: BROTLI_WINDOW_BITS,
        size_hint: bytes.len(),
        ..BrotliEncoderParams::default()
    };
    brotli::BrotliCompress(&mut bytes, &mut file, &settings).map(drop)
}
