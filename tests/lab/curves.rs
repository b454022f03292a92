use crate::{Room, number};
use serde_json::json;

fn volumes(room: &Room) -> Vec<f64> {
    let points = room.read()["lab"]["curve"]["points"].take();
    points
        .as_array()
        .unwrap()
        .iter()
        .map(|point| number(&point[0]))
        .collect()
}

#[test]
fn a_curve_carries_on_through_a_wash_and_restarts_with_another_titrant() {
    let mut room = Room::open("lesson=strong-acid");
    room.dispense(2, 1.0);
    room.act("add", json!({"reagent": "H2O", "ml": 2}));
    room.dispense(1, 1.0);
    assert_eq!(volumes(&room), [0.0, 1.0, 2.0, 3.0]);
    room.act("add", json!({"reagent": "HCl", "molarity": 1, "ml": 0.5}));
    assert_eq!(volumes(&room), [0.0, 0.5]);
}

#[test]
fn a_curve_carries_on_with_a_weaker_titrant_and_past_a_thousand_doses() {
    let mut room = Room::open("lesson=strong-acid");
    room.dispense(1, 9.0);
    room.act("dispenser", json!({"reagent": "NaOH", "molarity": 0.05}));
    room.dispense(1200, 0.002);
    for room in [&room, &room.reloaded()] {
        let volumes = volumes(room);
        assert_eq!(
            (volumes.len(), volumes[1], volumes[1201]),
            (1202, 9.0, 11.4)
        );
        assert_eq!(
            room.read()["lab"]["curve"]["titrant"],
            "0.1 M NaOH then 0.05 M NaOH"
        );
    }
}

#[test]
fn an_indicator_that_is_added_first_is_no_titrant() {
    let mut room = Room::open("lab&flask=10 HCl:0.1&picked=flask&dispenser=phenolphthalein");
    room.dispense(2, 0.05);
    assert!(room.read()["lab"]["curve"].is_null());
    room.act("dispenser", json!({"reagent": "NaOH"}));
    room.dispense(1, 1.0);
    assert_eq!(volumes(&room), [0.0, 1.0]);
    assert_eq!(room.read()["lab"]["curve"]["titrant"], "0.1 M NaOH");
}

#[test]
fn the_total_is_of_the_bottle_in_the_dispenser_and_never_rounds_to_nothing() {
    let mut room = Room::open("lesson=strong-acid");
    room.dispense(1, 1.0);
    room.act("dispenser", json!({"reagent": "water"}));
    for (ml, total) in [(0.001, "0.001"), (2.0, "2.00")] {
        room.dispense(1, ml);
        assert_eq!(room.read()["lab"]["dispenser"]["totalMlText"], total);
    }
}
