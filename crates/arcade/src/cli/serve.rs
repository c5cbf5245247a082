//! `arcade serve`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Error, Result, bail};
use arcade_server::{Config, DEFAULT_PORT, Server};
use clap::Args;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::stop::StopRequest;
use crate::hosting;

#[derive(Args)]
pub(super) struct ServeArgs {
    /// An address, a port or both; 0.0.0.0 shares the club on this network [default: 127.0.0.1:8642]
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    listen: Option<SocketAddr>,
    /// The folder of the database and the owner's token [default: `club` in the arcade's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The browser build [default: `web` beside the program, or what `cargo xtask web` built]
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    let port_alone =
        text.trim_start_matches(':').parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    let host_alone =
        || text.trim_matches(['[', ']']).parse().map(|host: IpAddr| (host, DEFAULT_PORT).into());
    let parsed = text.parse().ok().or(host_alone().ok()).or(port_alone.ok());
    parsed.ok_or("it must be like 127.0.0.1:8642, 0.0.0.0 or 8642")
}

pub(super) fn serve(args: ServeArgs) -> Result<()> {
    if let Some(web) = &args.web
        && let Err(fault) = hosting::check_web_build(web)
    {
        bail!("{} {fault}; `cargo xtask web --no-serve` makes a new one", web.display());
    }
    let mut config =
        Config::new(args.data.map_or_else(hosting::usual_data_folder, Ok).map_err(Error::msg)?);
    config.listen = args.listen.unwrap_or(config.listen);
    config.web = args.web.or_else(hosting::usual_web_build);
    config.games = crate::games::catalog();
    let stop = StopRequest::listen()?;
    let server = Server::start(config.clone())?;
    // Whoever started it may have stopped reading after the first line.
    let _ = introduce(&server, &config);
    stop.wait();
    drop(server);
    Ok(())
}

/// Prints the club's link, its QR code and how to reach the owner's page.
fn introduce(server: &Server, config: &Config) -> io::Result<()> {
    let mut address = server.address();
    if address.ip().is_unspecified() {
        address.set_ip(hosting::network_address().unwrap_or(Ipv4Addr::LOCALHOST.into()));
    }
    let link = hosting::link(address);
    let mut out = io::stdout().lock();
    writeln!(out, "{link}")?;
    if let Ok(code) = QrCode::new(&link) {
        // The colours are inverted, because most terminals show light text on a dark background.
        writeln!(
            out,
            "{}",
            code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
        )?;
    }
    if address.ip().is_loopback() {
        writeln!(
            out,
            "Only this computer can reach it. To share it on this network, add --listen 0.0.0.0"
        )?;
    }
    if config.web.is_none() {
        writeln!(
            out,
            "There is no browser build, so only desktop players can join. A release's archive has one, and `cargo xtask web --no-serve` in the source folder makes one for --web."
        )?;
    }
    // The owner's token is printed only on the first start, to keep it out of logs.
    match server.is_new() {
        true => {
            writeln!(out, "The owner's page, for you alone: {}", hosting::owner_link(&link, server))
        }
        false => writeln!(
            out,
            "The owner's page is {link}owner, and its token is in {}",
            config.data.join("owner-token").display()
        ),
    }
}
