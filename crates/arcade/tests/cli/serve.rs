use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Stdio};

use super::*;

/// A running `arcade serve`, which is killed when this is dropped.
pub(super) struct Club {
    process: Child,
    pub(super) link: String,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Club {
    pub(super) fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut command = sandbox.command(&format!("serve {options}"));
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        Self { link: lines.next().unwrap().unwrap(), lines, process }
    }

    fn address(&self) -> SocketAddr {
        self.link.strip_prefix("http://").unwrap().strip_suffix('/').unwrap().parse().unwrap()
    }

    /// Returns all that the server prints after its link.
    fn introduction(&mut self) -> String {
        let mut text = String::new();
        while !text.contains("owner's page") {
            text += &(self.lines.next().unwrap().unwrap() + "\n");
        }
        text
    }

    fn get(&self, path: &str) -> String {
        self.get_with(path, "Accept: */*")
    }

    fn get_with(&self, path: &str, header: &str) -> String {
        self.request("GET", path, header, "")
    }

    pub(super) fn request(&self, method: &str, path: &str, header: &str, body: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(self.address()).unwrap(), String::new());
        let headers = format!(
            "Host: club\r\nConnection: close\r\nContent-Length: {}\r\n{header}",
            body.len()
        );
        let request = format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }
}

impl Drop for Club {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn a_club_prints_its_loopback_address_first_and_its_owners_token_only_once() {
    let sandbox = Sandbox::new();
    let mut club = Club::start(&sandbox, "--listen 0");
    assert!(club.address().ip().is_loopback() && club.address().port() != 0);
    assert!(club.get("/healthz").ends_with("\r\n\r\nok\n"));
    let (first, token) =
        (club.introduction(), fs::read_to_string(sandbox.path("data/club/owner-token")).unwrap());
    assert!(first.contains(&format!("{}owner#token={}", club.link, token.trim())), "{first}");
    assert!(first.contains('█') && first.contains("Only this computer"), "{first}");
    drop(club);
    let second = Club::start(&sandbox, "--listen localhost:0").introduction();
    assert!(second.contains("owner-token") && !second.contains(token.trim()), "{second}");
}

#[test]
fn the_browser_build_is_served_or_its_absence_explained() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("web")).unwrap();
    sandbox.write("web/index.html", "the arcade");
    sandbox
        .check_refused("serve --listen 0 --web web", &["not a browser build", "cargo xtask web"]);
    sandbox.write("web/arcade_bg.wasm", "");
    let club = Club::start(&sandbox, "--listen 0 --web web");
    assert!(club.get("/?room=BCDFG").ends_with("the arcade"));
    assert!(club.get("/arcade_bg.wasm").contains("application/wasm"));
    assert!(club.get("/home.js").contains("IS_SERVED_BY_CLUB = true"));

    // Whether one is found without --web depends on what has been built here.
    let mut club = Club::start(&sandbox, "--listen 0 --data other");
    let (is_missing, page) = (club.introduction().contains("no browser build"), club.get("/"));
    assert!(page.contains(if is_missing { "no browser build" } else { "<canvas" }), "{page}");
}

/// Makes a browser build in `web/dist`, in which each file holds its own name.
fn write_build(sandbox: &Sandbox) {
    fs::create_dir_all(sandbox.path("web/dist")).unwrap();
    for name in ["index.html", "arcade_bg.wasm", "interpreter_bg.wasm"] {
        sandbox.write(&format!("web/dist/{name}"), name);
    }
}

#[test]
fn an_old_browser_build_is_never_served_since_it_holds_its_builders_environment() {
    let sandbox = Sandbox::new();
    write_build(&sandbox);
    sandbox
        .write("web/dist/interpreter_bg.wasm", "\0asm wasm32CARGO_CFG_TARGET_ARCHhunter2API_KEY");
    sandbox.check_refused("serve --listen 0 --web web/dist", &["secrets", "cargo xtask web"]);
    let club = Club::start(&sandbox, "--listen 0");
    assert!(!club.get("/").ends_with("index.html"));
}

#[test]
fn the_source_folders_build_is_found_and_sent_in_the_best_encoding_on_offer() {
    let sandbox = Sandbox::new();
    write_build(&sandbox);
    sandbox.write("web/dist/interpreter_bg.wasm.gz", "as gzip");
    sandbox.write("web/dist/interpreter_bg.wasm.br", "as br");
    let club = Club::start(&sandbox, "--listen 0");
    let path = "/interpreter_bg.wasm";
    for (offered, chosen) in
        [("gzip, deflate", "gzip"), ("gzip, deflate, br, zstd", "br"), ("br;q=0, gzip", "gzip")]
    {
        let answer = club.get_with(path, &format!("Accept-Encoding: {offered}"));
        assert!(answer.contains(&format!("content-encoding: {chosen}\r")), "{answer}");
        assert!(answer.contains("content-type: application/wasm\r"), "{answer}");
        assert!(answer.contains("vary: accept-encoding\r"), "{answer}");
        assert!(answer.ends_with(&format!("as {chosen}")), "{answer}");
    }
    let plain = club.get(path);
    assert!(!plain.contains("content-encoding") && plain.ends_with("interpreter_bg.wasm"));
    let unchanged = club.get_with(path, "If-Modified-Since: Fri, 01 Jan 2100 00:00:00 GMT");
    assert!(unchanged.contains(" 304 ") && unchanged.contains("vary: accept-encoding\r"));
}

#[test]
fn a_club_that_cannot_start_says_why() {
    let (sandbox, taken) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let taken = taken.local_addr().unwrap().to_string();
    sandbox.check_refused(&format!("serve --listen {taken}"), &["cannot listen on", &taken]);
    for address in ["everywhere", "127.0.0.1:99999", "1.2.3"] {
        sandbox.check_refused(&format!("serve --listen {address}"), &["like 127.0.0.1:8642"]);
    }
    sandbox.write("file", "");
    sandbox.check_refused("serve --listen 0 --data file", &["cannot keep the club in file"]);
    let mut club = Club::start(&sandbox, "--listen 0");
    assert!(club.introduction().contains("#token="), "a failed start must not use up the link");
    sandbox.check_refused("serve --listen 0", &["another club is running"]);
}

#[test]
fn a_run_at_a_club_joins_once_and_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let club = Club::start(&sandbox, "--listen 0");
    let run = |game: &str, rest: &str| format!("run {game} --ticks 5 --club {}{rest}", club.link);
    let joined = sandbox.command(&run("simon", " --name Ann")).output().unwrap().stderr;
    let joined = String::from_utf8(joined).unwrap();
    let sign_in = &joined[joined.find("#token=").unwrap()..joined.rfind('\'').unwrap()];
    assert_eq!(sandbox.trace(&run("profemon", sign_in)).len(), 5);
    for (game, rest, cause) in [
        ("simon", "", "give either --name"),
        ("simon", "#token=WRONG --name Bob", "give either --name"),
        ("simon", "#token=WRONG", "does not know that token"),
        ("simon", " --name ann", "is taken"),
        ("simon", " --name seventeen-letters", "at most 16"),
        ("simon", " --name Bob --seed 1", "cannot be used with"),
        ("simon", " --name Bob --set sequence=fresh", "cannot be changed at a club"),
        ("t3/dice", " --name Bob", "is not played online"),
        ("loser-corps", " --name Bob --set minutes=2", "takes: 3, 5, 10, 1"),
        ("loser-corps", &format!("?room=BCDFG{sign_in}"), "There is no room"),
    ] {
        sandbox.check_refused(&run(game, rest), &[cause]);
    }
    sandbox
        .check_refused("run simon --ticks 5 --club ftp://a --name Bob", &["not a club's address"]);
    sandbox.check_refused("run simon --ticks 5 --name Bob", &["--club"]);
}

#[cfg(unix)]
impl Club {
    /// Joins the club as a new player, and waits until the club has acknowledged that.
    fn admit(&self, sandbox: &Sandbox, name: &str) {
        let line = format!("run simon --ticks 1 --club {} --name {name}", self.link);
        assert!(sandbox.command(&line).output().unwrap().status.success());
    }

    fn as_owner(&self, sandbox: &Sandbox, folder: &str) -> String {
        let token = fs::read_to_string(sandbox.path(folder).join("owner-token")).unwrap();
        self.get_with("/api/owner", &format!("Authorization: Bearer {}", token.trim()))
    }

    fn stop_by(mut self, signal: &str) {
        let id = self.process.id().to_string();
        assert!(Command::new("kill").args([signal, &id]).status().unwrap().success());
        assert!(self.process.wait().unwrap().success());
    }
}

#[cfg(unix)]
#[test]
fn a_stopped_club_is_one_whole_private_file() {
    use std::os::unix::fs::PermissionsExt;
    for signal in ["-INT", "-TERM"] {
        let sandbox = Sandbox::new();
        let club = Club::start(&sandbox, "--listen 0 --data club");
        club.admit(&sandbox, "Ann");
        for file in fs::read_dir(sandbox.path("club")).unwrap().map(Result::unwrap) {
            let facts = file.metadata().unwrap();
            assert!(facts.len() == 0 || facts.permissions().mode() & 0o077 == 0, "{file:?}");
        }
        club.stop_by(signal);
        fs::create_dir(sandbox.path("copy")).unwrap();
        fs::copy(sandbox.path("club/club.sqlite"), sandbox.path("copy/club.sqlite")).unwrap();
        assert!(
            Club::start(&sandbox, "--listen 0 --data copy")
                .as_owner(&sandbox, "copy")
                .contains("Ann")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_backup_that_is_put_back_after_a_crash_is_served_whole() {
    let sandbox = Sandbox::new();
    let start = || Club::start(&sandbox, "--listen 0 --data club");
    let club = start();
    club.admit(&sandbox, "Ann");
    club.stop_by("-TERM");
    fs::copy(sandbox.path("club/club.sqlite"), sandbox.path("backup")).unwrap();

    // Dropping a club kills it.
    start().admit(&sandbox, "Bob");
    let club = start();
    assert!(club.as_owner(&sandbox, "club").contains("Bob"), "a crash alone loses nothing");
    club.admit(&sandbox, "Cat");
    drop(club);
    fs::copy(sandbox.path("backup"), sandbox.path("club/club.sqlite")).unwrap();
    let members = start().as_owner(&sandbox, "club");
    assert_eq!(["Ann", "Bob", "Cat"].map(|name| members.contains(name)), [true, false, false]);
}
