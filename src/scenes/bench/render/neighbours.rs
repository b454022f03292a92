//! Potentially visible sets: which standing objects a ray may meet after each, by its direction.

use super::objects::{HELD, Item, OBJECTS};
use super::tables::{self, Column};
use crate::gpu::{Format, Gpu, Texture};
use glam::{UVec2, Vec2};
use std::ops::Range;

const SECTORS: usize = tables::SECTORS as usize;

pub fn table(gpu: &Gpu) -> Texture {
    let size = UVec2::new(SECTORS as u32, OBJECTS as u32);
    Texture::table(gpu, "neighbours", size, Format::R32Float)
}

/// The direction along x and z at which a sector starts. `search.wgsl` has the inverse.
fn edge(sector: usize) -> Vec2 {
    let turn = 4.0 * sector as f32 / SECTORS as f32 - 2.0;
    let x = 1.0 - turn.abs();
    Vec2::new(x, (1.0 - x.abs()).copysign(turn)).normalize()
}

/// Writes the rows of `objects`, of which the held vessel and the stream may lie over the others.
pub fn write(gpu: &Gpu, table: &Texture, items: &[Item; OBJECTS], objects: Range<usize>) {
    /// For the rounding of a ray's sector, in radians.
    const SLACK: f32 = 0.01;
    let sectors: [_; SECTORS] = std::array::from_fn(|sector| {
        let (start, end) = (edge(sector), edge(sector + 1));
        (start + end, start.angle_to(end) / 2.0)
    });
    let row = |from: &Column| -> [f32; SECTORS] {
        let mut sets = [0u32; SECTORS];
        for (index, item) in items[..HELD]
            .iter()
            .enumerate()
            .filter(|(_, item)| item.is_there())
        {
            let to = item.object.column;
            let (way, distance) = (to.centre - from.centre).normalize_and_length();
            let reach = ((from.radius + to.radius) / distance).asin();
            for (set, (middle, half_angle)) in sets.iter_mut().zip(sectors) {
                let is_ahead = middle.angle_to(way).abs() < reach + half_angle + SLACK;
                *set |= u32::from(is_ahead || distance <= from.radius + to.radius) << index;
            }
        }
        sets.map(|set| set as f32)
    };
    let rows = Vec::from_iter(
        items[objects.clone()]
            .iter()
            .map(|item| row(&item.object.column)),
    );
    table.write(
        gpu,
        UVec2::Y * objects.start as u32,
        table.size.with_y(rows.len() as u32),
        rows.as_flattened(),
    );
}
