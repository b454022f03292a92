//! A mixture at equilibrium, and what can be read from it.

use std::f32::consts::LN_10;
use std::sync::LazyLock;

use glam::Vec3;

use super::caveats::{self, Caveat, Reading};
use super::color::{self, Rgb};
use super::equilibrium::{self, DAVIES_LIMIT, Equilibrium};
use super::observer::{SAMPLES, wavelength_nm};
use super::species::{Component, HYDROXIDES, SPECIES, SPECIES_COUNT};
use super::{LITRE, Mixture};

/// Each species' natural absorption per metre at 1 mol/L, at the observer's wavelengths.
static ABSORPTION: LazyLock<Vec<[f32; SAMPLES]>> = LazyLock::new(|| {
    let per_metre = |species: usize, sample| {
        100.0
            * LN_10
            * SPECIES[species]
                .absorber
                .absorptivity(wavelength_nm(sample))
    };
    let spectrum = |species| std::array::from_fn(|sample| per_metre(species, sample));
    (0..SPECIES_COUNT).map(spectrum).collect()
});

/// Scattering per metre by 1 mol/L of hydroxide: 5 mM hides the far side of a test tube.
const TURBIDITY: f64 = 3e4;
/// The path through which a colour is named: a test tube.
const NAMING_PATH: f32 = 0.015;

/// The model's answer. It always has one, so that the liquid can be drawn; before showing a
/// reading, ask [`Solution::withholds`].
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) equilibrium: Equilibrium,
    /// In mol/L.
    pub(super) totals: [f64; Component::COUNT],
    litres: f64,
    absorption_per_metre: [f32; SAMPLES],
}

/// A precipitate spread through its liquid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cloud {
    /// Of the solid, as if it were dissolved.
    pub molarity: f64,
    pub scattering_per_metre: f32,
    pub albedo: Rgb,
}

impl Solution {
    pub(super) fn of(mixture: &Mixture) -> Self {
        let mut totals = [0.0; Component::COUNT];
        for (reagent, molarity) in mixture.reagents() {
            for &(part, count) in reagent.parts() {
                totals[part as usize] += count * molarity;
            }
        }
        let equilibrium = equilibrium::solve(totals);
        let mut absorption_per_metre = [0.0; SAMPLES];
        for (spectrum, &molarity) in ABSORPTION.iter().zip(&equilibrium.species) {
            if molarity > 0.0 {
                for (sum, per_metre) in absorption_per_metre.iter_mut().zip(spectrum) {
                    *sum += per_metre * molarity as f32;
                }
            }
        }
        Self {
            equilibrium,
            totals,
            litres: mixture.volume / LITRE,
            absorption_per_metre,
        }
    }

    /// Equal streaks of `parts`, too fine to tell apart: the middle one, with the absorption and the
    /// precipitate of them all.
    pub fn streaked<const N: usize>(parts: [Self; N]) -> Self {
        let mean = |of: &dyn Fn(&Self) -> f64| parts.iter().map(of).sum::<f64>() / N as f64;
        let mut whole = parts[N / 2].clone();
        whole.absorption_per_metre =
            std::array::from_fn(|i| mean(&|part| part.absorption_per_metre[i].into()) as f32);
        whole.equilibrium.solids =
            std::array::from_fn(|i| mean(&|part| part.equilibrium.solids[i]));
        whole
    }

    /// Of the hydrogen ion's activity.
    pub fn ph(&self) -> f64 {
        self.equilibrium.ph
    }

    /// In mol/L.
    pub fn ionic_strength(&self) -> f64 {
        self.equilibrium.ionic_strength
    }

    /// Whether the liquid is too salty for the Davies equation.
    pub fn is_approximate(&self) -> bool {
        self.ionic_strength() > DAVIES_LIMIT
    }

    /// All the precipitate in the mixture.
    pub fn solid_moles(&self) -> f64 {
        self.equilibrium.solids.iter().sum::<f64>() * self.litres
    }

    /// Each precipitate's formula and moles.
    pub fn solids(&self) -> impl Iterator<Item = (&'static str, f64)> {
        (HYDROXIDES.iter().zip(self.equilibrium.solids))
            .map(|(solid, molarity)| (solid.name, molarity * self.litres))
            .filter(|&(_, moles)| moles > 0.0)
    }

    /// Each dissolved species' name and mol/L, in the table's order.
    pub fn species(&self) -> impl Iterator<Item = (&'static str, f64)> {
        (SPECIES.iter().zip(self.equilibrium.species))
            .map(|(species, molarity)| (species.name, molarity))
            .filter(|&(_, molarity)| molarity > 0.0)
    }

    /// What a spectrophotometer reads through 1 cm of the clear liquid.
    pub fn absorbance(&self, wavelength_nm: f32) -> f32 {
        (SPECIES.iter().zip(self.equilibrium.species))
            .filter(|&(_, molarity)| molarity > 0.0)
            .map(|(species, molarity)| {
                species.absorber.absorptivity(wavelength_nm) * molarity as f32
            })
            .sum()
    }

    /// The share of daylight left after `path` metres, in linear sRGB and inside its gamut.
    pub fn transmittance(&self, path: f32) -> Rgb {
        color::transmitted(&self.absorption_per_metre, path)
    }

    /// The colour of the clear liquid in a test tube.
    pub fn color(&self) -> Rgb {
        self.transmittance(NAMING_PATH)
    }

    /// The name of [`Solution::color`]: "colourless", "pale blue", "orange".
    pub fn color_name(&self) -> String {
        color::name(self.color())
    }

    /// All that there is to see, in words: "pale blue, with a precipitate".
    pub fn appearance(&self) -> String {
        self.color_name() + self.cloud().map_or("", |_| ", with a precipitate")
    }

    /// `None` when the liquid is clear.
    pub fn cloud(&self) -> Option<Cloud> {
        let solids = self.equilibrium.solids;
        let total: f64 = solids.iter().sum();
        let tint = |i: usize| Vec3::from(HYDROXIDES[i].albedo) * (solids[i] / total) as f32;
        (total > 0.0).then(|| Cloud {
            molarity: total,
            scattering_per_metre: (TURBIDITY * total) as f32,
            albedo: (0..solids.len()).map(tint).sum::<Vec3>().into(),
        })
    }

    /// Where the real liquid would part from the model.
    pub fn caveats(&self) -> Vec<Caveat> {
        caveats::of(self)
    }

    /// Whether a reaction outside the model would change `reading`.
    pub fn withholds(&self, reading: Reading) -> bool {
        self.caveats()
            .iter()
            .any(|caveat| caveat.withholds(reading))
    }
}
