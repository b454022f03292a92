//! A plume of new liquid and a precipitate, as `medium.wgsl` reads them. Lengths are millimetres.

use super::liquids::Level;
use super::tables::Medium;
use crate::liquid::{Cavity, MM};
use crate::scenes::bench::picture::{Haze, VesselPicture};
use bytemuck::Zeroable;
use glam::{DVec2, DVec3, Vec4};

/// A height that is out of every ray's way.
const BELOW: f32 = -1e3;

impl Medium {
    pub(super) fn of(vessel: &VesselPicture, level: &Level) -> Self {
        let haze = vessel.haze;
        let haze = match &vessel.plume {
            Some(plume) => plume.outside.cloud().map(|cloud| Haze {
                scattering_per_metre: cloud.scattering_per_metre,
                albedo: cloud.albedo,
                top: haze.map_or(1.0, |haze| haze.top),
                sediment: haze.map_or(0.0, |haze| haze.sediment),
            }),
            None => haze,
        };
        let heap = vessel.powder.bulk();
        if (vessel.surface.is_none() || (vessel.plume.is_none() && haze.is_none())) && heap == 0.0 {
            return Self::zeroed();
        }
        let mut medium = Self {
            plume: Vec4::new(0.0, BELOW, 0.0, 1.0),
            haze_top: BELOW,
            sediment_top: BELOW,
            ..Self::zeroed()
        };
        if let Some(plume) = &vessel.plume {
            medium.plume = (plume.centre.extend(plume.radius.max(1e-4)) / MM).as_vec4();
            if let Some(cloud) = plume.inside.cloud() {
                medium.plume_albedo = cloud.albedo.into();
                medium.plume_scattering = cloud.scattering_per_metre * MM as f32;
            }
        }
        if let Some(haze) = haze {
            let up = level.plane.as_dvec4();
            let floor = -(vessel
                .glass
                .inner
                .reach(DVec2::new(up.x.hypot(up.z), -up.y))
                / MM) as f32;
            let height = |share: f32| floor + share * (level.plane.w - floor);
            // A haze that fills the liquid fills its meniscus too, and no sediment ends under the floor.
            medium.haze_top = height(haze.top) + 6.0 * haze.top.powi(8);
            medium.sediment_top = height(haze.sediment) - 0.3;
            medium.haze_albedo = haze.albedo.into();
            medium.haze_scattering = haze.scattering_per_metre * MM as f32;
        }
        if heap > 0.0 {
            // A dry heap is drawn as a liquid that is all sediment.
            let top = match vessel.surface {
                Some(_) => {
                    (Cavity::new(&vessel.glass.inner, DVec3::Y).level_of(heap, 0.0) / MM) as f32
                }
                None => level.plane.w + 1.0,
            };
            medium.sediment_top = medium.sediment_top.max(top);
            medium.haze_albedo = vessel.powder.albedo().into();
        }
        medium
    }

    pub fn is_plain(&self) -> bool {
        self.plume.w == 0.0
    }
}
