//! `arcade publish`: sends a replay to a club's tables, or a cartridge or a level to its shelf.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use arcade_cartridge::Cartridge;
use arcade_machine::Replay;
use arcade_online::protocol::{MAX_SCORED_MINUTES, MAX_SCORED_TICKS, Reason};
use arcade_online::{Client, Credentials, Event, Link, Status, Work};
use clap::Args;

use super::membership::{self, say};
use super::target::{Target, TargetArgs};
use crate::games::catalog;

const POLL_EVERY: Duration = Duration::from_millis(10);
/// How long the club may be out of reach, after it has once answered.
const MAX_OUTAGE: Duration = Duration::from_secs(30);

#[derive(Args)]
pub(super) struct PublishArgs {
    /// A replay, a cartridge or a level
    file: PathBuf,
    /// The club's address, or a sign-in link with its token
    #[arg(long, value_name = "LINK", value_parser = Link::parse)]
    club: Link,
    /// The name to go by; a new one joins the club [default: who this computer last was there]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// The club's join code, if it has one
    #[arg(long, value_name = "CODE", requires = "name")]
    join_code: Option<String>,
}

enum Offer {
    Replay(Replay),
    Work(Work),
}

pub(super) fn publish(args: PublishArgs) -> Result<()> {
    let offers =
        read_offers(&args).with_context(|| format!("{} was not published", args.file.display()))?;
    let PublishArgs { club: link, name, join_code, .. } = args;
    let saved = arcade_cabinet::saved_token(&link.club, name.as_deref());
    if let Some(token) = saved.filter(|_| link.token.is_none()) {
        let mut client = Client::new(catalog(), link.club.clone(), Credentials::Token(token));
        let sent = send(&mut client, &offers, false);
        // A club that has started afresh does not know the token, but the name is free there.
        if name.is_none() || !matches!(client.status(), Status::Refused(Reason::Token, _)) {
            return sent;
        }
    }
    let mut client = membership::connect(&link, name, join_code)?;
    send(&mut client, &offers, link.token.is_none())
}

fn read_offers(args: &PublishArgs) -> Result<Vec<Offer>> {
    let setup = match TargetArgs::named(args.file.clone()).resolve()? {
        Target::Replay(replay) => {
            return Ok(split(replay)?.into_iter().map(Offer::Replay).collect());
        }
        Target::Game(setup) | Target::Linked(setup) => setup,
    };
    if let Some(cartridge) = Cartridge::of(&setup) {
        arcade_cartridge::check(crate::interpreter::start(), cartridge.clone())
            .map_err(Error::msg)?;
    }
    Ok(vec![Offer::Work(Work::of(&setup).context("it is not a replay, a cartridge or a level")?)])
}

/// Returns a replay for each table that `replay` scores in, without the rest of the play and the
/// player's files. A cartridge has one table, so its replay goes as it is.
fn split(replay: Replay) -> Result<Vec<Replay>> {
    ensure!(
        replay.ticks() <= MAX_SCORED_TICKS,
        "it is over the limit of {MAX_SCORED_MINUTES} minutes"
    );
    if Cartridge::of(replay.setup()).is_some() {
        // The club is not sent the saved data, without which it cannot check the digest.
        if Work::has_saved_data(replay.setup()) {
            replay.verify()?;
        }
        return Ok(vec![replay]);
    }
    let scores = replay.best_scores(|| false)?;
    ensure!(!scores.is_empty(), "nobody scores in it, or finishes a level alone");
    Ok(scores.into_iter().map(|score| score.replay).collect())
}

/// Sends the offers, and prints each verdict. It fails at the first refusal.
fn send(client: &mut Client, offers: &[Offer], is_joining: bool) -> Result<()> {
    let started = Instant::now();
    let mut last_connected = started;
    let mut verdicts_left = offers.len();
    while verdicts_left > 0 {
        std::thread::sleep(POLL_EVERY);
        for event in client.poll(started.elapsed()) {
            match event {
                Event::Welcomed => {
                    keep_sign_in(client, is_joining);
                    offers.iter().try_for_each(|offer| offer.send(client))?;
                }
                Event::Accepted(text) => {
                    writeln!(io::stdout(), "{}", text.replace(char::is_control, " "))?;
                    verdicts_left = verdicts_left.saturating_sub(1);
                }
                Event::Problem(text) => bail!("{text}"),
                _ => {}
            }
        }
        membership::check_connection(client, started.elapsed())?;
        if client.hold_up().is_none() {
            last_connected = Instant::now();
        }
        ensure!(
            last_connected.elapsed() < MAX_OUTAGE,
            "the club stopped answering before its verdict"
        );
    }
    Ok(())
}

/// Keeps a new member's token, so that they can publish again under their name.
fn keep_sign_in(client: &Client, is_joining: bool) {
    let Credentials::Token(token) = client.credentials() else { return };
    if is_joining && let Err(cause) = arcade_cabinet::keep_sign_in(client) {
        let link = format!("{}#token={token}", client.address());
        say(&format!("Your sign-in cannot be kept ({cause}). To publish again: --club '{link}'"));
    }
}

impl Offer {
    fn send(&self, client: &mut Client) -> Result<()> {
        let sent = match self {
            Self::Replay(replay) => client.send_replay(replay),
            Self::Work(work) => client.publish(work),
        };
        sent.map_err(|cause| anyhow!("that was not published: {cause}"))
    }
}
