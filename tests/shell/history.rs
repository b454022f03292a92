use crate::toy::toy;
use meniscus::scenes::Gesture;
use meniscus::stage::Stage;
use serde_json::{Value, json};

/// The depths that `action` goes through, until it is refused.
fn walk(stage: &mut Stage, action: &str) -> Vec<f64> {
    let step = || {
        stage
            .act(action, Value::Null)
            .ok()
            .map(|()| stage.options().number("depth"))
    };
    std::iter::from_fn(step).collect()
}

#[test]
fn a_drag_is_one_step_and_one_that_ends_where_it_began_is_none() {
    let mut stage = toy();
    for drag in [&["2", "3", "4"][..], &["4", "5"], &["6", "5"]] {
        for (index, depth) in drag.iter().enumerate() {
            stage
                .set_by([("depth", *depth)], Gesture::new("depth", index > 0))
                .unwrap();
        }
    }
    assert_eq!(walk(&mut stage, "undo"), [4.0, 1.0]);
    assert_eq!(walk(&mut stage, "redo"), [4.0, 5.0]);
}

#[test]
fn a_new_change_ends_what_could_be_redone_and_a_look_round_does_not() {
    let mut stage = Stage::open("scene=bench").unwrap();
    for (action, args, can_redo) in [
        ("empty", json!({}), false),
        ("undo", json!({}), true),
        ("look", json!({"yaw": 20}), true),
        ("pick", json!({"vessel": "flask"}), true),
        ("rinse", json!({}), false),
    ] {
        stage.act(action, args).unwrap();
        assert_eq!(stage.readings()["canRedo"], can_redo, "{action}");
    }
    let refusal = stage.act("redo", Value::Null).unwrap_err();
    assert_eq!(refusal.0, "There is nothing to redo.");
}

#[test]
fn past_two_thousand_steps_undo_still_ends_at_the_beginning() {
    let mut stage = toy();
    for depth in 2..2500 {
        stage.set([("depth", &*depth.to_string())]).unwrap();
    }
    let depths = walk(&mut stage, "undo");
    assert_eq!((depths.len(), &depths[1998..]), (2000, &[500.0, 1.0][..]));
}
