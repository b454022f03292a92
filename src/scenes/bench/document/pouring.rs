//! Liquid that goes from the picked vessel to another.

use super::Setup;
use super::contents::{ROUNDING, fitting, millilitres, opening_refill};
use crate::chemistry::{Mixture, Reading};
use crate::liquid::ML;
use crate::options::Refusal;
use crate::scenes::bench::hand::retained;
use crate::scenes::bench::layout::CLEAN_TUBE;
use crate::{refusal, written};

/// Less than this stays on the glass.
const LEAST_POUR: f64 = 0.02 * ML;
const DREGS: f64 = 0.1 * ML;

impl Setup {
    /// Whether the hand can lift the picked vessel.
    pub(super) fn check_loose(&self) -> Result<(), Refusal> {
        match self.vessel().glass.is_burette() {
            true => Err(refusal!(
                "A burette stays in its clamp. Run its tap instead."
            )),
            false => Ok(()),
        }
    }

    pub(super) fn check_pour(&self, target: usize) -> Result<(), Refusal> {
        self.check_loose()?;
        let name = self.vessel().name();
        if target == self.picked {
            Err(refusal!(
                "Cannot pour {name} into itself. Pick another vessel."
            ))
        } else if self.liquids.vessels[self.picked].volume < LEAST_POUR {
            Err(refusal!("Cannot pour from {name}: it is empty."))
        } else if self.pourable(self.picked) < LEAST_POUR {
            Err(refusal!(
                "Cannot pour from {name}: only its sediment is left. Swirl it first."
            ))
        } else {
            Ok(())
        }
    }

    pub(super) fn pour_into(&mut self, target: usize, volume: f64) -> Result<(), Refusal> {
        self.check_pour(target)?;
        let [from, to] = [self.picked, target].map(|vessel| self.liquids.vessels[vessel].volume);
        if volume <= 0.0 {
            return Err(refusal!("ml must be more than 0."));
        }
        if volume > from + ROUNDING {
            return Err(refusal!(
                "Cannot pour {} mL: {} holds only {} mL.",
                millilitres(volume),
                self.vessel().name(),
                millilitres(from)
            ));
        }
        fitting(&self.layout[target], to + volume)?;
        self.transfer(target, volume);
        Ok(())
    }

    /// Pours half the difference into the clean tube. Returns that, and whether it was full too soon.
    pub(super) fn share(&mut self) -> Result<(usize, bool), Refusal> {
        let clean = (self.layout.index_of(CLEAN_TUBE))
            .map_err(|_| refusal!("Cannot share: the clean tube is not on the bench."))?;
        self.check_pour(clean)?;
        let pair = [self.picked, clean];
        let [from, to] = pair.map(|vessel| self.liquids.vessels[vessel].volume);
        let [source, target] = pair.map(|vessel| self.layout[vessel].name());
        let (wanted, room) = ((from - to) / 2.0, self.layout[clean].glass.capacity() - to);
        if wanted < LEAST_POUR {
            return Err(refusal!(
                "Nothing to share: {target} already holds as much as {source}."
            ));
        }
        if room < LEAST_POUR {
            return Err(refusal!("Cannot share: {target} is full."));
        }
        self.transfer(clean, wanted.min(room));
        Ok((clean, wanted > room + ROUNDING))
    }

    /// Pours whatever the picked vessel cannot hold at `tilt` radians.
    pub(super) fn tip_into(&mut self, target: usize, tilt: f64) {
        let kept = Some(retained(self.vessel().glass, tilt)).filter(|&kept| kept >= LEAST_POUR);
        let excess = (self.liquids.vessels[self.picked].volume - kept.unwrap_or(0.0))
            .min(self.pourable(self.picked));
        if excess > ROUNDING {
            self.transfer(target, excess);
        }
    }

    /// The share of a vessel's precipitate that stays when liquid is taken. A burette's goes first.
    fn stays(&self, vessel: usize) -> f64 {
        self.liquids.stations[vessel].settled() * f64::from(!self.layout[vessel].glass.is_burette())
    }

    /// The most that can be taken from a vessel. A sediment keeps a little liquid with it.
    fn pourable(&self, vessel: usize) -> f64 {
        self.liquids.vessels[vessel].volume - f64::from(self.stays(vessel) > 0.0) * DREGS
    }

    /// Takes `volume` out of `source`, on its way to `target`.
    pub(super) fn draw_off(
        &mut self,
        source: usize,
        target: Option<usize>,
        volume: f64,
    ) -> Mixture {
        let mut left = self.liquids.vessels[source];
        // The opening liquids are no secret, and water tells nothing.
        let tells = left.reagents().next().is_some()
            && !left.is_like(&opening_refill(&self.layout[source]));
        if let Some(target) = target.filter(|_| tells) {
            self.sources[target] |= self.sources[source] | 1 << source;
        }
        let taken = left.decant(volume.min(self.pourable(source)), self.stays(source));
        self.replace(source, left);
        taken
    }

    fn transfer(&mut self, target: usize, volume: f64) {
        let mut poured = self.draw_off(self.picked, Some(target), volume);
        let room = retained(self.layout[target].glass, 0.0) - self.liquids.vessels[target].volume;
        self.pour_in(target, poured.split(room));
        let filled = self.liquids.vessels[target];
        // Once full, it is washed out as a stirred tank is, so slow and quick pours end alike.
        let mut after = filled;
        if !poured.is_empty() {
            let kept = (-poured.volume / filled.volume).exp();
            let entering = filled.volume * (1.0 - kept);
            after = filled * kept + poured.scaled_to(entering);
            self.liquids.spills[target] +=
                filled * (1.0 - kept) + poured.scaled_to(poured.volume - entering);
        }
        self.liquids.vessels[target] = after;
    }

    /// An emptied vessel remembers what it held.
    pub(super) fn replace(&mut self, vessel: usize, contents: Mixture) {
        let before = std::mem::replace(&mut self.liquids.vessels[vessel], contents);
        if !before.is_empty() {
            self.refills[vessel] = before.scaled_to(ML);
        }
    }

    /// How a pour went, for someone who may not see it.
    pub(super) fn describe(&self, target: usize, stopped_short: bool) -> String {
        let (name, contents) = (self.layout[target].name(), self.liquids.vessels[target]);
        let solution = self.batch(target).solve();
        let ml = contents.volume / ML;
        let ml = if ml < 0.1 {
            written::figures(ml, 2)
        } else {
            written::rounded(ml, 2)
        };
        let caveats = solution.caveats();
        let spoiler = (caveats.iter()).find(|caveat| caveat.withholds(Reading::Color));
        let volume = (!self.hides_volumes).then(|| format!("{ml} mL"));
        let seen = Vec::from_iter(
            volume
                .into_iter()
                .chain(spoiler.is_none().then(|| solution.appearance())),
        );
        let mut message = format!(
            "{name}: {}",
            if seen.is_empty() {
                "filled".into()
            } else {
                seen.join(", ")
            }
        );
        if stopped_short {
            message += ". It is full, so the pour stopped short";
        }
        match spoiler {
            Some(caveat) => format!("{message}. {}", caveat.explanation()),
            None => message + ".",
        }
    }
}
