//! The larger shelf against PHREEQC 3.8.6 with `minteq.v4` and the oxalate of `sit`, and against
//! plain stoichiometry. Each addition is poured in, so its heat counts too.

use crate::cases::{Recipe, STOCK};
use crate::{millimoles, mix, poured};

type Solids = &'static [(&'static str, f64)];

/// A recipe, its pH, the tolerance on that, and the millimoles of each solid.
#[rustfmt::skip]
const EQUILIBRIA: &[(Recipe, f64, f64, Solids)] = &[
    (&[("H3PO4", 0.05, 10.0), ("NaOH", 0.05, 10.0)], 4.583, 0.05, &[]),
    (&[("H3PO4", 0.02, 10.0), ("NaOH", 0.02, 15.0)], 7.005, 0.05, &[]),
    (&[("H3PO4", 0.02, 10.0), ("NaOH", 0.02, 20.0)], 9.294, 0.05, &[]),
    (&[("H2C2O4", 0.05, 10.0), ("NaOH", 0.05, 10.0)], 2.954, 0.05, &[]),
    (&[("H2C2O4", 0.05, 10.0), ("NaOH", 0.05, 15.0)], 4.025, 0.05, &[]),
    (&[("citric-acid", 0.02, 10.0), ("NaOH", 0.02, 15.0)], 4.573, 0.05, &[]),
    (&[("KHP", 0.05, 20.0)], 3.989, 0.05, &[]),
    (&[("KHP", 0.02, 10.0), ("NaOH", 0.02, 5.0)], 5.205, 0.05, &[]),
    (&[("H2SO4", 0.05, 10.0)], 1.292, 0.05, &[]),
    (&[("Na2CO3", 0.02, 10.0), ("HCl", 0.02, 10.0)], 8.176, 0.05, &[]),
    (&[("Na2CO3", 0.01, 10.0), ("HCl", 0.01, 13.0)], 6.677, 0.05, &[]),
    (&[("CH3COOH", 0.1, 10.0), ("CH3COONa", 0.1, 10.0), ("HCl", 0.1, 2.0)], 4.491, 0.05, &[]),
    (&[("NH3", 0.1, 10.0), ("NH4Cl", 0.1, 10.0)], 9.329, 0.05, &[]),
    (&[("AgNO3", 0.1, 5.0), ("NaCl", 0.1, 10.0)], 6.995, 0.15, &[("AgCl", 0.5)]),
    (&[("BaCl2", 0.1, 5.0), ("Na2SO4", 0.1, 8.0)], 7.099, 0.15, &[("BaSO₄", 0.5)]),
    (&[("Pb(NO3)2", 0.05, 5.0), ("KI", 0.1, 10.0)], 6.252, 0.15, &[("PbI₂", 0.2487)]),
    (&[("CaCl2", 0.05, 10.0), ("Na2CO3", 0.05, 15.0)], 10.875, 0.15, &[("CaCO₃", 0.4998)]),
    (&[("CaCl2", 0.02, 10.0), ("H2C2O4", 0.05, 6.0), ("CH3COONa", 0.2, 10.0)], 5.02, 0.15, &[("CaC₂O₄", 0.1998)]),
    (&[("Fe(NO3)3", 0.05, 5.0), ("NaOH", 0.1, 12.0)], 12.317, 0.15, &[("Fe(OH)₃", 0.25)]),
    (&[("KI", 0.02, 10.0), ("NaCl", 0.02, 10.0), ("AgNO3", 0.02, 15.0)], 6.998, 0.15, &[("AgCl", 0.09998), ("AgI", 0.2)]),
    (&[("NaCl", 0.05, 10.0), ("K2CrO4", 0.02, 2.0), ("AgNO3", 0.05, 9.0)], 8.745, 0.15, &[("AgCl", 0.45)]),
    (&[("NaCl", 0.05, 10.0), ("K2CrO4", 0.02, 2.0), ("AgNO3", 0.05, 11.0)], 8.533, 0.15, &[("AgCl", 0.4999), ("Ag₂CrO₄", 0.02387)]),
    (&[("MgSO4", 0.05, 10.0), ("BaCl2", 0.05, 10.0), ("NaOH", 0.2, 10.0)], 12.419, 0.15, &[("Mg(OH)₂", 0.4996), ("BaSO₄", 0.4992)]),
    (&[("Pb(NO3)2", 0.01, 10.0), ("KI", 0.02, 10.0)], 5.315, 0.15, &[("PbI₂", 0.0626)]),
    (&[("Pb(NO3)2", 0.01, 10.0), ("KI", 0.08, 10.0)], 6.23, 0.15, &[("PbI₂", 0.09837)]),
    (&[("BaCl2", 0.02, 10.0), ("Na2CO3", 0.01, 10.0), ("Na2SO4", 0.01, 10.0), ("HCl", 0.1, 5.0)], 2.136, 0.15, &[("BaSO₄", 0.09999)]),
    (&[("AlCl3", 0.05, 5.0), ("NH3", 0.1, 9.0), ("NH4Cl", 0.2, 10.0)], 8.092, 0.15, &[("Al(OH)₃", 0.25)]),
    (&[("AlCl3", 0.02, 2.0), ("NaOH", 0.2, 20.0)], 13.096, 0.15, &[]),
    (&[("ZnSO4", 0.05, 10.0), ("NaOH", 0.1, 10.5)], 11.266, 0.15, &[("Zn(OH)₂", 0.4984)]),
    (&[("AgNO3", 0.02, 2.0), ("NaCl", 0.02, 2.0), ("NH3", 1.0, 16.0)], 11.572, 0.15, &[]),
    (&[("AgNO3", 0.02, 2.0), ("KI", 0.02, 3.0), ("NH3", 1.0, 16.0)], 11.563, 0.15, &[("AgI", 0.03998)]),
];

/// A recipe, its rise in temperature, and the tolerance on that.
#[rustfmt::skip]
const HEATS: &[(Recipe, f64, f64)] = &[
    (&[("HCl", 1.0, 15.0), ("NaOH", 1.0, 15.0)], 6.68, 0.33),
    (&[("CH3COOH", 0.5, 15.0), ("NaOH", 0.5, 20.0)], 2.88, 0.14),
    (&[("NH3", 1.0, 10.0), ("HCl", 1.0, 15.0)], 4.98, 0.25),
];

#[test]
fn ph_and_each_solid_agree_with_phreeqc() {
    for &(recipe, ph, tolerance, solids) in EQUILIBRIA {
        let solution = poured(recipe).solve();
        assert!(
            (solution.ph() - ph).abs() <= tolerance,
            "{recipe:?}: pH {}",
            solution.ph()
        );
        assert_eq!(solution.solids().count(), solids.len(), "{recipe:?}");
        for &(formula, mmol) in solids {
            let found = millimoles(&solution, formula);
            assert!(
                (found / mmol - 1.0).abs() <= 0.03,
                "{recipe:?}: {found} of {formula}"
            );
        }
        assert!(
            solution
                .caveats()
                .iter()
                .all(|caveat| !caveat.explanation().contains("Withheld")),
            "{recipe:?}"
        );
    }
}

#[test]
fn the_heat_of_mixing_leaves_the_first_shelf_within_its_tolerances() {
    for &(recipe, ph, tolerance, _) in STOCK {
        let found = poured(recipe).solve().ph();
        assert!((found - ph).abs() <= tolerance, "{recipe:?}: pH {found}");
    }
}

#[test]
fn neutralising_warms_the_liquid_by_its_enthalpy() {
    for &(recipe, rise, tolerance) in HEATS {
        let found = poured(recipe).liquid.celsius() - 25.0;
        assert!((found - rise).abs() <= tolerance, "{recipe:?}: {found} K");
    }
}

#[test]
fn a_redox_titration_turns_within_a_drop_of_its_equivalence() {
    let iron: Recipe = &[("FeSO4", 0.075, 10.0), ("H2SO4", 1.0, 10.0)];
    let iodine: Recipe = &[("I2", 0.03, 10.0), ("KI", 0.5, 5.0), ("starch", 0.01, 1.0)];
    for (sample, (id, molarity, end), colors) in [
        (iron, ("KMnO4", 0.02, 7.5), ["pale yellow", "pale pink"]),
        (iodine, ("Na2S2O3", 0.05, 12.0), ["deep blue", "colourless"]),
    ] {
        let found = [end - 0.05, end + 0.05].map(|ml| {
            let mut flask = poured(sample);
            flask.pour_in(mix(&[(id, molarity, ml)]));
            flask.advance(60.0);
            flask.solve().appearance()
        });
        assert_eq!(found, colors);
    }
}

/// As school tables of qualitative analysis have them.
#[test]
fn a_hydroxide_clears_in_excess_only_where_a_real_one_does() {
    for (salt, solid, clears) in [
        ("MgSO4", "Mg(OH)₂", [false, false]),
        ("AlCl3", "Al(OH)₃", [true, false]),
        ("ZnSO4", "Zn(OH)₂", [true, true]),
        ("Pb(NO3)2", "Pb(OH)₂", [true, false]),
        ("MnSO4", "Mn(OH)₂", [false, false]),
        ("FeSO4", "Fe(OH)₂", [false, false]),
        ("Fe(NO3)3", "Fe(OH)₃", [false, false]),
        ("NiCl2", "Ni(OH)₂", [false, true]),
        ("CuSO4", "Cu(OH)₂", [false, true]),
        ("AgNO3", "Ag₂O", [false, true]),
    ] {
        let left =
            |base, ml| millimoles(&poured(&[(salt, 0.2, 1.0), (base, 1.0, ml)]).solve(), solid);
        assert!(left("NaOH", 0.4) > 0.05, "{salt}");
        assert_eq!(
            ["NaOH", "NH3"].map(|base| left(base, 12.0) == 0.0),
            clears,
            "{salt}"
        );
    }
}

#[test]
fn ammonia_tells_the_silver_halides_apart() {
    for (salt, color, clears) in [
        ("NaCl", "white", [true, true]),
        ("KBr", "cream", [false, true]),
        ("KI", "pale yellow", [false, false]),
    ] {
        let with = |ammonia| {
            poured(&[
                ("AgNO3", 0.1, 1.0),
                (salt, 0.1, 1.0),
                ("NH3", ammonia, 10.0),
            ])
            .solve()
        };
        assert_eq!(
            with(0.0).appearance(),
            format!("colourless, with a {color} precipitate")
        );
        assert_eq!(
            [1.0, 6.0].map(|ammonia| with(ammonia).cloud().is_none()),
            clears,
            "{salt}"
        );
    }
}

#[test]
fn heat_clears_lead_iodide_fades_starch_and_turns_cobalt_blue() {
    let cases: [(Recipe, [&str; 2]); 3] = [
        (
            &[("Pb(NO3)2", 0.008, 5.0), ("KI", 0.016, 5.0)],
            ["with a yellow precipitate", "colourless"],
        ),
        (
            &[
                ("I2", 0.0002, 1.0),
                ("KI", 0.01, 1.0),
                ("starch", 0.001, 8.0),
            ],
            ["blue", "colourless"],
        ),
        (&[("CoCl2", 1.0, 1.0), ("HCl", 6.0, 9.0)], ["pink", "blue"]),
    ];
    for (recipe, endings) in cases {
        let found =
            [25.0, 90.0].map(|celsius| mix(recipe).at_celsius(celsius).solve().appearance());
        assert!(
            found
                .iter()
                .zip(endings)
                .all(|(name, end)| name.ends_with(end)),
            "{found:?}"
        );
    }
}
