//! The lessons on equilibrium, pH and ions.

use crate::{Pupil, either, number};
use serde_json::json;

#[test]
fn le_chatelier() {
    let mut pupil = Pupil::of("le-chatelier");
    let green_left =
        |pupil: &Pupil| pupil.lab()["vessel"]["color"].as_str().unwrap()[3..5].to_owned();
    let usual = green_left(&pupil);
    let [more, less] = [("tube-2", "KSCN 1"), ("tube-4", "AgNO3 0.15")].map(|(tube, dose)| {
        either(
            green_left(pupil.pick(tube).add(dose)) < usual,
            "FeSCN",
            "Fe³⁺",
        )
    });
    let [hot, cold] = [90, 0].map(|celsius| {
        pupil
            .pick("tube-5")
            .with("bath", "bath", json!({"celsius": celsius}))
            .color()
    });
    let heat = either(
        hot.ends_with("blue") && cold.ends_with("pink"),
        "endothermic",
        "exothermic",
    );
    pupil.conclude(&[&more, &less, &heat]);
}

#[test]
fn ph_scale() {
    let mut pupil = Pupil::of("ph-scale");
    let seen = [1, 2, 3, 4, 5].map(|tube| {
        (
            pupil.pick(&format!("tube-{tube}")).ph(),
            pupil.add("universal-indicator 0.15").color(),
        )
    });
    assert!(seen.is_sorted_by(|a, b| a.0 + 1.0 < b.0), "{seen:?}");
    let rise = pupil.pick("tube-3").rinse().add("HCl:0.01 1, H2O 9").ph() - seen[0].0;
    pupil.conclude(&[
        &"Only a few",
        &rise,
        &either(seen[2].1.ends_with("green"), "Green", "Red"),
    ]);
}

#[test]
fn common_ion() {
    let mut pupil = Pupil::of("common-ion");
    let [acid, base] =
        [("beaker", "CH3COONa 1g"), ("beaker-2", "NH4Cl 2.5g")].map(|(vessel, salt)| {
            let (ph, color) = (pupil.pick(vessel).ph(), pupil.color());
            assert_ne!(pupil.add(salt).color(), color);
            either(pupil.ph() > ph, "rise", "fall")
        });
    pupil.conclude(&[&acid, &base]);
}

#[test]
fn buffer() {
    let mut pupil = Pupil::of("buffer");
    pupil.add("CH3COOH 20");
    let ml = (1..).find(|_| pupil.add("CH3COONa 1").ph() >= 5.0).unwrap();
    assert!(pupil.add("HCl 1").ph() > 4.6 && pupil.pick("beaker-2").add("HCl 1").ph() < 2.0);
    pupil.conclude(&[&ml, &"Acetate"]);
}

#[test]
fn household_buffers() {
    let mut pupil = Pupil::of("household-buffers");
    let tried = [
        ("beaker", "sports"),
        ("beaker-2", "salt"),
        ("beaker-3", "lens"),
    ]
    .map(|(vessel, name)| {
        let start = pupil.pick(vessel).ph();
        (name, start, pupil.add("NaOH 3").ph() - start)
    });
    let plain = tried.iter().find(|tried| tried.2 > 2.0).unwrap();
    let neutral = tried
        .iter()
        .find(|tried| tried.2 < 1.0 && (tried.1 - 7.0).abs() < 0.5)
        .unwrap();
    pupil.conclude(&[&plain.0, &neutral.0]);
}

impl Pupil {
    /// What is seen of `ml` of a tube with `recipe` added.
    fn try_sample(&mut self, tube: usize, ml: f64, recipe: &str) -> String {
        self.pick("clean-tube")
            .rinse()
            .pick(&format!("tube-{tube}"));
        assert_eq!(self.lab()["vessel"]["given"], json!([]));
        self.with(
            "pour",
            "pourInto",
            json!({"vessel": "clean-tube", "ml": ml}),
        );
        self.pick("clean-tube").add(recipe).color()
    }
}

#[test]
fn anions() {
    let mut pupil = Pupil::of("anions");
    let [a, b, c, d, e] = [1, 2, 3, 4, 5].map(|tube| {
        let with_barium = pupil.try_sample(tube, 2.0, "HNO3 2, BaCl2 1");
        pupil.0.advance(3.0);
        let fizzes = number(&pupil.lab()["vessel"]["gasMl"]) > 1.0;
        match pupil.try_sample(tube, 2.0, "HNO3 2, AgNO3 1") {
            _ if fizzes => "Carbonate",
            _ if with_barium.contains("white") => "Sulfate",
            seen if seen.contains("white") => "Chloride",
            seen => either(seen.contains("cream"), "Bromide", "Iodide"),
        }
    });
    pupil.conclude(&[&a, &b, &c, &d, &e]);
}

#[test]
fn cations() {
    let mut pupil = Pupil::of("cations");
    let [a, b, c, d, e] =
        [1, 2, 3, 4, 5].map(|tube| match pupil.try_sample(tube, 1.0, "NaOH 0.3") {
            seen if seen.contains("blue precipitate") => "Copper",
            seen if seen.contains("green precipitate") => "Iron(II)",
            seen if seen.contains("red-brown precipitate") => "Iron(III)",
            seen => {
                assert!(seen.contains("white precipitate"), "{seen}");
                either(
                    pupil.add("NaOH 10").color() == "colourless",
                    "Zinc",
                    "Magnesium",
                )
            }
        });
    pupil.conclude(&[&a, &b, &c, &d, &e]);
}
