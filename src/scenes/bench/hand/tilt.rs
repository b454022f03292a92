//! Tilts, and how far one may go before the liquid reaches the lip.

use crate::liquid::{Cavity, EARTH_GRAVITY, Fluid, Profile};
use crate::scenes::bench::glassware::Glass;
use glam::{DQuat, DVec2, DVec3};
use std::f64::consts::PI;

/// Far enough to empty the flask.
pub const MOST_TILT: f64 = 135f64.to_radians();

/// To the right in a picture taken from `yaw`.
pub fn across(yaw: f64) -> DVec3 {
    DVec3::new(yaw.cos(), 0.0, -yaw.sin())
}

/// Leans a vessel's axis towards the horizontal unit vector `side`.
pub fn leaning(side: DVec3, tilt: f64) -> DQuat {
    DQuat::from_axis_angle(DVec3::Y.cross(side), tilt)
}

/// The volume that a vessel keeps at `tilt`. Its lip holds back a pinned head, and a little more
/// that would take minutes to dribble away.
pub fn retained(glass: &Glass, tilt: f64) -> f64 {
    let (inner, (sin, cos)) = (&glass.inner, tilt.sin_cos());
    let cavity = Cavity::new(inner, DVec3::new(-sin, cos, 0.0));
    let level = cavity.brim() + 1.25 * Fluid::WATER.pinned_head(EARTH_GRAVITY);
    // The cavity ends at the rim, and the rest stands heaped over the mouth.
    let heap = (level - inner.reach(DVec2::new(sin, cos))).max(0.0);
    cavity.volume_below(level) + heap * PI * cavity.sill.x.powi(2)
}

/// The tilt at which `volume` stands `head` above the lip.
pub fn tilt_for(inner: &Profile, volume: f64, head: f64) -> f64 {
    let (mut low, mut high) = (0.0, MOST_TILT);
    for _ in 0..15 {
        let tilt = f64::midpoint(low, high);
        let cavity = Cavity::new(inner, DVec3::new(-tilt.sin(), tilt.cos(), 0.0));
        let holds = cavity.volume_below(cavity.brim() + head) > volume;
        *(if holds { &mut low } else { &mut high }) = tilt;
    }
    low
}
