//! The page's scrolling in place of time.

use crate::common;
use glam::UVec2;
use meniscus::scenes::{Input, Setting};
use meniscus::stage::Stage;

#[test]
fn scrolling_alone_moves_each_effect_and_leaves_its_link() {
    let gpu = common::gpu();
    for scene in ["metaballs", "xylophone", "cream"] {
        let mut stage = Stage::open(&format!("scene={scene}&scrub=2")).unwrap();
        let link = stage.link().to_owned();
        let [top, lower, back] = [0.0, 0.7, 0.0].map(|heights| {
            stage.input(&Input::Scrolled(heights));
            stage.advance(1.0);
            stage.picture(&gpu, UVec2::new(160, 90), false)
        });
        assert!(common::mean_difference(&top, &lower) > 0.5, "{scene}");
        assert!(top == back && stage.scene().is_still(), "{scene}");
        assert_eq!(stage.link(), link);

        stage.place(Setting {
            reduced_motion: true,
            ..Setting::default()
        });
        assert!(!stage.input(&Input::Scrolled(3.0)));
    }
}

#[test]
fn a_window_of_scrolling_is_a_tenth_of_the_loop() {
    let mut stage = Stage::open("scene=metaballs&scrub=1&period=40&time=3").unwrap();
    stage.input(&Input::Scrolled(2.5));
    assert_eq!(stage.readings()["seconds"], 13.0);
}
