//! Turns the fingers' sweeps into motion for the cream. Nothing here knows where the cream is.

use super::drag::{Drag, PATCH, PATCHES};
use super::plate::{Area, CELL_MM};
use crate::options::Options;
use crate::stable_fluids::{Fluid, Properties, Sweep};
use crate::uniforms;
use glam::{UVec2, Vec2};

pub const MOST_PUSHES: usize = 64;
/// Stirred cream takes this many steps to stiffen again.
pub const SETTLING_STEPS: usize = 24;
/// A push moves cream by this share of its reach at most, so that cells cannot fold over.
const LONGEST_PUSH: f32 = 0.25;
/// A finger moves cream this many of its radii away.
const REACH: f32 = 1.5;

uniforms! {
    /// A finger's move along a short straight line. See `shaders/cream/moves.wgsl`.
    Push {
        start: Vec2,
        end: Vec2,
        reach: f32,
        forwards: f32,
        sideways: f32,
        gap: f32,
    }
}

impl Push {
    /// Its footprint is a square that turns with the stroke.
    pub fn area(&self) -> Area {
        let along = (self.end - self.start).normalize();
        let side = (self.reach + 1.0) * along;
        let ends = [side.perp(), -side.perp()]
            .map(|aside| Area::near(self.start - side + aside, self.end + side + aside, 0.0));
        let reach = self.reach * along.abs().element_sum() + 1.0;
        Area {
            diamond: ends[0].union(ends[1]).diamond,
            ..Area::near(self.start, self.end, reach)
        }
    }
}

/// The options that say how the cream moves, in thousandths: brush size, stiffness and viscosity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Feel([i32; 3]);

impl Feel {
    pub fn new(options: &Options) -> Self {
        Self(
            ["brush", "stiffness", "viscosity"]
                .map(|name| (1e3 * options.number(name)).round() as i32),
        )
    }

    /// If the options could have given it.
    pub fn of_thousandths(numbers: [i32; 3]) -> Option<Self> {
        matches!(numbers, [5000..=30_000, 0..=1000, 0..=1000]).then_some(Self(numbers))
    }

    pub fn thousandths(self) -> [i32; 3] {
        self.0
    }

    /// Of a finger, in cells.
    pub fn radius(self) -> f32 {
        0.5 * (self.0[0] as f32 / 1e3) / CELL_MM
    }

    pub fn stiffness(self) -> f32 {
        self.0[1] as f32 / 1e3
    }

    fn properties(self) -> Properties {
        let (viscosity, radius) = (self.0[2] as f32 / 1e3, self.radius() / PATCH as f32);
        Properties {
            viscosity: (2.0 + 24.0 * viscosity * viscosity) * radius * radius,
            drag: 60.0,
            inertia: false,
            compressibility: 0.1,
            brush_radius: (radius * (1.6 + viscosity)).max(2.0),
            grip: 0.15 + 0.6 * viscosity,
            rest_speed: 0.1,
        }
    }
}

/// What happens to the cream in a sixtieth of a second.
pub struct Motion {
    pub drag: Option<Drag>,
    pub pushes: Vec<Push>,
    /// Where the pushes soften the cream, and where it is still soft enough to level.
    pub pushed: Area,
    pub soft: Area,
}

#[derive(Clone)]
pub struct Stirring {
    fluid: Fluid,
    /// The last step's sweeps. Their second halves wait to be joined to the next by a curve.
    unfinished: Vec<Sweep>,
    /// Where the last few steps pushed.
    recent: [Area; SETTLING_STEPS],
}

impl Default for Stirring {
    fn default() -> Self {
        Self {
            fluid: Fluid::new(UVec2::splat(PATCHES), Feel::default().properties()),
            unfinished: Vec::new(),
            recent: [Area::NONE; SETTLING_STEPS],
        }
    }
}

impl Stirring {
    /// `sweeps` are in the fluid's cells.
    pub fn step(&mut self, sweeps: &[Sweep], feel: Feel) -> Motion {
        self.fluid.properties = feel.properties();
        self.fluid.step(sweeps);
        let least = 0.04 + 0.3 * feel.stiffness();
        let drag = Drag::new(self.fluid.velocity(), least, 0.7 * feel.radius());
        let pushes = self.pushes(sweeps, feel.radius(), drag.as_ref());
        let pushed = (pushes.iter())
            .map(|push| Area::near(push.start, push.end, push.reach))
            .fold(Area::NONE, Area::union);
        self.recent.copy_within(..SETTLING_STEPS - 1, 1);
        self.recent[0] = pushed;
        let soft = self.recent.into_iter().fold(Area::NONE, Area::union);
        Motion {
            drag,
            pushes,
            pushed,
            soft,
        }
    }

    /// Curves from the middle of each finger's last sweep to the middle of its new one.
    fn pushes(&mut self, sweeps: &[Sweep], radius: f32, drag: Option<&Drag>) -> Vec<Push> {
        let middle = |sweep: &Sweep| sweep.from.midpoint(sweep.to);
        let mut unfinished = std::mem::replace(&mut self.unfinished, sweeps.to_vec());
        let mut curves = Vec::new();
        for sweep in sweeps {
            let before = unfinished.iter().position(|last| last.to == sweep.from);
            let start = before.map_or(sweep.from, |index| middle(&unfinished.swap_remove(index)));
            curves.push(([start, sweep.from, middle(sweep)], sweep.pressure));
        }
        curves.extend(
            (unfinished.iter()).map(|last| ([middle(last), last.to, last.to], last.pressure)),
        );

        let mut pushes = Vec::new();
        for &(points, pressure) in &curves {
            let [a, b, c] = points.map(|point| point * PATCH as f32);
            let firmness = pressure.clamp(0.05, 1.0);
            let reach = REACH * radius * (0.7 + 0.6 * firmness);
            let length = a.distance(b) + b.distance(c);
            let count = ((length / (LONGEST_PUSH * reach)).ceil() as usize)
                .clamp(1, MOST_PUSHES / curves.len());
            // The finger carries whatever share of its own speed the fluid does not.
            let dragged = drag.map_or(0.0, |drag| {
                drag.near(b).dot(c - a) / (length * length + 1e-6)
            });
            let point = |index: usize| {
                let share = index as f32 / count as f32;
                a.lerp(b, share).lerp(b.lerp(c, share), share)
            };
            for (start, end) in (0..count).map(|index| (point(index), point(index + 1))) {
                let travel = start.distance(end);
                let strength = (LONGEST_PUSH * reach / travel).min(1.0);
                pushes.extend((travel > 1e-3).then_some(Push {
                    start,
                    end,
                    reach,
                    forwards: strength * (0.9 - dragged).clamp(0.3, 0.9),
                    sideways: strength * (0.2 + firmness),
                    gap: 0.3 + 9.0 * (1.0 - firmness) * (1.0 - firmness),
                }));
            }
        }
        pushes
    }
}
