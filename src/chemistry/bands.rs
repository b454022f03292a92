//! Absorption bands, each a Gaussian in wavenumber, from `tables/bands.txt`.

use std::f32::consts::LN_2;
use std::sync::OnceLock;

use super::observer::{SAMPLES, wavelength_nm};
use super::table::{number, rows, table};

/// Peak in 1/cm, molar absorptivity in L/(mol·cm), and full width at half height in 1/cm.
type Band = [f32; 3];

/// The bands of one species. Most are never met, so each is read when it first is.
pub struct Absorber {
    /// A row's name, `Cu`; a multiple of one, `Cu 2`; or a share of the way to another, `Cu CuNH3 0.25`.
    written: &'static str,
    spectrum: OnceLock<Box<Spectrum>>,
}

pub struct Spectrum {
    bands: Vec<Band>,
    pub is_indicator: bool,
    /// Some hues, and what they are called when it is this that gives them.
    pub renames: Option<(&'static str, &'static str)>,
    /// The absorptivity at each of the observer's wavelengths.
    pub samples: [f32; SAMPLES],
}

impl Absorber {
    pub fn new(written: &'static str) -> Self {
        Self {
            written,
            spectrum: OnceLock::new(),
        }
    }

    /// `None` if it is colourless.
    pub fn spectrum(&self) -> Option<&Spectrum> {
        let read = || Box::new(Spectrum::read(self.written));
        (!self.written.is_empty()).then(|| &**self.spectrum.get_or_init(read))
    }
}

/// A row's bands, and how their colour is named.
fn row_called(name: &str) -> (Vec<Band>, &'static str) {
    let mut row = rows(table!("bands"))
        .find_map(|mut row| (row.text() == name).then_some(row))
        .unwrap_or_else(|| panic!("no bands are called {name}"));
    let band = |text: &str| {
        let numbers = Vec::from_iter(text.split('/').map(|text| number(text) as f32));
        [1e7 / numbers[0], numbers[1], numbers[2]]
    };
    let bands = row.text().split(' ').map(band).collect();
    (bands, row.text())
}

impl Spectrum {
    fn read(written: &str) -> Self {
        let words = Vec::from_iter(written.split(' '));
        let (mut bands, naming) = row_called(words[0]);
        let (kind, renaming) = naming.split_once(' ').unwrap_or((naming, ""));
        match words[1..] {
            [times] => (bands.iter_mut()).for_each(|band| band[1] *= number(times) as f32),
            // Each band is that far along in energy, height and width: Jørgensen's rule of the
            // average environment.
            [other, share] => {
                let bound = row_called(other).0.into_flattened();
                for (free, bound) in bands.as_flattened_mut().iter_mut().zip(bound) {
                    *free += (bound - *free) * number(share) as f32;
                }
            }
            _ => {}
        }
        let mut spectrum = Self {
            bands,
            is_indicator: kind == "indicator",
            renames: renaming.split_once(' '),
            samples: [0.0; SAMPLES],
        };
        spectrum.samples = std::array::from_fn(|i| spectrum.absorptivity(wavelength_nm(i)));
        spectrum
    }

    /// Molar absorptivity in L/(mol·cm).
    pub fn absorptivity(&self, wavelength_nm: f32) -> f32 {
        let band = |&[peak, height, width]: &Band| {
            let widths = (1e7 / wavelength_nm - peak) / width;
            height * (-4.0 * LN_2 * widths * widths).exp()
        };
        self.bands.iter().map(band).sum()
    }
}
