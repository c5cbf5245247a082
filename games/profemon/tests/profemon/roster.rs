use super::*;

pub(crate) fn inspect(files: &[(&str, &[u8])]) -> Result<Value, String> {
    let (path, catalog) = (
        format!("club/{}", files[0].0),
        arcade_profemon::GAMES.iter().copied().collect::<arcade_machine::Catalog>(),
    );
    let (_, kind) = catalog.recognize(&path, files[0].1).unwrap();
    kind.describe(&path, files[0].1, &bundle(files))
}

fn read(roster: &str) -> Result<Value, String> {
    inspect(&[("staff.csv", roster.as_bytes())])
}

const ROW: &str = "0A 1B 2C 3D,Zoë Žák,108,68,53,63,64,103,Helix Punch,Sequence,Tri-Attack,Fold";

fn clean() -> String {
    format!("{HEADER}\n{ROW}\n")
}

#[test]
fn a_professor_is_read_with_the_specs_four_moves_built_in() {
    let facts = read(&clean()).unwrap();
    let expected = json!([{
        "cipher": "0A 1B 2C 3D", "name": "Zoë Žák", "type": "fighting", "subject": "", "portrait": null,
        "hp": 108, "atk": 68, "def": 53, "spatk": 63, "spdef": 64, "spd": 103,
        "move1": "Helix Punch", "move2": "Sequence", "move3": "Tri-Attack", "move4": "Fold",
    }]);
    assert_eq!(facts["profemon"], expected);
    let describe = |it: &Value| {
        ["name", "phy or spec", "type", "power", "hit rate"]
            .map(|key| it[key].to_string())
            .join(" ")
            .replace('"', "")
    };
    assert_eq!(
        facts["moves"].as_array().unwrap().iter().map(describe).collect::<Vec<_>>(),
        [
            "Fold phy psychic 100 0.5",
            "Helix Punch phy fighting 100 0.8",
            "Sequence phy psychic 60 0.95",
            "Tri-Attack spec electric 60 0.95"
        ]
    );
}

#[test]
fn files_as_spreadsheets_save_them_read_like_the_clean_one() {
    let semicolons = clean().replace(',', ";");
    let variants = [
        semicolons.replace("108", "108,0"),
        clean().replace("108", "１０８"),
        format!("{HEADER},note\n{ROW},\"Two lines,\nwith commas, too\""),
        format!("sep=;\r\n{}", semicolons.replace('\n', "\r\n")),
        format!(
            "\u{feff}Staff, autumn term;;;\n;;;\n\n{}\n;;;;\n",
            semicolons.replace('\n', "\n ; ;\n")
        ),
        clean().replace(',', "\t").replace('\n', "\r"),
        clean().replace(',', " , ").replace("Zoë", "Zoe\u{308}"),
        format!("\"{}\"", clean().trim().replace(',', "\",\"").replace('\n', "\"\n\"")),
        format!(
            "{}\n{}",
            HEADER.to_uppercase().replace("MOVE", "Move ").replace("SPATK", "Sp. Atk"),
            ROW.replace("Helix Punch", "helix PUNCH")
        ),
        format!("room,{HEADER},,\nB12,{ROW},,\nroom,{HEADER}"),
        clean().replace(ADA, "0a:1b:2c:3d"),
        clean().replace(ADA, "0a1b2c3d"),
        clean().replace(ADA, "'0A1B2C3D"),
    ];
    for variant in variants {
        assert_eq!(read(&variant), read(&clean()), "{variant}");
    }
    let utf_16: Vec<_> =
        format!("\u{feff}{}", clean()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(inspect(&[("unicode.txt", &utf_16)]), read(&clean()));
}

#[test]
fn a_bad_row_is_named_by_line_and_column() {
    let cases = [
        ("108", "lots", "column hp: \"lots\" is not a whole number"),
        ("108", "0", "column hp"),
        ("108", "NaN", "column hp"),
        ("108", "1.000", "column hp: \"1.000\" may have thousands"),
        (",64,", ",64.5,", "column spdef"),
        (",Fold", "", "column move4: it is empty"),
        ("Fold", "Fold,7", "column 13"),
        (
            "Sequence",
            "Sequense",
            "column move2: unknown move \"Sequense\"; did you mean \"Sequence\"?",
        ),
        ("Zoë Žák", "Zo\u{fffd}", "column name: \"Zo\u{fffd}\" is not UTF-8"),
        ("Zoë Žák", &"é".repeat(35), "column name"),
        ("Zoë Žák", "\u{1b}[2J", "column name"),
        (ADA, "0A 1B 2C", "column cipher: \"0A 1B 2C\" is no card"),
        (ADA, "0A 1B 2C 3G", "column cipher"),
        (ADA, "1.23E+45", "if a spreadsheet took it for a number"),
        (ADA, "1b2c3d4e", "column cipher: the card 1B 2C 3D 4E is already on line 4"),
    ];
    for (good, bad, cause) in cases {
        let roster = format!(
            "Staff\r\n\r\n{HEADER}\r\n{}\r\n\r\n\r\n{}",
            ROW.replace(ADA, BRUNO),
            ROW.replace(good, bad)
        );
        let error = setup(0, &[("roster", "club/staff.csv")], &[("staff.csv", roster.as_bytes())])
            .unwrap_err();
        assert!(
            error.starts_with("staff.csv: line 7, column ") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_file_that_is_no_roster_or_too_large_says_why() {
    let crowd: String =
        (0..251).map(|it| format!("\n{}", ROW.replace(ADA, &format!("{it:08x}")))).collect();
    let cases = [
        (String::new(), "no row names the columns"),
        (HEADER.into(), "no professor"),
        (clean().replace(",spd,", ",speed,"), "line 1: the header lacks the column spd"),
        (format!("{HEADER},hp\n{ROW},5"), "two columns have this name"),
        (format!("{HEADER}{crowd}"), "line 252: the limit is 250 rows"),
        (
            format!("{HEADER},note\n{ROW},\"6 ft tall\n{ROW},"),
            "line 2, column 13: its opening quote",
        ),
        (",".repeat(5 << 20), "over the limit of 4 MiB"),
        ("PK\u{3}\u{4}".into(), "workbook"),
    ];
    for (roster, cause) in cases {
        let error = read(&roster).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_moves_file_adds_and_replaces_moves() {
    let roster = clean().replace("Sequence", "Pop Quiz");
    let with =
        |moves: &str| inspect(&[("staff.csv", roster.as_bytes()), ("Moves.CSV", moves.as_bytes())]);
    let moves = |rate: &str| {
        format!(
            "Our moves\nName;Phy or Spec;Type;Power;Hit rate;Effect\nPop Quiz;SPEC;physic;70;{rate};Def -1\nfold;phy;fire;1;1\n"
        )
    };
    for rate in ["0,85", "0.85", "85%", "85 %", "85"] {
        let facts = with(&moves(rate)).unwrap();
        let quiz = json!({ "name": "Pop Quiz", "phy or spec": "spec", "type": "psychic", "power": 70, "hit rate": 0.85, "effect": "def-1", "chance": 1.0 });
        assert_eq!((&facts["moves"][1], &facts["moves"][3]["power"]), (&quiz, &json!(1)));
    }
    for rate in ["0", "1,5", "101", "-1", ""] {
        assert!(
            with(&moves(rate)).unwrap_err().starts_with("moves.csv: line 3, column hit rate"),
            "{rate}"
        );
    }
    assert!(with(&moves("0,85").replace(';', ",")).unwrap_err().contains("line 3, column 7"));
}

#[test]
fn the_templates_read_back_as_the_built_in_roster() {
    let machine = Balls::new(0).machine;
    let [roster, moves] = ["roster", "moves"].map(|name| machine.export(name).unwrap());
    let facts = inspect(&[("roster.csv", &roster), ("moves.csv", &moves)]).unwrap();
    assert_eq!(inspect(&[("roster.csv", &roster)]).unwrap(), facts);
    assert!(facts["moves"].as_array().unwrap().len() >= 36 && facts["warnings"] == json!([]));
    assert!(inspect(&[("moves.csv", &moves)]).unwrap()["moves"].as_array().unwrap().len() >= 36);
    let stats = |it: usize| {
        ["hp", "atk", "def", "spatk", "spdef", "spd"]
            .map(|key| facts["profemon"][it][key].as_u64().unwrap())
    };
    let spec = [
        [108, 68, 53, 63, 63, 103],
        [128, 83, 68, 53, 68, 98],
        [93, 23, 243, 23, 243, 18],
        [133, 68, 68, 58, 58, 73],
        [113, 68, 93, 48, 73, 43],
    ];
    assert_eq!([0, 1, 2, 3, 4].map(stats), spec);
}

#[test]
fn a_usb_readers_number_is_a_card_of_its_own() {
    let roster = clean().replace(ADA, "0169552957");
    let mut balls =
        Balls::of(setup(0, &[("roster", "club/a.csv")], &[("a.csv", roster.as_bytes())]).unwrap());
    assert_eq!([balls.scan(ADA), balls.scan("0169552957")], ["unknown", "captured"]);
}

#[test]
fn a_readers_number_still_matches_after_a_spreadsheet_has_dropped_two_zeros() {
    let roster = clean().replace(ADA, "12345678");
    let mut balls =
        Balls::of(setup(0, &[("roster", "club/a.csv")], &[("a.csv", roster.as_bytes())]).unwrap());
    assert_eq!(
        ["0112345678", "0012345678", "12 34 56 78"].map(|card| balls.scan(card)),
        ["unknown", "captured", "repeated"]
    );
}

#[test]
fn moves_that_differ_only_in_a_sign_are_different_moves() {
    let moves = b"name,phy or spec,type,power,hit rate\nC++,phy,fire,10,1\nC#,phy,ice,20,1";
    let facts = inspect(&[
        ("a.csv", clean().replace("Helix Punch", "c#").as_bytes()),
        ("moves.csv", moves),
    ])
    .unwrap();
    assert_eq!([&facts["profemon"][0]["move1"], &facts["profemon"][0]["type"]], ["C#", "ice"]);
}

#[test]
fn whatever_a_reader_types_is_a_card_also_after_a_spreadsheet_has_dropped_its_zeros() {
    for (cipher, typed) in [
        ("1F00644BB6", "1f00644bb6"),
        ("1F 00 64 4B B6", "1F00644BB6"),
        ("133150624694", "133150624694"),
        ("8EB2F9", "8EB2F9"),
        ("E004015012345678", "E0:04:01:50:12:34:56:78"),
        ("A1B2C3D", "0A1B2C3D"),
        ("9351929", "0009351929"),
        ("9351929.0", "0009351929"),
        ("1234", "0000001234"),
        ("169552957", "0169552957"),
        ("51929", "0000000051929"),
    ] {
        let roster = clean().replace(ADA, cipher);
        let setup = setup(0, &[("roster", "club/a.csv")], &[("a.csv", roster.as_bytes())]);
        let mut balls = Balls::of(setup.unwrap());
        let scans = [format!("11{typed}"), format!("{typed}00"), typed.into()];
        assert_eq!(
            scans.map(|card| balls.scan(&card)),
            ["unknown", "unknown", "captured"],
            "{cipher}"
        );
    }
}

#[test]
fn a_workbook_reads_like_the_clean_file_whichever_sheet_holds_it() {
    let xlsx: &[u8] = include_bytes!("../workbooks/staff.xlsx");
    let ods: &[u8] = include_bytes!("../workbooks/staff.ods");
    let expected = read(&clean().replace(ADA, "9351929"));
    for file in [("staff.xlsx", xlsx), ("Staff.ODS", ods), ("misnamed.csv", xlsx)] {
        assert_eq!(inspect(&[file]), expected, "{}", file.0);
    }
    let cut_short = inspect(&[("staff.xlsx", &xlsx[..900])]).unwrap_err();
    assert!(cut_short.contains("no workbook that can be read"), "{cut_short}");
}

#[test]
fn a_capture_stays_when_a_spreadsheet_drops_the_zeros_of_its_card() {
    let with = |cipher, journal: &str| {
        let roster = clean().replace(ADA, cipher);
        let settings = [("roster", "club/a.csv"), ("journal", journal)];
        Balls::of(setup(0, &settings, &[("a.csv", roster.as_bytes())]).unwrap())
    };
    for [before, after] in [["0009351929", "9351929"], ["9351929", "0009351929"]] {
        let mut first = with(before, "");
        first.scan("0009351929");
        assert_eq!(with(after, &first.journal.join("\n")).scan("0009351929"), "repeated");
    }
}
