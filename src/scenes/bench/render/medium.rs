//! What lies and drifts in a vessel's liquid, as `medium.wgsl` reads it. Lengths are millimetres.

use super::liquids::Level;
use super::tables::Medium;
use crate::chemistry::Cloud;
use crate::liquid::{ML, MM};
use crate::scenes::bench::picture::{Haze, VesselPicture};
use bytemuck::Zeroable;
use glam::{DVec2, Vec3, Vec4};
use std::f64::consts::TAU;

/// A height that is out of every ray's way.
const BELOW: f32 = -1e3;
/// The clock of what drifts starts again after this many seconds, before an `f32` grows coarse.
const LONGEST_DRIFT: f64 = 600.0;

impl Medium {
    pub(super) fn of(vessel: &VesselPicture, level: &Level) -> Self {
        let haze = match &vessel.plume {
            Some(plume) => plume.outside.cloud().map(|cloud| Haze {
                cloud,
                ..vessel.haze.unwrap_or(Haze {
                    cloud,
                    top: 1.0,
                    sediment: 0.0,
                })
            }),
            None => vessel.haze,
        };
        let is_clear = vessel.plume.is_none() && haze.is_none() && vessel.gas_flow == 0.0;
        if (vessel.surface.is_none() || is_clear) && vessel.powder.total_grams() == 0.0 {
            return Self::zeroed();
        }
        let mut medium = Self {
            plume: Vec4::new(0.0, BELOW, 0.0, 1.0),
            haze_top: BELOW,
            sediment_top: BELOW,
            seconds: (vessel.seconds % LONGEST_DRIFT) as f32,
            ..Self::zeroed()
        };
        if let Some(haze) = haze {
            medium.add_haze(haze, vessel, level);
        }
        if let Some(plume) = &vessel.plume {
            medium.plume = (plume.centre.extend(plume.radius.max(1e-4)) / MM).as_vec4();
            if let Some(cloud) = plume.inside.cloud() {
                medium.plume_albedo = cloud.albedo.into();
                medium.plume_scattering = cloud.scattering_per_metre * MM as f32;
                medium.clumps = medium.clumps.max(cloud.clumps);
            }
        }
        medium.add_solids(vessel, level);
        if vessel.gas_flow > 0.0 && vessel.surface.is_some() {
            medium.add_bubbles(vessel, level);
        }
        medium
    }

    fn add_haze(&mut self, haze: Haze, vessel: &VesselPicture, level: &Level) {
        let up = level.plane.as_dvec4();
        let floor = -(vessel
            .glass
            .inner
            .reach(DVec2::new(up.x.hypot(up.z), -up.y))
            / MM) as f32;
        let height = |share: f32| floor + share * (level.plane.w - floor);
        let Cloud {
            clumps, glitter, ..
        } = haze.cloud;
        // A haze that fills the liquid fills its meniscus too, and no sediment ends under the floor.
        self.haze_top = height(haze.top) + 12.0 * haze.top.powi(8);
        self.sediment_top = height(haze.sediment) - 0.3;
        if haze.sediment > 0.0 && up.y > 0.99 {
            // A round bottom holds less than its share.
            let volume = f64::from(haze.sediment) * vessel.volume;
            self.sediment_top = self
                .sediment_top
                .max((vessel.glass.level_of(volume) / MM) as f32 - 0.3);
        }
        (self.haze_albedo, self.sediment_albedo) =
            (haze.cloud.albedo.into(), haze.cloud.albedo.into());
        self.haze_scattering = haze.cloud.scattering_per_metre * MM as f32;
        (self.clumps, self.glitter) = (clumps, glitter);
        // Curds and crystals are seen one by one, and the last of them trail the cloud.
        let (afloat, coarse) = (haze.top - haze.sediment, glitter.max(2.0 * clumps - 1.0));
        if coarse > 0.0 && afloat > 1e-3 {
            let share = coarse
                * (3.0 * afloat).min(0.9)
                * (20.0 * (haze.cloud.sediment / vessel.volume) as f32).min(1.0);
            self.specks = Vec4::new(share, 0.42 - 0.2 * glitter, -2.5, 1e3);
        }
    }

    fn add_solids(&mut self, vessel: &VesselPicture, level: &Level) {
        /// Of magnesium ribbon.
        const MM_PER_GRAM: f64 = 1000.0;
        const WIDTH: f64 = 3.0;
        let (glass, mut heap) = (vessel.glass, vessel.powder);
        if vessel.surface.is_some()
            && let Some([left, whole]) = heap.take_ribbon()
        {
            let radius = (0.62 * glass.inner.radius_at(0.2 * glass.inner.rim().y) / MM).min(7.0);
            let is_clear = |y: &f64| glass.inner.radius_at(y * MM) / MM > radius + 0.3;
            let foot = (0..40)
                .map(|step| glass.inner.floor() / MM + 0.25 * f64::from(step))
                .find(is_clear);
            let turns = MM_PER_GRAM * whole / (TAU * radius);
            let width = WIDTH * (left / whole).powf(0.3);
            self.ribbon = glam::DVec4::new(radius, foot.unwrap_or(0.0), turns, width).as_vec4();
        }
        if heap.bulk() > 0.0 {
            // A dry heap is drawn as a liquid that is all sediment.
            let top = match vessel.surface {
                Some(_) => (glass.level_of(heap.bulk()) / MM) as f32,
                None => level.plane.w + 1.0,
            };
            // A precipitate that has settled lies over it.
            if top > self.sediment_top {
                (self.sediment_top, self.sediment_albedo) = (top, heap.albedo().into());
            }
            if vessel.surface.is_some() && heap.parts().any(|(reagent, ..)| reagent.is_lump()) {
                self.chips = 1.0;
                self.sediment_top = self
                    .sediment_top
                    .max((glass.inner.floor() / MM) as f32 + 1.2);
            }
        }
    }

    fn add_bubbles(&mut self, vessel: &VesselPicture, level: &Level) {
        // From a bubble or two in a second, to 1 for a few millilitres.
        let vigour = ((vessel.gas_flow / (1e-4 * ML)).log10() / 4.5).clamp(0.0, 1.0) as f32;
        let spread = if self.ribbon.x > 0.0 {
            self.ribbon.x + 1.5
        } else {
            1e3
        };
        self.specks = Vec4::new(
            0.02 + 0.95 * vigour * vigour,
            0.28 + 0.42 * vigour,
            45.0 + 50.0 * vigour,
            spread,
        );
        if self.haze_scattering == 0.0 {
            // Those too small to see make it milky.
            (self.haze_albedo, self.haze_scattering) = (Vec3::splat(0.95), 0.045 * vigour.powi(4));
            self.haze_top = level.plane.w + 12.0;
        }
    }

    pub fn is_plain(&self) -> bool {
        self.plume.w == 0.0
    }
}
