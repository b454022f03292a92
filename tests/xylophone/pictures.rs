//! What is drawn.

use super::common::{assert_layout, gpu, mean_difference};
use super::*;
use glam::UVec2;
use meniscus::gpu::Gpu;
use meniscus::scenes::xylophone::{ENTRY, renderer};
use meniscus::stage::Picture;
use serde_json::json;

/// White bars on black, where any pixel tells glass from backdrop.
const ON_BLACK: &str = "backdrop-top=black&backdrop-bottom=black";

fn picture(gpu: &Gpu, stage: &mut Stage) -> Picture {
    stage.picture(gpu, SIZE.as_uvec2(), false)
}

fn scrolled(gpu: &Gpu, bars: f64) -> Picture {
    let mut stage = open("paused=true");
    // Colour shows which bar is which.
    for bar in (0..64).step_by(3) {
        stage.act("strike", json!({"bar": bar})).unwrap();
    }
    stage.act("scroll", json!({"bars": bars})).unwrap();
    picture(gpu, &mut stage)
}

fn changed(a: &Picture, b: &Picture, by: u8) -> Vec<UVec2> {
    let pixels = (0..a.size.y).flat_map(|y| (0..a.size.x).map(move |x| UVec2::new(x, y)));
    let differs = |p: &UVec2| (0..3).any(|c| a.at(p.x, p.y)[c].abs_diff(b.at(p.x, p.y)[c]) > by);
    pixels.filter(differs).collect()
}

#[test]
fn uniforms_match_the_shader() {
    assert_layout::<renderer::Bar>(renderer::GLASS);
    assert_layout::<renderer::Helix>(renderer::GLASS);
}

#[test]
fn a_full_cycle_gives_the_same_picture_and_a_million_bars_on_it_is_still_smooth() {
    let gpu = gpu();
    let start = scrolled(&gpu, 0.3);
    assert!(start == scrolled(&gpu, 64.3) && start == scrolled(&gpu, -63.7));
    assert!(mean_difference(&start, &scrolled(&gpu, 32.3)) > 3.0);
    // A million is 15,625 cycles. An f32 there could not hold a step of 0.01.
    let [far, next] = [0.3, 0.31].map(|bars| scrolled(&gpu, 1e6 + bars));
    assert!(mean_difference(&far, &start) < 0.001);
    assert!(mean_difference(&next, &scrolled(&gpu, 0.31)) < 0.001);
    assert!(mean_difference(&far, &next) > 0.02);
}

#[test]
fn nothing_jumps_as_a_bar_is_recycled_on_a_canvas_of_any_shape() {
    let gpu = gpu();
    for size in [[320, 180], [120, 260], [600, 60], [40, 400]] {
        for seam in [0.0, 11.0] {
            let [before, after] = [-1e-4, 1e-4].map(|nudge| {
                open(&format!("phase={}", seam + nudge)).picture(&gpu, size.into(), false)
            });
            assert_eq!(changed(&before, &after, 12), [], "{size:?}");
        }
    }
}

#[test]
fn no_bar_pops_in_front_of_another_as_the_helix_turns() {
    let gpu = gpu();
    let size = UVec2::new(320, 180);
    // A turn of 2π / 32 takes each bar to its neighbour's angle.
    for start in [0.0, 1.3, 2.6, 3.9, 5.0] {
        let mut stage = open("twist=1");
        stage.advance(start);
        let mut last = stage.picture(&gpu, size, false);
        for _ in 0..100 {
            stage.advance(0.002);
            let next = stage.picture(&gpu, size, false);
            let jumped = changed(&last, &next, 60).len();
            assert!(jumped < 6, "{jumped} pixels, after {start} s");
            last = next;
        }
    }
}

#[test]
fn a_finger_meets_the_bars_where_they_are_drawn() {
    let gpu = gpu();
    for seconds in [0.0, 2.0, 4.0] {
        let mut stage = open(&format!("{ON_BLACK}&frost=1&twist=1"));
        stage.advance(seconds);
        let drawn = picture(&gpu, &mut stage);
        let (mut glass, mut wrong) = (0, 0);
        for index in (0..drawn.pixels.len() as u32).step_by(7) {
            let pixel = UVec2::new(index % drawn.size.x, index / drawn.size.x);
            let rings = bar_at(&mut stage, pixel.as_vec2() + 0.5).is_some();
            glass += u32::from(rings);
            wrong += u32::from(rings != (drawn.at(pixel.x, pixel.y)[2] > 40));
        }
        assert!(glass > 2000 && wrong * 40 < glass, "{wrong} of {glass}");
    }
}

/// Two fingers go down the helix in half a second, reported 720 times a second.
fn wake_at(gpu: &Gpu, hz: u32, query: &str) -> Picture {
    let mut stage = open(&format!("swing=0&{query}"));
    let mut event = 0;
    for frame in 1..=hz * 2 / 3 {
        while event * hz <= frame * 720 && event <= 360 {
            let along = event as f32 / 360.0;
            let path = Vec2::new(0.1 * along + 0.02 * (9.0 * along).sin(), 0.2 * along);
            for (id, start) in [(1, Vec2::new(0.33, 0.15)), (2, Vec2::new(0.6, 0.4))] {
                let seconds = f64::from(event) / 720.0;
                point(&mut stage, id, Phase::Move, SIZE * (start + path), seconds);
            }
            event += 1;
        }
        stage.advance(1.0 / f64::from(hz));
    }
    picture(gpu, &mut stage)
}

#[test]
fn each_finger_leaves_a_wake_that_is_the_same_at_30_60_and_144_hz() {
    let gpu = gpu();
    let usual = wake_at(&gpu, 60, "");
    let wake = changed(&usual, &wake_at(&gpu, 60, "wake=0"), 30);
    let left = wake.iter().filter(|pixel| pixel.x < 240).count();
    assert!(
        left > 300 && wake.len() - left > 300,
        "{left} of {}",
        wake.len()
    );
    for hz in [30, 144] {
        assert_eq!(changed(&usual, &wake_at(&gpu, hz, ""), 4), [], "{hz} Hz");
    }
}

#[test]
fn the_scene_sleeps_as_it_began_and_survives_a_lost_device_and_a_snapshot() {
    let gpu = gpu();
    let mut stage = open("");
    let resting = picture(&gpu, &mut stage);
    sweep(&mut stage, [SIZE * 0.2, SIZE * 0.8], 4, 0.05);
    wait(&mut stage, 0.2);
    let swept = picture(&gpu, &mut stage);
    assert!(mean_difference(&resting, &swept) > 2.0 && !stage.scene().is_still());
    stage.picture(&gpu, UVec2::new(50, 90), false);
    stage.lose_renderer();
    assert!(picture(&gpu, &mut stage) == swept);
    wait(&mut stage, 4.5);
    assert!(stage.scene().is_still() && picture(&gpu, &mut stage) == resting);
}

#[test]
fn reduced_motion_keeps_colour_and_sound_and_moves_nothing() {
    let gpu = gpu();
    let moved = |reduced_motion| {
        let mut stage = open(&format!("{ON_BLACK}&frost=1&twist=0.3"));
        stage.place(Setting {
            export: None,
            size: SIZE,
            reduced_motion,
            handheld: true,
        });
        let before = picture(&gpu, &mut stage);
        stage.act("strike", json!({"bar": 18})).unwrap();
        wait(&mut stage, 0.1);
        let after = picture(&gpu, &mut stage);
        assert!(changed(&before, &after, 60).len() > 500 && stage.take_notes().len() == 1);
        let uncovered = |(a, b): &(&[u8; 4], &[u8; 4])| a[2] > 90 && b[..3].iter().all(|c| *c < 20);
        before
            .pixels
            .iter()
            .zip(&after.pixels)
            .filter(uncovered)
            .count()
    };
    assert!(moved(true) == 0 && moved(false) > 50);
}

#[test]
fn a_bar_struck_in_mid_swing_does_not_jump() {
    let gpu = gpu();
    let mut stage = open("ramp-1=white&ramp-2=white&ramp-3=white&ramp-4=white&ramp-5=white");
    stage.act("strike", json!({"bar": 18})).unwrap();
    let struck = picture(&gpu, &mut stage);
    wait(&mut stage, 0.1);
    let swung = picture(&gpu, &mut stage);
    stage.act("strike", json!({"bar": 18})).unwrap();
    assert!(changed(&struck, &swung, 20).len() > 200);
    assert_eq!(changed(&swung, &picture(&gpu, &mut stage), 20), []);
}

#[test]
fn a_coloured_bar_shows_through_the_neighbour_in_front_of_it() {
    let gpu = gpu();
    let mut stage = open("paused=true&ramp-1=lime&ramp-2=lime&ramp-3=lime&ramp-4=lime&ramp-5=lime");
    let before = picture(&gpu, &mut stage);
    stage.act("strike", json!({"bar": 23})).unwrap();
    let greener = changed(&before, &picture(&gpu, &mut stage), 40);
    let through_another = (greener.iter())
        .filter_map(|pixel| bar_at(&mut stage, pixel.as_vec2() + 0.5))
        .filter(|bar| *bar != 23);
    let share = through_another.count() as f32 / greener.len() as f32;
    assert!(share > 0.16, "{share}");
}

#[test]
fn the_focus_ring_shows_for_the_keyboard_and_goes_with_the_focus() {
    let gpu = gpu();
    let mut stage = open("");
    let plain = picture(&gpu, &mut stage);
    stage.input(&Input::Focus(true));
    assert!(changed(&plain, &picture(&gpu, &mut stage), 80).len() > 200);
    stage.input(&Input::Focus(false));
    assert!(picture(&gpu, &mut stage) == plain);
}

#[test]
fn every_preset_and_every_option_of_the_glass_changes_the_picture() {
    let gpu = gpu();
    let plain = picture(&gpu, &mut open(""));
    let presets = ENTRY.presets[1..].iter().map(|preset| preset.query);
    for query in presets.chain(["frost=1", "refraction=0", "iridescence=0", "backdrop=dots"]) {
        let other = picture(&gpu, &mut open(query));
        assert!(changed(&plain, &other, 10).len() > 500, "{query}");
    }
}
