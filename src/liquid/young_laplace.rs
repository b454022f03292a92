//! The surface of revolution on which curvature balances weight. Lengths are in capillary lengths.
//!
//! With z the height above zero pressure and ψ the slope angle, dψ/ds = z − sin ψ / r. Near the
//! axis the slope is small and z ∝ I₀(r); from there the curve is integrated in ln ψ.

use glam::{DVec2, FloatExt};
use std::f64::consts::PI;

const STEPS: usize = 16;
/// The share of the wall's slope at which integration takes over.
const HANDOVER: f64 = 0.03;
/// I₀ overflows not far beyond this; wider surfaces are flat in the middle.
const WIDEST: f64 = 500.0;

#[derive(Clone, Debug)]
pub struct Curve {
    /// (r, z) and ψ, from the handover to the wall.
    nodes: [(DVec2, f64); STEPS + 1],
    apex: f64,
}

impl Curve {
    /// The curve whose slope angle at `radius` is `slope`, which is positive.
    pub fn solve(radius: f64, slope: f64, nearby: Option<&Self>) -> Self {
        let radius = radius.min(WIDEST);
        // The slope grows by one factor at each half step.
        let growth = HANDOVER.powf(-0.5 / STEPS as f64);
        let mut angle = slope * HANDOVER / growth;
        let angles = std::array::from_fn(|_| {
            angle *= growth;
            (angle, DVec2::from_angle(angle))
        });
        // Secant iteration on the logarithms of the handover's radius and the wall's.
        let mut start = nearby.map_or((radius - 3.6).max(0.08 * radius), |curve| {
            curve.nodes[0].0.x * radius / curve.radius()
        });
        let mut curve = Self::shoot(start, &angles);
        let mut gain = 1.0;
        for _ in 0..20 {
            let miss = (radius / curve.radius()).ln();
            if miss.abs() < 1e-4 {
                break;
            }
            let change = (gain * miss).clamp(-1.0, 1.0);
            start *= change.exp();
            let next = Self::shoot(start, &angles);
            gain = change / (next.radius() / curve.radius()).ln();
            curve = next;
        }
        curve
    }

    fn shoot(start: f64, angles: &[(f64, DVec2); 2 * STEPS + 1]) -> Self {
        let rate = |point: DVec2, half_step: usize| {
            let (angle, tangent) = angles[half_step];
            tangent * (-HANDOVER.ln() / STEPS as f64 * angle / (point.y - tangent.y / point.x))
        };
        let (i0, i1) = modified_bessel(start);
        let apex = angles[0].1.y / i1;
        let mut nodes = [(DVec2::new(start, apex * i0), angles[0].0); STEPS + 1];
        for step in 0..STEPS {
            let point = nodes[step].0;
            let k1 = rate(point, 2 * step);
            let k2 = rate(point + k1 / 2.0, 2 * step + 1);
            let k3 = rate(point + k2 / 2.0, 2 * step + 1);
            let k4 = rate(point + k3, 2 * step + 2);
            nodes[step + 1] = (
                point + (k1 + 2.0 * (k2 + k3) + k4) / 6.0,
                angles[2 * step + 2].0,
            );
        }
        Self { nodes, apex }
    }

    pub fn radius(&self) -> f64 {
        self.nodes[STEPS].0.x
    }

    /// The wall's height over the apex.
    pub fn rise(&self) -> f64 {
        self.nodes[STEPS].0.y - self.apex
    }

    /// The mean depth of the hollow below the contact line. The wall's pull carries the weight
    /// of all that stands above zero pressure, which gives it without an integral.
    pub fn hollow(&self) -> f64 {
        let (wall, slope) = self.nodes[STEPS];
        wall.y - 2.0 * slope.sin() / wall.x
    }

    /// The height over the apex and the slope angle, a `share` of the way to the wall.
    pub fn at(&self, share: f64) -> (f64, f64) {
        let r = share * self.radius();
        match self
            .nodes
            .iter()
            .position(|(point, _)| point.x >= r)
            .unwrap_or(STEPS)
        {
            0 => {
                let (i0, i1) = modified_bessel(r);
                (self.apex * (i0 - 1.0), self.apex * i1)
            }
            index => {
                let ((from, from_angle), (to, to_angle)) =
                    (self.nodes[index - 1], self.nodes[index]);
                // Along a circular arc the sine of the slope is linear in r.
                let sine = r.remap(from.x, to.x, from_angle.sin(), to_angle.min(PI / 2.0).sin());
                let angle = sine.min(1.0).asin();
                (
                    from.y - self.apex + (r - from.x) * from_angle.midpoint(angle).tan(),
                    angle,
                )
            }
        }
    }
}

/// I₀(x) and I₁(x).
fn modified_bessel(x: f64) -> (f64, f64) {
    let (mut i0, mut i1, mut term, mut k) = (0.0, 0.0, 1.0, 1.0);
    while term > 1e-10 * i0 {
        i0 += term;
        i1 += term * x / (2.0 * k);
        term *= x * x / (4.0 * k * k);
        k += 1.0;
    }
    (i0, i1)
}
