//! Scores, captures and battles as CSV.

use arcade_profemon::club::rung_name;
use arcade_simon::club::{Score, loudness};
use rusqlite::{Connection, Result, Row};

use crate::{clock, settings};

/// SQL for the number of whole turns that battle `b` has had.
pub(super) const TURNS: &str = "(SELECT count(*) / 2 FROM battle_moves WHERE battle = b.id)";

/// A cell that someone typed, which a spreadsheet must not take for a formula. Where the list
/// separator is a semicolon, a spreadsheet starts a cell after each of those too.
fn text(typed: Option<String>) -> String {
    let guard = |part: &str| {
        let is_formula = part.starts_with(['\t', '\r'])
            || part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    typed.unwrap_or_default().split(';').map(guard).collect::<Vec<_>>().join(";")
}

fn plain(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn table<const N: usize>(
    db: &Connection,
    header: [&str; N],
    sql: &str,
    cells: impl Fn(&Row) -> Result<[String; N]>,
) -> Result<Vec<u8>> {
    const IN_MEMORY: &str = "rows of one length are written to memory";
    // Without a byte-order mark, Excel garbles the accents.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(header).expect(IN_MEMORY);
    for row in db.prepare(sql)?.query_map([], cells)? {
        writer.write_record(row?).expect(IN_MEMORY);
    }
    Ok(writer.into_inner().expect(IN_MEMORY))
}

/// The `latest` results, or all of them, oldest first.
pub(super) fn scores(db: &Connection, latest: Option<u32>) -> Result<Vec<u8>> {
    let header = [
        "time", "player", "level", "seconds", "rank", "code", "mode", "sequence", "scream",
        "voice", "unranked",
    ];
    let sql = format!(
        "SELECT * FROM (
             SELECT finished_at, name, level, ticks, kind, scream, voice, unranked, a.id,
                 iif(c.friend IS player, 2, 1) AS seat,
                 iif(unranked IS NULL, rank() OVER (PARTITION BY unranked IS NULL ORDER BY level DESC, ticks), NULL) AS place
             FROM simon_attempts a JOIN players p ON p.id = player LEFT JOIN simon_challenges c ON c.id = challenge
             WHERE finished_at IS NOT NULL ORDER BY finished_at DESC, a.id DESC LIMIT {}
         ) ORDER BY finished_at, id",
        latest.map_or(-1, i64::from)
    );
    let zone = settings::time_zone(db)?;
    table(db, header, &sql, |row| {
        let score = Score { level: row.get("level")?, ticks: row.get("ticks")? };
        Ok([
            clock::rfc3339(row.get("finished_at")?, &zone),
            text(row.get("name")?),
            score.level.to_string(),
            score.seconds(),
            plain(row.get::<_, Option<u32>>("place")?),
            score.code(row.get("seat")?).to_string(),
            row.get("kind")?,
            "growing".into(),
            plain(row.get::<_, Option<u16>>("scream")?.map(loudness)),
            text(row.get("voice")?),
            text(row.get("unranked")?),
        ])
    })
}

/// For the owner alone: it has cards and locations.
pub(super) fn captures(db: &Connection) -> Result<Vec<u8>> {
    let header =
        ["time", "player", "professor", "card", "source", "place", "latitude", "longitude"];
    let sql = "SELECT c.*, name FROM captures c JOIN players p ON p.id = player ORDER BY c.id";
    let zone = settings::time_zone(db)?;
    table(db, header, sql, |row| {
        Ok([
            clock::rfc3339(row.get("captured_at")?, &zone),
            text(row.get("name")?),
            text(row.get("professor_name")?),
            text(row.get("card")?),
            row.get("source")?,
            text(row.get("place")?),
            plain(row.get::<_, Option<f64>>("latitude")?),
            plain(row.get::<_, Option<f64>>("longitude")?),
        ])
    })
}

/// Those that have ended. In an open one, a side's choice may still be a secret.
pub(super) fn battles(db: &Connection) -> Result<Vec<u8>> {
    let header = [
        "started",
        "ended",
        "player1",
        "professor1",
        "player2",
        "professor2",
        "computer",
        "turns",
        "ending",
        "winner",
    ];
    let sql = format!(
        "SELECT b.*, a.name AS name0, z.name AS name1, {TURNS} AS turns FROM battles b
         LEFT JOIN players a ON a.id = player0 LEFT JOIN players z ON z.id = player1
         WHERE ended_at IS NOT NULL ORDER BY b.id"
    );
    let zone = settings::time_zone(db)?;
    table(db, header, &sql, |row| {
        Ok([
            clock::rfc3339(row.get("started_at")?, &zone),
            clock::rfc3339(row.get("ended_at")?, &zone),
            text(row.get("name0")?),
            text(row.get("professor_name0")?),
            text(row.get("name1")?),
            text(row.get("professor_name1")?),
            plain(row.get::<_, Option<u8>>("rung")?.map(|rung| rung_name(rung.into()))),
            row.get::<_, u32>("turns")?.to_string(),
            text(row.get("ending")?),
            plain(row.get::<_, Option<u32>>("winner")?.map(|side| side + 1)),
        ])
    })
}
