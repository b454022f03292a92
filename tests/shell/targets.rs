//! WebGL2's canvas stores its rows from the bottom, and every scene must allow for that.

use crate::common::{gpu, mean_difference};
use glam::UVec2;
use meniscus::gpu::{Target, Texture};
use meniscus::scenes::{Input, SCENES, Setting};
use meniscus::stage::{Picture, Stage};

#[test]
fn every_scene_draws_the_same_picture_from_the_bottom_up() {
    let (gpu, size) = (gpu(), UVec2::new(160, 120));
    for entry in SCENES {
        let mut stage = Stage::open(&format!("scene={}&offset-y=0.3", entry.id)).unwrap();
        stage.place(Setting {
            size: size.as_vec2(),
            ..Setting::default()
        });
        // This brings up the keyboard's ring, off the middle, where a scene has one.
        stage.input(&Input::Key {
            key: "ArrowUp".into(),
            code: "ArrowUp".into(),
            shift: false,
            repeat: false,
        });
        (0..20).for_each(|_| stage.advance(1.0 / 60.0));
        let [upright, mut turned] = [false, true].map(|is_bottom_up| {
            let texture = Texture::picture(&gpu, size);
            let target = Target {
                is_bottom_up,
                ..texture.clone()
            };
            stage.lose_renderer();
            stage.draw_still(&gpu, &target, 0);
            Picture::of(&gpu, &texture)
        });
        assert!(mean_difference(&upright, &turned) > 1.0, "{}", entry.id);
        turned.pixels = (turned.pixels.rchunks(size.x as usize).flatten().copied()).collect();
        let apart = |(a, b): (&[u8; 4], &[u8; 4])| (0..4).any(|at| a[at].abs_diff(b[at]) > 8);
        let pairs = upright.pixels.iter().zip(&turned.pixels);
        let count = pairs.filter(|&pair| apart(pair)).count();
        assert!(count < 8, "{count} pixels of {} differ", entry.id);
    }
}
