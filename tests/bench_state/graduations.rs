//! Every mark against the volume under it, with the meniscus found here by shooting. Lengths are mm.

use meniscus::liquid::{MM, Profile};
use meniscus::scenes::bench::glassware::{Glass, Graduation, all};
use std::f64::consts::{FRAC_PI_2, PI};

/// Of water at 20 °C, and on glass.
const CAPILLARY_LENGTH: f64 = 2.727;
const CONTACT_ANGLE: f64 = 20f64.to_radians();

fn radius(inside: &Profile, y: f64) -> f64 {
    inside.radius_at(y * MM) / MM
}

/// Follows a Young-Laplace surface from its `apex` to the wall. Returns by how much it is too steep
/// there, its height there, and the air that it holds.
fn shoot(inside: &Profile, apex: f64, curvature: f64) -> [f64; 3] {
    const STEP: f64 = 0.01;
    let slope = |[r, y, angle]: [f64; 3]| {
        let pressure = 2.0 * curvature + (y - apex) / CAPILLARY_LENGTH.powi(2);
        [angle.cos(), angle.sin(), pressure - angle.sin() / r]
    };
    let (mut at, mut air) = ([STEP, apex, curvature * STEP], 0.0);
    while at[0] < radius(inside, at[1]) && at[2] < PI {
        let (start, first) = (at, slope(at));
        let middle = slope([0, 1, 2].map(|i| start[i] + 0.5 * STEP * first[i]));
        at = [0, 1, 2].map(|i| start[i] + STEP * middle[i]);
        air += PI * at[0] * start[0] * (at[1] - start[1]);
    }
    let lean = (radius(inside, at[1] + 0.01) - radius(inside, at[1] - 0.01)).atan2(0.02);
    [at[2] - (FRAC_PI_2 - lean - CONTACT_ANGLE), at[1], air]
}

/// With the bottom of its meniscus at `apex`.
fn ml_at(inside: &Profile, apex: f64) -> f64 {
    let (mut flat, mut steep) = (-25f64, 1.0);
    for _ in 0..20 {
        let middle = flat.midpoint(steep);
        let is_steep = shoot(inside, apex, middle.exp())[0] > 0.0;
        *(if is_steep { &mut steep } else { &mut flat }) = middle;
    }
    let [_, top, air] = shoot(inside, apex, flat.exp());
    let floor = inside.floor() / MM;
    let step = (top - floor) / 4000.0;
    let disc = |index| PI * radius(inside, floor + (f64::from(index) + 0.5) * step).powi(2) * step;
    ((0..4000).map(disc).sum::<f64>() - air) / 1000.0
}

/// Class A, in mL: ISO 385, 1042, 648, 835 and 4788. Beakers and flasks have no class, and are held to a cylinder's.
fn tolerance(glass: &Glass) -> f64 {
    match (glass.kind.id, glass.size.ml as u32) {
        ("burette" | "pipette", 25) => 0.03,
        ("burette", 50) | ("graduated-pipette", 10) | (_, 6) => 0.05,
        ("volumetric-flask", 50) => 0.06,
        ("volumetric-flask", 100) | ("graduated-pipette", 50) | ("cylinder", 10) => 0.1,
        ("volumetric-flask", 250) => 0.15,
        ("pipette", 5) => 0.015,
        ("pipette", 10) => 0.02,
        (_, ..50) => 0.25,
        (_, ..250) => 0.5,
        _ => 1.0,
    }
}

#[test]
fn every_mark_stands_at_its_volume_within_class_a() {
    let mut count = 0;
    for glass in all().iter().filter(|glass| glass.kind.scale.is_some()) {
        let marks = glass.graduations();
        let volumes = Vec::from_iter(marks.iter().map(|mark| ml_at(&glass.inner, mark.y / MM)));
        let full = volumes[volumes.len() - 1];
        let error = |(mark, volume): (&Graduation, &f64)| {
            // A burette reads what has left it since its top mark.
            (mark.ml
                - if glass.is_burette() {
                    full - volume
                } else {
                    *volume
                })
            .abs()
        };
        let worst = marks.iter().zip(&volumes).map(error).fold(0.0, f64::max);
        println!(
            "{glass:?}: {} marks, at worst {worst:.4} mL out",
            marks.len()
        );
        assert!(worst < tolerance(glass), "{glass:?}");
        assert!(
            marks.iter().any(|mark| mark.ml == glass.size.ml),
            "{glass:?}"
        );
        assert!(
            marks[marks.len() - 1].y < glass.inner.rim().y - 5.0 * MM,
            "{glass:?}"
        );
        count += marks.len();
    }
    assert!(count > 1000);
}
