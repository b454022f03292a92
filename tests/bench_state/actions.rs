use crate::support::*;
use meniscus::chemistry::{Mixture, Reagent};
use meniscus::liquid::ML;
use meniscus::scenes::Control;
use meniscus::scenes::bench::animation::{Framing, Tap};
use serde_json::json;

#[test]
fn the_opening_bench_is_still_and_reads_as_the_references_do() {
    let bench = Bench::default();
    assert!(bench.is_still() && query_of(&bench).is_empty() && bench.animation.focus().is_none());
    for (id, name, expected, within) in [
        ("tube-2", "ml", 6.7, 1e-12),
        ("tube-3", "sloshHz", 9.399, 0.05),
        ("tube-3", "meniscusMm", 3.062, 0.01),
        ("cylinder", "sloshHz", 13.29, 0.05),
        ("beaker", "sloshHz", 4.968, 0.04),
        ("beaker", "meniscusMm", 3.333, 0.01),
    ] {
        let found = reading(&bench, id, name).as_f64().unwrap();
        assert!((found - expected).abs() < within, "{id} {name}: {found}");
    }
    assert!(reading(&bench, "clean-tube", "sloshHz").is_null());
}

#[test]
fn filling_scales_the_mixture_and_an_empty_vessel_gets_its_last_contents_or_water() {
    let mut bench = with_picked("tube-2");
    act(&mut bench, "add", json!({"reagent": " h2o ", "ml": "6,7"}));
    act(&mut bench, "empty", json!(null));
    assert!(
        bench.animation.picture().vessels[1].surface.is_none()
            && bench.animation.picture().vessels[1].label.is_none()
    );
    act(&mut bench, "fill", json!({"ml": 3}));
    assert!(
        (bench
            .animation
            .contents(1)
            .molarity(Reagent::called("CuSO4"))
            - 0.25)
            .abs()
            < 1e-12
    );
    assert_eq!(
        bench.animation.picture().vessels[1]
            .label
            .as_ref()
            .unwrap()
            .strength,
        "0.25 M"
    );

    act(&mut bench, "pick", json!({"vessel": "Clean Tube"}));
    act(&mut bench, "fill", json!({"ml": 14}));
    assert_eq!(bench.animation.contents(5), Mixture::water(14.0 * ML));
}

#[test]
fn the_pour_slider_animates_its_way_and_shows_its_goal() {
    let mut bench = with_picked("tube-2");
    act(&mut bench, "fillSlowly", json!({"ml": 12}));
    bench.advance(0.1);
    assert!((7.0..11.0).contains(&ml(&bench, "tube-2")));
    assert!(matches!(
        bench.controls()[1],
        Control::Slider {
            value: 12.0,
            range: [0.0, 14.0],
            ..
        }
    ));
    settle(&mut bench);
    assert_eq!(ml(&bench, "tube-2"), 12.0);
}

#[test]
fn a_request_that_cannot_be_met_names_its_cause_and_changes_nothing() {
    for (picked, action, args, cause) in [
        (
            "clean-tube",
            "pourInto",
            json!({"vessel": "flask", "ml": 1}),
            "empty",
        ),
        ("clean-tube", "share", json!(null), "itself"),
        (
            "tube-1",
            "pourInto",
            json!({"vessel": "tube-1", "ml": 1}),
            "itself",
        ),
        (
            "tube-1",
            "pourInto",
            json!({"vessel": "cylinder", "ml": 2}),
            "overflow",
        ),
        (
            "tube-1",
            "pourInto",
            json!({"vessel": "flask", "ml": 6}),
            "only 5.8 mL",
        ),
        (
            "tube-1",
            "pourInto",
            json!({"vessel": "flask", "ml": 0}),
            "more than 0",
        ),
        (
            "tube-1",
            "pourInto",
            json!({"vessel": "jug", "ml": 1}),
            "jug",
        ),
        ("tube-1", "fill", json!({"ml": 14.01}), "capacity is 14 mL"),
        ("tube-1", "fill", json!({"ml": -1}), "ml must be"),
        (
            "tube-1",
            "fill",
            json!({"ml": 1e-310}),
            "at least 0.000001, not 1e-310",
        ),
        ("tube-1", "fill", json!(null), "ml must be"),
        ("tube-1", "tilt", json!({"degrees": "lots"}), "not a number"),
        (
            "tube-1",
            "add",
            json!({"reagent": "HCl", "molarity": 1, "ml": 9}),
            "overflow",
        ),
        (
            "tube-1",
            "add",
            json!({"reagent": "HCl", "molarity": 99, "ml": 1}),
            "molarity",
        ),
        (
            "tube-1",
            "add",
            json!({"reagent": "tea", "molarity": 1, "ml": 1}),
            "tea",
        ),
        ("tube-1", "juggle", json!(null), "juggle"),
    ] {
        let mut bench = with_picked(picked);
        let before = bench.document();
        let refusal = try_act(&mut bench, action, args).unwrap_err().0;
        assert!(refusal.contains(cause), "{refusal}");
        assert!(bench.is_still() && bench.document() == before, "{refusal}");
    }
}

#[test]
fn a_tap_is_heard_and_watched_closely_in_slow_motion() {
    let mut bench = with_picked("tube-2");
    act(&mut bench, "tap", json!(null));
    assert_eq!(
        bench.animation.take_taps(),
        [Tap {
            vessel: 1,
            fill: 6.7 * ML / (14.0 * ML)
        }]
    );
    let middle = |bench: &Bench| {
        let mut tile = [[0.0; 3]; 81];
        bench.animation.picture().vessels[1]
            .surface
            .as_ref()
            .unwrap()
            .tile(9, &mut tile);
        tile[40][0]
    };
    let mut heights = vec![middle(&bench)];
    for _ in 0..90 {
        bench.advance(1.0 / 60.0);
        heights.push(middle(&bench));
    }
    let focus = bench.animation.focus().unwrap();
    assert!(
        focus.framing == Framing::Close
            && focus.radius < 0.02
            && (focus.centre.y - 0.041).abs() < 0.001
    );
    // The rings reach the middle once the camera has come close, and then move on in every frame.
    let arrival = heights
        .iter()
        .position(|height| (height - heights[0]).abs() > 1e-4)
        .unwrap();
    assert!(
        arrival > 24 && heights[arrival..].windows(2).all(|pair| pair[0] != pair[1]),
        "{heights:?}"
    );
    settle(&mut bench);
    assert!(bench.animation.focus().is_none());
}

#[test]
fn all_of_a_dose_reaches_the_vessel() {
    for (id, dose_ml) in [
        ("cylinder", 0.05),
        ("cylinder", 1.6),
        ("clean-tube", 14.0),
        ("flask", 13.2),
        ("beaker", 13.3),
    ] {
        let mut bench = with_picked(id);
        let expected = ml(&bench, id) + dose_ml;
        act(&mut bench, "dispense", json!({"ml": dose_ml}));
        bench.advance(0.02);
        assert!(bench.animation.in_air() > 0.0);
        run_until(&mut bench, |bench| bench.animation.in_air() == 0.0);
        act(&mut bench, "swirl", json!(null));
        bench.advance(1.0);
        assert!((ml(&bench, id) - expected).abs() < 1e-12, "{id}");
        let picture = bench.animation.picture();
        assert!(picture.puddles.is_empty() && picture.vessels[index(id)].plume.is_none());
    }
}

#[test]
fn twenty_quick_drops_are_one_millilitre_however_the_frames_fall() {
    for (id, seconds) in [
        ("flask", 0.0),
        ("cylinder", 0.004),
        ("tube-1", 0.03),
        ("beaker", 0.1),
    ] {
        let mut bench = with_picked(id);
        let expected = ml(&bench, id) + 1.0;
        for _ in 0..20 {
            act(&mut bench, "dispense", json!({"drops": 1}));
            bench.advance(seconds);
        }
        run_until(&mut bench, |bench| {
            assert!(bench.animation.picture().puddles.is_empty());
            bench.is_still()
        });
        assert!((ml(&bench, id) - expected).abs() < 1e-12, "{id}");
    }
}

#[test]
fn revisions_change_only_for_what_changed() {
    let mut bench = with_picked("tube-2");
    let revisions = |bench: &Bench| {
        bench
            .animation
            .picture()
            .vessels
            .iter()
            .map(|vessel| (vessel.revision, vessel.color_revision))
            .collect::<Vec<_>>()
    };
    let before = revisions(&bench);
    act(&mut bench, "share", json!(null));
    run_until(&mut bench, |bench| ml(bench, "clean-tube") > 1.0);
    for (index, (before, after)) in before.iter().zip(revisions(&bench)).enumerate() {
        assert_eq!(
            (before.0 != after.0, before.1 != after.1),
            (index == 1 || index == 5, index == 5),
            "{index}"
        );
    }
}
