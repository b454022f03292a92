//! The glass and liquid as they are seen. It trails the document, and never changes it.

mod aside;
mod burette;
mod cue;
mod errands;
mod focus;
mod haze;
mod playing;
mod reacting;

pub use cue::{Cue, Motion};
pub use focus::{Focus, Framing};

use super::document::{Liquids, PerVessel, Station};
use super::glassware::{Instrument, Solid};
use super::hand::{Hand, Order};
use super::layout::{Layout, MOST_VESSELS, Prop};
use super::picture::{Haze, Picture, VesselPicture};
use crate::chemistry::{Label, Mixture};
use crate::liquid::{EARTH_GRAVITY, Fluid, STEP, World};
use errands::Errand;
use focus::Watch;
use glam::DVec3;
use haze::Suspension;
use playing::Playing;
use std::collections::VecDeque;

/// Taps and messages that nobody collects are dropped beyond this many.
const MOST_EVENTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub vessel: usize,
    /// Its volume over its capacity.
    pub fill: f64,
}

#[derive(Clone, Debug)]
pub struct Animation {
    layout: Layout,
    /// The same with these vessels out from under any burette, so that they can be reached.
    cleared: (Vec<usize>, Layout),
    errand: Option<Errand>,
    bottle: Option<Mixture>,
    /// An unknown is labelled only with its vessel's name.
    pub hides_names: bool,
    world: World,
    hand: Hand,
    picture: Picture,
    suspensions: Vec<Suspension>,
    stations: [Station; MOST_VESSELS],
    /// What the world's puddles were last made from.
    spills: PerVessel<Mixture>,
    playing: Option<Playing>,
    waiting: VecDeque<Cue>,
    watching: Option<Watch>,
    /// Seconds too few to make a step.
    remainder: f64,
    taps: Vec<Tap>,
    messages: Vec<String>,
}

fn push_event<T>(events: &mut Vec<T>, event: T) {
    if events.len() == MOST_EVENTS {
        events.remove(0);
    }
    events.push(event);
}

impl Animation {
    pub fn new(layout: &Layout, liquids: &Liquids) -> Self {
        let mut animation = Self {
            layout: Layout::EMPTY,
            cleared: (Vec::new(), Layout::EMPTY),
            errand: None,
            bottle: None,
            hides_names: false,
            picture: Picture::default(),
            world: World::new(Fluid::WATER, EARTH_GRAVITY),
            hand: Hand::new(Layout::EMPTY),
            suspensions: Vec::new(),
            stations: Default::default(),
            spills: Default::default(),
            playing: None,
            waiting: VecDeque::new(),
            watching: None,
            remainder: 0.0,
            taps: Vec::new(),
            messages: Vec::new(),
        };
        animation.rearrange(layout, liquids);
        animation.jump(liquids, None);
        animation
    }

    /// Drops every cue, and stands the glassware as `layout` has it. Each vessel that stays keeps
    /// its ripples and its sediment. A [`Self::jump`] must follow.
    pub fn rearrange(&mut self, layout: &Layout, liquids: &Liquids) {
        if *layout == self.layout {
            return;
        }
        self.hand.jump(None, &mut self.world);
        let (vessels, pictures, suspensions) = (
            std::mem::take(&mut self.world.vessels),
            std::mem::take(&mut self.picture.vessels),
            std::mem::take(&mut self.suspensions),
        );
        for (placed, contents) in layout.iter().zip(liquids.vessels.iter()) {
            let Some(old) = self.layout.find(placed) else {
                let vessel = (self.world).add_vessel(
                    &placed.glass.inner,
                    &placed.glass.outer,
                    placed.pose(),
                );
                vessel.set_contents(contents);
                self.picture
                    .vessels
                    .push(VesselPicture::of(placed, contents));
                self.suspensions.push(Suspension::default());
                continue;
            };
            let vessel = self.world.vessels.push_mut(vessels[old].clone());
            if vessel.pose != placed.pose() {
                vessel.place(placed.pose());
            }
            self.picture.vessels.push_mut(pictures[old].clone()).home = placed.home();
            self.suspensions.push(suspensions[old]);
        }
        (self.layout, self.hand) = (layout.clone(), Hand::new(layout.clone()));
        self.cleared = (Vec::new(), layout.clone());
        (
            self.playing,
            self.waiting,
            self.watching,
            self.taps,
            self.errand,
        ) = Default::default();
    }

    /// What the laboratory's bottle holds while it stands on the bench, and what each instrument shows.
    pub fn furnish(&mut self, bottle: Option<Mixture>, display: impl Fn(Instrument) -> Label) {
        let with_display = |prop: Prop| match prop.solid {
            Solid::Instrument(instrument) => (prop, Some(display(instrument))),
            _ => (prop, None),
        };
        self.picture.props = self.layout.props().into_iter().map(with_display).collect();
        self.picture.tiles = (self
            .layout
            .burettes()
            .map(|burette| self.layout[burette].place))
        .collect();
        self.bottle = bottle;
        self.show_tools();
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn contents(&self, vessel: usize) -> Mixture {
        self.world.vessels[vessel].contents()
    }

    pub fn haze(&self, vessel: usize) -> Option<Haze> {
        self.suspensions[vessel].haze()
    }

    /// The one vessel that may be away from its place.
    pub fn held(&self) -> Option<usize> {
        self.hand.held()
    }

    /// In radians, and signed for a vessel that leans.
    pub fn tilt(&self, vessel: usize) -> f64 {
        (self.hand.leaning(vessel)).unwrap_or(self.world.vessels[vessel].pose.tilt())
    }

    /// In m³: all that is on its way to a vessel, in a bottle or a pipette too.
    pub fn in_air(&self) -> f64 {
        let in_tools =
            (self.playing.iter().map(Playing::unsent)).chain(self.errand.iter().map(Errand::load));
        (self.world.in_air() + in_tools.sum()).volume
    }

    pub fn take_taps(&mut self) -> Vec<Tap> {
        std::mem::take(&mut self.taps)
    }

    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    /// Drops every cue, and shows this at once.
    pub fn jump(&mut self, liquids: &Liquids, order: Option<Order>) {
        let changes = |vessel: usize| self.contents(vessel) != liquids.vessels[vessel];
        let is_upset =
            self.is_playing() || self.hand.order() != order || self.held().is_some_and(changes);
        (self.playing, self.waiting, self.errand) = Default::default();
        self.world.stop_flying();
        for (vessel, contents) in self.world.vessels.iter_mut().zip(liquids.vessels.iter()) {
            if vessel.contents() != contents {
                vessel.set_contents(contents);
            }
        }
        self.match_liquids(liquids);
        self.stations = liquids.stations;
        for (suspension, station) in self.suspensions.iter_mut().zip(liquids.stations) {
            suspension.jump(station);
        }
        if is_upset {
            self.watching = None;
            self.jump_hand(order);
        } else if order.is_none() {
            self.jump_hand(None);
        }
        self.refresh();
    }

    /// Puts the hand where it is going, at once.
    pub fn finish_moving(&mut self) {
        self.jump_hand(self.hand.order());
        self.refresh();
    }

    fn jump_hand(&mut self, order: Option<Order>) {
        self.errand = None;
        self.hand.jump(None, &mut self.world);
        self.clear_way(order.map_or_default(Order::vessels));
        self.slide(1.0);
        self.hand.jump(order, &mut self.world);
    }

    /// Makes up what little the physics missed by, and holds every drop where it is.
    fn match_liquids(&mut self, liquids: &Liquids) {
        for (vessel, contents) in self.world.vessels.iter_mut().zip(liquids.vessels.iter()) {
            vessel.correct(contents);
            vessel.keeps = f64::INFINITY;
        }
        for (picture, powder) in self.picture.vessels.iter_mut().zip(liquids.solids.iter()) {
            picture.powder = powder;
        }
        self.suspensions
            .iter_mut()
            .for_each(|suspension| suspension.is_decanting = false);
        self.spills = liquids.spills.clone();
        self.world.drain = None;
        self.world.puddles.clear();
        for (vessel, spill) in self.layout.iter().zip(liquids.spills.iter()) {
            if !spill.is_empty() {
                self.world.spill(spill, vessel.foot());
            }
        }
    }

    /// Knocks on a vessel on the side of `point`, and watches its rings unless more is going on.
    pub fn tap(&mut self, vessel: usize, point: DVec3) {
        self.world.vessels[vessel].tap(point);
        let is_watched = self.world.vessels[vessel].has_waves() && !self.is_playing();
        self.watching = is_watched.then(|| Watch::new(vessel));
        let fill = self.contents(vessel).volume / self.layout[vessel].glass.capacity();
        push_event(&mut self.taps, Tap { vessel, fill });
    }

    pub fn swirl(&mut self, vessel: usize) {
        self.world.vessels[vessel].swirl();
    }

    /// Whether the glass and liquid rest, though a precipitate may still be sinking.
    pub fn is_calm(&self) -> bool {
        !self.is_playing()
            && self.watching.is_none()
            && self.hand.is_still()
            && self.errand.is_none()
            && self.is_way_clear()
            && self.world.is_still()
    }

    pub fn is_still(&self) -> bool {
        self.is_calm() && self.suspensions.iter().all(Suspension::is_still)
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.is_calm() {
            return;
        }
        let pace = (self.watching.as_mut()).map_or(1.0, |watch| watch.advance(seconds));
        self.watching.take_if(|watch| watch.is_over());
        self.remainder += seconds * pace;
        // The tolerance keeps rounding from moving a step to the next frame.
        while self.remainder > STEP * (1.0 - 1e-6) && !self.is_calm() {
            self.remainder -= STEP;
            self.step_aside();
            if self.held().is_some() || self.is_free() {
                self.hand.step(&mut self.world);
            }
            self.step_errand();
            self.step_cue();
            self.world.step();
            self.direct();
        }
        if self.is_calm() {
            self.remainder = 0.0;
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        (self.picture).update(&self.world, (self.remainder / STEP).clamp(0.0, 1.0));
        self.show_stations();
        self.show_tools();
    }
}
