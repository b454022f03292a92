//! Liquid outside the vessels: streams and the largest drops as traced round cones, the other
//! drops as sprites, and puddles. Lengths are millimetres.

use super::liquids::Liquids;
use super::objects::Object;
use super::{View, table};
use crate::gpu::Gpu;
use crate::liquid::MM;
use bytemuck::Zeroable;
use glam::{DVec3, Vec2, Vec3, Vec4};

/// Drops are traced until there are this many cones.
const TRACED: usize = 64;
/// A burette's jet as (height, radius), from its tip up. Full of liquid, it refracts as a rod does.
const DISPENSER: [[f32; 2]; 4] = [[0.9, 0.9], [9.0, 1.3], [22.0, 3.2], [400.0, 3.2]];

/// A ball's centre and radius, with its row of `tints` in the radius's hundreds.
fn ball(centre: DVec3, radius: f64, tint: u32) -> Vec4 {
    (centre / MM)
        .extend(radius / MM + 100.0 * f64::from(tint))
        .as_vec4()
}

pub fn radius(ball: Vec4) -> f32 {
    ball.w % 100.0
}

/// The lowest and highest point of a cone.
fn heights(&[a, b]: &[Vec4; 2]) -> Vec2 {
    Vec2::new(
        (a.y - radius(a)).min(b.y - radius(b)),
        (a.y + radius(a)).max(b.y + radius(b)),
    )
}

#[derive(Default)]
pub struct Airborne {
    /// The balls at each cone's two ends.
    pub cones: Vec<[Vec4; 2]>,
    pub sprites: Vec<Vec4>,
    /// Each is a ball whose centre's height is the puddle's depth.
    pub puddles: Vec<Vec4>,
}

impl Airborne {
    pub fn new(gpu: &Gpu, view: &View, liquids: &mut Liquids) -> Self {
        let mut all = Self::default();
        let mut palette = liquids.palette(gpu);
        if let Some(tip) = view.dispenser {
            let clear = palette.row(&Default::default());
            let balls =
                DISPENSER.map(|[y, radius]| ball(tip, 0.0, clear) + Vec4::new(0.0, y, 0.0, radius));
            all.cones
                .extend(balls.windows(2).map(|ends| [ends[0], ends[1]]));
        }
        for chain in &view.picture.chains {
            let tint = palette.row(&chain.contents);
            let cones = chain
                .nodes
                .windows(2)
                .map(|ends| [0, 1].map(|end| ball(ends[end].point, ends[end].radius, tint)));
            all.cones.extend(cones);
        }
        let drops = view.picture.drops.iter();
        all.sprites = drops
            .map(|drop| ball(drop.centre, drop.radius, palette.row(&drop.contents)))
            .collect();
        all.sprites
            .sort_unstable_by(|a, b| radius(*a).total_cmp(&radius(*b)));
        let small = (all.sprites.len() + all.cones.len())
            .saturating_sub(TRACED)
            .min(all.sprites.len());
        all.cones
            .extend(all.sprites.drain(small..).map(|drop| [drop; 2]));
        all.cones.truncate(table::SIZE.x as usize);
        all.sprites.truncate(table::MOST_SPRITES);
        all.cones
            .sort_unstable_by(|a, b| heights(a).x.total_cmp(&heights(b).x));
        all.puddles = (view.picture.puddles.iter())
            .map(|puddle| {
                ball(
                    puddle.centre.with_y(puddle.depth),
                    puddle.radius.min(0.099),
                    palette.row(&puddle.contents),
                )
            })
            .collect();
        all
    }

    /// An object with no glass, whose bound holds every cone.
    pub fn object(&self, sun: Vec3) -> Object {
        let balls = self.cones.as_flattened();
        let mut object = Object::zeroed();
        let Some(&first) = balls.first() else {
            return object;
        };
        let (low, high) = balls.iter().fold(
            (first.truncate(), first.truncate()),
            |(low, high), &ball| {
                (
                    low.min(ball.truncate() - radius(ball)),
                    high.max(ball.truncate() + radius(ball)),
                )
            },
        );
        let base = low.midpoint(high).with_y(low.y);
        let reach = |&ball: &Vec4| (ball.truncate() - base).with_y(0.0).length() + radius(ball);
        let size = Vec2::new(balls.iter().map(reach).fold(0.0, f32::max), high.y - low.y);
        object.empty_at(base, size, sun);
        object
    }

    /// For each of 32 layers up to `top`, the first cone that reaches above its floor and the last
    /// that reaches below its ceiling.
    pub fn layers(&self, top: f32) -> Vec<Vec4> {
        let height = |layer: u8| top * f32::from(layer) / 32.0;
        let range = |layer: u8| {
            let below = self
                .cones
                .iter()
                .take_while(|cone| heights(cone).y < height(layer));
            let begun = self
                .cones
                .partition_point(|cone| heights(cone).x <= height(layer + 1));
            Vec4::new(below.count() as f32, begun as f32 - 1.0, 0.0, 0.0)
        };
        (0..32).map(range).collect()
    }

    /// Each cone's base, its axis to the other end, and the radius that covers it.
    pub fn rods(&self) -> impl Iterator<Item = (Vec3, Vec3, f32)> {
        (self.cones.iter()).map(|&[from, to]| {
            (
                from.truncate(),
                (to - from).truncate(),
                radius(from).max(radius(to)),
            )
        })
    }
}
