//! Cartridges that will not stop. The page's tests play the same ones.

use arcade_cartridge::Cartridge;
use serde_json::Value;

use crate::{Console, check_prints, main_of};

#[test]
fn each_runaway_ends_with_a_message_and_the_next_cartridge_runs() {
    for runaway in serde_json::from_str::<Vec<Value>>(include_str!("../runaways.json")).unwrap() {
        let text = |key: &str| runaway[key].as_str().unwrap();
        let mut console = Console::new(&Cartridge::new("wild", text("source")), 0);
        let failure = console.wait(60).failure.take().unwrap_or_default();
        assert!(
            failure.starts_with("wild.py") && failure.contains(text("says")),
            "{}: {failure}",
            text("name")
        );
        check_prints(&main_of("print('next')"), 1, "next");
    }
}

#[test]
fn printing_freely_and_recursing_deeply_are_ordinary() {
    let mut console = Console::with(&main_of("while True:\n    print('x' * 99)\n    yield 0.01"));
    assert_eq!(console.wait(3600).failure, None);
    check_prints(
        &format!(
            "def depth(n):\n    return n and 1 + depth(n - 1)\n{}",
            main_of("print(depth(150))")
        ),
        1,
        "150",
    );
}
