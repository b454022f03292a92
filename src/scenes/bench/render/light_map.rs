//! The irradiance on the table and the sun on the labels, summed from the photons.

use super::Room;
use super::airborne::radius;
use super::light::{LABEL, Light, Relit, members};
use super::objects::OBJECTS;
use super::patch::Patch;
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Shader, Texture};
use crate::liquid::MM;
use crate::scenes::bench::glassware::glassware;
use crate::shader;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

pub const SIZE: UVec2 = UVec2::new(1280, 768);

const GATHER: Shader = shader!("bench/gather");
const SOFT: Program = Program::new(GATHER, "gather_soft");
const SHARP: Program = Program::new(GATHER, "gather");
const LABELS: Program = Program::new(GATHER, "soften_labels");
const PUDDLES: Program = Program {
    fragment: "puddles",
    ..MARKER
};
/// Multiplies the target by twice what it draws.
const MARKER: Program = Program {
    blend: Some(wgpu::BlendState {
        color: wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::Dst,
            dst_factor: wgpu::BlendFactor::Src,
            operation: wgpu::BlendOperation::Add,
        },
        alpha: wgpu::BlendComponent::REPLACE,
    }),
    ..Program::new(shader!("bench/puddles"), "marker")
};

/// What lies on the table, as `puddles.wgsl` reads it.
#[derive(Default, PartialEq)]
pub struct Spills {
    pub puddles: Vec<Vec4>,
    pub marker: Vec4,
}

impl Spills {
    fn wet(&self) -> Patch {
        // A puddle's lobes, and the necks that join it to others, reach past its radius.
        let patch = |puddle: &Vec4| Patch::round(puddle.xz(), 1.25 * radius(*puddle) + 8.0);
        (self.puddles.iter().map(patch)).fold(Patch::EMPTY, Patch::with)
    }

    fn marked(&self) -> Patch {
        match self.marker.w > 0.0 {
            true => Patch::round(self.marker.xy(), self.marker.z + 3.0),
            false => Patch::EMPTY,
        }
    }

    fn patch(&self) -> Patch {
        self.wet().with(self.marked())
    }
}

pub struct LightMap {
    pub table: Texture,
    pub labels: Texture,
    soft: Texture,
    soft_inputs: Bindings,
    inputs: Bindings,
    /// What the map was last made with.
    spills: Spills,
}

impl LightMap {
    /// `common` is the first four inputs of `scene.wgsl`.
    pub fn new(gpu: &Gpu, common: &[Input], light: &Light) -> Self {
        let soft = Texture::target(gpu, "soft light", SIZE / 2, light.atlas.format);
        let textures = [&light.photons, &light.atlas, &soft].map(|texture| Input::Texture(texture));
        let inputs = [common, &[light.encoding.input()], &textures].concat();
        let labels = LABEL * UVec2::new(OBJECTS as u32, 1);
        Self {
            table: Texture::target(gpu, "light map", SIZE, Format::Rgb10a2Unorm),
            labels: Texture::target(gpu, "sun on labels", labels, Format::Rgba8Unorm),
            soft_inputs: gpu.bind(&inputs[..7]),
            inputs: gpu.bind(&inputs),
            soft,
            spills: Spills::default(),
        }
    }

    /// Sums the light that is `relit`, and lays `spills` on it. Where they change is relit too.
    pub fn update(
        &mut self,
        frame: &mut Frame,
        scene: &Bindings,
        relit: &mut Relit,
        map_from_table: Vec4,
        spills: Spills,
    ) {
        if spills != self.spills {
            relit.table = relit.table.with(spills.patch()).with(self.spills.patch());
        }
        if relit.table.is_empty() {
            return;
        }
        if relit.labels != 0 {
            let mut pass = frame.pass("gather", &self.labels, Load::Keep);
            for object in members(relit.labels) {
                (pass.within(UVec2::X * object * LABEL, LABEL)).cover(&LABELS, &self.inputs);
            }
        }
        // In texels of the soft light, which are twice the map's.
        let texels = |patch: Patch| {
            let [low, high] = [patch.low, patch.high].map(|corner| {
                let uv = corner * map_from_table.xy() + map_from_table.zw();
                (uv.clamp(Vec2::ZERO, Vec2::ONE) * (SIZE / 2).as_vec2()).as_uvec2()
            });
            (low.min(high), high.saturating_sub(low))
        };
        let (origin, size) = texels(relit.table);
        let mut pass = frame.pass("gather", &self.soft, Load::Keep);
        pass.within(origin, size).cover(&SOFT, &self.soft_inputs);
        drop(pass);
        let mut pass = frame.pass("gather", &self.table, Load::Keep);
        (pass.within(2 * origin, 2 * size)).cover(&SHARP, &self.inputs);
        for (program, patch) in [(&PUDDLES, spills.wet()), (&MARKER, spills.marked())] {
            pass.expect(program, scene);
            if !patch.is_empty() {
                let (origin, size) = texels(patch.within(relit.table));
                pass.within(2 * origin, 2 * size).cover(program, scene);
            }
        }
        self.spills = spills;
    }
}

/// The scale and offset from the table to the light map, which covers every shadow and fan.
pub fn map_from_table(room: &Room) -> Vec4 {
    /// The light of a vessel held higher than this may run off the map's side.
    const HIGHEST: f32 = 150.0;
    const MARGIN: Vec2 = Vec2::new(75.0, 12.0);
    let homes = glassware().iter().map(|glass| (glass.home.x / MM) as f32);
    let (left, right) = homes.fold((0.0f32, 0.0f32), |(left, right), x| {
        (left.min(x), right.max(x))
    });
    let shadow = -room.sun.x / room.sun.y * HIGHEST;
    let low = Vec2::new(left + shadow.min(0.0), room.back) - MARGIN;
    let high = Vec2::new(right + shadow.max(0.0), room.front.min(230.0)) + MARGIN;
    let scale = (high - low).recip();
    Vec4::new(scale.x, scale.y, -low.x * scale.x, -low.y * scale.y)
}
