//! Shapes with known answers.

use glam::{DVec2, DVec3};
use meniscus::chemistry::Mixture;
use meniscus::liquid::{EARTH_GRAVITY, Fluid, ML, Pose, Profile, STEP, Segment, World};
use meniscus::scenes::bench::{glassware::Glass, layout::Layout};
use std::f64::consts::FRAC_PI_2;

fn polyline(points: &[[f64; 2]]) -> Profile {
    let line = |pair: &[[f64; 2]]| Segment::Line {
        from: pair[0].into(),
        to: pair[1].into(),
    };
    Profile::new(points.windows(2).map(line).collect())
}

pub fn cylinder(radius: f64, height: f64) -> Profile {
    polyline(&[[0.0, 0.0], [radius, 0.0], [radius, height]])
}

/// Apex down.
pub fn cone(half_angle_degrees: f64, height: f64) -> Profile {
    polyline(&[
        [0.0, 0.0],
        [height * half_angle_degrees.to_radians().tan(), height],
    ])
}

/// With a pinhole at the top.
pub fn sphere(radius: f64) -> Profile {
    Profile::new(vec![Segment::Arc {
        centre: DVec2::new(0.0, radius),
        radius,
        from_angle: -FRAC_PI_2,
        to_angle: FRAC_PI_2 - 1e-3,
    }])
}

pub fn glass(id: &str) -> &'static Glass {
    let layout = Layout::default();
    layout[layout.index_of(id).unwrap()].glass
}

/// Up, as a vessel tilted by `degrees` sees it.
pub fn up(degrees: f64) -> DVec3 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    DVec3::new(-0.6 * sin, cos, 0.8 * sin)
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, share: f64) {
    assert!(
        (found - expected).abs() <= share * expected.abs(),
        "{found} is not within {share} of {expected}"
    );
}

/// A world with one vessel, which holds `ml` of water.
pub fn standing(id: &str, ml: f64, pose: Pose) -> World {
    let mut world = World::new(Fluid::WATER, EARTH_GRAVITY);
    (world.add_vessel(&glass(id).inner, &glass(id).outer, pose))
        .set_contents(Mixture::water(ml * ML));
    world
}

pub fn run(world: &mut World, seconds: f64) {
    (0..(seconds / STEP).round() as usize).for_each(|_| world.step());
}
