//! The command line.

mod board_facts;
mod club_player;
mod convert;
mod devices;
mod export;
mod files;
mod inspect;
mod list;
mod live;
mod membership;
mod picture;
mod pix_facts;
mod publish;
mod run;
mod serve;
mod stop;
mod target;
mod trace;
mod wav;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use arcade_cabinet::Launch;
use arcade_online::Link;
use clap::{Args, Parser, Subcommand};

use crate::games::catalog;
use devices::DeviceArgs;
use files::Output;
use target::{Target, TargetArgs};

/// An arcade of hobby consoles. With no command it opens the launcher.
#[derive(Parser)]
#[command(name = "arcade", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    cabinet: CabinetArgs,
    /// Host this computer's club from the start; a kiosk shows its QR code and tables between demos
    #[arg(long)]
    host: bool,
    /// Let this network's phones and computers into the hosted club
    #[arg(long, requires = "host")]
    share: bool,
}

#[derive(Args)]
struct CabinetArgs {
    /// Fill the screen, offer no way out, and go back to the attract mode when left alone
    #[arg(long)]
    kiosk: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open one game, cartridge, map, level, roster or replay in the window
    Play(PlayArgs),
    /// Open the window in a club's lobby, or in one of its rooms
    Join {
        /// The club's address, or a link that you were sent
        #[arg(value_parser = Link::parse)]
        link: Link,
        #[command(flatten)]
        devices: DeviceArgs,
        #[command(flatten)]
        cabinet: CabinetArgs,
    },
    /// Run a club for others to join, whose address is the first line printed
    Serve(serve::ServeArgs),
    /// Send a replay to a club's tables of scores, or a cartridge or a level to its shelf
    Publish(publish::PublishArgs),
    #[command(name = crate::interpreter::COMMAND, hide = true)]
    Interpreter,
    /// List the games
    List {
        /// Print a JSON list of objects, with each game's settings
        #[arg(long)]
        json: bool,
    },
    /// Run a game or replay with no display, sound card or saves: at full speed, or in real time with a device
    Run(Box<run::RunArgs>),
    /// Describe and check a cartridge, map, level, sprite, roster, replay or board
    Inspect {
        /// The file, or the name of a built-in board
        file: PathBuf,
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print one of a game's files, such as Simon's `scores` or Profemon's `roster` template
    Export {
        /// The game's id
        game: String,
        /// Which of its files
        name: String,
    },
    /// Join a save that was exported elsewhere, such as in a browser, with this computer's
    Import {
        /// The exported save
        file: PathBuf,
    },
    /// Turn a picture or sprite into the VGA board's C header, or into a 64-colour PNG
    Convert(convert::ConvertArgs),
    /// List the serial ports and the running virtual boards, without opening any
    Devices {
        /// Print a JSON list of objects
        #[arg(long)]
        json: bool,
    },
    /// Run a virtual board on a pseudo-terminal, whose port is the first line printed
    Board {
        /// A board file, or t3, cpx, profeball, vga, pico, pico-panel, pico-screen, uno or adalight
        kind: String,
    },
}

#[derive(Args)]
struct PlayArgs {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    devices: DeviceArgs,
    #[command(flatten)]
    cabinet: CabinetArgs,
    /// Write a replay of the game, up to its first restart, when the window closes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(crate) fn main() -> ExitCode {
    let cli = Cli::parse_from(convert::with_double_dashes(std::env::args_os().collect()));
    let kiosk = cli.cabinet.kiosk;
    let result = match cli.command {
        None if cli.host => {
            open_cabinet(Launch::launcher().with_kiosk(kiosk).hosting_at_once(cli.share), None)
        }
        None => open_cabinet(Launch::launcher().with_kiosk(kiosk), None),
        Some(_) if cli.host => Err(anyhow!("--host opens the launcher, so it takes no command")),
        Some(Command::Publish(args)) => publish::publish(args),
        Some(Command::Play(args)) => play(&args, kiosk || args.cabinet.kiosk),
        Some(Command::Join { link, devices, cabinet }) => {
            let launch = Launch::club(link, None).with_kiosk(kiosk || cabinet.kiosk);
            let boards = devices.resolve(arcade_cabinet::saved_board);
            boards.and_then(|boards| open_cabinet(launch.with_boards(boards), None))
        }
        Some(Command::Interpreter) => arcade_python::serve(),
        Some(Command::Serve(args)) => serve::serve(args),
        Some(Command::List { json }) => list::list(json),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Inspect { file, json }) => inspect::inspect(&file, json),
        Some(Command::Export { game, name }) => export::export(&game, &name),
        Some(Command::Import { file }) => export::import(&file),
        Some(Command::Devices { json }) => devices::list(json),
        Some(Command::Board { kind }) => devices::run_virtual(&kind),
        Some(Command::Convert(args)) => convert::convert(&args),
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            // If standard error is closed too, the exit code is all that is left.
            let _ = writeln!(
                io::stderr(),
                "error: {}",
                arcade_machine::printable(&format!("{error:#}"))
            );
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Returns whether the error is a broken pipe. That is not a failure: it means that a reader such
/// as `head` has had all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn play(args: &PlayArgs, kiosk: bool) -> Result<()> {
    let launch = match args.target.resolve()? {
        Target::Game(setup) => Launch::game(setup, args.target.seed),
        Target::Linked(setup) => Launch::loaded(setup),
        Target::Replay(_) if args.record.is_some() => bail!("a replay cannot be recorded again"),
        Target::Replay(replay) => Launch::replay(replay),
    };
    let launch =
        launch.with_kiosk(kiosk).with_boards(args.devices.resolve(arcade_cabinet::saved_board)?);
    open_cabinet(launch, args.record.as_deref().map(Output::create).transpose()?)
}

fn open_cabinet(launch: Launch, record: Option<Output>) -> Result<()> {
    let stop = stop::StopRequest::listen()?;
    std::thread::spawn(move || {
        stop.wait();
        arcade_cabinet::close();
    });
    let outcome = arcade_cabinet::run(
        catalog(),
        launch.with_recording(record.is_some()).with_hosting(crate::hosting::start),
    )?;
    if let Some((output, replay)) = record.zip(outcome.replay) {
        output.finish_with(replay.to_shared()?.to_text()?.as_bytes())?;
    }
    outcome.replay_error.map_or(Ok(()), |error| Err(error.into()))
}
