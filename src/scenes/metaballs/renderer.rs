//! Clears to the background, and traces only the tiles that can show a blob.

use super::beam::{MAX_DEPTH, members};
use super::options::MAX_BLOBS;
use super::tiles::{self, Tile, View};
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
    }
}

impl Blobs {
    pub(super) fn new(options: &Options, view: &View) -> Self {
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
        }
    }
}

pub struct Renderer {
    blobs: Uniform<Blobs>,
    table: Texture,
    inputs: Bindings,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let blobs = Uniform::new(gpu);
        let table = Texture::table(gpu, "tiles", TABLE_SIZE, Format::Rgba32Uint);
        let inputs = gpu.bind(&[blobs.input(), Input::Texture(&table)]);
        Self {
            blobs,
            table,
            inputs,
        }
    }

    pub fn draw(&self, frame: &mut Frame, options: &Options, view: &View) {
        let (gpu, target) = (frame.gpu, frame.target);
        let blobs = Blobs::new(options, view);
        self.blobs.write(gpu, &blobs);

        let variants = VARIANTS[view.centres.len().div_ceil(8).min(3) - 1];
        let tiles = tiles::find(view);
        let mut texels = Vec::with_capacity(tiles.len());
        let [r, g, b, a] = blobs.background.as_dvec4().to_array();
        let mut pass = frame.pass("metaballs", target, Load::Clear(wgpu::Color { r, g, b, a }));
        for (rank, &constants) in variants.iter().enumerate() {
            // Tiles too crowded for a list are rare, and do without a plain shader.
            let listed = rank < 2;
            let fragments = [("paint", false), ("paint_plain", true)];
            for &(fragment, plain) in &fragments[..1 + usize::from(listed)] {
                let first = texels.len() as u32;
                let suits =
                    |tile: &&Tile| tile.groups() == rank + 1 && (tile.plain && listed) == plain;
                texels.extend(tiles.iter().filter(suits).map(texel));
                // Drawn even when empty, so that no pipeline is first compiled in mid-loop.
                let program = Program {
                    vertex: Some("corner"),
                    constants,
                    ..Program::new(SHADER, fragment)
                };
                pass.draw(
                    &program,
                    &self.inputs,
                    6 * first..6 * texels.len() as u32,
                    1,
                );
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
