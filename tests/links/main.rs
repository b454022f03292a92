//! The link: what is written, what is read, and what earlier releases wrote.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;
mod formats;
mod fragment;
mod fuzz;
mod reading;

use meniscus::stage::Stage;

/// Opens whatever `link` holds. Its own link must then reopen it exactly, and with no complaint.
fn assert_reopens(link: &str) {
    let stage = Stage::open(link).unwrap();
    let written = stage.link();
    let mut again = Stage::open(written).unwrap();
    assert_eq!(again.link(), written, "from {link}");
    assert_eq!(again.take_messages(), [""; 0], "from {link}");
    assert!(!written.contains(['<', '>', '"', ' ']), "{written}");
}
