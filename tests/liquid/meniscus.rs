use crate::shapes::*;
use glam::{DVec3, Vec3Swizzles};
use meniscus::liquid::{Cavity, EARTH_GRAVITY, Fluid, ML, MM, Meniscus, Profile, Surface};
use meniscus::scenes::bench::layout::Layout;
use std::f64::consts::PI;

fn in_cylinder(radius: f64, fluid: &Fluid, gravity: f64) -> Meniscus {
    let profile = cylinder(radius, 1.0);
    Meniscus::solve(&Cavity::new(&profile, DVec3::Y), 0.5, fluid, gravity)
}

#[test]
fn water_climbs_the_wall_as_young_laplace_says() {
    let water = |radius| in_cylinder(radius, &Fluid::WATER, EARTH_GRAVITY);
    assert_near(water(7.5 * MM).height(), 3.062 * MM, 1e-3);
    assert_near(water(19.5 * MM).height(), 3.333 * MM, 1e-3);
    assert_near(water(1.0).height(), 3.128 * MM, 3e-3);
    assert_near(
        -water(7.5 * MM).apex * PI * (7.5 * MM).powi(2),
        0.195 * ML,
        1e-2,
    );
}

#[test]
fn a_wetting_liquid_follows_the_bond_number_under_any_gravity() {
    let ethanol = Fluid {
        density: 789.5,
        viscosity: 1.194e-3,
        surface_tension: 22.35e-3,
        contact_angle: 0.0,
    };
    for gravity in [1.62, EARTH_GRAVITY] {
        for (bond, rise) in [(0.1, 0.97798), (1.0, 0.83950), (100.0, 0.14781)] {
            let radius = f64::sqrt(bond * 22.35e-3 / (789.5 * gravity));
            assert_near(
                in_cylinder(radius, &ethanol, gravity).height() / radius,
                rise,
                2e-3,
            );
        }
    }
}

#[test]
fn apex_and_contact_line_are_those_of_the_reference_scene() {
    for (id, ml, apex_mm, wall_mm) in [
        ("tube-1", 5.8, 34.718, 37.781),
        ("cylinder", 4.8, 61.249, 63.849),
        ("beaker", 31.7, 26.466, 29.799),
        ("flask", 31.8, 17.213, 21.486),
    ] {
        let cavity = Cavity::new(&glass(id).inner, DVec3::Y);
        let level = cavity.level_of(ml * ML, 0.0);
        let meniscus = Meniscus::solve(&cavity, level, &Fluid::WATER, EARTH_GRAVITY);
        assert_near(level + meniscus.apex, apex_mm * MM, 1e-3);
        assert_near(meniscus.height(), (wall_mm - apex_mm) * MM, 5e-3);
    }
}

#[test]
fn graduations_are_true_at_the_bottom_of_the_meniscus() {
    // The reference scene's flat level, less how far its apex lies below that.
    for (id, ml, y_mm) in [
        ("cylinder", 0.5, 9.635 - 1.014),
        ("cylinder", 6.0, 76.945 - 1.014),
        ("beaker", 10.0, 9.005 - 0.704),
        ("beaker", 35.0, 29.935 - 0.704),
    ] {
        let mark = glass(id)
            .graduations()
            .iter()
            .find(|mark| mark.ml == ml)
            .unwrap();
        assert!((mark.y / MM - y_mm).abs() < 0.03, "{id} {mark:?}");
    }
}

const SIDE: usize = 96;

/// Each texel's point on the flat level, and its height and slopes.
fn texels(profile: &Profile, degrees: f64, ml: f64) -> (Surface, Vec<(DVec3, [f64; 3])>) {
    let cavity = Cavity::new(profile, up(degrees));
    let surface = Surface::at_rest(
        &cavity,
        cavity.level_of(ml * ML, 0.0),
        &Fluid::WATER,
        EARTH_GRAVITY,
    );
    let mut tile = vec![[0.0; 3]; SIDE * SIDE];
    surface.tile(SIDE, &mut tile);
    let place = |index: usize| (2 * index + 1) as f64 / SIDE as f64 - 1.0;
    let texels = tile.iter().enumerate().map(|(index, texel)| {
        let (u, v) = (
            surface.u * surface.half_extents.x,
            surface.v * surface.half_extents.y,
        );
        (
            surface.origin + u * place(index % SIDE) + v * place(index / SIDE),
            texel.map(f64::from),
        )
    });
    let texels = texels.collect();
    (surface, texels)
}

fn inside(profile: &Profile, point: DVec3) -> bool {
    point.y < profile.rim().y && point.xz().length() < profile.radius_at(point.y)
}

#[test]
fn the_drawn_surface_holds_the_volume_as_the_vessel_leans() {
    for (id, ml, degrees) in [
        ("tube-1", 6.0, 0.0),
        ("tube-1", 6.0, 30.0),
        ("tube-1", 6.0, 60.0),
        ("tube-1", 3.0, 80.0),
        ("tube-1", 0.4, 0.0),
        ("beaker", 20.0, 40.0),
        ("flask", 30.0, 0.0),
        ("flask", 20.0, 70.0),
    ] {
        let profile = &glass(id).inner;
        let (surface, texels) = texels(profile, degrees, ml);
        let (mut gained, mut moved) = (0.0, 0.0);
        for (point, [height, ..]) in texels {
            let wet = |step: &u8| {
                inside(
                    profile,
                    point + surface.up * height * (f64::from(*step) + 0.5) / 20.0,
                )
            };
            let column = (0..20).filter(wet).count() as f64 / 20.0 * height;
            gained += column;
            moved += column.abs();
        }
        let texel_area = 4.0 * surface.half_extents.element_product() / (SIDE * SIDE) as f64;
        let error_ml = gained * texel_area / ML;
        assert!(
            error_ml.abs() < 0.015 * ml && moved * texel_area > 0.01 * ML,
            "{id} at {degrees}°: {error_ml} mL"
        );
    }
}

#[test]
fn a_leaning_tube_is_met_at_the_contact_angle_on_its_low_side() {
    let profile = &glass("tube-1").inner;
    for degrees in [20.0, 40.0, 60.0] {
        let (surface, texels) = texels(profile, degrees, 6.0);
        let outwards = &texels[SIDE * SIDE / 2 + SIDE / 2..][..SIDE / 2];
        let (_, [_, slope, _]) = outwards
            .iter()
            .find(|(point, [height, ..])| !inside(profile, *point + surface.up * *height))
            .unwrap();
        let angle = 90.0 - degrees - slope.atan().to_degrees();
        assert!(
            (angle - 20.0).abs() < 2.0,
            "{angle}° at a tilt of {degrees}°"
        );
    }
}

#[test]
fn a_tile_s_slopes_are_those_of_its_heights() {
    for degrees in [0.0, 45.0] {
        let (surface, texels) = texels(&glass("beaker").inner, degrees, 20.0);
        let pitch = 2.0 * surface.half_extents / SIDE as f64;
        for index in (16..80).flat_map(|row| (24..72).map(move |column| row * SIDE + column)) {
            let rise = |step: usize| (texels[index + step].1[0] - texels[index - step].1[0]) / 2.0;
            let [_, du, dv] = texels[index].1;
            let miss = (rise(1) / pitch.x - du).hypot(rise(SIDE) / pitch.y - dv);
            assert!(
                miss < 0.02 + 0.2 * du.hypot(dv),
                "{miss} of {du}, {dv} at {degrees}°"
            );
        }
    }
}

#[test]
fn the_surface_is_bounded_from_a_drop_to_full_at_any_tilt() {
    for glass in &Layout::default()[5..] {
        for degrees in [0.0, 1.0, 25.0, 70.0, 89.0, 91.0, 130.0] {
            for ml in [1e-6, 0.05, 1.0, glass.glass.size.capacity_ml] {
                let (surface, texels) = texels(&glass.glass.inner, degrees, ml);
                let sane = |(_, [height, du, dv]): &(DVec3, [f64; 3])| {
                    height.abs() < 9.0 * MM && du.hypot(*dv) < 30.0
                };
                let odd = texels.iter().find(|texel| !sane(texel));
                assert!(
                    odd.is_none() && surface.half_extents.max_element() < 0.06,
                    "{} {degrees}° {ml} mL: {odd:?}",
                    glass.id
                );
            }
        }
    }
}
