//! Every kind of glassware, as one entry each. Lengths are millimetres.
//!
//! A link names a kind and a size, so an entry's shape never changes once it is released.

use super::outline::{Pen, arc, line};
use super::scale::UNMARKED_ML;
use super::{Holder, Kind, Role, Scale, Size};
use crate::liquid::Segment;

/// For a narrow bore that is read closely. Its numbers stand on its long marks.
pub(super) const FINE: Scale = Scale {
    line_mm: 0.2,
    facing: 0.0,
    start: -0.85,
    short_end: -0.1,
    long_end: 0.85,
    numbers: 0.56,
    rise: 0.52,
};

/// One line round the front of a neck.
pub(super) const RING: Scale = Scale {
    line_mm: 0.3,
    facing: 0.0,
    start: -0.98,
    short_end: 0.98,
    long_end: 0.98,
    numbers: 0.0,
    rise: -0.85,
};

/// The first size of each is the one that it has by default.
pub static KINDS: &[Kind] = &[
    Kind {
        id: "tube",
        title: "Test tube",
        role: Role::Vessel,
        outline: tube,
        holder: Some(ring),
        scale: None,
        sizes: &[
            Size::plain(14.0, &[8.0, 89.527]),
            Size::plain(5.0, &[6.0, 72.0]),
            Size::plain(10.0, &[7.0, 92.0]),
            Size::plain(20.0, &[8.0, 147.0]),
            Size::plain(25.0, &[9.0, 147.0]),
            Size::plain(50.0, &[12.5, 147.0]),
        ],
    },
    Kind {
        id: "cylinder",
        title: "Measuring cylinder",
        role: Role::Vessel,
        outline: cylinder,
        holder: Some(foot),
        scale: Some(Scale {
            line_mm: 0.35,
            facing: 0.15,
            start: -0.6,
            short_end: -0.1,
            long_end: 0.2,
            numbers: 0.56,
            rise: 0.0,
        }),
        sizes: &[
            Size::plain(6.0, &[5.6, 85.4623])
                .holding(6.4)
                .marked(0.5, 1, 2, 3.2),
            Size::plain(10.0, &[6.6, 112.0])
                .holding(11.0)
                .marked(0.2, 5, 5, 3.0),
            Size::plain(25.0, &[9.0, 140.0])
                .holding(27.0)
                .marked(0.5, 5, 10, 4.0),
            Size::plain(50.0, &[11.5, 165.0])
                .holding(54.0)
                .marked(1.0, 5, 10, 4.8),
            Size::plain(100.0, &[14.0, 212.0])
                .holding(108.0)
                .marked(1.0, 10, 10, 4.6),
            Size::plain(250.0, &[19.0, 280.0])
                .holding(270.0)
                .marked(2.0, 10, 10, 6.0),
        ],
    },
    Kind {
        id: "beaker",
        title: "Beaker",
        role: Role::Vessel,
        outline: beaker,
        holder: None,
        scale: Some(Scale {
            line_mm: 0.45,
            facing: -0.1,
            start: -0.35,
            short_end: -0.15,
            long_end: 0.05,
            numbers: 0.22,
            rise: 0.0,
        }),
        sizes: &[
            Size::plain(40.0, &[20.0, 41.2505])
                .holding(45.0)
                .marked(5.0, 2, 2, 3.2),
            Size::plain(50.0, &[21.0, 55.0])
                .holding(60.0)
                .marked(5.0, 2, 2, 3.6),
            Size::plain(100.0, &[25.0, 67.0])
                .holding(110.0)
                .marked(10.0, 2, 2, 4.2),
            Size::plain(150.0, &[30.0, 77.0])
                .holding(170.0)
                .marked(25.0, 1, 2, 4.8),
            Size::plain(250.0, &[35.0, 92.0])
                .holding(280.0)
                .marked(25.0, 2, 2, 5.6),
        ],
    },
    Kind {
        id: "flask",
        title: "Conical flask",
        role: Role::Vessel,
        outline: flask,
        holder: None,
        scale: Some(Scale {
            line_mm: 0.45,
            facing: -0.3,
            start: -0.55,
            short_end: -0.15,
            long_end: -0.15,
            numbers: 0.06,
            rise: 0.0,
        }),
        sizes: &[
            Size::plain(40.0, &[27.0, 61.2087, 7.5, 25.0])
                .holding(45.0)
                .marked(10.0, 2, 1, 3.2),
            Size::plain(50.0, &[25.5, 85.0, 11.0, 15.0])
                .holding(55.0)
                .marked(10.0, 2, 1, 3.2),
            Size::plain(100.0, &[32.0, 102.0, 11.0, 16.0])
                .holding(110.0)
                .marked(20.0, 2, 1, 4.0),
            Size::plain(250.0, &[42.5, 140.0, 17.0, 14.5])
                .holding(275.0)
                .marked(50.0, 1, 1, 5.2),
        ],
    },
    Kind {
        id: "volumetric-flask",
        title: "Volumetric flask",
        role: Role::Volumetric,
        outline: volumetric_flask,
        holder: None,
        scale: Some(RING),
        sizes: &[
            Size::plain(250.0, &[37.7, 220.0, 8.0])
                .holding(259.0)
                .marked(250.0, 1, 1, 5.0),
            Size::plain(50.0, &[22.0, 140.0, 6.5])
                .holding(54.0)
                .marked(50.0, 1, 1, 4.4),
            Size::plain(100.0, &[27.8, 170.0, 7.0])
                .holding(105.0)
                .marked(100.0, 1, 1, 4.4),
        ],
    },
    Kind {
        id: "burette",
        title: "Burette",
        role: Role::Burette,
        outline: burette,
        holder: None,
        scale: Some(FINE),
        sizes: &[
            Size::plain(50.0, &[6.0, 660.0])
                .holding(UNMARKED_ML + 53.0)
                .marked(0.1, 0, 10, 2.9),
            Size::plain(25.0, &[5.0, 545.0])
                .holding(UNMARKED_ML + 27.0)
                .marked(0.1, 0, 10, 2.6),
        ],
    },
];

/// A radius, and the height at which the lip starts to flare.
fn tube(mm: &[f64]) -> Vec<Segment> {
    let (radius, height) = (mm[0], mm[1]);
    vec![
        arc([0.0, radius], radius, [-90.0, 0.0]),
        line([radius, radius], [radius, height]),
        arc([radius + 2.5, height], 2.5, [180.0, 143.901]),
    ]
}

/// As for a tube. It stands on its foot.
fn cylinder(mm: &[f64]) -> Vec<Segment> {
    barrel(mm, FOOT_HEIGHT)
}

/// As for a tube, with a flat bottom at the height `floor`.
pub(super) fn barrel(mm: &[f64], floor: f64) -> Vec<Segment> {
    let (radius, height) = (mm[0], mm[1]);
    vec![
        line([0.0, floor], [radius - 1.0, floor]),
        arc([radius - 1.0, floor + 1.0], 1.0, [-90.0, 0.0]),
        line([radius, floor + 1.0], [radius, height]),
        arc([radius + 3.0, height], 3.0, [180.0, 122.231]),
    ]
}

/// As for a tube.
fn beaker(mm: &[f64]) -> Vec<Segment> {
    let (radius, height) = (mm[0], mm[1]);
    vec![
        line([0.0, 0.0], [radius - 3.0, 0.0]),
        arc([radius - 3.0, 3.0], 3.0, [-90.0, 0.0]),
        line([radius, 3.0], [radius, height]),
        arc([radius + 3.0, height], 3.0, [180.0, 113.5782]),
    ]
}

/// As for a tube, and then the neck's radius and the degrees by which the cone leans in.
fn flask(mm: &[f64]) -> Vec<Segment> {
    let (radius, height, neck, lean) = (mm[0], mm[1], mm[2], mm[3]);
    let [heel, shoulder] = [3.5, 8.0].map(|bend| bend * radius / 27.0);
    let (sin, cos) = lean.to_radians().sin_cos();
    let low = [radius - heel * (1.0 - cos), heel * (1.0 + sin)];
    let narrow = neck + shoulder * (1.0 - cos);
    let high = [narrow, low[1] + (low[0] - narrow) * cos / sin];
    let neck_foot = high[1] + shoulder * sin;
    vec![
        line([0.0, 0.0], [radius - heel, 0.0]),
        arc([radius - heel, heel], heel, [-90.0, lean]),
        line(low, high),
        arc(
            [neck + shoulder, neck_foot],
            shoulder,
            [180.0 + lean, 180.0],
        ),
        line([neck, neck_foot], [neck, height]),
        arc([neck + 2.5, height], 2.5, [180.0, 113.5782]),
    ]
}

/// The bulb's radius, the height at which the lip starts to flare, and the neck's radius.
fn volumetric_flask(mm: &[f64]) -> Vec<Segment> {
    let (bulb, height, neck) = (mm[0], mm[1], mm[2]);
    let (heel, slope) = (0.13 * bulb, 45f64);
    // This centres the bulb on the axis.
    let heeled = Pen::new().bend_to(bulb * slope.to_radians().sin(), heel, slope);
    (heeled.turn(bulb, 117.0).bend_to(neck, 0.45 * bulb, 90.0)).lip(height)
}

/// As for a tube. It starts at its tip, from which a drop of 0.05 mL falls.
fn burette(mm: &[f64]) -> Vec<Segment> {
    let jet = Pen::new().turn(1.6, 88.5).up_to(68.0);
    jet.turn(8.0, 68.0).bend_to(mm[0], 8.0, 90.0).lip(mm[1])
}

const FOOT_HEIGHT: f64 = 3.0;

/// Black rubber, with a hole in which the round bottom sits.
fn ring(mm: &[f64]) -> Holder {
    let scale = (mm[0] / 8.0) as f32;
    Holder {
        radius: 7.6 * scale,
        height: 2.6 * scale,
        edge: 0.8 * scale,
        hole: 5.97 * scale,
        albedo: [0.03, 0.03, 0.035],
    }
}

/// Blue plastic.
fn foot(mm: &[f64]) -> Holder {
    Holder {
        radius: (14.0 + 1.6 * (mm[0] - 5.6)) as f32,
        height: FOOT_HEIGHT as f32,
        edge: 1.2,
        hole: 0.0,
        albedo: [0.02, 0.1, 0.45],
    }
}
