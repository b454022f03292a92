//! The apparatus that is not glass: a burette's stand and tap, and the instruments. Each part is a
//! stack of cylinders. Lengths are millimetres.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Balance,
    Thermometer,
    PhProbe,
    Clock,
}

impl Instrument {
    pub const ALL: [Self; 4] = [Self::Balance, Self::Thermometer, Self::PhProbe, Self::Clock];

    pub fn id(self) -> &'static str {
        ["balance", "thermometer", "ph-probe", "clock"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["balance", "thermometer", "pH probe", "stop clock"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solid {
    /// A foot, and a rod of this height.
    Stand(f64),
    /// From the rod to the burette, over this length. Its two ends are alike.
    Arm(f64),
    /// From its nut, through the burette, to its key.
    Tap,
    /// A disc to read a meniscus against: grey, and black from its middle down.
    Card,
    /// What stands out of the gas syringe, to this height.
    Plunger(f64),
    Instrument(Instrument),
}

/// A cylinder that starts where the one beneath ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tier {
    pub radius: f64,
    pub top: f64,
    /// The radius of its rounded top edge.
    pub edge: f64,
}

impl Solid {
    pub const FOOT_RADIUS: f64 = 34.0;

    pub fn tiers(self) -> Vec<Tier> {
        let tiers: &[[f64; 3]] = match self {
            Self::Stand(height) => &[
                [Self::FOOT_RADIUS, 11.0, 4.0],
                [9.0, 22.0, 2.0],
                [5.0, height, 2.0],
            ],
            Self::Arm(length) => &[
                [8.5, 18.0, 2.0],
                [3.5, length - 18.0, 0.5],
                [8.5, length, 2.0],
            ],
            Self::Plunger(height) => &[[16.2, height, 0.3], [19.5, height + 4.0, 1.6]],
            Self::Card => &[[16.0, 0.8, 0.3]],
            Self::Tap => &[
                [4.4, 4.0, 0.6],
                [5.6, 20.0, 1.5],
                [2.6, 25.0, 0.5],
                [9.0, 30.0, 2.0],
            ],
            Self::Instrument(Instrument::Balance) => &[
                [54.0, 3.0, 1.0],
                [52.0, 25.0, 3.0],
                [10.0, 28.0, 0.5],
                [46.0, 30.0, 0.8],
            ],
            Self::Instrument(Instrument::Thermometer) => &[
                [19.0, 4.0, 1.5],
                [15.0, 36.0, 5.0],
                [4.0, 46.0, 1.5],
                [1.6, 120.0, 1.5],
            ],
            Self::Instrument(Instrument::PhProbe) => &[
                [19.0, 4.0, 1.5],
                [15.0, 36.0, 5.0],
                [6.0, 104.0, 2.0],
                [3.6, 113.0, 3.5],
            ],
            Self::Instrument(Instrument::Clock) => &[
                [27.0, 4.0, 1.5],
                [24.0, 34.0, 5.0],
                [4.0, 37.0, 0.5],
                [8.0, 42.0, 2.0],
            ],
        };
        let tier = |&[radius, top, edge]: &[f64; 3]| Tier { radius, top, edge };
        tiers.iter().map(tier).collect()
    }

    /// The radius and length of a cylinder round it.
    pub fn bound(self) -> DVec2 {
        let corners = self
            .tiers()
            .into_iter()
            .map(|tier| DVec2::new(tier.radius, tier.top));
        corners.fold(DVec2::ZERO, DVec2::max)
    }

    /// In linear sRGB.
    pub fn albedo(self) -> [f32; 3] {
        match self {
            Self::Stand(_) | Self::Arm(_) => [0.16, 0.175, 0.2],
            Self::Card => [0.3; 3],
            Self::Plunger(_) => [0.62, 0.66, 0.68],
            Self::Tap => [0.02, 0.13, 0.55],
            Self::Instrument(Instrument::Balance) => [0.3, 0.32, 0.35],
            Self::Instrument(Instrument::Thermometer) => [0.5, 0.06, 0.04],
            Self::Instrument(Instrument::PhProbe) => [0.02, 0.22, 0.3],
            Self::Instrument(Instrument::Clock) => [0.7, 0.38, 0.02],
        }
    }
}
