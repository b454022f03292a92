//! What forms at once from the components: `tables/species.txt` and `tables/solids.txt`.

use std::f64::consts::LN_10;
use std::sync::LazyLock;

use super::bands::Absorber;
use super::component::{COMPONENTS, Parts, Phase};
use super::table::{Row, albedo, rows, table};
use super::{Rgb, van_t_hoff};

/// How something forms from the components.
#[derive(Clone, Default)]
pub struct Formation {
    pub parts: Parts,
    ln_k: f64,
    /// In kJ/mol.
    pub enthalpy: f64,
}

impl Formation {
    fn read(row: &mut Row, known: &[Species]) -> Self {
        Self {
            parts: sum_of(row.text(), known).parts,
            ln_k: row.number() * LN_10,
            enthalpy: row.number(),
        }
    }

    pub fn ln_k(&self, celsius: f64) -> f64 {
        self.ln_k + van_t_hoff(self.enthalpy, celsius)
    }
}

pub struct Species {
    pub name: &'static str,
    pub formation: Formation,
    pub charge: f64,
    pub absorber: Absorber,
}

/// Each component by itself, at its own index, and then what they form.
pub static SPECIES: LazyLock<Vec<Species>> = LazyLock::new(|| {
    let species = |name, formation, bands| Species {
        name,
        formation,
        charge: charge(name),
        absorber: Absorber::new(bands),
    };
    let mut all = Vec::new();
    for (index, component) in COMPONENTS.iter().enumerate() {
        let alone = Formation {
            parts: Parts(vec![(index, 1.0)]),
            ..Formation::default()
        };
        all.push(species(component.name, alone, component.bands));
    }
    for mut row in rows(table!("species")) {
        all.push(species(
            row.text(),
            Formation::read(&mut row, &all),
            row.text(),
        ));
    }
    all
});

pub fn is_dissolved(species: usize) -> bool {
    (COMPONENTS.get(species)).is_none_or(|component| component.phase == Phase::Dissolved)
}

fn charge(name: &str) -> f64 {
    let mut letters = name.chars().rev();
    let sign = match letters.next() {
        Some('⁺') => 1.0,
        Some('⁻') => -1.0,
        _ => return 0.0,
    };
    let size = letters.next();
    let past_two = "²³⁴⁵".chars().position(|digit| Some(digit) == size);
    sign * past_two.map_or(1.0, |past| past as f64 + 2.0)
}

/// By its name, or by a component's id.
pub fn index_of(name: &str, known: &[Species]) -> Option<usize> {
    (known.iter().position(|species| species.name == name))
        .or_else(|| COMPONENTS.iter().position(|component| component.id == name))
}

/// Some species together, written as `Cu²⁺ + 2 H₂O - 2 H⁺`. It has no constant.
pub fn sum_of(text: &str, known: &[Species]) -> Formation {
    let (mut sum, mut count) = (Formation::default(), 1.0);
    for word in text.split_whitespace() {
        match word {
            "+" => count = 1.0,
            "-" => count = -1.0,
            _ if let Ok(number) = word.parse::<f64>() => count *= number,
            name => {
                let index = index_of(name, known).unwrap_or_else(|| panic!("{name} is no species"));
                sum.parts.add(&known[index].formation.parts, count);
                sum.enthalpy += count * known[index].formation.enthalpy;
            }
        }
    }
    sum
}

/// How a precipitate looks and settles. The figures are chosen by eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texture {
    /// Per metre, by 1 mol/L.
    pub scattering: f64,
    /// In L/mol, once it has settled. A colloid never does.
    pub bulk: Option<f64>,
    /// From 0 to 1: how far it gathers into curds, and how much it glitters.
    pub clumps: f32,
    pub glitter: f32,
}

impl Texture {
    fn called(name: &str) -> Self {
        let (scattering, bulk, clumps, glitter) = match name {
            // 5 mM hides the far side of a test tube.
            "gel" => (3e4, Some(4.0), 0.5, 0.0),
            "curd" => (1e5, Some(6.0), 1.0, 0.0),
            "fine" => (1e5, Some(3.0), 0.15, 0.0),
            "crystal" => (1e5, Some(6.0), 0.35, 1.0),
            // A metal grows on its lump, and little of it breaks off.
            "sponge" => (1e3, Some(0.8), 0.5, 0.0),
            // 0.016 M thiosulfate in 0.1 M acid then hides a cross under 15 mm in 47 s.
            "colloid" => (3e5, None, 0.0, 0.0),
            _ => panic!("{name} is no texture"),
        };
        Self {
            scattering,
            bulk,
            clumps,
            glitter,
        }
    }
}

pub struct Solid {
    pub name: &'static str,
    pub formation: Formation,
    pub color_name: &'static str,
    /// Of the wet solid.
    pub albedo: Rgb,
    pub texture: Texture,
}

pub static SOLIDS: LazyLock<Vec<Solid>> = LazyLock::new(|| {
    let solid = |mut row: Row| Solid {
        name: row.text(),
        formation: Formation::read(&mut row, &SPECIES),
        color_name: row.text(),
        albedo: albedo(row.text()),
        texture: Texture::called(row.text()),
    };
    rows(table!("solids")).map(solid).collect()
});
