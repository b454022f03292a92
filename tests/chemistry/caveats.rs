use crate::cases::{Recipe, STOCK};
use crate::mix;
use meniscus::chemistry::{MILLILITRE, Mixture, Reading, Reagent, opening};

const READINGS: [Reading; 4] = [
    Reading::Ph,
    Reading::Color,
    Reading::Solid,
    Reading::Species,
];

fn withheld(mixture: Mixture) -> Vec<Reading> {
    let solution = mixture.solve();
    READINGS
        .into_iter()
        .filter(|&reading| solution.withholds(reading))
        .collect()
}

#[test]
fn of_all_pairs_at_school_strength_only_the_known_reactions_withhold_a_reading() {
    let bottle = |r: Reagent| Mixture::of(r, r.usual_molarity(), MILLILITRE).unwrap();
    let mut found = Vec::new();
    for (index, first) in Reagent::ALL.into_iter().enumerate() {
        for &second in &Reagent::ALL[index..] {
            if !withheld(bottle(first) + bottle(second)).is_empty() {
                found.push(format!("{} {}", first.id(), second.id()));
            }
        }
    }
    let expected = [
        "HCl KMnO4",
        "NH3 KMnO4",
        "H2C2O4 CuSO4",
        "H2C2O4 NiCl2",
        "H2C2O4 K2Cr2O7",
        "H2C2O4 KMnO4",
        "Na2CO3 CuSO4",
        "Na2CO3 NiCl2",
        "CuSO4 K2CrO4",
        "NiCl2 K2CrO4",
        "KMnO4 phenolphthalein",
        "KMnO4 methyl-orange",
        "KMnO4 bromothymol-blue",
    ];
    assert_eq!(found, expected);
}

#[test]
fn reactions_that_need_acid_base_or_strength_withhold_the_colour_and_say_why() {
    let cases: [(Recipe, &str); 6] = [
        (
            &[
                ("K2Cr2O7", 0.1, 1.0),
                ("HCl", 1.0, 1.0),
                ("methyl-orange", 0.003, 0.1),
            ],
            "oxidises indicators",
        ),
        (&[("KMnO4", 0.001, 1.0), ("NaOH", 2.0, 1.0)], "manganate"),
        (
            &[
                ("KMnO4", 0.001, 1.0),
                ("NiCl2", 0.1, 1.0),
                ("NaOH", 0.1, 3.0),
            ],
            "black oxide",
        ),
        (
            &[("NaOH", 1.0, 5.0), ("phenolphthalein", 0.003, 0.1)],
            "fades",
        ),
        (
            &[("HCl", 6.0, 5.0), ("bromothymol-blue", 0.002, 0.1)],
            "turns red",
        ),
        (&[("HCl", 6.0, 5.0), ("CuSO4", 0.5, 1.0)], "green"),
    ];
    for (recipe, words) in cases {
        let caveats = mix(recipe).solve().caveats();
        let caveat = caveats.iter().find(|caveat| caveat.reason.contains(words));
        assert!(
            caveat.is_some_and(|c| c.withholds(Reading::Color)),
            "{recipe:?}"
        );
    }
}

#[test]
fn the_ph_is_withheld_only_when_the_reaction_could_move_it() {
    let bleached = mix(&[("KMnO4", 0.0002, 5.0), ("phenolphthalein", 0.003, 0.1)]);
    assert!(withheld(bleached).contains(&Reading::Ph));
    let in_base = withheld(bleached + mix(&[("NaOH", 0.1, 5.0)]));
    assert!(in_base.contains(&Reading::Color) && !in_base.contains(&Reading::Ph));
}

#[test]
fn the_opening_bench_and_the_reference_cases_withhold_nothing() {
    let bench =
        opening::TUBES
            .into_iter()
            .chain([opening::CYLINDER, opening::BEAKER, opening::FLASK]);
    for mixture in bench.chain(STOCK.iter().map(|case| mix(case.0))) {
        assert_eq!(withheld(mixture), [], "{mixture:?}");
    }
}

#[test]
fn past_an_ionic_strength_of_a_half_the_ph_is_approximate_and_the_colour_stays() {
    assert!(!mix(&[("HCl", 0.49, 1.0)]).solve().is_approximate());
    let strong = mix(&[("CuSO4", 1.0, 1.0)]);
    assert!(strong.solve().is_approximate());
    assert_eq!(withheld(strong), []);
}
