//! Each state in `web/golden/states.json` looks as its picture there does.
//! `scripts/golden` draws those pictures afresh.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;

use glam::UVec2;
use meniscus::gpu::Gpu;
use meniscus::scenes::{Input, SCENES, Setting};
use meniscus::stage::{Picture, Stage};
use nv_flip::{FlipImageRgb8, FlipPool};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const FOLDER: &str = "web/golden";
/// FLIP errors, from 0 to 1: of the whole picture, and of its worst block of 10x10 pixels.
const MEAN_LIMIT: f32 = 0.02;
const BLOCK_LIMIT: f32 = 0.12;

fn manifest() -> Value {
    serde_json::from_str(include_str!("../../web/golden/states.json")).unwrap()
}

fn states() -> Vec<Value> {
    manifest()["states"].as_array().unwrap().clone()
}

fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap()
}

fn file(folder: &str, name: &str) -> PathBuf {
    Path::new(folder).join(name).with_extension("png")
}

/// A state that is `moving` gets the one pass that a frame in motion would.
fn draw(gpu: &Gpu, state: &Value) -> Picture {
    let size = UVec2::from_array(serde_json::from_value(manifest()["size"].clone()).unwrap());
    let mut stage = Stage::open(text(state, "query")).unwrap();
    assert_eq!(stage.take_messages(), [""; 0]);
    stage.place(Setting {
        size: size.as_vec2(),
        ..Setting::default()
    });
    for step in state["steps"].as_array().unwrap() {
        if let Some(frames) = step["frames"].as_u64() {
            (0..frames).for_each(|_| stage.advance(1.0 / 60.0));
        } else if let Some(key) = step["key"].as_str() {
            assert!(stage.input(&Input::Key {
                key: key.into(),
                code: key.into(),
                shift: false,
                repeat: false,
            }));
            stage.input(&Input::KeyUp);
        } else {
            stage.act(text(step, "act"), step["args"].clone()).unwrap();
        }
    }
    stage.picture(gpu, size, state["moving"] != true)
}

fn golden(name: &str) -> Picture {
    let file = std::fs::File::open(file(FOLDER, name)).unwrap();
    let mut reader = (png::Decoder::new(std::io::BufReader::new(file)).read_info()).unwrap();
    let size = UVec2::from(reader.info().size());
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    reader.next_frame(pixels.as_flattened_mut()).unwrap();
    Picture { size, pixels }
}

/// The mean FLIP error, and that of the worst block, which a small fault shows in.
fn errors(expected: &Picture, found: &Picture) -> (f32, f32) {
    let [expected, found] = [expected, found].map(|Picture { size, pixels }| {
        let colors: Vec<u8> = pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        FlipImageRgb8::with_data(size.x, size.y, &colors)
    });
    let map = nv_flip::flip(expected, found, nv_flip::DEFAULT_PIXELS_PER_DEGREE);
    let (width, values) = (map.width() as usize, map.to_vec());
    let mut blocks = vec![0.0; values.len() / 100];
    for (at, error) in values.iter().enumerate() {
        blocks[at / width / 10 * (width / 10) + at % width / 10] += error / 100.0;
    }
    let worst = blocks.into_iter().fold(0.0, f32::max);
    (FlipPool::from_image(&map).mean(), worst)
}

fn is_within_limits((mean, block): (f32, f32)) -> bool {
    mean < MEAN_LIMIT && block < BLOCK_LIMIT
}

#[test]
fn every_state_matches_its_picture() {
    let gpu = common::gpu();
    let mut faults = Vec::new();
    for state in states() {
        let name = text(&state, "name");
        let picture = draw(&gpu, &state);
        let errors = errors(&golden(name), &picture);
        println!("{name}: {errors:.4?}");
        if !is_within_limits(errors) {
            let kept = file(env!("CARGO_TARGET_TMPDIR"), name);
            picture.save(&kept).unwrap();
            faults.push(format!("{} differs by {errors:.3?}", kept.display()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn small_changes_to_a_scene_are_noticed() {
    let gpu = common::gpu();
    for (name, change) in [
        ("bench", "clean-tube=1+CuSO4:0.5"),
        ("bench", "exposure=1.08"),
        ("metaballs", "blend=0.7"),
        ("xylophone", "frost=0.3"),
        ("cream", "gloss=0.3"),
    ] {
        let state = json!({ "query": format!("scene={name}&{change}"), "steps": [] });
        let errors = errors(&golden(name), &draw(&gpu, &state));
        assert!(!is_within_limits(errors), "{change} gives {errors:?}");
    }
}

#[test]
fn every_scene_has_a_state_of_its_own_name() {
    for entry in SCENES {
        assert!(states().iter().any(|state| state["name"] == entry.id));
    }
}

#[test]
#[ignore = "overwrites the golden pictures"]
fn renew() {
    let gpu = common::gpu();
    for state in states() {
        let picture = draw(&gpu, &state);
        picture.save(file(FOLDER, text(&state, "name"))).unwrap();
    }
}
