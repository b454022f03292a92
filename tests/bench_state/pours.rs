use crate::support::*;
use meniscus::chemistry::Reagent;
use meniscus::liquid::ML;
use meniscus::scenes::Setting;
use meniscus::scenes::bench::layout::Layout;
use meniscus::stage::Stage;
use serde_json::json;

#[test]
fn sharing_pours_half_and_spills_nothing_from_any_vessel_in_any_view() {
    for (turn, glass) in Layout::default()
        .iter()
        .filter(|glass| &*glass.id != "clean-tube")
        .enumerate()
    {
        let mut bench = with_picked(&glass.id);
        let total = ml(&bench, &glass.id);
        look_from(&mut bench, 0.9 * turn as f64);
        act(&mut bench, "share", json!(null));
        finish_trip(&mut bench);
        let (kept, given) = (ml(&bench, &glass.id), ml(&bench, "clean-tube"));
        assert!((kept + given - total).abs() < 1e-9, "{} spilled", glass.id);
        let [message] = &bench.take_messages()[..] else {
            panic!("one message")
        };
        if total / 2.0 <= 14.0 {
            assert!(
                (kept - given).abs() < 1e-12,
                "{}: {kept} and {given}",
                glass.id
            );
        } else {
            assert!((given - 14.0).abs() < 1e-12, "{}: {given}", glass.id);
        }
        assert_eq!(message.contains("stopped short"), total > 28.0, "{message}");
    }
}

#[test]
fn pouring_delivers_the_volume_asked_for() {
    for (source, held, target, asked) in [
        ("tube-1", 14.0, "cylinder", 0.05),
        ("tube-2", 6.7, "tube-3", 6.7),
        ("tube-5", 0.5, "flask", 0.2),
        ("cylinder", 6.4, "beaker", 1.0),
        ("beaker", 45.0, "cylinder", 2.5),
        ("beaker", 22.0, "tube-4", 0.05),
        ("beaker", 10.0, "flask", 10.0),
        ("flask", 45.0, "tube-1", 0.1),
        ("flask", 20.0, "beaker", 20.0),
    ] {
        let mut bench = with_picked(target);
        act(&mut bench, "empty", json!(null));
        act(&mut bench, "pick", json!({"vessel": source}));
        act(&mut bench, "fill", json!({"ml": held}));
        act(
            &mut bench,
            "pourInto",
            json!({"vessel": target, "ml": asked}),
        );
        // The stream itself brings it, but for a drop that the hand may leave behind.
        let mut landed = 0.0;
        run_until(&mut bench, |bench| {
            let is_playing = bench.animation.is_playing();
            if is_playing {
                landed = ml(bench, target) + bench.animation.in_air() / ML;
            }
            !is_playing
        });
        assert!(
            (asked - 0.06..asked + 1e-9).contains(&landed),
            "{source}: {landed} of {asked}"
        );
        finish_trip(&mut bench);
        let given = ml(&bench, target);
        assert!(
            (given - asked).abs() < 1e-12,
            "{source} gave {target} {given} of {asked}"
        );
        assert!(
            (given + ml(&bench, source) - held).abs() < 1e-9,
            "{source} spilled"
        );
    }
}

#[test]
fn the_outcome_is_the_same_at_any_frame_rate() {
    let outcome = |hz: u32| {
        let mut bench = with_picked("tube-2");
        act(&mut bench, "share", json!(null));
        (0..3 * hz).for_each(|_| bench.advance(1.0 / f64::from(hz)));
        assert!(bench.animation.in_air() > 0.0);
        let midway = read(&bench);
        (0..7 * hz).for_each(|_| bench.advance(1.0 / f64::from(hz)));
        (midway, read(&bench))
    };
    assert_eq!(outcome(30), outcome(60));
    assert_eq!(outcome(144), outcome(60));
}

#[test]
fn the_stream_is_one_thread_from_the_lip_into_the_mouth_and_stays_in_view() {
    let mut bench = with_picked("tube-2");
    act(&mut bench, "share", json!(null));
    run_until(&mut bench, |bench| ml(bench, "clean-tube") > 0.5);
    let (home, focus) = (
        Layout::default()[index("clean-tube")].home(),
        bench.animation.focus().unwrap(),
    );
    let [stream, ..] = &bench.animation.picture().chains[..] else {
        panic!("a stream")
    };
    let lip = stream.nodes[0].point - home;
    assert!(
        stream.on_glass.is_none() && (0.091..0.103).contains(&lip.y) && lip.x.hypot(lip.z) < 0.0075,
        "{lip}"
    );
    assert!(stream.nodes.last().unwrap().point.y < 0.08);
    assert!(
        stream
            .nodes
            .iter()
            .all(
                |node| (node.point - focus.centre).with_y(0.0).length() < focus.radius
                    && (node.point.y - focus.centre.y).abs() < focus.half_height
            )
    );
    let axis = bench.animation.picture().vessels[index("tube-2")]
        .pose
        .rotation
        * glam::DVec3::Y;
    assert!(axis.x.abs() > 0.9, "it tips across the picture");
}

#[test]
fn what_lands_brings_its_solutes_and_spreads_from_where_it_landed() {
    let mut bench = with_picked("tube-2");
    act(&mut bench, "pourInto", json!({"vessel": "tube-1", "ml": 2}));
    run_until(&mut bench, |bench| ml(bench, "tube-1") > 5.9);
    let plume = bench.animation.picture().vessels[0].plume.clone().unwrap();
    assert!(plume.radius < 0.01 && plume.centre.y > 0.028);
    assert_eq!(plume.outside.color_name(), "colourless");
    assert!(plume.inside.color_name().contains("blue"));
    settle(&mut bench);
    assert!(bench.animation.picture().vessels[0].plume.is_none());
    let (mixed, given) = (bench.animation.contents(0), ml(&bench, "tube-1") - 5.8);
    assert!((mixed.molarity(Reagent::called("CuSO4")) - 0.5 * given / (5.8 + given)).abs() < 1e-12);
}

#[test]
fn pouring_by_hand_goes_past_the_lip_and_ends_upright() {
    let mut bench = with_picked("tube-4");
    act(&mut bench, "holdOver", json!({"vessel": "beaker"}));
    settle(&mut bench);
    assert_eq!(ml(&bench, "tube-4"), 5.8);
    // Held still, the pour dwindles to drips, which also go in.
    act(&mut bench, "tilt", json!({"degrees": 86}));
    settle(&mut bench);
    assert!(
        (1.0..5.0).contains(&ml(&bench, "tube-4")) && bench.animation.world().puddles.is_empty()
    );
    act(&mut bench, "tilt", json!({"degrees": 110}));
    settle(&mut bench);
    assert!(ml(&bench, "beaker") > 37.45, "{}", read(&bench));
    act(&mut bench, "tilt", json!({"degrees": 0}));
    finish_trip(&mut bench);
}

#[test]
fn no_command_at_any_moment_of_a_pour_cuts_it_short() {
    let mut pouring = with_picked("tube-2");
    act(&mut pouring, "share", json!(null));
    let commands = [
        ("pick", json!({"vessel": "flask"})),
        ("tilt", json!({"degrees": 20})),
        ("pourInto", json!({"vessel": "flask", "ml": 1})),
        ("dispense", json!({"ml": 1})),
        ("tap", json!(null)),
    ];
    for (action, args) in commands.iter().cycle().take(11) {
        pouring.advance(0.45);
        let mut bench: Bench = pouring.clone();
        act(&mut bench, action, args.clone());
        let mut last = ml(&bench, "clean-tube");
        run_until(&mut bench, |bench| {
            assert_clear(bench);
            let rise = ml(bench, "clean-tube") - last;
            assert!(
                rise < 0.5 && bench.animation.picture().puddles.is_empty(),
                "{action}"
            );
            last += rise;
            bench.is_still()
        });
        assert_eq!(reading(&bench, "clean-tube", "ml"), 3.35, "{action}");
    }
}

#[test]
fn sharing_from_a_brimful_vessel_spills_nothing() {
    for (id, source) in [
        ("beaker", "flask"),
        ("tube-1", "beaker"),
        ("cylinder", "tube-1"),
    ] {
        let mut bench = with_picked(source);
        act(&mut bench, "holdOver", json!({"vessel": id}));
        act(&mut bench, "tilt", json!({"degrees": 135}));
        act(&mut bench, "wipe", json!(null));
        act(&mut bench, "pick", json!({"vessel": id}));
        let total = ml(&bench, id);
        assert!(total > Layout::default()[index(id)].glass.size.capacity_ml);
        act(&mut bench, "share", json!(null));
        run_until(&mut bench, |bench| {
            assert!(bench.animation.picture().puddles.is_empty(), "{id}");
            bench.is_still()
        });
        assert!(
            (ml(&bench, id) + ml(&bench, "clean-tube") - total).abs() < 1e-9,
            "{id}"
        );
    }
}

#[test]
fn while_paused_a_share_is_done_at_once_and_says_so() {
    let mut bench = with_picked("tube-2");
    bench.configure(
        Stage::open("paused").unwrap().options(),
        &Setting::default(),
    );
    act(&mut bench, "share", json!(null));
    assert_eq!(reading(&bench, "clean-tube", "ml"), 3.35);
    assert_eq!(bench.take_messages(), ["clean tube: 3.35 mL, blue."]);
}

#[test]
fn a_flask_emptied_over_a_tube_overflows_onto_the_table() {
    let mut bench = with_picked("flask");
    let total = ml(&bench, "flask") + ml(&bench, "tube-5");
    act(&mut bench, "holdOver", json!({"vessel": "tube-5"}));
    act(&mut bench, "tilt", json!({"degrees": 135}));
    while !bench.is_still() {
        bench.advance(0.05);
        // It is drawn with a surface however full it is, and no rivulet swells into a ball.
        let picture = bench.animation.picture();
        assert!(picture.vessels[4].surface.as_ref().unwrap().half_extents.x > 0.007);
        let rivulets = picture
            .chains
            .iter()
            .filter(|chain| chain.on_glass.is_some());
        for rivulet in rivulets {
            assert!(
                rivulet.nodes[1..rivulet.nodes.len() - 1]
                    .iter()
                    .all(|node| node.radius < 0.003)
            );
        }
    }
    // A tube of 14 mL has a millilitre or so of headroom, and water heaps 4 mm over its mouth.
    let kept = ml(&bench, "tube-5");
    assert!((14.0..17.0).contains(&kept), "{kept} mL");
    let spilt = bench.animation.world().on_table().volume / ML;
    assert!((kept + spilt + ml(&bench, "flask") - total).abs() < 1e-6);
    assert!(!bench.animation.picture().puddles.is_empty());
    act(&mut bench, "wipe", json!(null));
    assert!(bench.animation.picture().puddles.is_empty() && read(&bench)["onBenchMl"] == 0.0);
}
