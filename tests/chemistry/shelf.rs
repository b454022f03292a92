use crate::mix;
use meniscus::chemistry::{MILLILITRE, Mixture, Reagent, opening, strength};

#[test]
fn reagents_are_read_as_people_type_them() {
    for reagent in Reagent::ALL {
        assert_eq!(
            format!(" {} ", reagent.id().to_uppercase()).parse(),
            Ok(reagent)
        );
    }
    assert_eq!(
        "Methyl Orange".parse(),
        Ok(Reagent::called("methyl-orange"))
    );
    assert_eq!("K₂Cr₂O₇".parse(), Ok(Reagent::called("K2Cr2O7")));
    let error = "HF".parse::<Reagent>().unwrap_err().to_string();
    assert!(error.contains("HF") && error.contains("CuSO4"), "{error}");
}

#[test]
fn a_molarity_past_the_limit_is_refused_with_the_limit() {
    for molarity in [-0.1, 1.01, f64::NAN, f64::INFINITY] {
        let error = Mixture::of(Reagent::called("CuSO4"), molarity, MILLILITRE).unwrap_err();
        assert!(
            error
                .to_string()
                .contains("CuSO4 must be from 0 to 1 mol/L")
        );
    }
}

#[test]
fn splitting_keeps_the_strength_and_loses_nothing() {
    let whole = mix(&[("HCl", 0.2, 3.0), ("NiCl2", 0.4, 1.0)]);
    let mut left = whole;
    let taken = left.split(MILLILITRE);
    assert!((taken.molarity(Reagent::called("HCl")) - 0.15).abs() < 1e-15);
    assert!((left.molarity(Reagent::called("NiCl2")) - 0.1).abs() < 1e-15);
    assert!(((left + taken).volume - whole.volume).abs() < 1e-20);
    left.split(1.0);
    assert_eq!(left, Mixture::default());
}

#[test]
fn labels_say_what_was_given() {
    let words = |mixture: Mixture| {
        mixture
            .label()
            .map(|l| format!("{}/{}", l.formula, l.strength))
    };
    let tubes = opening::TUBES.map(|tube| words(tube.scaled_to(6.7e-6)).unwrap());
    let expected = [
        "HCl/0.1 M",
        "CuSO₄/0.5 M",
        "KMnO₄/0.2 mM",
        "K₂Cr₂O₇/0.1 M",
        "NiCl₂/0.2 M",
    ];
    assert_eq!(tubes, expected);
    assert_eq!(words(opening::BEAKER).unwrap(), "NaOH/0.01 M");
    assert_eq!(words(opening::FLASK).unwrap(), "NH₃ + CuSO₄/1 M + 9 mM");
    assert_eq!(
        words(opening::FLASK + opening::BEAKER).unwrap(),
        "CuSO₄ + 2 more/4.5 mM"
    );
    assert_eq!(words(Mixture::water(1.0)).unwrap(), "H₂O/");
    assert_eq!(words(Mixture::default()), None);
    let strengths = [1.0 / 3.0, 0.009_999_99, 1.234e-5, 1e-8, 1e-12].map(strength);
    assert_eq!(
        strengths,
        ["0.333 M", "0.01 M", "12.3 µM", "10 nM", "trace"]
    );
}

#[test]
fn a_little_of_an_unknown_hides_the_strength_of_whatever_it_joins() {
    let mut unknown = mix(&[("HCl", 0.123, 10.0)]);
    unknown.unknown_volume = unknown.volume;
    let diluted = unknown.split(1e-9) + Mixture::water(1e-5);
    assert_eq!(diluted.label().unwrap().strength, "? M");
}
