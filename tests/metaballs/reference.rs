//! The picture against a brute-force render of the same field.

use crate::{common, stage_at};
use glam::UVec2;
use meniscus::gpu::{Format, Frame, Gpu, Load, Program, Shader, Texture};
use meniscus::scenes::metaballs::{Metaballs, SHADER};
use meniscus::scenes::{RendererSlot, Scene, Setting};
use meniscus::stage::Picture;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::json;

pub const SIZE: UVec2 = UVec2::new(384, 216);
const SAMPLES_ACROSS: u32 = 4;

pub fn scene_at(query: &str, seconds: f64) -> Metaballs {
    let mut scene = Metaballs::default();
    scene.configure(stage_at(query, seconds).options(), &Setting::default());
    common::act(&mut scene, "seek", json!({ "seconds": seconds }));
    scene
}

/// The frame that `renderer` last drew, by another `entry` point.
pub fn brute_force(gpu: &Gpu, renderer: &mut RendererSlot, entry: &'static str) -> Picture {
    let parts = [
        SHADER.source,
        include_str!("brute_force.wgsl"),
        include_str!("glass.wgsl"),
    ];
    let shader = Shader {
        name: "brute force",
        source: parts.concat().leak(),
        overrides: &[("brute_force_glass", "GLASS")],
    };
    let program = Program {
        constants: if entry == "brute_force" {
            &[]
        } else {
            &[("GLASS", 1.0)]
        },
        ..Program::new(shader, entry)
    };
    let inputs = Metaballs::inputs(gpu, renderer);
    let target = Texture::target(gpu, "samples", SIZE * SAMPLES_ACROSS, Format::Rgba8Unorm);
    let mut frame = Frame::new(gpu, &target, 0);
    (frame.pass("brute force", &target, Load::ZERO)).fill(&program, &inputs);
    frame.submit();

    let samples = Picture::of(gpu, &target);
    let count = SAMPLES_ACROSS * SAMPLES_ACROSS;
    let mean = |pixel: u32| {
        let corner = UVec2::new(pixel % SIZE.x, pixel / SIZE.x) * SAMPLES_ACROSS;
        let sample = |i| samples.at(corner.x + i % SAMPLES_ACROSS, corner.y + i / SAMPLES_ACROSS);
        [0, 1, 2, 3]
            .map(|c| ((0..count).map(|i| u32::from(sample(i)[c])).sum::<u32>() / count) as u8)
    };
    Picture {
        size: SIZE,
        pixels: (0..SIZE.element_product()).map(mean).collect(),
    }
}

/// Seeded options and times. A third of the values are at an end of their range.
fn cases(count: usize) -> Vec<(String, f64)> {
    let within = |low: f64, high: f64| prop_oneof![1 => Just(low), 1 => Just(high), 4 => low..high];
    let shape = (
        within(1.0, 32.0),
        within(0.1, 1.2),
        within(0.0, 1.5),
        within(0.0, 1.6),
    );
    let rest = (
        within(0.0, 2.0),
        within(0.0, 9999.0),
        within(8.0, 120.0),
        0.0..120.0,
    );
    let mut runner = TestRunner::deterministic();
    let mut draw = || (&shape, &rest).new_tree(&mut runner).unwrap().current();
    (0..count)
        .map(|_| {
            let ((count, radius, blend, orbit), (shine, seed, period, seconds)) = draw();
            let shape =
                format!("count={count:.0}&radius={radius:.2}&blend={blend:.2}&orbit={orbit:.2}");
            (
                format!("{shape}&shine={shine:.2}&seed={seed:.0}&period={period:.0}"),
                seconds,
            )
        })
        .collect()
}

#[test]
fn matches_brute_force_and_has_no_holes_at_any_detail() {
    let gpu = common::gpu();
    let chosen = [
        ("", 14.0),
        ("", 22.0),
        // Rays that skim one blob and then enter the next.
        (
            "count=6&radius=0.84&blend=0.31&orbit=1.6&seed=339&period=85",
            25.645,
        ),
        (
            "count=1&radius=0.1&blend=0&orbit=0&shine=0&seed=0&period=8&zoom=4",
            1.0,
        ),
        (
            "count=32&radius=1.2&blend=1.5&orbit=1.6&shine=2&seed=9999&period=120&zoom=0.25",
            9.0,
        ),
        (
            "count=32&radius=0.1&blend=0&orbit=1.6&offset-x=1&offset-y=-1",
            5.0,
        ),
        (
            "count=32&radius=0.1&blend=1.5&orbit=1.6&offset-x=-1&offset-y=1",
            5.0,
        ),
    ];
    let chosen = chosen.map(|(query, seconds)| (query.to_owned(), seconds));
    let mut faults = Vec::new();
    for (query, seconds) in chosen.into_iter().chain(cases(12)) {
        let query = format!("{query}&background=transparent");
        let (target, mut renderer) = (Texture::picture(&gpu, SIZE), RendererSlot::default());
        let mut frame = Frame::new(&gpu, &target, 0);
        scene_at(&query, seconds).draw(&mut frame, &mut renderer);
        frame.submit();
        let expected = brute_force(&gpu, &mut renderer, "brute_force");
        for detail in [8, 32, 96] {
            let mut stage = stage_at(&format!("{query}&detail={detail}"), seconds);
            let drawn = stage.picture(&gpu, SIZE, false);
            let pairs = || drawn.pixels.iter().zip(&expected.pixels);
            let wrong = pairs()
                .filter(|(a, b)| (0..4).any(|c| a[c].abs_diff(b[c]) > 32))
                .count();
            let holes = pairs().filter(|(a, b)| b[3] == 255 && a[3] < 128).count();
            let percent = 100.0 * wrong as f64 / drawn.pixels.len() as f64;
            let mean = common::mean_difference(&drawn, &expected);
            let result = format!(
                "{query} at {seconds:.1} s, detail {detail}: {percent:.3}% differ, by {mean:.3} in the mean, {holes} holes"
            );
            println!("{result}");
            if holes > 0 || (detail >= 32 && percent >= 0.1) {
                faults.push(result);
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A ray that fails is rare, so this looks at many more frames than brute force could.
#[test]
fn no_pixel_drops_out_anywhere_round_the_loop() {
    let gpu = common::gpu();
    let shapes = [
        "zoom=1.4",
        "count=6&radius=0.84&blend=0.31&orbit=1.6",
        "count=20&radius=0.3&blend=0.1",
        "count=12&radius=0.2&blend=1.2&orbit=1.5",
    ];
    let mut faults = Vec::new();
    for shape in shapes {
        let mut stages = [8, 96].map(|detail| {
            stage_at(
                &format!("{shape}&background=transparent&detail={detail}"),
                0.0,
            )
        });
        for frame in 0..40 {
            let [coarse, fine] = stages.each_mut().map(|stage| {
                stage.advance(0.97);
                stage.picture(&gpu, SIZE, false)
            });
            let pairs = coarse.pixels.iter().zip(&fine.pixels);
            let dropped = pairs.filter(|(a, b)| a[3].abs_diff(b[3]) > 128).count();
            faults.extend((dropped > 0).then(|| format!("{shape}, frame {frame}: {dropped}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
