use crate::{Pupil, either, number};
use serde_json::{Value, json};

impl Pupil {
    fn pipette(&mut self, ml: f64) -> &mut Self {
        self.with("pipette", "pipette", json!({"vessel": "flask", "ml": ml}))
            .pick("flask")
    }

    fn burette(&self) -> f64 {
        let text = self.lab()["apparatus"]["burette"]["readingText"].take();
        text.as_str()
            .unwrap()
            .trim_end_matches(" mL")
            .parse()
            .unwrap()
    }

    /// The mL to the first drop that gives one of the `hues`, and still does after `seconds`.
    fn titre(&mut self, hues: &[&str], seconds: f64) -> f64 {
        let start = self.burette();
        for ml in [1.0, 0.05] {
            loop {
                self.act("deliver", json!({"ml": ml}));
                self.act("wait", json!({"seconds": seconds}));
                if hues.iter().any(|hue| self.color().ends_with(hue)) {
                    break;
                }
            }
            // The rough run.
            while ml == 1.0 && self.lab()["apparatus"]["burette"] != Value::Null {
                let before = self.burette();
                if self.act("undo", Value::Null).burette() != before {
                    break;
                }
            }
        }
        self.burette() - start
    }
}

#[test]
fn vinegar() {
    let mut pupil = Pupil::of("vinegar");
    let molarity = 0.1
        * pupil
            .pipette(25.0)
            .add("phenolphthalein 0.15")
            .titre(&["pink"], 0.0)
        / 25.0;
    let mut wet = Pupil::of("vinegar");
    let diluted = 0.1
        * wet
            .pipette(25.0)
            .add("H2O 10, phenolphthalein 0.15")
            .titre(&["pink"], 0.0)
        / 25.0;
    let effect = either((diluted - molarity).abs() < 3e-4, "Nothing", "larger");
    pupil.conclude(&[&molarity, &(10.0 * molarity * 0.1 * 60.05), &effect]);
}

#[test]
fn juice() {
    let mut pupil = Pupil::of("juice");
    let molarity = 0.1
        * pupil
            .pipette(10.0)
            .add("phenolphthalein 0.15")
            .titre(&["pink"], 0.0)
        / 30.0;
    let end = either(pupil.ph() > 7.5, "alkaline", "neutral");
    pupil.conclude(&[&molarity, &(molarity * 0.25 * 192.1), &end]);
}

#[test]
fn sulfuric_acid() {
    let mut pupil = Pupil::of("sulfuric-acid");
    let molarity = 1.25
        / pupil
            .pipette(25.0)
            .add("methyl-orange 0.2")
            .titre(&["orange", "red", "pink"], 0.0);
    pupil.conclude(&[&molarity, &(molarity * 98.1), &"precise"]);
}

#[test]
fn standard_solution() {
    let found = |overfill: f64| {
        let mut pupil = Pupil::of("standard-solution");
        pupil
            .with("balance", "weigh", Value::Null)
            .act("tare", Value::Null)
            .add("Na2CO3 1.3g");
        let grams = number(&pupil.0.readings()["instruments"][0]["reading"]);
        pupil
            .act("weigh", Value::Null)
            .act("makeUp", Value::Null)
            .add(&format!("H2O {overfill}"));
        pupil
            .act("invert", Value::Null)
            .pipette(25.0)
            .add("methyl-orange 0.2");
        (
            2e3 * grams / 105.99 / 10.0 / pupil.titre(&["orange", "red", "pink"], 0.0),
            pupil,
        )
    };
    let (molarity, mut pupil) = found(0.0);
    pupil.conclude(&[&molarity, &either(found(8.0).0 > molarity, "high", "low")]);
}

#[test]
fn peroxide() {
    let mut pupil = Pupil::of("peroxide");
    let molarity = 2.5
        * 0.02
        * pupil
            .pipette(10.0)
            .add("H2SO4 10")
            .titre(&["pink", "purple"], 0.0)
        / 10.0;
    pupil
        .rinse()
        .pick("beaker")
        .pipette(10.0)
        .act("deliver", json!({"ml": 2}));
    let seen = either(pupil.color().contains("brown precipitate"), "brown", "same");
    pupil.conclude(&[&molarity, &seen, &"oxidised"]);
}

#[test]
fn iron() {
    let mut pupil = Pupil::of("iron");
    pupil
        .pipette(10.0)
        .add("H2SO4 10")
        .act("deliver", json!({"ml": 6}));
    assert_eq!(pupil.color(), "pale yellow");
    let molarity = 5.0 * 0.02 * (6.0 + pupil.titre(&["pink", "red"], 0.0)) / 10.0;
    pupil.conclude(&[&molarity, &(molarity * 10.0 * 55.85), &"Fe³⁺"]);
}

#[test]
fn oxalate() {
    let mut pupil = Pupil::of("oxalate");
    pupil.pipette(10.0).add("H2SO4 10");
    let [first, second] = [(); 2].map(|()| {
        pupil.act("deliver", json!({"ml": 1}));
        (1..)
            .find(|_| pupil.wait(5.0).color() == "colourless")
            .unwrap()
    });
    pupil.with("bath", "bath", json!({"celsius": 60}));
    let molarity = 0.4 * 0.5 / (2.0 + pupil.titre(&["pink", "purple"], 30.0));
    pupil.conclude(&[&molarity, &either(second < first, "catalyst", "stirs")]);
}

#[test]
fn ph_curves() {
    let mut pupil = Pupil::of("ph-curves");
    let half_way = pupil.add("CH3COOH 20, NaOH 10").ph();
    let ends = [
        pupil.add("NaOH 10").ph(),
        pupil.rinse().add("HCl 20, NH3 20").ph(),
    ];
    let [weak_acid, weak_base] = ends.map(|ph| either(ph > 8.0, "Phenolphthalein", "Methyl"));
    pupil.conclude(&[&half_way, &weak_acid, &weak_base]);
}
