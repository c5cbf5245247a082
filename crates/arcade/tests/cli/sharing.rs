//! Tests that a recorded replay gives away nothing private.

use super::*;

/// Records a short run of `target`, and returns the replay's text. It checks that the replay plays
/// back and holds no private path. `HOME` in `target` stands for a folder with a secret name.
#[track_caller]
fn record(sandbox: &Sandbox, target: &str) -> String {
    let target = target.replace("HOME", sandbox.path("secret-name").to_str().unwrap());
    let played = sandbox.trace(&format!("run {target} --ticks 90 --record r.replay"));
    let frames =
        |trace: &[Value]| trace.iter().map(|tick| tick["frame"].clone()).collect::<Vec<_>>();
    assert_eq!(frames(&sandbox.trace("run r.replay")), frames(&played));
    let text = fs::read_to_string(sandbox.path("r.replay")).unwrap();
    assert!(
        !text.contains("secret-name") && !text.contains(sandbox.0.path().to_str().unwrap()),
        "{text}"
    );
    text
}

fn write_at_home(sandbox: &Sandbox, name: &str, contents: &str) {
    let path = sandbox.path("secret-name").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

#[test]
fn a_rosters_replay_has_no_path_no_other_column_and_no_real_card() {
    let sandbox = Sandbox::new();
    let roster = "Staff of room 12\nemail,cipher,name,hp,atk,def,spatk,spdef,spd,move1,move2,move3,move4\n\
        zoe@example.org,C0 FF EE 01,Zoë,1,2,3,4,5,6,Fold,Fold,Fold,Quiz\n\
        yan@example.org,C0 FF EE 02,Yan,1,2,3,4,5,6,Fold,Fold,Fold,Fold";
    write_at_home(&sandbox, "staff.csv", roster);
    write_at_home(
        &sandbox,
        "moves.csv",
        "name,phy or spec,type,power,hit rate,by\nQuiz,phy,ice,9,1,a@example.org",
    );
    sandbox.write("scan.inputs", "0 card c0ffee01");
    let text = record(&sandbox, "HOME/staff.csv --inputs scan.inputs").to_lowercase();
    for private in ["example.org", "room 12", "c0ffee", "c0 ff ee", "files:"] {
        assert!(!text.contains(private), "{private}: {text}");
    }
}

#[test]
fn other_replays_have_bare_file_names() {
    let sandbox = Sandbox::new();
    write_at_home(
        &sandbox,
        "own.ron",
        include_str!("../../../../games/loser_corps/samples/level-v1.ron"),
    );
    assert!(record(&sandbox, "HOME/own.ron").contains("\"./own.ron\""));
    write_at_home(&sandbox, "dot/__init__.py", "import helper\ndef main():\n    yield 9");
    write_at_home(&sandbox, "helper.py", "");
    assert!(record(&sandbox, "HOME/dot").contains("\"./dot/__init__.py\""));
    write_at_home(&sandbox, "copy/data/maps/taxes.pdf", "");
    assert!(!record(&sandbox, "loser-corps --set data=HOME/copy").contains("taxes"));
}

#[test]
fn a_garbled_level_of_the_first_rules_and_a_version_2_replay_still_play() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.trace(&format!("run {SAMPLES}/windows-1252-level-rules-1.replay")).len(),
        30
    );
    let rewound = sandbox.trace(&format!("run {SAMPLES}/simon-v2.replay"));
    assert_eq!(rewound.last().unwrap()["state"]["best"]["level"], 7);
}

#[test]
fn a_levels_link_plays_and_a_level_with_art_leaves_no_path_in_its_replay() {
    let sandbox = Sandbox::new();
    let link = include_str!("../../../../games/loser_corps/samples/level-link-v1.txt").trim();
    assert!(record(&sandbox, link).contains("A Small Art"));
    sandbox.check_refused(&format!("run {} --ticks 1", &link[..90]), &["cut off"]);
    sandbox.check_refused("run http://club.test/?room=BCDFG --ticks 1", &["arcade join"]);

    let level = "(version: 2, art: (hero: \"dot.pix\"), rows: [\"...\", \"@.E\", \"###\"])";
    write_at_home(&sandbox, "mine.ron", level);
    write_at_home(&sandbox, "dot.pix", "size 1 1\ncolor r 300\nr\n");
    assert!(record(&sandbox, "HOME/mine.ron").contains("dot.pix"));
}
