//! A mixture at equilibrium, and what can be read from it.

use std::cell::OnceCell;
use std::f32::consts::LN_10;

use glam::Vec3;

use super::LITRE;
use super::bands::Spectrum;
use super::caveats::{self, Caveat, Reading};
use super::color::{self, Rgb};
use super::equilibrium::{DAVIES_LIMIT, Equilibrium};
use super::observer::SAMPLES;
use super::species::{SOLIDS, SPECIES, Solid, is_dissolved};

/// The path through which a colour is named: a test tube.
const NAMING_PATH: f32 = 0.015;
/// In mol/L. Less of a solid is the rounding of a liquid that is just saturated.
const LEAST_SOLID: f64 = 1e-9;
/// Per metre. Less cannot be seen in a test tube.
const LEAST_SCATTERING: f32 = 1.0;

/// The model's answer. It always has one, so that the liquid can be drawn; before showing a
/// reading, ask [`Solution::withholds`].
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) equilibrium: Equilibrium,
    litres: f64,
    absorption_per_metre: [f32; SAMPLES],
    caveats: OnceCell<Vec<Caveat>>,
}

/// A precipitate spread through its liquid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cloud {
    pub scattering_per_metre: f32,
    /// The part of that which never settles.
    pub colloid_per_metre: f32,
    pub albedo: Rgb,
    /// The volume that it settles to, in m³.
    pub sediment: f64,
    /// From 0 to 1: how far it gathers into curds, and how much it glitters.
    pub clumps: f32,
    pub glitter: f32,
}

impl Solution {
    pub(super) fn new(equilibrium: Equilibrium, volume: f64) -> Self {
        let mut solution = Self {
            equilibrium,
            litres: volume / LITRE,
            absorption_per_metre: [0.0; SAMPLES],
            caveats: OnceCell::new(),
        };
        solution.absorption_per_metre = solution.absorption(|_| 1.0);
        solution
    }

    /// Each coloured species' spectrum and mol/L.
    fn absorbers(&self) -> impl Iterator<Item = (&'static Spectrum, f32)> {
        (SPECIES.iter().zip(&self.equilibrium.species))
            .filter(|&(_, &molarity)| molarity > 0.0)
            .filter_map(|(species, &molarity)| {
                Some((species.absorber.spectrum()?, molarity as f32))
            })
    }

    /// The natural absorption per metre, with each species at a `share` of its strength.
    fn absorption(&self, share: impl Fn(&Spectrum) -> f32) -> [f32; SAMPLES] {
        let mut sums = [0.0; SAMPLES];
        for (spectrum, molarity) in self.absorbers() {
            let strength = 100.0 * LN_10 * molarity * share(spectrum);
            for (sum, absorptivity) in sums.iter_mut().zip(spectrum.samples) {
                *sum += absorptivity * strength;
            }
        }
        sums
    }

    /// Equal streaks of `parts`, too fine to tell apart: the middle one, with the absorption and the
    /// precipitate of them all.
    pub fn streaked<const N: usize>(parts: [Self; N]) -> Self {
        let mut whole = parts[N / 2].clone();
        whole.absorption_per_metre = std::array::from_fn(|i| {
            (parts.iter().map(|part| part.absorption_per_metre[i])).sum::<f32>() / N as f32
        });
        let solids = parts.iter().flat_map(|part| &part.equilibrium.solids);
        whole.equilibrium.solids = solids.map(|&(i, amount)| (i, amount / N as f64)).collect();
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

    /// Each one with its mol/L.
    pub(super) fn precipitates(&self) -> impl Iterator<Item = (&'static Solid, f64)> {
        (self.equilibrium.solids.iter())
            .filter(|solid| solid.1 > LEAST_SOLID)
            .map(|&(index, molarity)| (&SOLIDS[index], molarity))
    }

    /// All the precipitate in the mixture.
    pub fn solid_moles(&self) -> f64 {
        self.solids().fold(0.0, |sum, (_, moles)| sum + moles)
    }

    /// Each precipitate's formula and moles.
    pub fn solids(&self) -> impl Iterator<Item = (&'static str, f64)> {
        (self.precipitates()).map(|(solid, molarity)| (solid.name, molarity * self.litres))
    }

    /// Each dissolved species' name and mol/L, in the table's order.
    pub fn species(&self) -> impl Iterator<Item = (&'static str, f64)> {
        (self.equilibrium.species.iter().enumerate())
            .filter(|&(index, &molarity)| molarity > 0.0 && is_dissolved(index))
            .map(|(index, &molarity)| (SPECIES[index].name, molarity))
    }

    /// What a spectrophotometer reads through 1 cm of the clear liquid.
    pub fn absorbance(&self, wavelength_nm: f32) -> f32 {
        (self.absorbers()).fold(0.0, |sum, (spectrum, molarity)| {
            sum + spectrum.absorptivity(wavelength_nm) * molarity
        })
    }

    /// The share of daylight left after `path` metres, in linear sRGB and inside its gamut.
    pub fn transmittance(&self, path: f32) -> Rgb {
        color::transmitted(&self.absorption_per_metre, path)
    }

    /// The colour of the clear liquid in a test tube.
    pub fn color(&self) -> Rgb {
        self.transmittance(NAMING_PATH)
    }

    /// The name of [`Solution::color`]: "colourless", "pale blue", "orange". A dye's hue shifts
    /// with its strength, so an indicator is named as the usual few drops of it would look.
    pub fn color_name(&self) -> String {
        /// At its peak, through the tube.
        const MOST_ABSORBANCE: f32 = 0.8;
        let of_indicators = self.absorption(|spectrum| f32::from(spectrum.is_indicator));
        let peak = of_indicators.into_iter().fold(0.0, f32::max) * NAMING_PATH / LN_10;
        let share = (MOST_ABSORBANCE / peak).min(1.0);
        let named = self.absorption_per_metre.map(|per_metre| share * per_metre);
        let (depth, hue) = color::name(color::transmitted(&named, NAMING_PATH), self.color());
        format!("{depth}{}", self.renamed(hue).unwrap_or(hue))
    }

    /// What chemists call `hue`, if nearly all of it comes from species that they have a word for.
    fn renamed(&self, hue: &str) -> Option<&'static str> {
        /// Methyl orange's base has this share of the absorption at the end of its range, pH 4.4.
        const MOST: f32 = 0.87;
        let new_name =
            |spectrum: &Spectrum| spectrum.renames.filter(|(hues, _)| hues.contains(hue));
        let (_, name) = self
            .absorbers()
            .find_map(|(spectrum, _)| new_name(spectrum))?;
        let own = self.absorption(|spectrum| f32::from(new_name(spectrum).is_some()));
        (own.iter().sum::<f32>() > MOST * self.absorption_per_metre.iter().sum::<f32>())
            .then_some(name)
    }

    /// All that there is to see, in words: "pale blue, with a white precipitate".
    pub fn appearance(&self) -> String {
        // A dark solid shows through far more of a white one.
        let weight = |&(solid, molarity): &(&Solid, f64)| {
            molarity * f64::from(1.0 - Vec3::from(solid.albedo).min_element()).powi(2)
        };
        match (self.precipitates()).max_by(|a, b| weight(a).total_cmp(&weight(b))) {
            Some((solid, _)) if self.cloud().is_some() => {
                format!(
                    "{}, with a {} precipitate",
                    self.color_name(),
                    solid.color_name
                )
            }
            _ => self.color_name(),
        }
    }

    /// `None` when the liquid is clear.
    pub fn cloud(&self) -> Option<Cloud> {
        let (mut cloud, mut darkness) = (Cloud::default(), Vec3::ZERO);
        for (solid, molarity) in self.precipitates() {
            let scattering = (solid.texture.scattering * molarity) as f32;
            cloud.scattering_per_metre += scattering;
            match solid.texture.bulk {
                Some(bulk) => cloud.sediment += bulk * molarity * self.litres * LITRE,
                None => cloud.colloid_per_metre += scattering,
            }
            // Kubelka and Munk's ratio of absorption to scattering is what mixes.
            let albedo = Vec3::from(solid.albedo);
            darkness += scattering * (1.0 - albedo).powf(2.0) / (2.0 * albedo);
            cloud.clumps += scattering * solid.texture.clumps;
            cloud.glitter += scattering * solid.texture.glitter;
        }
        let whole = Some(cloud.scattering_per_metre).filter(|&whole| whole > LEAST_SCATTERING)?;
        let albedo = (darkness / whole).map(|ratio| 1.0 + ratio - (ratio * (ratio + 2.0)).sqrt());
        Some(Cloud {
            albedo: albedo.into(),
            clumps: cloud.clumps / whole,
            glitter: cloud.glitter / whole,
            ..cloud
        })
    }

    /// Where the real liquid would part from the model.
    pub fn caveats(&self) -> &[Caveat] {
        self.caveats.get_or_init(|| caveats::of(&self.equilibrium))
    }

    /// Whether a reaction outside the model would change `reading`.
    pub fn withholds(&self, reading: Reading) -> bool {
        (self.caveats().iter()).any(|caveat| caveat.withholds(reading))
    }
}
