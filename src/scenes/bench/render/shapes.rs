//! The vessels' profiles as the stacks of quadric slabs that `lathe.wgsl` intersects.

use crate::gpu::{Format, Gpu, Texture};
use crate::liquid::{MM, Profile, Segment};
use crate::scenes::bench::glassware::{Glass, Holder, Shape, WALL, glassware};
use glam::{DVec2, DVec3, UVec2, Vec2};
use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::LazyLock;

pub const SLABS: usize = 16;
/// Two rows for each figure, its outside and its inside, and two for none.
pub const SIZE: UVec2 = UVec2::new(2 * SLABS as u32, 2 * Figure::NONE as u32 + 2);
/// Where each stack has its tallest slab, from which a search starts.
pub const FIRST_SLAB: usize = 6;
/// Heights are stored in 15 bits, as (y + 8 mm) times this.
pub const STEPS_PER_MM: f64 = 320.0;
/// Two heights under a set bit are always a normal float, as long as neither passes this.
const HIGHEST: u32 = 0x7e00;

/// What stands at a place or is held. The shader knows that the first three have a holder.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    TubeInRing,
    Cylinder,
    Ring,
    Tube,
    Beaker,
    Flask,
}

/// A holder's outside: its radius, its height, and the radius of its top edge.
type Puck = [f64; 3];

impl Figure {
    /// The number after the last figure's, whose rows of slabs are empty.
    pub const NONE: u8 = Self::ALL.len() as u8;

    pub const ALL: [Self; 6] = [
        Self::TubeInRing,
        Self::Cylinder,
        Self::Ring,
        Self::Tube,
        Self::Beaker,
        Self::Flask,
    ];

    pub fn of(glass: &Glass, held: bool) -> Self {
        match glass.shape {
            Shape::Tube if held => Self::Tube,
            Shape::Tube => Self::TubeInRing,
            Shape::Cylinder => Self::Cylinder,
            Shape::Beaker => Self::Beaker,
            Shape::Flask => Self::Flask,
        }
    }

    fn glass(self) -> Option<&'static Glass> {
        (glassware().iter()).find(|glass| {
            [true, false]
                .iter()
                .any(|&held| Self::of(glass, held) == self)
        })
    }

    pub fn holder(self) -> Option<Holder> {
        match self {
            Self::TubeInRing | Self::Ring => Some(Holder::Ring),
            Self::Cylinder => Some(Holder::Foot),
            _ => None,
        }
    }

    /// The radius and height of a cylinder round it, in millimetres.
    pub fn size(self) -> Vec2 {
        self.hull()
            .iter()
            .fold(Vec2::ZERO, |size, &ring| size.max(ring))
            + Vec2::X * 0.05
    }

    /// The radius and height, in millimetres, of rings on its outside from the bottom up.
    /// The cones between them cut into it by a tenth of a millimetre at most.
    pub fn hull(self) -> &'static [Vec2] {
        static HULLS: LazyLock<[Vec<Vec2>; 6]> = LazyLock::new(|| Figure::ALL.map(Figure::rings));
        &HULLS[self as usize]
    }

    fn rings(self) -> Vec<Vec2> {
        let mut rings = Vec::new();
        for slab in self.outside() {
            let [low, high] = slab.heights;
            // A round bottom turns fastest, for its height, where it starts.
            let steps = if slab.curvature != 0.0 && high - low > 4.0 {
                6
            } else {
                1
            };
            rings.extend((0..=steps).map(|step| {
                let y = low + (high - low) * (f64::from(step) / f64::from(steps)).powi(2);
                DVec2::new(slab.radius_at(y), y).as_vec2()
            }));
        }
        rings.dedup_by(|a, b| a.distance(*b) < 1e-3);
        rings
    }

    fn outside(self) -> Vec<Slab> {
        let mut slabs = Vec::new();
        let mut floor = f64::MIN;
        if let Some(holder) = self.holder() {
            let [radius, top, edge]: Puck = match holder {
                Holder::Ring => [7.6, 2.6, 0.8],
                Holder::Foot => [14.0, 3.0, 1.2],
            };
            let centre = DVec2::new(radius - edge, top - edge);
            slabs.push(Slab::line(
                DVec2::new(radius, -0.05),
                DVec2::new(radius, centre.y),
                0.0,
            ));
            slabs.extend(Slab::arc(centre, edge, [0.0, FRAC_PI_2], 1, 0.0));
            floor = top;
        }
        if let Some(glass) = self.glass() {
            let mut wall = Slab::wall(glass, &glass.outer, 1.0);
            wall[0].heights[0] = wall[0].heights[0].max(floor);
            slabs.extend(wall);
        }
        slabs
    }

    fn inside(self) -> Vec<Slab> {
        (self.glass()).map_or_default(|glass| Slab::wall(glass, &glass.inner, -1.0))
    }
}

/// A piece of a line or an arc. Its outward normal is along `offset + curvature * (r, y)`.
#[derive(Clone, Copy)]
struct Slab {
    heights: [f64; 2],
    /// A point on it.
    through: DVec2,
    offset: DVec2,
    curvature: f64,
    thickness: f64,
}

impl Slab {
    fn line(from: DVec2, to: DVec2, thickness: f64) -> Self {
        Self {
            heights: [from.y, to.y],
            through: from,
            offset: -(to - from).normalize().perp(),
            curvature: 0.0,
            thickness,
        }
    }

    fn arc(
        centre: DVec2,
        radius: f64,
        [from, to]: [f64; 2],
        pieces: u32,
        thickness: f64,
    ) -> Vec<Self> {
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
                thickness,
            })
            .collect()
    }

    /// One face of the glass, up to the top of the rim. `side` is 1 outside and -1 inside.
    fn wall(glass: &Glass, profile: &Profile, side: f64) -> Vec<Self> {
        let thickness = WALL / MM;
        let mut slabs = Vec::new();
        for segment in profile.segments() {
            match *segment {
                Segment::Line { from, to } if to.y > from.y + 1e-9 => {
                    slabs.push(Self::line(from / MM, to / MM, thickness));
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
                    let sweep = if centre.x == 0.0 {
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
                        thickness,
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
            thickness / 2.0,
            [from, FRAC_PI_2],
            pieces,
            thickness,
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

    /// The heights, and the quadratic that matches the radius squared at both and between them.
    fn quadric(&self) -> [u32; 4] {
        let codes = self.heights.map(|y| ((y + 8.0) * STEPS_PER_MM).round());
        let [low, high] = codes.map(|code| code / STEPS_PER_MM - 8.0);
        let [a, middle, end] = [low, (low + high) / 2.0, high].map(|y| self.radius_at(y).powi(2));
        let height = high - low;
        let c = 2.0 * (a - 2.0 * middle + end) / (height * height);
        let b = (end - a) / height - c * height;
        texel(codes.map(|code| code as u32), DVec3::new(a, b, c))
    }

    fn normal(&self) -> [u32; 4] {
        [self.offset.x, self.offset.y, self.curvature, self.thickness].map(|x| (x as f32).to_bits())
    }
}

fn texel([low, high]: [u32; 2], quadratic: DVec3) -> [u32; 4] {
    let [a, b, c] = quadratic.as_vec3().to_array().map(f32::to_bits);
    [1 << 30 | high << 15 | low, a, b, c]
}

/// One surface's quadrics and then their normals, with empty slabs below and above.
fn row(slabs: &[Slab]) -> [[u32; 4]; 2 * SLABS] {
    let mut row = [[0; 4]; 2 * SLABS];
    let height = |index: &usize| (slabs[*index].heights[1] - slabs[*index].heights[0]) as u32;
    let empty = DVec3::new(-100.0, 0.0, 0.0);
    let Some(tallest) = (0..slabs.len()).max_by_key(height) else {
        row[..SLABS].fill(texel([0, HIGHEST], empty));
        row[SLABS..].fill(Slab::line(DVec2::ZERO, DVec2::Y, 0.0).normal());
        return row;
    };
    let (first, last) = (FIRST_SLAB - tallest, FIRST_SLAB - tallest + slabs.len() - 1);
    assert!(first > 0 && last + 1 < SLABS, "a shape has too many slabs");
    for (index, slab) in (first..).zip(slabs) {
        row[index] = slab.quadric();
        row[SLABS + index] = slab.normal();
    }
    for index in (0..first).chain(last + 1..SLABS) {
        let nearest = index.clamp(first, last);
        let heights = match index < first {
            true => [0, row[first][0] & 0x7fff],
            false => [row[last][0] >> 15 & 0x7fff, HIGHEST],
        };
        row[index] = texel(heights, empty);
        row[SLABS + index] = row[SLABS + nearest];
    }
    row
}

pub fn texture(gpu: &Gpu) -> Texture {
    let mut rows = Figure::ALL
        .map(|figure| [row(&figure.outside()), row(&figure.inside())])
        .to_vec();
    rows.push([row(&[]); 2]);
    let texture = Texture::table(gpu, "shapes", SIZE, Format::Rgba32Float);
    texture.write(gpu, UVec2::ZERO, SIZE, rows.as_flattened().as_flattened());
    texture
}
