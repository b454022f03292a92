//! The chemistry's tables as they ship: with no comments, no padding and no last column, which is
//! each row's source.

use std::{fs, io};

pub const FOLDER: &str = "src/chemistry/tables";

/// Each one's file name and text.
pub fn tables() -> io::Result<Vec<(String, String)>> {
    let table = |file: io::Result<fs::DirEntry>| {
        let file = file?;
        let text = fs::read_to_string(file.path())?;
        let rows = text.lines().filter(|line| !line.starts_with('#'));
        let row = |line: &str| {
            let cells = line.rsplit_once('|')?.0.split('|').map(str::trim);
            Some(Vec::from_iter(cells).join("|") + "\n")
        };
        let name = file.file_name().display().to_string();
        Ok((name, rows.filter_map(row).collect()))
    };
    fs::read_dir(FOLDER)?.map(table).collect()
}
