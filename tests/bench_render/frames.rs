//! What a frame does again, and what it keeps from the last.

use crate::common::{act, mean_difference};
use crate::light_map::LightMap;
use crate::studio::{Studio, gpu, passes};
use glam::{DVec2, UVec2};
use meniscus::gpu::{Format, Gpu, Texture};
use meniscus::scenes::Scene;
use meniscus::scenes::bench::render::{FIRST_ROUND, REFINEMENTS};
use meniscus::scenes::bench::{Bench, camera::Camera};
use meniscus::stage::{Picture, Stage};
use serde_json::json;

const SIZE: UVec2 = UVec2::new(240, 150);
const TABLE: [DVec2; 2] = [DVec2::new(-170.0, -100.0), DVec2::new(250.0, 130.0)];

/// The opening bench, drawn until it has its finer photons.
fn at_rest(gpu: &Gpu, bench: &Bench) -> Studio {
    let mut studio = Studio::new(gpu, "", &[]);
    studio.picture = bench.animation.picture().clone();
    studio.draw(gpu, [FIRST_ROUND]);
    studio
}

/// Starts to pour from the cylinder into its neighbour.
fn start_pour(bench: &mut Bench) {
    act(bench, "pick", json!({ "vessel": "cylinder" }));
    act(bench, "pourInto", json!({ "vessel": "tube-1", "ml": 1.5 }));
}

#[test]
fn orbiting_traces_no_photons() {
    let mut gpu = gpu();
    let mut studio = at_rest(&gpu, &Bench::default());
    let mut camera = Camera::default();
    camera.turn(DVec2::new(40.0, 10.0));
    studio.viewpoint = camera.viewpoint(1.5);
    let orbit = passes(&mut gpu, |gpu| drop(studio.draw(gpu, 0..=REFINEMENTS)));
    studio.room.sunlight *= 0.5;
    let new_sun = passes(&mut gpu, |gpu| drop(studio.draw(gpu, [0])));
    for pass in ["photons", "splat", "gather"] {
        assert!(!orbit.contains(&pass) && new_sun.contains(&pass), "{pass}");
    }
}

#[test]
fn a_pour_leaves_distant_light_alone_and_no_trace_of_itself() {
    let gpu = gpu();
    let mut bench = Bench::default();
    let mut studio = at_rest(&gpu, &bench);
    let before = LightMap::of(&gpu, &studio);
    let behind_flask = [DVec2::new(160.0, -40.0), DVec2::new(220.0, 20.0)];
    let behind_cylinder = [DVec2::new(-100.0, -20.0), DVec2::new(-60.0, 20.0)];

    start_pour(&mut bench);
    while bench.animation.in_air() == 0.0 {
        bench.advance(0.02);
    }
    studio.picture = bench.animation.picture().clone();
    studio.draw(&gpu, [0]);
    let during = LightMap::of(&gpu, &studio);
    // Traced again, the flask would have had the coarser photons of a first frame.
    let mut first_frame = Studio::new(&gpu, "", &[]);
    first_frame.picture = bench.animation.picture().clone();
    first_frame.draw(&gpu, [0]);
    let retraced = LightMap::of(&gpu, &first_frame).largest_difference(&before, behind_flask);
    let kept = during.largest_difference(&before, behind_flask);
    assert!(kept < 0.2 * retraced, "{kept} against {retraced}");
    assert!(during.largest_difference(&before, behind_cylinder) > 0.3);

    while !bench.animation.is_calm() {
        bench.advance(1.0);
        studio.picture = bench.animation.picture().clone();
        studio.draw(&gpu, [0]);
    }
    studio.draw(&gpu, 1..=FIRST_ROUND);
    let fresh = LightMap::of(&gpu, &at_rest(&gpu, &bench));
    let after = LightMap::of(&gpu, &studio);
    assert_eq!(after.largest_difference(&fresh, TABLE), 0.0);
}

#[test]
fn a_touch_while_the_light_is_refined_leaves_no_trace() {
    let gpu = gpu();
    let mut bench = Bench::default();
    let mut studio = Studio::new(&gpu, "", &[]);
    studio.picture = bench.animation.picture().clone();
    studio.draw(&gpu, 0..FIRST_ROUND / 2);
    start_pour(&mut bench);
    bench.advance(0.5);
    studio.picture = bench.animation.picture().clone();
    // Once with a change, and once without.
    studio.draw(&gpu, 0..FIRST_ROUND / 2);
    studio.draw(&gpu, 0..=FIRST_ROUND);
    let fresh = LightMap::of(&gpu, &at_rest(&gpu, &bench));
    let after = LightMap::of(&gpu, &studio);
    assert_eq!(after.largest_difference(&fresh, TABLE), 0.0);
}

/// How many pixels differ by more than `steps` in some channel.
fn differing(a: &Picture, b: &Picture, steps: u8) -> usize {
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|c| a[c].abs_diff(b[c]) > steps);
    a.pixels.iter().zip(&b.pixels).filter(differ).count()
}

#[test]
fn pixels_that_a_pour_keeps_are_as_if_traced_again() {
    let gpu = gpu();
    let mut bench = Bench::default();
    let [mut keeping, mut tracing] = [(); 2].map(|()| at_rest(&gpu, &bench));
    start_pour(&mut bench);
    let (mut rounds, mut kept) = (0, 0);
    while !bench.animation.is_calm() {
        bench.advance(0.6);
        let [.., before, after] = [(); 4].map(|()| {
            bench.advance(1.0 / 60.0);
            // A camera that never quite stops keeps nothing.
            tracing.viewpoint.eye.x += 1e-5;
            [&mut keeping, &mut tracing].map(|studio| {
                studio.picture = bench.animation.picture().clone();
                studio.draw(&gpu, [0])
            })
        });
        // Kept samples were taken elsewhere in their pixels, which moves no patch this far.
        let wrong = differing(&patches(&after[0], 4), &patches(&after[1], 4), 40);
        assert_eq!(wrong, 0, "in round {rounds}");
        let [keeping, tracing] = [0, 1].map(|at| differing(&before[at], &after[at], 0));
        rounds += 1;
        kept += i32::from(4 * keeping < 3 * tracing);
    }
    assert!(3 * kept > rounds, "{kept} of {rounds} rounds kept pixels");
}

/// Draws a moving frame from each of `yaws`, and gives the last.
fn orbit(gpu: &Gpu, stage: &mut Stage, size: UVec2, yaws: &[f64]) -> Picture {
    let frames = yaws.iter().map(|yaw| {
        stage.act("look", json!({ "yaw": yaw })).unwrap();
        stage.picture(gpu, size, false)
    });
    frames.reduce(|_, last| last).unwrap()
}

#[test]
fn history_brings_a_moving_frame_nearer_to_the_finished_one() {
    let gpu = gpu();
    // One size has half a pair of pixels, and part of a cell, at its edges.
    for size in [SIZE, UVec2::new(197, 131)] {
        let open = || Stage::open("camera=0_17_150_0_45_15_35").unwrap();
        let mut stage = open();
        let yaws = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
        let moving = orbit(&gpu, &mut stage, size, &yaws);
        let alone = orbit(&gpu, &mut open(), size, &[7.0]);
        let finished = stage.picture(&gpu, size, true);
        let [with, without] = [moving, alone].map(|frame| differing(&frame, &finished, 48));
        println!("{with} pixels are far off with history, and {without} without");
        assert!(10 * with < 8 * without, "{with} against {without}");
    }
}

#[test]
fn the_finished_picture_owes_nothing_to_earlier_frames() {
    let gpu = gpu();
    let [first, second] = [&[20.0][..], &[-40.0, 18.0, 20.0]].map(|yaws| {
        let mut stage = Stage::open("scene=bench").unwrap();
        orbit(&gpu, &mut stage, SIZE, yaws);
        stage.picture(&gpu, SIZE, true)
    });
    assert!(first == second);
}

#[test]
fn a_vessel_that_is_put_away_leaves_no_ghost() {
    let gpu = gpu();
    // The orange tube stands before the clean one.
    let open = || Stage::open("picked=tube-4&camera=167_10_170_11_40_62_35").unwrap();
    let orange = |picture: Picture| {
        let is_orange = |[r, _, b, _]: &&[u8; 4]| r.saturating_sub(*b) > 110;
        picture.pixels.iter().filter(is_orange).count()
    };
    let [mut stage, mut without] = [open(), open()];
    let before = orange(orbit(&gpu, &mut stage, SIZE, &[167.0; 6]));
    let [after, never] = [&mut stage, &mut without].map(|stage| {
        stage.act("remove", json!(null)).unwrap();
        orange(stage.picture(&gpu, SIZE, false))
    });
    println!("{before} orange pixels, then {after}, and {never} if it was never there");
    assert!(before > never + 500 && after <= never + 20);
}

/// The means of squares of pixels, in which an edge that only grows smoother does not show.
fn patches(picture: &Picture, side: u32) -> Picture {
    let size = picture.size / side;
    let mean = |patch: u32| {
        let corner = side * UVec2::new(patch % size.x, patch / size.x);
        [0, 1, 2, 3].map(|channel| {
            let pixels =
                (0..side * side).map(|at| picture.at(corner.x + at % side, corner.y + at / side));
            (pixels.map(|pixel| u32::from(pixel[channel])).sum::<u32>() / (side * side)) as u8
        })
    };
    Picture {
        size,
        pixels: (0..size.element_product()).map(mean).collect(),
    }
}

#[test]
fn refining_has_no_visible_jump() {
    let gpu = gpu();
    let mut stage = Stage::open("scene=bench").unwrap();
    let target = Texture::target(&gpu, "picture", SIZE, Format::Rgba8Unorm);
    let pictures: Vec<_> = (0..=REFINEMENTS)
        .map(|refinement| {
            stage.draw_still(&gpu, &target, refinement);
            patches(&Picture::of(&gpu, &target), 6)
        })
        .collect();
    let steps: Vec<_> = (pictures.windows(2))
        .map(|pair| mean_difference(&pair[0], &pair[1]))
        .collect();
    println!("refinements change the picture by {steps:.2?} of 255");
    assert!(
        steps.iter().all(|&step| step < 2.0) && steps.iter().sum::<f64>() > 1.0,
        "{steps:.2?}"
    );
}

#[test]
fn a_stream_leaves_no_hole_in_what_the_table_mirrors() {
    let gpu = gpu();
    let mut stage = Stage::open("scene=bench&picked=tube-2").unwrap();
    stage.act("share", json!(null)).unwrap();
    stage.advance(0.1);
    let look = json!({ "target": [11, 0, 62], "distance": 90 });
    stage.act("look", look).unwrap();
    stage.advance(2.6);
    for _ in 0..3 {
        stage.advance(0.15);
        assert!(stage.readings()["inAirMl"].as_f64() > Some(0.0));
        let picture = stage.picture(&gpu, SIZE, false);
        // Beneath the tube's holder there is only the pale table, which no shadow makes this dark.
        let table = &picture.pixels[(SIZE.x * SIZE.y * 3 / 5) as usize..];
        assert!(table.iter().all(|pixel| pixel[2] > 30));
    }
}

#[test]
fn the_picture_holds_without_float_targets() {
    let mut gpu = gpu();
    let had_floats = gpu.float_targets;
    let [without, with] = [false, had_floats].map(|float_targets| {
        gpu.float_targets = float_targets;
        let mut stage = Stage::open("scene=bench").unwrap();
        [false, true].map(|refined| stage.picture(&gpu, SIZE, refined))
    });
    for (without, with) in without.iter().zip(&with) {
        let difference = mean_difference(without, with);
        println!("without floats the picture differs by {difference:.2} of 255");
        assert!(difference < 2.0, "{difference}");
    }
}
