//! Every size of every kind of glassware.

use crate::support::*;
use meniscus::liquid::{ML, MM};
use meniscus::scenes::bench::glassware::{Glass, shelf};
use serde_json::json;
use std::f64::consts::PI;

/// By thin discs, up to a level surface.
fn ml_below(glass: &Glass, height: f64) -> f64 {
    let step = height / 4000.0;
    let disc = |index: i32| {
        PI * glass
            .inner
            .radius_at((f64::from(index) + 0.5) * step)
            .powi(2)
            * step
    };
    (0..4000).map(disc).sum::<f64>() / ML
}

#[test]
fn each_holds_its_capacity_well_under_its_rim() {
    for glass in shelf() {
        let room = ml_below(glass, glass.inner.rim().y - 3.0 * MM);
        assert!(
            glass.size.ml <= glass.size.capacity_ml && glass.size.capacity_ml < room,
            "{glass:?} has room for {room}"
        );
        assert!(glass.bound.y <= 700.0 * MM, "{glass:?}");
    }
}

#[test]
fn each_pours_all_that_it_holds_into_the_largest_beaker_within_half_a_minute() {
    for glass in shelf().iter().filter(|glass| !glass.is_burette()) {
        let mut bench = Bench::default();
        act(&mut bench, "clear", json!({}));
        act(&mut bench, "place", json!({"kind": "beaker", "size": 250}));
        act(
            &mut bench,
            "place",
            json!({"kind": glass.kind.id, "size": glass.size.ml}),
        );
        act(&mut bench, "fill", json!({"ml": glass.size.ml}));
        let target = read(&bench)["vessels"][0]["id"].take();
        act(
            &mut bench,
            "pourInto",
            json!({"vessel": target, "ml": glass.size.ml}),
        );
        let (mut seconds, mut left) = (0.0, 0.0);
        while bench.animation.is_playing() {
            assert_clear(&bench);
            left = bench.animation.contents(1).volume / ML;
            bench.advance(0.1);
            seconds += 0.1;
        }
        println!("{glass:?}: {seconds:.1} s, and {left:.3} mL left");
        assert!(seconds < 30.0 && left < 0.03 * glass.size.ml, "{glass:?}");
    }
}
