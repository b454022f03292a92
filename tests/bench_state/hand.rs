use crate::support::*;
use meniscus::liquid::{Cavity, MM};
use meniscus::scenes::Control;
use meniscus::scenes::bench::layout::Layout;
use serde_json::json;

fn tilt(bench: &mut Bench, degrees: f64) {
    act(bench, "tilt", json!({"degrees": degrees}));
    for _ in 0..90 {
        bench.advance(1.0 / 30.0);
        assert_clear(bench);
    }
}

#[test]
fn a_vessel_leans_to_its_lip_and_no_further_clear_of_its_neighbours() {
    for (id, yaw, degrees) in [
        ("tube-3", 0.0, 90.0),
        ("clean-tube", 1.6, 90.0),
        ("cylinder", -0.5, 90.0),
        ("beaker", 0.0, -90.0),
        ("flask", 0.5, -90.0),
    ] {
        let mut bench = with_picked(id);
        act(
            &mut bench,
            "fill",
            json!({"ml": 0.7 * Layout::default()[index(id)].glass.size.capacity_ml}),
        );
        let volume = bench.animation.contents(index(id)).volume;
        look_from(&mut bench, yaw);
        tilt(&mut bench, degrees);

        let rotation = bench.animation.picture().vessels[index(id)].pose.rotation;
        let cavity = Cavity::new(
            &Layout::default()[index(id)].glass.inner,
            rotation.inverse() * glam::DVec3::Y,
        );
        assert!(
            (cavity.level_of(volume, 0.0) - cavity.brim()).abs() < 0.05 * MM,
            "{id}"
        );
        let axis = rotation * glam::DVec3::Y * degrees.signum();
        assert!(
            (f64::atan2(-axis.z, axis.x) - yaw).abs() < 1e-4,
            "{id} leans across the picture"
        );

        tilt(&mut bench, 0.0);
        assert_eq!(
            (
                bench.animation.held(),
                bench.animation.contents(index(id)).volume
            ),
            (None, volume),
            "{id}"
        );
    }
}

#[test]
fn it_is_lifted_only_just_clear() {
    for (id, degrees) in [("tube-3", 30.0), ("tube-1", -45.0), ("flask", 30.0)] {
        let mut bench = with_picked(id);
        tilt(&mut bench, degrees);
        let [table, glass] = gaps(&bench);
        assert!(table.min(glass) < 5.0 * MM, "{id}: {table}, {glass}");
        assert!((reading(&bench, id, "tiltDegrees").as_f64().unwrap() - degrees).abs() < 1e-9);
    }
}

#[test]
fn picking_another_vessel_puts_the_first_down_before_the_second_rises() {
    let mut bench = with_picked("tube-3");
    tilt(&mut bench, 40.0);
    act(&mut bench, "pick", json!({"vessel": "tube-4"}));
    tilt(&mut bench, -40.0);
    assert_eq!(reading(&bench, "tube-3", "tiltDegrees"), 0.0);
    assert_eq!(bench.animation.held(), Some(index("tube-4")));
}

#[test]
fn filling_a_leaning_vessel_rights_it_rather_than_spilling() {
    for action in ["fill", "fillSlowly"] {
        let mut bench = with_picked("tube-1");
        tilt(&mut bench, -80.0);
        act(&mut bench, action, json!({"ml": 14}));
        settle(&mut bench);
        assert!((ml(&bench, "tube-1") - 14.0).abs() < 1e-9, "{action}");
        assert!(
            (-60.0..-30.0).contains(&reading(&bench, "tube-1", "tiltDegrees").as_f64().unwrap())
        );
    }
}

#[test]
fn no_jerk_of_a_leaning_vessel_spills_it() {
    let mut bench = with_picked("beaker");
    act(&mut bench, "fill", json!({"ml": 40}));
    for swing in 0..12 {
        act(
            &mut bench,
            "tilt",
            json!({"degrees": if swing % 2 == 0 { 5 } else { -5 }}),
        );
        bench.advance(0.1);
    }
    act(&mut bench, "tilt", json!({"degrees": 90}));
    settle(&mut bench);
    assert_eq!(
        (reading(&bench, "beaker", "ml"), &read(&bench)["onBenchMl"]),
        (json!(40.0), &json!(0.0))
    );
}

/// The value and range of the Tilt slider.
fn slider(bench: &Bench) -> (f64, [f64; 2]) {
    let Control::Slider { value, range, .. } = bench.controls()[2] else {
        panic!("the third control is the Tilt slider")
    };
    (value, range)
}

/// Whether the picked vessel's top is to the right of its foot, as the camera sees it.
fn leans_right(bench: &Bench) -> bool {
    let pose = bench.animation.picture().vessels[bench.document().picked].pose;
    (pose.rotation * glam::DVec3::Y).dot(bench.viewpoint().right) > 0.0
}

#[test]
fn the_tilt_slider_goes_the_way_that_the_vessel_is_seen_to() {
    let mut bench = with_picked("tube-3");
    tilt(&mut bench, 30.0);
    act(&mut bench, "look", json!({"yaw": 170}));
    assert_eq!((slider(&bench).0, leans_right(&bench)), (-30.0, false));
    tilt(&mut bench, 20.0);
    assert_eq!((slider(&bench).0, leans_right(&bench)), (20.0, true));

    for target in ["tube-1", "beaker"] {
        let mut bench = with_picked("clean-tube");
        act(&mut bench, "fill", json!({"ml": 5}));
        act(&mut bench, "holdOver", json!({"vessel": target}));
        let (_, range) = slider(&bench);
        tilt(&mut bench, range[0]);
        assert_eq!(slider(&bench), (range[0], range));
        // Down to its end and back, the slider neither puts it down nor turns it round.
        let sides = [50.0, range[0], 50.0].map(|degrees| {
            tilt(&mut bench, degrees);
            leans_right(&bench)
        });
        assert_eq!(sides, [sides[0]; 3], "over {target}");
    }
}
