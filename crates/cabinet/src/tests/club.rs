//! Tests the club's screens against a real server, with a bare client as the other player.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Instant;

use KeyCode::{ArrowDown, ArrowRight, ArrowUp, Enter, Escape, KeyC};
use arcade_machine::ScoreTable;
use arcade_online::{Client, Credentials, Event, Link};
use arcade_server::{Config, Server};

use super::*;
use crate::features::club::{ClubConnection, QrLink};
use crate::play::club_requests::ClubScores;
use crate::play::screen::NetworkStatus;

const SIMON: Game = arcade_simon::GAMES[0];
const LOSER_CORPS: Game = arcade_loser_corps::GAMES[0];
/// How long a test waits for a condition. It only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

struct Club {
    server: Server,
    _folder: tempfile::TempDir,
}

impl Club {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = Config::new(folder.path().into());
        config.listen.set_port(0);
        config.games = [SIMON, LOSER_CORPS].into_iter().collect();
        Self { server: Server::start(config).unwrap(), _folder: folder }
    }

    fn approve_first_version(&self) {
        let body = r#"{"action":"approve","version":1}"#;
        let token = self.server.owner_token();
        let headers = format!(
            "Host: club\r\nAuthorization: Bearer {token}\r\nContent-Length: {}",
            body.len()
        );
        let mut stream = TcpStream::connect(self.server.address()).unwrap();
        write!(stream, "POST /api/owner HTTP/1.1\r\n{headers}\r\n\r\n{body}").unwrap();
        assert!(BufReader::new(stream).lines().next().unwrap().unwrap().contains("200"));
    }

    fn link(&self) -> Link {
        Link::parse(&self.address()).unwrap()
    }
}

/// This only pretends to share the club, which always listens on loopback alone.
impl HostedClub for Club {
    fn address(&self) -> String {
        format!("http://{}/", self.server.address())
    }

    fn owner_link(&self) -> String {
        self.address() + "owner"
    }

    fn scores(&self) -> Result<(String, Vec<ScoreTable>), String> {
        self.server.scores().map_err(|error| error.to_string())
    }

    fn share(&mut self, is_shared: bool) -> Result<Option<String>, String> {
        thread_local!(static IS_ON_A_NETWORK: Cell<bool> = const { Cell::new(false) });
        match IS_ON_A_NETWORK.replace(true) {
            true => Ok(is_shared.then(|| "http://club.test/".into())),
            false => Err("no network".into()),
        }
    }
}

struct Friend {
    client: Client,
    machine: Option<Machine>,
    news: Vec<String>,
    started: Instant,
}

impl Friend {
    fn run(&mut self) {
        for event in self.client.poll(self.started.elapsed()) {
            match event {
                Event::Play(machine) => self.machine = Some(*machine),
                Event::Stop => self.machine = None,
                Event::News(text) | Event::Problem(text) => self.news.push(text),
                _ => {}
            }
        }
        if let Some(machine) = &mut self.machine {
            self.client.tick(machine, default());
            self.client.flush();
        }
    }
}

struct Scene {
    rig: Rig,
    friend: Option<Friend>,
}

impl Scene {
    fn new(launch: Launch) -> Self {
        Self::in_folder(launch, tempfile::tempdir().unwrap())
    }

    fn in_folder(launch: Launch, folder: tempfile::TempDir) -> Self {
        let ports = Arc::new(boards::FakePorts::default());
        Self { rig: Rig::with_games(&[SIMON, LOSER_CORPS], launch, folder, ports), friend: None }
    }

    /// Makes a scene in which the player Ann and her friend Bob are both in the lobby.
    fn with_friend(club: &Club) -> Self {
        let mut scene = Self::new(Launch::club(club.link(), None));
        let join_key = Credentials::new_join_key();
        let credentials = Credentials::Join { name: "Bob".into(), join_code: None, join_key };
        let catalog = [SIMON, LOSER_CORPS].into_iter().collect();
        let client = Client::new(catalog, club.link().club, credentials);
        scene.friend =
            Some(Friend { client, machine: None, news: vec![], started: Instant::now() });
        scene.answer("Ann");
        scene.sees("● Bob");
        scene.until(|scene| scene.friend().client.others().count() == 1);
        scene
    }

    fn starting_a_match(club: &Club) -> Self {
        let mut scene = Self::with_friend(club);
        scene.choose("Loser Corps");
        scene.sees("P1 Ann");
        let code = scene.rig.page().title.replace("Room ", "");
        scene.friend().client.join_room(&code);
        scene.sees("Everyone is ready");
        scene.choose("Start the match");
        scene
    }

    fn friend(&mut self) -> &mut Friend {
        self.friend.as_mut().unwrap()
    }

    fn network(&self) -> &NetworkStatus {
        self.rig.app.world().resource()
    }

    fn qr_link(&self) -> Option<(&str, String)> {
        self.rig.app.world().resource::<QrLink>().0.clone()
    }

    fn words(&self) -> String {
        let PageContent { title, note, .. } = self.rig.page();
        let (rows, link, notice) = (self.rig.labels(), self.qr_link(), self.rig.notice());
        format!("{title} | {} | {rows:?} | {link:?} | {notice:?}", note.as_deref().unwrap_or(""))
    }

    /// Runs frames until `is_done` holds. They run in real time, because the client measures its
    /// timeouts with the frames' clock.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(self) {
            assert!(Instant::now() < deadline, "stuck at {}", self.words());
            std::thread::sleep(Duration::from_secs(1) / 60);
            self.rig.frames(1, 60);
            self.friend.iter_mut().for_each(Friend::run);
        }
    }

    #[track_caller]
    fn sees(&mut self, words: &str) {
        self.until(|scene| scene.words().contains(words));
    }

    #[track_caller]
    fn friend_hears(&mut self, words: &str) {
        self.until(|scene| scene.friend().news.iter().any(|news| news.contains(words)));
    }

    #[track_caller]
    fn point_at(&mut self, label: &str) {
        self.until(|scene| {
            scene.rig.type_keys(&[ArrowDown]);
            scene.rig.menu().is_some() && scene.rig.focused_row().label.contains(label)
        });
    }

    #[track_caller]
    fn choose(&mut self, label: &str) {
        self.point_at(label);
        self.rig.type_keys(&[Enter]);
    }

    #[track_caller]
    fn answer(&mut self, text: &str) {
        self.until(|scene| scene.rig.menus().is_asking());
        self.rig.answer(text);
    }
}

#[test]
fn a_bad_address_is_asked_for_again_and_a_token_is_kept_until_it_is_refused() {
    let (club, mut scene) = (Club::start(), Scene::new(Launch::launcher()));
    scene.rig.type_keys(&[KeyC]);
    scene.choose("Join a club");
    scene.answer("two words");
    scene.sees("is not a club's address");
    scene.answer(&club.server.address().to_string());
    scene.answer("Zoë");
    scene.sees("You are Zoë");

    let mut scene = Scene::in_folder(Launch::club(club.link(), None), scene.rig.folder);
    scene.sees("You are Zoë");
    scene.choose("More");
    scene.choose("Leave the club");
    scene.choose("Zoë at Breadboard Club");
    scene.sees("You are Zoë");

    let mut wrong = club.link();
    wrong.token = Some("WRONG".into());
    let mut scene = Scene::in_folder(Launch::club(wrong, None), scene.rig.folder);
    scene.sees("does not know that token");
    scene.choose("Forget the old token");
    scene.sees("Zoë at Breadboard Club");
}

#[test]
fn a_taken_name_is_asked_for_again() {
    let club = Club::start();
    let (_first, mut scene) =
        (Scene::with_friend(&club), Scene::new(Launch::club(club.link(), None)));
    scene.answer("ANN");
    scene.sees("The name ANN is taken");
    scene.answer("Anne");
    scene.sees("You are Anne");
}

#[test]
fn a_club_that_does_not_answer_is_explained_in_plain_words() {
    // The test keeps the port so that nothing else takes it, but closes every connection at once.
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let link = Link::parse(&port.local_addr().unwrap().to_string()).unwrap();
    std::thread::spawn(move || port.incoming().for_each(drop));
    let mut scene = Scene::new(Launch::club(link, None));
    scene.answer("Ann");
    scene.sees("No club answers at");
    scene.choose("Stop trying");
    scene.sees("Join a club");
}

#[test]
fn a_hosted_club_shows_its_network_address_only_while_it_is_shared() {
    let mut scene = Scene::new(Launch::launcher().with_hosting(|| Ok(Box::new(Club::start()))));
    scene.rig.type_keys(&[KeyC]);
    scene.choose("Host a club");
    scene.answer("Ann");
    scene.sees("Only this computer");
    for outcome in ["cannot be shared: no network", "http://club.test/", "Only this computer"] {
        scene.choose("Share on this network");
        scene.sees(outcome);
    }
    scene.choose("More");
    scene.choose("Stop hosting");
    scene.choose("Stop the club");
    scene.sees("Host a club");
}

#[test]
fn a_kiosk_hosts_no_club_and_shows_no_token_and_no_way_out() {
    let launch = Launch::launcher().with_kiosk(true).with_hosting(|| Ok(Box::new(Club::start())));
    let mut scene = Scene::new(launch);
    scene.rig.type_keys(&[KeyC]);
    scene.sees("Join a club");
    assert!(!scene.words().contains("Host"));

    let club = Club::start();
    let mut scene = Scene::new(Launch::club(club.link(), None).with_kiosk(true));
    scene.answer("Ann");
    scene.choose("More");
    scene.sees("Leave the club");
    assert_eq!(scene.rig.labels(), ["Leave the club", "Back"]);
}

#[test]
fn an_invitation_leads_to_a_room_whose_match_runs_under_the_menu_until_the_player_leaves() {
    let club = Club::start();
    let mut scene = Scene::with_friend(&club);
    scene.friend().client.play(LOSER_CORPS);
    scene.until(|scene| scene.friend().client.room().is_some());
    let bob = &scene.friend().client;
    bob.invite(bob.others().next().unwrap().id, LOSER_CORPS);
    scene.choose("Bob invites you");
    scene.sees("Waiting for Bob to start");
    scene.friend().client.start_match();
    scene.until(|scene| scene.rig.machine().is_some());
    scene.rig.type_keys(&[Escape]);
    scene.until(|scene| scene.rig.ticks() > 60 && scene.network().pings.starts_with("P1 Bob"));
    scene.rig.type_keys(&[ArrowUp, Enter]);
    scene.friend_hears("Ann has left");
    scene.sees("You are Ann");
    assert!(scene.rig.machine().is_none());
}

#[test]
fn a_host_chooses_the_level_and_ends_the_match_for_everyone() {
    let club = Club::start();
    let mut scene = Scene::with_friend(&club);
    scene.choose("Bob");
    scene.choose("Invite to Loser Corps");
    scene.friend_hears("Ann invites you");
    let code = scene.friend().client.invitations()[0].room.clone().unwrap();
    scene.friend().client.join_room(&code);
    scene.point_at("Level");
    scene.rig.type_keys(&[ArrowRight]);
    scene.until(|scene| {
        let room = scene.friend().client.room();
        room.is_some_and(|room| !room.options.is_empty() && room.obstacle().is_none())
    });
    scene.choose("Start the match");
    scene.until(|scene| scene.friend().machine.is_some() && scene.rig.machine().is_some());
    assert_eq!(scene.rig.machine().unwrap().setup().get("map"), "rink");
    scene.rig.type_keys(&[Escape, ArrowDown, Enter]);
    scene.until(|scene| scene.friend().machine.is_none() && scene.rig.machine().is_none());
    scene.sees("Everyone is ready");
    scene.rig.type_keys(&[Escape]);
    scene.until(|scene| scene.friend().client.is_host());
    assert!(
        scene
            .rig
            .app
            .world()
            .non_send::<ClubConnection>()
            .client
            .as_ref()
            .unwrap()
            .room()
            .is_none()
    );
}

#[test]
fn a_tap_made_while_a_match_is_held_up_counts_when_it_goes_on() {
    let club = Club::start();
    let mut scene = Scene::starting_a_match(&club);
    scene.until(|scene| scene.rig.machine().is_some_and(|machine| machine.ticks() > 0));
    let friend = scene.friend.take();
    scene.until(|scene| {
        scene.network().hold_up.as_ref().is_some_and(|why| why.contains("Bob is not"))
    });
    scene.rig.type_keys(&[Enter]);
    scene.friend = friend;
    scene.until(|scene| scene.friend().machine.as_ref().unwrap().summary()["screen"] == "paused");
}

#[test]
fn a_rival_is_told_of_a_pause_and_of_leaving() {
    let club = Club::start();
    let mut scene = Scene::with_friend(&club);
    scene.friend().client.play(SIMON);
    scene.choose("Bob");
    scene.choose("Invite to Simon");
    scene.until(|scene| {
        scene.rig.machine().is_some_and(|ring| ring.summary()["players"][0]["phase"] == "theme")
    });
    scene.rig.type_keys(&[Escape]);
    let ticks = scene.rig.ticks();
    scene.friend_hears("Ann has paused");
    assert_eq!(scene.rig.ticks(), ticks);
    scene.rig.type_keys(&[ArrowUp, Enter]);
    scene.friend_hears("Ann has left the game");
}

#[test]
fn a_key_held_when_the_focus_goes_is_let_go_for_the_other_player_too() {
    let club = Club::start();
    let mut scene = Scene::starting_a_match(&club);
    scene.until(|scene| scene.rig.machine().is_some() && scene.friend().machine.is_some());
    let ann = |scene: &mut Scene| {
        scene.friend().machine.as_ref().unwrap().summary()["players"][0].clone()
    };
    scene.rig.key(KeyCode::KeyX, ButtonState::Pressed);
    scene.until(|scene| ann(scene)["shots"].as_array().is_some_and(|shots| !shots.is_empty()));
    scene.rig.key(ArrowRight, ButtonState::Pressed);
    scene.until(|scene| ann(scene)["vx"] != 0);
    scene.rig.app.world_mut().write_message(KeyboardFocusLost);
    scene.rig.frames(3, 60);
    let latch =
        &mut scene.rig.app.world_mut().resource_mut::<crate::base::input::GameButtons>().0[0];
    assert_eq!(latch.next_tick(), default());
    scene.until(|scene| ann(scene)["vx"] == 0 && ann(scene)["shots"] == serde_json::json!([]));
}

#[test]
fn a_newcomer_is_led_to_their_link_and_gets_back_in_after_the_clubs_address_has_changed() {
    let club = Club::start();
    let mut scene = Scene::new(Launch::club(club.link(), None));
    scene.answer("Ann");
    scene.sees("Welcome! Keep your sign-in link");
    scene.choose("Keep your sign-in link");
    scene.sees("#token=");
    let kept_link = scene.qr_link().unwrap().1;
    scene.rig.type_keys(&[Escape]);
    scene.sees("You are Ann");
    assert!(!scene.rig.labels().iter().any(|label| label.starts_with("Keep your")));

    let elsewhere = club.server.also_listen(([127, 0, 0, 1], 0).into()).unwrap();
    let moved = Link::parse(&elsewhere.address().to_string()).unwrap();
    let come_back = |folder, row| {
        let mut scene = Scene::in_folder(Launch::club(moved.clone(), None), folder);
        scene.sees("If you are a member already");
        scene.rig.type_keys(&[Escape]);
        scene.choose(row);
        scene
    };
    // The desktop still has the token. A phone does not, since a browser's storage is per address.
    come_back(scene.rig.folder, "I am Ann of Breadboard Club").sees("You are Ann");
    let mut phone = come_back(tempfile::tempdir().unwrap(), "Sign in with a token");
    phone.answer(&kept_link);
    phone.sees("You are Ann");
    assert!(phone.words().contains(&moved.club.to_string()), "{}", phone.words());
}

fn host_a_club() -> Result<Box<dyn HostedClub>, String> {
    Ok(Box::new(Club::start()))
}

#[test]
fn a_level_is_published_and_once_approved_has_a_card_a_room_and_a_table() {
    let club = Club::start();
    let mut scene = Scene::with_friend(&club);
    scene.rig.menus().close_all();
    scene.rig.drop_file("short.ron", scores::SHORT_LEVEL);
    scene.choose("Publish it");
    scene.sees("Short is sent");
    scene.rig.act(crate::play::leave_game);
    scene.rig.type_keys(&[KeyC]);
    scene.choose("The club's shelf");
    scene.choose("Short");
    scene.sees("It is waiting for the club's owner");
    assert_eq!(scene.friend().client.shelf(), []);

    club.approve_first_version();
    scene.choose("Open a room");
    scene.sees("Short, for up to 4");
    scene.until(|scene| scene.friend().client.rooms().len() == 1);
    assert_eq!(scene.friend().client.rooms()[0].shelf_title.as_deref(), Some("Short"));
    scene.choose("Leave the room");
    scene.sees("You are Ann");

    // The small cards are Go on, the player's own level and the club's copy of it.
    scene.rig.type_keys(&[Escape, ArrowDown, ArrowRight, ArrowRight, Enter]);
    scene.choose("Play it here");
    scene.until(|scene| scene.rig.machine().is_some());
    scene.rig.finish_short_level();
    scene.rig.leave();
    scene.choose("Sign it and send it to the club");
    scene.sees("is number 1 at the club");
    scene.rig.type_keys(&[KeyCode::F6]);
    scene.until(|scene| scene.rig.labels() == ["Short", "Short", "Back"]);
    scene.rig.type_keys(&[Enter]);
    scene.choose("1. Ann");
    scene.choose("Race it");
    scene.until(|scene| {
        scene.rig.machine().and_then(Machine::ghost).is_some_and(|it| !it.is_own_best)
    });
}

#[test]
fn the_owners_link_is_shown_and_stopping_the_club_asks_first() {
    let mut scene = Scene::new(Launch::launcher().with_hosting(host_a_club));
    scene.rig.type_keys(&[KeyC]);
    scene.choose("Host a club");
    scene.answer("Ann");
    scene.choose("More");
    scene.choose("Owner's page");
    assert!(scene.qr_link().unwrap().1.ends_with("/owner"));
    scene.rig.type_keys(&[Escape]);
    scene.choose("Stop hosting");
    scene.rig.type_keys(&[Enter]);
    assert!(scene.rig.app.world().non_send::<ClubConnection>().hosted_address().is_some());
}

#[test]
fn a_kiosk_that_hosts_shows_its_clubs_sign_between_demos_and_gives_nobody_the_owners_rows() {
    use crate::base::screen::Slide::{ClubSign, Demo};
    let launch =
        Launch::launcher().with_kiosk(true).hosting_at_once(false).with_hosting(host_a_club);
    let mut scene = Scene::new(launch);
    let slides = [50, 15, 15, 15].map(|seconds| {
        scene.rig.frames(seconds, 1);
        **scene.rig.app.world().resource::<State<Screen>>()
    });
    assert_eq!(slides, [Demo(0), ClubSign(0), Demo(1), ClubSign(1)].map(Screen::Attract));
    assert_eq!(scene.rig.app.world().resource::<ClubScores>().club_name, "Breadboard Club");

    scene.rig.type_keys(&[Enter, KeyC]);
    scene.choose("Back to your own club");
    scene.answer("Ann");
    scene.sees("You are Ann");
    assert!(!scene.rig.labels().contains(&"Share on this network"));
    scene.choose("More");
    assert_eq!(scene.rig.labels(), ["Leave the club", "Back"]);
}
