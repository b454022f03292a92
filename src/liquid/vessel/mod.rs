//! A piece of glass and the liquid in it.

mod shedding;
mod stirring;

pub use shedding::Shed;

use super::cavity::Measure;
use super::waves::{Body, Waves};
use super::{Cavity, Fluid, Modes, Plume, Pose, Profile, STEP, Surface};
use crate::chemistry::Mixture;
use glam::{DMat3, DVec2, DVec3};
use std::cell::OnceCell;
use std::rc::Rc;

/// The level plane follows felt gravity with this lag, in seconds; the modes take up the rest.
const LEVELLING: f64 = 0.1;
/// The share of its cavity that a vessel shows filled when it holds more than all of it.
const BRIMFUL: f64 = 0.99;

#[derive(Clone, Debug)]
pub struct Vessel {
    pub inner: Rc<Profile>,
    pub outer: Rc<Profile>,
    /// Set it before each step to move the glass.
    pub pose: Pose,
    /// It sheds only what it holds beyond this volume.
    pub keeps: f64,
    fluid: Fluid,
    gravity: f64,
    /// At the last step, and the two before.
    history: [Pose; 3],
    contents: Mixture,
    /// The opposite of felt gravity, smoothed, in the world's frame.
    lift: DVec3,
    basis: DMat3,
    level: f64,
    levelled_volume: f64,
    lowest: f64,
    brim: f64,
    flat: Measure,
    waves: Waves,
    plume: Option<Plume>,
    /// In m³/s.
    flow: f64,
    /// How much of a slow pour has gathered on the lip. It counts as contents until it leaves.
    bead: f64,
    /// The surface at rest and its lowest frequency, worked out when first asked for.
    rest: OnceCell<Surface>,
    slosh_hz: OnceCell<Option<f64>>,
    revision: u64,
}

impl Vessel {
    pub(super) fn new(
        inner: &Profile,
        outer: &Profile,
        pose: Pose,
        fluid: Fluid,
        gravity: f64,
    ) -> Self {
        let mut vessel = Self {
            inner: Rc::new(inner.clone()),
            outer: Rc::new(outer.clone()),
            pose,
            keeps: 0.0,
            fluid,
            gravity,
            history: [pose; 3],
            contents: Mixture::default(),
            lift: DVec3::Y * gravity,
            basis: DMat3::IDENTITY,
            level: 0.0,
            levelled_volume: 0.0,
            lowest: 0.0,
            brim: 0.0,
            flat: Measure::default(),
            waves: Waves::default(),
            plume: None,
            flow: 0.0,
            bead: 0.0,
            rest: OnceCell::new(),
            slosh_hz: OnceCell::new(),
            revision: 0,
        };
        vessel.place(pose);
        vessel
    }

    pub fn contents(&self) -> Mixture {
        self.contents
    }

    /// Replaces the contents, already mixed.
    pub fn set_contents(&mut self, contents: Mixture) {
        (self.contents, self.plume) = (contents, None);
        self.find_level(self.basis.y_axis);
    }

    /// Replaces the contents with what they should have come to, and lets a plume go on spreading.
    pub fn correct(&mut self, contents: Mixture) {
        if contents != self.contents {
            self.contents = contents;
            self.find_level(self.basis.y_axis);
        }
    }

    /// Replaces the contents with the same volume of what they have become.
    pub fn react(&mut self, contents: Mixture) {
        let change = contents + self.contents * -1.0;
        self.plume.iter_mut().for_each(|plume| plume.react(change));
        self.contents = contents;
    }

    /// Puts the glass somewhere at once, with its liquid at rest.
    pub fn place(&mut self, pose: Pose) {
        (self.pose, self.history, self.lift) = (pose, [pose; 3], DVec3::Y * self.gravity);
        (self.waves, self.flow, self.bead) = (Waves::default(), 0.0, 0.0);
        self.find_level(pose.rotation.conjugate() * DVec3::Y);
    }

    /// What is running over the lip, in m³/s.
    pub fn flow(&self) -> f64 {
        self.flow
    }

    /// Whether what runs over the lip leaves it as a stream.
    pub fn is_pouring_briskly(&self) -> bool {
        self.flow > 0.0 && self.bead == 0.0
    }

    pub fn plume(&self) -> Option<&Plume> {
        self.plume.as_ref()
    }

    /// The middle of the surface, in the world, and its greater radius.
    pub fn surface_bounds(&self) -> (DVec3, f64) {
        (
            self.pose.to_world(self.flat.centre),
            self.flat.radii.max_element(),
        )
    }

    /// Changes whenever the surface does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_waves(&self) -> bool {
        !self.waves.is_calm()
    }

    pub fn is_still(&self) -> bool {
        !self.is_moving()
            && !self.is_refilled()
            && self.waves.is_calm()
            && self.plume.is_none()
            && self.flow == 0.0
    }

    /// Whether the level has yet to follow the contents.
    fn is_refilled(&self) -> bool {
        self.levelled_volume != self.contents.volume
    }

    fn is_overfull(&self) -> bool {
        self.contents.volume > self.flat.volume * (1.0 + 1e-6)
    }

    fn is_moving(&self) -> bool {
        self.history != [self.pose; 3] || self.lift != DVec3::Y * self.gravity
    }

    /// The pose a `share` of the way through the last step.
    pub fn pose_at(&self, share: f64) -> Pose {
        self.history[1].lerp(&self.history[0], share)
    }

    /// The surface a `share` of the way through the last step, unless the vessel is empty.
    pub fn surface_at(&self, share: f64) -> Option<Surface> {
        if self.contents.is_empty() {
            return None;
        }
        let at_rest = || {
            let cavity = self.cavity();
            // An overfull vessel has no level within its cavity, and shows as full to the brim.
            let level = match self.is_overfull() {
                true => cavity.level_of(BRIMFUL * self.flat.volume, self.level),
                false => self.level,
            };
            Surface::at_rest(&cavity, level, &self.fluid, self.gravity)
        };
        let mut surface = self.rest.get_or_init(at_rest).clone();
        surface.waves = self.waves.field(&self.flat, (1.0 - share) * STEP);
        Some(surface)
    }

    /// The frequency of the lowest mode, unless the vessel is empty.
    pub fn slosh_hz(&self) -> Option<f64> {
        let solve =
            || Modes::solve(&self.cavity(), self.level).lowest_hz(&self.fluid, self.gravity);
        (!self.contents.is_empty()).then(|| *self.slosh_hz.get_or_init(solve))?
    }

    fn cavity(&self) -> Cavity<'_> {
        Cavity::new(&self.inner, self.basis.y_axis)
    }

    /// Lends out the waves and the body that they ride on, if there is any liquid.
    fn disturb(&mut self, act: &mut dyn FnMut(&mut Waves, &Body)) {
        if self.flat.area > 0.0 {
            let cavity = Cavity::new(&self.inner, self.basis.y_axis);
            let body = Body {
                cavity,
                level: self.level,
                flat: self.flat,
                fluid: &self.fluid,
                gravity: self.gravity,
            };
            act(&mut self.waves, &body);
        } else {
            self.waves = Waves::default();
        }
        self.revision += 1;
    }

    fn find_level(&mut self, up: DVec3) {
        let cavity = Cavity::new(&self.inner, up);
        self.level = cavity.level_of(self.contents.volume, self.flat.centre.dot(up));
        self.flat = cavity.measure(self.level);
        (self.basis, self.lowest, self.brim) = (cavity.basis, cavity.lowest(), cavity.brim());
        self.levelled_volume = self.contents.volume;
        (self.rest, self.slosh_hz) = Default::default();
        self.revision += 1;
    }

    /// Whether a blob of `radius` at the vessel's `point` has reached the liquid or the bottom.
    pub(super) fn is_reached(&self, point: DVec3, radius: f64) -> bool {
        point.dot(self.basis.y_axis) < self.level.max(self.lowest + radius)
    }

    pub(super) fn step(&mut self) -> Option<Shed> {
        if self.is_still() && self.level < self.brim {
            return None;
        }
        let moving = self.is_moving();
        self.history = [self.pose, self.history[0], self.history[1]];
        self.plume.take_if(|plume| !plume.step());

        let [now, last, earlier] = self.history.map(|pose| pose.to_world(self.flat.centre));
        let resting = DVec3::Y * self.gravity;
        let mut felt = resting + ((now - last) - (last - earlier)) / (STEP * STEP);
        // In free fall there is no level to keep.
        felt.y = felt.y.max(0.2 * self.gravity);
        self.lift = self.lift.lerp(felt, STEP / LEVELLING);
        if self.lift.distance(resting) < 1e-3 * self.gravity && felt == resting {
            self.lift = resting;
        }

        let (before, to_local) = (self.basis, self.pose.rotation.conjugate());
        if moving || self.is_refilled() {
            self.find_level((to_local * self.lift).normalize());
        }
        let axes = self.basis.transpose();
        let slope_of = |up: DVec3| {
            let up = axes * up;
            -DVec2::new(up.x, up.z) / up.y.max(0.2)
        };
        let turn = DVec2::new(
            self.basis.x_axis.dot(before.x_axis),
            self.basis.x_axis.dot(before.z_axis),
        );
        let (left_behind, pull) = (
            slope_of(before.y_axis),
            slope_of((to_local * felt).normalize()),
        );
        if moving || !self.waves.is_calm() {
            self.disturb(&mut |waves, body| {
                waves.turn(turn.normalize_or(DVec2::X));
                if moving {
                    waves.rock(body, left_behind, DVec2::ZERO);
                }
                waves.step(body, pull, moving);
            });
        }
        self.overflow().or_else(|| self.break_crest())
    }
}
