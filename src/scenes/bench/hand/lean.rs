//! Leaning a vessel where it stands, lifted just clear of its neighbours.

use super::clearance::lift_needed;
use super::motion::Servo;
use super::tilt::{across, leaning};
use crate::liquid::{MM, Pose};
use crate::scenes::bench::layout::Layout;
use glam::DVec3;

/// Between the tilts at which clearance is measured.
const NOTCH: f64 = 1f64.to_radians();

#[derive(Clone, Debug)]
pub struct Lean {
    layout: Layout,
    pub vessel: usize,
    /// Of the view that it leans across.
    pub yaw: f64,
    /// Positive to the right.
    tilt: Servo,
    lift: Servo,
    /// The lift that clears every tilt up to a notch beyond each notch, to the right and to the
    /// left. They are measured as they are needed.
    lifts: [Vec<f64>; 2],
    still: bool,
}

impl Lean {
    pub fn new(layout: &Layout, vessel: usize, yaw: f64) -> Self {
        Self {
            layout: layout.clone(),
            vessel,
            yaw,
            tilt: Servo::default(),
            lift: Servo::default(),
            lifts: [vec![0.0], vec![0.0]],
            still: false,
        }
    }

    pub fn tilt(&self) -> f64 {
        self.tilt.value
    }

    pub fn rests_at(&self, tilt: f64) -> bool {
        self.still && self.tilt.rests_at(tilt)
    }

    pub fn pose(&self) -> Pose {
        self.pose_at(self.tilt.value, self.lift.value)
    }

    pub fn jump_to(&mut self, tilt: f64) {
        (self.tilt, self.lift) = (Servo::at(tilt), Servo::at(self.lift_to_hold(tilt)));
        self.still = true;
    }

    /// It rises first, and tips as far towards `goal` as it has risen for. It goes gently
    /// when there is little tilt to `spare` between the goal and the lip.
    pub fn step(&mut self, goal: f64, spare: f64) {
        let lift = self
            .lift_to_hold(goal)
            .max(self.lift_to_hold(self.tilt.value));
        self.lift.follow(lift, 20.0, 3.5);
        let mut allowed = goal;
        while self.lift_for(allowed) > self.lift.value.max(0.0) {
            allowed = (allowed.abs() - NOTCH / 4.0).max(0.0).copysign(goal);
        }
        let boldness = (spare / 15f64.to_radians()).min(1.0);
        self.tilt
            .follow(allowed, 8.0 + 10.0 * boldness, 4.0 + 20.0 * boldness);
        self.lift.value = self.lift.value.max(self.lift_for(self.tilt.value));
        self.still = self.lift.rests_at(lift);
    }

    /// With a little to spare, so that the tilt does not wait for the last of the lift.
    fn lift_to_hold(&mut self, tilt: f64) -> f64 {
        self.lift_for(tilt) + (tilt.abs() / NOTCH).min(1.0) * MM
    }

    fn lift_for(&mut self, tilt: f64) -> f64 {
        let (side, notches) = (usize::from(tilt < 0.0), tilt.abs() / NOTCH);
        let below = notches as usize;
        while self.lifts[side].len() < below + 2 {
            let count = self.lifts[side].len();
            let beyond = self.pose_at(((count + 1) as f64 * NOTCH).copysign(tilt + 0.0), 0.0);
            let lift =
                lift_needed(&self.layout, self.vessel, &beyond).max(self.lifts[side][count - 1]);
            self.lifts[side].push(lift);
        }
        let [low, high] = [self.lifts[side][below], self.lifts[side][below + 1]];
        low + (high - low) * notches.fract()
    }

    fn pose_at(&self, tilt: f64, lift: f64) -> Pose {
        let glass = self.layout[self.vessel].glass;
        // A round bottom turns in its ring as a ball does.
        let ball = glass.outer.radius_at(glass.outer.rim().y / 2.0);
        let pivot = DVec3::Y
            * if glass.holder.is_some_and(|holder| holder.stays_on_table()) {
                ball
            } else {
                0.0
            };
        let rotation = leaning(across(self.yaw), tilt);
        Pose {
            position: self.layout[self.vessel].home()
                + (pivot - rotation * pivot)
                + DVec3::Y * lift,
            rotation,
        }
    }
}
