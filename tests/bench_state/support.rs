pub use crate::common::{act, read, try_act};
pub use meniscus::scenes::{Document, Editable, Scene, bench::Bench};

use glam::{DVec3, Vec3Swizzles};
use meniscus::link;
use meniscus::liquid::{ML, MM};
use meniscus::scenes::bench::{glassware::WALL, layout::Layout};
use serde_json::{Value, json};

pub fn index(id: &str) -> usize {
    Layout::default().index_of(id).unwrap()
}

pub fn query_of(bench: &Bench) -> String {
    link::encode(&bench.document().parameters())
}

pub fn look_from(bench: &mut Bench, yaw_radians: f64) {
    act(bench, "look", json!({"yaw": yaw_radians.to_degrees()}));
}

/// The bench that a link's query gives, with no notice.
pub fn opened(query: &str) -> Bench {
    let (mut bench, mut notices) = (Bench::default(), Vec::new());
    bench.show(bench.document().with(&link::decode(query), &mut notices));
    assert_eq!(notices, [""; 0]);
    bench
}

/// The readings of one vessel, on any bench.
pub fn vessel(bench: &Bench, id: &str) -> Value {
    read(bench)["vessels"][bench.document().layout.index_of(id).unwrap()].take()
}

pub fn with_picked(id: &str) -> Bench {
    let mut bench = Bench::default();
    act(&mut bench, "pick", json!({"vessel": id}));
    bench
}

pub fn ml(bench: &Bench, id: &str) -> f64 {
    bench.animation.contents(index(id)).volume / ML
}

pub fn reading(bench: &Bench, id: &str, name: &str) -> Value {
    read(bench)["vessels"][index(id)][name].clone()
}

/// Runs at 30 Hz until `done`, which sees every frame.
#[track_caller]
pub fn run_until(bench: &mut Bench, mut done: impl FnMut(&Bench) -> bool) {
    for _ in 0..30 * 60 {
        if done(bench) {
            return;
        }
        bench.advance(1.0 / 30.0);
    }
    panic!("not done within a minute");
}

#[track_caller]
pub fn settle(bench: &mut Bench) {
    run_until(bench, Bench::is_still);
}

/// Runs until the vessel is back in its place, checking on the way that it touches nothing.
#[track_caller]
pub fn finish_trip(bench: &mut Bench) {
    bench.advance(0.05);
    run_until(bench, |bench| {
        assert_clear(bench);
        bench.animation.held().is_none() && bench.animation.in_air() == 0.0
    });
}

/// The least gap from the held vessel's outside to the table and to any other vessel's solid.
pub fn gaps(bench: &Bench) -> [f64; 2] {
    let mut least = [f64::MAX; 2];
    let Some(held) = bench.animation.held() else {
        return least;
    };
    let pose = bench.animation.picture().vessels[held].pose;
    let vessels = &bench.animation.picture().vessels;
    for ring in vessels[held].glass.outer.points(2.0 * MM) {
        for turn in 0..20 {
            let (sin, cos) = (f64::from(turn) * 18f64.to_radians()).sin_cos();
            let point = pose.to_world(DVec3::new(ring.x * cos, ring.y, ring.x * sin));
            least[0] = least[0].min(point.y);
            for (_, other) in vessels
                .iter()
                .enumerate()
                .filter(|&(index, _)| index != held)
            {
                let local = point - other.home;
                if local.y < -MM {
                    continue;
                }
                let aside = local.xz().length()
                    - other
                        .glass
                        .outer
                        .radius_at(local.y.max(other.glass.outer.floor()));
                least[1] = least[1].min(aside.max(local.y - other.glass.outer.rim().y - WALL));
            }
        }
    }
    least
}

#[track_caller]
pub fn assert_clear(bench: &Bench) {
    let away = bench
        .animation
        .picture()
        .vessels
        .iter()
        .filter(|vessel| vessel.is_held());
    assert!(away.count() <= 1, "two vessels are away from their places");
    let [table, glass] = gaps(bench);
    assert!(
        table > 0.0 && glass > 0.0,
        "vessel {:?} is {table} over the table, {glass} from glass",
        bench.animation.held()
    );
}
