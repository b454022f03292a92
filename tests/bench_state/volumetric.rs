//! The burette, the pipette and the volumetric flask.

use crate::support::*;
use meniscus::liquid::{ML, MM};
use meniscus::scenes::bench::glassware::shelf;
use serde_json::{Value, json};
use std::f64::consts::PI;

const TITRATION: &str = "layout=flask_250_0_0,burette_50_0_0,beaker_100_120_0\
    &flask=25 HCl:0.1&burette=52.5 NaOH:0.1&beaker=80 HCl:0.2&picked=flask&lab";

fn number(bench: &Bench, id: &str, name: &str) -> f64 {
    vessel(bench, id)[name].as_f64().unwrap()
}

fn refusal(bench: &mut Bench, action: &str, args: Value) -> String {
    let before = bench.document();
    let reason = try_act(bench, action, args).unwrap_err().to_string();
    assert_eq!(bench.document(), before);
    reason
}

#[test]
fn a_burette_hangs_over_any_vessel_and_runs_into_it() {
    for glass in shelf().iter().filter(|glass| !glass.is_burette()) {
        let mut bench = opened("layout=none");
        act(
            &mut bench,
            "place",
            json!({"kind": glass.kind.id, "size": glass.size.ml, "x": 30, "z": 0}),
        );
        act(
            &mut bench,
            "place",
            json!({"kind": "burette", "size": 25, "x": 30, "z": 0}),
        );
        act(&mut bench, "add", json!({"reagent": "H2O", "ml": 25}));
        let before = number(&bench, "burette", "readingMl");
        act(&mut bench, "deliver", json!({"ml": "2,35 cm3"}));
        settle(&mut bench);
        assert_eq!(read(&bench)["vessels"][0]["ml"], 2.35, "{glass:?}");
        assert!((number(&bench, "burette", "readingMl") - before - 2.35).abs() < 1e-9);
        assert_eq!(bench.animation.world().missed(), 0.0, "{glass:?}");
        let gap = bench.document().layout[1].lift - glass.outer.rim().y / MM;
        assert!(gap > 3.0 && gap < 30.0, "{glass:?}: {gap}");
    }
}

#[test]
fn its_stand_finds_room_beside_every_vessel_of_the_opening_bench() {
    for placed in Bench::default().document().layout.iter() {
        let mut bench = Bench::default();
        act(
            &mut bench,
            "place",
            json!({"kind": "burette", "x": placed.place.x, "z": placed.place.y}),
        );
        let layout = bench.document().layout;
        assert_eq!(layout.beneath(9), layout.find(placed));
        let foot = layout.props()[0].column().unwrap();
        for other in layout.iter() {
            assert!(other.place.distance(foot.place) > foot.size.x + other.bound().x);
        }
    }
}

#[test]
fn a_drop_is_what_tates_law_gives_for_the_tip() {
    let mut bench = opened(TITRATION);
    let tip = bench.document().layout[1].glass.outer.radius_at(2.0 * MM);
    // With Harkins and Brown's factor for a tip of this size.
    let tate = 0.665 * 2.0 * PI * tip * 0.0728 / (998.2 * 9.81) / ML;
    let mut seen = 0;
    for args in [
        json!({"drops": 1}),
        json!({"drops": 7}),
        json!({"seconds": 3, "opening": 0.07}),
    ] {
        act(&mut bench, "deliver", args);
        while bench.animation.is_playing() {
            bench.advance(0.02);
            for drop in &bench.animation.picture().drops {
                let ml = drop.contents.volume / ML;
                assert!(
                    (0.04..0.06).contains(&ml) && (ml / tate - 1.0).abs() < 0.05,
                    "{ml}, {tate}"
                );
                seen += 1;
            }
            assert!(bench.animation.picture().chains.is_empty());
        }
    }
    assert!(seen > 50, "{seen}");
}

#[test]
fn the_stream_follows_the_root_of_the_head() {
    let flow_and_head = |ml: f64| {
        let mut bench = opened(&format!("{TITRATION}&burette={ml} NaOH:0.1"));
        act(&mut bench, "deliver", json!({"ml": 3}));
        let mut level_after = |seconds| {
            bench.advance(seconds);
            let surface = bench.animation.picture().vessels[1]
                .surface
                .as_ref()
                .unwrap();
            (surface.origin.y, number(&bench, "burette", "readingMl"))
        };
        let [(top, first), (bottom, last)] = [0.25, 1.0].map(&mut level_after);
        assert!(!bench.animation.picture().chains.is_empty());
        [last - first, top.midpoint(bottom)]
    };
    let ([fast, high], [slow, low]) = (flow_and_head(52.0), flow_and_head(12.0));
    assert!(high / low > 3.0 && (fast / slow / (high / low).sqrt() - 1.0).abs() < 0.01);

    // A timed run is the same law. Class AS drains its 50 mL in 30 to 55 s.
    let left_after = |seconds| {
        let mut bench = opened(TITRATION);
        act(&mut bench, "deliver", json!({"seconds": seconds}));
        bench.document().reading(1)
    };
    assert!((left_after(1) / fast - 1.0).abs() < 0.03);
    assert!(left_after(30) < 50.0 && left_after(55) > 50.0);
}

#[test]
fn in_every_frame_all_the_liquid_is_somewhere() {
    let mut bench = opened(TITRATION);
    let total = |bench: &Bench| {
        let held: f64 = (0..3)
            .map(|vessel| bench.animation.contents(vessel).volume)
            .sum();
        (held + bench.animation.in_air() + bench.animation.world().on_table().volume) / ML
    };
    let steps = [
        ("deliver", json!({"ml": 4.321}), 0.5),
        ("swirl", json!({}), 0.3),
        ("deliver", json!({"drops": 3}), 0.1),
        ("deliver", json!({"seconds": 0.7, "opening": 0.4}), 5.0),
        ("pick", json!({"vessel": "beaker"}), 0.0),
        ("pipette", json!({"vessel": "flask", "ml": 25}), 3.0),
        ("pipette", json!({"vessel": "burette", "ml": 3.7}), 0.0),
        ("pick", json!({"vessel": "flask"}), 0.0),
        ("pourInto", json!({"vessel": "beaker", "ml": 10}), 0.0),
        ("deliver", json!({"ml": 1}), 45.0),
        ("underBurette", json!({}), 0.0),
        ("pick", json!({"vessel": "burette"}), 0.0),
        ("deliver", json!({"ml": 1.5}), 8.0),
    ];
    for (action, args, seconds) in steps {
        act(&mut bench, action, args);
        for _ in 0..(30.0 * seconds) as u32 {
            bench.advance(1.0 / 30.0);
            assert_clear(&bench);
            assert!(
                (total(&bench) / 157.5 - 1.0).abs() < 1e-12,
                "{action}: {}",
                total(&bench)
            );
        }
    }
    assert!(bench.is_still());
    assert_eq!(read(&bench)["onBenchMl"], 1.5);
    assert!(
        bench
            .take_messages()
            .last()
            .unwrap()
            .contains("ran onto the table")
    );
}

#[test]
fn a_flask_slides_out_for_a_bottle_or_a_pipette_and_back_for_the_tap() {
    let mut bench = opened(TITRATION);
    let layout = bench.document().layout;
    act(&mut bench, "dispense", json!({"drops": 2}));
    act(&mut bench, "deliver", json!({"ml": 1}));
    let (mut furthest, mut bottle_turned) = (0f64, false);
    run_until(&mut bench, |bench| {
        let vessels = &bench.animation.picture().vessels;
        let aside = vessels[0].home.distance(layout[0].home());
        furthest = furthest.max(aside);
        bottle_turned |= vessels[3].pose.tilt() > 2.0;
        assert!(aside == 0.0 || bench.animation.contents(1).volume == 52.5 * ML);
        bench.is_still()
    });
    assert!(furthest > 60.0 * MM && bottle_turned);
    assert!(
        !bench
            .animation
            .picture()
            .vessels
            .iter()
            .any(|vessel| vessel.is_held())
    );
    assert_eq!(
        (
            number(&bench, "flask", "ml"),
            bench.animation.world().missed()
        ),
        (26.1, 0.0)
    );
}

#[test]
fn each_pipette_is_drawn_to_its_mark() {
    for (ml, kind) in [
        (5.0, "pipette"),
        (10.0, "pipette"),
        (25.0, "pipette"),
        (7.3, "graduated-pipette"),
    ] {
        let mut bench = opened(&format!("{TITRATION}&picked=beaker"));
        act(&mut bench, "pipette", json!({"vessel": "flask", "ml": ml}));
        let mut highest = 0f64;
        let mut glass = None;
        run_until(&mut bench, |bench| {
            if let Some(pipette) = bench.animation.picture().vessels.get(4) {
                highest = highest.max(
                    pipette
                        .surface
                        .as_ref()
                        .map_or(0.0, |surface| surface.apex()),
                );
                glass = Some(pipette.glass);
            }
            bench.is_still()
        });
        let mark = glass
            .unwrap()
            .graduations()
            .iter()
            .find(|mark| mark.ml == ml)
            .unwrap();
        assert_eq!(glass.unwrap().kind.id, kind);
        assert!((highest - mark.y).abs() < 0.1 * MM, "{ml}");
        assert_eq!(
            [
                number(&bench, "flask", "ml"),
                number(&bench, "beaker", "ml")
            ],
            [25.0 + ml, 80.0 - ml]
        );
    }
}

#[test]
fn a_curve_has_the_burettes_readings_through_a_refill_and_a_link() {
    let mut bench = opened(&format!("{TITRATION}&burette=52.15 NaOH:0.1"));
    for ml in [10.0, 10.0, 4.5] {
        act(&mut bench, "deliver", json!({"ml": ml}));
    }
    act(&mut bench, "makeUp", json!({}));
    act(&mut bench, "deliver", json!({"drops": 10}));
    let reopened = opened(&query_of(&bench));
    assert_eq!(reopened.document(), bench.document());
    let curve = read(&reopened)["lab"]["curve"].take();
    assert_eq!(curve["readings"], json!([0.35, 10.35, 20.35, 24.85, 0.5]));
    assert_eq!(curve["points"][4][0], 25.0);
    assert!((curve["points"][4][1].as_f64().unwrap() - 7.0).abs() < 0.05);
}

#[test]
fn an_unknown_in_a_burette_stays_out_of_the_link_and_the_curve() {
    let mut bench = opened("lesson=standardise");
    act(&mut bench, "pick", json!({"vessel": "burette"}));
    act(&mut bench, "deliver", json!({"ml": 5}));
    assert_eq!(read(&bench)["lab"]["curve"]["titrant"], "unknown NaOH");
    assert!(!format!("{}{}", query_of(&bench), read(&bench)).contains("0.104"));
    assert_eq!(opened(&query_of(&bench)).document(), bench.document());
}

#[test]
fn the_eye_comes_level_with_a_meniscus_and_follows_it() {
    let mut bench = opened(TITRATION);
    act(&mut bench, "readScale", json!({"vessel": "burette"}));
    for ml in [0.01, 17.0] {
        act(&mut bench, "deliver", json!({"ml": ml}));
        settle(&mut bench);
        let burette = &bench.animation.picture().vessels[1];
        let apex = (burette.home.y + burette.surface.as_ref().unwrap().apex()) / MM;
        assert!((bench.viewpoint().eye.y - apex).abs() < 0.02);
    }
    assert_eq!(opened(&query_of(&bench)).document(), bench.document());
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let mut bench = opened(&format!("{TITRATION}&picked=burette&flask=270"));
    for (action, args, cause) in [
        ("deliver", json!({"ml": 53}), "holds only 52.5 mL"),
        ("deliver", json!({"ml": 6}), "would overflow flask"),
        ("deliver", json!({}), "ml, drops and seconds"),
        ("tilt", json!({"degrees": 20}), "clamp"),
        ("pourInto", json!({"vessel": "beaker", "ml": 1}), "clamp"),
        ("makeUp", json!({}), "at its mark"),
        ("invert", json!({}), "stopper"),
        ("add", json!({"reagent": "NaOH", "grams": 1}), "block"),
        (
            "place",
            json!({"kind": "burette", "x": 10, "z": 0}),
            "no room",
        ),
    ] {
        let reason = refusal(&mut bench, action, args);
        assert!(reason.contains(cause), "{reason}");
    }
    act(&mut bench, "pick", json!({"vessel": "beaker"}));
    assert!(refusal(&mut bench, "deliver", json!({"ml": 1})).contains("Pick a burette"));
    assert!(refusal(&mut bench, "pipette", json!({"vessel": "flask", "ml": 51})).contains("to 50"));
    assert!(refusal(&mut bench, "add", json!({"reagent": "HCl", "grams": 1})).contains("no solid"));
    assert!(refusal(&mut bench, "tare", json!({})).contains("not on the bench"));
}
