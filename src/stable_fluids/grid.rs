//! One number at each point of a lattice.

use super::Sweep;
use glam::{UVec2, Vec2, Vec4};

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Row by row from the top.
    pub values: Vec<f32>,
    size: UVec2,
    /// Where the first value lies. The others follow a cell apart.
    origin: Vec2,
}

impl Grid {
    /// Zero at the centre of every cell.
    pub fn centred(cells: UVec2) -> Self {
        Self::new(cells, Vec2::splat(0.5))
    }

    pub(super) fn new(size: UVec2, origin: Vec2) -> Self {
        assert!(size.min_element() >= 2, "a grid is at least 2 by 2");
        Self {
            values: vec![0.0; size.element_product() as usize],
            size,
            origin,
        }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Bilinear, and constant beyond the edge.
    #[inline(always)]
    pub fn at(&self, point: Vec2) -> f32 {
        let (column, right) = split(point.x - self.origin.x, self.size.x);
        let (row, down) = split(point.y - self.origin.y, self.size.y);
        let width = self.size.x as usize;
        let block = &self.values[row * width + column..][..width + 2];
        let top = block[0] + (block[1] - block[0]) * right;
        let bottom = block[width] + (block[width + 1] - block[width]) * right;
        top + (bottom - top) * down
    }

    /// Replaces each value with a function of its place and itself.
    pub fn update(&mut self, new_value: impl FnMut(Vec2, f32) -> f32) {
        self.update_within(UVec2::ZERO, self.size, new_value);
    }

    /// Draws the values along a sweep towards `target`: by `share` on its path, and by nothing at
    /// `radius` from it.
    pub fn brush(&mut self, sweep: &Sweep, radius: f32, share: f32, target: f32) {
        let first = sweep.from.min(sweep.to) - radius - self.origin;
        let last = sweep.from.max(sweep.to) + radius - self.origin;
        let end = (last + 1.0).as_uvec2().min(self.size);
        self.update_within(first.as_uvec2(), end, |point, value| {
            let inside = (1.0 - sweep.distance_squared(point) / (radius * radius)).max(0.0);
            value + (target - value) * share * inside * inside
        });
    }

    #[inline(always)]
    fn update_within(&mut self, first: UVec2, end: UVec2, mut new: impl FnMut(Vec2, f32) -> f32) {
        for y in first.y..end.y {
            for x in first.x..end.x {
                let value = &mut self.values[(y * self.size.x + x) as usize];
                *value = new(self.origin + Vec2::new(x as f32, y as f32), *value);
            }
        }
    }

    pub fn scale(&mut self, factor: f32) {
        for value in &mut self.values {
            *value *= factor;
        }
    }

    /// The largest magnitude.
    pub fn peak(&self) -> f32 {
        // Magnitudes order as their bits do, and wasm compares integers much faster.
        let bits = self.values.iter().map(|value| value.abs().to_bits());
        f32::from_bits(bits.fold(0, u32::max))
    }

    /// Implicit diffusion by `spread`, which is diffusivity times time, one axis after the other.
    /// Each solve is a first-order filter run forwards and back, so any spread costs the same.
    pub fn diffuse(&mut self, spread: f32) {
        // One round would spread a point into a diamond; two half rounds are nearly round.
        let half = 0.5 * spread;
        let kept = 2.0 * half / (1.0 + 2.0 * half + (1.0 + 4.0 * half).sqrt());
        let width = self.size.x as usize;
        for _ in 0..2 {
            for row in self.values.chunks_exact_mut(width) {
                let mut carried = row[0];
                let mut smooth = |value: &mut f32| {
                    carried = carried * kept + *value * (1.0 - kept);
                    *value = carried;
                };
                row.iter_mut().for_each(&mut smooth);
                row.iter_mut().rev().for_each(&mut smooth);
            }
            (self.values.chunks_exact_mut(width)).reduce(|last, row| draw_towards(row, last, kept));
            (self.values.rchunks_exact_mut(width))
                .reduce(|last, row| draw_towards(row, last, kept));
        }
    }
}

/// Moves `row` by `share` of the way to `goal`, four values at a time.
fn draw_towards<'a>(row: &'a mut [f32], goal: &[f32], share: f32) -> &'a mut [f32] {
    let ((fours, rest), (goal_fours, goal_rest)) = (row.as_chunks_mut(), goal.as_chunks());
    for (four, goal) in fours.iter_mut().zip(goal_fours) {
        let values = Vec4::from_array(*four);
        *four = (values + (Vec4::from_array(*goal) - values) * share).to_array();
    }
    for (value, goal) in rest.iter_mut().zip(goal_rest) {
        *value += (goal - *value) * share;
    }
    row
}

/// The lattice point before `coordinate`, of `count`, and the share of the way to the next.
#[inline(always)]
fn split(coordinate: f32, count: u32) -> (usize, f32) {
    let index = coordinate as i32;
    if coordinate < 0.0 {
        (0, 0.0)
    } else if index > count as i32 - 2 {
        (count as usize - 2, 1.0)
    } else {
        (index as usize, coordinate - index as f32)
    }
}
