//! What moves a surface away from its shape at rest: slosh modes and rings of ripples.

mod body;
mod field;
mod oscillator;

pub use body::Body;
pub use field::WaveField;
pub use oscillator::Oscillator;

use super::cavity::Measure;
use super::polynomial::Polynomial;
use super::ripples::Rings;
use super::{MM, Modes};
use glam::{DVec2, DVec3};

/// Waves lower than this are over.
const CALM: f64 = 0.1 * MM;
const MOST_RINGS: usize = 3;
/// Steps between two solutions for the modes, at least.
const SOLVE_INTERVAL: u32 = 8;

#[derive(Clone, Debug, Default)]
pub struct Waves {
    modes: Modes,
    oscillators: Vec<Oscillator>,
    solved_for: Option<DVec3>,
    steps_to_wait: u32,
    rings: Vec<Rings>,
    strength: f64,
}

impl Waves {
    pub fn is_calm(&self) -> bool {
        self.oscillators.is_empty() && self.rings.is_empty()
    }

    /// Keeps the present modes from now on.
    pub fn freeze(&mut self) {
        self.steps_to_wait = u32::MAX;
        self.rings.clear();
    }

    /// Carries the waves over to axes whose u is `axis` of the old ones.
    pub fn turn(&mut self, axis: DVec2) {
        if axis.distance_squared(DVec2::X) > 1e-12 {
            self.set_motion(self.motion().map(|field| field.turned(axis)));
            for rings in &mut self.rings {
                rings.centre = DVec2::new(axis.x, -axis.y).rotate(rings.centre);
            }
        }
    }

    /// Adds a sloping plane to the surface now, and another that it reaches a quarter period on.
    pub fn rock(&mut self, body: &Body, now: DVec2, next: DVec2) {
        if body.wave_strength() > 0.0 {
            self.fit(body);
            for (index, oscillator) in self.oscillators.iter_mut().enumerate() {
                let share = plane_share(&self.modes, index, body);
                oscillator.state += DVec2::new(share.dot(now), share.dot(next));
            }
        }
    }

    /// Starts rings from `centre`, or from the whole wall if there is none.
    pub fn ripple(&mut self, body: &Body, centre: Option<DVec2>, height: f64, width: f64) {
        self.strength = body.wave_strength();
        if self.strength == 0.0 {
            return;
        }
        let (place, reach) = (centre.unwrap_or_default(), body.flat.radii.max_element());
        let near = |rings: &Rings| rings.centre.distance(place) < 0.3 * reach;
        let index = self.rings.iter().position(near).unwrap_or_else(|| {
            if self.rings.len() == MOST_RINGS {
                self.rings.remove(0);
            }
            let span = reach + place.length();
            self.rings.push(Rings::new(
                place,
                span,
                body.wall_damping(),
                body.fluid,
                body.gravity,
            ));
            self.rings.len() - 1
        });
        let rings = &mut self.rings[index];
        rings.strike(height, width, centre.is_none());
        // Ripples any higher would pinch off.
        let highest = 0.3 * (body.fluid.capillary_length(body.gravity) * reach).sqrt();
        rings.scale((highest / rings.bound()).min(1.0));
    }

    /// `pull` is the slope of the plane that the liquid would settle to, if the vessel is `driven`.
    pub fn step(&mut self, body: &Body, pull: DVec2, driven: bool) {
        self.steps_to_wait = self.steps_to_wait.saturating_sub(1);
        self.strength = body.wave_strength();
        if self.strength == 0.0 {
            *self = Self::default();
            return;
        }
        if !driven && self.slosh_bound() < CALM {
            self.oscillators.clear();
        } else {
            self.fit(body);
        }
        for (index, oscillator) in self.oscillators.iter_mut().enumerate() {
            oscillator.step(plane_share(&self.modes, index, body).dot(pull));
        }
        self.rings.iter_mut().for_each(Rings::step);
        self.rings.retain(|rings| rings.bound() > CALM);
    }

    /// About the highest that the slosh can reach: a mode's peak is twice its root mean square.
    pub fn slosh_bound(&self) -> f64 {
        2.0 * self.strength
            * self
                .oscillators
                .iter()
                .map(|mode| mode.state.length())
                .sum::<f64>()
    }

    pub fn scale_slosh(&mut self, factor: f64) {
        self.oscillators
            .iter_mut()
            .for_each(|mode| mode.state *= factor);
    }

    /// The slosh `ago` seconds before the last step ended, over coordinates in the surface's radii.
    pub fn slosh(&self, ago: f64) -> Polynomial {
        self.sum(&|oscillator| self.strength * oscillator.before(ago))
    }

    pub fn field(&self, flat: &Measure, ago: f64) -> Option<WaveField> {
        (!self.is_calm()).then(|| WaveField {
            centre: flat.centre,
            radii: flat.radii.as_vec2(),
            slosh: (!self.oscillators.is_empty())
                .then(|| self.slosh(ago).0.map(|terms| terms.map(|term| term as f32))),
            rings: (self
                .rings
                .iter()
                .map(|rings| rings.table(ago, self.strength)))
            .collect(),
        })
    }

    fn sum(&self, amount: &dyn Fn(&Oscillator) -> f64) -> Polynomial {
        let mut sum = Polynomial::default();
        for (mode, oscillator) in self.modes.0.iter().zip(&self.oscillators) {
            sum.add_scaled(&mode.shape, amount(oscillator));
        }
        sum
    }

    /// The surface's height and its velocity.
    fn motion(&self) -> [Polynomial; 2] {
        [
            self.sum(&|mode| mode.state.x),
            self.sum(&|mode| mode.state.y * mode.frequency),
        ]
    }

    fn set_motion(&mut self, [height, velocity]: [Polynomial; 2]) {
        for (mode, oscillator) in self.modes.0.iter().zip(&mut self.oscillators) {
            let swing = mode.projector.dot(&velocity) / oscillator.frequency.max(1.0);
            oscillator.state = DVec2::new(mode.projector.dot(&height), swing);
        }
    }

    /// Solves again once the body has changed shape. The surface keeps its height and velocity.
    fn fit(&mut self, body: &Body) {
        let proportions = body.proportions();
        let fresh = self
            .solved_for
            .is_some_and(|solved| solved.abs_diff_eq(proportions, 0.02));
        let solve = !fresh && self.steps_to_wait == 0;
        if !solve && !self.oscillators.is_empty() {
            return;
        }
        let motion = self.motion();
        if solve {
            self.modes = Modes::solve(&body.cavity, body.level);
            (self.solved_for, self.steps_to_wait) = (Some(proportions), SOLVE_INTERVAL);
        }
        let oscillators = self.modes.0.iter().map(|mode| {
            let frequency = mode.angular_frequency(body.fluid, body.gravity);
            Oscillator::new(
                frequency,
                body.wall_damping() * frequency + mode.viscous_rate(body.fluid),
            )
        });
        self.oscillators = oscillators.collect();
        self.set_motion(motion);
    }
}

/// How much of a mode there is in a plane of unit slope along u, and along v.
fn plane_share(modes: &Modes, index: usize, body: &Body) -> DVec2 {
    let projector = &modes.0[index].projector.0;
    DVec2::new(projector[1][0], projector[0][1]) * body.flat.radii
}
