//! Everything that is drawn of the bench's glass and liquid, at one instant.

use super::glassware::{Glass, Holder, Role};
use super::layout::{Column, Placed, Prop};
use crate::chemistry::{Cloud, Label, Mixture, Powder, Solution};
use crate::liquid::{
    Cavity, Chain, Droplet, EARTH_GRAVITY, Fluid, ML, MM, Pose, Puddle, Surface, Vessel, World,
};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// Those of the layout, and then any bottle, pipette and gas syringe. At most one is away from its place.
    pub vessels: Vec<VesselPicture>,
    /// Each with what its display shows.
    pub props: Vec<(Prop, Option<Label>)>,
    /// The middle of each white tile, in millimetres.
    pub tiles: Vec<DVec2>,
    /// The place and radius of the vessel that stands on the cross, in millimetres.
    pub cross: Option<(DVec2, f64)>,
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
    /// Of its liquid.
    pub volume: f64,
    pub powder: Powder,
    /// Of its bubbles, in m³/s.
    pub gas_flow: f64,
    /// For as long as anything has drifted in it.
    pub seconds: f64,
    /// What it stands in, in place of its own holder.
    pub jacket: Option<Holder>,
    /// What the above were made from: the vessel's revision unless it was moving, and its contents.
    made_at: Option<u64>,
    made_of: Mixture,
    /// Or else the pose and volume that it is held with.
    held_as: Option<(Pose, f64)>,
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
    /// Between `sediment` and `top`.
    pub cloud: Cloud,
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
    /// Round all that has a place on the table, in millimetres.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let placed = (self.vessels.iter()).filter(|vessel| vessel.glass.kind.role != Role::Pipette);
        let column = |vessel: &VesselPicture| Column {
            place: vessel.home.xz() / MM,
            size: vessel.glass.bound / MM + DVec2::Y * (vessel.home.y / MM - Placed::FOOT_HEIGHT),
        };
        (placed.map(column)).chain(self.props.iter().filter_map(|(prop, _)| prop.column()))
    }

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
    /// It has no surface until it is updated or held.
    pub(super) fn of(placed: &Placed, contents: Mixture) -> Self {
        Self {
            glass: placed.glass,
            home: placed.home(),
            label_facing: placed.label_facing(),
            haze: None,
            pose: placed.pose(),
            powder: Powder::default(),
            gas_flow: 0.0,
            seconds: 0.0,
            jacket: None,
            surface: None,
            revision: 0,
            solution: contents.solve(),
            label: contents.label(),
            color_revision: new_revision(),
            plume: None,
            made_at: None,
            made_of: contents,
            volume: contents.volume,
            held_as: None,
        }
    }

    pub(super) fn is_of(&self, placed: &Placed, liquid: &Mixture) -> bool {
        (self.glass, self.home) == (placed.glass, placed.home()) && self.made_of.is_like(liquid)
    }

    pub fn is_held(&self) -> bool {
        self.pose.position != self.home || self.pose.rotation.xyz().length() > 1e-9
    }

    /// Shows it at `pose` with its mouth shut, so that `volume` of its liquid lies level whichever way is up.
    pub(super) fn hold(&mut self, pose: Pose, volume: f64) {
        if self.held_as == Some((pose, volume)) {
            return;
        }
        let cavity = Cavity::stoppered(&self.glass.inner, pose.rotation.conjugate() * DVec3::Y);
        let surface = || {
            Surface::at_rest(
                &cavity,
                cavity.level_of(volume, 0.0),
                &Fluid::WATER,
                EARTH_GRAVITY,
            )
        };
        (self.pose, self.surface) = (pose, (volume > 0.0).then(surface));
        (self.held_as, self.made_at, self.revision) = (Some((pose, volume)), None, new_revision());
    }

    /// Shows it as a syringe with `gas` m³ under its plunger, and returns how far that has risen. The
    /// ground glass is drawn as a cloudy liquid that hangs from the top.
    pub(super) fn plunge(&mut self, gas: f64) -> f64 {
        /// Enough to press a meniscus flat.
        const GRAVITY: f64 = 400.0 * EARTH_GRAVITY;
        let face = self.glass.apex(gas.max(0.3 * ML));
        if self.held_as.replace((self.pose, face)) != Some((self.pose, face)) {
            let cavity = Cavity::stoppered(&self.glass.inner, DVec3::NEG_Y);
            self.surface = Some(Surface::at_rest(&cavity, -face, &Fluid::WATER, GRAVITY));
            self.revision = new_revision();
        }
        let cloud = Cloud {
            scattering_per_metre: 70.0,
            albedo: [0.72, 0.76, 0.78],
            ..Cloud::default()
        };
        self.haze = Some(Haze {
            cloud,
            top: 1.0,
            sediment: 0.0,
        });
        face - self.glass.inner.floor()
    }

    fn update(&mut self, vessel: &Vessel, share: f64) {
        let contents = vessel.contents();
        self.volume = contents.volume;
        if !self.made_of.is_like(&contents) {
            (self.solution, self.label) = (contents.solve(), contents.label());
            (self.made_of, self.made_at, self.color_revision) = (contents, None, new_revision());
        }
        let pose = vessel.pose_at(share);
        if self.made_at != Some(vessel.revision()) || pose != self.pose {
            (self.pose, self.surface) = (pose, vessel.surface_at(share));
            (self.revision, self.held_as) = (new_revision(), None);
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
