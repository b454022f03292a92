//! The irradiance on the table and on the labels, summed from the photons.

use super::light::{LABEL, Light, Relit, members};
use super::objects::OBJECTS;
use super::rect::Rect;
use super::tables::{Capsule, MAP_HEIGHT, MAP_WIDTH, Room};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Shader, Texture};
use crate::scenes::bench::picture::Picture;
use crate::shader;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

const SIZE: UVec2 = UVec2::new(MAP_WIDTH as u32, MAP_HEIGHT as u32);

const GATHER: Shader = shader!("bench/gather");
const SOFT: Program = Program::new(GATHER, "gather_soft");
const SHARP: Program = Program::new(GATHER, "gather");
const LABELS: Program = Program::new(shader!("bench/label_light"), "label_light");
const PUDDLES: Program = Program {
    fragment: "puddles",
    ..MARKER
};
const TILES: Program = Program {
    fragment: "tiles",
    ..MARKER
};
/// Multiplies the target by twice what is drawn.
const TWICE: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::Dst,
    dst_factor: wgpu::BlendFactor::Src,
    operation: wgpu::BlendOperation::Add,
};
const MARKER: Program = Program {
    blend: Some(wgpu::BlendState {
        color: TWICE,
        alpha: TWICE,
    }),
    ..Program::new(shader!("bench/puddles"), "marker")
};

/// What lies on the table, as `puddles.wgsl` reads it.
#[derive(Default, PartialEq)]
pub struct Spills {
    pub puddles: Vec<Capsule>,
    pub marker: Vec4,
    pub tiles: Vec<Vec4>,
}

impl Spills {
    fn wet(&self) -> Rect {
        // A puddle's lobes, and the necks that join it to others, reach past its radius.
        let rect = |puddle: &Capsule| Rect::round(puddle.start.xz(), 1.25 * puddle.start.w + 8.0);
        (self.puddles.iter().map(rect)).fold(Rect::EMPTY, Rect::with)
    }

    fn marked(&self) -> Rect {
        match self.marker.w > 0.0 {
            true => Rect::round(self.marker.xy(), self.marker.z + 3.0),
            false => Rect::EMPTY,
        }
    }

    fn rect(&self) -> Rect {
        self.wet().with(self.marked())
    }

    fn tiled(&self) -> Rect {
        let rect = |tile: &Vec4| Rect::round(tile.xy(), tile.z + 3.0);
        self.tiles.iter().map(rect).fold(Rect::EMPTY, Rect::with)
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
    pub fn new(gpu: &Gpu, common: &[Input], light: &Light, skylight: &Texture) -> Self {
        let soft = Texture::target(gpu, "soft light", SIZE / 2, light.atlas.format);
        let textures =
            [&light.photons, &light.atlas, skylight, &soft].map(|texture| Input::Texture(texture));
        let inputs = [common, &[light.encoding.input()], &textures].concat();
        let labels = LABEL * UVec2::new(OBJECTS as u32, 2);
        Self {
            table: Texture::target(gpu, "light map", SIZE, Format::Rgb10a2Unorm),
            labels: Texture::target(gpu, "label light", labels, Format::Rgb10a2Unorm),
            soft_inputs: gpu.bind(&inputs[..8]),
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
            relit.table = relit.table.with(spills.rect()).with(self.spills.rect());
        }
        if relit.table.is_empty() {
            return;
        }
        if relit.labels != 0 {
            let mut pass = frame.pass("gather", &self.labels, Load::Keep);
            for object in members(relit.labels) {
                (pass.within(UVec2::X * object * LABEL, LABEL * UVec2::new(1, 2)))
                    .fill(&LABELS, &self.inputs);
            }
        }
        // In texels of the soft light, which are twice the map's.
        let texels = |rect: Rect| {
            let [low, high] = [rect.low, rect.high].map(|corner| {
                let uv = corner * map_from_table.xy() + map_from_table.zw();
                (uv.clamp(Vec2::ZERO, Vec2::ONE) * (SIZE / 2).as_vec2()).as_uvec2()
            });
            (low.min(high), high.saturating_sub(low))
        };
        let (origin, size) = texels(relit.table);
        let mut pass = frame.pass("gather", &self.soft, Load::Keep);
        pass.within(origin, size).fill(&SOFT, &self.soft_inputs);
        drop(pass);
        let mut pass = frame.pass("gather", &self.table, Load::Keep);
        (pass.within(2 * origin, 2 * size)).fill(&SHARP, &self.inputs);
        for (program, rect) in [
            (&TILES, spills.tiled()),
            (&PUDDLES, spills.wet()),
            (&MARKER, spills.marked()),
        ] {
            pass.expect(program, scene);
            if !rect.is_empty() {
                let (origin, size) = texels(rect.within(relit.table));
                pass.within(2 * origin, 2 * size).fill(program, scene);
            }
        }
        self.spills = spills;
    }
}

/// The least and greatest x of the glassware's places, and its greatest height. They go in steps, so
/// that a small move does not change the maps.
fn extent(picture: &Picture) -> (f32, f32, f32) {
    const STEP: f64 = 20.0;
    let [left, right, top] =
        (picture.columns()).fold([f64::MIN, f64::MIN, 0.0], |[left, right, top], column| {
            let (x, size) = (column.place.x, column.size);
            [left.max(size.x - x), right.max(size.x + x), size.y.max(top)]
        });
    let [left, right, top] = [left, right, top].map(|reach| match top == 0.0 {
        true => 0.0,
        false => ((reach / STEP).ceil() * STEP) as f32,
    });
    (-left, right, top)
}

fn map_from(low: Vec2, high: Vec2) -> Vec4 {
    let scale = (high - low).recip();
    Vec4::from((scale, -low * scale))
}

/// The scale and offset from the table to the light map, which covers every shadow and fan.
pub fn map_from_table(room: &Room, picture: &Picture) -> Vec4 {
    /// The light of a vessel held higher than this above the tallest may run off the map's side.
    const HEADROOM: f32 = 50.0;
    /// A shadow is cut off at this length along x, so that the rest stays sharp.
    const LONGEST_SHADOW: f32 = 600.0;
    /// For fans of light, and for the fade to the open table.
    const MARGIN: Vec2 = Vec2::new(55.0, 12.0);
    /// A tall picture shows more of the table, but the map goes no further forward than this.
    const FRONT: f32 = 230.0;
    let (left, right, top) = extent(picture);
    // A shadow ends where it runs off the table.
    let flight = ((top + HEADROOM) / room.sun.y).min((FRONT - room.back) / room.sun.z.abs());
    let shadow = (-room.sun.x * flight).clamp(-LONGEST_SHADOW, LONGEST_SHADOW);
    map_from(
        Vec2::new(left + shadow.min(0.0), room.back) - MARGIN,
        Vec2::new(right + shadow.max(0.0), room.front.min(FRONT)) + MARGIN,
    )
}

/// The same for the wall's map, which covers the shade that the two strip lights cast.
pub fn map_from_wall(room: &Room, picture: &Picture) -> Vec4 {
    let (left, right, _) = extent(picture);
    let [to_right, to_left] = [room.left_strip, room.right_strip].map(|strip| {
        let slope = strip.turn.x / strip.turn.y;
        -room.lit_depth * (slope + 4.0 * strip.half_size.x.copysign(slope))
    });
    map_from(
        Vec2::new(left + to_left, 0.0),
        Vec2::new(right + to_right, room.lit_height),
    )
}
