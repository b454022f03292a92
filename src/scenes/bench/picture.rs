//! Everything that is drawn of the bench's glass and liquid, at one instant.

use super::glassware::Glass;
use super::layout::Placed;
use crate::chemistry::{Label, Mixture, Rgb, Solution};
use crate::liquid::{Chain, Droplet, Pose, Puddle, Surface, Vessel, World};
use glam::DVec3;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// At most one is away from its place.
    pub vessels: Vec<VesselPicture>,
    pub chains: Vec<Chain>,
    pub drops: Vec<Droplet>,
    pub puddles: Vec<Puddle>,
}

#[derive(Clone, Debug)]
pub struct VesselPicture {
    pub glass: &'static Glass,
    /// Where it stands when it is not held.
    pub home: DVec3,
    /// In radians from +z towards +x.
    pub label_facing: f64,
    pub pose: Pose,
    /// `None` when it is empty.
    pub surface: Option<Surface>,
    /// Changes with the pose or the surface.
    pub revision: u64,
    /// Its contents, fully mixed.
    pub solution: Solution,
    pub label: Option<Label>,
    /// Changes with the solution and the label.
    pub color_revision: u64,
    pub plume: Option<PlumePicture>,
    pub haze: Option<Haze>,
    /// What the above were made from: the vessel's revision unless it was moving, and its contents.
    made_at: Option<u64>,
    made_of: Mixture,
}

/// A ball of new liquid in the old.
#[derive(Clone, Debug)]
pub struct PlumePicture {
    /// In the vessel's frame.
    pub centre: DVec3,
    pub radius: f64,
    /// From 0 to 1.
    pub progress: f64,
    pub inside: Solution,
    pub outside: Solution,
}

/// A precipitate. Heights are shares of the liquid's volume, counted from the bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haze {
    /// Of the cloud between `sediment` and `top`.
    pub scattering_per_metre: f32,
    pub albedo: Rgb,
    pub top: f32,
    pub sediment: f32,
}

/// The parts of a plume that are solved, so that an indicator's colour fades and does not snap off.
const WISPS: [f64; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];

/// No two pictures share a revision, so a renderer's caches outlive a reset or an undo.
fn new_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Picture {
    /// Shows the world a `share` of the way through its last step.
    pub(super) fn update(&mut self, world: &World, share: f64) {
        for (picture, vessel) in self.vessels.iter_mut().zip(&world.vessels) {
            picture.update(vessel, share);
        }
        self.chains = world.chains_at(share);
        self.drops = world.drops_at(share);
        self.puddles.clone_from(&world.puddles);
    }
}

impl VesselPicture {
    pub(super) fn of(placed: &Placed, vessel: &Vessel) -> Self {
        let contents = vessel.contents();
        Self {
            glass: placed.glass,
            home: placed.home(),
            label_facing: placed.label_facing(),
            haze: None,
            pose: vessel.pose,
            surface: None,
            revision: 0,
            solution: contents.solve(),
            label: contents.label(),
            color_revision: new_revision(),
            plume: None,
            made_at: None,
            made_of: contents,
        }
    }

    pub fn is_held(&self) -> bool {
        self.pose.position != self.home || self.pose.rotation.xyz().length() > 1e-9
    }

    fn update(&mut self, vessel: &Vessel, share: f64) {
        let contents = vessel.contents();
        if !self.made_of.is_like(&contents) {
            (self.solution, self.label) = (contents.solve(), contents.label());
            (self.made_of, self.made_at, self.color_revision) = (contents, None, new_revision());
        }
        let pose = vessel.pose_at(share);
        if self.made_at != Some(vessel.revision()) || pose != self.pose {
            (self.pose, self.surface) = (pose, vessel.surface_at(share));
            self.revision = new_revision();
            self.made_at = (!vessel.has_waves()).then_some(vessel.revision());
        }
        self.plume = vessel.plume().map(|plume| PlumePicture {
            centre: plume.centre(),
            radius: plume.radius(),
            progress: plume.progress,
            inside: Solution::streaked(WISPS.map(|wisp| plume.cloud(wisp).solve())),
            outside: plume.previous.solve(),
        });
    }
}
