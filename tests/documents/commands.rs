//! Random things for a visitor to do. Many are refused, which must change nothing.

use glam::Vec2;
use meniscus::chemistry::Reagent;
use meniscus::options::{Kind, Value};
use meniscus::scenes::bench::document::LESSONS;
use meniscus::scenes::{AnyEditor, Gesture, Input, Phase, Pointer};
use proptest::prelude::*;
use serde_json::json;

/// Those of the opening bench, and some that may have been placed since.
const VESSELS: [&str; 14] = [
    "tube-1",
    "tube-2",
    "tube-3",
    "tube-4",
    "tube-5",
    "clean-tube",
    "cylinder",
    "beaker",
    "flask",
    "tube-6",
    "beaker-2",
    "flask-2",
    "burette",
    "volumetric-flask",
];

#[derive(Clone, Debug)]
pub struct Command {
    /// Each from 0 up to 1. The first chooses what to do.
    shares: [f64; 6],
    /// Tenths of a second that pass before the next.
    pub frames: u32,
}

pub fn commands(count: usize) -> impl Strategy<Value = Vec<Command>> {
    let command = (
        prop::array::uniform6(0.0..1.0),
        prop_oneof![0..2u32, 0..30u32],
    );
    prop::collection::vec(
        command.prop_map(|(shares, frames)| Command { shares, frames }),
        count,
    )
}

pub fn one_of<T: Copy>(choices: &[T], share: f64) -> T {
    choices[(share * choices.len() as f64) as usize]
}

impl Command {
    /// Frames fall within a drag if it `is_watched`.
    pub fn give(&self, scene: &str, editor: &mut dyn AnyEditor, is_watched: bool) {
        // Pausing the metaballs reads their clock, and a pointer or a wheel means whatever is drawn beneath
        // it, so those two are given only where time cannot change their meaning.
        let names = match scene {
            "bench" => {
                "pick pick pick fill fillSlowly empty add add tilt tilt tilt putDown tap share share \
                pourInto pourInto holdOver holdOver pour pour wipe look laboratory dispenser dispense dispense \
                dispense swirl rinse lesson instrument wavelength clearCurve instructions markUnknown \
                removeQuestion option pause reset key place place move remove \
                burette burette deliver deliver deliver pipette solid makeUp invert underBurette weigh tare \
                setOut putAway readScale frameVessel hideVolumes \
                wait wait bath insulate cross syringe timer clearRecord"
            }
            "metaballs" => "seek seek option reset",
            "xylophone" => "strike scroll key wheel option pause reset",
            _ => "dab add choose clear drag drag drag key key option pause reset",
        };
        self.give_one_of(names, editor, is_watched);
    }

    pub fn give_one_of(&self, names: &str, editor: &mut dyn AnyEditor, is_watched: bool) {
        let [choice, a, b, c, d, e] = self.shares;
        let mut options = editor.options().clone();
        match one_of(&Vec::from_iter(names.split(' ')), choice) {
            "option" => {
                let specs: Vec<_> = options.iter().map(|(spec, _)| spec).collect();
                let spec = one_of(&specs[..specs.len() - 2], a);
                if let Kind::Number {
                    range: [low, high], ..
                } = spec.kind
                {
                    options.set(spec, Value::Number(low + b * (high - low)));
                }
                editor.set(options, Gesture::new("set", c < 0.3));
            }
            "pause" => {
                options
                    .read("paused", if a < 0.3 { "on" } else { "off" })
                    .unwrap();
                editor.set(options, Gesture::new("set", false));
            }
            "key" => {
                let key = one_of(&["ArrowUp", "ArrowLeft", "Enter", "PageUp", "2", "s"], a);
                for repeat in [false, true, true].into_iter().take(1 + (3.0 * c) as usize) {
                    editor.input(&Input::Key {
                        key: key.into(),
                        code: key.into(),
                        shift: b < 0.2,
                        repeat,
                    });
                }
                editor.input(&Input::KeyUp);
            }
            "wheel" => drop(editor.input(&Input::Wheel(Vec2::Y * (400.0 * a - 200.0) as f32))),
            "drag" => self.drag(editor, is_watched),
            "burette" => {
                let under = &editor.read(true)["vessels"][(4.0 * a) as usize];
                _ = editor.act(
                    "place",
                    &json!({"kind": "burette", "x": under["x"], "z": under["z"]}),
                );
                _ = editor.act("makeUp", &json!({}));
            }
            "solid" => {
                let reagent = one_of(&Reagent::ALL, b).id();
                _ = editor.act(
                    "add",
                    &json!({"reagent": reagent, "grams": 0.001 + 3.0 * c * c}),
                );
            }
            "deliver" => {
                let args = [
                    json!({"ml": 3.0 * b + 0.001}),
                    json!({"drops": 2}),
                    json!({"seconds": b, "opening": 0.5}),
                ];
                _ = editor.act("deliver", &args[(3.0 * a) as usize]);
            }
            "pour" => {
                _ = editor.act("holdOver", &json!({"vessel": one_of(&VESSELS, a)}));
                _ = editor.act("tilt", &json!({"degrees": 135.0 * b.sqrt()}));
            }
            action => {
                let reagent = one_of(&Reagent::ALL, b);
                let args = json!({
                    "vessel": one_of(&VESSELS, a),
                    "reagent": reagent.id(),
                    "molarity": reagent.usual_molarity() * (0.5 + c),
                    "ml": 0.001 + 12.0 * d * d,
                    "degrees": 270.0 * a - 135.0,
                    "yaw": 360.0 * a,
                    "open": a < 0.7,
                    "id": LESSONS[(a * LESSONS.len() as f64) as usize].id,
                    "name": match action {
                        "instrument" => one_of(&["curve", "spectrum", "species"], a),
                        _ => one_of(&["balance", "thermometer", "ph-probe", "clock"], c),
                    },
                    "hidden": a < 0.5,
                "on": a < 0.7,
                "running": a < 0.7,
                "celsius": (a < 0.7).then_some(100.0 * c),
                    "nm": 380.0 + 400.0 * a,
                    "text": one_of(&["", "Find it (twice).", " 滴定 & 100% = #1?\n"], a),
                    "seconds": 200.0 * a - 50.0,
                    "bar": (64.0 * a).floor(),
                    "bars": 200.0 * a - 100.0,
                    "kind": one_of(&["tube", "cylinder", "beaker", "flask", "volumetric-flask", "burette"], b),
                    "size": (c < 0.5).then_some(50),
                    "x": if matches!(action, "place" | "move" | "setOut") { 500.0 * a - 250.0 } else { a },
                    "z": 300.0 * d - 170.0,
                    "y": b,
                    "pigment": (3.0 * c).floor(),
                    "held": e < 0.3,
                });
                _ = editor.act(action, &args);
            }
        }
    }

    /// Of one or two fingers.
    fn drag(&self, editor: &mut dyn AnyEditor, is_watched: bool) {
        let [_, a, b, c, d, e] = self.shares.map(|share| share as f32);
        for event in 0..=12 {
            for id in 0..1 + i32::from(e < 0.4) {
                let turn = Vec2::from_angle(c * event as f32 + 3.0 * id as f32);
                editor.input(&Input::Pointer(Pointer {
                    id,
                    phase: match event {
                        0 => Phase::Down,
                        12 => Phase::Up,
                        _ => Phase::Move,
                    },
                    position: Vec2::new(1400.0 * a, 720.0 * b) + 90.0 * turn,
                    pressure: d,
                    touch: true,
                    seconds: f64::from(0.04 * e * event as f32),
                }));
            }
            if is_watched {
                editor
                    .scene_mut()
                    .advance(f64::from(self.frames * event % 7) / 100.0);
            }
        }
    }
}
