//! All that is in one vessel, and what mixing, dissolving and time do to it. Each conserves every
//! element, and all energy but what the surroundings take.

use super::component::{COMPONENT_COUNT, COMPONENTS, FIRST_GAS, Phase, Totals};
use super::equilibrium::Equilibrium;
use super::gas::{Gas, MOLAR_VOLUME};
use super::kinetics::{Lump, Reactor};
use super::reaction::{REACTIONS, USED_UP, after_fast};
use super::reagent::Form;
use super::state::{HEAT_CAPACITY, Heat};
use super::{LITRE, Mixture, Powder, Solution};

/// How exactly a temperature is found, in K.
const KELVINS: f64 = 1e-7;

/// What a vessel stands in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Surroundings {
    /// At 25 °C.
    #[default]
    Air,
    InsulatedCup,
    Bath {
        celsius: f64,
    },
}

impl Surroundings {
    pub fn bath_celsius(self) -> Option<f64> {
        match self {
            Self::Bath { celsius } => Some(celsius),
            Self::Air | Self::InsulatedCup => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Batch {
    pub liquid: Mixture,
    pub powder: Powder,
    pub gas: Gas,
    pub surroundings: Surroundings,
}

/// What is happening in a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Activity {
    pub is_reacting: bool,
    /// In m³/s.
    pub gas_flow: f64,
}

impl Batch {
    fn litres(&self) -> f64 {
        self.liquid.volume / LITRE
    }

    /// Each lump's index on the shelf, its grams for 1 mol/L, and itself.
    fn lumps(&self) -> Vec<(usize, f64, Lump)> {
        let lump = |(reagent, crystals, grams): (super::Reagent, super::Crystals, f64)| {
            let Form::Lump {
                cm2_per_gram,
                shrinking,
            } = crystals.form
            else {
                return None;
            };
            let unit = crystals.grams_per_mole * self.litres();
            let whole = grams + self.powder.eaten[reagent.index()];
            let lump = Lump {
                component: reagent.parts().0[0].0,
                whole: whole / unit,
                area: cm2_per_gram * whole / self.litres(),
                shrinking,
            };
            (!self.liquid.is_empty()).then_some((reagent.index(), unit, lump))
        };
        self.powder.parts().filter_map(lump).collect()
    }

    /// In mol/L, with its lumps.
    fn totals(&self) -> Totals {
        let mut totals = self.liquid.totals();
        for (reagent, unit, lump) in self.lumps() {
            totals[lump.component] = self.powder.grams[reagent] / unit;
        }
        totals
    }

    /// As it stands, before any reaction.
    fn equilibrium(&self) -> Equilibrium {
        Equilibrium::of(&self.totals(), self.liquid.celsius(), None)
    }

    /// As [`Mixture::solve`], but its caveats know of the lumps too.
    pub fn solve(&self) -> Solution {
        let equilibrium = after_fast(self.totals(), self.liquid.celsius(), None);
        Solution::new(equilibrium, self.liquid.volume)
    }

    /// In kJ, from the elements at 25 °C, and less that of the water that it was given.
    pub fn enthalpy(&self) -> f64 {
        self.equilibrium().whole_enthalpy() * self.litres() + self.enthalpy_apart()
    }

    /// Of all that is not in its equilibrium.
    fn enthalpy_apart(&self) -> f64 {
        self.powder.enthalpy(self.liquid.is_empty()) + self.gas.enthalpy()
    }

    /// Becomes `liquid`.
    fn adopt(&mut self, liquid: &Equilibrium) {
        let (before, litres) = (self.totals(), self.litres());
        for (reagent, unit, lump) in self.lumps() {
            let left = Some(liquid.totals[lump.component]).filter(|&left| left > USED_UP);
            let grams = left.map_or(0.0, |left| left * unit);
            self.powder.eaten[reagent] += self.powder.grams[reagent] - grams;
            self.powder.eaten[reagent] *= f64::from(left.is_some());
            self.powder.grams[reagent] = grams;
        }
        for index in 0..COMPONENT_COUNT {
            let made = (liquid.totals[index] - before[index]) * litres;
            match COMPONENTS[index].phase {
                Phase::Gas => self.gas.moles[index - FIRST_GAS] += made,
                Phase::Lump => {}
                _ => self.liquid.made[index] += made,
            }
        }
        self.liquid = self.liquid.at_celsius(liquid.celsius);
    }

    /// Runs the fast reactions, and finds the temperature at which the whole has `enthalpy`.
    fn balance(&mut self, enthalpy: f64) {
        let enthalpy = (enthalpy - self.enthalpy_apart()) / self.litres();
        let heat = (self.surroundings.bath_celsius())
            .map_or(Heat::Kept { enthalpy }, |celsius| Heat::Held { celsius });
        let start = self.equilibrium();
        self.adopt(&Equilibrium::settled(start.totals, heat, KELVINS, &start));
    }

    pub fn pour_in(&mut self, added: Mixture) {
        let is_inert = self.liquid.is_empty() || added.is_empty() || self.liquid.is_like(&added);
        let enthalpy = (!is_inert).then(|| self.enthalpy() + Self::from(added).enthalpy());
        self.liquid += added;
        enthalpy
            .into_iter()
            .for_each(|enthalpy| self.balance(enthalpy));
    }

    /// Does all that takes no time: crystals dissolve, the fast reactions run, and a bath sets the temperature.
    pub fn settle(&mut self) {
        if self.liquid.is_empty() {
            return;
        }
        let before = *self;
        self.powder.dissolve_in(&mut self.liquid);
        let totals = self.totals();
        let could_react = (REACTIONS.iter())
            .any(|reaction| reaction.rate.is_none() && reaction.most(&totals) > USED_UP);
        if self.powder != before.powder
            || (could_react && self.solve().equilibrium.totals != totals)
        {
            self.balance(before.enthalpy());
        }
        if let Some(celsius) = self.surroundings.bath_celsius() {
            self.liquid = self.liquid.at_celsius(celsius);
        }
    }

    fn reactor(&self) -> Reactor {
        /// Of a squat vessel's liquid, over its volume to the power of two thirds.
        const AREA: f64 = 5.5;
        // In kW/(m²·K): convection, radiation and a little evaporation, or 10 mm of foam with a lid.
        let conductance = match self.surroundings {
            Surroundings::InsulatedCup => 0.002,
            Surroundings::Air | Surroundings::Bath { .. } => 0.016,
        };
        let area = AREA * self.liquid.volume.cbrt().powi(2);
        Reactor {
            lumps: self.lumps().into_iter().map(|(.., lump)| lump).collect(),
            bath_celsius: self.surroundings.bath_celsius(),
            cooling: conductance * area / (HEAT_CAPACITY * self.litres()),
        }
    }

    /// Runs the slow reactions, and lets it cool.
    pub fn advance(&mut self, seconds: f64) {
        let is_cooling = self.liquid.heat != 0.0 && self.surroundings.bath_celsius().is_none();
        if !self.liquid.is_empty() && (is_cooling || Reactor::could_react(&self.totals())) {
            self.adopt(&self.reactor().advance(self.equilibrium(), seconds));
        }
    }

    pub fn activity(&self) -> Activity {
        /// A reaction is as good as over when it would take an hour to use this share of what it was given.
        const SLOWEST: f64 = 1e-3 / 3600.0;
        /// In mol/(L·s): in an hour, too little to see of the strongest dye.
        const LEAST_RATE: f64 = 1e-11;
        let (mut activity, totals) = (Activity::default(), self.totals());
        if self.liquid.is_empty() || !Reactor::could_react(&totals) {
            return activity;
        }
        let given = self.liquid.as_given().totals();
        let greater = std::array::from_fn(|index| given[index].max(totals[index]));
        for (reaction, rate) in self.reactor().under_way(&self.equilibrium()) {
            activity.is_reacting |= rate > LEAST_RATE.max(SLOWEST * reaction.most(&greater));
            for &(part, count) in &reaction.change.0 {
                let is_gas = COMPONENTS[part].phase == Phase::Gas;
                activity.gas_flow +=
                    f64::from(is_gas) * count * rate * self.litres() * MOLAR_VOLUME;
            }
        }
        activity.gas_flow *= f64::from(activity.is_reacting);
        activity
    }
}

impl From<Mixture> for Batch {
    fn from(liquid: Mixture) -> Self {
        Self {
            liquid,
            ..Self::default()
        }
    }
}
