//! What lies under a pixel. Lengths are millimetres or CSS pixels.

use super::camera::{Camera, Viewpoint};
use super::layout::Layout;
use super::picture::Picture;
use crate::liquid::MM;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// A click this far outside the glass still counts.
const FORGIVEN_MM: f64 = 1.5;
/// A ray that comes down no more steeply than this is taken to, so that it meets the table.
const LEAST_SLOPE: f64 = 0.02;

/// What the visitor sees when the input comes.
pub struct Sight<'a> {
    pub viewpoint: Viewpoint,
    pub size: DVec2,
    pub layout: &'a Layout,
    pub picture: &'a Picture,
    pub picked: usize,
}

/// A ray's way through a vessel.
struct Hit {
    vessel: usize,
    /// To where it enters.
    distance: f64,
    /// How near it comes to the axis, as a share of the radius.
    off_axis: f64,
}

impl Sight<'_> {
    fn ray(&self, pixel: DVec2) -> DVec3 {
        self.viewpoint
            .ray((2.0 * pixel / self.size - 1.0) * DVec2::new(1.0, -1.0))
    }

    /// The pixel at which a point shows.
    pub fn pixel(&self, point: DVec3) -> Option<DVec2> {
        Some((self.viewpoint.project(point)? * DVec2::new(1.0, -1.0) + 1.0) * self.size / 2.0)
    }

    /// The place on the table under `pixel`.
    pub fn place(&self, pixel: DVec2) -> DVec2 {
        let (eye, ray) = (self.viewpoint.eye, self.ray(pixel));
        eye.xz() + ray.xz() * eye.y / (-ray.y).max(LEAST_SLOPE)
    }

    /// The point under `pixel` that is as far away as the camera's target.
    pub fn point(&self, pixel: DVec2, camera: &Camera) -> DVec3 {
        let Viewpoint { eye, forward, .. } = self.viewpoint;
        eye + self.ray(pixel) * (camera.target - eye).dot(forward)
    }

    /// The vessel under `pixel` other than `except`, and the point on it. An empty one hides
    /// nothing, so of all that can be seen there, it is the one whose middle is nearest.
    pub fn vessel(&self, pixel: DVec2, except: Option<usize>) -> Option<(usize, DVec3)> {
        let direction = self.ray(pixel).normalize();
        let others = (0..self.layout.len()).filter(|&vessel| Some(vessel) != except);
        let hits: Vec<_> = others
            .filter_map(|vessel| self.hit(vessel, direction))
            .collect();
        let hides =
            |hit: &&Hit| hit.off_axis < 1.0 && self.picture.vessels[hit.vessel].surface.is_some();
        let seen_to =
            (hits.iter().filter(hides)).fold(f64::INFINITY, |least, hit| least.min(hit.distance));
        (hits.iter().filter(|hit| hit.distance <= seen_to))
            .min_by(|a, b| a.off_axis.total_cmp(&b.off_axis))
            .map(|hit| (hit.vessel, self.viewpoint.eye + hit.distance * direction))
    }

    fn hit(&self, vessel: usize, direction: DVec3) -> Option<Hit> {
        let (pose, glass) = (
            &self.picture.vessels[vessel].pose,
            self.layout[vessel].glass,
        );
        let (outer, reach) = (
            &glass.outer,
            (glass.bound.length() / MM + 2.0 * FORGIVEN_MM) as i32,
        );
        let origin = pose.rotation.inverse() * (self.viewpoint.eye - pose.position / MM);
        let direction = pose.rotation.inverse() * direction;
        let sample = |distance: f64| {
            let point = origin + distance * direction;
            let (across, radius) = (point.x.hypot(point.z), outer.radius_at(point.y * MM) / MM);
            let is_level = (0.0..outer.rim().y / MM + FORGIVEN_MM).contains(&point.y);
            (distance > 0.0 && is_level && across < radius + FORGIVEN_MM).then(|| Hit {
                vessel,
                distance,
                off_axis: across / radius.max(FORGIVEN_MM),
            })
        };
        let nearest = -origin.dot(direction);
        let samples =
            (-reach..reach).filter_map(|millimetres| sample(nearest + f64::from(millimetres)));
        samples.reduce(|first, later| Hit {
            off_axis: first.off_axis.min(later.off_axis),
            ..first
        })
    }
}
