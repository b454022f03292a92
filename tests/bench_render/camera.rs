//! The camera's limits, its framing and its link. Lengths are millimetres.

use glam::{DVec2, DVec3};
use meniscus::liquid::MM;
use meniscus::scenes::bench::camera::{Camera, Viewpoint};
use meniscus::scenes::bench::layout::{Layout, Placed};
use meniscus::scenes::{Editable, bench::Bench};
use serde_json::json;

const ASPECTS: [f64; 6] = [0.3, 390.0 / 844.0, 1.0, 1.6, 16.0 / 9.0, 4.0];

/// Where `point` shows, from -1 to 1 across the picture and up it.
pub fn project(view: &Viewpoint, point: DVec3) -> DVec2 {
    let offset = (point - view.eye) / (point - view.eye).dot(view.forward);
    DVec2::from([view.right, view.up].map(|side| offset.dot(side) / side.length_squared()))
}

/// The cameras that a long, erratic visit passes through.
fn wander() -> impl Iterator<Item = Camera> {
    (1..3000).scan(Camera::default(), |camera, step| {
        let wave = |rate: f64| (f64::from(step) * rate).sin();
        camera.turn(DVec2::new(170.0 * wave(1.1), 40.0 * wave(0.37) - 5.0));
        let vessel = Layout::default()[step as usize % 9].home() / MM + DVec3::Y * 30.0;
        camera.zoom((1.5 * wave(0.23) - 0.3).exp(), vessel, &Layout::default());
        camera.pan(40.0 * DVec3::new(wave(2.3), wave(0.71), wave(1.7)));
        Some(*camera)
    })
}

fn is_inside(glass: &Placed, point: DVec3) -> bool {
    let offset = point * MM - glass.home();
    offset.y < glass.glass.outer.rim().y
        && offset.x.hypot(offset.z) < glass.glass.outer.radius_at(offset.y)
}

#[test]
fn the_eye_stays_above_the_table_and_out_of_the_glass() {
    let layout = Layout::default();
    for camera in wander() {
        for Viewpoint { eye, .. } in
            ASPECTS.map(|aspect| camera.viewpoint(aspect).clear_of(&layout))
        {
            assert!(eye.y > 1.0, "{camera:?}");
            let around = layout.iter().find(|glass| is_inside(glass, eye));
            assert_eq!(around.map(|glass| &*glass.id), None, "{camera:?}");
        }
    }
    // As asked, this eye would be on the axis of tube 3.
    let (camera, _) = Camera::from_link("0_3_40_0_30_-25_35").unwrap();
    assert!(camera.viewpoint(1.6).clear_of(&layout).eye.z > 15.0 + 8.0);
}

#[test]
fn the_opening_view_shows_every_vessel_at_any_aspect() {
    for aspect in ASPECTS {
        let view = Camera::default().viewpoint(aspect);
        for glass in Layout::default().iter() {
            for height in [0.0, glass.glass.outer.rim().y] {
                let place = project(&view, (glass.home() + DVec3::Y * height) / MM);
                assert!(place.abs().max_element() < 1.0, "{} at {aspect}", glass.id);
            }
        }
    }
}

#[test]
fn a_narrow_picture_shows_all_that_a_wide_one_does_round_the_target() {
    let (camera, _) = Camera::from_link("-42.4_8.59_170_10_52_17_33").unwrap();
    let wide = camera.viewpoint(1.6);
    let corner = wide.eye + camera.distance * wide.ray(DVec2::ONE);
    for aspect in ASPECTS {
        let view = camera.viewpoint(aspect);
        assert!(project(&view, camera.target).length() < 1e-9);
        assert!((project(&view, corner).max_element() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_link_holds_the_camera_exactly() {
    for camera in wander() {
        assert_eq!(
            Camera::from_link(&camera.to_link()).ok(),
            Some((camera, true))
        );
    }
}

#[test]
fn a_link_past_the_limits_gives_the_nearest_view_and_says_so() {
    let (camera, as_asked) = Camera::from_link("0_-30_1e9_0_-50_0_35").unwrap();
    assert_eq!(
        (camera.to_link().as_str(), as_asked),
        ("0_3_2000_0_0_0_35", false)
    );
    for text in [
        "",
        "1_2_3",
        "0_20_200_0_0_0_35_1",
        "0_NaN_200_0_0_0_35",
        "inf_20_200_0_0_0_35",
    ] {
        assert!(Camera::from_link(text).is_err(), "{text}");
    }
}

#[test]
fn a_bad_look_names_its_cause_and_changes_nothing() {
    for (name, value) in [
        ("pitch", json!(-31)),
        ("distance", json!(0)),
        ("fov", json!("wide")),
        ("target", json!([0, 0])),
        ("target", json!([0, "up", 0])),
        ("target", json!([0, -10, 0])),
    ] {
        let mut bench = Bench::default();
        let refusal = crate::common::try_act(&mut bench, "look", json!({ "yaw": 30, name: value }));
        assert!(refusal.unwrap_err().0.contains(name));
        assert_eq!(bench.document().camera, Camera::default());
    }
}
