//! A vessel's surface as a renderer reads it: a frame, and a tile of heights and slopes.

use super::meniscus::{SPOKES, spoke_direction, turning};
use super::waves::WaveField;
use super::{Cavity, Fluid, Meniscus};
use glam::{DVec2, DVec3, Vec2, Vec3};

/// Along each spoke, closer together towards the wall.
const SAMPLES: usize = 32;
/// A height field cannot overhang, so its slope angle stops here.
const STEEPEST: f64 = 80f64.to_radians();

/// All in the vessel's own frame.
#[derive(Clone, Debug)]
pub struct Surface {
    /// The middle of the tile, on the level of a flat surface over the same volume.
    pub origin: DVec3,
    pub u: DVec3,
    pub up: DVec3,
    pub v: DVec3,
    /// Along u and v, with a margin round the wetted surface.
    pub half_extents: DVec2,
    /// There is no liquid further along the axis than this, even below the surface.
    pub ceiling: f64,
    /// See [`Meniscus::height`].
    pub meniscus_height: f64,
    /// From the meniscus's middle to the tile's, along u.
    offset: f32,
    radii: Vec2,
    /// How much further the surface may climb beyond the contact line.
    overrun: f32,
    spokes: Vec<SpokeTable>,
    pub(super) waves: Option<WaveField>,
}

#[derive(Clone, Debug)]
struct SpokeTable {
    /// One over the reach, and its derivative by angle.
    gauge: Vec2,
    /// Height, and its derivatives by the share of the reach and by angle.
    samples: [Vec3; SAMPLES + 1],
}

impl Surface {
    /// The surface at rest over the volume that a flat one at `level` covers.
    pub fn at_rest(cavity: &Cavity, level: f64, fluid: &Fluid, gravity: f64) -> Self {
        let meniscus = Meniscus::solve(cavity, level, fluid, gravity);
        let length = fluid.capillary_length(gravity);
        let (mut low, mut high) = (DVec2::ZERO, DVec2::ZERO);
        for (index, spoke) in meniscus.spokes.iter().enumerate() {
            let end = spoke_direction(index) * meniscus.radii * spoke.reach.max(spoke.flat_reach);
            (low, high) = (low.min(end), high.max(end));
        }
        let offset = low.x.midpoint(high.x);
        Self {
            origin: meniscus.centre + cavity.basis.x_axis * offset,
            u: cavity.basis.x_axis,
            up: cavity.up(),
            v: cavity.basis.z_axis,
            half_extents: DVec2::new(high.x - offset, high.y) * 1.05 + 0.15 * length,
            ceiling: cavity.sill.y,
            meniscus_height: meniscus.height(),
            offset: offset as f32,
            radii: meniscus.radii.as_vec2(),
            overrun: length as f32,
            spokes: tabulate(&meniscus),
            waves: None,
        }
    }

    /// The level of the middle of the meniscus at rest.
    pub fn apex(&self) -> f64 {
        self.origin.dot(self.up) + f64::from(self.spokes[0].samples[0].x)
    }

    /// Fills `side` rows of `side` texels, rows along v, with the height over the origin and its
    /// slopes along u and v at each texel's centre.
    pub fn tile(&self, side: usize, out: &mut [[f32; 3]]) {
        let half_extents = self.half_extents.as_vec2();
        let texel = |index: usize| (2 * index + 1) as f32 / side as f32 - 1.0;
        for row in side / 2..side {
            let v = texel(row) * half_extents.y;
            for column in 0..side {
                let u = texel(column) * half_extents.x + self.offset;
                let [height, du, dv] = self.rest(u, v);
                out[row * side + column] = [height, du, dv];
                out[(side - 1 - row) * side + column] = [height, du, -dv];
            }
        }
        if let Some(waves) = &self.waves {
            let pitch = 2.0 * half_extents.x / side as f32;
            let start = texel(0) * half_extents.x + (self.origin - waves.centre).dot(self.u) as f32;
            for (row, texels) in out.chunks_exact_mut(side).take(side).enumerate() {
                waves.add_to_row(Vec2::new(start, texel(row) * half_extents.y), pitch, texels);
            }
        }
    }

    /// The meniscus at (u, v) from its middle, for v ≥ 0.
    fn rest(&self, u: f32, v: f32) -> [f32; 3] {
        let (a, b) = (u / self.radii.x, v / self.radii.y + 1e-6);
        let distance = (a * a + b * b).sqrt();
        let round = (1.0 - a / (a.abs() + b)) * ((SPOKES - 1) as f32 / 2.0);
        let index = (round as usize).min(SPOKES - 2);
        let (before, after) = (&self.spokes[index], &self.spokes[index + 1]);
        let between = round - index as f32;
        let gauge = before.gauge.lerp(after.gauge, between);

        let share = distance * gauge.x;
        let along = (1.0 - (1.0 - share).max(0.0).sqrt()) * SAMPLES as f32;
        let step = (along as usize).min(SAMPLES - 1);
        let sample = |table: &SpokeTable| {
            table.samples[step].lerp(table.samples[step + 1], along - step as f32)
        };
        let Vec3 {
            x: height,
            y: outward,
            z: round,
        } = sample(before).lerp(sample(after), between);

        let beyond = ((share - 1.0).max(0.0) * outward).clamp(-self.overrun, self.overrun);
        let (radial, tangential) = (outward * gauge.x, outward * gauge.y + round / distance);
        [
            height + beyond,
            (radial * a - tangential * b) / (distance * self.radii.x),
            (radial * b + tangential * a) / (distance * self.radii.y),
        ]
    }
}

fn tabulate(meniscus: &Meniscus) -> Vec<SpokeTable> {
    let mut tables = Vec::with_capacity(SPOKES);
    for (index, spoke) in meniscus.spokes.iter().enumerate() {
        let gauge_turning = turning(index)(&|i| 1.0 / meniscus.spokes[i].reach);
        let samples = std::array::from_fn(|step| {
            let (height, slope) = spoke
                .curve
                .at(1.0 - (1.0 - step as f64 / SAMPLES as f64).powi(2));
            let outward = slope.min(STEEPEST).tan() * spoke.curve.radius();
            DVec3::new(
                meniscus.apex + spoke.scale * height,
                spoke.scale * outward,
                0.0,
            )
            .as_vec3()
        });
        tables.push(SpokeTable {
            gauge: DVec2::new(1.0 / spoke.reach, gauge_turning).as_vec2(),
            samples,
        });
    }
    for index in 0..SPOKES {
        let turning = turning(index);
        for step in 0..=SAMPLES {
            tables[index].samples[step].z = turning(&|i| tables[i].samples[step].x.into()) as f32;
        }
    }
    tables
}
