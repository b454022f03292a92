//! Clear blobs against a brute-force render, and what lies behind them.

use crate::reference::{SIZE, brute_force, scene_at};
use crate::{common, stage_at};
use glam::UVec2;
use meniscus::gpu::{Frame, Gpu, Lettering, Mark, Texture};
use meniscus::scenes::{Input, RendererSlot, Scene};
use meniscus::stage::{Picture, Stage};
use serde_json::json;

/// Stands in for the page: a board of 12 by 6 squares in black and white, at every level.
fn paint_board(gpu: &Gpu, lettering: &Lettering) {
    for mip_level in 0..lettering.texture.mip_level_count() {
        let size = lettering.size >> mip_level;
        let texel = |at: u32| {
            let square = UVec2::new(at % size.x, at / size.x) * UVec2::new(12, 6) / size;
            let grey = 255 * (square.element_sum() % 2) as u8;
            [grey, grey, grey, 255]
        };
        let texels = Vec::from_iter((0..size.element_product()).flat_map(texel));
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                mip_level,
                ..lettering.texture.as_image_copy()
            },
            &texels,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * size.x),
                ..Default::default()
            },
            wgpu::Extent3d {
                width: size.x,
                height: size.y,
                depth_or_array_layers: 1,
            },
        );
    }
}

/// As it is drawn, and the renderer that drew it.
fn over_board(gpu: &Gpu, query: &str, seconds: f64) -> (Picture, RendererSlot) {
    let (mut scene, mut renderer) = (scene_at(query, seconds), RendererSlot::default());
    scene.input(&Input::Picture(Some(UVec2::new(1536, 768))));
    let target = Texture::picture(gpu, SIZE);
    for _ in 0..2 {
        let mut frame = Frame::new(gpu, &target, 0);
        scene.draw(&mut frame, &mut renderer);
        (frame.submit().iter()).for_each(|lettering| paint_board(gpu, lettering));
    }
    (Picture::of(gpu, &target), renderer)
}

#[test]
fn glass_matches_brute_force() {
    let gpu = common::gpu();
    let cases = [
        ("glass=1&zoom=1.4", 14.0),
        ("glass=0.6&zoom=1.4", 22.0),
        ("glass=1&refraction=1&count=1&orbit=0&radius=1", 0.0),
        ("glass=1&refraction=0.7&preset=lava", 31.0),
        ("glass=1&count=14&radius=0.3&blend=0&zoom=1.3", 5.0),
        ("glass=1&preset=lagoon", 9.0),
    ];
    for (query, seconds) in cases {
        let (drawn, mut renderer) = over_board(&gpu, query, seconds);
        let expected = brute_force(&gpu, &mut renderer, "brute_force_glass");
        let solid = format!("{query}&glass=0&background=transparent");
        let solid = stage_at(&solid, seconds).picture(&gpu, SIZE, false);
        let gap = |a: &[u8; 4], b: &[u8; 4]| (0..3).map(|c| a[c].abs_diff(b[c])).max().unwrap();
        // Only the blobs' own pixels count.
        let gaps: Vec<_> = (drawn.pixels.iter().zip(&expected.pixels).zip(&solid.pixels))
            .filter(|(_, solid)| solid[3] > 0)
            .map(|((drawn, expected), _)| f64::from(gap(drawn, expected)))
            .collect();
        let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
        let wrong = gaps.iter().filter(|&&gap| gap > 64.0).count() as f64 / gaps.len() as f64;
        println!(
            "{query}: {} pixels differ by {mean:.2}, {:.2}% by over 64",
            gaps.len(),
            100.0 * wrong
        );
        assert!(gaps.len() > 4000 && mean < 11.0 && wrong < 0.05, "{query}");
    }
}

#[test]
fn bending_splits_black_and_white_into_colours() {
    let gpu = common::gpu();
    let query = "glass=1&count=1&orbit=1.6&radius=0.5&blend=1.5&body=white&shine=0&zoom=0.8";
    let colorful = |picture: &Picture| {
        let is_split = |pixel: &&[u8; 4]| pixel[2] > pixel[0].saturating_add(60);
        picture.pixels.iter().filter(is_split).count()
    };
    let [flat, bent] = ["0", "1"].map(|refraction| {
        over_board(
            &gpu,
            &format!("{query}&light=white&refraction={refraction}"),
            0.0,
        )
        .0
    });
    assert_eq!(colorful(&flat), 0);
    assert!(colorful(&bent) > 20, "{}", colorful(&bent));
}

#[test]
fn text_is_asked_for_once_and_again_only_for_a_larger_picture() {
    let gpu = common::gpu();
    let mut stage = stage_at("text=Hello,+%3Cb%3Eworld!", 0.0);
    let mut asked = |width| {
        let target = Texture::picture(&gpu, UVec2::new(width, width / 2));
        let line = |lettering: Lettering| match &lettering.marks[..] {
            [Mark::Headline { text, .. }] => (text.clone(), lettering.size.x >= width),
            _ => panic!("it is not a headline"),
        };
        Vec::from_iter(stage.draw_still(&gpu, &target, 0).into_iter().map(line))
    };
    let once = [("Hello, <b>world!".to_owned(), true)];
    assert_eq!(asked(400), once);
    assert_eq!(asked(400), []);
    assert_eq!(asked(1400), once);
    assert_eq!(asked(400), []);
}

#[test]
fn text_is_kept_in_the_link_and_leaves_the_blobs_where_they_are() {
    let mut stage = stage_at("", 0.0);
    stage.advance(7.0);
    stage
        .act("write", json!({"text": " Why  not #1 & 50%? "}))
        .unwrap();
    assert_eq!(stage.readings()["seconds"], 7.0);
    let reopened = Stage::open(stage.link()).unwrap();
    assert!(reopened.link().contains("text=Why+not+%231+%26+50%25%3F"));
    let refusal = stage.act("write", json!({"text": "a".repeat(121)}));
    assert!(refusal.unwrap_err().0.contains("the limit is 120"));
}
