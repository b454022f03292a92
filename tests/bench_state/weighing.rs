//! Solids, the balance, and the other instruments that stand on the bench.

use crate::support::*;
use meniscus::chemistry::Reagent;
use meniscus::stage::Stage;
use serde_json::{Value, json};

fn shown(bench: &Bench, name: &str) -> Value {
    let all = read(bench)["instruments"].take();
    all.as_array()
        .unwrap()
        .iter()
        .find(|entry| entry["name"] == name)
        .unwrap()["reading"]
        .clone()
}

#[test]
fn a_hydrate_is_weighed_with_its_water_and_made_up_to_the_mark() {
    // Textbook masses for 250 mL of 0.05 M.
    for (reagent, grams) in [
        (Reagent::called("H2C2O4"), 1.576),
        (Reagent::called("Na2CO3"), 1.325),
        (Reagent::called("CuSO4"), 3.121),
    ] {
        let mut bench = opened("layout=volumetric-flask_250_0_0");
        act(&mut bench, "weigh", json!({}));
        assert!(shown(&bench, "balance").as_f64() > Some(10.0));
        act(&mut bench, "tare", json!({}));
        act(
            &mut bench,
            "add",
            json!({"reagent": reagent.id(), "grams": format!("{} mg", 1000.0 * grams)}),
        );
        assert_eq!(shown(&bench, "balance"), grams);
        assert_eq!(
            vessel(&bench, "volumetric-flask")["undissolvedGrams"],
            grams
        );
        assert_eq!(opened(&query_of(&bench)).document(), bench.document());

        // Dissolving loses no mass, and 100 mL of water at 25 °C is 99.705 g.
        act(&mut bench, "add", json!({"reagent": "water", "ml": 100}));
        assert!((shown(&bench, "balance").as_f64().unwrap() - grams - 99.705).abs() < 1e-6);
        act(&mut bench, "makeUp", json!({}));
        act(&mut bench, "invert", json!({}));
        settle(&mut bench);
        let flask = vessel(&bench, "volumetric-flask");
        assert_eq!([&flask["ml"], &flask["undissolvedGrams"]], [250.0, 0.0]);
        assert!((bench.animation.contents(0).molarity(reagent) / 0.05 - 1.0).abs() < 3e-4);
    }
}

#[test]
fn making_up_a_dry_hydrate_counts_its_water() {
    let mut bench = opened("layout=volumetric-flask_50_0_0&solid-volumetric-flask=CuSO4:5");
    act(&mut bench, "makeUp", json!({}));
    settle(&mut bench);
    assert_eq!(vessel(&bench, "volumetric-flask")["ml"], 50.0);
}

#[test]
fn what_cannot_dissolve_stays_behind_until_there_is_water_for_it() {
    let mut bench = opened("layout=beaker_100_0_0,flask_100_90_0&beaker=10");
    act(&mut bench, "add", json!({"reagent": "KMnO4", "grams": 1}));
    // The shelf's limit is 0.2 M, or 0.316 g in 10 mL.
    let left = |bench: &Bench| {
        vessel(bench, "beaker")["undissolvedGrams"]
            .as_f64()
            .unwrap()
    };
    assert!((left(&bench) - 0.684).abs() < 1e-3);
    assert_eq!(opened(&query_of(&bench)).document(), bench.document());
    act(&mut bench, "pourInto", json!({"vessel": "flask", "ml": 10}));
    settle(&mut bench);
    assert!((left(&bench) - 0.684).abs() < 1e-3);
    act(&mut bench, "add", json!({"reagent": "water", "ml": 30}));
    assert_eq!(left(&bench), 0.0);
}

#[test]
fn one_vessel_takes_anothers_place_on_the_balance() {
    let mut bench = opened("layout=beaker_100_0_0,flask_100_90_0,balance_0_0&flask=0&picked=flask");
    act(&mut bench, "tare", json!({}));
    act(&mut bench, "weigh", json!({}));
    assert_eq!(bench.document().layout.on_balance(), Some(1));
    act(&mut bench, "weigh", json!({}));
    assert_eq!(bench.document().layout.on_balance(), None);
    assert!(shown(&bench, "balance").as_f64() < Some(-5.0));
}

#[test]
fn the_probe_and_the_thermometer_read_the_picked_vessel() {
    let mut bench = opened("beaker=20 HCl:0.001&picked=beaker");
    for name in ["pH probe", "Thermometer"] {
        act(&mut bench, "setOut", json!({"name": name}));
    }
    assert!((shown(&bench, "ph-probe").as_f64().unwrap() - 3.02).abs() < 0.01);
    assert_eq!(shown(&bench, "thermometer"), 25.0);
    assert_eq!(opened(&query_of(&bench)).document(), bench.document());
    act(&mut bench, "empty", json!({}));
    assert_eq!(
        [shown(&bench, "ph-probe"), shown(&bench, "thermometer")],
        [Value::Null, Value::Null]
    );
}

#[test]
fn the_stop_clock_is_in_the_link_but_is_no_step_to_undo() {
    let mut stage = Stage::open("scene=bench").unwrap();
    stage.act("setOut", json!({"name": "clock"})).unwrap();
    for seconds in [1.0, 2.0, 83.25] {
        stage.act("clock", json!({"seconds": seconds})).unwrap();
    }
    assert!(stage.link().contains("clock=83.25"));
    stage.act("undo", json!({})).unwrap();
    assert_eq!(stage.readings()["instruments"], json!([]));
}
