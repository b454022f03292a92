//! The vessels' profiles as the stacks of quadric slabs that `lathe.wgsl` intersects.

use super::objects::OBJECTS;
use super::tables::{self, FAR, Slab};
use crate::gpu::{Format, Gpu, Texture};
use crate::liquid::{MM, Profile, Segment};
use crate::scenes::bench::glassware::{Glass, Holder, Solid, Tier, WALL, all};
use glam::{DVec2, UVec2, Vec2, Vec4};
use std::borrow::Cow;
use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::{LazyLock, OnceLock};

const _: () = assert!((WALL / MM) as f32 == tables::GLASS_THICKNESS);
const SLABS: usize = tables::SLABS as usize;
const FIRST_SLAB: usize = tables::FIRST_SLAB as usize;

/// What stands at a place or is held.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Standing(&'static Glass),
    Held(&'static Glass),
    /// Standing, with this in place of its own holder.
    Jacketed(&'static Glass, Holder),
    /// What a held vessel has left behind.
    Ring(&'static Glass),
    Solid(Solid),
}

impl Shape {
    fn glass(self) -> Option<&'static Glass> {
        match self {
            Self::Standing(glass) | Self::Held(glass) | Self::Jacketed(glass, _) => Some(glass),
            Self::Ring(_) | Self::Solid(_) => None,
        }
    }

    pub fn holder(self) -> Option<Holder> {
        match self {
            Self::Standing(glass) | Self::Ring(glass) => glass.holder,
            Self::Held(glass) => glass.holder.filter(|holder| !holder.stays_on_table()),
            Self::Jacketed(_, jacket) => Some(jacket),
            Self::Solid(_) => None,
        }
    }

    /// All of it that is opaque.
    pub fn tiers(self) -> Vec<Tier> {
        if let Self::Solid(solid) = self {
            return solid.tiers();
        }
        let tier = |holder: Holder| {
            let [radius, top, edge] = [holder.radius, holder.height, holder.edge].map(f64::from);
            Tier { radius, top, edge }
        };
        Vec::from_iter(self.holder().map(tier))
    }

    /// The radius and height of a cylinder round it, in millimetres.
    pub fn size(self) -> Vec2 {
        (self.hull().iter()).fold(Vec2::ZERO, |size, &ring| size.max(ring)) + Vec2::X * 0.05
    }

    /// The radius and height, in millimetres, of rings on its outside from the bottom up.
    /// The cones between them cut into it by about a tenth of a millimetre at most.
    pub fn hull(self) -> Cow<'static, [Vec2]> {
        type Hulls = [OnceLock<Vec<Vec2>>; 3];
        static HULLS: LazyLock<Vec<Hulls>> = LazyLock::new(|| vec![Hulls::default(); all().len()]);
        let (glass, form) = match self {
            Self::Standing(glass) => (glass, 0),
            Self::Held(glass) => (glass, 1),
            Self::Ring(glass) => (glass, 2),
            Self::Jacketed(..) | Self::Solid(_) => return self.rings().into(),
        };
        HULLS[glass.index()][form]
            .get_or_init(|| self.rings())
            .into()
    }

    fn rings(self) -> Vec<Vec2> {
        let mut rings = Vec::new();
        for piece in self.outside() {
            let [low, high] = piece.heights;
            // A round bottom turns fastest, for its height, where it starts.
            let steps = match piece.curvature {
                ..=0.0 => 1,
                _ if high - low > 4.0 => 6,
                ..0.25 => 2,
                _ => 1,
            };
            rings.extend((0..=steps).map(|step| {
                let y = low + (high - low) * (f64::from(step) / f64::from(steps)).powi(2);
                DVec2::new(piece.radius_at(y), y).as_vec2()
            }));
        }
        rings.dedup_by(|a, b| a.distance(*b) < 1e-3);
        rings
    }

    fn outside(self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut floor = f64::MIN;
        for Tier { radius, top, edge } in self.tiers() {
            let centre = DVec2::new(radius - edge, top - edge);
            pieces.push(Piece::line(
                DVec2::new(radius, floor.max(-0.05)),
                DVec2::new(radius, centre.y),
            ));
            pieces.extend(Piece::arc(centre, edge, [0.0, FRAC_PI_2], 1));
            floor = top;
        }
        if let Some(glass) = self.glass() {
            let mut wall = Piece::wall(glass, &glass.outer, 1.0);
            wall.retain(|piece| piece.heights[1] > floor);
            wall[0].heights[0] = wall[0].heights[0].max(floor);
            pieces.extend(wall);
        }
        pieces
    }

    fn inside(self) -> Vec<Piece> {
        (self.glass()).map_or_default(|glass| Piece::wall(glass, &glass.inner, -1.0))
    }
}

/// A piece of a line or an arc. Its outward normal is along `offset + curvature * (r, y)`.
#[derive(Clone, Copy)]
struct Piece {
    heights: [f64; 2],
    /// A point on it.
    through: DVec2,
    offset: DVec2,
    curvature: f64,
}

impl Piece {
    fn line(from: DVec2, to: DVec2) -> Self {
        Self {
            heights: [from.y, to.y],
            through: from,
            offset: -(to - from).normalize().perp(),
            curvature: 0.0,
        }
    }

    fn arc(centre: DVec2, radius: f64, [from, to]: [f64; 2], pieces: u32) -> Vec<Self> {
        let point = |piece: u32| {
            centre
                + radius
                    * DVec2::from_angle(from + (to - from) * f64::from(piece) / f64::from(pieces))
        };
        let curvature = (to - from).signum() / radius;
        (0..pieces)
            .map(|piece| Self {
                heights: [point(piece).y, point(piece + 1).y],
                through: point(piece),
                offset: -curvature * centre,
                curvature,
            })
            .collect()
    }

    /// One face of the glass, up to the top of the rim. `side` is 1 outside and -1 inside.
    fn wall(glass: &Glass, profile: &Profile, side: f64) -> Vec<Self> {
        let mut slabs = Vec::new();
        for segment in profile.segments() {
            match *segment {
                Segment::Line { from, to } if to.y > from.y + 1e-9 => {
                    slabs.push(Self::line(from / MM, to / MM));
                }
                // A flat bottom is the step from the empty slab beneath it.
                Segment::Line { .. } => {}
                Segment::Arc {
                    centre,
                    radius,
                    from_angle,
                    to_angle,
                } => {
                    // An arc round the axis is a sphere, which one quadric fits exactly.
                    let sweep = if centre.x.abs() < 1e-3 * MM {
                        0.1
                    } else {
                        to_angle - from_angle
                    };
                    let pieces = (sweep.abs().to_degrees() / 30.5).ceil() as u32;
                    slabs.extend(Self::arc(
                        centre / MM,
                        radius / MM,
                        [from_angle, to_angle],
                        pieces,
                    ));
                }
            }
        }
        let centre = (glass.outer.rim() + glass.inner.rim()) / (2.0 * MM);
        let from = (profile.rim() / MM - centre).to_angle();
        let from = if side > 0.0 {
            from
        } else {
            from.rem_euclid(2.0 * PI)
        };
        let pieces = if side > 0.0 { 3 } else { 1 };
        slabs.extend(Self::arc(
            centre,
            WALL / MM / 2.0,
            [from, FRAC_PI_2],
            pieces,
        ));
        slabs
    }

    fn radius_at(&self, y: f64) -> f64 {
        if self.curvature == 0.0 {
            return self.through.x - (y - self.through.y) * self.offset.y / self.offset.x;
        }
        let rise = self.offset.y + self.curvature * y;
        ((1.0 - rise * rise).max(0.0).sqrt() - self.offset.x) / self.curvature
    }

    /// With the quadratic that matches its radius squared at both ends and between them.
    fn slab(&self) -> Slab {
        let [low, high] = self.heights;
        let [a, middle, end] = [low, (low + high) / 2.0, high].map(|y| self.radius_at(y).powi(2));
        let height = high - low;
        let c = 2.0 * (a - 2.0 * middle + end) / (height * height);
        Slab {
            heights: DVec2::from(self.heights).as_vec2(),
            constant: a as f32,
            linear: ((end - a) / height - c * height) as f32,
            quadratic: c as f32,
            radial: self.offset.x as f32,
            vertical: self.offset.y as f32,
            curvature: self.curvature as f32,
        }
    }
}

/// One surface, with empty slabs below and above.
fn row(pieces: &[Piece]) -> [Slab; SLABS] {
    let empty = |like: Slab, low: f32, high: f32| Slab {
        heights: Vec2::new(low, high),
        constant: -100.0,
        linear: 0.0,
        quadratic: 0.0,
        ..like
    };
    let height = |index: &usize| (pieces[*index].heights[1] - pieces[*index].heights[0]) as u32;
    if pieces.is_empty() {
        return [empty(Piece::line(DVec2::ZERO, DVec2::Y).slab(), -FAR, FAR); SLABS];
    }
    let leaves_room =
        |&index: &usize| index < FIRST_SLAB && FIRST_SLAB + pieces.len() - index < SLABS;
    let tallest = ((0..pieces.len()).filter(leaves_room).max_by_key(height))
        .expect("a shape has too many slabs");
    let mut slabs = Vec::from_iter(pieces.iter().map(Piece::slab));
    for index in 1..slabs.len() {
        // Rounding must leave no gap for a ray to find.
        slabs[index].heights.x = slabs[index - 1].heights.y;
    }
    let (lowest, highest) = (slabs[0], slabs[slabs.len() - 1]);
    std::array::from_fn(|index| match (index + tallest).checked_sub(FIRST_SLAB) {
        None => empty(lowest, -FAR, lowest.heights.x),
        Some(index) => {
            (slabs.get(index).copied()).unwrap_or(empty(highest, highest.heights.y, FAR))
        }
    })
}

/// The table of slabs, and the shape that each object has in it.
pub struct Shapes {
    pub table: Texture,
    written: [Option<Option<Shape>>; OBJECTS],
}

impl Shapes {
    pub fn new(gpu: &Gpu) -> Self {
        let size = UVec2::new(
            (size_of::<[Slab; SLABS]>() / size_of::<Vec4>()) as u32,
            2 * OBJECTS as u32,
        );
        Self {
            table: Texture::table(gpu, "shapes", size, Format::Rgba32Float),
            written: [None; OBJECTS],
        }
    }

    pub fn set(&mut self, gpu: &Gpu, object: usize, shape: Option<Shape>) {
        if self.written[object].replace(shape) != Some(shape) {
            let rows =
                [Shape::outside, Shape::inside].map(|surface| row(&shape.map_or_default(surface)));
            (self.table).write(
                gpu,
                UVec2::Y * 2 * object as u32,
                self.table.size.with_y(2),
                rows.as_flattened(),
            );
        }
    }
}
