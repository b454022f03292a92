//! The lessons and their marking, which need no scene and no GPU.

use super::values::to_script;
use crate::options::Refusal;
use crate::scenes::bench::{document::LESSONS, marking};
use serde::Serialize;
use wasm_bindgen::prelude::*;

fn plain(value: &impl Serialize) -> JsValue {
    to_script(&serde_json::to_value(value).expect("it is made of plain structs"))
}

/// The build makes the catalogue from this.
#[wasm_bindgen(unchecked_return_type = "Meniscus.Lesson[]")]
pub fn lessons() -> JsValue {
    plain(&*LESSONS)
}

#[wasm_bindgen(unchecked_return_type = "Meniscus.Marks")]
pub fn mark(lesson: &str, hand_ins: Vec<String>) -> Result<JsValue, Refusal> {
    Ok(plain(&marking::mark(lesson, &hand_ins)?))
}

#[wasm_bindgen(unchecked_return_type = "Meniscus.Replay")]
pub fn replay(lesson: &str, hand_in: &str) -> Result<JsValue, Refusal> {
    Ok(plain(&marking::replay(lesson, hand_in)?))
}
