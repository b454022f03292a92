//! A plume of new liquid and a precipitate, as `medium.wgsl` reads them. Lengths are millimetres.

use super::liquids::Level;
use crate::chemistry::Cloud;
use crate::liquid::MM;
use crate::scenes::bench::animation::Haze;
use crate::scenes::bench::glassware::Glass;
use crate::scenes::bench::picture::VesselPicture;
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3, Vec4};

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Stirred {
    /// Its centre in the vessel's frame, and its radius.
    plume: Vec4,
    /// The albedo and scattering of the precipitate in it.
    plume_cloud: Vec4,
    /// Outside it: the heights that the haze and the sediment reach, and the haze's scattering.
    cloud: Vec4,
    cloud_color: Vec4,
}

impl Stirred {
    /// All zeros for a clear, mixed liquid.
    pub fn of(glass: &Glass, vessel: &VesselPicture, level: &Level, haze: Option<Haze>) -> Self {
        let scattering =
            |cloud: Cloud| Vec3::from(cloud.albedo).extend(cloud.scattering_per_metre * MM as f32);
        let haze = match &vessel.plume {
            Some(plume) => plume.outside.cloud().map(|cloud| Haze {
                scattering_per_metre: cloud.scattering_per_metre,
                albedo: cloud.albedo,
                top: haze.map_or(1.0, |haze| haze.top),
                sediment: haze.map_or(0.0, |haze| haze.sediment),
            }),
            None => haze,
        };
        if vessel.surface.is_none() || (vessel.plume.is_none() && haze.is_none()) {
            return Self::zeroed();
        }
        let mut stirred = Self {
            // Out of every ray's way.
            plume: Vec4::new(0.0, -1e3, 0.0, 1.0),
            plume_cloud: Vec4::ZERO,
            cloud: Vec4::new(-1e3, -1e3, 0.0, 0.0),
            cloud_color: Vec4::ZERO,
        };
        if let Some(plume) = &vessel.plume {
            stirred.plume = (plume.centre.extend(plume.radius.max(1e-4)) / MM).as_vec4();
            stirred.plume_cloud = plume.inside.cloud().map_or(Vec4::ZERO, scattering);
        }
        if let Some(haze) = haze {
            let up = level.plane.as_dvec4();
            let floor = -(glass.inner.reach(DVec2::new(up.x.hypot(up.z), -up.y)) / MM) as f32;
            let height = |share: f32| floor + share * (level.plane.w - floor);
            // A haze that fills the liquid fills its meniscus too.
            let top = height(haze.top) + 6.0 * haze.top.powi(8);
            stirred.cloud = Vec4::new(
                top,
                height(haze.sediment) - 0.3,
                haze.scattering_per_metre * MM as f32,
                0.0,
            );
            stirred.cloud_color = Vec3::from(haze.albedo).extend(0.0);
        }
        stirred
    }

    pub fn is_plain(&self) -> bool {
        self.plume.w == 0.0
    }
}
