//! Lays the backdrop, and traces only the tiles that can show a blob.

use super::backdrop::{Backdrop, Layers, headline_size};
use super::beam::{MAX_DEPTH, members};
use super::lens::DISTANCE;
use super::options::MAX_BLOBS;
use super::swarm::DEPTH_SHARE;
use super::tiles::{self, Kind, Tile, View};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Shader, Texture, Uniform};
use crate::options::Options;
use crate::{shader, uniforms};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::array::from_fn;

pub const SHADER: Shader = shader!("metaballs/tiles");

/// Room for every tile of the grid, even on a canvas one tile high.
const TABLE_SIZE: UVec2 = UVec2::new(256, 80);
/// Fills the last group of four. It is behind the eye, where no ray goes and no light comes from.
const NOWHERE: Vec3 = Vec3::new(0.0, -300.0, 100.0);
const LUMINANCE: Vec4 = Vec4::new(0.21, 0.72, 0.07, 0.0);

/// `TRACED` and `SWARM` count groups of four blobs: those that a tile traces, and all there are.
/// They are constants so that the loops over blobs unroll, and everything stays in registers.
macro_rules! variants {
    ($($swarm:literal: $($traced:literal)*;)*) => {
        [$(&[$(&[("TRACED", $traced as f64), ("SWARM", $swarm as f64)],)*],)*]
    };
}
type Constants = &'static [(&'static str, f64)];
const VARIANTS: [&[Constants]; 3] = variants! { 2: 1 2; 4: 1 2 4; 8: 1 2 8; };
/// A ray through glass can meet any blob, so these keep no lists.
const GLASSES: [Constants; 3] = [
    &[("TRACED", 2.0), ("SWARM", 2.0), ("GLASS", 1.0)],
    &[("TRACED", 4.0), ("SWARM", 4.0), ("GLASS", 1.0)],
    &[("TRACED", 8.0), ("SWARM", 8.0), ("GLASS", 1.0)],
];
const OVER: Option<wgpu::BlendState> = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
/// Blue's refractive index less green's, as a share of green's less 1. Real glass has a tenth of it.
const DISPERSION: f32 = 0.1;

uniforms! {
    /// See `shaders/metaballs/blobs.wgsl`.
    Blobs {
        centres: [Vec4; MAX_BLOBS],
        groups: [[Vec4; 3]; MAX_BLOBS / 4],
        squares: [Vec4; MAX_BLOBS / 4],
        background: Vec4,
        body: Vec4,
        vivid: Vec4,
        shadow: [Vec4; 2],
        page: [Vec4; 2],
        rim: [Vec4; 2],
        spared: Vec4,
        lamp: Vec4,
        finish: Vec4,
        ink: Vec4,
        picture_fit: Vec4,
        headline_fit: Vec4,
        absorption: Vec4,
        size: Vec2,
        middle: Vec2,
        pixel_angle: f32,
        half_tile: f32,
        radius: f32,
        unit: f32,
        margin: f32,
        detail: f32,
        count: f32,
        narrowness: f32,
        glass: f32,
        index: f32,
        dispersion: f32,
        distance: f32,
    }
}

impl Blobs {
    fn new(options: &Options, view: &View, [picture_fit, headline_fit]: [Vec4; 2]) -> Self {
        let &View {
            size,
            lens,
            field,
            margin,
            ref centres,
        } = view;
        let unit = field.band.sqrt();
        let scaled: [Vec4; MAX_BLOBS] =
            from_fn(|index| (*centres.get(index).unwrap_or(&NOWHERE) / unit).extend(0.0));
        let groups: [[Vec4; 3]; _] = from_fn(|group| {
            from_fn(|axis| Vec4::from_array(from_fn(|lane| scaled[4 * group + lane][axis])))
        });
        let squared = |name| Vec4::from(options.color(name).components).map(|value| value * value);
        let [ambient, body, light] = ["background", "body", "light"].map(squared);
        let vivid = body.lerp(body.map(f32::sqrt), 0.3);
        let shine = options.number("shine") as f32;
        let [wet, metal, paleness] = [2.5 * shine, 0.8 * shine - 0.6, 2.0 * ambient.dot(LUMINANCE)]
            .map(|share| share.clamp(0.0, 1.0));
        let [glass, refraction, orbit] =
            ["glass", "refraction", "orbit"].map(|name| options.number(name) as f32);
        let bending = 0.5 * refraction * refraction;
        let hue = vivid / vivid.truncate().max_element().max(1e-3);
        Self {
            centres: scaled,
            groups,
            squares: groups.map(|[x, y, z]| x * x + y * y + z * z),
            background: options.color("background").premultiply().components.into(),
            body,
            vivid,
            // On a pale page the shadows are the page's light, coloured by the body.
            shadow: [
                ambient * Vec4::ONE.lerp(body * (0.1 + 0.4 * body), paleness),
                ambient * body * (0.3 * paleness),
            ],
            page: [ambient * vivid, ambient * (1.0 - vivid)],
            rim: [light, light * (light - 1.0) * (1.0 - paleness)],
            spared: (light * light).max(Vec4::splat(paleness)),
            lamp: options.color("light").components.into(),
            finish: Vec4::new(wet, metal, paleness, (shine * wet).sqrt()),
            ink: match paleness {
                ..0.5 => Vec4::ONE,
                _ => (0.3 * body.map(f32::sqrt)).with_w(1.0),
            },
            picture_fit,
            headline_fit,
            absorption: (1.0 - hue) * (0.22 + 2.0 * (1.0 - glass)),
            size: size.as_vec2(),
            middle: lens.middle,
            pixel_angle: 1.0 / lens.focal_pixels,
            half_tile: 0.5 * tiles::side(size) as f32,
            radius: field.radius / unit,
            unit,
            margin,
            detail: options.number("detail") as f32,
            count: centres.len() as f32,
            narrowness: 0.66 * field.band / (field.radius * field.radius),
            glass,
            index: 1.0 + bending,
            dispersion: DISPERSION * bending,
            distance: (DISTANCE + DEPTH_SHARE as f32 * orbit + field.reach_squared().sqrt()) / unit,
        }
    }
}

pub struct Renderer {
    blobs: Uniform<Blobs>,
    table: Texture,
    layers: Layers,
    /// For the layers as they are.
    inputs: Option<Bindings>,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            blobs: Uniform::new(gpu),
            table: Texture::table(gpu, "tiles", TABLE_SIZE, Format::Rgba32Uint),
            layers: Layers::new(gpu),
            inputs: None,
        }
    }

    /// The shader's inputs, as the last frame left them.
    pub fn inputs(&mut self, gpu: &Gpu) -> Bindings {
        let inputs = [
            self.blobs.input(),
            Input::Texture(&self.table),
            Input::Sampler,
            Input::Texture(&self.layers.picture),
            Input::Texture(&self.layers.headline),
        ];
        self.inputs.get_or_insert_with(|| gpu.bind(&inputs)).clone()
    }

    pub fn draw(&mut self, frame: &mut Frame, options: &Options, view: &View, backdrop: &Backdrop) {
        let (gpu, target) = (frame.gpu, frame.target);
        if self.layers.update(frame, backdrop) {
            self.inputs = None;
        }
        let inputs = self.inputs(gpu);
        let mut blobs = Blobs::new(options, view, self.layers.fits(view.size.as_vec2()));
        let [r, g, b, a] = blobs.background.as_dvec4().to_array();
        // Glass looks the backdrop up. Other blobs are blended over it, or know that it is one colour.
        let blend = OVER.filter(|_| blobs.glass == 0.0 && !backdrop.is_bare());
        if blend.is_some() {
            blobs.background = Vec4::ZERO;
        }
        self.blobs.write(gpu, &blobs);

        let mut pass = frame.pass("metaballs", target, Load::Clear(wgpu::Color { r, g, b, a }));
        let layer = |fragment| Program {
            blend: OVER,
            ..Program::new(SHADER, fragment)
        };
        if backdrop.picture.is_some() {
            pass.fill(&layer("paint_picture"), &inputs);
        }
        if !backdrop.text.is_empty() {
            let size = headline_size(view.size);
            pass.within((view.size - size) / 2, size);
            pass.fill(&layer("paint_headline"), &inputs);
            pass.within(UVec2::ZERO, view.size);
        }
        let tiles = tiles::find(view);
        let mut texels = Vec::with_capacity(tiles.len());
        // Drawn even when empty, so that no pipeline is first compiled in mid-loop.
        let mut paint = |fragment, constants, suits: &dyn Fn(&&Tile) -> bool| {
            let first = texels.len() as u32;
            texels.extend(tiles.iter().filter(suits).map(texel));
            let program = Program {
                vertex: Some("corner"),
                constants,
                blend,
                ..Program::new(SHADER, fragment)
            };
            pass.draw(&program, &inputs, 6 * first..6 * texels.len() as u32, 1);
        };
        let swarm = view.centres.len().div_ceil(8).min(3) - 1;
        if blobs.glass > 0.0 {
            paint("paint", GLASSES[swarm], &|_| true);
        } else {
            paint("paint_lone", VARIANTS[swarm][0], &|tile| {
                tile.kind == Kind::Lone
            });
            for (groups, &constants) in (1..).zip(VARIANTS[swarm]) {
                // Tiles too crowded for a list are rare, and do without a plain shader.
                let fragments = [("paint", Kind::Any), ("paint_plain", Kind::Plain)];
                for (fragment, kind) in fragments.into_iter().take(if groups <= 2 { 2 } else { 1 })
                {
                    paint(fragment, constants, &|tile| {
                        tile.groups() == groups && tile.kind == kind
                    });
                }
            }
        }
        let rows = (texels.len() as u32).div_ceil(TABLE_SIZE.x).max(1);
        texels.resize((rows * TABLE_SIZE.x) as usize, [0; 4]);
        self.table
            .write(gpu, UVec2::ZERO, TABLE_SIZE.with_y(rows), &texels);
    }
}

/// A tile's cell and side, its depths, and eight blobs: its own, then others, which change nothing.
fn texel(tile: &Tile) -> [u32; 4] {
    let mut listed = [0u8; 8];
    let indices = members(tile.blobs).chain(members(!tile.blobs));
    for (slot, index) in listed.iter_mut().zip(indices) {
        *slot = index as u8;
    }
    let [near, far] = tile
        .depths
        .map(|depth| (depth * (65536.0 / MAX_DEPTH)) as u16);
    let [first, second] = bytemuck::cast(listed);
    [
        tile.cell.x | tile.cell.y << 12 | tile.halves << 24,
        u32::from(near) | u32::from(far) << 16,
        first,
        second,
    ]
}
