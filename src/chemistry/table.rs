//! Reads the rows of `tables/`. A fault in one is a fault in the program, which the tests find.

use color::{LinearSrgb, OpaqueColor, Srgb};

use super::Rgb;

/// The text of `tables/NAME.txt`, as `build/chemistry.rs` packs it.
macro_rules! table {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/chemistry/", $name, ".txt"))
    };
}
pub(super) use table;

/// The cells of one row, taken from left to right.
pub struct Row(std::str::Split<'static, char>);

impl Row {
    pub fn text(&mut self) -> &'static str {
        self.0.next().expect("a row has too few cells")
    }

    pub fn number(&mut self) -> f64 {
        number(self.text())
    }
}

pub fn rows(table: &'static str) -> impl Iterator<Item = Row> {
    table
        .split_terminator('\n')
        .map(|line| Row(line.split('|')))
}

pub fn number(text: &str) -> f64 {
    (text.parse()).unwrap_or_else(|_| panic!("{text} is no number"))
}

pub fn srgb(hex: &str) -> [u8; 3] {
    let [_, rgb @ ..] = u32::from_str_radix(hex, 16)
        .expect("a colour is in hex")
        .to_be_bytes();
    rgb
}

pub fn albedo(hex: &str) -> Rgb {
    let [r, g, b] = srgb(hex);
    (OpaqueColor::<Srgb>::from_rgb8(r, g, b).convert::<LinearSrgb>()).components
}

pub const fn row_count(table: &str) -> usize {
    let (mut rest, mut count) = (table.as_bytes(), 0);
    while let [byte, after @ ..] = rest {
        (rest, count) = (after, count + (*byte == b'\n') as usize);
    }
    count
}

/// The index of the row whose first cell is `id`.
pub const fn row_called(table: &str, id: &str) -> usize {
    let (mut rest, mut index) = (table.as_bytes(), 0);
    let mut unmatched = Some(id.as_bytes());
    while let [byte, after @ ..] = rest {
        unmatched = match (*byte, unmatched) {
            (b'|', Some([])) => return index,
            (b'\n', _) => {
                index += 1;
                Some(id.as_bytes())
            }
            (byte, Some([wanted, more @ ..])) if byte == *wanted => Some(more),
            _ => None,
        };
        rest = after;
    }
    panic!("no row has that id")
}
