//! The words on a vessel's label.

use super::{Mixture, Reagent};
use crate::written;

/// A label says what its vessel was given, not what that became.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// "CuSO₄", "HCl + NaOH", or "HCl + 2 more".
    pub formula: String,
    /// "0.5 M", "0.05 M + 2 mM", "? M" for an unknown, or nothing for water.
    pub strength: String,
    pub band_srgb: [u8; 3],
}

impl Label {
    const NAMELESS: &str = "?";

    /// For a liquid that is to be identified, in the vessel called `name`.
    pub fn nameless(name: String) -> Self {
        Self {
            formula: Self::NAMELESS.into(),
            strength: name,
            band_srgb: Reagent::WATER.band_srgb(),
        }
    }

    pub fn is_nameless(&self) -> bool {
        self.formula == Self::NAMELESS
    }
}

impl Mixture {
    /// The reagents worth naming: indicators count only when there is nothing else.
    pub fn solutes(&self) -> Vec<(Reagent, f64)> {
        let only_indicators = self.reagents().all(|(reagent, _)| reagent.is_indicator());
        self.reagents()
            .filter(|(reagent, _)| only_indicators || !reagent.is_indicator())
            .collect()
    }

    /// `None` when empty.
    pub fn label(&self) -> Option<Label> {
        if self.is_empty() {
            return None;
        }
        let named = self.solutes();
        let shown = |molarity| match self.is_unknown() {
            true => "? M".to_owned(),
            false => strength(molarity),
        };
        let (lead, formula, strength) = match named[..] {
            [] => (Reagent::WATER, "H₂O".to_owned(), String::new()),
            [(only, molarity)] => (only, only.formula().to_owned(), shown(molarity)),
            [(a, of_a), (b, of_b)] => (
                b,
                format!("{} + {}", a.formula(), b.formula()),
                format!("{} + {}", shown(of_a), shown(of_b)),
            ),
            [.., (last, molarity)] => (
                last,
                format!("{} + {} more", last.formula(), named.len() - 1),
                shown(molarity),
            ),
        };
        Some(Label {
            formula,
            strength,
            // The shelf lists the coloured reagents last, so the band follows the liquid.
            band_srgb: lead.band_srgb(),
        })
    }
}

/// A molarity to three figures, in the unit a chemist would write: "0.05 M", "0.2 mM", "10 µM".
pub fn strength(molarity: f64) -> String {
    // Each floor lies just under a power of ten, so that rounding error cannot change the unit.
    const UNITS: [(f64, f64, &str); 4] = [
        (0.9995e-2, 1.0, "M"),
        (0.9995e-4, 1e3, "mM"),
        (0.9995e-7, 1e6, "µM"),
        (0.9995e-10, 1e9, "nM"),
    ];
    let Some((_, scale, unit)) = UNITS.into_iter().find(|unit| molarity >= unit.0) else {
        return "trace".to_owned();
    };
    let value = written::figures(molarity, 3) * scale;
    format!("{} {unit}", written::number(value))
}
