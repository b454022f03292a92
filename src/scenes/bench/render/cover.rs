//! Divides the picture into rectangles that may show glassware, which are traced, and rectangles
//! that show only the room. No two overlap, so each pixel pays once.

use super::Room;
use super::airborne::Airborne;
use super::objects::Object;
use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// The height of a row of rectangles. It and their edges are even, as GPUs shade 2x2 pixels.
pub const BAND: u32 = 16;
/// Samples reach this far from a pixel's centre.
const MARGIN: f32 = 0.6;
/// In millimetres. What is nearer to the eye's plane than this is far outside the picture.
const NEAR: f32 = 0.5;
const SIDES: usize = 24;

/// Runs of columns, from left to right.
#[derive(Clone, Default)]
pub struct Band {
    pub traced: Vec<Range<u32>>,
    /// The parts of those that may show glassware itself, and not only its image in the table.
    pub direct: Vec<Range<u32>>,
    pub is_above_table: bool,
}

pub struct Cover {
    size: UVec2,
    /// To pixels and distance in front of the eye, as x, y and z before division by z.
    pixel_from_world: Affine3A,
    /// The least and greatest x, in each band, of the shape being added.
    shape: Vec<Vec2>,
    bands: Vec<Band>,
}

impl Cover {
    pub fn new(size: UVec2, pixel_from_world: Affine3A) -> Self {
        let bands = size.y.div_ceil(BAND) as usize;
        Self {
            size,
            pixel_from_world,
            shape: vec![Vec2::new(f32::MAX, f32::MIN); bands],
            bands: vec![Band::default(); bands],
        }
    }

    /// Marks the bands above a table that runs from `back` to `front` and `half_width` to each side.
    fn add_table(&mut self, back: f32, front: f32, half_width: f32) {
        let corners = [(-1.0, back), (1.0, back), (1.0, front), (-1.0, front)].map(|(side, z)| {
            self.pixel_from_world
                .transform_point3(Vec3::new(side * half_width, 0.0, z))
        });
        for index in 0..4 {
            self.add_edge(corners[index], corners[(index + 1) % 4]);
        }
        let first = self.shape.iter().position(|reach| reach.x <= reach.y);
        for band in &mut self.bands[..first.unwrap_or(0)] {
            band.is_above_table = true;
        }
        self.shape.fill(Vec2::new(f32::MAX, f32::MIN));
    }

    /// Adds a rod with round ends, and its image in the table.
    fn add_rod(&mut self, base: Vec3, axis: Vec3, radius: f32) {
        let (direction, length) = axis.normalize_and_length();
        let turn = Quat::from_rotation_arc(Vec3::Y, if length > 0.0 { direction } else { Vec3::Y });
        let rings = [-radius, length + radius].map(|height| Vec2::new(radius, height));
        self.add_lathe(&rings, Affine3A::from_rotation_translation(turn, base), 4);
    }

    /// Adds the solid that these radii and heights sweep out, and its image in the table.
    fn add_lathe(&mut self, rings: &[Vec2], world_from_lathe: Affine3A, sides: usize) {
        let outside = 1.0 / (PI / sides as f32).cos();
        let round: Vec<_> = (0..sides)
            .map(|side| outside * Vec2::from_angle(TAU * side as f32 / sides as f32))
            .collect();
        for mirror in [1.0, -1.0] {
            let flip = Affine3A::from_scale(Vec3::new(1.0, mirror, 1.0));
            let transform = self.pixel_from_world * flip * world_from_lathe;
            let points: Vec<_> = (rings.iter())
                .flat_map(|ring| {
                    round
                        .iter()
                        .map(|at| Vec3::new(ring.x * at.x, ring.y, ring.x * at.y))
                })
                .map(|point| transform.transform_point3(point))
                .collect();
            for (index, &point) in points.iter().enumerate() {
                self.add_edge(point, points[index - index % sides + (index + 1) % sides]);
                if let Some(&above) = points.get(index + sides) {
                    self.add_edge(point, above);
                }
            }
            for (reach, band) in self.shape.iter_mut().zip(&mut self.bands) {
                let [left, right] = (*reach + Vec2::new(-MARGIN, MARGIN))
                    .to_array()
                    .map(|x| x.clamp(0.0, self.size.x as f32) / 2.0);
                if left < right {
                    let span = 2 * left.floor() as u32..2 * right.ceil() as u32;
                    band.direct.extend((mirror > 0.0).then(|| span.clone()));
                    band.traced.push(span);
                }
                *reach = Vec2::new(f32::MAX, f32::MIN);
            }
        }
    }

    fn add_edge(&mut self, a: Vec3, b: Vec3) {
        if a.z < NEAR && b.z < NEAR {
            return;
        }
        let project = |end: Vec3, other: Vec3| {
            let behind = if end.z < NEAR {
                (NEAR - end.z) / (other.z - end.z)
            } else {
                0.0
            };
            let point = end.lerp(other, behind);
            point.xy() / point.z
        };
        let (a, b) = (project(a, b), project(b, a));
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        let height = BAND as f32;
        let first = ((top.y - MARGIN) / height) as usize;
        let end = (((bottom.y + MARGIN) / height).ceil() as usize).min(self.shape.len());
        let per_row = 1.0 / (bottom.y - top.y).max(1e-6);
        for band in first..end {
            let rows = Vec2::new(-MARGIN, height + MARGIN) + band as f32 * height;
            let xs = top.x
                + (bottom.x - top.x) * ((rows - top.y) * per_row).clamp(Vec2::ZERO, Vec2::ONE);
            let reach = &mut self.shape[band];
            *reach = Vec2::new(reach.x.min(xs.min_element()), reach.y.max(xs.max_element()));
        }
    }

    pub fn bands(mut self, room: &Room, objects: &[Object], airborne: &Airborne) -> Vec<Band> {
        self.add_table(room.extent.x, room.extent.y, room.extent.z);
        for object in objects {
            if let Some(figure) = object.figure() {
                self.add_lathe(figure.hull(), object.world_from_object(), SIDES);
            }
        }
        for (base, axis, radius) in airborne.rods() {
            self.add_rod(base, axis, radius);
        }
        for spans in self
            .bands
            .iter_mut()
            .flat_map(|band| [&mut band.traced, &mut band.direct])
        {
            spans.sort_unstable_by_key(|span| span.start);
            spans.dedup_by(|next, span| {
                let joins = next.start <= span.end;
                if joins {
                    span.end = span.end.max(next.end);
                }
                joins
            });
        }
        self.bands
    }
}
