//! The nine vessels, life size. The physics and the renderer read the same profiles.

use crate::liquid::{Cavity, EARTH_GRAVITY, Fluid, ML, MM, Meniscus, Profile, Segment};
use crate::options::typed;
use glam::{DVec2, DVec3};
use std::sync::LazyLock;

pub const VESSELS: usize = 9;
/// The empty tube at the front.
pub const CLEAN_TUBE: usize = 5;
/// The thickness of all the glass.
pub const WALL: f64 = 0.5 * MM;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Tube,
    Cylinder,
    Beaker,
    Flask,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    /// Stays on the table.
    Ring,
    /// Goes with the vessel.
    Foot,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Graduation {
    pub ml: f64,
    /// Where the bottom of the meniscus stands at that volume.
    pub y: f64,
    /// Whether the mark is long and numbered.
    pub major: bool,
}

#[derive(Clone, Debug)]
pub struct Glass {
    pub id: &'static str,
    pub name: &'static str,
    pub shape: Shape,
    pub outer: Profile,
    pub inner: Profile,
    /// Where the profiles' origin stands on the bench.
    pub home: DVec3,
    pub holder: Option<Holder>,
    /// Where the middle of its label points, in radians from +z towards +x.
    pub label_facing: f64,
    pub capacity_ml: f64,
    pub graduations: Vec<Graduation>,
}

pub fn glassware() -> &'static [Glass; VESSELS] {
    use Shape::*;
    static GLASSWARE: LazyLock<[Glass; VESSELS]> = LazyLock::new(|| {
        [
            Glass::new("tube-1", "tube 1", Tube, [-44.0, 15.0], -0.05),
            Glass::new("tube-2", "tube 2", Tube, [-22.0, 15.0], -0.15),
            Glass::new("tube-3", "tube 3", Tube, [0.0, 15.0], -0.45),
            Glass::new("tube-4", "tube 4", Tube, [22.0, 15.0], 0.42),
            Glass::new("tube-5", "tube 5", Tube, [44.0, 15.0], -0.1),
            Glass::new("clean-tube", "clean tube", Tube, [11.0, 62.0], 0.0),
            Glass::new("cylinder", "cylinder", Cylinder, [-105.0, -25.0], 0.0),
            Glass::new("beaker", "beaker", Beaker, [78.0, -15.0], 0.0),
            Glass::new("flask", "flask", Flask, [132.0, -45.0], 0.0),
        ]
    });
    &GLASSWARE
}

pub fn vessel_ids() -> impl Iterator<Item = &'static str> {
    glassware().iter().map(|glass| glass.id)
}

pub fn vessel_named(name: &str) -> Option<usize> {
    vessel_ids().position(|id| typed::same(id, name))
}

/// In m³.
pub fn capacity(vessel: usize) -> f64 {
    glassware()[vessel].capacity_ml * ML
}

impl Glass {
    fn new(
        id: &'static str,
        name: &'static str,
        shape: Shape,
        [x_mm, z_mm]: [f64; 2],
        label_facing: f64,
    ) -> Self {
        let outer = shape.outline();
        let inner = outer.inset(WALL);
        // The marks' spacing, which multiples of it are marked, and which of those are numbered.
        let (holder, capacity_ml, step_ml, marks, major_every) = match shape {
            Shape::Tube => (Some(Holder::Ring), 14.0, 0.0, 0..0, 1),
            Shape::Cylinder => (Some(Holder::Foot), 6.4, 0.5, 1..13, 2),
            Shape::Beaker => (None, 45.0, 5.0, 2..9, 2),
            Shape::Flask => (None, 45.0, 10.0, 2..5, 1),
        };
        let graduations = marks.map(|mark| {
            let ml = step_ml * f64::from(mark);
            Graduation {
                ml,
                y: apex_height(&inner, ml),
                major: mark % major_every == 0,
            }
        });
        Self {
            id,
            name,
            shape,
            graduations: graduations.collect(),
            outer,
            inner,
            // A hair above the table, so that no ray meets both at once.
            home: DVec3::new(x_mm, 0.05, z_mm) * MM,
            holder,
            label_facing,
            capacity_ml,
        }
    }
}

fn apex_height(inner: &Profile, ml: f64) -> f64 {
    let cavity = Cavity::new(inner, DVec3::Y);
    let level = cavity.level_of(ml * ML, inner.rim().y / 2.0);
    level + Meniscus::solve(&cavity, level, &Fluid::WATER, EARTH_GRAVITY).apex
}

impl Shape {
    fn outline(self) -> Profile {
        let line = |from: [f64; 2], to: [f64; 2]| Segment::Line {
            from: DVec2::from(from) * MM,
            to: DVec2::from(to) * MM,
        };
        let arc = |centre: [f64; 2], radius_mm: f64, degrees: [f64; 2]| Segment::Arc {
            centre: DVec2::from(centre) * MM,
            radius: radius_mm * MM,
            from_angle: degrees[0].to_radians(),
            to_angle: degrees[1].to_radians(),
        };
        Profile::new(match self {
            Self::Tube => vec![
                arc([0.0, 8.0], 8.0, [-90.0, 0.0]),
                line([8.0, 8.0], [8.0, 89.527]),
                arc([10.5, 89.527], 2.5, [180.0, 143.901]),
            ],
            Self::Cylinder => vec![
                line([0.0, 3.0], [4.6, 3.0]),
                arc([4.6, 4.0], 1.0, [-90.0, 0.0]),
                line([5.6, 4.0], [5.6, 85.4623]),
                arc([8.6, 85.4623], 3.0, [180.0, 122.231]),
            ],
            Self::Beaker => vec![
                line([0.0, 0.0], [17.0, 0.0]),
                arc([17.0, 3.0], 3.0, [-90.0, 0.0]),
                line([20.0, 3.0], [20.0, 41.2505]),
                arc([23.0, 41.2505], 3.0, [180.0, 113.5782]),
            ],
            Self::Flask => vec![
                line([0.0, 0.0], [23.5, 0.0]),
                arc([23.5, 3.5], 3.5, [-90.0, 25.0]),
                line([26.6721, 4.9792], [8.2495, 44.4864]),
                arc([15.5, 47.8674], 8.0, [205.0, 180.0]),
                line([7.5, 47.8674], [7.5, 61.2087]),
                arc([10.0, 61.2087], 2.5, [180.0, 113.5782]),
            ],
        })
    }
}
