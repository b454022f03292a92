//! The cream as a visitor meets it: frames, keys, actions, resizing and a lost device.

use crate::common;
use crate::plate::{Plate, pointer};
use glam::{UVec2, Vec2};
use meniscus::gpu::{Format, Gpu, Texture};
use meniscus::scenes::{Input, Phase, Setting};
use meniscus::stage::{Picture, Stage};
use serde_json::{Value, json};

const SIZE: UVec2 = UVec2::new(320, 180);

struct Session {
    gpu: Gpu,
    stage: Stage,
    canvas: Texture,
    frames: u32,
}

impl Session {
    fn new() -> Self {
        Self::open("scene=cream")
    }

    fn open(link: &str) -> Self {
        let mut gpu = common::gpu();
        gpu.float_targets = false;
        let canvas = Texture::target(&gpu, "canvas", SIZE, Format::Rgba8Unorm);
        Self {
            gpu,
            stage: Stage::open(link).unwrap(),
            canvas,
            frames: 0,
        }
    }

    /// Whether a frame was drawn.
    fn frame(&mut self) -> bool {
        self.frames += 1;
        let due = self.stage.tick(f64::from(self.frames) / 60.0);
        if due {
            self.stage.draw(&self.gpu, &self.canvas);
            self.gpu
                .device
                .poll(wgpu::PollType::wait_indefinitely())
                .unwrap();
        }
        due
    }

    fn settle(&mut self) -> Picture {
        assert!((0..90).any(|_| !self.frame()), "it never comes to rest");
        Picture::of(&self.gpu, &self.canvas)
    }

    fn stir(&mut self, frames: u32) {
        for frame in 0..=frames {
            let phase = if frame == 0 {
                Phase::Down
            } else if frame < frames {
                Phase::Move
            } else {
                Phase::Up
            };
            let position = Vec2::new(640.0, 360.0) + 150.0 * Vec2::from_angle(0.12 * frame as f32);
            self.stage.input(&pointer(
                1,
                phase,
                position,
                0.5,
                f64::from(self.frames) / 60.0,
            ));
            self.frame();
        }
    }

    fn press(&mut self, key: &str, shift: bool) -> bool {
        self.stage.input(&Input::Key {
            key: key.into(),
            code: String::new(),
            shift,
            repeat: false,
        })
    }

    fn volumes(&mut self) -> Vec<f64> {
        loop {
            if let Some(readings) = self.stage.read(&self.gpu) {
                return serde_json::from_value(readings["volumes"].clone()).unwrap();
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }
}

#[test]
fn untouched_cream_draws_one_frame_and_hovering_draws_none() {
    let mut session = Session::new();
    assert!(session.frame());
    assert!(
        !session
            .stage
            .input(&pointer(1, Phase::Move, Vec2::new(640.0, 360.0), 0.0, 0.0))
    );
    assert!(!session.frame());
}

/// A new device lights everything afresh, so this also checks the patches lit frame by frame.
#[test]
fn a_lost_device_keeps_the_painting_before_during_and_after_a_save() {
    let mut session = Session::new();
    let mut last = session.settle();
    // Three seconds of motion start a copy, which the second stroke's loss cuts short.
    for (frames, is_lost_early) in [(20, false), (120, true), (10, false)] {
        session.stir(frames);
        if is_lost_early {
            assert!((0..32).all(|_| session.frame()));
        }
        let painted = match is_lost_early {
            true => Picture::of(&session.gpu, &session.canvas),
            false => session.settle(),
        };
        assert!(common::mean_difference(&last, &painted) > 0.3);
        session.stage.lose_renderer();
        last = session.settle();
        let pairs = (painted.pixels.as_flattened().iter()).zip(last.pixels.as_flattened());
        assert!(pairs.map(|(a, b)| a.abs_diff(*b)).max() <= Some(1));
    }
}

#[test]
fn the_volumes_read_are_those_of_the_cells() {
    let mut plate = Plate::opening("");
    let in_cells = plate.cells().totals();
    for (ml, quanta) in plate.volumes_ml().into_iter().zip(in_cells) {
        // A cell is 0.2 mm wide, and 4096 quanta make that height.
        assert!(ml > 2.0 && (ml - quanta / 4096.0 * 8e-6).abs() < 1e-5);
    }
}

#[test]
fn a_turned_phone_shows_the_same_cream_at_the_same_size() {
    let mut session = Session::new();
    session.stir(15);
    let wide = session.settle();
    session.stage.place(Setting {
        size: Vec2::new(720.0, 1280.0),
        ..Setting::default()
    });
    let tall = session
        .stage
        .picture(&session.gpu, UVec2::new(SIZE.y, SIZE.x), false);
    for (x, y) in (0..180).flat_map(|x| (0..180).map(move |y| (x, y))) {
        let (a, b) = (wide.at(x + 70, y), tall.at(x, y + 70));
        assert!((0..4).all(|c| a[c].abs_diff(b[c]) <= 2), "{a:?} and {b:?}");
    }
}

#[test]
fn keys_smear_add_and_clear() {
    let mut session = Session::new();
    let (opening, volumes) = (session.settle(), session.volumes());
    let mut after = |shift| {
        assert!((0..3).all(|_| session.press("ArrowLeft", shift)));
        session.stage.input(&Input::Focus(false));
        session.settle()
    };
    assert!(after(true) == opening);
    assert!(common::mean_difference(&after(false), &opening) > 0.2);
    assert!(
        session.press("3", false) && session.press("Enter", false) && !session.press("Tab", false)
    );
    let added = session.volumes();
    assert!((added[0] - volumes[0]).abs() < 1e-6 && added[2] > volumes[2] + 1.0);
    session.press("Delete", false);
    let ringed = session.settle();
    session.stage.input(&Input::Focus(false));
    let bare = session.settle();
    assert!(
        bare != ringed
            && bare
                .pixels
                .iter()
                .all(|pixel| *pixel == [0xf3, 0xdc, 0xd6, 255])
    );
    assert_eq!(session.volumes(), [0.0; 3]);
}

#[test]
fn a_dab_lands_where_asked_and_a_bad_one_changes_nothing() {
    let mut session = Session::new();
    session.stage.act("clear", Value::Null).unwrap();
    for (args, cause) in [
        (json!({ "x": 1.5, "y": 0.5 }), "x must be"),
        (json!({ "x": 0.5 }), "y must be"),
        (
            json!({ "x": 0.5, "y": 0.5, "pigment": 3 }),
            "pigment must be",
        ),
        (
            json!({ "x": 0.5, "y": 0.5, "pigment": 0.5 }),
            "pigment must be",
        ),
    ] {
        assert!(
            session
                .stage
                .act("dab", args)
                .unwrap_err()
                .0
                .starts_with(cause)
        );
    }
    assert_eq!(session.volumes(), [0.0; 3]);
    session
        .stage
        .act("dab", json!({ "x": "0,25", "y": 0.75, "pigment": 0 }))
        .unwrap();
    let picture = session.settle();
    assert!(picture.at(84, 139)[1] < 120 && picture.at(240, 45)[1] == 0xdc);
    assert_eq!(session.volumes()[1..], [0.0; 2]);
}

#[test]
fn readings_come_while_a_finger_keeps_moving() {
    let mut session = Session::new();
    let answered = (0..8).any(|frame| {
        let phase = if frame == 0 { Phase::Down } else { Phase::Move };
        let position = Vec2::new(500.0 + 20.0 * frame as f32, 360.0);
        session
            .stage
            .input(&pointer(1, phase, position, 0.5, f64::from(frame) / 60.0));
        session.frame();
        session.stage.read(&session.gpu).is_some()
    });
    assert!(answered);
}

/// The largest difference in any channel of any pixel.
fn worst(a: &Picture, b: &Picture) -> u8 {
    let pairs = a.pixels.as_flattened().iter().zip(b.pixels.as_flattened());
    pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn undo_redo_and_a_link_each_give_the_very_same_cream() {
    let mut session = Session::new();
    let mut pictures = vec![session.settle()];
    // Copies of the plate are made on the way, and the earlier strokes lie behind them.
    for frames in [30, 150, 20, 150] {
        session.stir(frames);
        pictures.push(session.settle());
    }
    let link = session.stage.link().to_owned();
    for action in ["clear", "reset"] {
        session.stage.act(action, Value::Null).unwrap();
        pictures.push(session.settle());
    }
    assert!(
        pictures
            .windows(2)
            .all(|pair| worst(&pair[0], &pair[1]) > 20)
    );
    let undone = (0..6).rev().map(|index| ("undo", index));
    for (action, index) in undone.chain([("redo", 1), ("redo", 2)]) {
        session.stage.act(action, Value::Null).unwrap();
        assert!(
            worst(&session.settle(), &pictures[index]) <= 1,
            "{action} to {index}"
        );
    }

    let mut reopened = Session::open(&link);
    let mut progress = Vec::new();
    while reopened.frame()
        && let Some(share) = reopened.stage.scene().progress()
    {
        progress.push(share);
    }
    assert!(
        progress.len() > 5 && progress.is_sorted_by(|a, b| a < b),
        "{progress:?}"
    );
    assert!(worst(&reopened.settle(), &pictures[4]) <= 1);
}

#[test]
fn a_paused_painting_still_opens_and_its_readings_wait_for_all_of_it() {
    let mut session = Session::new();
    session.stage.set([("paused", "true")]).unwrap();
    session.stir(100);
    session.stage.act("add", Value::Null).unwrap();
    let (picture, volumes) = (session.settle(), session.volumes());
    assert_eq!(Session::open(session.stage.link()).volumes(), volumes);
    assert!(worst(&Session::open(session.stage.link()).settle(), &picture) <= 1);
}
