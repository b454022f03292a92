//! Liquid outside the vessels: streams and the largest drops as traced round cones, the other
//! drops as sprites, and puddles. Lengths are millimetres.

use super::liquids::Liquids;
use super::objects::Item;
use super::tables::{CAPSULE_TEXELS, CAPSULES, Capsule, FIRST_PUDDLE, FIRST_SPRITE, LAYERS, Layer};
use crate::gpu::{Format, Gpu, Texture};
use crate::liquid::MM;
use crate::scenes::bench::picture::Picture;
use bytemuck::Zeroable;
use glam::{DVec3, Quat, UVec2, Vec2, Vec3, Vec4};

/// Drops are traced until there are this many cones.
const TRACED: usize = 64;
/// A wider one would overflow the smooth maximum in `puddles.wgsl`.
const WIDEST_PUDDLE: f64 = 99.0 * MM;

fn ball(centre: DVec3, radius: f64) -> Vec4 {
    (centre.extend(radius) / MM).as_vec4()
}

impl Capsule {
    fn new([start, end]: [Vec4; 2], tint: u32) -> Self {
        Self {
            start,
            end,
            tint: tint as f32,
            ..Self::zeroed()
        }
    }

    /// Of its lowest and highest point.
    fn heights(&self) -> Vec2 {
        let (a, b) = (self.start, self.end);
        Vec2::new((a.y - a.w).min(b.y - b.w), (a.y + a.w).max(b.y + b.w))
    }
}

#[derive(Default)]
pub struct Airborne {
    cones: Vec<Capsule>,
    pub sprites: Vec<Capsule>,
    pub puddles: Vec<Capsule>,
}

impl Airborne {
    pub fn table(gpu: &Gpu) -> Texture {
        const _: () = assert!(size_of::<Capsule>() == CAPSULE_TEXELS as usize * size_of::<Vec4>());
        let size = UVec2::new(CAPSULE_TEXELS as u32, CAPSULES as u32);
        Texture::table(gpu, "capsules", size, Format::Rgba32Float)
    }

    pub fn new(gpu: &Gpu, picture: &Picture, liquids: &mut Liquids) -> Self {
        let mut all = Self::default();
        let mut palette = liquids.palette(gpu);
        for chain in &picture.chains {
            let tint = palette.row(&chain.contents);
            let ends = (chain.nodes.array_windows())
                .map(|ends: &[_; 2]| ends.each_ref().map(|end| ball(end.point, end.radius)));
            all.cones.extend(ends.map(|ends| Capsule::new(ends, tint)));
        }
        all.sprites = (picture.drops.iter())
            .map(|drop| {
                Capsule::new(
                    [ball(drop.centre, drop.radius); 2],
                    palette.row(&drop.contents),
                )
            })
            .collect();
        (all.sprites).sort_unstable_by(|a, b| a.start.w.total_cmp(&b.start.w));
        let small = (all.sprites.len() + all.cones.len())
            .saturating_sub(TRACED)
            .min(all.sprites.len());
        all.cones.extend(all.sprites.drain(small..));
        all.cones.truncate(FIRST_PUDDLE as usize);
        all.sprites.truncate((CAPSULES - FIRST_SPRITE) as usize);
        (all.cones).sort_unstable_by(|a, b| a.heights().x.total_cmp(&b.heights().x));
        all.puddles = (picture
            .puddles
            .iter()
            .take((FIRST_SPRITE - FIRST_PUDDLE) as usize))
        .map(|puddle| {
            let ball = ball(
                puddle.centre.with_y(puddle.depth),
                puddle.radius.min(WIDEST_PUDDLE),
            );
            Capsule::new([ball; 2], palette.row(&puddle.contents))
        })
        .collect();
        all
    }

    pub fn write(&self, gpu: &Gpu, table: &Texture) {
        for (row, capsules) in [
            (0, &self.cones),
            (FIRST_PUDDLE, &self.puddles),
            (FIRST_SPRITE, &self.sprites),
        ] {
            if !capsules.is_empty() {
                table.write(
                    gpu,
                    UVec2::Y * row as u32,
                    table.size.with_y(capsules.len() as u32),
                    capsules,
                );
            }
        }
    }

    /// An object with no glass, whose bound holds every cone.
    pub fn item(&self, sun: Vec3) -> Item {
        if self.cones.is_empty() {
            return Item::default();
        }
        let balls = || self.cones.iter().flat_map(|cone| [cone.start, cone.end]);
        let (low, high) = balls().fold((Vec3::MAX, Vec3::MIN), |(low, high), ball| {
            (
                low.min(ball.truncate() - ball.w),
                high.max(ball.truncate() + ball.w),
            )
        });
        let base = low.midpoint(high).with_y(low.y);
        let reach = |ball: Vec4| (ball.truncate() - base).with_y(0.0).length() + ball.w;
        let size = Vec2::new(balls().map(reach).fold(0.0, f32::max), high.y - low.y);
        Item::bound(base, Quat::IDENTITY, size, sun)
    }

    /// For each layer up to `top`, the first cone that reaches above its floor and the last that
    /// reaches below its ceiling.
    pub fn layers(&self, top: f32) -> [Layer; LAYERS as usize] {
        let height = |layer: usize| top * layer as f32 / LAYERS as f32;
        std::array::from_fn(|layer| {
            let below = (self.cones.iter()).take_while(|cone| cone.heights().y < height(layer));
            let begun = (self.cones).partition_point(|cone| cone.heights().x <= height(layer + 1));
            Layer {
                first: below.count() as i32,
                last: begun as i32 - 1,
                ..Layer::zeroed()
            }
        })
    }

    /// Each cone's base, its axis to the other end, and the radius that covers it.
    pub fn cylinders(&self) -> impl Iterator<Item = (Vec3, Vec3, f32)> {
        (self.cones.iter()).map(|&Capsule { start, end, .. }| {
            (
                start.truncate(),
                (end - start).truncate(),
                start.w.max(end.w),
            )
        })
    }
}
