//! What a frame does again, and what it keeps from the last.

use crate::common::{act, mean_difference};
use crate::light_map::LightMap;
use crate::studio::{Studio, gpu, passes};
use glam::{DVec2, UVec2};
use meniscus::gpu::{Format, Gpu, Texture};
use meniscus::scenes::Scene;
use meniscus::scenes::bench::{Bench, camera::Camera, render::REFINEMENTS};
use meniscus::stage::{Picture, Stage};
use serde_json::json;

const SIZE: UVec2 = UVec2::new(240, 150);
const TABLE: [DVec2; 2] = [DVec2::new(-170.0, -100.0), DVec2::new(250.0, 130.0)];

/// The opening bench, drawn until it has its finer photons.
fn at_rest(gpu: &Gpu, bench: &Bench) -> Studio {
    let mut studio = Studio::new(gpu, "", &[]);
    studio.picture = bench.animation.picture().clone();
    studio.draw(gpu, [2]);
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
    studio.draw(&gpu, 1..=2);
    let fresh = LightMap::of(&gpu, &at_rest(&gpu, &bench));
    let after = LightMap::of(&gpu, &studio);
    assert_eq!(after.largest_difference(&fresh, TABLE), 0.0);
}

#[test]
fn pixels_that_a_pour_keeps_are_as_if_traced_again() {
    let mut gpu = gpu();
    let mut bench = Bench::default();
    let [mut keeping, mut moving, mut tracing] = [(); 3].map(|()| at_rest(&gpu, &bench));
    start_pour(&mut bench);
    let (mut frames, mut kept) = (0, 0);
    while !bench.animation.is_calm() {
        bench.advance(0.3);
        for _ in 0..2 {
            bench.advance(1.0 / 60.0);
            for studio in [&mut keeping, &mut moving, &mut tracing] {
                studio.picture = bench.animation.picture().clone();
            }
            let mut shown = None;
            let passes = passes(&mut gpu, |gpu| shown = Some(keeping.draw(gpu, [0])));
            // The frame after the camera stops is traced whole, so two studios take turns to move.
            moving.viewpoint.eye.x = 1e-5 * f64::from(1 + frames / 2 % 2) + keeping.viewpoint.eye.x;
            moving.draw(&gpu, [0]);
            let traced = tracing.draw(&gpu, [0]);
            std::mem::swap(&mut moving, &mut tracing);
            let differ = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|c| a[c].abs_diff(b[c]) > 8);
            let wrong = (shown
                .unwrap()
                .pixels
                .iter()
                .zip(&traced.pixels)
                .filter(differ))
            .count();
            assert!(
                wrong < traced.pixels.len() / 400,
                "{wrong} in frame {frames}"
            );
            frames += 1;
            kept += i32::from(passes.iter().filter(|&&pass| pass == "choose").count() == 2);
        }
    }
    assert!(3 * kept > frames, "{kept} of {frames} frames kept pixels");
}

/// The means of squares of pixels, in which an edge that only grows smoother does not show.
fn patches(picture: &Picture) -> Picture {
    const SIDE: u32 = 6;
    let size = picture.size / SIDE;
    let mean = |patch: u32| {
        let corner = SIDE * UVec2::new(patch % size.x, patch / size.x);
        [0, 1, 2, 3].map(|channel| {
            let pixels =
                (0..SIDE * SIDE).map(|at| picture.at(corner.x + at % SIDE, corner.y + at / SIDE));
            (pixels.map(|pixel| u32::from(pixel[channel])).sum::<u32>() / (SIDE * SIDE)) as u8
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
            patches(&Picture::of(&gpu, &target))
        })
        .collect();
    let steps: Vec<_> = (pictures.windows(2))
        .map(|pair| mean_difference(&pair[0], &pair[1]))
        .collect();
    println!("refinements change the picture by {steps:.2?} of 255");
    assert!(
        steps.iter().all(|&step| 0.0 < step && step < 2.0),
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
