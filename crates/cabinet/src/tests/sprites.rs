//! Tests the sprite editor, as far as the files that it puts in the draft.

use std::fs;

use arcade_cartridge::Cartridge;
use arcade_devices::{Pix, VgaColor};
use image::{Rgba, RgbaImage};

use super::cartridges::{CARTRIDGE, open};
use super::*;
use crate::base::paint::pen::Pen;
use crate::features::cartridges::EditorEvent;
use crate::features::cartridges::sprites::{SPRITES, SpritePen};

const HERO: &str = "# Our hero.\nsize 4 1\ncolor x 300\n\nframe idle\nx...\n";

/// Opens the code editor on a cartridge that has `hero.pix`, and whose code names `tiles.png`.
fn editing() -> Rig {
    let source = "# Breadboard Cartridge\nSprite(\"hero.pix\")\nSprite(\"tiles.png\", 2, 1)\n";
    let cartridge = Cartridge::new("game", source).with_data("hero.pix", HERO.as_bytes());
    let launch = Launch::loaded(cartridge.setup(CARTRIDGE).unwrap());
    let mut rig = open(launch, tempfile::tempdir().unwrap());
    rig.type_keys(&[KeyCode::F2]);
    rig
}

fn drawing_hero() -> Rig {
    let mut rig = editing();
    rig.in_editor(EditorEvent::OpenSprite("hero.pix".into()));
    rig
}

impl Rig {
    fn draft_file(&mut self, path: &str) -> Vec<u8> {
        self.cartridges().editor.as_ref().unwrap().draft.typed.data[path].clone()
    }

    fn draft_text(&mut self, path: &str) -> String {
        String::from_utf8(self.draft_file(path)).unwrap()
    }

    fn draft_paths(&mut self) -> Vec<String> {
        self.cartridges().editor.as_ref().unwrap().draft.typed.data.keys().cloned().collect()
    }

    /// Returns the rows of all the frames of `hero.pix`, with a space between them.
    fn hero_rows(&mut self) -> String {
        let text = self.draft_text("hero.pix");
        let rows = text.lines().filter(|line| !line.contains(' ') && !["", "frame"].contains(line));
        rows.collect::<Vec<_>>().join(" ")
    }

    /// Drags along the frame's top row.
    fn drag_pen(&mut self, from: i32, to: i32) {
        for pen in [Pen::Down(IVec2::new(from, 0)), Pen::Move(IVec2::new(to, 0)), Pen::Up] {
            self.act(|world| SpritePen(pen).apply(world));
        }
    }

    fn drop_picture(&mut self, name: &str, picture: &RgbaImage) {
        let (window, path_buf) = (Entity::PLACEHOLDER, self.folder.path().join(name));
        picture.save(&path_buf).unwrap();
        self.app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
        self.frames(3, 60);
    }
}

#[test]
fn a_stroke_is_in_the_draft_at_once_and_is_one_step_to_undo() {
    let mut rig = drawing_hero();
    rig.drag_pen(1, 9);
    assert_eq!(
        rig.draft_text("hero.pix"),
        "# Our hero.\nsize 4 1\ncolor x 300\ncolor w 333\n\nframe idle\nxwww\n"
    );
    rig.choose("Undo");
    assert_eq!(rig.draft_text("hero.pix"), HERO);
    rig.choose("Redo");
    assert_eq!(rig.hero_rows(), "xwww");
}

#[test]
fn the_tools_pick_fill_and_erase_on_the_frame_that_is_shown() {
    let mut rig = drawing_hero();
    rig.choose("Copy the frame");
    rig.choose("Pick a colour");
    rig.drag_pen(0, 0);
    rig.choose("Fill");
    rig.drag_pen(2, 2);
    assert_eq!(rig.hero_rows(), "x... xxxx");
    rig.type_keys(&[KeyCode::ArrowLeft]);
    rig.choose("Eraser");
    rig.drag_pen(0, 0);
    assert_eq!(rig.hero_rows(), ".... xxxx");
}

#[test]
fn escape_keeps_an_unfinished_stroke_and_runs_the_game_with_it() {
    let mut rig = drawing_hero();
    rig.act(|world| SpritePen(Pen::DownErasing(IVec2::ZERO)).apply(world));
    rig.type_keys(&[KeyCode::Escape]);
    rig.frames(3, 60);
    assert_eq!((rig.menu(), rig.hero_rows()), (None, "....".into()));
    let running = Cartridge::of(rig.machine().unwrap().setup()).unwrap().data["hero.pix"].clone();
    assert_eq!(running, rig.draft_file("hero.pix"));
}

#[test]
fn a_new_sprite_is_blank_and_is_first_asked_for_a_safe_and_free_name() {
    let mut rig = editing();
    rig.in_editor(EditorEvent::NewSprite);
    rig.type_keys(&[KeyCode::Escape, KeyCode::Escape]);
    rig.in_editor(EditorEvent::NewSprite);
    assert_eq!(rig.draft_paths(), ["hero.pix", "sprite.pix", "sprite2.pix"]);
    for refused in ["HERO", "../ship", "my ship", "ship.py", ""] {
        rig.answer(refused);
        assert!(rig.menus().is_asking() && rig.page().is_problem, "{refused}");
    }
    rig.answer("ship");
    assert_eq!(rig.draft_paths(), ["hero.pix", "ship.pix", "sprite.pix"]);
    assert_eq!(rig.page().note.as_deref(), Some("ship = Sprite(\"ship.pix\")"));
    assert!(Pix::parse(&rig.draft_text("ship.pix")).unwrap().pixels().eq([None; 64]));
}

#[test]
fn a_new_size_can_cut_or_crop_and_can_be_undone() {
    let mut rig = drawing_hero();
    rig.choose("Frame size");
    for refused in ["big", "0x0", "5000x1"] {
        rig.answer(refused);
        assert!(rig.page().is_problem, "{refused}");
    }
    rig.answer("2x1");
    rig.choose("Cut into 2 frames");
    assert_eq!(rig.hero_rows(), "x. ..");
    rig.choose("Frame size");
    rig.answer("1");
    rig.choose("Crop to 1x1");
    assert_eq!(rig.hero_rows(), "x .");
    rig.choose("Undo");
    rig.choose("Undo");
    assert_eq!(rig.draft_text("hero.pix"), HERO);
}

#[test]
fn a_file_is_deleted_only_after_a_question() {
    let mut rig = drawing_hero();
    rig.choose("Delete the file");
    rig.choose("Keep it");
    assert_eq!((rig.menu(), rig.draft_paths().len()), (Some(SPRITES), 1));
    rig.choose("Delete the file");
    rig.choose("Delete it");
    assert_eq!((rig.menu(), rig.draft_paths().len()), (None, 0));
}

#[test]
fn a_dropped_png_becomes_a_pix_and_overwrites_nothing() {
    let mut rig = editing();
    rig.drop_picture("hero.png", &RgbaImage::from_pixel(1, 1, Rgba([0, 250, 9, 255])));
    assert_eq!((rig.menu(), rig.draft_text("hero.pix")), (Some(SPRITES), HERO.into()));
    let added = Pix::parse(&rig.draft_text("hero2.pix")).unwrap();
    assert_eq!(added.colors(), [VgaColor::new(0, 3, 0)]);
}

#[test]
fn a_png_that_the_code_names_keeps_its_layout_and_its_untouched_colours() {
    let mut rig = editing();
    let mut tiles = RgbaImage::from_pixel(4, 2, Rgba([10, 100, 200, 240]));
    rig.drop_picture("tiles.png", &tiles);
    assert_eq!(rig.page().note.as_deref(), Some("tiles = Sprite(\"tiles.png\", 2, 1)"));
    rig.type_keys(&[KeyCode::ArrowRight; 3]);
    rig.drag_pen(0, 0);
    rig.choose("Add a frame");
    assert!(rig.notice().unwrap().starts_with("A PNG keeps its layout"));
    tiles.put_pixel(2, 1, Rgba([255; 4]));
    assert_eq!(image::load_from_memory(&rig.draft_file("tiles.png")).unwrap().into_rgba8(), tiles);

    rig.choose("Undo");
    let original = fs::read(rig.folder.path().join("tiles.png")).unwrap();
    assert_eq!(rig.draft_file("tiles.png"), original);
    rig.choose("Rename");
    rig.answer("tiles.pix");
    assert_eq!(rig.notice(), Some("In your code, change \"tiles.png\" to \"tiles.pix\"."));
    assert_eq!(Pix::parse(&rig.draft_text("tiles.pix")).unwrap().frames.len(), 4);
}

#[test]
fn a_bad_or_huge_picture_gets_a_notice_and_is_not_added() {
    let mut rig = editing();
    rig.drop_picture("wide.png", &RgbaImage::new(2049, 1));
    assert!(rig.notice().unwrap().contains("over the limit of 2048 pixels"));
    for (name, expected) in [("a.pix", "line 2: the letter x"), ("a.png", "a PNG or .pix is")] {
        rig.drop_file(name, "size 1 1\nx");
        rig.frames(3, 60);
        assert!(rig.notice().unwrap().contains(expected), "{name}");
    }
    assert_eq!((rig.menu(), rig.draft_paths().len()), (None, 1));
}

#[test]
fn the_sprite_editor_ends_with_its_page_or_with_the_code_editor() {
    let mut rig = drawing_hero();
    rig.act(|world| world.resource_mut::<Menus>().close_all());
    rig.drag_pen(0, 3);
    assert_eq!(rig.draft_text("hero.pix"), HERO);

    rig.in_editor(EditorEvent::OpenSprite("hero.pix".into()));
    rig.choose("Rename");
    rig.in_editor(EditorEvent::Close);
    assert_eq!(rig.menu(), None);
}
