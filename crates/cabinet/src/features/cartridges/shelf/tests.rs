//! Tests the shelf's formats, its limits, and which cartridge gets which id and title.

use super::*;
use crate::base::storage::tests::{Flaky, check_kept_aside, open};

const VERSION_1: &str = include_str!("../../../../samples/cartridges-v1.ron");
const VERSION_2: &str = include_str!("../../../../samples/cartridges-v2.ron");

fn titles(shelf: &Stored<Shelf>) -> Vec<&str> {
    shelf.get().0.iter().map(|entry| entry.title.as_str()).collect()
}

#[test]
fn each_version_opens_whole_also_as_windows_saves_it() {
    for sample in [VERSION_1, VERSION_2] {
        let store = Flaky::new();
        let text = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
        store.write(Shelf::FILE_NAME, &text).unwrap();
        assert_eq!(open::<Shelf>(&store).get().to_text(&*store).unwrap(), VERSION_2);
    }
    let old = read_versioned::<File>(VERSION_1.as_bytes(), 1).unwrap().cartridges;
    let new = Shelf::parse(VERSION_2.as_bytes(), &*Flaky::new()).unwrap().0;
    assert!(new.into_iter().map(|entry| Entry { id: CartridgeId(0), ..entry }).eq(old));
    check_kept_aside::<Shelf>(&VERSION_1.as_bytes()[..90], "cartridges.damaged-1.ron", "cut off");
    check_kept_aside::<Shelf>(b"(version: 4)", "cartridges.newer-1.ron", "newer");
}

#[test]
fn version_3_opens_with_its_data_files_and_is_written_back_the_same() {
    let sample = include_str!("../../../../samples/cartridges-v3.ron");
    let store = Flaky::new();
    let shelf = Shelf::parse(sample.as_bytes(), &*store).unwrap();
    let expected = Cartridge::new("dot", "# Breadboard Cartridge\n# title: Dot\n")
        .with_data("bytes.bin", &[0, 255])
        .with_data("dot.pix", b"size 1 1\n.\n");
    assert_eq!(shelf.0[0].cartridge, expected);
    assert_eq!(shelf.to_text(&*store).unwrap(), sample);
}

#[test]
fn an_overfull_shelf_can_shrink_but_not_grow() {
    let mut shelf = open::<Shelf>(&Flaky::new());
    let stock = |shelf: &mut Shelf| shelf.add(Entry::new(Cartridge::new("snake", ""), None));
    shelf.edit(move |shelf| (0..MAX_ENTRIES + 2).for_each(|_| stock(shelf)));
    assert!(shelf.check_room(stock).is_err());
    assert!(shelf.check_room(|shelf| drop(shelf.0.pop())).is_ok());
}

#[test]
fn only_the_same_file_replaces_an_entry() {
    let mut shelf = open::<Shelf>(&Flaky::new());
    let file = |path: &str| Some(path.to_string());
    let offers = [
        ("1", None),
        ("2", None),
        ("1", None),
        ("3", file("a")),
        ("4", file("b")),
        ("5", file("a")),
    ];
    let ids = offers
        .map(|(source, origin)| shelf.take_in(Cartridge::new("main", source), origin).unwrap());
    assert_eq!(titles(&shelf), ["main", "main 2", "main 3", "main 4"]);
    let sources = ids.map(|id| shelf.get().entry(id).unwrap().cartridge.modules["main.py"].clone());
    assert_eq!(sources, ["1", "2", "1", "5", "4", "5"]);
}

#[test]
fn an_entry_follows_its_files_title_only_when_that_changes() {
    let mut shelf = open::<Shelf>(&Flaky::new());
    let titled =
        |title: &str| Cartridge::new("a", &format!("# Breadboard Cartridge\n# title: {title}"));
    let id = shelf.take_in(titled("One"), Some("a.py".into())).unwrap();
    shelf.edit(move |shelf| shelf.rename(id, "Mine"));
    for (header, title) in [("One\nx = 1", "Mine"), ("Two", "Two")] {
        shelf.take_in(titled(header), Some("a.py".into())).unwrap();
        assert_eq!(titles(&shelf), [title]);
    }
}

#[test]
fn an_edited_entry_and_its_original_have_different_ids() {
    let original = Cartridge::new("a", "1");
    let mut shelf = Shelf(vec![Entry::new(original.clone(), None)]);
    shelf.0[0].cartridge = Cartridge::new("a", "2");
    let id = shelf.id_for_contents(&original);
    assert_ne!(id, shelf.0[0].id);
    shelf.take_in(Entry::new(original, None));
    assert_eq!(shelf.0[1].id, id);
}

#[test]
fn imported_progress_follows_its_cartridge_to_the_id_that_it_has_here() {
    let entry =
        |id, source| Entry { id: CartridgeId(id), ..Entry::new(Cartridge::new("a", source), None) };
    let mut shelf = Shelf(vec![entry(1, "old version"), entry(2, "the same")]);
    let mut theirs = Save::default();
    theirs.offer_score(&CartridgeId(1).save_key(), 10);
    theirs.offer_score(&CartridgeId(3).save_key(), 30);
    *theirs.setting_mut(&CartridgeId(1).save_key(), "saved") = "{}".into();
    let offered = [entry(1, "new version"), entry(3, "the same")];
    let (add, new_keys) = shelf.plan_import(&offered);
    add(&mut shelf);
    theirs.move_progress(&new_keys);
    let best = |entry: &Entry| theirs.best_scores.get(&entry.id.save_key()).copied();
    assert_eq!(shelf.0.iter().map(best).collect::<Vec<_>>(), [None, Some(30), Some(10)]);
    assert!(theirs.game_settings.keys().eq([&shelf.0[2].id.save_key()]));
}

#[test]
fn a_new_title_is_never_another_entrys_and_names_a_lone_module() {
    let mut shelf = open::<Shelf>(&Flaky::new());
    for source in ["1", "2"] {
        let id = shelf.take_in(Cartridge::new("main", source), None).unwrap();
        shelf.edit(move |shelf| shelf.rename(id, " Zoë's  v1.0 "));
    }
    assert_eq!(titles(&shelf), ["Zoë's v1.0", "Zoë's v1.0 2"]);
    assert_eq!(shelf.get().0[0].cartridge, Cartridge::new("Zoë_s_v1_0", "1"));
}
