//! `arcade run --club`: plays at a club with no window, from boards or an inputs file.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use arcade_machine::{Machine, Online, ScriptPlayer, SettingKind, Setup};
use arcade_online::protocol::Room;
use arcade_online::{Client, Credentials, Event, Link, Work};
use clap::Args;

use super::live::LiveBoards;
use super::membership::{self, say};
use super::trace;

#[derive(Args)]
pub(super) struct ClubArgs {
    /// Play at a club, in real time: its address, a room's link, or a sign-in link with its token
    #[arg(long, value_name = "LINK", value_parser = Link::parse, conflicts_with_all = ["seed", "record", "wav"])]
    pub(super) club: Option<Link>,
    /// Join the club as a new player with this name
    #[arg(long = "name", id = "player_name", value_name = "NAME", requires = "club")]
    name: Option<String>,
    /// The club's join code, if it has one
    #[arg(long, value_name = "CODE", requires = "player_name")]
    join_code: Option<String>,
}

/// One player at a club, who has no window.
pub(super) struct ClubPlayer {
    client: Client,
    link: Link,
    setup: Setup,
    /// The text of the level that this player brings to their room.
    own_level: Option<String>,
    /// The game that is being played. Until the club starts one, it is an idle machine for the
    /// boards to show.
    machine: Machine,
    is_playing: bool,
    has_opened_room: bool,
    /// The room's state when this player last asked to start, so that the request is repeated only
    /// after a change.
    asked_to_start: Option<Room>,
}

impl ClubPlayer {
    pub(super) fn new(args: &ClubArgs, link: Link, mut setup: Setup) -> Result<Self> {
        let game = setup.game();
        let online = game.online.with_context(|| format!("{} is not played online", game.id))?;
        let options = if let Online::Match { options, .. } = online { options } else { &[] };
        let machine = Machine::new(setup.clone());
        // The cartridge that is played is the club's copy, and not the one that was named.
        if Work::is_cartridge_game(game) {
            ensure!(
                link.room.is_some(),
                "a cartridge's room is opened from the club's shelf, so give that room's link"
            );
            setup = Setup::new(game, 0);
        }
        let own_level = machine.level().filter(|level| !level.is_built_in);
        let own_level = own_level.map(|level| level.text.to_string());
        // The level goes to the room as text, and not by the name of its file.
        if let Some(kit) = game.levels.filter(|_| own_level.is_some()) {
            ensure!(link.room.is_none(), "only a room's host chooses its level");
            setup.unset(kit.setting);
            setup.unset(kit.built_in_setting);
        }
        let is_offered =
            |key: &str| key == "players" || options.iter().any(|option| option.key == key);
        if let Some(setting) = game
            .settings
            .iter()
            .find(|setting| setup.is_set(setting.key) && !is_offered(setting.key))
        {
            bail!("setting {:?} cannot be changed at a club", setting.key);
        }
        for option in options.iter().filter(|option| setup.is_set(option.key)) {
            let SettingKind::Choice(choices) = option.kind else { continue };
            ensure!(
                choices.contains(&setup.get(option.key)),
                "at a club, setting {:?} takes: {}",
                option.key,
                choices.join(", ")
            );
        }
        let client = membership::connect(&link, args.name.clone(), args.join_code.clone())?;
        Ok(Self {
            client,
            link,
            machine,
            own_level,
            setup,
            is_playing: false,
            has_opened_room: false,
            asked_to_start: None,
        })
    }

    /// Plays until the match ends or `ticks` ticks have been due since play began, and returns the
    /// machine.
    pub(super) fn run(
        mut self,
        mut boards: LiveBoards,
        mut script: ScriptPlayer,
        ticks: u32,
        is_traced: bool,
    ) -> Result<Machine> {
        let started = Instant::now();
        let mut ticks_left = ticks;
        self.machine.draw();
        while ticks_left > 0 {
            let from_boards = boards.wait_for_tick(&self.machine)?;
            if !self.follow_club(started.elapsed())? {
                break;
            } else if self.is_playing {
                let before = self.machine.ticks();
                self.client
                    .tick(&mut self.machine, super::run::merge(script.next_input(), from_boards));
                self.client.flush();
                self.machine.draw();
                ticks_left -= 1;
                if is_traced && self.machine.ticks() != before {
                    trace::write_line(&mut io::stdout().lock(), &self.machine)
                        .context("cannot write the trace")?;
                }
            }
        }
        self.client.leave();
        // The socket's thread needs a moment to send what is left.
        std::thread::sleep(Duration::from_millis(100));
        boards.finish(&self.machine).map(|()| self.machine)
    }

    /// Handles the club's events, and returns whether the run should go on.
    fn follow_club(&mut self, now: Duration) -> Result<bool> {
        let mut has_stopped = false;
        let held_up = self.client.hold_up();
        for event in self.client.poll(now) {
            match event {
                Event::Welcomed => self.arrive(),
                Event::Play(machine) => {
                    let id = machine.setup().game().id;
                    let wanted = self.setup.game().id;
                    ensure!(id == wanted, "that room is for {id}, not {wanted}");
                    self.machine = *machine;
                    self.is_playing = true;
                    has_stopped = false;
                }
                Event::Stop => has_stopped = true,
                Event::Problem(text) if self.client.room().is_none() && !self.is_playing => {
                    bail!("{text}")
                }
                Event::News(text) | Event::Problem(text) | Event::Accepted(text) => say(&text),
                Event::Tables(_) | Event::Replay(..) => {}
            }
        }
        self.client.hold_up().filter(|now| Some(now) != held_up.as_ref()).inspect(|text| say(text));
        membership::check_connection(&self.client, now)?;
        self.host_room()?;
        Ok(!has_stopped)
    }

    /// Joins the link's room or asks to play the game, once the club has welcomed the player. A new
    /// player's sign-in link is printed first.
    fn arrive(&mut self) {
        if let (Credentials::Token(token), None) = (self.client.credentials(), &self.link.token) {
            say(&format!(
                "Joined. To play as this player again: --club '{}#token={token}'",
                self.link.club
            ));
        }
        match &self.link.room {
            Some(code) => self.client.join_room(code),
            None => self.client.play(self.setup.game()),
        }
    }

    /// Runs the room if this player opened it: sets its options, and starts the match once the
    /// number of players in the `players` setting are ready.
    fn host_room(&mut self) -> Result<()> {
        let is_own = self.link.room.is_none() && self.client.is_host() && !self.is_playing;
        let (Some(room), Some(Online::Match { options, .. })) =
            (self.client.room().filter(|_| is_own), self.setup.game().online)
        else {
            return Ok(());
        };
        if !std::mem::replace(&mut self.has_opened_room, true) {
            say(&format!("The room is open: {}?room={}", self.link.club, room.code));
            for option in options.iter().filter(|option| self.setup.is_set(option.key)) {
                self.client.set_option(option.key, self.setup.get(option.key));
            }
            if let Some(text) = &self.own_level {
                let shared = self.client.share_level(text);
                shared.map_err(|cause| anyhow!("the level cannot be shared: {cause}"))?;
            }
        } else if room.seats.len() >= self.setup.number("players") as usize
            && room.obstacle().is_none()
            && self.asked_to_start.as_ref() != Some(room)
        {
            self.asked_to_start = Some(room.clone());
            self.client.start_match();
        }
        Ok(())
    }
}
