//! The metaballs, drawn without a browser.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;
mod glass;
mod look;
mod motion;
mod reference;

use meniscus::stage::Stage;
use serde_json::json;

fn stage_at(query: &str, seconds: f64) -> Stage {
    let mut stage = Stage::open(&format!("scene=metaballs&{query}")).unwrap();
    assert_eq!(stage.take_messages(), [""; 0]);
    stage.act("seek", json!({ "seconds": seconds })).unwrap();
    stage
}
