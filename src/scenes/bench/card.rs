//! The reading card. The bottom of a meniscus is a mirror, and against a plain wall it hardly
//! shows. With black just beneath it and grey behind, it is a sharp dark crescent.

use super::camera::Camera;
use super::glassware::Solid;
use super::layout::Prop;
use super::picture::VesselPicture;
use crate::liquid::MM;
use glam::DVec3;

/// In millimetres: the widest glass that is given one, and how far under the meniscus the black is seen to start.
const WIDEST: f64 = 12.5;
const GAP: f64 = 1.0;

/// Behind the meniscus of `vessel`, if that is in a narrow graduated bore and `camera` is close on it.
pub fn card_for(vessel: &VesselPicture, camera: &Camera) -> Option<Prop> {
    let surface = vessel
        .surface
        .as_ref()
        .filter(|_| vessel.glass.kind.scale.is_some() && !vessel.is_held())?;
    let apex = (vessel.home + DVec3::Y * surface.apex()) / MM;
    let radius = vessel.glass.outer.radius_at(surface.apex() - 20.0 * MM) / MM;
    let half_height = camera.distance * (camera.fov.to_radians() / 2.0).tan();
    let is_read = half_height < 60.0
        && apex.distance(camera.target) < half_height
        && camera.pitch.abs() < 25.0
        && camera.yaw.abs() < 40.0;
    // It is held lower for an eye that is above the meniscus.
    let eye = camera.viewpoint(2.0).eye - apex;
    let slope = eye.y / eye.with_y(0.0).length();
    let origin = apex - DVec3::new(0.0, GAP + 0.85 * slope * (radius + 1.0), radius + 1.2);
    (is_read && radius < WIDEST && origin.y > Solid::Card.bound().x).then_some(Prop {
        solid: Solid::Card,
        origin,
        axis: DVec3::Z,
    })
}
