//! Files of the wrong kind or the wrong encoding are named in a player's words.

use super::*;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/cases/files");

#[test]
fn a_file_of_another_kind_is_named_with_what_is_wanted() {
    let desk = Desk::new();
    for (name, contents, kind) in [
        ("a.tmx", &b"<?xml version=\"1.0\"?>\n<map version=\"1.10\">"[..], "from the Tiled editor"),
        ("a.pix", b"# A dot\nsize 1 1\nframe dot\n.", "a sprite sheet"),
        ("a.gif", b"GIF89a\x01\0\x01\0", "a GIF picture"),
        ("a.pdf", b"%PDF-1.7", "a PDF file"),
        ("a.txt", b"Dear diary", "plain text"),
    ] {
        desk.write(name, contents);
        for command in ["inspect", "run --ticks 1", "import", "convert"] {
            desk.check_refused(&format!("{command} {name}"), &[kind, "wanted"]);
        }
    }
    desk.write("a.save", include_str!("../../../cabinet/samples/export-v1.save"));
    desk.check_refused("inspect a.save", &["an exported save", "arcade import"]);
    for name in ["b.ron", "b.py", "b.csv"] {
        desk.write(name, b"GIF89a\x01\0\x01\0");
        desk.check_refused(&format!("inspect {name}"), &["it is a GIF picture"]);
    }
}

#[test]
fn every_kind_of_text_in_an_old_encoding_gets_the_same_advice() {
    let desk = Desk::new();
    let roster = b"cipher,name,hp,atk,def,spatk,spdef,spd,move1,move2,move3,move4\n01020304,Zo\xeb";
    for (command, name, contents) in [
        ("inspect", "a.ron", &b"(version: 1,\ntitle: \"Ch\xe2teau\", rows: [\"@\"])"[..]),
        ("inspect", "a.py", b"def main():\n    print('Zo\xeb')"),
        ("inspect", "a.csv", roster),
        ("import", "a.save", b"(version: 1,\nbest_scores: {\"Zo\xeb\": 1})"),
        ("run t3 --ticks 1 --inputs", "a.inputs", b"0 a down # Zo\xeb\n1 card Zo\xeb"),
    ] {
        desk.write(name, contents);
        desk.check_refused(
            &format!("{command} {name}"),
            &["line 2", "is not UTF-8; save the file as"],
        );
    }
}

#[test]
fn an_unknown_device_setting_is_answered_with_the_list() {
    let line = "run t3 --ticks 1 --device adalight:nowhere,gamma=2.2";
    Desk::new().check_refused(line, &["adalight has no `gamma`", "brightness"]);
}

#[test]
#[ignore = "needs the reference files"]
fn the_reference_files_are_read_or_named() {
    let desk = Desk::new();
    let converted = |name: &str| {
        desk.run(&format!("convert {CASES}/{name} --out out.png"));
        image::open(desk.path("out.png")).unwrap().into_rgba8()
    };
    assert!(converted("bmp-unused-alpha.bmp").pixels().all(|pixel| pixel[3] == 255));
    let (turned, upright) = (converted("exif-rotated.jpg"), converted("face.png"));
    let alike = turned.pixels().zip(upright.pixels()).filter(|(one, other)| one == other).count();
    assert!(turned.dimensions() == upright.dimensions() && alike * 10 > upright.pixels().len() * 8);
    for name in ["roster.xlsx", "uid-five-bytes.csv", "uid-zeros-dropped.csv"] {
        assert!(desk.run(&format!("inspect {CASES}/{name}")).contains("kind: roster"));
    }
    for (name, cause) in [
        ("portrait-cut-short.csv", "cut short"),
        ("portrait-heic.csv", "a HEIC picture"),
        ("level-windows-1252.ron", "not UTF-8"),
        ("tiled.tmx", "Tiled"),
    ] {
        desk.check_refused(&format!("inspect {CASES}/{name}"), &[cause]);
    }
}
