use crate::{BEAKER, FLASK, Room, cases, number};
use meniscus::scenes::Scene;
use serde_json::json;

#[test]
fn the_phreeqc_cases_come_out_through_add_and_read() {
    let mut room = Room::open("picked=flask");
    for &(recipe, ph, tolerance, solid_mmol) in cases::STOCK {
        room.act("empty", json!({}));
        for (reagent, molarity, ml) in recipe {
            room.act(
                "add",
                json!({"reagent": reagent, "molarity": molarity, "ml": ml}),
            );
        }
        let flask = &room.read()["vessels"][FLASK];
        assert!((number(&flask["pH"]) - ph).abs() <= tolerance, "{recipe:?}");
        assert!((number(&flask["solidMmol"]) - solid_mmol).abs() <= 0.03 * solid_mmol);
    }
}

#[test]
fn every_dose_falls_through_the_air_and_all_of_it_lands() {
    for (index, id) in [
        (0, "tube-1"),
        (6, "cylinder"),
        (BEAKER, "beaker"),
        (FLASK, "flask"),
    ] {
        let mut room = Room::open(&format!("lab&{id}=1&picked={id}"));
        for dose in [
            json!({"drops": 1}),
            json!({"ml": 0.1}),
            json!({"ml": "1"}),
            json!({"ml": "3,5"}),
        ] {
            room.act("dispense", dose);
            room.step();
            assert!(number(&room.read()["inAirMl"]) > 0.0);
        }
        room.settle();
        let readings = room.read();
        assert!(
            (number(&readings["vessels"][index]["ml"]) - 5.65).abs() < 1e-9,
            "{id}"
        );
        assert_eq!(readings["lab"]["dispenser"]["totalMl"], 4.65);
        assert_eq!(readings["onBenchMl"], 0.0);
    }
}

#[test]
fn a_concentration_is_read_as_it_is_typed() {
    let mut room = Room::open("lab");
    for typed in ["0,002", " 0.002 M", "2 mM", "2000µM", "2e-3 mol/L"] {
        room.act("dispenser", json!({"reagent": "kmno4", "molarity": typed}));
        assert_eq!(
            room.read()["lab"]["dispenser"]["title"],
            "2 mM KMnO₄",
            "{typed}"
        );
    }
}

#[test]
fn what_cannot_be_dispensed_is_refused_with_the_reason() {
    let mut room = Room::open("lab");
    for (action, args, words) in [
        ("dispenser", json!({"reagent": "gin"}), "no reagent"),
        (
            "dispenser",
            json!({"reagent": "HCl", "molarity": 7}),
            "0 to 6 mol/L",
        ),
        (
            "dispenser",
            json!({"reagent": "HCl", "molarity": "strong"}),
            "not a number",
        ),
        ("dispense", json!({"ml": 7}), "overflow"),
        ("dispense", json!({"ml": -1}), "ml must be from"),
        ("dispense", json!({"drops": 1.5}), "whole number"),
        ("dispense", json!({}), "ml must be given"),
        (
            "instructions",
            json!({"text": "x".repeat(1001)}),
            "at most 1000",
        ),
        ("lesson", json!({"id": "alchemy"}), "strong-acid"),
    ] {
        let reason = room.refusal(action, args);
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn an_emptied_vessel_refills_as_it_was_and_a_rinsed_one_with_water() {
    for (action, color) in [("empty", "pink"), ("rinse", "colourless")] {
        let mut room = Room::open("lab");
        room.act(action, json!({}));
        assert!(room.vessel()["pH"].is_null());
        for mut room in [room.reloaded(), room] {
            room.act("fill", json!({"ml": 5}));
            assert_eq!(room.vessel()["colorName"], color);
        }
    }
}

#[test]
fn readings_outside_the_model_are_withheld_and_strong_ones_are_rounded() {
    let bleached = Room::open("lab&tube-3=5 KMnO4:0.0002 phenolphthalein:0.0001").vessel();
    for reading in [
        "pH",
        "color",
        "colorName",
        "spectrum",
        "species",
        "solidMmol",
    ] {
        assert!(bleached[reading].is_null(), "{reading}");
    }
    assert!(bleached["notes"][0].as_str().unwrap().contains("bleaches"));
    let strong = Room::open("lab&tube-3=5 NaOH:1").vessel();
    assert_eq!(
        (&strong["pH"], &strong["pHApproximate"]),
        (&json!(13.9), &json!(true))
    );
}

#[test]
fn a_pour_that_starts_a_reaction_outside_the_model_says_so_with_the_laboratory_closed() {
    let mut room = Room::open("");
    room.act("pourInto", json!({"vessel": "tube-1", "ml": 2}));
    room.settle();
    let message = room.0.scene.take_messages().concat();
    assert!(
        message.contains("oxidises chloride") && !message.contains("pink"),
        "{message}"
    );
}
