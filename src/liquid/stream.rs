//! A stream: one parcel for each step's flow. It thins by continuity, draws in from a sheet to a
//! thread, and breaks into drops.

use super::blob::{Blob, Fate, Place};
use super::{Fluid, MM, Outflow, STEP, Vessel};
use crate::chemistry::Mixture;
use glam::DVec3;
use std::f64::consts::PI;

/// Rayleigh's fastest disturbance: its growth rate over √(σ/ρR³), and its wavelength over R.
const GROWTH_RATE: f64 = 0.34334;
const WAVELENGTH: f64 = 9.014;
/// ln(R/ε): how far the disturbance that a jet starts with must grow to cut it.
const GROWTH_TO_BREAK: f64 = 13.0;
/// In m/s. Slower than this, liquid gathers in beads that continuity does not describe.
const SLOWEST: f64 = 0.08;
const MOST_NODES: usize = 16;

/// An unbroken stretch of stream, to draw, from its upstream end.
#[derive(Clone, Debug)]
pub struct Chain {
    pub nodes: Vec<Node>,
    pub contents: Mixture,
    /// The vessel that it runs along, if it is a rivulet.
    pub on_glass: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub point: DVec3,
    /// Of a circle with the stream's section.
    pub radius: f64,
    /// Of the sheet, until it has drawn in to the radius.
    pub half_width: f64,
}

impl Node {
    pub fn round(point: DVec3, radius: f64) -> Self {
        Self {
            point,
            radius,
            half_width: radius,
        }
    }
}

#[derive(Clone, Debug)]
struct Parcel {
    blob: Blob,
    half_width: f64,
    growth: f64,
}

/// Continuity: a parcel's section is its volume over how far it travels in a step.
fn stream_radius(parcel: &Blob, fluid: &Fluid, gravity: f64) -> f64 {
    let section = parcel.contents.volume / (parcel.velocity.length().max(SLOWEST) * STEP);
    // A rivulet that carries more spreads over the glass, and stands no higher.
    let thickest = parcel
        .wall()
        .map_or(f64::MAX, |_| fluid.capillary_length(gravity));
    (section / PI).sqrt().min(thickest)
}

impl Parcel {
    fn node(&self, point: DVec3) -> Node {
        Node {
            point,
            radius: self.blob.radius,
            half_width: self.half_width.max(self.blob.radius),
        }
    }

    fn thin(&mut self, fluid: &Fluid, gravity: f64) {
        let radius = stream_radius(&self.blob, fluid, gravity);
        self.blob.radius = radius;
        if self.half_width > radius {
            // Taylor-Culick.
            let thickness = PI * radius * radius / (2.0 * self.half_width);
            self.half_width -= (2.0 * fluid.kinematic_tension() / thickness).sqrt() * STEP;
        } else if self.blob.wall().is_none() {
            // Weber's correction for viscosity.
            let inviscid = (radius.powi(3) / fluid.kinematic_tension()).sqrt() / GROWTH_RATE;
            self.growth +=
                STEP / (inviscid + 6.0 * fluid.viscosity * radius / fluid.surface_tension);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Stream {
    /// Which vessel or spout feeds it.
    pub source: usize,
    pub clings: bool,
    /// Oldest first.
    parcels: Vec<Parcel>,
    /// From the surface to the lip, while it is fed.
    head: Vec<Node>,
    /// Where its end went in during the last step.
    foot: Option<Node>,
    /// The drop that is forming where it breaks.
    bud: Option<Blob>,
    fed: bool,
}

impl Stream {
    pub fn new(source: usize, clings: bool) -> Self {
        Self {
            source,
            clings,
            ..Self::default()
        }
    }

    /// Whether it was fed in the last step.
    pub fn is_attached(&self) -> bool {
        !self.head.is_empty()
    }

    pub fn is_spent(&self) -> bool {
        self.parcels.is_empty() && self.bud.is_none()
    }

    pub fn blobs(&self) -> impl Iterator<Item = &Blob> {
        self.parcels
            .iter()
            .map(|parcel| &parcel.blob)
            .chain(&self.bud)
    }

    pub fn bud(&self) -> Option<&Blob> {
        self.bud.as_ref()
    }

    pub fn feed(
        &mut self,
        outflow: &Outflow,
        from: Option<(usize, &Vessel)>,
        fluid: &Fluid,
        gravity: f64,
    ) {
        let index = from.map(|(index, _)| index);
        let mut blob = Blob::new(
            outflow.contents,
            outflow.position,
            outflow.velocity,
            Place::Air,
            index,
        );
        if let Some((index, vessel)) = from.filter(|_| outflow.clings) {
            // Capillarity carries it round the lip and the flare, uphill if need be.
            let behind = vessel.pose.rotation * DVec3::Y * -1.5 * fluid.capillary_length(gravity);
            (blob.position, blob.velocity) = (blob.position + behind, DVec3::ZERO);
            blob.place = Place::OuterWall(index);
        }
        blob.radius = stream_radius(&blob, fluid, gravity);
        let parcel = Parcel {
            blob,
            half_width: outflow.half_width,
            growth: 0.0,
        };
        self.head = (outflow.sill.into_iter().chain([outflow.position]))
            .map(|point| parcel.node(point))
            .collect();
        self.parcels.push(parcel);
        self.fed = true;
    }

    /// `leave` takes each blob that lands, or parts from the stream as a drop.
    pub fn step(
        &mut self,
        vessels: &[Vessel],
        fluid: &Fluid,
        gravity: f64,
        leave: &mut dyn FnMut(Blob, Fate),
    ) {
        if !std::mem::take(&mut self.fed) {
            self.head.clear();
        }
        self.foot = None;
        if let Some(mut bud) = self.bud.take() {
            match bud.travel(vessels, fluid, gravity) {
                Fate::Moving if !self.parcels.is_empty() => self.bud = Some(bud),
                fate => leave(bud, fate),
            }
        }
        for mut parcel in std::mem::take(&mut self.parcels) {
            let fate = parcel.blob.travel(vessels, fluid, gravity);
            parcel.thin(fluid, gravity);
            if fate != Fate::Moving {
                if self.parcels.is_empty() {
                    self.foot = Some(parcel.node(parcel.blob.position));
                }
                leave(parcel.blob, fate);
            } else if parcel.growth >= GROWTH_TO_BREAK {
                self.break_up(parcel.blob, leave);
            } else {
                self.parcels.push(parcel);
            }
        }
    }

    /// Cuts a parcel into drops of one wavelength each, leading end first.
    fn break_up(&mut self, mut parcel: Blob, leave: &mut dyn FnMut(Blob, Fate)) {
        let (whole, stride) = (parcel.contents.volume, parcel.position - parcel.previous);
        // The floor keeps the last wisp of a pour from turning into mist.
        let radius = parcel.radius.max(0.15 * MM);
        let drop = PI * WAVELENGTH * radius.powi(3);
        let reach = WAVELENGTH * radius + 2.0 * stride.length();
        if let Some(bud) = self
            .bud
            .take_if(|bud| bud.position.distance(parcel.position) > reach)
        {
            leave(bud, Fate::Moving);
        }
        while !parcel.contents.is_empty() {
            let wanted = drop - self.bud.as_ref().map_or(0.0, |bud| bud.contents.volume);
            let piece = parcel.contents.split(wanted);
            let ahead = (parcel.contents.volume + piece.volume / 2.0) / whole - 0.5;
            let mut piece = Blob::new(
                piece,
                parcel.position + stride * ahead,
                parcel.velocity,
                parcel.place,
                parcel.from,
            );
            piece.previous -= stride;
            if let Some(bud) = self.bud.take() {
                piece.absorb(&bud);
            }
            if parcel.contents.is_empty() {
                self.bud = Some(piece);
            } else {
                leave(piece, Fate::Moving);
            }
        }
    }

    /// Its stretches, a `share` of the way through the last step.
    pub fn chains(&self, share: f64, chains: &mut Vec<Chain>) {
        let Some(newest) = self.parcels.last() else {
            return;
        };
        let mut nodes = self.head.clone();
        let mut upstream = &newest.blob;
        let mut finish = |nodes: &mut Vec<Node>, blob: &Blob| {
            nodes.dedup_by(|next, kept| next.point.distance(kept.point) < 0.3 * kept.radius);
            let (have, keep) = (nodes.len(), nodes.len().min(MOST_NODES));
            if have > 1 {
                let nodes = (0..keep)
                    .map(|index| nodes[index * (have - 1) / (keep - 1)])
                    .collect();
                chains.push(Chain {
                    nodes,
                    contents: blob.contents,
                    on_glass: blob.wall(),
                });
            }
            nodes.clear();
        };
        for parcel in self.parcels.iter().rev() {
            let blob = &parcel.blob;
            let node = parcel.node(blob.position_at(share));
            let stride = blob.velocity.length().max(upstream.velocity.length()) * STEP;
            let joined =
                blob.position.distance(upstream.position) < 2.5 * stride + 4.0 * blob.radius;
            if !joined || blob.wall() != upstream.wall() {
                nodes.extend(joined.then_some(node));
                finish(&mut nodes, upstream);
            }
            nodes.push(node);
            upstream = blob;
        }
        nodes.extend(self.foot);
        finish(&mut nodes, upstream);
    }
}
