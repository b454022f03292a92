//! Graduations: where each stands, and what a level reads on them.

use super::Glass;
use crate::liquid::{Cavity, EARTH_GRAVITY, Fluid, ML, Meniscus};
use crate::written;
use glam::DVec3;

/// What a burette holds in its tip and below its last mark.
pub(super) const UNMARKED_ML: f64 = 2.5;

/// How graduations are printed. Angles are radians from +z towards +x.
pub struct Scale {
    pub line_mm: f32,
    /// The middle of the print, which reaches a radian to each side.
    pub facing: f32,
    pub start: f32,
    pub short_end: f32,
    pub long_end: f32,
    pub numbers: f32,
    /// How far a number is above its mark, as a share of its size.
    pub rise: f32,
}

pub(super) struct Marks {
    pub step_ml: f64,
    pub first: u32,
    pub numbered_every: u32,
    pub text_mm: f32,
}

impl Marks {
    pub const NONE: Self = Self {
        step_ml: f64::INFINITY,
        first: 1,
        numbered_every: 1,
        text_mm: 0.0,
    };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graduation {
    /// What it reads.
    pub ml: f64,
    /// Where the bottom of the meniscus stands at that reading.
    pub y: f64,
    /// 0 for a short mark, 1 for one that is long and numbered, and 0.5 for a fifth of ten.
    pub length: f32,
}

impl Glass {
    /// In m³, with its meniscus on its top mark.
    pub fn volume_at_mark(&self) -> f64 {
        (self.size.ml + if self.is_burette() { UNMARKED_ML } else { 0.0 }) * ML
    }

    /// What its scale would read, in mL, if it went on past its ends.
    pub fn reading(&self, volume: f64) -> f64 {
        match self.is_burette() {
            true => (self.volume_at_mark() - volume) / ML,
            false => volume / ML,
        }
    }

    fn flat_level(&self, volume: f64) -> (Cavity<'_>, f64) {
        let cavity = Cavity::new(&self.inner, DVec3::Y);
        (cavity, cavity.level_of(volume, self.inner.rim().y / 2.0))
    }

    /// The height to which `volume` fills it, with no meniscus.
    pub fn level_of(&self, volume: f64) -> f64 {
        self.flat_level(volume).1
    }

    /// The height of the bottom of the meniscus over `volume`.
    pub fn apex(&self, volume: f64) -> f64 {
        if volume <= 0.0 {
            return self.inner.floor();
        }
        let (cavity, level) = self.flat_level(volume);
        level + Meniscus::solve(&cavity, level, &Fluid::WATER, EARTH_GRAVITY).apex
    }

    /// From the bottom up.
    pub fn graduations(&self) -> &[Graduation] {
        let marks = &self.size.marks;
        // Along a straight bore, every meniscus is the same.
        let mut last = (f64::NAN, 0.0);
        let graduation = |mark: u32| {
            let mut volume = written::rounded(marks.step_ml * f64::from(mark), 6) * ML;
            volume += self.volume_at_mark() - self.size.ml * ML;
            let (_, level) = self.flat_level(volume);
            let bore = self.inner.radius_at(level);
            if bore != last.0 {
                last = (bore, self.apex(volume) - level);
            }
            Graduation {
                ml: written::rounded(self.reading(volume), 6),
                y: level + last.1,
                length: match mark % marks.numbered_every {
                    0 => 1.0,
                    5 if marks.numbered_every == 10 => 0.5,
                    _ => 0.0,
                },
            }
        };
        let last = (self.size.ml / marks.step_ml).round() as u32;
        (self.graduations).get_or_init(|| (marks.first..=last).map(graduation).collect())
    }
}
