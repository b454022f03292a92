//! Real reactions between the shelf's reagents that the model leaves out, and the readings that
//! each of them spoils. `docs/chemistry.md` goes through every pair.

use super::Solution;
use super::equilibrium::ln_activity_coefficient;
use super::species::Component::{self, *};
use super::species::{HYDROXIDES, SPECIES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Ph,
    /// The colour and the spectrum.
    Color,
    Solid,
    Species,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caveat {
    /// A sentence for the student.
    pub reason: &'static str,
    withheld: Vec<Reading>,
}

impl Caveat {
    pub fn withholds(&self, reading: Reading) -> bool {
        self.withheld.contains(&reading)
    }

    /// The reason, and what follows from it.
    pub fn explanation(&self) -> String {
        let name = |reading: &Reading| match reading {
            Reading::Ph => "pH",
            Reading::Color => "colour",
            Reading::Solid => "precipitate",
            Reading::Species => "species",
        };
        let names: Vec<_> = self.withheld.iter().map(name).collect();
        match names.is_empty() {
            true => self.reason.to_owned(),
            false => format!(
                "{} The model leaves that out, so the picture does not show it. Withheld: {}.",
                self.reason,
                names.join(", ")
            ),
        }
    }
}

/// Below this many mol/L nothing on the shelf can be seen.
const TRACE: f64 = 1e-7;
/// The pH is withheld when a reaction could move it by more than this.
const PH_ALLOWANCE: f64 = 0.05;
/// Of CuCrO₄ = Cu²⁺ + CrO₄²⁻, from `minteq.v4`.
const LOG_K_COPPER_CHROMATE: f64 = -5.44;
/// [K⁺]²[Cr₂O₇²⁻] in a saturated solution, which is 0.5 mol/L.
const DICHROMATE_SATURATION: f64 = 0.5;

/// The same products for Na₂C₂O₄, NaHC₂O₄ and NaHCO₃, of which about 0.27, 0.2 and 1.1 mol/L dissolve.
const SODIUM_OXALATE_SATURATION: f64 = 0.08;
const ACID_OXALATE_SATURATION: f64 = 0.04;
const BICARBONATE_SATURATION: f64 = 1.0;
/// In mol/L, under one atmosphere of it.
const CARBON_DIOXIDE_SATURATION: f64 = 0.034;

struct Reaction {
    happens: bool,
    /// The most acid or base that it could make, in mol/L.
    protons: f64,
    spoils: &'static [Reading],
    reason: &'static str,
}

const NOTHING: &[Reading] = &[];
const COLOR: &[Reading] = &[Reading::Color];
const COLOR_AND_SPECIES: &[Reading] = &[Reading::Color, Reading::Species];
const WITH_SOLID: &[Reading] = &[Reading::Color, Reading::Species, Reading::Solid];

pub fn of(solution: &Solution) -> Vec<Caveat> {
    let capacity = solution.equilibrium.buffer_capacity;
    let caveat = |reaction: Reaction| {
        let mut withheld = reaction.spoils.to_vec();
        if reaction.protons > PH_ALLOWANCE * capacity {
            withheld.push(Reading::Ph);
        }
        reaction.happens.then_some(Caveat {
            reason: reaction.reason,
            withheld,
        })
    };
    let liquid = Liquid(solution);
    (liquid.oxidations().into_iter())
        .chain(liquid.precipitates())
        .chain(liquid.extremes())
        .filter_map(caveat)
        .collect()
}

struct Liquid<'a>(&'a Solution);

impl Liquid<'_> {
    fn total(&self, part: Component) -> f64 {
        self.0.totals[part as usize]
    }

    fn has(&self, part: Component) -> bool {
        self.total(part) > TRACE
    }

    /// The molarity of the species made of exactly `parts`.
    fn species(&self, parts: &[(Component, i8)]) -> f64 {
        let index = SPECIES.iter().position(|species| species.parts == parts);
        index.map_or(0.0, |index| self.0.equilibrium.species[index])
    }

    fn hydroxide(&self, metal: Component) -> f64 {
        let index = HYDROXIDES.iter().position(|solid| solid.metal == metal);
        index.map_or(0.0, |index| self.0.equilibrium.solids[index])
    }

    fn oxidations(&self) -> [Reaction; 8] {
        let ph = self.0.ph();
        let dyes = [Phenolphthalein, MethylOrange, BromothymolBlue];
        let dye: f64 = dyes.map(|dye| self.total(dye)).iter().sum();
        let permanganate = self.total(Permanganate);
        // Going to Mn²⁺ takes eight protons. A dye has enough bonds to use up about twenty ions.
        let by_permanganate = |happens: bool, most: f64, spoils, reason| Reaction {
            happens: happens && permanganate > TRACE,
            protons: 8.0 * permanganate.min(most),
            spoils,
            reason,
        };
        [
            by_permanganate(
                dye > TRACE,
                20.0 * dye,
                WITH_SOLID,
                "Permanganate bleaches indicators and turns to brown manganese dioxide.",
            ),
            by_permanganate(
                self.has(Chloride) && ph < 3.0,
                self.total(Chloride) / 5.0,
                COLOR_AND_SPECIES,
                "In acid, permanganate slowly oxidises chloride to chlorine and fades.",
            ),
            by_permanganate(
                self.has(Ammonia) && ph > 7.0,
                self.total(Ammonia),
                WITH_SOLID,
                "Permanganate slowly oxidises ammonia and turns to brown manganese dioxide.",
            ),
            by_permanganate(
                self.has(Nickel) && ph > 7.0,
                self.total(Nickel),
                WITH_SOLID,
                "In base, permanganate oxidises nickel(II) to a black oxide.",
            ),
            by_permanganate(
                self.has(Oxalate),
                self.total(Oxalate),
                WITH_SOLID,
                "Permanganate oxidises oxalate to carbon dioxide and fades.",
            ),
            Reaction {
                happens: self.has(Chromate) && self.has(Oxalate) && ph < 5.0,
                protons: 4.0 * self.total(Chromate).min(self.total(Oxalate)),
                spoils: COLOR_AND_SPECIES,
                reason: "In acid, dichromate slowly oxidises oxalate and darkens.",
            },
            Reaction {
                protons: permanganate,
                ..by_permanganate(
                    ph > 13.3,
                    permanganate,
                    COLOR_AND_SPECIES,
                    "In strong base, permanganate slowly turns to green manganate.",
                )
            },
            Reaction {
                happens: self.has(Chromate) && dye > TRACE && ph < 3.0,
                protons: 4.0 * self.total(Chromate).min(20.0 * dye),
                spoils: COLOR_AND_SPECIES,
                reason: "In acid, dichromate oxidises indicators.",
            },
        ]
    }

    fn precipitates(&self) -> [Reaction; 8] {
        let gamma_squared = (8.0 * ln_activity_coefficient(self.0.ionic_strength())).exp();
        // No constant is known for nickel's chromate, so it is given copper's, to be safe.
        let chromate_of = |metal, reason| {
            let product = self.species(&[(metal, 1)]) * self.species(&[(Chromate, 1)]);
            let saturated = (product * gamma_squared).log10() > LOG_K_COPPER_CHROMATE;
            Reaction {
                happens: saturated || (self.has(Chromate) && self.hydroxide(metal) > TRACE),
                protons: 2.0 * self.total(metal).min(self.total(Chromate)),
                spoils: WITH_SOLID,
                reason,
            }
        };
        let dichromate = self.species(&[(Chromate, 2), (Proton, 2)]);
        let metal = self.total(Copper) + self.total(Nickel);
        let with_metal = |anion, forms: bool, reason| Reaction {
            happens: forms && metal > TRACE && self.has(anion),
            protons: 2.0 * metal.min(self.total(anion)),
            spoils: WITH_SOLID,
            reason,
        };
        let sodium = self.total(Sodium);
        let carbon_dioxide = self.species(&[(Carbonate, 1), (Proton, 2)]);
        [
            with_metal(
                Oxalate,
                true,
                "Oxalate binds copper and nickel, and forms a pale precipitate with each.",
            ),
            with_metal(
                Carbonate,
                self.0.ph() > 4.0,
                "Copper and nickel form green precipitates of basic carbonates.",
            ),
            Reaction {
                happens: sodium * sodium * self.species(&[(Oxalate, 1)])
                    > SODIUM_OXALATE_SATURATION
                    || (sodium + self.total(Potassium))
                        * self.species(&[(Oxalate, 1), (Proton, 1)])
                        > ACID_OXALATE_SATURATION
                    || sodium * self.species(&[(Carbonate, 1), (Proton, 1)])
                        > BICARBONATE_SATURATION,
                protons: 0.0,
                spoils: &[Reading::Solid, Reading::Species],
                reason: "This much oxalate or hydrogencarbonate would crystallise.",
            },
            Reaction {
                happens: carbon_dioxide > CARBON_DIOXIDE_SATURATION,
                protons: carbon_dioxide - CARBON_DIOXIDE_SATURATION,
                spoils: &[Reading::Species],
                reason: "This much carbon dioxide would fizz out.",
            },
            chromate_of(
                Copper,
                "Copper and chromate form a brown precipitate of basic copper chromate.",
            ),
            chromate_of(
                Nickel,
                "Nickel and chromate slowly form a brown precipitate of basic nickel chromate.",
            ),
            Reaction {
                happens: self.total(Potassium).powi(2) * dichromate > DICHROMATE_SATURATION,
                protons: 0.0,
                spoils: &[Reading::Solid, Reading::Species],
                reason: "This much potassium dichromate would crystallise.",
            },
            Reaction {
                happens: self.hydroxide(Copper) > TRACE && self.0.ph() < 8.0,
                protons: 0.0,
                spoils: NOTHING,
                reason: "The solid is taken to be Cu(OH)₂. Until the base is in excess, a real one \
                         holds some sulfate or chloride and forms at a lower pH.",
            },
        ]
    }

    fn extremes(&self) -> [Reaction; 6] {
        let ph = self.0.ph();
        let harmless_to_ph = |happens, spoils, reason| Reaction {
            happens,
            protons: 0.0,
            spoils,
            reason,
        };
        let dissolved_copper = self.total(Copper) - self.hydroxide(Copper);
        [
            harmless_to_ph(
                self.has(Phenolphthalein) && ph > 13.0,
                COLOR,
                "In strong base, phenolphthalein's pink fades within minutes.",
            ),
            harmless_to_ph(
                self.species(&[(Phenolphthalein, 1), (Proton, 2)]) > 1.3e-3,
                NOTHING,
                "This much phenolphthalein stays dissolved only in the alcohol of its bottle.",
            ),
            harmless_to_ph(
                self.has(BromothymolBlue) && ph < 0.0,
                COLOR,
                "In strong acid, bromothymol blue takes a second proton and turns red.",
            ),
            harmless_to_ph(
                dissolved_copper > 1e-3 && self.total(Chloride) > 2.0 && ph < 7.0,
                COLOR,
                "With this much chloride, copper's chloride complexes turn the liquid green.",
            ),
            harmless_to_ph(
                self.0.is_approximate(),
                NOTHING,
                "The ionic strength is over 0.5 mol/L, so the pH and the species are approximate.",
            ),
            Reaction {
                happens: !self.0.equilibrium.converged,
                protons: f64::INFINITY,
                spoils: WITH_SOLID,
                reason: "The equilibrium could not be found.",
            },
        ]
    }
}
