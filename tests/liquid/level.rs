use crate::shapes::*;
use meniscus::liquid::{Cavity, ML, MM};
use meniscus::scenes::bench::layout::Layout;
use std::f64::consts::PI;

#[test]
fn a_tilted_cylinder_holds_its_area_times_its_depth_on_the_axis() {
    let profile = cylinder(0.01, 0.2);
    for degrees in [0.0, 0.01, 10.0, 45.0, 75.0] {
        let volume = Cavity::new(&profile, up(degrees)).volume_below(0.05 * up(degrees).y);
        assert_near(volume, PI * 1e-4 * 0.05, 1e-6);
    }
}

#[test]
fn a_wedge_through_the_middle_of_the_floor_is_archimedes_hoof() {
    let profile = cylinder(0.01, 0.2);
    for degrees in [5.0f64, 45.0, 85.0] {
        let hoof = 2.0 / 3.0 * 1e-6 * degrees.to_radians().tan();
        assert_near(
            Cavity::new(&profile, up(degrees)).volume_below(0.0),
            hoof,
            1e-6,
        );
    }
}

#[test]
fn a_sphere_holds_the_same_cap_at_any_tilt() {
    let profile = sphere(1.0);
    for (degrees, depth) in [
        (0.0, 1.7),
        (30.0, 0.01),
        (60.0, 1.2),
        (90.0, 0.9),
        (120.0, 0.4),
    ] {
        let volume = Cavity::new(&profile, up(degrees)).volume_below(up(degrees).y - 1.0 + depth);
        assert_near(volume, PI * depth * depth * (1.0 - depth / 3.0), 1e-5);
    }
}

#[test]
fn a_tilted_cone_holds_a_third_of_its_ellipse_times_its_depth() {
    let (profile, half) = (cone(30.0, 10.0), 30f64.to_radians());
    for degrees in [0.0f64, 20.0, 45.0] {
        let tilt = degrees.to_radians();
        let squeeze = (tilt + half).cos() * (tilt - half).cos();
        let ellipse = PI * half.sin().powi(2) * half.cos() / squeeze.powf(1.5);
        assert_near(
            Cavity::new(&profile, up(degrees)).volume_below(1.0),
            ellipse / 3.0,
            1e-6,
        );
    }
}

#[test]
fn opening_levels_are_those_of_the_reference_scene() {
    for (id, ml, level_mm) in [
        ("tube-1", 5.8, 35.827),
        ("cylinder", 4.8, 62.263),
        ("beaker", 31.7, 27.17),
        ("flask", 31.8, 18.27),
    ] {
        let level = Cavity::new(&glass(id).inner, up(0.0)).level_of(ml * ML, 0.0);
        assert_near(level, level_mm * MM, 5e-4);
    }
}

#[test]
fn level_undoes_volume_for_every_vessel_and_tilt() {
    for glass in &Layout::default()[5..] {
        for degrees in (0..=135).step_by(9) {
            let cavity = Cavity::new(&glass.glass.inner, up(degrees.into()));
            for share in [1e-5, 0.01, 0.3, 0.8] {
                let volume = share * glass.glass.size.capacity_ml * ML;
                assert_near(
                    cavity.volume_below(cavity.level_of(volume, 0.0)),
                    volume,
                    1e-7,
                );
            }
        }
    }
}

#[test]
fn a_flask_on_its_side_keeps_liquid_behind_its_shoulder() {
    let held = |degrees| {
        let cavity = Cavity::new(&glass("flask").inner, up(degrees));
        cavity.volume_below(cavity.brim())
    };
    // Its wall leans in by 25°, so it is not empty until 115°.
    assert!(held(105.0) > 0.5 * ML);
    assert!(held(116.0) < 1e-3 * ML);
}
