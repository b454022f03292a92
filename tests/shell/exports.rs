//! What a saved picture or video holds.

use crate::common;
use glam::{UVec2, Vec2};
use meniscus::gpu::{Gpu, Texture};
use meniscus::scenes::{Input, Phase, Pointer, Setting};
use meniscus::stage::{Picture, Stage};
use serde_json::json;

const WIDE: UVec2 = UVec2::new(320, 180);
const UPRIGHT: UVec2 = UVec2::new(180, 320);

fn open(link: &str, size: UVec2) -> Stage {
    let mut stage = Stage::open(link).unwrap();
    stage.place(Setting {
        size: size.as_vec2(),
        ..Setting::default()
    });
    stage
}

fn saved(gpu: &Gpu, stage: &mut Stage, size: UVec2) -> Picture {
    let texture = Texture::picture(gpu, size);
    stage.invalidate();
    while !stage.is_refined() {
        stage.refine_still(gpu, &texture);
    }
    Picture::of(gpu, &texture)
}

/// The columns that hold a pixel of which `is_marked` is true.
fn columns(picture: &Picture, is_marked: fn([u8; 4]) -> bool) -> Vec<u32> {
    let has_mark = |&x: &u32| (0..picture.size.y).any(|y| is_marked(picture.at(x, y)));
    (0..picture.size.x).filter(has_mark).collect()
}

#[test]
fn a_picture_of_another_shape_holds_what_was_at_the_edges_of_the_screen() {
    let gpu = common::gpu();
    let mut cream = open("scene=cream&pigment-a=blue", WIDE);
    cream.act("clear", json!({})).unwrap();
    for x in [0.1, 0.9] {
        cream.act("dab", json!({"x": x, "y": 0.5})).unwrap();
    }
    let link = "scene=metaballs&background=white&body=blue&count=1&orbit=0&radius=1&offset-x=0.7";
    for mut stage in [cream, open(link, WIDE)] {
        let blue = columns(&saved(&gpu, &mut stage, UPRIGHT), |[r, _, b, _]| {
            b > r.saturating_add(60)
        });
        assert!(
            blue[0] > 0 && (160..179).contains(blue.last().unwrap()),
            "{blue:?}"
        );
    }
}

#[test]
fn no_picture_holds_the_keyboards_ring() {
    let gpu = common::gpu();
    for scene in ["xylophone", "cream"] {
        let mut stage = open(&format!("scene={scene}"), WIDE);
        let (seen, plain) = (
            stage.picture(&gpu, WIDE, true),
            saved(&gpu, &mut stage, WIDE),
        );
        stage.input(&Input::Focus(true));
        stage.input(&Input::Key {
            key: "1".into(),
            code: "Digit1".into(),
            shift: false,
            repeat: false,
        });
        assert!(
            stage.picture(&gpu, WIDE, true) != seen,
            "{scene} shows no ring"
        );
        assert!(saved(&gpu, &mut stage, WIDE) == plain, "{scene}");
    }
}

/// Each frame and one more, which the video would go on to.
fn film(gpu: &Gpu, stage: &mut Stage, seconds: f64) -> Vec<Picture> {
    let request = json!({"width": WIDE.x, "height": WIDE.y, "fps": 10, "seconds": seconds});
    let shoot = stage.start_video(&request, 4096).unwrap();
    let texture = Texture::picture(gpu, stage.drawing_size(1.0, 4096));
    let frame = |_| {
        while !stage.is_refined() {
            stage.draw(gpu, &texture);
        }
        stage.next_video_frame();
        Picture::of(gpu, &texture)
    };
    let frames = (0..=shoot.frames).map(frame).collect();
    stage.end_video();
    frames
}

#[test]
fn a_video_of_the_metaballs_is_one_loop_of_any_length_and_changes_nothing() {
    let gpu = common::gpu();
    let mut stage = open("scene=metaballs&time=3&paused=true", UPRIGHT);
    let (link, before) = (stage.link().to_owned(), stage.picture(&gpu, WIDE, true));
    let frames = film(&gpu, &mut stage, 1.3);
    assert_eq!(frames.len(), 14);
    assert!(common::mean_difference(&frames[0], &frames[6]) > 2.0);
    assert!(common::mean_difference(&frames[0], &frames[13]) < 0.01);
    assert!(stage.link() == link && stage.picture(&gpu, WIDE, true) == before);
}

#[test]
fn a_video_of_the_cream_goes_from_the_first_stroke_to_the_finished_painting() {
    let gpu = common::gpu();
    let mut stage = open("scene=cream", WIDE);
    let untouched = saved(&gpu, &mut stage, WIDE);
    let phases = [Phase::Down]
        .into_iter()
        .chain([Phase::Move; 200])
        .chain([Phase::Up]);
    for (step, phase) in phases.enumerate() {
        stage.input(&Input::Pointer(Pointer {
            id: 1,
            phase,
            position: Vec2::new(160.0, 90.0) + 30.0 * Vec2::from_angle(0.1 * step as f32),
            pressure: 0.5,
            touch: true,
            seconds: step as f64 / 60.0,
        }));
    }
    stage.advance(1.0);
    let finished = saved(&gpu, &mut stage, WIDE);
    let frames = film(&gpu, &mut stage, 1.0);
    let gap = common::mean_difference;
    assert!(frames[0] == untouched && gap(&untouched, &finished) > 2.0);
    assert!(gap(&frames[3], &untouched) > 1.0 && gap(&frames[3], &finished) > 1.0);
    assert!(gap(&frames[9], &finished) < 0.1);
}

#[test]
fn a_video_past_a_limit_is_refused_by_name() {
    let mut stage = open("scene=metaballs", WIDE);
    for (name, value) in [
        ("seconds", 181),
        ("fps", 61),
        ("width", 4097),
        ("height", 0),
    ] {
        let mut request = json!({"width": 64, "height": 64});
        request[name] = value.into();
        let refusal = stage.start_video(&request, 8192).unwrap_err();
        assert!(refusal.0.starts_with(&format!("{name} must be from")) && !stage.is_filming());
    }
}

/// A fingertip is about 45 CSS pixels wide.
#[test]
fn a_phone_shows_a_dollop_two_fingers_wide_and_all_of_a_wider_painting() {
    let gpu = common::gpu();
    let size = UVec2::new(390, 340);
    let on_phone = |link: &str, dabs: &[f64]| {
        let mut stage = Stage::open(link).unwrap();
        stage.place(Setting {
            size: size.as_vec2(),
            handheld: true,
            ..Setting::default()
        });
        for x in dabs {
            stage.act("dab", json!({"x": x, "y": 0.5})).unwrap();
        }
        columns(&stage.picture(&gpu, size, true), |[r, _, b, _]| {
            b > r.saturating_add(60)
        })
    };
    let mut desk = open("scene=cream&pigment-a=blue", size);
    desk.act("clear", json!({})).unwrap();
    assert!(on_phone(desk.link(), &[0.5]).len() > 90);
    desk.act("dab", json!({"x": 0.97, "y": 0.5})).unwrap();
    assert!(on_phone(desk.link(), &[]).len() > 30);
}
