//! What each scene is made to do while it is timed. The gestures are those of `benches/peers`.

use glam::Vec2;
use meniscus::scenes::bench::document::LESSONS;
use meniscus::scenes::{Input, Phase, Pointer};
use meniscus::stage::Stage;
use serde_json::{Value, json};
use std::f32::consts::TAU;

pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

const TITRATION: &str =
    "lesson=standardise&picked=flask&flask=25 H2C2O4:0.05 phenolphthalein:0.00002";
/// The opening bench, and seven more of its kinds among and behind it.
const SIXTEEN: &str = "layout=tube-1_14_-44_15,tube-2_14_-22_15,tube-3_14_0_15,tube-4_14_22_15,\
    tube-5_14_44_15,clean-tube_14_11_62,cylinder_6_-105_-25,beaker_40_78_-15,flask_40_132_-45,\
    tube-6_14_-66_15,tube-7_14_-75_62,tube-8_14_62_62,tube-9_14_95_50,cylinder-2_6_-130_-60,\
    beaker-2_40_-50_-60,flask-2_40_20_-80&tube-6=6 CuSO4:0.1&tube-7=7 NiCl2:0.1&tube-8=6 HCl:1\
    &tube-9=7 K2CrO4:0.1&cylinder-2=5&beaker-2=30 CuSO4:0.1&flask-2=30 KMnO4:0.0001";

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Drift,
    Orbit,
    Refine,
    DragSun,
    Pour,
    Spill,
    Titrate,
    /// A burette runs with its tap this far open.
    RunTap(f64),
    Sweep,
    Stroke,
}

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub query: String,
    pub motion: Motion,
}

impl Case {
    fn new(name: &str, query: &str, motion: Motion) -> Self {
        Self {
            name: name.to_owned(),
            query: query.to_owned(),
            motion,
        }
    }

    /// One for each scene. Only the pour shows what the bench's light costs, and metaballs
    /// cover only those pixels that they make opaque.
    pub fn of_each_scene() -> [Self; 4] {
        [
            Self::new("bench, pouring", "scene=bench", Motion::Pour),
            Self::new(
                "metaballs",
                "scene=metaballs&background=transparent",
                Motion::Drift,
            ),
            Self::new("xylophone, a sweep", "scene=xylophone", Motion::Sweep),
            Self::new("cream, a stroke", "scene=cream", Motion::Stroke),
        ]
    }

    pub fn all() -> Vec<Self> {
        let close = "camera=-42.4_8.59_170_10_52_17_33";
        let mut cases = vec![
            Self::new("bench, orbiting", "scene=bench", Motion::Orbit),
            Self::new("bench, orbiting close", close, Motion::Orbit),
            Self::new("bench, orbiting sixteen", SIXTEEN, Motion::Orbit),
            Self::new("bench, refining", "scene=bench", Motion::Refine),
            Self::new("bench, sun dragged", "scene=bench", Motion::DragSun),
            Self::new("bench, burette running", TITRATION, Motion::RunTap(1.0)),
            Self::new("bench, burette dripping", TITRATION, Motion::RunTap(0.1)),
            Self::new("bench, flask spilt", "scene=bench", Motion::Spill),
        ];
        cases.extend(Self::of_each_scene());
        cases.extend(LESSONS.iter().map(|lesson| {
            let (name, query) = (
                format!("lesson {}", lesson.id),
                format!("lesson={}", lesson.id),
            );
            Self::new(&name, &query, Motion::Titrate)
        }));
        cases
    }
}

impl Motion {
    /// Brings a new stage to where the motion is under way.
    pub fn begin(self, stage: &mut Stage) {
        match self {
            Self::Pour => {
                act(stage, "pick", json!({"vessel": "tube-2"}));
                act(stage, "share", Value::Null);
                advance_until(stage, "inAirMl", |ml| ml > 0.0);
            }
            Self::Spill => {
                act(stage, "pick", json!({"vessel": "flask"}));
                act(stage, "holdOver", json!({"vessel": "tube-5"}));
                act(stage, "tilt", json!({"degrees": 135}));
                advance_until(stage, "onBenchMl", |ml| ml > 2.0);
            }
            Self::Titrate => {
                act(stage, "dispense", json!({"ml": 0.5}));
                advance_until(stage, "inAirMl", |ml| ml < 0.5);
            }
            Self::RunTap(opening) => {
                act(stage, "frameVessel", Value::Null);
                act(stage, "deliver", json!({"ml": 20, "opening": opening}));
                (0..120).for_each(|_| stage.advance(FRAME_SECONDS));
            }
            _ => {}
        }
    }

    /// Does what the visitor does before `frame`, on a canvas of `size`.
    pub fn before_frame(self, stage: &mut Stage, frame: u32, size: Vec2) {
        let seconds = f64::from(frame) * FRAME_SECONDS;
        let t = seconds as f32;
        let (position, is_pressed) = match self {
            Self::Orbit => {
                let swing = Vec2::new(0.08 * (3.0 * t).sin(), -0.02 * (3.0 * t).cos());
                (size * (Vec2::new(0.3, 0.08) + swing), true)
            }
            Self::Sweep => {
                let along = 1.0 - (1.0 - (t / 0.6) % 2.0).abs();
                let across = 0.35 + 0.3 * along + 0.05 * (9.0 * along).sin();
                (size * Vec2::new(across, 0.12 + 0.76 * along), false)
            }
            Self::Stroke => {
                let radius = 0.14 * size.min_element();
                (size / 2.0 + radius * Vec2::from_angle(1.5 * TAU * t), true)
            }
            Self::DragSun => {
                return stage.load(
                    "sun-height",
                    Some(&(40.0 + 15.0 * (6.0 * t).sin()).to_string()),
                );
            }
            _ => return,
        };
        stage.input(&Input::Pointer(Pointer {
            id: 1,
            phase: if is_pressed && frame == 0 {
                Phase::Down
            } else {
                Phase::Move
            },
            position,
            pressure: if is_pressed { 0.5 } else { 0.0 },
            touch: false,
            seconds,
        }));
    }
}

fn act(stage: &mut Stage, action: &str, args: Value) {
    (stage.act(action, args)).unwrap_or_else(|refusal| panic!("{action}: {refusal}"));
}

fn advance_until(stage: &mut Stage, reading: &str, is_there: fn(f64) -> bool) {
    while !stage.readings()[reading].as_f64().is_some_and(is_there) {
        assert!(!stage.scene().is_still(), "{reading} never got there");
        stage.advance(FRAME_SECONDS);
    }
}
