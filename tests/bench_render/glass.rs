//! What the camera's rays make of glass and water.

use crate::studio::{CLEAN_TUBE, SIZE, Studio, gpu, water};
use glam::{DQuat, DVec3};
use meniscus::chemistry::opening;
use meniscus::liquid::{ML, MM};
use meniscus::scenes::bench::render::REFINEMENTS;
use meniscus::scenes::bench::{Bench, layout::Layout};
use meniscus::stage::Picture;
use serde_json::json;

/// A grey that the sky's 8-bit map holds exactly: 16 x (112 / 255)⁴.
const SKY: f32 = 0.59544;

/// Undoes sRGB, and Khronos PBR Neutral for a grey between 0.08 and 0.8.
fn radiance(pixel: [u8; 4]) -> f64 {
    ((f64::from(pixel[1]) / 255.0 + 0.055) / 1.055).powf(2.4) + 0.04
}

/// The mean radiance of a square of pixels, as a share of the sky's.
fn brightness(picture: &Picture, left: u32, top: u32, side: u32) -> f64 {
    let pixels = (0..side * side).map(|index| picture.at(left + index % side, top + index / side));
    pixels.map(radiance).sum::<f64>() / f64::from(side * side) / f64::from(SKY)
}

/// How far from the sky's brightness the worst square of `side` pixels is.
fn worst_square(picture: &Picture, side: u32) -> f64 {
    let squares = (0..=SIZE.x - side).flat_map(|x| (0..=SIZE.y - side).map(move |y| (x, y)));
    squares
        .map(|(x, y)| (brightness(picture, x, y, side) - 1.0).abs())
        .fold(0.0, f64::max)
}

#[test]
fn clear_glass_and_water_vanish_in_a_uniform_room() {
    let gpu = gpu();
    let mut worst = Vec::new();
    for (vessel, ml) in [(CLEAN_TUBE, 8.0), (CLEAN_TUBE, 0.0), (7, 30.0), (8, 30.0)] {
        let mut studio = Studio::new(&gpu, "", &[(vessel, water(ml))]).under_sky(SKY, SKY, SKY);
        // Far from the dark holders.
        let place = DVec3::new(0.0, 2000.0, 0.0);
        studio.hold(vessel, place, DQuat::IDENTITY);
        let middle = place + DVec3::Y * 40.0;
        studio.look(middle + DVec3::new(0.0, 60.0, 200.0), middle, 160.0);
        for refinements in [0..=0, 1..=REFINEMENTS] {
            let picture = studio.draw(&gpu, refinements);
            worst.push(worst_square(&picture, 2));
        }
    }
    println!("furnace {worst:.4?}");
    assert!(worst.iter().all(|&error| error < 0.02), "{worst:.4?}");
}

#[test]
fn one_pass_through_the_middle_of_a_tube_loses_what_fresnel_says() {
    let gpu = gpu();
    // 0.96² x (1 - 0.00348)² with water, and 0.96⁴ without.
    for (ml, expected) in [(14.0, 0.9152), (0.0, 0.8493)] {
        let mut studio = Studio::new(&gpu, "", &[(CLEAN_TUBE, water(ml))]).under_sky(0.0, 0.0, SKY);
        // It lies over the bright half of the sky, and mirrors the black half.
        let place = DVec3::new(1000.0, 2000.0, 0.0);
        studio.hold(
            CLEAN_TUBE,
            place,
            DQuat::from_rotation_x(90f64.to_radians()),
        );
        let middle = place + DVec3::Z * 40.0;
        studio.look(middle + DVec3::Y * 200.0, middle, 3.0);
        let picture = studio.draw(&gpu, [0]);
        let passed = brightness(&picture, SIZE.x / 2 - 8, SIZE.y / 2 - 8, 16);
        println!("{ml} mL passes {passed:.4}");
        assert!((passed / expected - 1.0).abs() < 0.01, "{ml} mL: {passed}");
    }
}

#[test]
fn a_tube_behind_a_full_one_shows_through_it_flipped() {
    let gpu = gpu();
    let orange = opening::TUBES[3].scaled_to(10.0 * ML);
    let contents = [(3, orange), (CLEAN_TUBE, water(10.0))];
    let mut studio = Studio::new(&gpu, "", &contents).under_sky(SKY, SKY, SKY);
    // Two pixels to a millimetre at the clean tube. The orange one is behind it, to the right.
    let middle = DVec3::new(11.0, 35.0, 62.0);
    studio.look(middle + DVec3::Z * 200.0, middle, 48.0);
    let picture = studio.draw(&gpu, [0]);
    let orange_between = |from_mm: i32, to_mm: i32| {
        let columns = (2 * from_mm..2 * to_mm).map(|x| (SIZE.x / 2).saturating_add_signed(x));
        let pixels = columns.map(|x| picture.at(x, SIZE.y / 2));
        pixels.filter(|[red, _, blue, _]| red / 2 > *blue).count()
    };
    assert!(orange_between(8, 24) > 8, "beside it, on the right");
    assert!(orange_between(-8, 0) > 4, "through it, on the left");
    assert_eq!(orange_between(0, 7) + orange_between(-24, -9), 0);
}

#[test]
fn a_flask_tipped_past_level_has_no_liquid_in_its_neck() {
    let gpu = gpu();
    let mut bench = Bench::default();
    for (action, args) in [
        ("pick", json!({ "vessel": "flask" })),
        ("empty", json!(null)),
        (
            "add",
            json!({ "reagent": "K2Cr2O7", "molarity": 0.1, "ml": 3 }),
        ),
        ("tilt", json!({ "degrees": 103 })),
    ] {
        crate::common::act(&mut bench, action, args);
    }
    bench.animation.advance(6.0);
    let mut studio = Studio::new(&gpu, "", &[]).under_sky(SKY, SKY, SKY);
    studio.picture.vessels[8] = bench.animation.picture().vessels[8].clone();
    let pose = studio.picture.vessels[8].pose;
    let mut has_orange = |along_axis: f64, width: f64| {
        let middle = pose.position / MM + pose.rotation * DVec3::Y * along_axis;
        studio.look(middle + DVec3::Z * 60.0, middle, width);
        let picture = studio.draw(&gpu, [0]);
        (picture.pixels.iter()).any(|[red, _, blue, _]| red / 2 > *blue)
    };
    let rim = Layout::default()[8].glass.inner.rim().y / MM;
    assert!(has_orange(10.0, 80.0), "in its body");
    assert!(!has_orange(rim - 3.0, 24.0), "in its neck");
}

#[test]
fn looking_along_the_row_of_tubes_shows_no_holes() {
    let gpu = gpu();
    let mut worst = Vec::new();
    for ml in [14.0, 0.0] {
        let row: Vec<_> = (0..5).map(|tube| (tube, water(ml))).collect();
        let mut studio = Studio::new(&gpu, "", &row).under_sky(SKY, SKY, SKY);
        for aside in [0.0, 9.0] {
            let middle = DVec3::new(-44.0, 50.0, 15.0);
            studio.look(middle + DVec3::new(-200.0, 0.0, aside), middle, 24.0);
            for refinements in [0..=0, 1..=REFINEMENTS] {
                let picture = studio.draw(&gpu, refinements);
                worst.push(worst_square(&picture, 2));
            }
        }
    }
    println!("row {worst:.4?}");
    // Where the tracer gives a ray up, it leaves a hole that is far darker than this.
    assert!(worst.iter().all(|&error| error < 0.05), "{worst:.4?}");
}
