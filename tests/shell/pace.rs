use crate::toy::{REFINEMENTS, toy};
use glam::{UVec2, Vec2};
use meniscus::gpu::{Format, Gpu, Texture};
use meniscus::scenes::{Input, Setting};
use meniscus::stage::Stage;

/// A stage under a frame loop, as a page runs it.
struct Page {
    stage: Stage,
    gpu: Gpu,
    target: Texture,
    now: f64,
}

impl Page {
    fn new(options: &[(&str, &str)]) -> Self {
        let gpu = crate::common::gpu();
        let mut stage = toy();
        stage.set(options.iter().copied()).unwrap();
        let target = Texture::target(&gpu, "page", UVec2::ONE, Format::Rgba8Unorm);
        Self {
            stage,
            gpu,
            target,
            now: 1e6,
        }
    }

    /// The width and refinement of the frame `seconds` after the last, if one is drawn.
    fn frame(&mut self, seconds: f64) -> Option<(u32, u32)> {
        self.now += seconds;
        self.stage.tick(self.now).then(|| {
            let width = self.stage.drawing_size(1.0, 4096).x;
            self.stage.draw(&self.gpu, &self.target);
            (width, self.reading("refinement") as u32)
        })
    }

    fn run(&mut self, frames: u32, hertz: f64) -> Vec<(u32, u32)> {
        (0..frames)
            .filter_map(|_| self.frame(1.0 / hertz))
            .collect()
    }

    fn drag(&mut self, frames: u32, hertz: f64) {
        for _ in 0..frames {
            self.stage.input(&Input::Wheel(Vec2::ONE));
            self.frame(1.0 / hertz);
        }
    }

    fn reading(&self, name: &str) -> f64 {
        self.stage.readings()[name].as_f64().unwrap()
    }
}

fn refined_at(width: u32) -> Vec<(u32, u32)> {
    (0..=REFINEMENTS).map(|pass| (width, pass)).collect()
}

#[test]
fn two_seconds_are_two_seconds_on_any_screen() {
    for hertz in [30, 60, 144] {
        let mut page = Page::new(&[("moving", "on")]);
        page.run(2 * hertz + 1, hertz.into());
        assert!((page.reading("seconds") - 2.0).abs() < 1e-6, "{hertz} Hz");
    }
}

#[test]
fn after_a_stall_time_catches_up_by_four_frames_and_never_runs_back() {
    let mut page = Page::new(&[("moving", "on")]);
    for seconds in [0.0, 600.0, -600.0] {
        page.frame(seconds);
    }
    assert_eq!(page.reading("seconds"), 4.0 / 60.0);
}

#[test]
fn a_frame_cap_skips_frames_and_loses_no_time() {
    let mut page = Page::new(&[("moving", "on"), ("fps", "30")]);
    assert_eq!(page.run(121, 120.0).len(), 31);
    assert!((page.reading("seconds") - 1.0).abs() < 1e-6);
}

#[test]
fn a_still_or_paused_picture_is_refined_and_then_gets_no_frames() {
    for options in [&[][..], &[("moving", "on"), ("paused", "on")]] {
        let mut page = Page::new(options);
        assert_eq!(page.run(60, 60.0), refined_at(1280));
        assert!(!page.stage.wants_frame());
        assert_eq!(page.reading("seconds"), 0.0);
    }
}

#[test]
fn a_slow_drag_is_drawn_coarse_through_its_pauses_and_sharp_at_rest() {
    let mut page = Page::new(&[]);
    page.drag(16, 20.0);
    assert_eq!(page.run(4, 60.0), []);
    page.stage.input(&Input::Wheel(Vec2::ONE));
    assert!(page.frame(0.02).unwrap().0 < 1280);
    assert_eq!(page.run(60, 60.0), refined_at(1280));
    assert!(!page.stage.wants_frame());
}

#[test]
fn slow_refinements_do_not_lower_the_resolution() {
    let mut page = Page::new(&[]);
    for _ in 0..20 {
        page.stage.input(&Input::Wheel(Vec2::ONE));
        assert_eq!(page.run(2, 5.0), [(1280, 0), (1280, 1)]);
    }
}

#[test]
fn a_fixed_scale_holds_however_slow_the_frames() {
    let mut page = Page::new(&[("moving", "on"), ("scale", "0.5")]);
    assert_eq!(page.run(30, 5.0), [(640, 0); 30]);
}

#[test]
fn the_drawing_size_keeps_its_shape_within_the_texture_limit_and_is_never_zero() {
    let size_of = |width, height, ratio| {
        let mut stage = toy();
        stage.place(Setting {
            size: Vec2::new(width, height),
            ..Default::default()
        });
        stage.drawing_size(ratio, 2048).to_array()
    };
    assert_eq!(size_of(400.0, 300.0, 1.5), [600, 450]);
    assert_eq!(size_of(3840.0, 2160.0, 3.0), [2048, 1152]);
    assert_eq!(size_of(9000.0, 1.0, 1.0), [2048, 1]);
}
