//! A volumetric flask is stoppered, lifted, turned over twice and put back.

use crate::chemistry::Mixture;
use crate::liquid::{Chain, MM, Node, Pose, STEP, World};
use crate::scenes::bench::hand::{ease, leaning, lift_needed};
use crate::scenes::bench::layout::{Layout, Placed};
use glam::DVec3;

const TILT: f64 = 165f64.to_radians();
/// In seconds: to rise or to sink, and to turn over or back.
const LIFTING: f64 = 0.7;
const TURNING: f64 = 0.8;
const TURNS: f64 = 4.0;

#[derive(Clone, Debug)]
pub struct Inverting {
    pub vessel: usize,
    flask: Placed,
    /// The way that its neck swings, and how high it is lifted for that.
    side: DVec3,
    lift: f64,
    clock: f64,
}

impl Inverting {
    pub fn new(layout: &Layout, vessel: usize) -> Self {
        let way = |side| {
            let mut way = Self {
                vessel,
                flask: layout[vessel].clone(),
                side,
                lift: 0.0,
                clock: 0.0,
            };
            let needed = |step: u8| {
                lift_needed(
                    layout,
                    vessel,
                    &way.pose_at(TILT * f64::from(step) / 24.0, 0.0),
                )
            };
            way.lift = (0..=24).map(needed).fold(0.0, f64::max) + 30.0 * MM;
            way
        };
        let ways = [DVec3::X, DVec3::NEG_X, DVec3::Z].map(way);
        let lower = |best: Self, other: Self| {
            if other.lift < best.lift - 20.0 * MM {
                other
            } else {
                best
            }
        };
        ways.into_iter().reduce(lower).expect("there are three")
    }

    /// Whether it is back.
    pub fn step(&mut self, world: &mut World) -> bool {
        self.clock += STEP;
        let vessel = &mut world.vessels[self.vessel];
        if vessel.plume().is_some() && self.clock > LIFTING + TURNING / 2.0 {
            vessel.set_contents(vessel.contents());
        }
        self.clock >= 2.0 * LIFTING + TURNS * TURNING
    }

    pub fn pose(&self) -> Pose {
        let turns = ((self.clock - LIFTING) / TURNING).clamp(0.0, TURNS);
        let to_go = 2.0 * LIFTING + TURNS * TURNING - self.clock;
        let tilt = TILT * ease(1.0 - (1.0 - turns % 2.0).abs());
        self.pose_at(tilt, self.lift * ease(self.clock.min(to_go) / LIFTING))
    }

    fn pose_at(&self, tilt: f64, lift: f64) -> Pose {
        let (pivot, rotation) = (
            DVec3::Y * 0.45 * self.flask.glass.bound.y,
            leaning(self.side, tilt),
        );
        Pose {
            position: self.flask.home() + pivot - rotation * pivot + DVec3::Y * lift,
            rotation,
        }
    }

    pub fn extremes(&self) -> (Vec<DVec3>, f64) {
        let (home, size) = (self.flask.home(), self.flask.glass.bound);
        let swing = self.side * 0.55 * size.y;
        (
            vec![
                home - 0.6 * swing,
                home + swing + DVec3::Y * (self.lift + size.y),
            ],
            size.x,
        )
    }

    /// Of solid glass: a cone in the neck, and a knob.
    pub fn stopper(&self) -> Chain {
        let (pose, inner) = (self.pose(), &self.flask.glass.inner);
        let (top, bore) = (inner.rim().y, inner.radius_at(inner.rim().y - 5.0 * MM));
        let node = |[rise, radius]: [f64; 2]| {
            Node::round(pose.to_world(DVec3::Y * (top + rise * bore)), radius * bore)
        };
        Chain {
            nodes: [[-1.0, 0.85], [0.2, 0.95], [1.2, 0.55], [2.2, 1.25]]
                .map(node)
                .into(),
            contents: Mixture::default(),
            on_glass: None,
        }
    }
}
