//! The lessons on rates and on energy.

use crate::{Pupil, either, number, order};
use serde_json::json;

impl Pupil {
    fn syringe(&self) -> f64 {
        let text = self.by("syringe")["reactions"]["syringeText"].take();
        text.as_str()
            .unwrap()
            .trim_end_matches(" mL")
            .parse()
            .unwrap()
    }

    /// The last point of one of the plots against time.
    fn plotted(&self, column: usize) -> f64 {
        let samples = self.by("plots")["reactions"]["record"]["samples"].take();
        number(&samples.as_array().unwrap().last().unwrap()[column])
    }

    /// To a fiftieth.
    fn seconds_until(&mut self, is_over: impl Fn(&Self) -> bool) -> f64 {
        let mut seconds = 0.0;
        while !is_over(self) {
            let step = 0.02 * f64::max(seconds, 2.0);
            self.wait(step);
            seconds += step;
        }
        seconds
    }

    fn cross_seconds(&mut self, recipe: &str) -> f64 {
        self.rinse()
            .add(recipe)
            .seconds_until(|pupil| pupil.lab()["reactions"]["crossText"] == "hidden")
    }
}

#[test]
fn magnesium() {
    let mut pupil = Pupil::of("magnesium");
    let [[slow, weak], [fast, strong]] = [0.5, 1.0].map(|molarity| {
        pupil.rinse().add(&format!("HCl:{molarity} 50, Mg 0.05g"));
        [20.0, 1000.0].map(|seconds| pupil.wait(seconds).syringe())
    });
    pupil.conclude(&[
        &strong,
        &order(slow, fast),
        &either(weak == strong, "no different", "larger"),
    ]);
}

#[test]
fn marble() {
    let mut pupil = Pupil::of("marble");
    let early = pupil.add("HCl:1 40, CaCO3 10g").wait(60.0).plotted(3);
    let whole = pupil.wait(3600.0).plotted(3);
    let is_left = number(&pupil.lab()["vessel"]["solids"]["CaCO3"]) > 0.0;
    let stronger = pupil
        .rinse()
        .add("HCl:2 40, CaCO3 10g")
        .wait(60.0)
        .plotted(3);
    pupil.conclude(&[
        &whole,
        &either(is_left, "acid", "marble"),
        &either(stronger > early, "steeper", "less"),
    ]);
}

#[test]
fn cross() {
    let mut pupil = Pupil::of("cross");
    let times = [10.0, 20.0, 40.0, 50.0].map(|ml| {
        [
            ml,
            pupil.cross_seconds(&format!("Na2S2O3 {ml}, H2O {}, HCl 10", 50.0 - ml)),
        ]
    });
    assert!(pupil.fit(&times, ["value", "reciprocal"])[1] > 0.995);
    assert!(pupil.color().contains("pale yellow precipitate"));
    pupil.conclude(&[&order(times[2][1], times[1][1]), &"sulfur"]);
}

#[test]
fn cross_temperature() {
    let mut pupil = Pupil::of("cross-temperature");
    let times = [15.0, 25.0, 35.0, 45.0].map(|celsius| {
        pupil.with("bath", "bath", json!({"celsius": celsius}));
        [celsius + 273.15, pupil.cross_seconds("Na2S2O3 50, HCl 10")]
    });
    let [slope, _] = pupil.fit(&times, ["reciprocal", "logarithm"]);
    let per_ten = either(
        (1.7..2.7).contains(&(times[1][1] / times[2][1])),
        "twice",
        "ten",
    );
    pupil.conclude(&[&(8.314e-3 * slope), &per_ten]);
}

#[test]
fn iodine_clock() {
    let mut pupil = Pupil::of("iodine-clock");
    let [slow, fast, doubled] = [(10, 5), (20, 5), (20, 10)].map(|(iodide, thiosulfate)| {
        let water = 30 - iodide - thiosulfate;
        pupil.rinse().add(&format!(
            "H2SO4 10, Na2S2O3 {thiosulfate}, starch 1, KI {iodide}, H2O {water}, H2O2 10"
        ));
        pupil.seconds_until(|pupil| pupil.color() != "colourless")
    });
    let effect = either((doubled / fast - 2.0).abs() < 0.15, "double", "halve");
    pupil.conclude(&[&order(fast, slow), &effect]);
}

#[test]
fn crystal_violet() {
    let mut pupil = Pupil::of("crystal-violet");
    let [weak, strong] = [0.1, 0.2].map(|molarity| {
        pupil
            .rinse()
            .add(&format!("crystal-violet 10, NaOH:{molarity} 10"));
        let points =
            [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|step| [30.0 * step, pupil.wait(30.0).plotted(1)]);
        ["value", "logarithm", "reciprocal"].map(|scale| pupil.fit(&points, ["value", scale]))
    });
    let straightest = (0..3)
        .max_by(|&a, &b| weak[a][1].total_cmp(&weak[b][1]))
        .unwrap();
    let plot = ["zero", "first", "second"][straightest];
    pupil.conclude(&[
        &plot,
        &order(weak[1][0], strong[1][0]),
        &(-weak[1][0] / 0.05),
    ]);
}

#[test]
fn neutralisation() {
    let mut pupil = Pupil::of("neutralisation");
    let start = pupil.celsius();
    let readings = (1..=10).map(|step| (5.0 * f64::from(step), pupil.add("NaOH 5").celsius()));
    let (ml, highest) = readings.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    pupil.conclude(&[&ml, &(-(30.0 + ml) * 4.18e-3 * (highest - start) / 0.06)]);
}

#[test]
fn hand_warmer() {
    let mut pupil = Pupil::of("hand-warmer");
    let salts = [
        ("CaCl2", "Calcium"),
        ("NH4Cl", "Ammonium"),
        ("NaCl", "Sodium chloride"),
        ("Na2CO3", "carbonate"),
    ];
    let mut rises = salts.map(|(id, name)| {
        (
            pupil.rinse().add(&format!("H2O 50, {id} 5g")).celsius() - 25.0,
            name,
        )
    });
    let enthalpy = -50.0 * 4.18e-3 * rises[0].0 / (5.0 / 111.0);
    rises.sort_by(|a, b| a.0.total_cmp(&b.0));
    pupil.conclude(&[&rises[3].1, &rises[0].1, &enthalpy]);
}

#[test]
fn displacement() {
    let mut pupil = Pupil::of("displacement");
    let [earlier, later] = [
        pupil.add("CuSO4 25, Zn 20g").wait(720.0).celsius(),
        pupil.wait(180.0).celsius(),
    ];
    let rise = earlier + 4.0 * (earlier - later) - 25.0;
    assert!(later < earlier && pupil.color().starts_with("colourless"));
    pupil.conclude(&[&(-25.0 * 4.18e-3 * rise / 0.0125), &"copper metal"]);
}
