//! `arcade publish`, against a running `arcade serve`.

use std::process::Stdio;

use serde_json::json;

use super::serve::Club;
use super::*;

const REPEAT_DEMO: &str = include_str!("../../../../assets/t3/repeat.inputs");
/// It scores the ticks that A was not pressed for, and hangs if B is pressed.
const WAITING_GAME: &str = "# Breadboard Cartridge
# title: <Wait>
from breadboard import game_over, players, saved
ticks = 0
def update():
    global ticks
    ticks += 1
    while players[0].b.held:
        pass
    if players[0].a.held:
        game_over(ticks + saved.get('bonus', 0))
def draw():
    pass
";

struct Scene {
    sandbox: Sandbox,
    club: Club,
}

impl Scene {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("repeat.inputs", REPEAT_DEMO);
        sandbox.run("run t3/repeat --inputs repeat.inputs --ticks 1100 --record repeat.replay");
        Self { club: Club::start(&sandbox, "--listen 0"), sandbox }
    }

    fn publishing(&self, file: &str, name: &str) -> String {
        format!("publish {file} --club {} --name {name}", self.club.link)
    }

    fn publish(&self, file: &str, name: &str) -> String {
        self.sandbox.run(&self.publishing(file, name))
    }

    fn ask_as_owner(&self, method: &str, path: &str, body: &Value) -> Value {
        let token = fs::read_to_string(self.sandbox.path("data/club/owner-token")).unwrap();
        let header = format!("Authorization: Bearer {}", token.trim());
        let answer = self.club.request(method, path, &header, &body.to_string());
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn approve_newest(&self) {
        let version = &self.ask_as_owner("GET", "/api/owner", &Value::Null)["shelf"][0]["version"];
        let approval = json!({ "action": "approve", "version": version });
        assert_eq!(self.ask_as_owner("POST", "/api/owner", &approval), json!({}));
    }

    /// Returns each table's title, with the player and the score of its first row.
    fn leaders(&self) -> Value {
        let tables = self.ask_as_owner("GET", "/api/scores", &Value::Null)["tables"].clone();
        let leader =
            |it: &Value| json!([it["title"], it["rows"][0]["player"], it["rows"][0]["score"]]);
        tables.as_array().unwrap().iter().map(leader).collect()
    }
}

#[test]
fn a_replay_reaches_the_tables_and_its_name_can_be_used_again_from_this_computer_only() {
    let scene = Scene::new();
    assert_eq!(scene.publish("repeat.replay", "Ada"), "Repeat: 4 is number 1 at the club.\n");
    assert!(scene.publish("repeat.replay", "ada").contains("does not beat your 4"));
    assert!(
        scene
            .sandbox
            .run(&format!("publish repeat.replay --club {}", scene.club.link))
            .contains("your 4")
    );
    assert_eq!(scene.leaders(), json!([["Repeat", "Ada", 4]]));

    fs::remove_file(scene.sandbox.path("data/clubs.json")).unwrap();
    scene.sandbox.check_refused(&scene.publishing("repeat.replay", "Ada"), &["is taken"]);
}

#[test]
fn a_refusal_exits_with_an_error_that_names_the_cause() {
    let scene = Scene::new();
    let sandbox = &scene.sandbox;
    let honest = fs::read_to_string(sandbox.path("repeat.replay")).unwrap();
    sandbox.write("doctored.replay", honest.replace("seed: 0", "seed: 1"));
    sandbox.write("long.replay", honest.replace("ticks: 1100", "ticks: 999999"));
    sandbox.write("rewound.inputs", format!("{REPEAT_DEMO}\n1090 rewound 1"));
    sandbox.run("run t3/repeat --inputs rewound.inputs --ticks 1100 --record rewound.replay");
    sandbox.write("broken.py", "# Breadboard Cartridge\ndef update(\n");
    sandbox.write("empty.py", "\n");
    for (file, words) in [
        ("doctored.replay", "edited or damaged"),
        ("long.replay", "limit of 60 minutes"),
        ("rewound.replay", "rewound"),
        ("broken.py", "SyntaxError"),
        ("empty.py", "it is an empty file"),
        ("simon", "not a replay, a cartridge or a level"),
        ("missing.replay", "cannot read"),
    ] {
        sandbox.check_refused(&scene.publishing(file, "Ada"), &[words]);
    }
    assert_eq!(scene.leaders(), json!([]));
}

#[test]
fn a_level_file_is_published_and_a_run_of_it_counts_once_it_is_approved() {
    let scene = Scene::new();
    let rows = format!("rows: {:?}", ["........", ".@...E..", "########"]);
    scene
        .sandbox
        .write("dash.ron", format!("\u{feff}(version: 1,\r\n title: \"Dash\", {rows})\r\n"));
    scene.sandbox.write("right.inputs", "0 right down");
    scene.sandbox.run("run dash.ron --inputs right.inputs --ticks 300 --record dash.replay");
    assert!(scene.publish("dash.ron", "Ada").contains("Dash is sent"));
    scene
        .sandbox
        .check_refused(&scene.publishing("dash.replay", "Bob"), &["not on the club's shelf"]);
    scene.approve_newest();
    assert!(scene.publish("dash.replay", "Bob").starts_with("Dash: 0:0"));
}

#[test]
fn a_cartridge_is_run_only_once_it_is_approved_and_a_runaway_stalls_nobody() {
    let scene = Scene::new();
    let sandbox = &scene.sandbox;
    sandbox.write("wait.py", WAITING_GAME);
    sandbox.write("a.inputs", "41 a down");
    sandbox.run("run wait.py --inputs a.inputs --ticks 60 --record good.replay");
    let good = fs::read_to_string(sandbox.path("good.replay")).unwrap();
    sandbox.write("runaway.replay", good.replace("41 a down", "41 b down"));
    sandbox.write("doctored.replay", good.replace("41 a down", "50 a down"));
    scene.publish("wait.py", "Ada");
    sandbox.check_refused(&scene.publishing("good.replay", "Ada"), &["not on the club's shelf"]);
    scene.approve_newest();
    sandbox.check_refused(&scene.publishing("doctored.replay", "Ada"), &["edited or damaged"]);

    // Each runaway holds the cartridges' queue for two seconds, so together they outlast Bob's turn.
    let start_runaway = |number| {
        let mut command =
            sandbox.command(&scene.publishing("runaway.replay", &format!("Eve{number}")));
        command.stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut runaways: Vec<_> = (0..5).map(start_runaway).collect();
    while runaways.iter_mut().all(|runaway| runaway.try_wait().unwrap().is_none()) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(scene.publish("repeat.replay", "Bob").contains("number 1"));
    assert!(runaways.iter_mut().any(|runaway| runaway.try_wait().unwrap().is_none()));
    for runaway in runaways {
        let output = runaway.wait_with_output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("was stopped")
                && !output.status.success()
        );
    }
    // Saved data stays with the player, and the club enters the score that it sees without it.
    sandbox.run(r#"run wait.py --inputs a.inputs --ticks 60 --set saved={"bonus":900} --record bonus.replay"#);
    assert!(scene.publish("bonus.replay", "Ada").contains("42 is number 1"));
    assert_eq!(scene.leaders(), json!([["Repeat", "Bob", 4], ["<Wait>", "Ada", 42]]));
}
