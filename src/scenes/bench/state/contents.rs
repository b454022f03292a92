//! What the vessels hold and are about to, and the changes to that which no pour makes.

use super::Bench;
use crate::chemistry::Mixture;
use crate::liquid::{ML, STEP};
use crate::options::{Refusal, typed};
use crate::refusal;
use crate::scenes::bench::glassware::{VESSELS, capacity, glassware};
use crate::scenes::bench::hand::lean_limit;

/// Volumes this close count as equal, so that a reading can be passed back as an argument.
pub const ROUNDING: f64 = 1e-6 * ML;

/// All that has come onto the bench since it opened, and all that has left it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    pub added: Mixture,
    pub removed: Mixture,
}

/// For a message.
pub fn millilitres(volume: f64) -> f64 {
    typed::rounded(volume / ML, 3)
}

/// `volume`, if `vessel` can hold it.
pub fn fitting(vessel: usize, volume: f64) -> Result<f64, Refusal> {
    if volume <= capacity(vessel) + ROUNDING {
        return Ok(volume);
    }
    let glass = &glassware()[vessel];
    Err(refusal!(
        "{} mL would overflow {}, whose capacity is {} mL.",
        millilitres(volume),
        glass.name,
        glass.capacity_ml
    ))
}

impl Bench {
    pub fn contents(&self, vessel: usize) -> Mixture {
        self.world.vessels[vessel].contents()
    }

    /// What `vessel` will hold when the air is clear and the pour slider has had its way, if the
    /// hand pours no more. Any change to the contents starts from this, since it ends a pour.
    pub fn bound_for(&self, vessel: usize) -> Mixture {
        match self.filling {
            Some((filling, goal)) if filling == vessel => self.filled_to(vessel, goal),
            _ => self.world.settled(vessel),
        }
    }

    /// What each vessel will hold when everything under way is over, a measured pour included.
    pub fn settled(&self) -> [Mixture; VESSELS] {
        let mut contents: [Mixture; VESSELS] = std::array::from_fn(|vessel| self.bound_for(vessel));
        if let Some((source, target, volume)) = self.hand.yet_to_pour(&self.world) {
            let poured = contents[source].split(volume);
            contents[target] += poured;
        }
        contents
    }

    /// At once, and already mixed. The caller sees that it fits.
    pub fn set_contents(&mut self, vessel: usize, contents: Mixture) {
        self.hand.end_pour();
        self.finish_filling();
        self.world.land_all();
        self.replace(vessel, contents);
        // A vessel on its way back could still be running, and a leaning one may now lean too far.
        let is_upset = |held: usize| held == vessel || self.world.vessels[held].flow() > 0.0;
        if self.hand.held().is_some_and(is_upset) {
            self.hand.jump(&mut self.world);
        }
        self.refresh();
    }

    /// Starts the picked vessel towards the volume `goal`.
    pub(super) fn fill_slowly(&mut self, goal: f64) {
        self.hand.end_pour();
        if (self.filling).is_some_and(|(vessel, _)| vessel != self.picked) {
            self.finish_filling();
        }
        (self.filling, self.watching) = (Some((self.picked, goal)), None);
        if let Some(tilt) = self.hand.order().and_then(|order| order.lean()) {
            self.tilt(tilt);
        }
    }

    pub(super) fn finish_filling(&mut self) {
        if let Some((vessel, goal)) = self.filling.take() {
            self.set_contents(vessel, self.filled_to(vessel, goal));
        }
    }

    pub(super) fn fill_a_little(&mut self) {
        let Some((vessel, goal)) = self.filling else {
            return;
        };
        // It waits until the vessel is back, or leans no further than the new level allows.
        let is_away = match self.hand.leaning(vessel) {
            Some((_, tilt)) => tilt.abs() > lean_limit(vessel, goal) + 1e-3,
            None => self.hand.held() == Some(vessel),
        };
        // Whatever landed after it had finished would take the vessel past its goal.
        if is_away || self.world.is_landing() {
            return;
        }
        let (volume, full) = (self.contents(vessel).volume, capacity(vessel));
        let most = (12.0 * (goal - volume).abs()).clamp(0.05 * full, 1.5 * full) * STEP;
        let next = goal.clamp(volume - most, volume + most);
        self.replace(vessel, self.filled_to(vessel, next));
        self.filling.take_if(|_| next == goal);
    }

    /// `volume` of what `vessel` holds, or of what it last held.
    pub(super) fn filled_to(&self, vessel: usize, volume: f64) -> Mixture {
        let present = Some(self.world.settled(vessel)).filter(|present| !present.is_empty());
        (present.unwrap_or(self.last_contents[vessel])).scaled_to(volume)
    }

    pub(super) fn remember_contents(&mut self, vessel: usize) {
        if !self.contents(vessel).is_empty() {
            self.last_contents[vessel] = self.contents(vessel);
        }
    }

    fn replace(&mut self, vessel: usize, contents: Mixture) {
        let gained = contents + self.contents(vessel) * -1.0;
        if gained.volume > 0.0 {
            self.ledger.added += gained;
        } else {
            self.ledger.removed += gained * -1.0;
        }
        self.remember_contents(vessel);
        self.world.vessels[vessel].set_contents(contents);
    }
}
