//! Vessels on a table, and all the liquid between them.

use super::blob::{Blob, Fate, Place, sphere_radius};
use super::stream::Stream;
use super::vessel::Shed;
use super::{Chain, Droplet, Fluid, Outflow, Pose, Profile, Puddle, STEP, Vessel, drops, puddle};
use crate::chemistry::Mixture;
use glam::DVec3;

/// A nozzle that runs until it has given all it holds.
#[derive(Clone, Debug)]
struct Spout {
    /// Its contents are all that is yet to come.
    nozzle: Blob,
    /// In m³/s.
    flow: f64,
    source: usize,
}

/// Where liquid that reaches the table goes, for an owner who has decided that already.
#[derive(Clone, Copy, Debug)]
pub enum Drain {
    Into(usize),
    At(DVec3),
}

#[derive(Clone, Debug)]
pub struct World {
    pub vessels: Vec<Vessel>,
    pub puddles: Vec<Puddle>,
    pub drain: Option<Drain>,
    fluid: Fluid,
    gravity: f64,
    spouts: Vec<Spout>,
    streams: Vec<Stream>,
    drops: Vec<Blob>,
    missed: f64,
}

impl World {
    /// `gravity` is positive, and pulls along −y.
    pub fn new(fluid: Fluid, gravity: f64) -> Self {
        Self {
            vessels: Vec::new(),
            puddles: Vec::new(),
            drain: None,
            fluid,
            gravity,
            spouts: Vec::new(),
            streams: Vec::new(),
            drops: Vec::new(),
            missed: 0.0,
        }
    }

    /// Adds an empty vessel.
    pub fn add_vessel(&mut self, inner: &Profile, outer: &Profile, pose: Pose) -> &mut Vessel {
        self.vessels
            .push_mut(Vessel::new(inner, outer, pose, self.fluid, self.gravity))
    }

    pub fn add_drop(&mut self, contents: Mixture, position: DVec3, velocity: DVec3) {
        self.drops
            .push(Blob::new(contents, position, velocity, Place::Air, None));
    }

    /// Runs `contents` out as a round jet, at `flow` m³/s, after whatever is running there already.
    pub fn add_jet(&mut self, contents: Mixture, position: DVec3, velocity: DVec3, flow: f64) {
        if let Some(spout) = self
            .spouts
            .iter_mut()
            .find(|spout| spout.nozzle.position == position)
        {
            spout.nozzle.contents += contents;
            spout.flow = spout.flow.max(flow);
        } else {
            let source = self
                .spouts
                .last()
                .map_or(self.vessels.len(), |spout| spout.source + 1);
            let nozzle = Blob::new(contents, position, velocity, Place::Air, None);
            self.spouts.push(Spout {
                nozzle,
                flow,
                source,
            });
        }
    }

    pub fn is_still(&self) -> bool {
        self.blobs().next().is_none() && self.vessels.iter().all(Vessel::is_still)
    }

    /// All that is in no vessel's liquid and no puddle.
    pub fn in_air(&self) -> Mixture {
        self.blobs().map(|blob| blob.contents).sum()
    }

    pub fn on_table(&self) -> Mixture {
        self.puddles.iter().map(|puddle| puddle.contents).sum()
    }

    /// The volume that has missed every vessel so far, wherever the drain then put it.
    pub fn missed(&self) -> f64 {
        self.missed
    }

    /// Forgets all that is in the air.
    pub fn stop_flying(&mut self) {
        (self.spouts, self.streams, self.drops) = Default::default();
    }

    /// Puts `contents` on the table at `point`.
    pub fn spill(&mut self, contents: Mixture, point: DVec3) {
        let (angle, deepest) = (
            self.fluid.contact_angle,
            self.fluid.pinned_head(self.gravity),
        );
        puddle::spill(&mut self.puddles, point, contents, angle, deepest);
    }

    /// The streams and rivulets, a `share` of the way through the last step.
    pub fn chains_at(&self, share: f64) -> Vec<Chain> {
        let mut chains = Vec::new();
        self.streams
            .iter()
            .for_each(|stream| stream.chains(share, &mut chains));
        chains
    }

    /// The drops, a `share` of the way through the last step.
    pub fn drops_at(&self, share: f64) -> Vec<Droplet> {
        (self
            .drops
            .iter()
            .chain(self.streams.iter().filter_map(Stream::bud)))
        .map(|blob| Droplet {
            centre: blob.position_at(share),
            radius: blob.radius,
            contents: blob.contents,
        })
        .collect()
    }

    /// Advances by [`STEP`].
    pub fn step(&mut self) {
        for index in 0..self.vessels.len() {
            let (outflow, place, from) = match self.vessels[index].step() {
                None => continue,
                Some(Shed::Stream(outflow)) => {
                    self.feed(index, &outflow);
                    continue;
                }
                Some(Shed::Drip(outflow)) => (outflow, Place::Air, Some(index)),
                Some(Shed::Spray(outflow)) => (outflow, Place::Within(index), None),
            };
            self.drops.push(Blob::new(
                outflow.contents,
                outflow.position,
                outflow.velocity,
                place,
                from,
            ));
        }
        for index in 0..self.spouts.len() {
            let Spout {
                ref mut nozzle,
                flow,
                source,
            } = self.spouts[index];
            let contents = nozzle.contents.split(flow * STEP);
            let outflow = Outflow {
                contents,
                position: nozzle.position,
                velocity: nozzle.velocity,
                ..Outflow::default()
            };
            self.feed(source, &outflow);
        }
        self.spouts
            .retain(|spout| !spout.nozzle.contents.is_empty());
        self.fly();
    }

    fn fly(&mut self) {
        let Self {
            vessels,
            fluid,
            gravity,
            streams,
            drops,
            ..
        } = self;
        let mut landed = Vec::new();
        drops.retain_mut(|drop| {
            match drop.travel(vessels, fluid, *gravity) {
                Fate::Moving => {}
                Fate::Hanging => drop.drip(fluid.pendant_volume(*gravity)),
                Fate::Landed(vessel) => {
                    landed.push((drop.clone(), vessel));
                    return false;
                }
            }
            true
        });
        streams.retain_mut(|stream| {
            stream.step(vessels, fluid, *gravity, &mut |mut blob, fate| match fate {
                Fate::Landed(vessel) => landed.push((blob, vessel)),
                Fate::Moving | Fate::Hanging => {
                    blob.radius = sphere_radius(blob.contents.volume);
                    drops.push(blob);
                }
            });
            !stream.is_spent()
        });
        drops::cohere(drops, fluid, *gravity);
        for (blob, vessel) in landed {
            self.missed += vessel.map_or(blob.contents.volume, |_| 0.0);
            match (vessel, self.drain) {
                (Some(index), _) => self.vessels[index].receive(
                    blob.contents,
                    blob.position,
                    blob.velocity.length(),
                ),
                (None, Some(Drain::Into(index))) => {
                    let vessel = &mut self.vessels[index];
                    vessel.receive(blob.contents, vessel.surface_bounds().0, 0.0);
                }
                (None, Some(Drain::At(point))) => self.spill(blob.contents, point),
                (None, None) => self.spill(blob.contents, blob.position),
            }
        }
    }

    fn feed(&mut self, source: usize, outflow: &Outflow) {
        let continues = |stream: &Stream| {
            stream.source == source && stream.clings == outflow.clings && stream.is_attached()
        };
        let stream = match self.streams.iter().position(continues) {
            Some(index) => &mut self.streams[index],
            None => self.streams.push_mut(Stream::new(source, outflow.clings)),
        };
        let from = self.vessels.get(source).map(|vessel| (source, vessel));
        stream.feed(outflow, from, &self.fluid, self.gravity);
    }

    fn blobs(&self) -> impl Iterator<Item = &Blob> {
        (self.drops.iter())
            .chain(self.streams.iter().flat_map(Stream::blobs))
            .chain(self.spouts.iter().map(|spout| &spout.nozzle))
    }
}
