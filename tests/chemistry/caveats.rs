use crate::cases::{Recipe, STOCK};
use crate::{SOLID, mix, poured};
use meniscus::chemistry::{Mixture, Reading, Reagent, opening};

fn withheld(mixture: Mixture) -> Vec<Reading> {
    let solution = mixture.solve();
    Reading::ALL
        .into_iter()
        .filter(|&reading| solution.withholds(reading))
        .collect()
}

/// What a school laboratory sees of these, or that the model must not claim to know.
#[test]
fn pairs_at_school_strength_show_their_textbook_result_or_withhold_it() {
    let shown = [
        ("NaOH CuSO4", "pale blue, with a blue precipitate"),
        ("NH3 FeSO4", "colourless, with a green precipitate"),
        ("NH3 Fe(NO3)3", "colourless, with a red-brown precipitate"),
        ("NH3 MnSO4", "colourless, with a buff precipitate"),
        ("NaOH AgNO3", "colourless, with a brown precipitate"),
        ("Na2CO3 CuSO4", "pale blue, with a blue-green precipitate"),
        ("Na2HPO4 AgNO3", "colourless, with a yellow precipitate"),
        ("KI Pb(NO3)2", "colourless, with a yellow precipitate"),
        ("KI CuSO4", "brown, with a white precipitate"),
        ("KSCN Fe(NO3)3", "deep red"),
        ("K2CrO4 AgNO3", "yellow, with a brick-red precipitate"),
        ("K2CrO4 BaCl2", "colourless, with a pale yellow precipitate"),
        ("H2SO4 BaCl2", "colourless, with a white precipitate"),
        ("H2C2O4 CaCl2", "colourless, with a white precipitate"),
        ("HCl Na2S2O3", "colourless, with a pale yellow precipitate"),
        ("H2O Na2S2O3", "colourless"),
        ("NaOH I2", "colourless"),
        ("NaOH K2Cr2O7", "yellow"),
        ("H2O crystal-violet", "deep violet"),
        ("NaOH crystal-violet", "colourless"),
        ("KMnO4 MnSO4", "colourless, with a brown precipitate"),
    ];
    let withheld = "HCl KMnO4,NH3 KMnO4,KSCN KMnO4,Na2S2O3 KMnO4,citric-acid KMnO4,KMnO4 starch,\
        KMnO4 phenolphthalein,KMnO4 methyl-orange,KMnO4 bromothymol-blue,H2C2O4 K2Cr2O7,H2O2 K2Cr2O7,\
        CuSO4 K2CrO4,NiCl2 K2CrO4,AgNO3 Na2S2O3,AgNO3 FeSO4,Fe(NO3)3 Na2S2O3,CuSO4 Na2S2O3,CuSO4 KSCN,\
        NH3 CoCl2,FeSO4 KIO3,AgNO3 Zn,Pb(NO3)2 Zn,HNO3 Mg,KMnO4 Zn";
    let seen = |pair: &str| {
        let part = |id| match Reagent::called(id) {
            lump if lump.is_lump() => (id, SOLID, 0.1),
            reagent => (id, reagent.usual_molarity(), 5.0),
        };
        let mut tube = poured(&Vec::from_iter(pair.split(' ').map(part)));
        tube.advance(if pair.contains("violet") { 900.0 } else { 60.0 });
        let solution = tube.solve();
        (!solution.withholds(Reading::Color)).then(|| solution.appearance())
    };
    for (pair, appearance) in shown {
        assert_eq!(seen(pair).as_deref(), Some(appearance), "{pair}");
    }
    for pair in withheld.split(',') {
        assert_eq!(seen(pair), None, "{pair}");
    }
}

#[test]
fn every_bottle_is_clear_by_itself_and_withholds_nothing() {
    for reagent in Reagent::ALL {
        let mut bottle = poured(&[(reagent.id(), reagent.usual_molarity(), 5.0)]);
        bottle.advance(3600.0);
        assert_eq!(
            (bottle.solve().cloud(), withheld(bottle.liquid)),
            (None, vec![]),
            "{reagent:?}"
        );
        assert!(!bottle.activity().is_reacting, "{reagent:?}");
    }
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
        let caveats = mix(recipe).solve().caveats().to_vec();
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
