use meniscus::stage::Quality;
use proptest::prelude::*;

const REFRESH: f64 = 1.0 / 60.0;

/// The shares used in turn over `seconds`. `frame_time` takes the time and the share of the pixels.
fn shares(seconds: f64, mut frame_time: impl FnMut(f64, f64) -> f64) -> Vec<f32> {
    let mut quality = Quality::default();
    let (mut now, mut used) = (0.0, Vec::new());
    while now < seconds {
        used.push(quality.share());
        let pixels = f64::from(quality.share()).powi(2) * f64::from(!quality.is_idle());
        let elapsed = frame_time(now, pixels);
        quality.observe(elapsed, 0.0);
        now += elapsed;
    }
    used.dedup();
    used
}

/// A frame that takes `work` is shown at the screen's next refresh.
fn on_screen(work: f64) -> f64 {
    (work / REFRESH).ceil().max(1.0) * REFRESH
}

#[test]
fn a_fast_gpu_keeps_full_resolution_through_hitches() {
    let mut frames = (0..).map(|frame| if frame % 20 == 0 { 0.4 } else { REFRESH });
    assert_eq!(shares(600.0, |_, _| frames.next().unwrap()), [1.0]);
}

#[test]
fn a_weak_gpu_ends_at_the_sharpest_level_that_holds_60_hz() {
    // 30 ms of work fits a refresh at 0.7 of each side, and not at 0.84.
    let gpu = |_, pixels| on_screen(0.03 * pixels);
    assert_eq!(shares(1.0, gpu), [1.0, 0.84, 0.7]);
    assert_eq!(shares(600.0, gpu), [1.0, 0.84, 0.7, 0.84, 0.7]);
}

#[test]
fn resolution_returns_when_a_load_has_passed() {
    let used = shares(120.0, |now, pixels| {
        on_screen(pixels * if now < 5.0 { 0.05 } else { 0.01 })
    });
    assert!(
        used.contains(&0.5) && used.ends_with(&[0.84, 1.0]),
        "{used:?}"
    );
}

#[test]
fn a_screen_held_to_30_hz_never_leaves_full_resolution() {
    assert_eq!(shares(600.0, |_, _| 2.0 * REFRESH), [1.0]);
    let saving_power = |now, _| if now < 20.0 { REFRESH } else { 2.0 * REFRESH };
    assert_eq!(shares(600.0, saving_power), [1.0]);
}

#[test]
fn a_weak_gpu_on_a_30_hz_screen_goes_no_smaller_than_that_rate_needs() {
    // 60 ms of work fits a thirtieth of a second at 0.7 of each side.
    let gpu = |_, pixels: f64| 2.0 * on_screen(0.03 * pixels);
    assert_eq!(shares(5.0, gpu), [1.0, 0.84, 0.7]);
}

#[test]
fn a_size_that_gains_nothing_is_given_up() {
    // Drawing anything takes 50 ms, and all of the pixels 100 ms.
    let gpu = |_, pixels: f64| match pixels {
        0.0 => REFRESH,
        _ => on_screen(0.099 * pixels.max(0.5)),
    };
    assert_eq!(shares(5.0, gpu), [1.0, 0.84, 0.7, 0.59, 0.5, 0.42, 0.7]);
    let busy_page = shares(600.0, |_, _| 0.1);
    assert!(busy_page.ends_with(&[0.42, 1.0]), "{busy_page:?}");
}

proptest! {
    #![proptest_config(crate::common::seeded(200))]

    /// It goes down, up and down, and up and down again for each rate that no size improves.
    #[test]
    fn no_load_makes_it_oscillate(
        loads in prop::collection::vec((0.0..0.06, 0.0..0.04), 1..8),
        period in 0.5..30.0,
    ) {
        let used = shares(1800.0, |now, pixels| {
            let (by_pixel, fixed): (f64, f64) = loads[(now / period) as usize % loads.len()];
            on_screen(fixed.max(by_pixel * pixels))
        });
        let mut rising: Vec<_> = used.windows(2).map(|pair| pair[1] > pair[0]).collect();
        rising.dedup();
        prop_assert!(rising.len() <= 3 + 2 * 3, "{used:?}");
    }
}
