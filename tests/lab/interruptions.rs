//! A second command before the first is over, as a student in a hurry gives it.

use crate::{CLEAN_TUBE, Room, number};
use meniscus::scenes::Scene;
use serde_json::json;

fn ml(room: &Room, vessel: usize) -> f64 {
    number(&room.read()["vessels"][vessel]["ml"])
}

#[test]
fn a_pour_waits_for_the_dose_that_is_still_running_in() {
    let mut room = Room::open("lab&picked=clean-tube");
    room.dispense(1, 8.0);
    room.step();
    room.act("pourInto", json!({"vessel": "flask", "ml": 3}));
    room.settle();
    assert!((ml(&room, CLEAN_TUBE) - 5.0).abs() < 1e-12);
    assert_eq!(room.read()["onBenchMl"], 0.0);
}

#[test]
fn a_vessel_held_over_another_stops_short_of_its_lip_with_the_dose_counted() {
    let mut room = Room::open("lab&clean-tube=1&picked=clean-tube");
    room.dispense(1, 12.0);
    room.act("holdOver", json!({"vessel": "flask"}));
    room.settle();
    assert!((ml(&room, CLEAN_TUBE) - 13.0).abs() < 1e-9);
}

#[test]
fn the_pour_slider_keeps_the_strength_that_a_running_dose_will_give() {
    let mut room = Room::open("lab&clean-tube=2 HCl:1&picked=clean-tube&dispenser=H2O");
    room.dispense(1, 8.0);
    room.act("fillSlowly", json!({"ml": 3}));
    room.settle();
    assert!(room.link().starts_with("clean-tube=3+HCl:0.2&"));
}

#[test]
fn making_an_unknown_of_a_vessel_on_its_way_to_pour_loses_nothing() {
    let mut room = Room::open("lab&tube-3=8 HCl:0.1");
    room.act("share", json!({}));
    room.step();
    room.act("markUnknown", json!({}));
    room.settle();
    assert_eq!((ml(&room, 2), ml(&room, CLEAN_TUBE)), (4.0, 4.0));
}

#[test]
fn a_dose_during_a_pour_is_plotted_for_what_the_pour_leaves() {
    for action in ["dispense", "add"] {
        let mut room = Room::open("lab&tube-3=8 HCl:0.1");
        room.act("share", json!({}));
        room.step();
        room.act(action, json!({"reagent": "NaOH", "molarity": 0.1, "ml": 5}));
        // The base is in excess over 4 mL of acid, where it would not be over 8.
        let ph = number(&room.read()["lab"]["curve"]["points"][1][1]);
        assert!((11.8..12.1).contains(&ph), "{action}: {ph}");
    }
}

#[test]
fn pouring_by_hand_into_two_vessels_is_undone_one_at_a_time() {
    let mut room = Room::open("lab&tube-3=12&beaker=0&flask=0");
    let mut links = Vec::new();
    for (vessel, degrees) in [("beaker", 80), ("flask", 95)] {
        room.act("holdOver", json!({"vessel": vessel}));
        links.push(room.link());
        room.act("tilt", json!({"degrees": degrees}));
        room.settle();
    }
    assert_ne!(links[0], links[1]);
    room.act("undo", json!({}));
    assert_eq!(room.link(), links[1]);
}

#[test]
fn the_news_of_a_pour_mentions_its_precipitate() {
    let mut room = Room::open("tube-3=5 NaOH:1&clean-tube=2 CuSO4:0.05");
    room.act("pourInto", json!({"vessel": "clean-tube", "ml": 1}));
    room.settle();
    assert!(room.0.scene.take_messages()[0].contains("with a blue precipitate"));
}
