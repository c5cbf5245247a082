//! Turns an Excel or OpenDocument workbook into CSV, so that it is then read like any other table.

use std::io::Cursor;

use calamine::{Data, Range, Reader, open_workbook_auto_from_rs};

use super::table::{MAX_TABLE_BYTES, fold};

const MAX_UNPACKED_BYTES: u128 = 64 << 20;
/// One of these heads a column of a roster or of a table of moves.
const TELLING_COLUMNS: [&str; 2] = ["cipher", "phyorspec"];

/// The first sheet that holds a roster, or else moves. Each row keeps its number.
pub(super) fn to_csv(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes));
    if archive.is_ok_and(|archive| archive.decompressed_size() > Some(MAX_UNPACKED_BYTES)) {
        return Err(format!("unpacked, it is over the limit of {} MiB", MAX_UNPACKED_BYTES >> 20));
    }
    let unreadable = |_| {
        "it is no workbook that can be read, or it has a password; save it as \"CSV UTF-8\""
            .to_string()
    };
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    for column in TELLING_COLUMNS {
        for name in workbook.sheet_names() {
            let sheet = workbook.worksheet_range(&name).unwrap_or_default();
            if sheet.used_cells().any(|(_, _, cell)| fold(&cell.to_string()) == column) {
                return write_csv(&sheet);
            }
        }
    }
    Err("none of its sheets has the column cipher".into())
}

fn write_csv(sheet: &Range<Data>) -> Result<Vec<u8>, String> {
    if sheet.width() * sheet.height() > MAX_TABLE_BYTES {
        return Err(format!("its sheet is over the limit of {MAX_TABLE_BYTES} cells"));
    }
    let (rows_above, _) = sheet.start().unwrap_or_default();
    let mut writer = csv::Writer::from_writer(vec![b'\n'; rows_above as usize]);
    for row in sheet.rows() {
        writer.write_record(row.iter().map(write_cell)).map_err(|error| error.to_string())?;
    }
    writer.into_inner().map_err(|error| error.to_string())
}

fn write_cell(cell: &Data) -> String {
    match *cell {
        // A spreadsheet keeps only 15 digits, so a longer number is not the card that was typed.
        Data::Float(number) if number >= 1e15 => format!("{number:E}").replace('E', "E+"),
        _ => cell.to_string().replace(['\r', '\n'], " "),
    }
}
