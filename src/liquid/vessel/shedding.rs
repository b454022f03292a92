//! How liquid leaves a vessel: over the lip, or off a crest.

use super::Vessel;
use crate::liquid::lip::{BRISK_HEAD, Weir};
use crate::liquid::waves::Body;
use crate::liquid::{Cavity, Outflow, Pose, STEP};
use glam::{DVec2, DVec3};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// Past this tilt the glass overhangs so far that a slow pour drips from the lip.
const DRIPPING_TILT: f64 = 65f64.to_radians();
/// The highest crest that stands, over the surface's radius.
const STEEPEST_CREST: f64 = 0.6;

/// What leaves a vessel's liquid in a step.
pub enum Shed {
    Stream(Outflow),
    /// From the lip.
    Drip(Outflow),
    /// From a crest, still inside the vessel.
    Spray(Outflow),
}

impl Vessel {
    /// About how much more would leave, were the glass moved through `poses`, one a step.
    pub fn forecast(&self, poses: &mut dyn Iterator<Item = Pose>) -> f64 {
        let mut ghost = self.clone();
        ghost.keeps = 0.0;
        ghost.waves.freeze();
        for pose in poses {
            let righting = pose.tilt() < ghost.pose.tilt();
            ghost.pose = pose;
            ghost.step();
            let crest = ghost.level + ghost.waves.slosh_bound();
            if righting && crest < ghost.brim + self.fluid.pinned_head(self.gravity) {
                break;
            }
        }
        self.contents.volume - ghost.contents.volume
    }

    pub(super) fn overflow(&mut self) -> Option<Shed> {
        let (cavity, flat) = (Cavity::new(&self.inner, self.basis.y_axis), self.flat);
        // The cavity ends at the rim. What it cannot hold stands heaped over the mouth.
        let heap = (self.contents.volume - flat.volume).max(0.0) / (PI * cavity.sill.x.powi(2));
        let level = self.level + heap;
        let body = Body {
            cavity,
            level,
            flat,
            fluid: &self.fluid,
            gravity: self.gravity,
        };
        let spare = self.contents.volume - self.keeps;
        let near = spare > 0.0 && level + self.waves.slosh_bound() > cavity.brim();
        let weir = near.then(|| {
            let slosh = self.waves.slosh(0.0);
            Weir::measure(&body, &|place| slosh.at(place))
        });
        let Some(weir) = weir.flatten() else {
            (self.flow, self.bead) = (0.0, 0.0);
            return None;
        };
        self.flow = weir.flow;
        // What runs over the lip takes the wave that brought it.
        self.waves.scale_slosh(1.0 - 6.0 * STEP);

        let pendant = self.fluid.pendant_volume(self.gravity);
        let length = self.fluid.capillary_length(self.gravity);
        let brisk = weir.head > BRISK_HEAD * length;
        self.bead = if brisk {
            0.0
        } else {
            self.bead + weir.flow * STEP
        };
        let drips = !brisk && cavity.tilt() > DRIPPING_TILT;
        // A lip that faces up holds a bead all along its wetted width.
        let beads = if cavity.tilt() > FRAC_PI_2 {
            1.0
        } else {
            (weir.width / (2.0 * length)).clamp(1.0, 3.0)
        };
        if !brisk && self.bead < beads * pendant {
            return None;
        }
        let volume = if drips { pendant } else { weir.flow * STEP };
        let contents = self.contents.split(volume.min(spare));
        if volume >= spare {
            // Rounding must not leave a speck for the next step.
            self.contents = self.contents.scaled_to(self.keeps);
        }
        let outflow = weir.outflow(&body, [&self.history[0], &self.history[1]], contents);
        Some(if drips {
            self.bead -= pendant;
            Shed::Drip(Outflow {
                velocity: DVec3::ZERO,
                ..outflow
            })
        } else {
            Shed::Stream(Outflow {
                // What wells up out of a standing vessel has nothing to throw it clear.
                clings: !brisk || (self.is_overfull() && cavity.tilt() < DRIPPING_TILT),
                ..outflow
            })
        })
    }

    /// A crest too steep to stand throws off its tip.
    pub(super) fn break_crest(&mut self) -> Option<Shed> {
        let limit = STEEPEST_CREST * self.flat.radii.x;
        if self.waves.slosh_bound() <= limit {
            return None;
        }
        let slosh = self.waves.slosh(0.0);
        let round = (0..12).map(|hour| DVec2::from_angle(f64::from(hour) * TAU / 12.0));
        let side = round.max_by(|a, b| slosh.at(*a).total_cmp(&slosh.at(*b)))?;
        let height = slosh.at(side);
        if height <= limit {
            return None;
        }
        self.waves.scale_slosh(0.9 * limit / height);
        let place = side * self.flat.radii * 0.7;
        let tip = self.flat.centre + self.basis * DVec3::new(place.x, limit, place.y);
        let volume =
            (0.3 * self.fluid.pendant_volume(self.gravity)).min(0.01 * self.contents.volume);
        if volume > self.contents.volume - self.keeps {
            return None;
        }
        Some(Shed::Spray(Outflow {
            contents: self.contents.split(volume),
            position: self.pose.to_world(tip),
            velocity: DVec3::Y * (2.0 * self.gravity * height).sqrt(),
            ..Outflow::default()
        }))
    }
}
