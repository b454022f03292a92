//! The shelf, from `tables/reagents.txt`.

use std::str::FromStr;
use std::sync::LazyLock;

use super::Rgb;
use super::component::{COMPONENTS, Parts};
use super::species::{SPECIES, sum_of};
use super::table::{Row, albedo, number, row_called, row_count, rows, srgb, table};

const TABLE: &str = table!("reagents");

/// At 25 °C.
pub const WATER_GRAMS_PER_ML: f64 = 0.997_05;
pub const WATER_GRAMS_PER_MOLE: f64 = 18.015;

/// A bottle on the shelf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reagent(u8);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReagentError {
    #[error("There is no reagent \"{}\". The shelf has {}.", .0, Reagent::ALL.map(Reagent::id).join(", "))]
    NotOnShelf(String),
    #[error("The molarity of {} must be from 0 to {} mol/L, not {}.", .0.id(), .0.max_molarity(), crate::written::number(*.1))]
    Molarity(Reagent, f64),
    #[error("The shelf has {} only as a solid. Add it by its grams.", .0.name())]
    Insoluble(Reagent),
}

/// A reagent as it is weighed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crystals {
    /// With its water.
    pub grams_per_mole: f64,
    pub waters: u8,
    /// In linear sRGB, chosen by eye.
    pub albedo: Rgb,
    /// In kJ/mol, from the elements, and less that of its water.
    pub(super) enthalpy: f64,
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Soluble,
    /// Its area shrinks as the power `shrinking` of its mass.
    Lump {
        cm2_per_gram: f64,
        shrinking: f64,
    },
}

struct Bottle {
    id: &'static str,
    formula: &'static str,
    name: &'static str,
    group: &'static str,
    band_srgb: [u8; 3],
    usual_molarity: f64,
    max_molarity: f64,
    excess_grams_per_mole: f64,
    parts: Parts,
    crystals: Option<Crystals>,
}

impl Bottle {
    fn read(mut row: Row) -> Self {
        let [id, formula, name, group, band] = std::array::from_fn(|_| row.text());
        let [usual_molarity, max_molarity, ml_per_mole] = std::array::from_fn(|_| row.number());
        let dissolved = sum_of(row.text(), &SPECIES);
        let (mut grams, mut enthalpy) = (0.0, dissolved.enthalpy);
        for &(part, count) in &dissolved.parts.0 {
            grams += count * COMPONENTS[part].grams_per_mole;
            enthalpy += count * COMPONENTS[part].enthalpy;
        }
        let solid = |waters: f64, dissolving: f64, color, form| Crystals {
            enthalpy: enthalpy - dissolving,
            grams_per_mole: grams + waters * WATER_GRAMS_PER_MOLE,
            waters: waters as u8,
            albedo: albedo(color),
            form,
        };
        let crystals = match Vec::from_iter(row.text().split(' '))[..] {
            ["crystals", waters, dissolving, color] => Some(solid(
                number(waters),
                number(dissolving),
                color,
                Form::Soluble,
            )),
            ["lump", area, shrinking, color] => {
                let [cm2_per_gram, shrinking] = [area, shrinking].map(number);
                Some(solid(
                    0.0,
                    0.0,
                    color,
                    Form::Lump {
                        cm2_per_gram,
                        shrinking,
                    },
                ))
            }
            _ => None,
        };
        Self {
            id,
            formula,
            name,
            group,
            band_srgb: srgb(band),
            usual_molarity,
            max_molarity,
            excess_grams_per_mole: grams - ml_per_mole * WATER_GRAMS_PER_ML,
            parts: dissolved.parts,
            crystals,
        }
    }
}

impl Reagent {
    pub const COUNT: usize = row_count(TABLE);
    pub const ALL: [Self; Self::COUNT] = {
        let (mut all, mut index) = ([Self(0); Self::COUNT], 0);
        while index < Self::COUNT {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };
    pub const WATER: Self = Self::called("H2O");

    /// By its exact id, which must be on the shelf. [`str::parse`] reads what people type.
    pub const fn called(id: &str) -> Self {
        Self(row_called(TABLE, id) as u8)
    }

    /// Its place on the shelf.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    fn bottle(self) -> &'static Bottle {
        static SHELF: LazyLock<Vec<Bottle>> =
            LazyLock::new(|| rows(TABLE).map(Bottle::read).collect());
        &SHELF[self.index()]
    }

    /// Its name in links and in `act("add")`.
    pub fn id(self) -> &'static str {
        self.bottle().id
    }

    /// What a label calls it: a formula with subscripts, or a short name.
    pub fn formula(self) -> &'static str {
        self.bottle().formula
    }

    pub fn name(self) -> &'static str {
        self.bottle().name
    }

    /// The part of the shelf that it stands on.
    pub fn group(self) -> &'static str {
        self.bottle().group
    }

    /// The colour of the band on its label.
    pub fn band_srgb(self) -> [u8; 3] {
        self.bottle().band_srgb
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
        if self == Self::WATER {
            Ok(0.0)
        } else if (0.0..=self.max_molarity()).contains(&molarity) {
            Ok(molarity)
        } else if self.is_lump() {
            Err(ReagentError::Insoluble(self))
        } else {
            Err(ReagentError::Molarity(self, molarity))
        }
    }

    /// Unless it is stocked only in water.
    pub fn crystals(self) -> Option<Crystals> {
        self.bottle().crystals
    }

    /// Whether it is a piece of metal or stone, which only a reaction dissolves.
    pub fn is_lump(self) -> bool {
        (self.crystals()).is_some_and(|crystals| matches!(crystals.form, Form::Lump { .. }))
    }

    /// What a mole of it adds to the mass of a given volume of liquid.
    pub(super) fn excess_grams_per_mole(self) -> f64 {
        self.bottle().excess_grams_per_mole
    }

    pub fn is_indicator(self) -> bool {
        self.group() == "Indicators"
    }

    /// What one formula unit brings to the mass balances.
    pub(super) fn parts(self) -> &'static Parts {
        &self.bottle().parts
    }
}

impl std::fmt::Debug for Reagent {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.id())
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

fn plain(text: &str) -> impl Iterator<Item = char> {
    (text.chars())
        .filter(|&letter| !(letter.is_whitespace() || letter == '-' || letter == '_'))
        .map(|letter| without_subscript(letter).to_ascii_lowercase())
}

pub fn without_subscript(letter: char) -> char {
    match letter {
        '₀'..='₉' => char::from(b'0' + (letter as u32 - '₀' as u32) as u8),
        _ => letter,
    }
}
