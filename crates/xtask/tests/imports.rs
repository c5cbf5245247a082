//! The import rules of docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use syn::UseTree;
use syn::visit::Visit;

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
            "bridge" | "cartridge" => &["devices", "machine"],
            "online" | "python" => &["cartridge", "devices", "machine"],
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

/// The cabinet's floors, from the bottom up.
const FLOORS: [&str; 4] = ["base", "play", "features", "shell"];

/// Returns the path of modules from the crate's root to a source file, such as `play`, `sound`.
fn module_of(file: &Path, root: &Path) -> Vec<String> {
    let relative = file.strip_prefix(root).unwrap().with_extension("");
    let parts = relative.iter().map(|part| part.to_string_lossy().into_owned());
    parts.filter(|part| part != "mod").collect()
}

/// Finds every path into the crate that a file names, whether in a `use` or in its code.
struct OwnPaths {
    module: Vec<String>,
    found: Vec<Vec<String>>,
}

impl OwnPaths {
    fn of(file: &Path, root: &Path, text: &str) -> Vec<Vec<String>> {
        let mut paths = Self { module: module_of(file, root), found: vec![] };
        paths.visit_file(&syn::parse_file(text).unwrap());
        paths.found
    }

    fn add(&mut self, path: &[String]) {
        let levels_up = path.iter().take_while(|part| *part == "super").count();
        if path[0] == "crate" {
            self.found.push(path[1..].to_vec());
        } else if levels_up > 0 {
            let parent = &self.module[..self.module.len() - levels_up];
            self.found.push([parent, &path[levels_up..]].concat());
        }
    }

    fn add_tree(&mut self, tree: &UseTree, prefix: &[String]) {
        let longer = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(step) => self.add_tree(&step.tree, &longer(&step.ident)),
            UseTree::Name(name) => self.add(&longer(&name.ident)),
            UseTree::Rename(rename) => self.add(&longer(&rename.ident)),
            UseTree::Glob(_) => self.add(prefix),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add_tree(it, prefix)),
        }
    }
}

impl Visit<'_> for OwnPaths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&item.tree, &[]);
    }

    /// Inside an inline module, `super` starts one level deeper.
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.module.push(item.ident.to_string());
        syn::visit::visit_item_mod(self, item);
        self.module.pop();
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        syn::visit::visit_path(self, path);
    }

    /// Skips `pub(crate)` and `pub(super)`, which import nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// Says whether a module of the cabinet may name `path`.
fn may_import(module: &[String], path: &[String]) -> bool {
    let floor = |path: &[String]| {
        FLOORS.iter().position(|&floor| path.first().is_some_and(|first| first == floor))
    };
    match (floor(module), floor(path)) {
        (None, _) => true,
        // The crate's root re-exports items of every floor.
        (Some(_), None) => false,
        (Some(own), Some(other)) if own != other => other < own,
        _ => module[0] != "features" || module.len() == 1 || module.get(1) == path.get(1),
    }
}

#[track_caller]
fn check_import(file: &str, text: &str, is_allowed: bool) {
    let (file, root) = (Path::new(file), Path::new(""));
    let paths = OwnPaths::of(file, root, text);
    assert!(!paths.is_empty());
    assert_eq!(paths.iter().all(|path| may_import(&module_of(file, root), path)), is_allowed);
}

#[test]
fn a_forbidden_import_is_noticed_however_it_is_written() {
    check_import("play/sound.rs", "use crate::base::{menu, prelude::*};", true);
    check_import("features/club/paint.rs", "use super::pages::HOME;", true);
    check_import("base/mod.rs", "mod prelude { use super::input::Seating; }", true);
    check_import("base/mod.rs", "mod prelude { use super::super::play::Source; }", false);
    check_import("base/menu/mod.rs", "use crate::{base::files, play::Source};", false);
    check_import("base/mod.rs", "fn run() { super::shell::run() }", false);
    check_import("play/sound.rs", "use crate::Launch;", false);
    check_import("features/club/mod.rs", "use super::boards::Ports;", false);
    check_import("features/controls.rs", "type Shelf = Vec<crate::features::club::Link>;", false);
}

#[test]
fn no_floor_of_the_cabinet_imports_upward_and_no_feature_imports_another() {
    let root = workspace()["arcade-cabinet"].folder.join("src");
    for (file, text) in sources(&root) {
        let module = module_of(&file, &root);
        assert!(module == ["lib"] || FLOORS.contains(&&*module[0]), "{module:?} is on no floor");
        for path in OwnPaths::of(&file, &root, &text) {
            assert!(may_import(&module, &path), "{} imports {}", file.display(), path.join("::"));
        }
    }
}

#[test]
fn the_servers_core_names_no_game_and_no_referee_names_another() {
    let crates = workspace();
    let root = crates["arcade-server"].folder.join("src");
    let games = crates.iter().filter(|(_, own)| own.is_game());
    let games: Vec<_> =
        games.map(|(name, _)| name.replace("arcade-", "").replace('-', "")).collect();
    for (file, text) in sources(&root) {
        let module = module_of(&file, &root);
        if module == ["referees"] {
            continue;
        }
        let own = module.get(1).filter(|_| module[0] == "referees").map(|it| it.replace('_', ""));
        // Ignoring case and separators also finds a name inside an identifier.
        let letters = text.to_lowercase().replace(['-', '_', ' '], "");
        for game in games.iter().filter(|&game| Some(game) != own.as_ref()) {
            assert!(!letters.contains(game), "{} names {game}", file.display());
        }
        if module[0] == "core" {
            assert!(!text.contains("crate::referees"), "{} imports a referee", file.display());
        }
    }
}
