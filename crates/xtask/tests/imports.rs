//! The import rules of docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

struct Crate {
    folder: PathBuf,
    /// Without those of its tests.
    imports: BTreeSet<String>,
}

impl Crate {
    fn is_game(&self) -> bool {
        self.folder.parent().unwrap().ends_with("games")
    }
}

fn workspace() -> BTreeMap<String, Crate> {
    let metadata =
        Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output();
    let metadata: Value = serde_json::from_slice(&metadata.unwrap().stdout).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_string();
    let describe = |package: &Value| {
        let imports = package["dependencies"].as_array().unwrap().iter();
        let imports =
            imports.filter(|it| it["kind"].is_null()).map(|it| text(&it["name"])).collect();
        let folder = Path::new(&text(&package["manifest_path"])).parent().unwrap().into();
        (text(&package["name"]), Crate { folder, imports })
    };
    metadata["packages"].as_array().unwrap().iter().map(describe).collect()
}

#[test]
fn imports_point_one_way() {
    let crates = workspace();
    for (name, own) in &crates {
        let allowed: &[&str] = match name.trim_start_matches("arcade-") {
            _ if own.is_game() => &["devices", "machine"],
            "devices" | "site" | "windows-launcher" | "xtask" => &[],
            "machine" => &["devices"],
            "bridge" | "cartridge" | "online" => &["devices", "machine"],
            "python" => &["cartridge", "machine"],
            "cabinet" => &["bridge", "cartridge", "devices", "machine", "online"],
            "server" => &["devices", "machine", "online", "profemon", "simon"],
            "breadboard-arcade" | "fuzz" => continue,
            other => panic!("{other} needs a rule"),
        };
        for import in own.imports.iter().filter(|import| crates.contains_key(*import)) {
            assert!(
                allowed.contains(&import.trim_start_matches("arcade-")),
                "{name} imports {import}"
            );
        }
    }
}

#[test]
fn only_the_cabinet_imports_the_renderer() {
    for (name, own) in workspace().iter().filter(|(name, _)| *name != "arcade-cabinet") {
        let mut engine =
            own.imports.iter().filter(|import| import.contains("bevy") || import.contains("egui"));
        assert!(
            engine.all(|part| ["bevy_app", "bevy_ecs", "bevy_time"].contains(&part.as_str())),
            "{name}"
        );
    }
}

/// Each source file's text up to its tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        _ if path.file_stem().unwrap() == "tests" => vec![],
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = fs::read_to_string(path).unwrap();
            vec![(path.into(), text.split("#[cfg(test)]\nmod tests {").next().unwrap().into())]
        }
    }
}

#[test]
fn the_cabinet_the_bridge_and_online_play_name_no_game() {
    let crates = workspace();
    for name in ["arcade-cabinet", "arcade-bridge", "arcade-online"] {
        for (path, text) in sources(&crates[name].folder.join("src")) {
            // "t3" alone is a console and a board.
            for id in ["t3/dice", "t3/repeat", "t3/tic-tac", "simon", "profemon", "loser-corps"] {
                assert!(!text.contains(&format!("\"{id}\"")), "{} names {id}", path.display());
            }
        }
    }
}
