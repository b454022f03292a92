//! A renderer with a bench and a room that a test can rearrange. Lengths are millimetres.

use crate::common;
use glam::{DQuat, DVec3, UVec2, Vec3};
use meniscus::chemistry::Mixture;
use meniscus::gpu::{Format, Frame, Gpu, Texture, Timer};
use meniscus::liquid::{ML, MM, Pose};
use meniscus::scenes::bench::camera::{Camera, Viewpoint};
use meniscus::scenes::bench::layout::Layout;
use meniscus::scenes::bench::render::{Renderer, Room, View};
use meniscus::scenes::bench::{animation::Animation, document::Liquids, picture};
use meniscus::stage::{Picture, Stage};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

pub const CLEAN_TUBE: usize = 5;
pub const SIZE: UVec2 = UVec2::new(96, 64);

/// One device for every test, so that each pipeline is compiled once.
pub fn gpu() -> MutexGuard<'static, Gpu> {
    static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| Mutex::new(common::gpu()));
    GPU.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The labels of the passes that `draw` records.
pub fn passes(gpu: &mut Gpu, draw: impl FnOnce(&Gpu)) -> Vec<&'static str> {
    gpu.timer = Some(Timer::new(gpu).expect("this test needs timestamps"));
    draw(gpu);
    let passes = gpu.timer.take().unwrap().take(gpu);
    passes.into_iter().map(|(label, _)| label).collect()
}

pub fn water(ml: f64) -> Mixture {
    Mixture::water(ml * ML)
}

pub struct Studio {
    pub renderer: Renderer,
    pub room: Room,
    pub picture: picture::Picture,
    pub viewpoint: Viewpoint,
}

impl Studio {
    /// The room that a link's `query` gives. No vessel has a label, and only these hold anything.
    pub fn new(gpu: &Gpu, query: &str, contents: &[(usize, Mixture)]) -> Self {
        let stage = Stage::open(&format!("scene=bench&{query}")).unwrap();
        let mut liquids = Liquids::default();
        for &(vessel, mixture) in contents {
            liquids.vessels[vessel] = mixture;
        }
        let mut picture = Animation::new(&Layout::default(), &liquids)
            .picture()
            .clone();
        for vessel in &mut picture.vessels {
            vessel.label = None;
        }
        Self {
            renderer: Renderer::new(gpu),
            room: Room::new(stage.options(), 1.5, &picture),
            picture,
            viewpoint: Camera::default().viewpoint(1.5),
        }
    }

    /// Leaves nothing of the room but a grey sky.
    pub fn under_sky(mut self, zenith: f32, horizon: f32, nadir: f32) -> Self {
        self.room = Room {
            zenith: Vec3::splat(zenith),
            horizon: Vec3::splat(horizon),
            nadir: Vec3::splat(nadir),
            mean_radiance: Vec3::splat(horizon).extend(0.0),
            studio: 0.0,
            sun_disc: Vec3::ZERO,
            half_width: 0.0,
            wall_height: -1e6,
            ..self.room
        };
        self
    }

    /// The liquid keeps its place in the glass, however that is turned.
    pub fn hold(&mut self, vessel: usize, position: DVec3, rotation: DQuat) {
        self.picture.vessels[vessel].pose = Pose {
            position: position * MM,
            rotation,
        };
    }

    /// Frames `width` millimetres round `target`. The picture's rows are level unless it looks down.
    pub fn look(&mut self, eye: DVec3, target: DVec3, width: f64) {
        let (forward, distance) = (target - eye).normalize_and_length();
        let right = forward.cross(DVec3::Y).normalize_or(DVec3::X) * (width / 2.0 / distance);
        self.viewpoint = Viewpoint {
            eye,
            forward,
            right,
            up: right.cross(forward) * f64::from(SIZE.y) / f64::from(SIZE.x),
        };
    }

    pub fn draw(&mut self, gpu: &Gpu, refinements: impl IntoIterator<Item = u32>) -> Picture {
        let target = Texture::target(gpu, "picture", SIZE, Format::Rgba8Unorm);
        let view = View {
            viewpoint: self.viewpoint,
            room: self.room,
            exposure: 1.0,
            picture: &self.picture,
            is_pouring: false,
            card: None,
            marker: (0, 0.0),
        };
        for refinement in refinements {
            let mut frame = Frame::new(gpu, &target, refinement);
            self.renderer.draw(&mut frame, &view);
            frame.submit();
        }
        Picture::of(gpu, &target)
    }
}
