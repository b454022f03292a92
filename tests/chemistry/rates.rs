//! Slow reactions against closed forms and published figures.

use crate::cases::Recipe;
use crate::{SOLID, millimoles, poured};
use meniscus::chemistry::{Batch, MILLILITRE, Surroundings};

fn after(mut batch: Batch, seconds: f64) -> Batch {
    batch.advance(seconds);
    batch
}

fn in_cup(recipe: Recipe) -> Batch {
    Batch {
        surroundings: Surroundings::InsulatedCup,
        ..poured(recipe)
    }
}

fn assert_near(found: f64, expected: f64, share: f64) {
    assert!(
        (found / expected - 1.0).abs() <= share,
        "{found} is not {expected}"
    );
}

#[test]
fn crystal_violet_fades_as_a_first_order_reaction() {
    let start = poured(&[("crystal-violet", 2e-5, 10.0), ("NaOH", 0.1, 10.0)]);
    let absorbance = |seconds| f64::from(after(start, seconds).solve().absorbance(590.0));
    assert_near(absorbance(0.0), 0.87, 0.03);
    assert_near(
        absorbance(200.0) / absorbance(0.0),
        (-0.16f64 * 0.05 * 200.0).exp(),
        0.002,
    );
}

#[test]
fn the_iodine_clock_stays_clear_until_its_thiosulfate_is_gone() {
    let start = poured(&[
        ("KI", 0.2, 10.0),
        ("Na2S2O3", 0.005, 4.0),
        ("starch", 0.01, 1.0),
        ("HCl", 0.2, 15.0),
        ("H2O2", 0.1, 10.0),
    ]);
    let seconds = 0.0005 / (2.0 * (0.0115 + 0.175 * 0.075) * 0.025 * 0.05);
    assert_eq!(
        after(start, 0.95 * seconds).solve().color_name(),
        "colourless"
    );
    assert!(
        after(start, 1.15 * seconds)
            .solve()
            .color_name()
            .contains("blue")
    );
}

#[test]
fn permanganate_and_oxalate_take_minutes_cold_and_seconds_hot() {
    let start = poured(&[
        ("H2C2O4", 0.05, 10.0),
        ("H2SO4", 1.0, 10.0),
        ("KMnO4", 0.02, 1.0),
    ]);
    let is_clear = |celsius, seconds| {
        let mut flask = Batch {
            surroundings: Surroundings::Bath { celsius },
            ..start
        };
        flask.settle();
        after(flask, seconds).solve().color_name() == "colourless"
    };
    assert_eq!(
        [60.0, 180.0].map(|seconds| is_clear(25.0, seconds)),
        [false, true]
    );
    assert!(is_clear(60.0, 10.0));
}

#[test]
fn without_acid_permanganate_gives_brown_dioxide() {
    let solution = poured(&[("KMnO4", 0.02, 5.0), ("H2O2", 0.1, 5.0)]).solve();
    assert_near(millimoles(&solution, "MnO₂"), 0.1, 1e-6);
    assert_eq!(
        solution.appearance(),
        "colourless, with a brown precipitate"
    );
}

#[test]
fn gas_follows_the_equation_and_leaves_the_balance() {
    // Millimoles of gas, and its molar mass. Carbon dioxide comes out only past 0.034 mol/L.
    let cases: [(Recipe, f64, f64); 4] = [
        (&[("HCl", 1.0, 50.0), ("Mg", SOLID, 0.0486)], 2.0, 2.016),
        (&[("H2O2", 0.5, 20.0), ("KI", 1.0, 20.0)], 5.0, 31.998),
        (
            &[("HCl", 2.0, 50.0), ("CaCO3", SOLID, 1.001)],
            10.0 - 1.7,
            44.009,
        ),
        (
            &[("NaHCO3", 0.5, 10.0), ("HCl", 1.0, 10.0)],
            5.0 - 0.68,
            44.009,
        ),
    ];
    for (recipe, mmol, grams_per_mole) in cases {
        let start = Batch {
            surroundings: Surroundings::Bath { celsius: 25.0 },
            ..poured(recipe)
        };
        let end = after(start, 7200.0);
        let grams = |batch: Batch| batch.liquid.grams() + batch.powder.total_grams();
        assert_near(end.gas.volume() / MILLILITRE, mmol * 24.465, 0.01);
        assert_near(
            grams(start) - grams(end),
            mmol * 1e-3 * grams_per_mole,
            0.01,
        );
        assert!(
            start.activity().gas_flow > 0.0 && !end.activity().is_reacting,
            "{recipe:?}"
        );
    }
}

#[test]
fn dissolving_and_displacing_give_their_published_heats() {
    // kJ/mol, for 10 mmol in 50 mL.
    let rise = |kilojoules: f64| -kilojoules * 0.01 / (0.05 * 4.18);
    let warming = |batch: Batch| batch.liquid.celsius() - 25.0;
    assert_near(
        warming(poured(&[("H2O", 0.0, 50.0), ("NaOH", SOLID, 0.4)])),
        rise(-44.51),
        0.01,
    );
    assert_near(
        warming(poured(&[("H2O", 0.0, 50.0), ("NH4Cl", SOLID, 0.535)])),
        rise(14.78),
        0.01,
    );
    let magnesium = in_cup(&[("HCl", 1.0, 50.0), ("Mg", SOLID, 0.243)]);
    assert_near(warming(after(magnesium, 300.0)), rise(-466.0), 0.03);
    let zinc = in_cup(&[("CuSO4", 0.2, 50.0), ("Zn", SOLID, 100.0)]);
    assert_near(warming(after(zinc, 300.0)), rise(-219.0), 0.03);
    assert_near(millimoles(&after(zinc, 600.0).solve(), "Cu"), 10.0, 0.001);
}

#[test]
fn a_warm_liquid_cools_exponentially_and_far_slower_in_a_cup() {
    let mut open = poured(&[("H2O", 0.0, 50.0)]);
    open.liquid = open.liquid.at_celsius(65.0);
    let kept = |batch, seconds| (after(batch, seconds).liquid.celsius() - 25.0) / 40.0;
    assert!((0.5..0.8).contains(&kept(open, 600.0)));
    assert_near(kept(open, 1800.0), kept(open, 600.0).powi(3), 0.001);
    assert!(
        kept(
            Batch {
                surroundings: Surroundings::InsulatedCup,
                ..open
            },
            600.0
        ) > 0.95
    );
}

#[test]
fn decanting_leaves_what_has_settled() {
    let whole = poured(&[("AgNO3", 0.1, 5.0), ("NaCl", 0.1, 10.0)]).liquid;
    for (settled, carried) in [(0.0, 0.4), (0.5, 0.2), (1.0, 0.0)] {
        let mut left = whole;
        let taken = left.decant(12.0 * MILLILITRE, settled);
        let found = [taken, left].map(|part| millimoles(&part.solve(), "AgCl"));
        assert!(
            (found[0] - carried).abs() + (found[1] - (0.5 - carried)).abs() < 1e-4,
            "{found:?}"
        );
    }
}
