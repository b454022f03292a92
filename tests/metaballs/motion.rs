//! The loop, the pointer and the clock.

use crate::{common, stage_at};
use glam::{UVec2, Vec2};
use meniscus::scenes::{Input, Phase, Pointer, Setting};
use meniscus::stage::{Picture, Stage};
use serde_json::json;

const SIZE: UVec2 = UVec2::new(160, 90);

fn point(stage: &mut Stage, phase: Phase, position: Vec2) {
    stage.input(&Input::Pointer(Pointer {
        id: 1,
        phase,
        position,
        pressure: 0.0,
        touch: false,
        seconds: 0.0,
    }));
}

/// The mean column of what covers a transparent background.
fn mean_column(picture: &Picture) -> f64 {
    let covered = || {
        (0..)
            .zip(&picture.pixels)
            .map(|(i, pixel)| (i % picture.size.x, f64::from(pixel[3])))
    };
    covered()
        .map(|(x, alpha)| (f64::from(x) + 0.5) * alpha)
        .sum::<f64>()
        / covered().map(|(_, alpha)| alpha).sum::<f64>()
}

#[test]
fn the_seam_changes_no_more_than_the_frames_beside_it() {
    let gpu = common::gpu();
    let mut stage = stage_at("", 40.0 - 2.5 / 60.0);
    let frames: Vec<_> = (0..6)
        .map(|_| {
            let picture = stage.picture(&gpu, SIZE * 4, false);
            stage.advance(1.0 / 60.0);
            picture
        })
        .collect();
    let changes: Vec<_> = (frames.windows(2))
        .map(|pair| common::mean_difference(&pair[0], &pair[1]))
        .collect();
    println!("the seam is the middle one of {changes:.4?}");
    let beside = [0, 1, 3, 4]
        .map(|i| changes[i])
        .into_iter()
        .fold(0.0, f64::max);
    assert!(changes[2] > 0.0 && changes[2] <= beside);
}

#[test]
fn a_crowd_ends_the_loop_where_it_began() {
    let gpu = common::gpu();
    let [first, last] = [0.0, 8.0 - 1e-6].map(|seconds| {
        stage_at("period=8&count=32&radius=0.2&seed=9999", seconds).picture(&gpu, SIZE, false)
    });
    assert!(common::mean_difference(&first, &last) < 0.01);
}

#[test]
fn a_million_seconds_on_the_picture_is_the_same() {
    let gpu = common::gpu();
    let mut late = stage_at("", 14.0);
    late.advance(1e6);
    let first = stage_at("", 14.0).picture(&gpu, SIZE, false);
    assert!(common::mean_difference(&first, &late.picture(&gpu, SIZE, false)) < 0.01);
    let other = stage_at("seed=3", 14.0).picture(&gpu, SIZE, false);
    assert!(common::mean_difference(&first, &other) > 2.0);
}

#[test]
fn seeking_wraps_and_refuses_what_is_not_a_time() {
    let mut stage = stage_at("", -10.0);
    assert!(stage.act("seek", json!({ "seconds": "soon" })).is_err());
    assert!(stage.act("seek", json!(null)).is_err());
    assert!(stage.act("pour", json!({ "seconds": 1 })).is_err());
    assert_eq!(stage.readings()["seconds"], 30.0);
}

#[test]
fn blobs_follow_the_pointer_only_when_asked_and_then_go_back() {
    let gpu = common::gpu();
    let shifts = ["follow=0", "follow=0.8"].map(|query| {
        let mut stage = stage_at(&format!("{query}&background=transparent"), 0.0);
        let home = mean_column(&stage.picture(&gpu, SIZE, false));
        [Phase::Move, Phase::Cancel].map(|phase| {
            point(&mut stage, phase, Vec2::new(1200.0, 360.0));
            stage.advance(40.0);
            mean_column(&stage.picture(&gpu, SIZE, false)) - home
        })
    });
    assert_eq!(shifts[0], [0.0, 0.0]);
    assert!(
        shifts[1][0] > 10.0 && shifts[1][1].abs() < 0.01,
        "{shifts:?}"
    );
}

#[test]
fn an_offset_of_a_half_moves_the_swarm_a_quarter_of_the_width() {
    let gpu = common::gpu();
    let [middle, moved] = [0.0, 0.5].map(|offset| {
        let query = format!("background=transparent&offset-x={offset}");
        mean_column(&stage_at(&query, 3.0).picture(&gpu, SIZE, false))
    });
    assert!((moved - middle - 40.0).abs() < 0.1);
}

#[test]
fn the_cap_limits_frames_and_reduced_motion_stops_them() {
    let gpu = common::gpu();
    let target = meniscus::gpu::Texture::target(
        &gpu,
        "canvas",
        UVec2::splat(8),
        meniscus::gpu::Format::Rgba8Unorm,
    );
    let frames_in_a_second = |query, reduced_motion| {
        let mut stage = stage_at(query, 0.0);
        stage.place(Setting {
            reduced_motion,
            ..Setting::default()
        });
        (0..60)
            .filter(|&tick| {
                point(&mut stage, Phase::Move, Vec2::splat(tick as f32));
                stage.tick(f64::from(tick) / 60.0) && stage.draw(&gpu, &target).is_empty()
            })
            .count()
    };
    assert_eq!(frames_in_a_second("", false), 60);
    assert_eq!(frames_in_a_second("fps=20&follow=1", false), 20);
    assert_eq!(frames_in_a_second("follow=1", true), 1);
}

#[test]
fn a_link_holds_the_moment_that_was_paused_at() {
    let mut stage = stage_at("", 10.0);
    stage.advance(3.25);
    stage.set([("paused", "true")]).unwrap();
    assert!(stage.link().contains("time=13.25"), "{}", stage.link());
    // A longer loop keeps the picture, so the same moment is later.
    stage.set([("period", "80")]).unwrap();
    let reopened = meniscus::stage::Stage::open(stage.link()).unwrap();
    assert_eq!(reopened.readings()["seconds"], 26.5);
}
