//! The building blocks of `tables/components.txt`. Each has one mass balance.

use std::sync::LazyLock;

use super::table::{row_called, row_count, rows, table};

const TABLE: &str = table!("components");
pub const COMPONENT_COUNT: usize = row_count(TABLE);
pub const PROTON: usize = row_called(TABLE, "H");
pub const WATER: usize = row_called(TABLE, "H2O");
/// The gases come last.
pub const FIRST_GAS: usize = row_called(TABLE, "H2");

/// An amount of each component.
pub type Totals = [f64; COMPONENT_COUNT];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Dissolved,
    Solvent,
    /// A precipitate that no equilibrium dissolves.
    Solid,
    /// A piece of metal or stone, which reacts at its surface.
    Lump,
    Gas,
}

pub struct Component {
    /// Its name in links.
    pub id: &'static str,
    pub name: &'static str,
    pub phase: Phase,
    pub grams_per_mole: f64,
    /// Of its formation, in kJ/mol.
    pub enthalpy: f64,
    pub(super) bands: &'static str,
}

impl Component {
    pub fn is_in_liquid(&self) -> bool {
        !matches!(self.phase, Phase::Lump | Phase::Gas)
    }
}

pub static COMPONENTS: LazyLock<Vec<Component>> = LazyLock::new(|| {
    let component = |mut row: super::table::Row| {
        let (id, name) = (row.text(), row.text());
        Component {
            id,
            name,
            phase: match name.rsplit_once('(') {
                Some((_, "s)")) => Phase::Solid,
                Some((_, "lump)")) => Phase::Lump,
                Some((_, "g)")) => Phase::Gas,
                _ if id == "H2O" => Phase::Solvent,
                _ => Phase::Dissolved,
            },
            grams_per_mole: row.number(),
            enthalpy: row.number(),
            bands: row.text(),
        }
    };
    rows(TABLE).map(component).collect()
});

/// The sum of one property over `totals`.
pub fn weighed(totals: &Totals, by: fn(&Component) -> f64) -> f64 {
    (COMPONENTS.iter().zip(totals))
        .map(|(component, amount)| amount * by(component))
        .sum()
}

/// How many of each component go into something. A count may be negative.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts(pub Vec<(usize, f64)>);

impl Parts {
    pub fn count(&self, index: usize) -> f64 {
        (self.0.iter().find(|part| part.0 == index)).map_or(0.0, |part| part.1)
    }

    pub fn add(&mut self, other: &Self, times: f64) {
        for &(index, count) in &other.0 {
            match self.0.iter_mut().find(|part| part.0 == index) {
                Some(part) => part.1 += times * count,
                None => self.0.push((index, times * count)),
            }
        }
        self.0.retain(|part| part.1.abs() > 1e-9);
    }

    pub fn add_to(&self, totals: &mut [f64], times: f64) {
        for &(index, count) in &self.0 {
            totals[index] += times * count;
        }
    }

    pub fn dot(&self, by_index: &[f64]) -> f64 {
        let mut sum = 0.0;
        for &(index, count) in &self.0 {
            sum += count * by_index[index];
        }
        sum
    }
}
