//! A cream scene on a canvas of one pixel to a cell, with its thickness laid open.

use crate::common;
use glam::Vec2;
use meniscus::gpu::{Gpu, Readback};
use meniscus::options::Options;
use meniscus::scenes::cream::Cream;
use meniscus::scenes::{Input, Phase, Pointer, RendererSlot, Scene, Setting};
use meniscus::stage::Stage;
use serde_json::{Value, json};

pub const SIDE: f32 = 1024.0;
const CANVAS: Vec2 = Vec2::new(SIDE, 640.0);
/// The cell at its top left.
const CORNER: Vec2 = Vec2::new(0.0, 192.0);

/// Where a finger is at each share of its stroke.
type Path<'a> = &'a dyn Fn(f32) -> Vec2;

pub fn pointer(id: i32, phase: Phase, position: Vec2, pressure: f32, seconds: f64) -> Input {
    Input::Pointer(Pointer {
        id,
        phase,
        position,
        pressure,
        touch: false,
        seconds,
    })
}

pub struct Plate {
    pub cream: Cream,
    options: Options,
    gpu: Gpu,
    renderer: RendererSlot,
}

impl Plate {
    pub fn opening(query: &str) -> Self {
        let mut cream = Cream::default();
        let stage = Stage::open(&format!("scene=cream&{query}")).unwrap();
        cream.configure(
            stage.options(),
            &Setting {
                size: CANVAS,
                ..Setting::default()
            },
        );
        Self {
            cream,
            options: stage.options().clone(),
            gpu: common::gpu(),
            renderer: RendererSlot::default(),
        }
    }

    /// The usual canvas does not reach those edges of the plate, and an upright one does.
    pub fn dab_top_and_bottom(&mut self) {
        let place = |plate: &mut Self, size| {
            let setting = Setting {
                size,
                ..Setting::default()
            };
            plate.cream.configure(&plate.options, &setting);
        };
        place(self, Vec2::new(CANVAS.y, CANVAS.x));
        for y in [0, 1] {
            self.act("dab", json!({ "x": y, "y": y }));
        }
        place(self, CANVAS);
    }

    /// Nothing but dollops of the first pigment at these cells.
    pub fn with_dollops(query: &str, centres: &[[f32; 2]]) -> Self {
        let mut plate = Self::opening(query);
        plate.act("clear", Value::Null);
        for &centre in centres {
            let Vec2 { x, y } = (Vec2::from(centre) - CORNER) / CANVAS;
            plate.act("dab", json!({ "x": x, "y": y, "pigment": 0 }));
        }
        plate
    }

    pub fn act(&mut self, action: &str, args: Value) {
        common::act(&mut self.cream, action, args);
    }

    /// A drag, after which the cream settles.
    pub fn stroke(&mut self, hz: f64, seconds: f64, pressure: f32, paths: &[Path]) {
        self.drag(hz, seconds, pressure, paths);
        self.wait(0.5);
    }

    /// Plays `paths` together, one finger each, with one event a frame.
    pub fn drag(&mut self, hz: f64, seconds: f64, pressure: f32, paths: &[Path]) {
        let frames = (hz * seconds).round() as u32;
        for frame in 0..=frames + 1 {
            let phase = match frame {
                0 => Phase::Down,
                _ if frame > frames => Phase::Up,
                _ => Phase::Move,
            };
            for (id, path) in (0..).zip(paths) {
                let position = path(frame.min(frames) as f32 / frames as f32) - CORNER;
                self.cream.input(&pointer(
                    id,
                    phase,
                    position,
                    pressure,
                    f64::from(frame) / hz,
                ));
            }
            if frame > 0 {
                self.cream.advance(1.0 / hz);
            }
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 60.0) as u32 {
            self.cream.advance(1.0 / 60.0);
        }
    }

    pub fn volumes_ml(&mut self) -> [f64; 3] {
        while !self.cream.fetch_readings(&self.gpu, &mut self.renderer) {
            std::thread::yield_now();
        }
        serde_json::from_value(common::read(&self.cream)["volumes"].clone()).unwrap()
    }

    pub fn cells(&mut self) -> Cells {
        let texture = self.cream.cells(&self.gpu, &mut self.renderer);
        let bytes = Readback::start(&self.gpu, texture).wait(&self.gpu);
        let thicknesses = |cell: &[u8; 16]| bytemuck::pod_read_unaligned(&cell[..12]);
        Cells(bytes.as_chunks().0.iter().map(thicknesses).collect())
    }
}

/// Each pigment's thickness in every cell, in 4096ths of a cell's width.
#[derive(PartialEq)]
pub struct Cells(pub Vec<[u32; 3]>);

impl Cells {
    pub fn height(&self, x: u32, y: u32) -> f64 {
        self.0[(y * 1024 + x) as usize]
            .map(f64::from)
            .iter()
            .sum::<f64>()
            / 4096.0
    }

    pub fn totals(&self) -> [f64; 3] {
        [0, 1, 2].map(|pigment| self.0.iter().map(|cell| f64::from(cell[pigment])).sum())
    }

    /// The share of the cream that would have to move to turn one into the other.
    pub fn difference(&self, other: &Self) -> f64 {
        let pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
            / (2.0 * self.totals().iter().sum::<f64>())
    }
}
