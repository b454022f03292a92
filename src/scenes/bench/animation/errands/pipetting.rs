//! A pipette comes down into one vessel, is drawn to its mark, crosses to another and drains.

use crate::chemistry::Mixture;
use crate::liquid::{Chain, Drain, ML, MM, Node, Pose, STEP, World};
use crate::scenes::bench::glassware::tools;
use crate::scenes::bench::hand::{Route, ease};
use crate::scenes::bench::layout::{Layout, Placed};
use glam::{DVec2, DVec3};

/// It comes from this far above, and leaves as far.
const AWAY: f64 = 520.0 * MM;
/// Its tip, over a mouth that it is carried from or to.
const GAP: f64 = 3.0 * MM;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Lowering,
    Drawing,
    Lifting,
    Crossing,
    Draining,
    Leaving,
}

#[derive(Clone, Debug)]
pub struct Pipetting {
    /// Its home is over the source's mouth.
    pub pipette: Placed,
    pub liquid: Mixture,
    pub load: Mixture,
    vessels: [usize; 2],
    /// What the source is left with, and how far the tip goes down to reach that.
    left: f64,
    depth: f64,
    /// What it takes.
    volume: f64,
    route: Route,
    stage: Stage,
    clock: f64,
}

impl Pipetting {
    pub fn new(layout: &Layout, vessels: [usize; 2], ml: f64, left: f64) -> Self {
        let [source, target] = vessels.map(|vessel| &layout[vessel]);
        let glass = tools::pipette_for(ml).expect("no larger dose is taken");
        let mut pipette = Placed::new("pipette".into(), glass, source.place);
        pipette.lift = source.bound().y + GAP / MM;
        let mouth = source.glass.bound.y + GAP;
        // Its bulb may be too wide for the neck.
        let neck = source
            .glass
            .inner
            .radius_at(source.glass.inner.rim().y - 5.0 * MM);
        let too_wide = glass
            .outer
            .points(2.0 * MM)
            .into_iter()
            .find(|point| point.x > neck - 0.5 * MM);
        let tip = (source.glass.apex(left) - 8.0 * MM).max(source.glass.inner.floor() + MM);
        let to = target.home() + DVec3::Y * (target.glass.bound.y + GAP);
        Self {
            route: Route::new(
                &layout.with_tool(pipette.clone()),
                layout.len(),
                to,
                DVec3::X,
                0.0,
            ),
            pipette,
            liquid: Mixture::default(),
            load: Mixture::default(),
            vessels,
            left,
            depth: (mouth - tip).min(too_wide.map_or(f64::MAX, |point| point.y)),
            volume: ml * ML,
            stage: Stage::Lowering,
            clock: 0.0,
        }
    }

    fn seconds(&self) -> f64 {
        match self.stage {
            Stage::Lowering | Stage::Leaving => 1.0,
            Stage::Drawing => 1.5,
            Stage::Lifting => 0.6,
            Stage::Crossing => self.route.seconds() / 1.6,
            Stage::Draining => 2.4,
        }
    }

    /// Whether it has left.
    pub fn step(&mut self, world: &mut World) -> bool {
        let [source, target] = self.vessels;
        self.clock += STEP / self.seconds();
        let share = self.clock.min(1.0);
        let next = match self.stage {
            Stage::Lowering => Stage::Drawing,
            Stage::Drawing => {
                let mut contents = world.vessels[source].contents();
                if self.liquid.is_empty() {
                    self.liquid = contents;
                }
                let wanted = self.left + self.volume * (1.0 - ease(share));
                self.load += contents.split(contents.volume - wanted);
                world.vessels[source].correct(contents);
                Stage::Lifting
            }
            Stage::Lifting => Stage::Crossing,
            Stage::Crossing => Stage::Draining,
            Stage::Draining => {
                // It slows as its head falls.
                let kept = self.volume * (1.0 - share) * (1.0 - 0.6 * share);
                let run = self.load.split(self.load.volume - kept);
                if !run.is_empty() {
                    let tip = self.pose().position;
                    world.add_jet(run, tip, DVec3::NEG_Y * 1.2, 1.2 * run.volume / STEP);
                }
                world.drain = Some(Drain::Into(target));
                Stage::Leaving
            }
            Stage::Leaving => return share == 1.0,
        };
        if share == 1.0 {
            (self.stage, self.clock) = (next, 0.0);
        }
        false
    }

    pub fn pose(&self) -> Pose {
        let (eased, end) = (ease(self.clock), self.route.seconds());
        let (along, rise) = match self.stage {
            Stage::Lowering => (0.0, AWAY - (AWAY + self.depth) * eased),
            Stage::Drawing => (0.0, -self.depth),
            Stage::Lifting => (0.0, -self.depth * (1.0 - eased)),
            Stage::Crossing => (end * self.clock, 0.0),
            Stage::Draining => (end, 0.0),
            Stage::Leaving => (end, AWAY * eased),
        };
        // A hair up, so that it never counts as standing at its home.
        Pose::upright(self.route.pose(along).position + DVec3::Y * (rise + 1e-6))
    }

    pub fn extremes(&self) -> (Vec<DVec3>, f64) {
        let glass = self.pipette.glass;
        let mark = DVec3::Y * glass.graduations().last().map_or(0.0, |mark| mark.y);
        let [from, to] = [0.0, self.route.seconds()].map(|along| self.route.pose(along).position);
        let feet = [from, to].map(|tip| tip.with_y(0.0));
        (
            vec![
                feet[0],
                feet[1],
                from - DVec3::Y * self.depth + mark,
                to + 0.5 * mark,
            ],
            30.0 * MM,
        )
    }

    /// A ray in a vessel meets no other glass, so what is below the mouth is drawn as a rod as well.
    pub fn stem_in_vessel(&self) -> Option<Chain> {
        let (tip, outer) = (self.pose().position, &self.pipette.glass.outer);
        let is_at_source = matches!(
            self.stage,
            Stage::Lowering | Stage::Drawing | Stage::Lifting
        );
        let depth = self.pipette.home().y - GAP - tip.y;
        let joints = outer.segments().iter().map(|segment| segment.point(1.0));
        let top = DVec2::new(outer.radius_at(depth), depth);
        let node = |point: DVec2| Node::round(tip + DVec3::Y * point.y, point.x);
        (is_at_source && depth > 2.0 * MM).then(|| Chain {
            nodes: joints
                .filter(|point| point.y < depth)
                .chain([top])
                .map(node)
                .collect(),
            contents: self.liquid,
            on_glass: None,
        })
    }
}
