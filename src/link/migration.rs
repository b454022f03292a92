//! Earlier formats, brought up to today's. `tests/links/format-1.json` holds their meanings.

use super::{HERE, Parameters, START};

/// A link that names no format is of format 1, as one written by hand usually is.
pub fn upgrade(format: u32, parameters: &mut Parameters) {
    if format < 2 {
        // Its parameters all mean the same today, and it is its own start.
        parameters.insert(0, (START.to_owned(), HERE.to_owned()));
    }
}
