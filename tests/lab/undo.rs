use crate::Room;
use serde_json::json;

#[test]
fn undo_takes_back_each_action_in_turn() {
    let mut room = Room::open("lab&picked=tube-2");
    let mut links = Vec::new();
    for (action, args) in [
        ("dispense", json!({"ml": 1})),
        ("add", json!({"reagent": "NH3", "molarity": 2, "ml": 1})),
        ("clearCurve", json!({})),
        ("fill", json!({"ml": 4})),
        ("pourInto", json!({"vessel": "clean-tube", "ml": 1})),
        ("markUnknown", json!({})),
        ("rinse", json!({})),
        ("lesson", json!({"id": "chromate"})),
        ("empty", json!({})),
    ] {
        links.push(room.link());
        room.act(action, args);
        room.settle();
        assert_ne!(links.last(), Some(&room.link()), "{action}");
    }
    while let Some(link) = links.pop() {
        room.act("undo", json!({}));
        assert_eq!(room.link(), link);
    }
    assert_eq!(room.read()["lab"]["canUndo"], false);
    assert!(room.refusal("undo", json!({})).contains("nothing to undo"));
}

#[test]
fn a_slide_or_a_held_drip_is_one_action() {
    let mut room = Room::open("lab");
    let opening = room.link();
    for ml in [7, 6, 5] {
        room.act("fillSlowly", json!({"ml": ml, "held": ml < 7}));
    }
    let slid = room.link();
    for held in [false, true, true] {
        room.act("dispense", json!({"drops": 1, "held": held}));
    }
    room.settle();
    for degrees in [10, 0] {
        room.act("tilt", json!({"degrees": degrees, "held": degrees == 0}));
    }
    for link in [slid, opening] {
        room.act("undo", json!({}));
        assert_eq!(room.link(), link);
    }
}

#[test]
fn undo_in_the_middle_of_a_pour_puts_everything_back() {
    let mut room = Room::open("lab");
    let opening = room.link();
    room.act("share", json!({}));
    room.until(|room| room.shown().in_air() > 0.0);
    room.act("undo", json!({}));
    room.settle();
    assert_eq!(
        (room.link(), &room.read()["onBenchMl"]),
        (opening, &json!(0.0))
    );
}

#[test]
fn after_an_undo_fill_gives_what_the_vessel_held_before() {
    let mut room = Room::open("lab&picked=tube-2");
    room.act("empty", json!({}));
    room.act("add", json!({"reagent": "HCl", "molarity": 1, "ml": 1}));
    room.settle();
    room.act("undo", json!({}));
    room.act("fill", json!({"ml": 5}));
    assert_eq!(room.vessel()["given"], json!([["copper sulfate", "0.5 M"]]));
}
