use crate::support::*;
use meniscus::chemistry::Mixture;
use meniscus::scenes::bench::layout::Layout;

const VESSELS: usize = 9;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::json;

const SEEDS: u8 = 6;

/// In the vessels, in the air and on the table.
fn present(bench: &Bench) -> impl Iterator<Item = f64> + use<> {
    let world = bench.animation.world();
    let held: Mixture = (0..VESSELS)
        .map(|vessel| bench.animation.contents(vessel))
        .sum();
    let all = held + world.in_air() + world.on_table();
    all.moles.into_iter().chain([all.volume])
}

/// Something that neither adds liquid nor takes any away. Some are refused.
fn do_something(bench: &mut Bench, random: &mut impl FnMut() -> f64) {
    const ACTIONS: [&str; 11] = [
        "pick", "pick", "tilt", "tilt", "tap", "share", "pourInto", "pourInto", "holdOver",
        "swirl", "look",
    ];
    let action = ACTIONS[(random() * ACTIONS.len() as f64) as usize];
    let args = json!({
        "vessel": Layout::default()[(random() * VESSELS as f64) as usize].id.as_ref(),
        "ml": 8.0 * random().powi(2),
        "degrees": 270.0 * random() - 135.0,
        "yaw": 360.0 * random(),
    });
    _ = try_act(bench, action, args);
    if action == "holdOver" {
        act(bench, "tilt", json!({"degrees": 135.0 * random().sqrt()}));
    }
}

#[test]
fn in_every_frame_all_the_liquid_is_somewhere_and_no_glass_touches() {
    let (mut poured, mut spilled) = (false, false);
    for seed in 0..SEEDS {
        let mut rng = TestRng::from_seed(RngAlgorithm::XorShift, &[seed + 1; 16]);
        let mut random = || f64::from(rng.next_u32()) / 2f64.powi(32);
        let mut bench = Bench::default();
        let opening: Vec<_> = present(&bench).collect();
        for _ in 0..40 {
            do_something(&mut bench, &mut random);
            for _ in 0..(random().powi(2) * 50.0) as u32 {
                bench.advance(0.1);
                assert_clear(&bench);
                poured |= !bench.animation.picture().chains.is_empty();
                spilled |= !bench.animation.picture().puddles.is_empty();
                for (had, has) in opening.iter().zip(present(&bench)) {
                    assert!(
                        (has - had).abs() <= 1e-10 * had,
                        "seed {seed}: {has} of {had}"
                    );
                }
            }
        }
    }
    assert!(poured && spilled);
}
