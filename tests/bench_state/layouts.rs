//! Glassware that is placed, moved and put away.

use crate::support::*;
use meniscus::link;
use meniscus::liquid::{ML, MM};
use meniscus::options::Refusal;
use meniscus::scenes::bench::document::Setup;
use meniscus::scenes::bench::glassware::shelf;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

fn opened(query: &str) -> (Bench, Vec<String>) {
    let (mut bench, mut notices) = (Bench::default(), Vec::new());
    bench.show(Setup::default().with(&link::decode(query), &mut notices));
    (bench, notices)
}

fn column(bench: &Bench, name: &str) -> Value {
    read(bench)["vessels"]
        .as_array()
        .unwrap()
        .iter()
        .map(|vessel| vessel[name].clone())
        .collect()
}

/// Crowded enough that many places are refused, and then found by the bench.
fn arranged(requests: &[(Index, f64, f64)]) -> Bench {
    let mut bench = Bench::default();
    act(&mut bench, "clear", json!({}));
    for (glass, x, z) in requests {
        let glass = glass.get(shelf());
        let mut args = json!({"kind": glass.kind.id, "size": glass.size.ml, "x": x, "z": z});
        if try_act(&mut bench, "place", args.clone()).is_err() {
            args["z"] = Value::Null;
            let is_full =
                |reason: Refusal| reason.0.contains("at most") || reason.0.contains("stand");
            assert!(try_act(&mut bench, "place", args).err().is_none_or(is_full));
        }
    }
    bench
}

proptest! {
    #![proptest_config(crate::common::seeded(
        std::env::var("LAYOUT_CASES").map_or(16, |count| count.parse().unwrap())
    ))]

    #[test]
    fn in_any_layout_a_pour_arrives_whole_touches_nothing_and_reopens(
        requests in prop::collection::vec((any::<Index>(), -160.0..160.0, -170.0..135.0), 2..=16),
        (from, to) in (any::<Index>(), any::<Index>()),
        (fullness, share, yaw) in (0.2..1.0, 0.2..1.0, -180.0..180.0),
    ) {
        let mut bench = arranged(&requests);
        let layout = bench.document().layout;
        for (index, a) in layout.iter().enumerate() {
            for b in layout[..index].iter().filter(|b| b.glass.is_burette() == a.glass.is_burette()) {
                let girths = [a, b].map(|vessel| vessel.glass.outer.reach(glam::DVec2::X) / MM);
                prop_assert!(a.place.distance(b.place) > girths[0] + girths[1]);
            }
        }
        prop_assert!(bench.document().camera.shows(&layout));

        let from = from.index(layout.len());
        prop_assume!(!layout[from].glass.is_burette());
        let to = (from + 1 + to.index(layout.len() - 1)) % layout.len();
        let full: f64 = fullness * layout[from].glass.size.capacity_ml;
        let ml: f64 = share * full.min(layout[to].glass.size.capacity_ml);
        act(&mut bench, "pick", json!({"vessel": *layout[from].id}));
        act(&mut bench, "fill", json!({"ml": full}));
        act(&mut bench, "look", json!({"yaw": yaw}));
        act(&mut bench, "pourInto", json!({"vessel": *layout[to].id, "ml": ml}));

        // What the stream itself has brought, before the end of a pour makes up any difference.
        let (mut arrived, mut astray) = (0.0, 0.0f64);
        while bench.animation.is_playing() {
            assert_clear(&bench);
            arrived = (bench.animation.contents(to).volume + bench.animation.in_air()) / ML;
            let others = (0..layout.len()).filter(|&vessel| vessel != from && vessel != to);
            astray = astray.max(others.map(|vessel| bench.animation.contents(vessel).volume / ML).sum());
            astray = astray.max(bench.animation.world().missed() / ML);
            bench.advance(1.0 / 15.0);
        }
        println!("{:?} to {:?}: {arrived:.3} of {ml:.3}, and {astray:.3} astray", layout[from].glass, layout[to].glass);
        prop_assert!((arrived - ml).abs() < 0.05 + 0.02 * ml && astray < 0.05 + 0.02 * ml);
        finish_trip(&mut bench);
        prop_assert!((bench.animation.contents(to).volume / ML - ml).abs() < 1e-9);

        let (reopened, notices) = opened(&query_of(&bench));
        prop_assert_eq!((reopened.document(), notices), (bench.document(), vec![]));
    }
}

#[test]
fn a_new_vessel_is_empty_picked_and_of_the_opening_size_unless_told() {
    let mut bench = Bench::default();
    act(
        &mut bench,
        "place",
        json!({"kind": "Beaker", "size": "250 mL", "x": "-6 cm", "z": -100}),
    );
    act(&mut bench, "place", json!({"kind": "tube"}));
    let readings = read(&bench);
    assert_eq!(readings["picked"], "tube-6");
    let [beaker, tube] = [9, 10].map(|index| {
        ["id", "kind", "size", "ml"].map(|name| readings["vessels"][index][name].clone())
    });
    assert_eq!(
        json!([beaker, tube]),
        json!([
            ["beaker-2", "beaker", 250.0, 0.0],
            ["tube-6", "tube", 14.0, 0.0]
        ])
    );
    assert_eq!(
        json!([column(&bench, "x")[9], column(&bench, "z")[9]]),
        json!([-60.0, -100.0])
    );
}

#[test]
fn vessels_that_find_their_own_places_stand_side_by_side_and_in_view() {
    let mut bench = Bench::default();
    for kind in ["beaker", "flask"] {
        act(&mut bench, "place", json!({"kind": kind, "size": 100}));
    }
    let setup = bench.document();
    // The opening bench runs from the cylinder's foot at -119 to the flask's side at 159.
    let [beaker, flask] = [9, 10].map(|index| setup.layout[index].place.x);
    assert!(
        !(-119.0 - 25.0..159.0 + 25.0).contains(&beaker)
            && !(-119.0 - 32.0..159.0 + 32.0).contains(&flask)
    );
    assert!((beaker - flask).abs() > 25.0 + 32.0);
    assert!(setup.camera.shows(&setup.layout));
}

#[test]
fn what_cannot_be_placed_or_moved_says_why_and_changes_nothing() {
    let mut bench = Bench::default();
    for (action, args, reason) in [
        (
            "place",
            json!({"kind": "retort"}),
            "not one of tube, cylinder",
        ),
        (
            "place",
            json!({"kind": "flask", "size": 75}),
            "sizes of 40, 50, 100, 250 mL, not 75",
        ),
        (
            "place",
            json!({"kind": "flask", "x": 11, "z": 80}),
            "from the middle of clean tube",
        ),
        ("move", json!({"x": 20}), "from the middle of tube 4"),
        ("move", json!({"z": 134}), "z from -161 to 126 mm"),
        ("move", json!({}), "x or z must be given"),
    ] {
        let refusal = try_act(&mut bench, action, args).unwrap_err();
        assert!(refusal.0.contains(reason), "{refusal}");
        assert_eq!(query_of(&bench), "");
    }
    for _ in 9..16 {
        act(&mut bench, "place", json!({"kind": "flask", "size": 250}));
    }
    let refusal = try_act(&mut bench, "place", json!({"kind": "tube"})).unwrap_err();
    assert!(refusal.0.contains("at most 16 vessels"));
}

#[test]
fn an_empty_bench_reads_reopens_and_refuses_what_needs_a_vessel() {
    let (mut bench, _) = opened("lab&tilt=20");
    act(&mut bench, "clear", json!({}));
    assert_eq!(
        json!([read(&bench)["picked"], read(&bench)["vessels"]]),
        json!([null, []])
    );
    for action in ["tap", "remove", "share", "empty", "markUnknown", "swirl"] {
        assert!(
            try_act(&mut bench, action, json!({}))
                .unwrap_err()
                .0
                .contains("bench is empty")
        );
    }
    assert_eq!(opened(&query_of(&bench)).0.document(), bench.document());
    // It has the id of an opening vessel, and none of its liquid.
    act(&mut bench, "place", json!({"kind": "beaker"}));
    let (mut reopened, _) = opened(&query_of(&bench));
    assert_eq!(column(&reopened, "ml"), json!([0.0]));
    act(&mut reopened, "fill", json!({"ml": 5}));
    assert_eq!(read(&reopened)["lab"]["vessel"]["given"], json!([]));
}

#[test]
fn the_others_keep_their_liquid_curves_and_questions_when_one_is_put_away() {
    let (mut bench, _) =
        opened("lesson=beers-law&flask=10 HCl:0.1&picked=flask&dispenser=NaOH:0.1");
    act(&mut bench, "dispense", json!({"ml": 1}));
    let before = read(&bench)["lab"].take();
    for vessel in ["tube-2", "clean-tube"] {
        act(&mut bench, "pick", json!({"vessel": vessel}));
        act(&mut bench, "remove", json!({}));
    }
    act(&mut bench, "pick", json!({"vessel": "flask"}));
    for bench in [&bench, &opened(&query_of(&bench)).0] {
        assert_eq!(
            column(bench, "ml"),
            json!([7.0, 7.0, 7.0, 7.0, 0.0, 0.0, 11.0])
        );
        for name in ["vessel", "curve", "unknowns"] {
            assert_eq!(read(bench)["lab"][name], before[name]);
        }
    }
}

#[test]
fn a_written_layout_is_read_in_any_order_and_mended_with_a_notice() {
    let (bench, notices) = opened("Beaker 2=100&layout=beaker_250_0_0, Beaker 2_100 mL_200_-20");
    assert_eq!(
        (column(&bench, "ml"), notices),
        (json!([0.0, 100.0]), vec![])
    );
    assert!(bench.document().camera.shows(&bench.document().layout));
    for (query, count, reason) in [
        (
            "layout=beaker_250_0_0,flask_100_5_0",
            2,
            "nearest free place",
        ),
        ("layout=beaker_250_0_0,beaker_50_200_0", 1, "twice"),
        ("layout=beaker_250_0_0,jug_1_2_3", 1, "is not one of"),
        ("layout=beaker", 9, "like beaker_250_0_-40"),
        ("flask-2=10", 9, "No such vessel"),
    ] {
        let (bench, notices) = opened(query);
        assert_eq!(bench.document().layout.len(), count, "{query}");
        assert!(notices.concat().contains(reason), "{query}: {notices:?}");
    }
}

#[test]
fn a_stored_layout_keeps_its_meaning() {
    let stored = "layout=flask_250_-80_-20,tube-2_14_30.5_15,beaker_40_120_0,beaker-2_40_120_60\
        &flask=200+CuSO4:0.2&picked=beaker&camera=0_17.19_300_10_35_0_35";
    let (bench, notices) = opened(stored);
    assert_eq!((query_of(&bench).as_str(), notices), (stored, vec![]));
    assert_eq!(column(&bench, "ml"), json!([200.0, 6.7, 31.7, 0.0]));
    assert_eq!(
        column(&bench, "capacityMl"),
        json!([275.0, 14.0, 45.0, 45.0])
    );
    assert_eq!(column(&bench, "x"), json!([-80.0, 30.5, 120.0, 120.0]));
}
