//! The standing waves of a body of liquid, by Rayleigh-Ritz on its true shape.
//!
//! A mode's velocity potential φ makes ∫|∇φ|² dV / ∫φ² dA stationary, and that ratio is ω²/g.
//! With monomials for φ, both integrals are entries in tables of the body's moments. Their third
//! variable is not the height h but e^(h/L) − 1, which spends the detail near the surface.

use super::cavity::Measure;
use super::polynomial::{DEGREE, Polynomial, TERMS, powers};
use super::quadrature::RULE;
use super::{Cavity, Fluid, eigen};
use glam::{DVec2, DVec3};

/// How many are kept of the modes symmetric, and antisymmetric, about the plane of the tilt.
const KEPT: [usize; 2] = [5, 4];
/// Liquid more than this many of the vessel's radii below the surface takes no part.
const STIRRED_DEPTH: f64 = 1.8;
/// L, in the surface's radii.
const DECAY: f64 = 0.45;
const MOMENTS: usize = 2 * DEGREE + 1;

#[derive(Clone, Debug)]
pub struct Mode {
    /// ω²/g without surface tension, in m⁻¹.
    pub eigenvalue: f64,
    /// Whether it rocks across the tilt, with a nodal line along it.
    pub across: bool,
    /// The mean square slope over the mean square height.
    wavenumber_squared: f64,
    /// With a mean of zero and a mean square of one, over coordinates in the surface's radii.
    pub(super) shape: Polynomial,
    /// Dotted with a polynomial, gives how much of this mode it holds.
    pub(super) projector: Polynomial,
}

impl Mode {
    pub fn angular_frequency(&self, fluid: &Fluid, gravity: f64) -> f64 {
        (self.eigenvalue * (gravity + fluid.kinematic_tension() * self.wavenumber_squared)).sqrt()
    }

    /// How fast viscosity in the bulk damps it, in s⁻¹.
    pub(super) fn viscous_rate(&self, fluid: &Fluid) -> f64 {
        2.0 * fluid.kinematic_viscosity() * self.wavenumber_squared
    }
}

/// Those along the tilt, slowest first, and then those across it. A film too thin to solve has none.
#[derive(Clone, Debug, Default)]
pub struct Modes(pub Vec<Mode>);

impl Modes {
    pub fn solve(cavity: &Cavity, level: f64) -> Self {
        let moments = Moments::of(cavity, level);
        let mut modes = moments.modes(false).unwrap_or_default();
        modes.extend(moments.modes(true).unwrap_or_default());
        Self(modes)
    }

    pub fn lowest_hz(&self, fluid: &Fluid, gravity: f64) -> Option<f64> {
        let angular = self
            .0
            .iter()
            .map(|mode| mode.angular_frequency(fluid, gravity));
        angular
            .reduce(f64::min)
            .map(|lowest| lowest / std::f64::consts::TAU)
    }
}

/// Integrals of monomials in (u, up, v) over `scale`, from the surface's centre, per area of surface.
/// Odd powers of v vanish, so the last index is half the power.
struct Moments {
    scale: DVec3,
    body: [[[f64; TERMS]; MOMENTS]; MOMENTS],
    surface: [[f64; TERMS]; MOMENTS],
}

impl Moments {
    fn of(cavity: &Cavity, level: f64) -> Self {
        let Measure {
            area,
            centre,
            radii,
            ..
        } = cavity.measure(level);
        let stirred = STIRRED_DEPTH * cavity.profile.reach(DVec2::X);
        let from_y = centre.y - radii.x * cavity.basis.x_axis.y - stirred;
        let scale = DVec3::new(radii.x, DECAY * radii.element_product().sqrt(), radii.y);
        let origin = DVec2::new(centre.dot(cavity.basis.x_axis), level);
        let place = |across, y| {
            let point = (cavity.level_plane(across, y) - origin) / scale.truncate();
            point.with_y(point.y.exp_m1())
        };
        // The integrals of 1, v², v⁴… along a chord.
        let chord = |half: f64, weight: f64| -> [f64; TERMS] {
            let (mut power, square) = (2.0 * half * weight / area, (half / scale.z).powi(2));
            std::array::from_fn(|k| {
                let integral = power / (2 * k + 1) as f64;
                power *= square;
                integral
            })
        };

        let mut body = [[[0.0; TERMS]; MOMENTS]; MOMENTS];
        let mut surface = [[0.0; TERMS]; MOMENTS];
        cavity.slices(level, from_y, &mut |slice| {
            let width = slice.radius - slice.shore;
            for (t, weight) in RULE.iter() {
                let across = slice.shore + width * t;
                let point = place(across, slice.y);
                let chord = chord(slice.half_chord(across), slice.thickness * width * weight);
                let mut u_power = 1.0;
                for (a, plane) in body.iter_mut().enumerate() {
                    let mut power = u_power;
                    for (b, row) in plane[..MOMENTS - a].iter_mut().enumerate() {
                        for (moment, chord) in
                            row[..=DEGREE - (a + b).div_ceil(2)].iter_mut().zip(&chord)
                        {
                            *moment += power * chord;
                        }
                        power *= point.y;
                    }
                    u_power *= point.x;
                }
            }
            let chord = chord(slice.half_chord(slice.shore), cavity.surface_strip(slice));
            let (u, mut power) = (place(slice.shore, slice.y).x, 1.0);
            for row in &mut surface {
                for k in 0..TERMS {
                    row[k] += power * chord[k];
                }
                power *= u;
            }
        });
        Self {
            scale,
            body,
            surface,
        }
    }

    /// The mean of uᵃvᶜ over the surface.
    fn mean(&self, a: usize, c: usize) -> f64 {
        if c % 2 == 1 {
            0.0
        } else {
            self.surface[a][c / 2]
        }
    }

    /// The product of two monomials' gradients, where `integral` gives that of a monomial.
    fn gradients(&self, p: [usize; 3], q: [usize; 3], integral: &dyn Fn([usize; 3]) -> f64) -> f64 {
        let mut sum = 0.0;
        for axis in 0..3 {
            if p[axis] * q[axis] > 0 {
                let mut power = [p[0] + q[0], p[1] + q[1], p[2] + q[2]];
                // With E = e^(h/L) − 1, (dE/dh)² is (1 + 2E + E²)/L².
                let factors: &[f64] = if axis == 1 { &[1.0, 2.0, 1.0] } else { &[1.0] };
                power[axis] -= 2;
                for factor in factors {
                    sum += factor * (p[axis] * q[axis]) as f64 * integral(power)
                        / self.scale[axis].powi(2);
                    power[axis] += 1;
                }
            }
        }
        sum
    }

    fn modes(&self, across: bool) -> Option<Vec<Mode>> {
        // Those that vanish on the surface come first, and are eliminated.
        let mut basis = Vec::new();
        for b in (0..TERMS).rev() {
            for (a, c) in powers() {
                if (1..=DEGREE).contains(&(a + b + c)) && (c % 2 == 1) == across {
                    basis.push([a, b, c]);
                }
            }
        }
        let hidden = basis.iter().position(|power| power[1] == 0)?;
        let shown = &basis[hidden..];

        let kinetic = |i: usize, j: usize| {
            // High powers are nearly dependent; a heavier diagonal keeps the matrix definite.
            let guard = if i == j { 1.0 + 1e-11 } else { 1.0 };
            guard * self.gradients(basis[i], basis[j], &|[a, b, c]| self.body[a][b][c / 2])
        };
        let potential = |i: usize, j: usize| {
            let ([a, _, c], [d, _, f]) = (shown[i], shown[j]);
            self.mean(a + d, c + f) - self.mean(a, c) * self.mean(d, f)
        };
        let mut pairs = eigen::solve(basis.len(), &kinetic, shown.len(), &potential)?;

        let mut modes = Vec::new();
        for _ in 0..KEPT[usize::from(across)] {
            let slowest = (0..pairs.len()).max_by(|&i, &j| pairs[i].0.total_cmp(&pairs[j].0))?;
            let (inverse, vector) = pairs.swap_remove(slowest);
            let mut shape = Polynomial::default();
            for (part, &[a, _, c]) in vector.iter().zip(shown) {
                shape.0[a][c] = part / inverse.sqrt();
                shape.0[0][0] -= shape.0[a][c] * self.mean(a, c);
            }
            modes.push(self.mode(shape, inverse.recip(), across, shown));
        }
        modes
            .iter()
            .all(|mode| mode.wavenumber_squared.is_normal())
            .then_some(modes)
    }

    fn mode(&self, shape: Polynomial, eigenvalue: f64, across: bool, terms: &[[usize; 3]]) -> Mode {
        let mut projector = Polynomial::default();
        for (a, c) in powers() {
            for &[d, _, f] in terms.iter().chain(&[[0; 3]]) {
                projector.0[a][c] += shape.0[d][f] * self.mean(a + d, c + f);
            }
        }
        let mut wavenumber_squared = 0.0;
        for &p in terms {
            for &q in terms {
                let slopes = self.gradients(p, q, &|[a, _, c]| self.mean(a, c));
                wavenumber_squared += shape.0[p[0]][p[2]] * shape.0[q[0]][q[2]] * slopes;
            }
        }
        Mode {
            eigenvalue,
            across,
            wavenumber_squared,
            shape,
            projector,
        }
    }
}
