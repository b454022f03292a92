//! A little liquid on its own, a drop or a parcel of a stream, and how it meets the glass.

use super::{Fluid, STEP, Vessel};
use crate::chemistry::Mixture;
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::f64::consts::PI;

/// The film that a rivulet slides on, in capillary lengths.
const FILM: f64 = 0.1;
/// Seconds on the glass after which a blob has found its way down, whatever held it.
const LONGEST_CLING: f64 = 2.5;
/// Seconds that a drop takes to neck from an overhang, in which it may run on past it.
const PINCH_OFF: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Air,
    /// Falling within a vessel.
    Within(usize),
    InnerWall(usize),
    OuterWall(usize),
}

/// What became of a blob in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Moving,
    /// At the lowest point of an outer wall, or under one that cannot hold it.
    Hanging,
    /// In a vessel's liquid, or else on the table.
    Landed(Option<usize>),
}

/// A drop, to draw.
#[derive(Clone, Debug)]
pub struct Droplet {
    pub centre: DVec3,
    pub radius: f64,
    pub contents: Mixture,
}

#[derive(Clone, Debug)]
pub struct Blob {
    pub contents: Mixture,
    pub position: DVec3,
    /// Where it was a step ago.
    pub previous: DVec3,
    pub velocity: DVec3,
    pub radius: f64,
    pub place: Place,
    /// The vessel that it left, and flies clear of.
    pub from: Option<usize>,
    seconds_on_glass: f64,
}

pub fn sphere_radius(volume: f64) -> f64 {
    (volume * 0.75 / PI).cbrt()
}

impl Blob {
    pub fn new(
        contents: Mixture,
        position: DVec3,
        velocity: DVec3,
        place: Place,
        from: Option<usize>,
    ) -> Self {
        let radius = sphere_radius(contents.volume);
        Self {
            contents,
            position,
            previous: position,
            velocity,
            radius,
            place,
            from,
            seconds_on_glass: 0.0,
        }
    }

    /// Joins `other`, keeping their centre of mass and momentum.
    pub fn absorb(&mut self, other: &Self) {
        self.contents += other.contents;
        let share = other.contents.volume / self.contents.volume;
        self.position = self.position.lerp(other.position, share);
        self.previous = self.previous.lerp(other.previous, share);
        self.velocity = self.velocity.lerp(other.velocity, share);
        self.seconds_on_glass = self.seconds_on_glass.min(other.seconds_on_glass);
        self.radius = sphere_radius(self.contents.volume);
    }

    /// Where it is a `share` of the way through the last step.
    pub fn position_at(&self, share: f64) -> DVec3 {
        self.previous.lerp(self.position, share)
    }

    pub fn wall(&self) -> Option<usize> {
        match self.place {
            Place::InnerWall(vessel) | Place::OuterWall(vessel) => Some(vessel),
            Place::Air | Place::Within(_) => None,
        }
    }

    /// Lets go of the wall that it hangs from, once it is heavy enough or has hung too long.
    pub fn drip(&mut self, pendant_volume: f64) {
        if self.contents.volume >= pendant_volume || self.seconds_on_glass > LONGEST_CLING {
            (self.from, self.place, self.seconds_on_glass) = (self.wall(), Place::Air, 0.0);
        }
    }

    pub fn travel(&mut self, vessels: &[Vessel], fluid: &Fluid, gravity: f64) -> Fate {
        let before = self.velocity;
        self.velocity.y -= gravity * STEP;
        if self.wall().is_some() {
            // The drag of a laminar film (Nusselt).
            let film = FILM * fluid.capillary_length(gravity);
            self.velocity /= 1.0 + STEP * 3.0 * fluid.kinematic_viscosity() / (film * film);
            self.seconds_on_glass += STEP;
        }
        self.previous = self.position;
        self.position += before.midpoint(self.velocity) * STEP;

        if self.place == Place::Air {
            let met =
                (vessels.iter().enumerate()).find_map(|(index, vessel)| self.meet(index, vessel));
            self.place = met.unwrap_or(Place::Air);
        }
        let fate = match self.place {
            Place::Air => Fate::Moving,
            Place::Within(index) | Place::InnerWall(index) => {
                return self.run_inside(index, &vessels[index]);
            }
            Place::OuterWall(index) => {
                self.run_outside(&vessels[index], fluid.pendant_volume(gravity))
            }
        };
        if self.position.y < self.radius {
            self.position.y = self.position.y.max(0.0);
            return Fate::Landed(None);
        }
        fate
    }

    /// Whether the last step took it in at a vessel's mouth, or against its outside.
    fn meet(&self, index: usize, vessel: &Vessel) -> Option<Place> {
        let rim = vessel.outer.rim();
        let far = self.position.distance_squared(vessel.pose.position) > 1.5 * rim.length_squared();
        if far || self.from == Some(index) {
            return None;
        }
        let point = vessel.pose.to_local(self.position);
        if !(vessel.outer.floor()..rim.y).contains(&point.y) {
            return None;
        }
        let start = vessel.pose.to_local(self.previous);
        if start.y >= rim.y {
            let crossing = start.lerp(point, (start.y - rim.y) / (start.y - point.y));
            if crossing.xz().length() < rim.x {
                return Some(Place::Within(index));
            }
        }
        let touches = point.xz().length() < vessel.outer.radius_at(point.y) + 0.5 * self.radius;
        touches.then_some(Place::OuterWall(index))
    }

    fn run_inside(&mut self, index: usize, vessel: &Vessel) -> Fate {
        let point = vessel.pose.to_local(self.position);
        if point.y > vessel.inner.rim().y {
            self.from = self.wall();
            self.place = Place::Air;
            return Fate::Moving;
        }
        let flat = DVec2::new(point.xz().length(), point.y);
        let (wall, normal) = vessel.inner.nearest(flat);
        if self.wall().is_some() || (wall - flat).dot(normal) < 0.5 * self.radius {
            self.place = Place::InnerWall(index);
            self.cling(vessel, point, wall, -normal);
        }
        let arrived = vessel.is_reached(vessel.pose.to_local(self.position), self.radius);
        if arrived || self.seconds_on_glass > LONGEST_CLING {
            Fate::Landed(Some(index))
        } else {
            Fate::Moving
        }
    }

    fn run_outside(&mut self, vessel: &Vessel, pendant_volume: f64) -> Fate {
        let point = vessel.pose.to_local(self.position);
        let (wall, normal) = vessel
            .outer
            .nearest(DVec2::new(point.xz().length(), point.y));
        let facing = self.cling(vessel, point, wall, normal);
        let can_drip = facing.y < -0.3 && self.seconds_on_glass > PINCH_OFF;
        let too_heavy = can_drip && self.contents.volume >= pendant_volume;
        if facing.y < -0.997 || too_heavy || self.seconds_on_glass > LONGEST_CLING {
            Fate::Hanging
        } else {
            Fate::Moving
        }
    }

    /// Lays it on the ring `wall` of a profile, on the side of `normal`, and gives that in the world.
    fn cling(&mut self, vessel: &Vessel, point: DVec3, wall: DVec2, normal: DVec2) -> DVec3 {
        let side = point.with_y(0.0).normalize_or(DVec3::X);
        let swept = |flat: DVec2| side * flat.x + DVec3::Y * flat.y;
        self.position = vessel
            .pose
            .to_world(swept(wall + normal * 0.5 * self.radius));
        let facing = vessel.pose.rotation * swept(normal);
        self.velocity = self.velocity.reject_from_normalized(facing);
        facing
    }
}
