//! Velocity on a staggered grid (Harlow and Welch 1965): each part lies on the faces it crosses.

use super::{Grid, STEP, Sweep};
use glam::{UVec2, Vec2};

/// In cells a second.
#[derive(Clone, Debug, PartialEq)]
pub struct Velocity {
    /// Rightwards through each cell's left face. It has one more column than there are cells.
    pub x: Grid,
    /// Downwards through each cell's top face. It has one more row than there are cells.
    pub y: Grid,
}

impl Velocity {
    pub fn new(cells: UVec2) -> Self {
        Self {
            x: Grid::new(cells + UVec2::X, Vec2::new(0.0, 0.5)),
            y: Grid::new(cells + UVec2::Y, Vec2::new(0.5, 0.0)),
        }
    }

    #[inline(always)]
    pub fn at(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.x.at(point), self.y.at(point))
    }

    /// As [`Self::at`] but quicker, where four cells meet.
    #[inline(always)]
    pub fn at_corner(&self, corner: UVec2) -> Vec2 {
        let width = self.y.size().x as usize;
        let top = corner.y as usize * width + corner.x as usize;
        let (left, x, y) = (top + corner.y as usize, &self.x.values, &self.y.values);
        0.5 * Vec2::new(x[left - width - 1] + x[left], y[top - 1] + y[top])
    }

    /// The greatest speed through any face.
    pub fn peak(&self) -> f32 {
        self.x.peak().max(self.y.peak())
    }

    /// Fills `after` with `before` as one step of this flow leaves it, by looking upstream.
    pub fn carry(&self, before: &Grid, after: &mut Grid) {
        after.update(|point, _| before.at(point - self.at(point) * STEP));
    }

    /// As [`Self::carry`], but each face already knows one part of its own velocity.
    pub(super) fn carry_itself(&mut self, spare: &mut Self) {
        spare.x.values.copy_from_slice(&self.x.values);
        spare.y.values.copy_from_slice(&self.y.values);
        let Self { x, y } = spare;
        (self.x).update(|point, own| x.at(point - Vec2::new(own, y.at(point)) * STEP));
        (self.y).update(|point, own| y.at(point - Vec2::new(x.at(point), own) * STEP));
    }

    pub(super) fn scale(&mut self, factor: f32) {
        self.x.scale(factor);
        self.y.scale(factor);
    }

    pub(super) fn brush(&mut self, sweep: &Sweep, radius: f32, grip: f32) {
        let finger = (sweep.to - sweep.from) / STEP;
        self.x.brush(sweep, radius, grip, finger.x);
        self.y.brush(sweep, radius, grip, finger.y);
    }

    pub(super) fn close_walls(&mut self) {
        let width = self.y.size().x as usize;
        for row in self.x.values.chunks_exact_mut(width + 1) {
            (row[0], row[width]) = (0.0, 0.0);
        }
        let floor = self.y.values.len() - width;
        self.y.values[..width].fill(0.0);
        self.y.values[floor..].fill(0.0);
    }
}
