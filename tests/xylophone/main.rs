//! The xylophone, played as a visitor plays it.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;
mod pictures;
mod playing;
mod tunes;

use glam::Vec2;
use meniscus::scenes::{Input, Phase, Pointer, Setting};
use meniscus::stage::Stage;

const SIZE: Vec2 = Vec2::new(480.0, 270.0);

/// With no twist, unless `query` asks for some.
fn open(query: &str) -> Stage {
    let mut stage = Stage::open(&format!("scene=xylophone&twist=0&{query}")).unwrap();
    assert_eq!(stage.take_messages(), [""; 0]);
    stage.place(Setting {
        size: SIZE,
        ..Setting::default()
    });
    stage
}

/// Pointer 0 is a mouse, and the others are fingers.
fn point(stage: &mut Stage, id: i32, phase: Phase, position: Vec2, seconds: f64) {
    stage.input(&Input::Pointer(Pointer {
        id,
        phase,
        position,
        pressure: 0.5,
        touch: id != 0,
        seconds,
    }));
}

/// Moves the mouse along a line in `moves` equal moves that take `seconds` in all.
fn sweep(stage: &mut Stage, [from, to]: [Vec2; 2], moves: u32, seconds: f64) {
    for step in 0..=moves {
        let share = f64::from(step) / f64::from(moves);
        let position = from.lerp(to, share as f32);
        point(stage, 0, Phase::Move, position, seconds * share);
    }
}

/// The bar that a finger put down at `position` rings.
fn bar_at(stage: &mut Stage, position: Vec2) -> Option<usize> {
    stage.take_notes();
    point(stage, 9, Phase::Down, position, 0.0);
    point(stage, 9, Phase::Cancel, position, 0.0);
    (!stage.take_notes().is_empty()).then(|| reading(stage, "/lastNote/bar") as usize)
}

fn press(stage: &mut Stage, key: &str, code: &str) -> bool {
    stage.input(&Input::Key {
        key: key.into(),
        code: code.into(),
        shift: false,
        repeat: false,
    })
}

fn reading(stage: &Stage, path: &str) -> f64 {
    let readings = stage.readings();
    (readings.pointer(path).and_then(|value| value.as_f64())).unwrap_or(f64::NAN)
}

fn wait(stage: &mut Stage, seconds: f64) {
    (0..(seconds * 60.0).round() as u32).for_each(|_| stage.advance(1.0 / 60.0));
}
