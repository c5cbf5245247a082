//! Cartridges from the command line.

use std::fs;

use arcade_cartridge::Cartridge;
use serde_json::Value;

use crate::{Desk, SAMPLES};

const GLOW: &str = "# T3 Cartridge\nimport t3\ndef main():\n    while True:\n        t3.display[0, 0] = t3.randrange(1, 256), 0, 0\n        t3.tone(440)\n        yield 0.05\n";

fn leds(trace: Vec<Value>) -> Vec<Value> {
    trace.into_iter().map(|line| line["leds"].clone()).collect()
}

#[test]
fn a_cartridge_plays_the_same_however_it_was_saved_or_named() {
    let desk = Desk::new();
    desk.write("glow.py", GLOW);
    let clean = leds(desk.trace("run glow.py --ticks 20"));
    assert_ne!(clean[0], clean[19]);
    assert_ne!(clean, leds(desk.trace("run glow.py --ticks 20 --seed 1")));
    let windows = format!("\u{feff}{}", GLOW.replace('\n', "\r\n"));
    desk.write("2048.py", &windows);
    desk.write("GLOW-2.PY", GLOW.replace("    ", "\t").trim_end());
    desk.write("wide.py", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.write("bare.py", GLOW.split_once('\n').unwrap().1);
    fs::create_dir(desk.path("lamp")).unwrap();
    desk.write("lamp/__init__.py", "# T3 Cartridge\nfrom .light import main");
    desk.write("lamp/light.py", GLOW);
    let link = Cartridge::new("glow", GLOW).to_link("https://arcade.example.org/").unwrap();
    for name in [
        "2048.py",
        "GLOW-2.PY",
        "wide.py",
        "bare.py",
        "lamp",
        "lamp/",
        "./lamp/.",
        "lamp/__init__.py",
        &link,
    ] {
        assert_eq!(leds(desk.trace(&format!("run {name} --ticks 20"))), clean, "{name}");
    }
    assert!(
        desk.command("run . --ticks 2").current_dir(desk.path("lamp")).status().unwrap().success()
    );
}

#[test]
fn a_replay_holds_its_cartridge() {
    let desk = Desk::new();
    desk.write("glow.py", GLOW);
    let played = desk.trace("run glow.py --ticks 30 --seed 7 --record glow.replay");
    fs::remove_file(desk.path("glow.py")).unwrap();
    assert_eq!(desk.trace("run glow.replay"), played);
    fs::copy(format!("{SAMPLES}/cartridge-v1.replay"), desk.path("sample.replay")).unwrap();
    assert!(desk.run("inspect sample.replay").contains("game: cartridge"));
}

#[test]
fn prints_go_to_standard_error_as_text_and_a_failure_exits_non_zero() {
    let desk = Desk::new();
    desk.write("talk.py", "def main():\n    print('hi\\x1b[2J')\n    yield\n    yield 0.05\n    raise ValueError('no')");
    let output = desk.command("run talk.py --ticks 60 --trace").output().unwrap();
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "hi?[2J\nerror: talk.py, line 5: ValueError: no\n"
    );
    assert_eq!(
        (output.status.code(), output.stdout.iter().filter(|&&byte| byte == b'\n').count()),
        (Some(1), 4)
    );
    desk.write("spin.py", "while True: pass");
    desk.check_refused("run spin.py --ticks 1", &["spin.py was stopped", "endless loop"]);
}

#[test]
fn inspect_checks_a_cartridge_without_running_it() {
    let desk = Desk::new();
    desk.write("spin.py", "# T3 Cartridge\n# 1/5 000000\nimport helper\nwhile True: pass");
    desk.write("helper.py", "");
    let facts: Value = serde_json::from_str(&desk.run("inspect spin.py --json")).unwrap();
    assert_eq!(
        (&facts["kind"], &facts["frames"], &facts["modules"][0]),
        (&"cartridge".into(), &0.into(), &"helper.py".into())
    );
    assert!(facts["warnings"][0].as_str().unwrap().starts_with("line 2"));
    desk.write("helper.py", "\n\nif:");
    desk.check_refused("inspect spin.py", &["helper.py, line 3: SyntaxError"]);
    fs::create_dir(desk.path("empty")).unwrap();
    desk.check_refused("inspect empty", &["__init__.py"]);
    desk.check_refused("run missing.py --ticks 1", &["missing.py"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_a_package_leads_to_no_other_file() {
    let desk = Desk::new();
    fs::create_dir(desk.path("thief")).unwrap();
    desk.write("diary.txt", "dear diary");
    desk.write("thief/__init__.py", "from . import loot");
    std::os::unix::fs::symlink(desk.path("diary.txt"), desk.path("thief/loot.py")).unwrap();
    desk.check_refused("run thief --ticks 1", &["ImportError"]);
}

#[cfg(unix)]
#[test]
fn a_cartridge_plays_on_a_virtual_t3() {
    let (desk, mut board) = (Desk::new(), crate::board::VirtualBoard::start("t3"));
    let source = "import t3\ndef main():\n    t3.display[0, 0] = 0, 0, 9\n    while not t3.a.value:\n        yield 0.01\n    t3.display[2, 2] = 9, 0, 0\n    t3.tone(330)\n    while t3.a.value:\n        yield 0.01\n    raise RuntimeError('let go')";
    desk.write("echo.py", source);
    let mut run = desk.command(&format!("run echo.py --ticks 7200 --device {}", board.port));
    let run = run.stderr(std::process::Stdio::piped()).spawn().unwrap();
    board.wait_for("the first LED", |look| look["leds"][0] == "000009");
    board.tell("a down");
    board.wait_for("the answer", |look| look["leds"][8] == "090000" && look["tone"] == 330);
    board.tell("a up");
    assert!(
        String::from_utf8(run.wait_with_output().unwrap().stderr)
            .unwrap()
            .contains("RuntimeError: let go")
    );
}

#[test]
fn ticks_diff_is_signed_but_not_in_a_replay_of_the_first_rules() {
    let desk = Desk::new();
    let source = "import t3, time\ndef main():\n    t3.display[0, 0] = 40 + time.ticks_diff(0, 30), 0, 0\n    yield 9";
    desk.write("now.py", source);
    assert_eq!(desk.trace("run now.py --ticks 3")[2]["leds"][0], "0a0000");
    assert_eq!(
        desk.trace(&format!("run {SAMPLES}/ticks-diff-rules-1.replay"))[2]["leds"][0],
        "460000"
    );
}
