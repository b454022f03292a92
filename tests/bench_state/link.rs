use crate::support::*;
use meniscus::chemistry::Reagent;
use meniscus::link;
use meniscus::liquid::MM;
use serde_json::json;

/// The bench that a query opens, and its notices.
fn open(query: &str) -> (Bench, Vec<String>) {
    let (mut bench, mut notices) = (Bench::default(), Vec::new());
    bench.show(bench.document().with(&link::decode(query), &mut notices));
    (bench, notices)
}

#[test]
fn a_link_holds_only_what_differs_and_reopens_it() {
    let mut bench = with_picked("tube-1");
    act(&mut bench, "empty", json!(null));
    act(&mut bench, "pick", json!({"vessel": "clean-tube"}));
    act(
        &mut bench,
        "add",
        json!({"reagent": "CuSO4", "molarity": 0.3, "ml": 2}),
    );
    act(
        &mut bench,
        "add",
        json!({"reagent": "NH3", "molarity": 1, "ml": 1}),
    );
    look_from(&mut bench, -40f64.to_radians());
    act(&mut bench, "tilt", json!({"degrees": -30}));
    act(&mut bench, "clearCurve", json!(null));
    look_from(&mut bench, 0.0);
    let query = query_of(&bench);
    let celsius = meniscus::written::rounded(bench.document().liquids.vessels[5].celsius(), 8);
    assert_eq!(
        query,
        format!(
            "tube-1=0&clean-tube=3+NH3:0.333333333333+CuSO4:0.2+celsius:{celsius}&picked=clean-tube&tilt=-30&tilt-yaw=-40"
        )
    );

    settle(&mut bench);
    let backwards: Vec<&str> = query.rsplit('&').collect();
    for query_in_some_order in [&query, &backwards.join("&")] {
        let (opened, notices) = open(query_in_some_order);
        assert!(notices.is_empty() && opened.animation.is_calm());
        assert_eq!(query_of(&opened), query);
        assert_eq!(
            opened.animation.picture().vessels[5].pose,
            bench.animation.picture().vessels[5].pose
        );
    }
}

#[test]
fn a_link_taken_during_a_pour_holds_its_outcome() {
    let mut bench = with_picked("tube-2");
    act(&mut bench, "share", json!(null));
    for _ in 0..8 {
        let query = query_of(&bench);
        assert_eq!(
            query,
            "tube-2=3.35+CuSO4:0.5&clean-tube=3.35+CuSO4:0.5&picked=tube-2"
        );
        bench.advance(0.5);
    }
}

#[test]
fn a_link_is_read_as_people_type_it() {
    let (bench, notices) = open("Tube-1=2,5 mL  naoh : 0,01 M&PICKED=Flask&utm_source=x");
    assert!(notices.is_empty(), "{notices:?}");
    assert_eq!(
        (ml(&bench, "tube-1"), bench.document().picked),
        (2.5, index("flask"))
    );
    assert!(
        (bench
            .animation
            .contents(0)
            .molarity(Reagent::called("NaOH"))
            - 0.01)
            .abs()
            < 1e-15
    );
}

#[test]
fn damage_is_reported_and_leaves_the_rest_of_the_link_alone() {
    for damage in [
        "tube-1=",
        "tube-1=NaN",
        "tube-1=-1",
        "tube-1=1e999",
        "tube-1=3+HC",
        "tube-1=3+HCl:",
        "tube-1=3+HCl:99",
        "tube-1=3+tea:1",
        "picked=jug",
        "tilt=steep",
    ] {
        let (bench, notices) = open(&format!("{damage}&flask=10"));
        assert_eq!(notices.len(), 1, "{damage}");
        assert_eq!(query_of(&bench), "flask=10");
    }
    let (bench, notices) = open("tube-1=5000+HCl:1&tilt=400");
    assert_eq!((ml(&bench, "tube-1"), notices.len()), (14.0, 2));
    assert!(bench.is_still() && reading(&bench, "tube-3", "tiltDegrees").as_f64().unwrap() < 81.0);
}

#[test]
fn a_link_holds_a_vessel_past_its_mark_its_puddle_and_the_one_held_over_it() {
    let mut bench = with_picked("flask");
    act(&mut bench, "holdOver", json!({"vessel": "beaker"}));
    act(&mut bench, "tilt", json!({"degrees": 135}));
    settle(&mut bench);
    let (opened, notices) = open(&query_of(&bench));
    assert!(notices.is_empty() && opened.animation.is_calm());
    assert!(ml(&opened, "beaker") > 54.0 && read(&opened)["onBenchMl"].as_f64() > Some(8.0));
    assert_eq!(read(&opened), read(&bench));
    let [then, now] =
        [&bench, &opened].map(|bench| bench.animation.picture().vessels[8].pose.position);
    assert!(then.distance(now) < 1e-9);
}

#[test]
fn a_tilted_or_held_vessel_opens_in_the_picture() {
    for query in [
        "picked=flask&tilt=60",
        "picked=cylinder&tilt=-70",
        "picked=tube-1&over=clean-tube&tilt=20",
    ] {
        let (bench, _) = open(query);
        let (view, vessel) = (
            bench.viewpoint(),
            &bench.animation.world().vessels[bench.document().picked],
        );
        for height in [0.0, vessel.outer.rim().y] {
            let offset = vessel.pose.to_world(glam::DVec3::Y * height) / MM - view.eye;
            for side in [view.right, view.up] {
                let place = offset.dot(side) / side.length_squared() / offset.dot(view.forward);
                assert!(place.abs() < 1.0, "{query}: {place}");
            }
        }
    }
}
