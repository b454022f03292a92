//! The shelf.

use std::str::FromStr;

use super::Rgb;
use super::species::Component::{self, *};
use Form::*;

/// A bottle on the shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reagent {
    HydrochloricAcid,
    SodiumHydroxide,
    AceticAcid,
    Ammonia,
    OxalicAcid,
    SodiumCarbonate,
    Water,
    CopperSulfate,
    NickelChloride,
    PotassiumDichromate,
    PotassiumChromate,
    PotassiumPermanganate,
    Phenolphthalein,
    MethylOrange,
    BromothymolBlue,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReagentError {
    #[error("There is no reagent \"{}\". The shelf has {}.", .0, Reagent::ALL.map(Reagent::id).join(", "))]
    NotOnShelf(String),
    #[error("The molarity of {} must be from 0 to {} mol/L, not {}.", .0.id(), .0.max_molarity(), crate::written::number(*.1))]
    Molarity(Reagent, f64),
}

/// How a reagent is stocked.
#[derive(Clone, Copy)]
enum Form {
    /// Only in water: its molar mass in g/mol, and the mL/mol that it takes up there.
    Dissolved(f64, f64),
    /// As a solid too: its molar mass without water, its waters of crystallisation, and its colour.
    Solid(f64, u8, Rgb),
}

/// A solid as it is weighed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crystals {
    /// With its water.
    pub grams_per_mole: f64,
    pub waters: u8,
    /// In linear sRGB, chosen by eye.
    pub albedo: Rgb,
}

/// At 25 °C.
pub const WATER_GRAMS_PER_ML: f64 = 0.997_05;
pub const WATER_GRAMS_PER_MOLE: f64 = 18.015;
const WHITE: Rgb = [0.92; 3];

struct Bottle {
    id: &'static str,
    formula: &'static str,
    name: &'static str,
    band_srgb: u32,
    usual_molarity: f64,
    max_molarity: f64,
    form: Form,
    parts: &'static [(Component, f64)],
}

const fn bottle(
    [id, formula, name]: [&'static str; 3],
    band_srgb: u32,
    [usual_molarity, max_molarity]: [f64; 2],
    form: Form,
    parts: &'static [(Component, f64)],
) -> Bottle {
    Bottle {
        id,
        formula,
        name,
        band_srgb,
        usual_molarity,
        max_molarity,
        form,
        parts,
    }
}

/// In the order of [`Reagent`]. The salts' limits lie under their solubility.
#[rustfmt::skip]
const SHELF: [Bottle; Reagent::COUNT] = [
    bottle(["HCl", "HCl", "hydrochloric acid"], 0xD9483B, [0.1, 6.0], Dissolved(36.461, 18.8), &[(Proton, 1.0), (Chloride, 1.0)]),
    bottle(["NaOH", "NaOH", "sodium hydroxide"], 0x3B4A9E, [0.1, 6.0], Solid(39.997, 0, WHITE), &[(Sodium, 1.0), (Proton, -1.0)]),
    bottle(["CH3COOH", "CH₃COOH", "acetic acid"], 0xE0776B, [0.1, 6.0], Dissolved(60.052, 51.9), &[(Proton, 1.0), (Acetate, 1.0)]),
    bottle(["NH3", "NH₃", "ammonia"], 0x1F9AA8, [1.0, 6.0], Dissolved(17.031, 24.6), &[(Ammonia, 1.0)]),
    bottle(["H2C2O4", "H₂C₂O₄", "oxalic acid"], 0xB8456B, [0.05, 1.0], Solid(90.034, 2, WHITE), &[(Proton, 2.0), (Oxalate, 1.0)]),
    bottle(["Na2CO3", "Na₂CO₃", "sodium carbonate"], 0x5F7FB8, [0.05, 2.0], Solid(105.988, 0, WHITE), &[(Sodium, 2.0), (Carbonate, 1.0)]),
    bottle(["H2O", "H₂O", "water"], 0x9DB4C4, [0.0, 0.0], Dissolved(0.0, 0.0), &[]),
    bottle(["CuSO4", "CuSO₄", "copper sulfate"], 0x2F6FD6, [0.1, 1.0], Solid(159.609, 5, [0.02, 0.2, 0.8]), &[(Copper, 1.0), (Sulfate, 1.0)]),
    bottle(["NiCl2", "NiCl₂", "nickel chloride"], 0x3C9A4B, [0.1, 2.0], Solid(129.599, 6, [0.1, 0.6, 0.15]), &[(Nickel, 1.0), (Chloride, 2.0)]),
    bottle(["K2Cr2O7", "K₂Cr₂O₇", "potassium dichromate"], 0xE38A1C, [0.1, 0.4], Solid(294.185, 0, [0.95, 0.2, 0.02]), &[(Potassium, 2.0), (Chromate, 2.0), (Proton, 2.0)]),
    bottle(["K2CrO4", "K₂CrO₄", "potassium chromate"], 0xE3C51C, [0.1, 1.0], Solid(194.190, 0, [0.95, 0.8, 0.03]), &[(Potassium, 2.0), (Chromate, 1.0)]),
    bottle(["KMnO4", "KMnO₄", "potassium permanganate"], 0x8E3FB5, [0.0002, 0.2], Solid(158.034, 0, [0.04, 0.015, 0.05]), &[(Potassium, 1.0), (Permanganate, 1.0)]),
    bottle(["phenolphthalein", "Phenolph.", "phenolphthalein"], 0xE8559F, [0.003, 0.05], Dissolved(318.32, 0.0), &[(Phenolphthalein, 1.0), (Proton, 2.0)]),
    bottle(["methyl-orange", "Methyl or.", "methyl orange"], 0xF0662B, [0.003, 0.01], Dissolved(327.33, 0.0), &[(Sodium, 1.0), (MethylOrange, 1.0)]),
    bottle(["bromothymol-blue", "BTB", "bromothymol blue"], 0x1E7F8F, [0.002, 0.01], Dissolved(646.36, 0.0), &[(Sodium, 1.0), (BromothymolBlue, 1.0), (Proton, 1.0)]),
];

impl Reagent {
    pub const COUNT: usize = 15;
    pub const ALL: [Self; Self::COUNT] = [
        Self::HydrochloricAcid,
        Self::SodiumHydroxide,
        Self::AceticAcid,
        Self::Ammonia,
        Self::OxalicAcid,
        Self::SodiumCarbonate,
        Self::Water,
        Self::CopperSulfate,
        Self::NickelChloride,
        Self::PotassiumDichromate,
        Self::PotassiumChromate,
        Self::PotassiumPermanganate,
        Self::Phenolphthalein,
        Self::MethylOrange,
        Self::BromothymolBlue,
    ];

    fn bottle(self) -> &'static Bottle {
        &SHELF[self as usize]
    }

    /// Its name in links and in `act("add")`.
    pub fn id(self) -> &'static str {
        self.bottle().id
    }

    /// What a label calls it: a formula with subscripts, or an indicator's short name.
    pub fn formula(self) -> &'static str {
        self.bottle().formula
    }

    pub fn name(self) -> &'static str {
        self.bottle().name
    }

    /// The colour of the band on its label.
    pub fn band_srgb(self) -> [u8; 3] {
        let [_, rgb @ ..] = self.bottle().band_srgb.to_be_bytes();
        rgb
    }

    /// The strength a school keeps it at, in mol/L.
    pub fn usual_molarity(self) -> f64 {
        self.bottle().usual_molarity
    }

    /// The strongest solution on the shelf, in mol/L.
    pub fn max_molarity(self) -> f64 {
        self.bottle().max_molarity
    }

    /// `molarity`, if the shelf has it that strong. Water takes any, and has none.
    pub fn stocked(self, molarity: f64) -> Result<f64, ReagentError> {
        if self == Self::Water {
            Ok(0.0)
        } else if (0.0..=self.max_molarity()).contains(&molarity) {
            Ok(molarity)
        } else {
            Err(ReagentError::Molarity(self, molarity))
        }
    }

    /// Unless it is stocked only in water.
    pub fn crystals(self) -> Option<Crystals> {
        let Solid(dry, waters, albedo) = self.bottle().form else {
            return None;
        };
        Some(Crystals {
            grams_per_mole: dry + f64::from(waters) * WATER_GRAMS_PER_MOLE,
            waters,
            albedo,
        })
    }

    /// What a mole of it adds to the mass of a given volume of liquid.
    pub(super) fn excess_grams_per_mole(self) -> f64 {
        match self.bottle().form {
            Dissolved(grams, ml) => grams - ml * WATER_GRAMS_PER_ML,
            Solid(grams, ..) => grams,
        }
    }

    pub fn is_indicator(self) -> bool {
        matches!(
            self,
            Self::Phenolphthalein | Self::MethylOrange | Self::BromothymolBlue
        )
    }

    /// What one formula unit brings to the mass balances.
    pub(super) fn parts(self) -> &'static [(Component, f64)] {
        self.bottle().parts
    }
}

/// Reads an id or a name, whatever its case, spaces, hyphens and subscripts.
impl FromStr for Reagent {
    type Err = ReagentError;

    fn from_str(text: &str) -> Result<Self, ReagentError> {
        let same = |known: &str| plain(known).eq(plain(text));
        Self::ALL
            .into_iter()
            .find(|reagent| same(reagent.id()) || same(reagent.name()))
            .ok_or_else(|| ReagentError::NotOnShelf(text.trim().chars().take(40).collect()))
    }
}

fn plain(text: &str) -> impl Iterator<Item = u32> {
    text.chars()
        .filter(|&letter| !(letter.is_whitespace() || letter == '-' || letter == '_'))
        .map(|letter| match letter {
            '₀'..='₉' => letter as u32 - '₀' as u32 + '0' as u32,
            _ => letter.to_ascii_lowercase() as u32,
        })
}
