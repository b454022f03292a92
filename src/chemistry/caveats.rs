//! Real reactions that the model leaves out, from `tables/caveats.txt`, and the readings that each spoils.

use std::sync::LazyLock;

use super::equilibrium::{DAVIES_LIMIT, Equilibrium};
use super::expression::Conditions;
use super::state::CELSIUS_RANGE;
use super::table::{Row, rows, table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The colour and the spectrum.
    Color,
    Species,
    Solid,
    Gas,
    Temperature,
    Ph,
}

impl Reading {
    pub const ALL: [Self; 6] = [
        Self::Color,
        Self::Species,
        Self::Solid,
        Self::Gas,
        Self::Temperature,
        Self::Ph,
    ];

    fn name(self) -> &'static str {
        ["colour", "species", "solid", "gas", "temperature", "pH"][self as usize]
    }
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
        let names: Vec<_> = self.withheld.iter().map(|reading| reading.name()).collect();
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

/// The pH is withheld when a reaction could move it by more than this.
const PH_ALLOWANCE: f64 = 0.05;
/// In mol/L. Even a strong oxidiser warms its liquid by only a tenth of a kelvin with less.
const LEAST_TO_WARM: f64 = 5e-4;

struct Omission {
    conditions: Conditions,
    spoils: &'static str,
    /// The most acid or base that a mole of it could make.
    protons: f64,
    reason: &'static str,
}

static OMISSIONS: LazyLock<Vec<Omission>> = LazyLock::new(|| {
    let omission = |mut row: Row| Omission {
        conditions: Conditions::read(row.text()),
        spoils: row.text(),
        protons: row.number(),
        reason: row.text(),
    };
    rows(table!("caveats")).map(omission).collect()
});

impl Omission {
    fn caveat(&self, liquid: &Equilibrium) -> Option<Caveat> {
        let extent = self.conditions.extent(liquid)?;
        let is_spoilt = |reading: &Reading| match reading {
            Reading::Ph => self.protons * extent > PH_ALLOWANCE * liquid.buffer_capacity,
            Reading::Temperature => self.spoils == "all" && extent > LEAST_TO_WARM,
            _ => self.spoils == "all" || self.spoils.contains(reading.name()),
        };
        Some(Caveat {
            reason: self.reason,
            withheld: Reading::ALL.into_iter().filter(is_spoilt).collect(),
        })
    }
}

pub fn of(liquid: &Equilibrium) -> Vec<Caveat> {
    let limits: [(bool, &[Reading], &str); _] = [
        (
            liquid.ionic_strength > DAVIES_LIMIT,
            &[],
            "The ionic strength is over 0.5 mol/L, so the pH and the species are approximate.",
        ),
        (
            liquid.celsius >= CELSIUS_RANGE[1],
            &[],
            "The real liquid would boil, and lose some of its water.",
        ),
        (
            !liquid.converged,
            &Reading::ALL,
            "The equilibrium could not be found.",
        ),
    ];
    let limits = (limits.into_iter().filter(|limit| limit.0)).map(|(_, withheld, reason)| Caveat {
        reason,
        withheld: withheld.into(),
    });
    (OMISSIONS
        .iter()
        .filter_map(|omission| omission.caveat(liquid)))
    .chain(limits)
    .collect()
}
