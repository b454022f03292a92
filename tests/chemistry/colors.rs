use crate::mix;
use color::{ColorSpace, LinearSrgb, XyzD65};
use meniscus::chemistry::{Mixture, Rgb, into_gamut, opening};

/// CIELAB under D65 to linear sRGB.
fn from_lab([l, a, b]: [f32; 3]) -> Rgb {
    let y = (l + 16.0) / 116.0;
    let cubed = [y + a / 500.0, y, y - b / 200.0].map(|f| f.powi(3));
    XyzD65::convert::<LinearSrgb>([0.95047 * cubed[0], cubed[1], 1.08883 * cubed[2]])
}

fn assert_near(found: Rgb, expected: Rgb, tolerance: f32) {
    let near = found
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{found:?} is not {expected:?}");
}

/// The expected colours come from a separate integration of the same bands.
#[test]
fn colours_through_a_tube_match_an_independent_calculation() {
    let [_, copper, _, _, nickel] = opening::TUBES;
    // That was for 0.2 mM with a peak absorptivity of 1990, where ours is 2400.
    let permanganate = mix(&[("KMnO4", 0.0002 * 1990.0 / 2400.0, 1.0)]);
    for (mixture, lab) in [
        (copper, [82.9, -39.7, -29.1]),
        (nickel, [95.3, -31.0, 7.1]),
        (permanganate, [75.8, 50.1, -20.5]),
    ] {
        assert_near(
            mixture.solve().transmittance(0.015),
            into_gamut(from_lab(lab)),
            0.01,
        );
    }
}

#[test]
fn water_and_a_path_of_nothing_are_white() {
    assert_near(
        Mixture::water(1.0).solve().transmittance(0.08),
        [1.0; 3],
        1e-5,
    );
    assert_near(opening::FLASK.solve().transmittance(0.0), [1.0; 3], 1e-5);
}

#[test]
fn dichromate_is_yellow_in_a_thin_stream_and_orange_in_a_beaker() {
    let solution = opening::TUBES[3].solve();
    let (thin, deep) = (solution.transmittance(0.0005), solution.transmittance(0.04));
    assert!(thin[1] > 0.7 && thin[2] < 0.3, "{thin:?}");
    // One exponential per channel would leave no green at all.
    assert!(
        (0.1..0.3).contains(&deep[1]) && thin[1].powi(80) < 0.01,
        "{deep:?}"
    );
}

#[test]
fn the_gamut_map_keeps_the_hue_and_leaves_screen_colours_alone() {
    assert_eq!(into_gamut([0.2, 0.9, 0.4]), [0.2, 0.9, 0.4]);
    let hue = |[r, g, b]: Rgb| (3f32.sqrt() * (g - b)).atan2(2.0 * r - g - b);
    for outside in [[-0.26, 0.54, 1.06], [1.36, 0.33, -0.07], [0.5, -0.1, 0.9]] {
        let inside = into_gamut(outside);
        assert!(inside.iter().all(|channel| (0.0..=1.0).contains(channel)));
        assert!((hue(inside) - hue(outside)).abs() < 1e-5);
    }
}

#[test]
fn absorbance_follows_beers_law() {
    // Phenolphthalein's molar absorptivity is 31,000 at 553 nm, and the beaker holds 10 µM.
    assert!((opening::BEAKER.solve().absorbance(553.0) - 0.31).abs() < 0.005);
    let at = |molarity| mix(&[("CuSO4", molarity, 1.0)]).solve().absorbance(750.0);
    assert!((at(0.4) / at(0.05) - 8.0).abs() < 1e-3);
}

#[test]
fn colours_have_their_textbook_names() {
    let name = |reagent: (&str, f64, f64), added: (&str, f64, f64)| {
        mix(&[reagent, added]).solve().color_name()
    };
    let (acid, base, water) = (("HCl", 0.1, 10.0), ("NaOH", 0.1, 10.0), ("H2O", 0.0, 1.0));
    let [phenolphthalein, orange, bromothymol] =
        ["phenolphthalein", "methyl-orange", "bromothymol-blue"].map(|id| (id, 0.003, 0.1));
    let found = [
        name(phenolphthalein, acid),
        name(phenolphthalein, base),
        name(orange, acid),
        name(orange, base),
        name(bromothymol, acid),
        name(bromothymol, base),
        name(("K2CrO4", 0.1, 5.0), water),
        name(("K2CrO4", 0.1, 5.0), ("HCl", 2.0, 0.5)),
        name(("NiCl2", 0.3, 5.0), water),
        name(("NiCl2", 0.5, 5.0), ("NH3", 6.0, 10.0)),
    ];
    let hues = found
        .each_ref()
        .map(|name| name.rsplit(' ').next().unwrap());
    let expected = [
        "colourless",
        "pink",
        "red",
        "yellow",
        "yellow",
        "blue",
        "yellow",
        "orange",
        "green",
        "blue",
    ];
    assert_eq!(hues, expected);
}

/// The ranges are those of teaching tables.
#[test]
fn each_indicator_is_named_across_its_range_however_much_there_is() {
    let ranges: [(&str, &[(f64, &str)]); 4] = [
        (
            "methyl-orange",
            &[
                (2.0, "red"),
                (3.0, "red"),
                (3.7, "orange"),
                (4.5, "yellow"),
                (11.0, "yellow"),
            ],
        ),
        (
            "bromothymol-blue",
            &[
                (2.0, "yellow"),
                (5.9, "yellow"),
                (6.6, "green"),
                (7.7, "blue"),
                (11.0, "blue"),
            ],
        ),
        (
            "phenolphthalein",
            &[
                (2.0, "colourless"),
                (7.5, "colourless"),
                (9.0, "pink"),
                (11.0, "pink"),
            ],
        ),
        (
            "universal-indicator",
            &[
                (5.0, "orange"),
                (6.0, "yellow"),
                (7.0, "green"),
                (8.5, "blue"),
                (11.0, "violet"),
            ],
        ),
    ];
    for ((id, range), ml) in ranges
        .into_iter()
        .flat_map(|range| [(range, 0.2), (range, 1.0)])
    {
        let with_base = |base| {
            let buffer = [
                ("H3PO4", 0.1, 3.0),
                ("citric-acid", 0.1, 1.0),
                ("NH4Cl", 0.1, 1.0),
            ];
            (mix(&buffer) + mix(&[(id, 0.003, ml), ("NaOH", base, 10.0)])).solve()
        };
        for &(ph, hue) in range {
            let mut steps = (0..800).map(|step| with_base(2e-4 * f64::from(step)));
            let name = steps
                .find(|solution| solution.ph() >= ph)
                .unwrap()
                .color_name();
            assert!(name.ends_with(hue), "{ml} mL of {id} is {name} at pH {ph}");
        }
    }
}
