//! The table of species and constants: log K at 25 °C and zero ionic strength, from PHREEQC's
//! `minteq.v4` database unless marked.

use super::bands::{self, Absorber, CLEAR};
use Component::*;

/// The building blocks. Every species is made of these, and each has one mass balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    Sodium,
    Potassium,
    Chloride,
    Sulfate,
    Acetate,
    Ammonia,
    Oxalate,
    Carbonate,
    Copper,
    Nickel,
    Chromate,
    Permanganate,
    Phenolphthalein,
    MethylOrange,
    BromothymolBlue,
    /// Counted from water, so a hydroxide ion holds minus one. Its balance is the charge balance.
    Proton,
}

impl Component {
    pub const COUNT: usize = Proton as usize + 1;

    const fn charge(self) -> i8 {
        match self {
            Copper | Nickel => 2,
            Sodium | Potassium | Proton => 1,
            Ammonia => 0,
            Chloride | Acetate | Permanganate | MethylOrange => -1,
            Sulfate | Oxalate | Carbonate | Chromate | Phenolphthalein | BromothymolBlue => -2,
        }
    }
}

pub struct Species {
    pub name: &'static str,
    /// Of its formation from `parts`.
    pub log_k: f64,
    pub parts: &'static [(Component, i8)],
    pub charge: i8,
    pub absorber: Absorber,
}

const fn species(
    name: &'static str,
    log_k: f64,
    parts: &'static [(Component, i8)],
    absorber: Absorber,
) -> Species {
    let (mut charge, mut part) = (0, 0);
    while part < parts.len() {
        charge += parts[part].0.charge() * parts[part].1;
        part += 1;
    }
    Species {
        name,
        log_k,
        parts,
        charge,
        absorber,
    }
}

pub const SPECIES_COUNT: usize = 74;

#[rustfmt::skip]
pub static SPECIES: [Species; SPECIES_COUNT] = [
    species("H⁺", 0.0, &[(Proton, 1)], CLEAR),
    species("OH⁻", -13.997, &[(Proton, -1)], CLEAR),
    species("Na⁺", 0.0, &[(Sodium, 1)], CLEAR),
    species("K⁺", 0.0, &[(Potassium, 1)], CLEAR),
    species("Cl⁻", 0.0, &[(Chloride, 1)], CLEAR),

    species("SO₄²⁻", 0.0, &[(Sulfate, 1)], CLEAR),
    species("HSO₄⁻", 1.99, &[(Sulfate, 1), (Proton, 1)], CLEAR),
    species("NaSO₄⁻", 0.73, &[(Sulfate, 1), (Sodium, 1)], CLEAR),
    species("KSO₄⁻", 0.85, &[(Sulfate, 1), (Potassium, 1)], CLEAR),
    species("NH₄SO₄⁻", 10.274, &[(Sulfate, 1), (Ammonia, 1), (Proton, 1)], CLEAR),

    species("CH₃COO⁻", 0.0, &[(Acetate, 1)], CLEAR),
    species("CH₃COOH", 4.757, &[(Acetate, 1), (Proton, 1)], CLEAR),
    species("CH₃COONa", -0.18, &[(Acetate, 1), (Sodium, 1)], CLEAR),
    species("CH₃COOK", -0.1955, &[(Acetate, 1), (Potassium, 1)], CLEAR),

    species("NH₃", 0.0, &[(Ammonia, 1)], CLEAR),
    species("NH₄⁺", 9.244, &[(Ammonia, 1), (Proton, 1)], CLEAR),

    // From PHREEQC's `sit` database.
    species("C₂O₄²⁻", 0.0, &[(Oxalate, 1)], CLEAR),
    species("HC₂O₄⁻", 4.25, &[(Oxalate, 1), (Proton, 1)], CLEAR),
    species("H₂C₂O₄", 5.65, &[(Oxalate, 1), (Proton, 2)], CLEAR),

    species("CO₃²⁻", 0.0, &[(Carbonate, 1)], CLEAR),
    species("HCO₃⁻", 10.329, &[(Carbonate, 1), (Proton, 1)], CLEAR),
    species("CO₂(aq)", 16.681, &[(Carbonate, 1), (Proton, 2)], CLEAR),
    species("NaCO₃⁻", 1.27, &[(Carbonate, 1), (Sodium, 1)], CLEAR),
    species("NaHCO₃(aq)", 10.079, &[(Carbonate, 1), (Sodium, 1), (Proton, 1)], CLEAR),

    species("Cu²⁺", 0.0, &[(Copper, 1)], bands::copper(0)),
    species("CuOH⁺", -7.497, &[(Copper, 1), (Proton, -1)], bands::copper(0)),
    species("Cu(OH)₂(aq)", -16.194, &[(Copper, 1), (Proton, -2)], bands::copper(0)),
    species("Cu(OH)₃⁻", -26.879, &[(Copper, 1), (Proton, -3)], bands::CUPRATE),
    species("Cu(OH)₄²⁻", -39.98, &[(Copper, 1), (Proton, -4)], bands::CUPRATE),
    species("Cu₂(OH)₂²⁺", -10.594, &[(Copper, 2), (Proton, -2)], bands::copper(0).times(2.0)),
    species("CuCl⁺", 0.2, &[(Copper, 1), (Chloride, 1)], bands::copper(0)),
    species("CuCl₂(aq)", -0.26, &[(Copper, 1), (Chloride, 2)], bands::copper(0)),
    species("CuCl₃⁻", -2.29, &[(Copper, 1), (Chloride, 3)], bands::copper(0)),
    species("CuCl₄²⁻", -4.59, &[(Copper, 1), (Chloride, 4)], bands::copper(0)),
    species("CuSO₄(aq)", 2.36, &[(Copper, 1), (Sulfate, 1)], bands::copper(0)),
    species("Cu(CH₃COO)⁺", 2.21, &[(Copper, 1), (Acetate, 1)], bands::copper(0)),
    species("Cu(CH₃COO)₂", 3.4, &[(Copper, 1), (Acetate, 2)], bands::copper(0)),
    species("Cu(CH₃COO)₃⁻", 3.9434, &[(Copper, 1), (Acetate, 3)], bands::copper(0)),
    // The first three from PHREEQC's `llnl` database, the fourth from Thermoddem 1.10.
    species("Cu(NH₃)²⁺", 4.04, &[(Copper, 1), (Ammonia, 1)], bands::copper(1)),
    species("Cu(NH₃)₂²⁺", 7.4512, &[(Copper, 1), (Ammonia, 2)], bands::copper(2)),
    species("Cu(NH₃)₃²⁺", 10.2719, &[(Copper, 1), (Ammonia, 3)], bands::copper(3)),
    species("Cu(NH₃)₄²⁺", 12.35, &[(Copper, 1), (Ammonia, 4)], bands::copper(4)),

    species("Ni²⁺", 0.0, &[(Nickel, 1)], bands::nickel(0)),
    species("NiOH⁺", -9.897, &[(Nickel, 1), (Proton, -1)], bands::nickel(0)),
    species("Ni(OH)₂(aq)", -18.994, &[(Nickel, 1), (Proton, -2)], bands::nickel(0)),
    species("Ni(OH)₃⁻", -29.991, &[(Nickel, 1), (Proton, -3)], bands::nickel(0)),
    species("NiCl⁺", 0.408, &[(Nickel, 1), (Chloride, 1)], bands::nickel(0)),
    species("NiCl₂(aq)", -1.89, &[(Nickel, 1), (Chloride, 2)], bands::nickel(0)),
    species("NiSO₄(aq)", 2.3, &[(Nickel, 1), (Sulfate, 1)], bands::nickel(0)),
    species("Ni(SO₄)₂²⁻", 0.82, &[(Nickel, 1), (Sulfate, 2)], bands::nickel(0)),
    species("Ni(CH₃COO)⁺", 1.37, &[(Nickel, 1), (Acetate, 1)], bands::nickel(0)),
    species("Ni(CH₃COO)₂", 2.1, &[(Nickel, 1), (Acetate, 2)], bands::nickel(0)),
    // Martell and Smith (1976).
    species("Ni(NH₃)²⁺", 2.72, &[(Nickel, 1), (Ammonia, 1)], bands::nickel(1)),
    species("Ni(NH₃)₂²⁺", 4.89, &[(Nickel, 1), (Ammonia, 2)], bands::nickel(2)),
    species("Ni(NH₃)₃²⁺", 6.55, &[(Nickel, 1), (Ammonia, 3)], bands::nickel(3)),
    species("Ni(NH₃)₄²⁺", 7.67, &[(Nickel, 1), (Ammonia, 4)], bands::nickel(4)),
    species("Ni(NH₃)₅²⁺", 8.34, &[(Nickel, 1), (Ammonia, 5)], bands::nickel(5)),
    species("Ni(NH₃)₆²⁺", 8.31, &[(Nickel, 1), (Ammonia, 6)], bands::nickel(6)),

    species("CrO₄²⁻", 0.0, &[(Chromate, 1)], bands::CHROMATE),
    species("NaCrO₄⁻", 0.6963, &[(Chromate, 1), (Sodium, 1)], bands::CHROMATE),
    species("KCrO₄⁻", 0.57, &[(Chromate, 1), (Potassium, 1)], bands::CHROMATE),
    species("HCrO₄⁻", 6.51, &[(Chromate, 1), (Proton, 1)], bands::ACID_CHROMATE),
    species("H₂CrO₄", 6.4188, &[(Chromate, 1), (Proton, 2)], bands::ACID_CHROMATE),
    species("Cr₂O₇²⁻", 14.56, &[(Chromate, 2), (Proton, 2)], bands::ACID_CHROMATE.times(2.0)),
    species("CrO₃Cl⁻", 7.3086, &[(Chromate, 1), (Chloride, 1), (Proton, 2)], bands::ACID_CHROMATE),
    species("CrO₃SO₄²⁻", 8.9937, &[(Chromate, 1), (Sulfate, 1), (Proton, 2)], bands::ACID_CHROMATE),

    species("MnO₄⁻", 0.0, &[(Permanganate, 1)], bands::PERMANGANATE),

    // Tamura and others (1996): only the doubly charged ion is coloured.
    species("phenolphthalein, pink In²⁻", 0.0, &[(Phenolphthalein, 1)], bands::PHENOLPHTHALEIN),
    species("phenolphthalein, colourless HIn⁻", 9.50, &[(Phenolphthalein, 1), (Proton, 1)], CLEAR),
    species("phenolphthalein, colourless H₂In", 18.55, &[(Phenolphthalein, 1), (Proton, 2)], CLEAR),
    species("methyl orange, yellow In⁻", 0.0, &[(MethylOrange, 1)], bands::METHYL_ORANGE_BASE),
    species("methyl orange, red HIn", 3.46, &[(MethylOrange, 1), (Proton, 1)], bands::METHYL_ORANGE_ACID),
    // The usual pKa of 7.1 holds in a buffer; this is its value at zero ionic strength.
    species("bromothymol blue, blue In²⁻", 0.0, &[(BromothymolBlue, 1)], bands::BROMOTHYMOL_BASE),
    species("bromothymol blue, yellow HIn⁻", 7.3, &[(BromothymolBlue, 1), (Proton, 1)], bands::BROMOTHYMOL_ACID),
];

/// A solid M(OH)₂.
pub struct Hydroxide {
    pub name: &'static str,
    pub metal: Component,
    /// Of M(OH)₂ + 2 H⁺ = M²⁺ + 2 H₂O.
    pub log_k: f64,
    /// The colour of the wet solid in linear sRGB, chosen by eye.
    pub albedo: [f32; 3],
}

pub const HYDROXIDES: [Hydroxide; 2] = [
    Hydroxide {
        name: "Cu(OH)₂(s)",
        metal: Copper,
        log_k: 8.674,
        albedo: [0.22, 0.62, 0.9],
    },
    Hydroxide {
        name: "Ni(OH)₂(s)",
        metal: Nickel,
        log_k: 12.794,
        albedo: [0.45, 0.85, 0.52],
    },
];
