//! Liquid in vessels, in f64 and SI. `docs/liquid.md` describes the model.
//!
//! A [`World`] steps its [`Vessel`]s and whatever has left them. Whoever owns it moves the glass.

mod blob;
mod cavity;
mod drops;
mod eigen;
mod fluid;
mod lip;
mod meniscus;
mod modes;
mod plume;
mod polynomial;
mod pose;
mod profile;
mod puddle;
mod quadrature;
mod ripples;
mod stream;
mod surface;
pub mod tap;
mod vessel;
mod waves;
mod world;
mod young_laplace;

pub use blob::Droplet;
pub use cavity::Cavity;
pub use fluid::{EARTH_GRAVITY, Fluid};
pub use lip::BRISK_HEAD;
use lip::Outflow;
pub use meniscus::Meniscus;
pub use modes::{Mode, Modes};
pub use plume::Plume;
pub use pose::Pose;
pub use profile::{Profile, Segment};
pub use puddle::Puddle;
pub use stream::{Chain, Node};
pub use surface::Surface;
pub use vessel::Vessel;
pub use world::{Drain, World};

/// The fixed step, in seconds.
pub const STEP: f64 = 1.0 / 240.0;
/// One millilitre, in m³.
pub const ML: f64 = crate::chemistry::MILLILITRE;
/// One millimetre, in metres.
pub const MM: f64 = 1e-3;
