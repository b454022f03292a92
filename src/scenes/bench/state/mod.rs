//! The bench apart from its drawing and its camera: what each vessel holds, and what the hand does.

mod actions;
mod contents;
mod focus;
mod handling;
mod link;
mod readings;
mod seal;

pub use contents::Ledger;
pub use focus::{Focus, Framing};
pub use link::{read_contents, write_contents};
pub(super) use seal::{seal, unseal};

use super::glassware::{VESSELS, glassware};
use super::hand::{Hand, Poured};
use super::picture::Picture;
use crate::chemistry::{Mixture, opening};
use crate::liquid::{EARTH_GRAVITY, Fluid, ML, Pose, STEP, World};
use focus::Watch;

const FIRST_PICKED: usize = 2;
/// Taps and messages that nobody collects are dropped beyond this many.
const MOST_EVENTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub vessel: usize,
    /// Its volume over its capacity.
    pub fill: f64,
}

#[derive(Clone, Debug)]
pub struct Bench {
    world: World,
    hand: Hand,
    picture: Picture,
    picked: usize,
    view_yaw: f64,
    /// The degrees of tilt and of yaw that a link has given so far.
    linked_lean: (f64, f64),
    /// What each vessel is filled with when it is empty.
    last_contents: [Mixture; VESSELS],
    /// A vessel, and the volume that the pour slider is taking it to.
    filling: Option<(usize, f64)>,
    watching: Option<Watch>,
    /// To be announced once it has all landed.
    poured: Option<Poured>,
    /// Seconds too few to make a step.
    remainder: f64,
    ledger: Ledger,
    taps: Vec<Tap>,
    messages: Vec<String>,
}

fn opening_contents() -> [Mixture; VESSELS] {
    let [a, b, c, d, e] = opening::TUBES;
    let liquids = [
        a,
        b,
        c,
        d,
        e,
        Mixture::default(),
        opening::CYLINDER,
        opening::BEAKER,
        opening::FLASK,
    ];
    let ml = [5.8, 6.7, 7.6, 5.8, 6.7, 0.0, 4.8, 31.7, 31.8];
    std::array::from_fn(|index| liquids[index].scaled_to(ml[index] * ML))
}

fn push_event<T>(events: &mut Vec<T>, event: T) {
    if events.len() == MOST_EVENTS {
        events.remove(0);
    }
    events.push(event);
}

impl Default for Bench {
    fn default() -> Self {
        let mut world = World::new(Fluid::WATER, EARTH_GRAVITY);
        for (glass, contents) in glassware().iter().zip(opening_contents()) {
            (world.add_vessel(&glass.inner, &glass.outer, Pose::upright(glass.home)))
                .set_contents(contents);
        }
        Self {
            picture: Picture::of(&world),
            world,
            hand: Hand::default(),
            picked: FIRST_PICKED,
            view_yaw: 0.0,
            linked_lean: (0.0, 0.0),
            last_contents: opening_contents(),
            filling: None,
            watching: None,
            poured: None,
            remainder: 0.0,
            ledger: Ledger::default(),
            taps: Vec::new(),
            messages: Vec::new(),
        }
    }
}

impl Bench {
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn picked(&self) -> usize {
        self.picked
    }

    /// The one vessel that may be away from its place.
    pub fn held(&self) -> Option<usize> {
        self.hand.held()
    }

    /// The next vessel to be picked up leans and pours across the picture taken from `yaw` radians.
    pub fn set_view_yaw(&mut self, yaw: f64) {
        self.view_yaw = yaw;
    }

    /// In m³.
    pub fn in_air(&self) -> f64 {
        self.world.in_air().volume
    }

    pub fn take_taps(&mut self) -> Vec<Tap> {
        std::mem::take(&mut self.taps)
    }

    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    pub fn is_still(&self) -> bool {
        let waiting = self.filling.is_some() || self.watching.is_some() || self.poured.is_some();
        !waiting && self.hand.is_still() && self.world.is_still()
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.is_still() {
            return;
        }
        let pace = (self.watching.as_mut()).map_or(1.0, |watch| watch.advance(seconds));
        self.watching.take_if(|watch| watch.is_over());
        self.remainder += seconds * pace;
        // The tolerance keeps rounding from moving a step to the next frame.
        while self.remainder > STEP * (1.0 - 1e-6) && !self.is_still() {
            self.remainder -= STEP;
            self.step();
        }
        if self.is_still() {
            self.remainder = 0.0;
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        self.picture
            .update(&self.world, (self.remainder / STEP).clamp(0.0, 1.0));
    }

    fn step(&mut self) {
        self.poured = self.hand.step(&mut self.world).or(self.poured);
        self.fill_a_little();
        self.world.step();
        (0..VESSELS).for_each(|vessel| self.remember_contents(vessel));
        let running = || self.world.vessels.iter().any(|vessel| vessel.flow() > 0.0);
        if let Some(poured) = self.poured.filter(|_| self.in_air() == 0.0 && !running()) {
            self.poured = None;
            let message = self.describe(poured);
            push_event(&mut self.messages, message);
        }
    }
}
