//! How far the fluid draws the cream along in one step, as the control points of a cubic B-spline.
//!
//! Shading shows the second derivative of a displacement, so a bilinear one would leave facets.

use super::plate::{Area, SIDE};
use crate::stable_fluids::{STEP, Velocity};
use glam::{IVec2, UVec2, Vec2, Vec4};

/// The plate's cells to one of the fluid's, and between control points.
pub const PATCH: u32 = 16;
pub const PATCHES: u32 = SIDE / PATCH;
/// Control points this close to the edge stay at zero, so that nothing crosses it.
const BORDER: u32 = 2;
/// In one pass, no control point moves further than this, or this much further than the next.
/// The first keeps the shader's integers in range, and the second keeps cells from folding over.
const MOST_SHIFT: f32 = 14.0;
const MOST_SHEAR: f32 = 0.3 * PATCH as f32;

pub struct Drag {
    /// The first control point that is not zero, and how many there are each way.
    first: UVec2,
    size: UVec2,
    /// In the plate's cells, for each of `repeats` passes.
    shifts: Vec<Vec2>,
    pub repeats: u32,
}

impl Drag {
    /// Places that would move less than `least` cells stay put, and none moves more than `most`.
    pub fn new(velocity: &Velocity, least: f32, most: f32) -> Option<Self> {
        let to_cells = STEP * PATCH as f32;
        let peak = velocity.peak() * to_cells;
        if peak <= least {
            return None;
        }
        // A harder pull does not yield the whole plate: the cream shears near the finger instead.
        let least = least.max(0.21 * peak);
        let scale = (most / peak).min(1.0);
        let shift = |point: UVec2| {
            let shift = velocity.at_corner(point) * to_cells;
            let over = (1.0 - least * least / shift.length_squared()).max(0.0);
            shift * (over * scale)
        };
        let (mut first, mut last) = (UVec2::MAX, UVec2::ZERO);
        let (inner, slowest) = (BORDER..PATCHES + 1 - BORDER, (least / to_cells).powi(2));
        for y in inner.clone() {
            let moves = |&x: &u32| velocity.at_corner(UVec2::new(x, y)).length_squared() > slowest;
            if let Some(left) = inner.clone().find(moves) {
                let right = inner.clone().rfind(moves).unwrap_or(left);
                (first, last) = (
                    first.min(UVec2::new(left, y)),
                    last.max(UVec2::new(right, y)),
                );
            }
        }
        let size = last.checked_sub(first)? + 1;
        let shifts = points(first, size).map(shift).collect();
        let mut drag = Self {
            first,
            size,
            shifts,
            repeats: 1,
        };
        let strain = points(first - 1, size + 1).map(|point| {
            let [here, right, below] =
                [IVec2::ZERO, IVec2::X, IVec2::Y].map(|step| drag.at(point.as_ivec2() + step));
            let shear = (right - here).abs().max((below - here).abs());
            (shear / MOST_SHEAR)
                .max(here.abs() / MOST_SHIFT)
                .max_element()
        });
        drag.repeats = strain.fold(1.0, f32::max).ceil() as u32;
        for shift in &mut drag.shifts {
            *shift /= drag.repeats as f32;
        }
        Some(drag)
    }

    fn at(&self, point: IVec2) -> Vec2 {
        let inside = (point - self.first.as_ivec2()).as_uvec2();
        if inside.cmplt(self.size).all() {
            self.shifts[(inside.y * self.size.x + inside.x) as usize]
        } else {
            Vec2::ZERO
        }
    }

    /// Roughly how far the cream at `cell` moves in the whole step.
    pub fn near(&self, cell: Vec2) -> Vec2 {
        let corner = cell / PATCH as f32;
        let share = corner.fract();
        let row = |y| {
            let left = corner.as_ivec2() + IVec2::new(0, y);
            self.at(left).lerp(self.at(left + IVec2::X), share.x)
        };
        row(0).lerp(row(1), share.y) * self.repeats as f32
    }

    pub fn area(&self) -> Area {
        Area {
            start: (self.first - 2) * PATCH,
            end: (self.first + self.size + 1) * PATCH,
        }
    }

    /// Two patches before the area, where [`Self::table`] starts.
    pub fn table_origin(&self) -> IVec2 {
        self.first.as_ivec2() - 4
    }

    /// Texels of four control points in a row, so that a patch takes four reads and not sixteen.
    /// Each patch has two side by side: its x shifts along x, and its y shifts along y.
    pub fn table(&self) -> (UVec2, Vec<[Vec4; 2]>) {
        let size = self.size + 8;
        let mut texels = vec![[Vec4::ZERO; 2]; size.element_product() as usize];
        let width = size.x as usize;
        for (y, row) in self.shifts.chunks(self.size.x as usize).enumerate() {
            for (x, shift) in row.iter().enumerate() {
                // A point is the first of the four for the patch after it, and so on backwards.
                let own = (y + 4) * width + x + 4;
                for lane in 0..4 {
                    texels[own + 1 - lane][0][lane] = shift.x;
                    texels[own + width - lane * width][1][lane] = shift.y;
                }
            }
        }
        (size * UVec2::new(2, 1), texels)
    }
}

fn points(first: UVec2, size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| first + UVec2::new(x, y)))
}
