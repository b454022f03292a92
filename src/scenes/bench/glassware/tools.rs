//! The glass that comes to a vessel, and is never placed: pipettes, bottles and the gas syringe.
//! Lengths are millimetres.

use super::kinds::{FINE, RING, barrel};
use super::outline::Pen;
use super::{Glass, Holder, Kind, Role, Scale, Size};
use crate::chemistry::{Mixture, Reagent};
use crate::liquid::Segment;

pub const LARGEST_PIPETTE_ML: f64 = 50.0;

pub(super) static TOOLS: &[Kind] = &[
    Kind {
        id: "pipette",
        title: "Pipette",
        role: Role::Pipette,
        outline: bulb_pipette,
        holder: None,
        scale: Some(RING),
        sizes: &[
            Size::plain(25.0, &[9.5, 262.0, 420.0]).marked(25.0, 1, 1, 3.0),
            Size::plain(10.0, &[7.0, 227.0, 380.0]).marked(10.0, 1, 1, 3.0),
            Size::plain(5.0, &[5.5, 203.0, 360.0]).marked(5.0, 1, 1, 3.0),
        ],
    },
    Kind {
        id: "graduated-pipette",
        title: "Graduated pipette",
        role: Role::Pipette,
        outline: graduated_pipette,
        holder: None,
        scale: Some(FINE),
        sizes: &[
            Size::plain(10.0, &[4.0, 330.0]).marked(0.1, 10, 10, 2.4),
            Size::plain(LARGEST_PIPETTE_ML, &[8.0, 370.0]).marked(0.5, 10, 10, 4.0),
        ],
    },
    Kind {
        id: "bottle",
        title: "Bottle",
        role: Role::Bottle,
        outline: bottle,
        holder: None,
        scale: None,
        sizes: &[
            Size::plain(15.0, &[12.0, 40.0]),
            Size::plain(60.0, &[19.0, 62.0]),
            Size::plain(250.0, &[30.0, 100.0]),
        ],
    },
    Kind {
        id: "gas-syringe",
        title: "Gas syringe",
        role: Role::Pipette,
        outline: |mm| barrel(mm, Holder::BUNG_HEIGHT),
        holder: None,
        scale: Some(Scale {
            line_mm: 0.4,
            start: -0.55,
            short_end: -0.25,
            long_end: 0.05,
            numbers: 0.36,
            rise: 0.0,
            ..FINE
        }),
        sizes: &[Size::plain(100.0, &[17.0, 140.0]).marked(2.0, 1, 5, 5.2)],
    },
];

pub fn gas_syringe() -> &'static Glass {
    TOOLS[3].glasses()[0]
}

/// The one that is made for `ml`, or else the smallest graduated one that takes it.
pub fn pipette_for(ml: f64) -> Option<&'static Glass> {
    let graduated = || (TOOLS[1].glasses().into_iter()).find(|glass| ml <= glass.size.ml);
    TOOLS[0].glass(Some(ml)).ok().or_else(graduated)
}

/// A dropper for an indicator, a wash bottle for water, and a reagent bottle for the rest.
pub fn bottle_for(liquid: &Mixture) -> &'static Glass {
    match liquid
        .solutes()
        .first()
        .map(|&(reagent, _)| Reagent::is_indicator(reagent))
    {
        Some(true) => TOOLS[2].glasses()[0],
        Some(false) => TOOLS[2].glasses()[1],
        None => wash_bottle(),
    }
}

/// The largest of the bottles.
pub fn wash_bottle() -> &'static Glass {
    TOOLS[2].glasses()[2]
}

/// The bulb's radius, the height at which it starts to narrow again, and the whole length.
fn bulb_pipette(mm: &[f64]) -> Vec<Segment> {
    const STEM: f64 = 3.0;
    let stem = Pen::new()
        .turn(1.3, 86.0)
        .bend_to(STEM, 20.0, 90.0)
        .up_to(165.0);
    let bulb = stem.swell_to(mm[0], 30.0).up_to(mm[1]).swell_to(STEM, 30.0);
    bulb.up_to(mm[2]).segments
}

/// Its radius and length.
fn graduated_pipette(mm: &[f64]) -> Vec<Segment> {
    let tip = Pen::new().turn(1.3, 81.0).bend_to(mm[0], 20.0, 90.0);
    tip.up_to(mm[1]).segments
}

/// Its radius, and the height of its shoulder. Its neck is drawn out into a nozzle.
fn bottle(mm: &[f64]) -> Vec<Segment> {
    let (radius, height) = (mm[0], mm[1]);
    let body = Pen::new().bend_to(radius, 3.0, 90.0).up_to(height);
    let neck = (body.turn(0.5 * radius, 150.0)).bend_to(0.1 * radius + 2.6, 0.3 * radius, 96.0);
    neck.bend_to(1.6, 10.0, 90.0).segments
}
