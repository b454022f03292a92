//! Screen-space binning: finds what each part of the picture may show, so that only glassware and its image in the table
//! are traced.

use super::airborne::Airborne;
use super::light::Set;
use super::objects::{HELD, Item, STREAM};
use super::tables::{CELL_HEIGHT, CELL_WIDTH, Camera, Room};
use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::{PI, TAU};

/// Samples reach this far from a pixel's centre.
const MARGIN: f32 = 0.6;
/// In millimetres. What is nearer to the eye's plane than this is far outside the picture.
const NEAR: f32 = 0.5;
const SIDES: usize = 24;

/// Where rays come down more steeply than this sine, the varnish mirrors under 15% of their light.
const STEEP: f32 = 0.35;

/// What a cell may show. A row of cells is a band.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub content: Content,
    /// A bit for each standing object there.
    pub candidates: Set,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    AboveTable,
    Room,
    /// Glassware, only as a faint image in the table.
    Faint,
    Glassware,
}

pub struct Bins {
    size: UVec2,
    /// To pixels and distance in front of the eye, as x, y and z before division by z.
    pixel_from_world: Affine3A,
    /// The least and greatest x, in each band, of the shape being added.
    shape: Vec<Vec2>,
    /// The first band of those in which images in the table are faint.
    faint: usize,
    /// The objects whose images there may be drawn as faint ones.
    plain: Set,
    cells: Vec<Vec<Cell>>,
}

impl Bins {
    /// It tells apart the faint images of the `plain` objects.
    pub fn new(size: UVec2, camera: &Camera, plain: Set) -> Self {
        let bands = size.y.div_ceil(CELL_HEIGHT) as usize;
        let is_steep = |band: usize| {
            let top_left = camera.corner + (band as u32 * CELL_HEIGHT) as f32 * camera.down;
            top_left.normalize().y < -STEEP
        };
        let bare = Cell {
            content: Content::Room,
            candidates: 0,
        };
        Self {
            size,
            pixel_from_world: camera.pixel_from_world(),
            shape: vec![Vec2::new(f32::MAX, f32::MIN); bands],
            faint: (0..bands)
                .rfind(|&band| !is_steep(band))
                .map_or(0, |band| band + 1),
            plain,
            cells: vec![vec![bare; size.x.div_ceil(CELL_WIDTH) as usize]; bands],
        }
    }

    /// The cells of each band.
    pub fn cells(mut self, room: &Room, items: &[Item], airborne: &Airborne) -> Vec<Vec<Cell>> {
        self.add_table(room.back, room.front, room.half_width);
        for (index, item) in items.iter().enumerate() {
            if let Some(shape) = item.shape {
                self.add_lathe(&shape.hull(), item.world_from_object(), SIDES, index);
            }
        }
        for (base, axis, radius) in airborne.cylinders() {
            let (direction, length) = axis.normalize_and_length();
            let turn =
                Quat::from_rotation_arc(Vec3::Y, if length > 0.0 { direction } else { Vec3::Y });
            let rings = [-radius, length + radius].map(|height| Vec2::new(radius, height));
            let pose = Affine3A::from_rotation_translation(turn, base);
            self.add_lathe(&rings, pose, 4, STREAM);
        }
        self.cells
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
        for cell in self.cells[..first.unwrap_or(0)].iter_mut().flatten() {
            cell.content = Content::AboveTable;
        }
        self.shape.fill(Vec2::new(f32::MAX, f32::MIN));
    }

    /// Adds the solid that these radii and heights sweep out, and its image in the table.
    fn add_lathe(
        &mut self,
        rings: &[Vec2],
        world_from_lathe: Affine3A,
        sides: usize,
        object: usize,
    ) {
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
            for (band, (reach, cells)) in self.shape.iter_mut().zip(&mut self.cells).enumerate() {
                let is_faint = mirror < 0.0 && band >= self.faint && self.plain >> object & 1 == 1;
                let content = if is_faint {
                    Content::Faint
                } else {
                    Content::Glassware
                };
                let [left, right] = [reach.x - MARGIN, reach.y + MARGIN]
                    .map(|x| x.min(self.size.x as f32) / CELL_WIDTH as f32);
                for cell in cells
                    .get_mut(left as usize..right.ceil() as usize)
                    .unwrap_or_default()
                {
                    // The held vessel and the stream have no bit, since every ray looks for them.
                    cell.candidates |= 1 << object & ((1 << HELD) - 1);
                    cell.content = cell.content.max(content);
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
        let height = CELL_HEIGHT as f32;
        let first = ((top.y - MARGIN) / height) as usize;
        let end = (((bottom.y + MARGIN) / height).ceil() as usize).min(self.shape.len());
        let per_row = 1.0 / (bottom.y - top.y).max(1e-6);
        for (band, reach) in self.shape[..end].iter_mut().enumerate().skip(first) {
            let rows = Vec2::new(-MARGIN, height + MARGIN) + band as f32 * height;
            let xs = top.x
                + (bottom.x - top.x) * ((rows - top.y) * per_row).clamp(Vec2::ZERO, Vec2::ONE);
            *reach = Vec2::new(reach.x.min(xs.min_element()), reach.y.max(xs.max_element()));
        }
    }
}
