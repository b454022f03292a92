//! Reactions as a pupil follows them: by the bench's own actions and readings.

use crate::{Room, number};
use meniscus::scenes::{AnyEditor, Editable, Scene};
use serde_json::{Value, json};

/// A 250 mL beaker, picked, with each reagent added in turn. A recipe is `HCl 1 50, Mg 0.05`.
fn with(recipe: &str, bath: Option<f64>) -> Room {
    let mut room = Room::open("layout=beaker_250_0_0,beaker-2_250_100_0&lab");
    room.act("bath", json!({"celsius": bath}));
    for part in recipe.split(", ") {
        let args = match part.split(' ').collect::<Vec<_>>()[..] {
            [reagent, grams] => json!({"reagent": reagent, "grams": grams}),
            [reagent, molarity, ml] => json!({"reagent": reagent, "molarity": molarity, "ml": ml}),
            _ => panic!("{part}"),
        };
        room.act("add", args);
    }
    room
}

impl Room {
    fn wait(&mut self, seconds: f64) {
        self.act("wait", json!({"seconds": seconds}));
    }

    fn beaker(&self, index: usize) -> Value {
        self.read()["vessels"][index].take()
    }

    /// By halving, with undo: the first moment at which `is_over`.
    fn seconds_until(&mut self, is_over: impl Fn(&Value) -> bool) -> f64 {
        let (mut early, mut late) = (0.0, 1000.0);
        for _ in 0..17 {
            let seconds = (early + late) / 2.0;
            self.wait(seconds);
            *(if is_over(&self.beaker(0)) {
                &mut late
            } else {
                &mut early
            }) = seconds;
            self.act("undo", Value::Null);
        }
        late
    }
}

fn assert_near(found: f64, expected: f64, share: f64) {
    assert!(
        (found / expected - 1.0).abs() <= share,
        "{found} is not {expected}"
    );
}

/// `rate` takes a factor on one reagent's strength, and a temperature.
fn check_law(rate: impl Fn(f64, f64) -> f64, order: f64, kilojoules: f64) {
    let usual = rate(1.0, 25.0);
    assert_near((rate(2.0, 25.0) / usual).log2(), order, 0.05);
    let slope = (rate(1.0, 40.0) / usual).ln() / (1.0 / 298.15 - 1.0 / 313.15);
    assert_near(8.314e-3 * slope, kilojoules, 0.05);
}

#[test]
fn the_clock_is_of_first_order_in_iodide_and_in_peroxide() {
    let rate = |iodide: f64, peroxide: f64, celsius| {
        let buffer = "CH3COOH 1 10, CH3COONa 0.2 5, starch 0.01 1, Na2S2O3 0.005 4";
        let mut room = with(
            &format!("{buffer}, KI {iodide} 10, H2O2 {peroxide} 10"),
            Some(celsius),
        );
        1.0 / room.seconds_until(|beaker| beaker["colorName"] != "colourless")
    };
    check_law(|times, celsius| rate(0.2 * times, 0.1, celsius), 1.0, 56.0);
    check_law(|times, celsius| rate(0.2, 0.1 * times, celsius), 1.0, 56.0);
}

#[test]
fn the_cross_vanishes_in_a_time_that_goes_as_one_over_the_thiosulfate() {
    let rate = |times: f64, celsius| {
        let mut room = with(
            &format!("Na2S2O3 {} 28, HCl 0.2 28", 0.032 * times),
            Some(celsius),
        );
        room.act("cross", json!({"on": true}));
        1.0 / room.seconds_until(|beaker| beaker["crossVisible"] == false)
    };
    // An exam's figure for 0.016 M in 0.1 M acid.
    assert_near(1.0 / rate(1.0, 25.0), 47.0, 0.15);
    check_law(rate, 1.0, 60.0);
}

#[test]
fn crystal_violets_record_gives_first_order_in_hydroxide() {
    let rate = |times: f64, celsius| {
        let mut room = with(
            &format!("crystal-violet 2e-5 10, NaOH {} 10", 0.04 * times),
            Some(celsius),
        );
        room.act("wavelength", json!({"nm": 590}));
        room.wait(60.0);
        let samples = room.read()["lab"]["reactions"]["record"]["samples"].take();
        (number(&samples[0][1]) / number(&samples[60][1])).ln() / 60.0
    };
    assert_near(rate(1.0, 25.0), 0.16 * 0.02, 0.01);
    check_law(rate, 1.0, 60.0);
}

#[test]
fn the_syringe_gives_first_order_in_acid_for_each_lump() {
    for (lump, seconds, kilojoules) in [
        ("Mg 0.1", 5.0, 25.0),
        ("Zn 5", 60.0, 40.0),
        ("CaCO3 2", 2.0, 8.5),
    ] {
        let rate = |times: f64, celsius| {
            let mut room = with(&format!("HCl {} 100, {lump}", 0.5 * times), Some(celsius));
            room.act("syringe", json!({"on": true}));
            room.wait(seconds);
            number(&room.beaker(0)["syringeMl"])
        };
        check_law(rate, 1.0, kilojoules);
    }
}

#[test]
fn the_balance_loses_the_gas_that_leaves() {
    let mut room = with("HCl 2 50, CaCO3 2", Some(25.0));
    room.act("weigh", Value::Null);
    room.act("tare", Value::Null);
    room.wait(3600.0);
    let lost = -number(&room.read()["instruments"][0]["reading"]);
    assert_near(
        lost,
        number(&room.beaker(0)["gasMl"]) / 24_465.0 * 44.01,
        0.002,
    );
    assert_near(lost, (2.0 / 100.09 - 0.034 * 0.05) * 44.01, 0.01);
    assert_eq!(room.beaker(0)["solids"], json!({}));
}

#[test]
fn an_hour_in_one_wait_is_an_hour_of_frames() {
    for recipe in [
        "HCl 0.2 50, CaCO3 2",
        "H2O2 0.5 20, KI 0.1 20",
        "Na2S2O3 0.05 20, HCl 0.05 20",
    ] {
        let [mut waited, mut watched] = [(); 2].map(|()| {
            let mut room = with(recipe, None);
            room.act("timer", json!({"running": true}));
            room
        });
        waited.wait(3600.0);
        watched.act("speed", json!({"times": 20}));
        (0..180 * 30).for_each(|_| watched.step());
        let [waited, watched] = [waited, watched].map(|room| {
            assert_eq!(room.read()["lab"]["apparatus"]["clockSeconds"], 3600.0);
            let beaker = room.beaker(0);
            ["gasMl", "solidMmol", "temperatureC", "pH"].map(|name| number(&beaker[name]))
        });
        for (once, stepped) in waited.into_iter().zip(watched) {
            assert!(
                (once - stepped).abs() <= 1e-3 * once,
                "{recipe}: {waited:?} {watched:?}"
            );
        }
    }
}

#[test]
fn the_frame_rate_changes_no_result_and_a_reload_carries_on() {
    let after = |frames_per_second: u32, reloads: bool| {
        let mut room = with("HCl 1 50, Mg 0.1", None);
        for _ in 0..4 {
            (0..frames_per_second).for_each(|_| room.0.advance(1.0 / f64::from(frames_per_second)));
            room = if reloads { room.reloaded() } else { room };
        }
        room.0.scene.document()
    };
    let usual = after(60, false);
    assert!(usual.liquids.stations[0].gas.volume() > 1e-6);
    assert!(
        [after(7, false), after(144, false), after(60, true)]
            .iter()
            .all(|other| *other == usual)
    );
}

#[test]
fn frames_stop_once_a_reaction_is_over_and_undo_takes_back_its_start() {
    let mut room = with("HCl 2 50, Mg 0.02", None);
    assert_eq!(room.beaker(0)["reacting"], true);
    room.act("speed", json!({"times": 60}));
    room.settle();
    assert_near(
        number(&room.beaker(0)["gasMl"]),
        0.02 / 24.305 * 24_465.0,
        1e-3,
    );
    (0..2).for_each(|_| room.act("undo", Value::Null));
    assert_eq!(
        (&room.beaker(0)["gasMl"], room.0.scene.is_still()),
        (&json!(0.0), true)
    );
}

#[test]
fn a_settled_solid_stays_behind_until_it_is_swirled() {
    let poured = |ml: f64, before: &dyn Fn(&mut Room)| {
        let mut room = with("AgNO3 0.1 5, NaCl 0.1 10", None);
        before(&mut room);
        room.act("pourInto", json!({"vessel": "beaker-2", "ml": ml}));
        room.settle();
        [0, 1].map(|index| {
            (1e3 * room.beaker(index)["solids"]["AgCl"].as_f64().unwrap_or(0.0)).round()
        })
    };
    assert_eq!(poured(12.0, &|room| room.settle()), [500.0, 0.0]);
    assert_eq!(poured(15.0, &|room| room.wait(60.0)), [500.0, 0.0]);
    let swirled = |room: &mut Room| {
        room.wait(60.0);
        room.act("swirl", Value::Null);
    };
    assert_eq!(poured(12.0, &swirled), [100.0, 400.0]);
}

#[test]
fn a_bath_holds_its_temperature_until_it_is_taken_away() {
    let mut room = with("HCl 1 20", None);
    room.act("bath", json!({"celsius": "60 °C"}));
    room.act("add", json!({"reagent": "NaOH", "molarity": 1, "ml": 20}));
    room.act("wait", json!({"seconds": "10 min"}));
    assert_eq!(room.beaker(0)["temperatureC"], 60.0);
    // Neutral water has a pH of 6.51 at 60 °C.
    assert!((number(&room.beaker(0)["pH"]) - 6.5).abs() < 0.11);
    room.act("bath", json!({"celsius": null}));
    room.wait(600.0);
    assert!((40.0..55.0).contains(&number(&room.beaker(0)["temperatureC"])));
    assert!(
        room.refusal("bath", json!({"celsius": 120}))
            .contains("from 0 to 100")
    );
}

#[test]
fn a_lump_is_refused_as_a_solution() {
    let mut room = with("H2O 0 10", None);
    assert!(
        room.refusal("add", json!({"reagent": "Mg", "molarity": 1, "ml": 1}))
            .contains("grams")
    );
    room.act("dispenser", json!({"reagent": "marble chips"}));
    assert!(
        room.refusal("dispense", json!({"ml": 1}))
            .contains("only as a solid")
    );
}

#[test]
fn a_long_record_is_thinned_evenly_and_keeps_its_times() {
    let mut room = with("crystal-violet 2e-5 10, NaOH 0.02 10", None);
    room.act("wavelength", json!({"nm": 590}));
    [199.5, 100.0, 700.5]
        .into_iter()
        .for_each(|seconds| room.wait(seconds));
    let record = room.reloaded().read()["lab"]["reactions"]["record"].take();
    let (interval, samples) = (
        number(&record["interval"]),
        record["samples"].as_array().unwrap(),
    );
    assert_eq!(samples.len(), 1 + (1000.0 / interval) as usize);
    for (index, sample) in samples.iter().enumerate() {
        let left = (-0.16 * 0.01 * interval * index as f64).exp();
        assert!(
            (number(&sample[1]) - number(&samples[0][1]) * left).abs() < 0.002,
            "{index}"
        );
    }
}
