//! How far the fluid draws the cream along in one step, as the control points of a cubic B-spline.
//!
//! Shading shows the second derivative of a displacement, so a bilinear one would leave facets.

use super::plate::{Area, SIDE};
use crate::stable_fluids::{STEP, Velocity};
use glam::{IVec2, IVec4, UVec2, Vec2, Vec2Swizzles, Vec4};
use std::array::from_fn;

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

    /// A control point moves the cream for two patches each way.
    pub fn area(&self) -> Area {
        let reached = |(point, _): (UVec2, _)| {
            let cell = (point * PATCH).as_vec2();
            Area::around(cell, cell, (2 * PATCH) as f32)
        };
        (points(self.first, self.size).zip(&self.shifts))
            .filter(|(_, shift)| **shift != Vec2::ZERO)
            .map(reached)
            .fold(Area::NONE, Area::union)
    }

    /// The patch before the area, where [`Self::table`] starts.
    pub fn table_origin(&self) -> IVec2 {
        self.first.as_ivec2() - 3
    }

    /// The spline across each pass's axis is summed here, once for a row of cells and not for each cell.
    /// A texel is the four control points that are left for one patch of a row.
    /// Those of the pass along x and of the pass along y lie side by side.
    pub fn table(&self) -> (UVec2, Vec<[IVec4; 2]>) {
        let (origin, patches) = (self.table_origin(), self.size.max_element() + 5);
        let weights: [Vec4; PATCH as usize] = from_fn(|step| spline(step as i32).as_vec4() / 9.0);
        let mut texels = vec![[IVec4::ZERO; 2]; (patches * patches * PATCH) as usize];
        for (axis, along) in IVec2::AXES.into_iter().enumerate() {
            let across = along.yx();
            for place in points(UVec2::ZERO, UVec2::splat(patches)) {
                let patch = origin + along * place.x as i32 + across * place.y as i32;
                let rows = [-1, 0, 1, 2].map(|row| {
                    Vec4::from(
                        [-1, 0, 1, 2].map(|at| self.at(patch + along * at + across * row)[axis]),
                    )
                });
                if rows == [Vec4::ZERO; 4] {
                    continue;
                }
                let column = texels[(place.y * PATCH * patches + place.x) as usize..].iter_mut();
                for (texel, weights) in column.step_by(patches as usize).zip(weights) {
                    // Each row is rounded alone, which gives the same number whichever patch reads it.
                    texel[axis] = (0..4)
                        .map(|row| (rows[row] * weights[row]).as_ivec4())
                        .sum();
                }
            }
        }
        (patches * UVec2::new(2, PATCH), texels)
    }
}

/// A cubic B-spline's weights at `step` sixteenths of the way, times 6 x 16³. A ninth of them takes
/// out their six and that of the shader's own, and leaves a power of two.
fn spline(step: i32) -> IVec4 {
    let [rest, step] = [PATCH as i32 - step, step];
    let middle = |near: i32| 3 * near.pow(3) - 96 * near * near + 16384;
    IVec4::new(rest.pow(3), middle(step), middle(rest), step.pow(3))
}

fn points(first: UVec2, size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| first + UVec2::new(x, y)))
}
