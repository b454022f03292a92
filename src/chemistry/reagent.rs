//! The shelf.

use std::str::FromStr;

use super::species::Component::{self, *};

/// A bottle on the shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reagent {
    HydrochloricAcid,
    SodiumHydroxide,
    AceticAcid,
    Ammonia,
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

struct Bottle {
    id: &'static str,
    formula: &'static str,
    name: &'static str,
    band_srgb: u32,
    usual_molarity: f64,
    max_molarity: f64,
    parts: &'static [(Component, f64)],
}

const fn bottle(
    [id, formula, name]: [&'static str; 3],
    band_srgb: u32,
    [usual_molarity, max_molarity]: [f64; 2],
    parts: &'static [(Component, f64)],
) -> Bottle {
    Bottle {
        id,
        formula,
        name,
        band_srgb,
        usual_molarity,
        max_molarity,
        parts,
    }
}

/// In the order of [`Reagent`]. The salts' limits lie under their solubility.
#[rustfmt::skip]
const SHELF: [Bottle; Reagent::COUNT] = [
    bottle(["HCl", "HCl", "hydrochloric acid"], 0xD9483B, [0.1, 6.0], &[(Proton, 1.0), (Chloride, 1.0)]),
    bottle(["NaOH", "NaOH", "sodium hydroxide"], 0x3B4A9E, [0.1, 6.0], &[(Sodium, 1.0), (Proton, -1.0)]),
    bottle(["CH3COOH", "CH₃COOH", "acetic acid"], 0xE0776B, [0.1, 6.0], &[(Proton, 1.0), (Acetate, 1.0)]),
    bottle(["NH3", "NH₃", "ammonia"], 0x1F9AA8, [1.0, 6.0], &[(Ammonia, 1.0)]),
    bottle(["H2O", "H₂O", "water"], 0x9DB4C4, [0.0, 0.0], &[]),
    bottle(["CuSO4", "CuSO₄", "copper sulfate"], 0x2F6FD6, [0.1, 1.0], &[(Copper, 1.0), (Sulfate, 1.0)]),
    bottle(["NiCl2", "NiCl₂", "nickel chloride"], 0x3C9A4B, [0.1, 2.0], &[(Nickel, 1.0), (Chloride, 2.0)]),
    bottle(["K2Cr2O7", "K₂Cr₂O₇", "potassium dichromate"], 0xE38A1C, [0.1, 0.4], &[(Potassium, 2.0), (Chromate, 2.0), (Proton, 2.0)]),
    bottle(["K2CrO4", "K₂CrO₄", "potassium chromate"], 0xE3C51C, [0.1, 1.0], &[(Potassium, 2.0), (Chromate, 1.0)]),
    bottle(["KMnO4", "KMnO₄", "potassium permanganate"], 0x8E3FB5, [0.0002, 0.2], &[(Potassium, 1.0), (Permanganate, 1.0)]),
    bottle(["phenolphthalein", "Phenolph.", "phenolphthalein"], 0xE8559F, [0.003, 0.05], &[(Phenolphthalein, 1.0), (Proton, 2.0)]),
    bottle(["methyl-orange", "Methyl or.", "methyl orange"], 0xF0662B, [0.003, 0.01], &[(Sodium, 1.0), (MethylOrange, 1.0)]),
    bottle(["bromothymol-blue", "BTB", "bromothymol blue"], 0x1E7F8F, [0.002, 0.01], &[(Sodium, 1.0), (BromothymolBlue, 1.0), (Proton, 1.0)]),
];

impl Reagent {
    pub const COUNT: usize = 13;
    pub const ALL: [Self; Self::COUNT] = [
        Self::HydrochloricAcid,
        Self::SodiumHydroxide,
        Self::AceticAcid,
        Self::Ammonia,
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
