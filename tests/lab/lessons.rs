use crate::{CLEAN_TUBE, FLASK, Room, number};
use serde_json::json;

/// Whether the plume in the flask would be seen as pink, if there is one.
fn plume_is_pink(room: &Room) -> Option<bool> {
    let plume = room.shown().picture().vessels[FLASK].plume.as_ref()?;
    Some(plume.inside.transmittance(2.0 * plume.radius as f32)[1] < 0.9)
}

/// Seconds for which one drop's cloud is pink.
fn pink_seconds(room: &mut Room, swirl: bool) -> f64 {
    room.act("dispense", json!({"drops": 1}));
    room.until(|room| plume_is_pink(room) == Some(true));
    if swirl {
        room.act("swirl", json!({}));
    }
    let seconds = room.until(|room| plume_is_pink(room) != Some(true));
    room.settle();
    assert_eq!(room.vessel()["colorName"], "colourless");
    seconds
}

#[test]
fn near_the_end_point_a_drop_makes_a_pink_cloud_that_a_swirl_clears() {
    let mut room = Room::open("lesson=strong-acid");
    room.dispense(1, 9.6);
    room.settle();
    let (alone, swirled) = (
        pink_seconds(&mut room, false),
        pink_seconds(&mut room, true),
    );
    assert!(
        alone > 0.7 && swirled < 0.4 * alone,
        "{alone} s and {swirled} s"
    );
}

#[test]
fn the_pink_stays_within_one_drop_of_equivalence() {
    for lesson in ["strong-acid", "weak-acid"] {
        let mut room = Room::open(&format!("lesson={lesson}"));
        room.dispense(1, 9.95);
        assert_eq!(room.vessel()["colorName"], "colourless");
        room.dispense(2, 0.05);
        assert_eq!(room.vessel()["colorName"], "pink");
    }
}

#[test]
fn half_way_through_the_weak_acid_the_ph_is_near_its_pka() {
    let mut room = Room::open("lesson=weak-acid");
    room.dispense(5, 1.0);
    let point = &room.read()["lab"]["curve"]["points"][5];
    // PHREEQC gives 4.678.
    assert!(
        point[0] == 5.0 && (number(&point[1]) - 4.678).abs() < 0.01,
        "{point}"
    );
}

#[test]
fn the_dilution_series_is_a_straight_line_that_finds_the_unknown() {
    let mut room = Room::open("lesson=beers-law");
    let mut absorbance = |vessel: &str| {
        room.act("pick", json!({"vessel": vessel}));
        let point = &room.vessel()["spectrum"][(526 - 380) / 2];
        assert_eq!(point[0], 526);
        number(&point[1])
    };
    let slope = absorbance("tube-5") / 0.4;
    for (vessel, millimolar) in [
        ("tube-1", 0.05),
        ("tube-2", 0.1),
        ("tube-3", 0.2),
        ("tube-4", 0.3),
    ] {
        assert!((absorbance(vessel) - slope * millimolar).abs() < 0.002);
    }
    let answer = format!("{} mM", absorbance("clean-tube") / slope);
    room.act("checkAnswer", json!({"molarity": answer}));
    assert!(
        room.read()["lab"]["unknowns"][0]["verdict"]
            .as_str()
            .unwrap()
            .starts_with("Right")
    );
}

#[test]
fn copper_goes_pale_blue_then_cloudy_then_deep_blue_and_back_with_acid() {
    let mut room = Room::open("lesson=copper-ammonia");
    assert_eq!(room.vessel()["colorName"], "pale blue");
    room.dispense(2, 0.05);
    assert_eq!(
        room.vessel()["colorName"],
        "pale blue, with a blue precipitate"
    );
    room.dispense(6, 1.0);
    assert_eq!(room.vessel()["colorName"], "deep blue");
    assert_eq!(room.vessel()["species"][0][0], "NH₃");
    room.act("dispenser", json!({"reagent": "HCl", "molarity": 6}));
    room.dispense(4, 1.0);
    assert_eq!(room.vessel()["colorName"], "pale blue");
}

#[test]
fn a_precipitate_clouds_the_liquid_settles_and_rises_with_a_swirl() {
    let mut room = Room::open("lesson=copper-ammonia");
    assert_eq!(room.shown().haze(CLEAN_TUBE), None);
    room.dispense(1, 0.2);
    room.until(|room| room.shown().in_air() == 0.0);
    let cloudy = room.shown().haze(CLEAN_TUBE).unwrap();
    // Opaque across the tube.
    assert!(
        cloudy.top > 0.99 && cloudy.cloud.scattering_per_metre * 0.015 > 5.0,
        "{cloudy:?}"
    );
    room.settle();
    let settled = room.shown().haze(CLEAN_TUBE).unwrap();
    assert!(
        (settled.top - settled.sediment).abs() < 1e-6 && settled.top < 0.5,
        "{settled:?}"
    );
    room.act("swirl", json!({}));
    let rising = room.until(|room| room.shown().haze(CLEAN_TUBE).unwrap().top == 1.0);
    assert!((0.2..1.0).contains(&rising), "{rising} s");
}

#[test]
fn chromate_turns_orange_with_acid_and_yellow_again_with_base() {
    let mut room = Room::open("lesson=chromate");
    assert_eq!(room.vessel()["colorName"], "yellow");
    room.dispense(12, 0.1);
    assert_eq!(room.vessel()["colorName"], "orange");
    room.act("dispenser", json!({"reagent": "NaOH", "molarity": 2}));
    room.dispense(13, 0.1);
    assert_eq!(room.vessel()["colorName"], "yellow");
}
