//! The soft light and shade, which follow from the room and from where things stand.

use crate::studio::gpu;
use glam::{UVec2, Vec3};
use meniscus::scenes::bench::render::Room;
use meniscus::stage::Stage;
use std::f32::consts::PI;

/// How much a flask of ink at `x` darkens the wall, from left to right, in a view from above it.
fn shade_on_wall(x: i32) -> Vec<f64> {
    let gpu = gpu();
    let rows = [
        format!("flask_250_{x}_-60&flask=250 KMnO4:0.02"),
        "none".into(),
    ]
    .map(|layout| {
        let link = format!("scene=bench&wall=888&layout={layout}&camera=0_60_900_0_30_-150_25");
        let picture = Stage::open(&link)
            .unwrap()
            .picture(&gpu, UVec2::new(160, 100), false);
        Vec::from_iter((0..160).map(|column| f64::from(picture.at(column, 46)[1])))
    });
    rows[1]
        .iter()
        .zip(&rows[0])
        .map(|(bare, shaded)| bare - shaded)
        .collect()
}

#[test]
fn the_shade_on_the_wall_lies_where_the_left_strip_light_throws_it() {
    for x in [-150, 60] {
        let shade = shade_on_wall(x);
        // A pixel is 4 mm of wall. The flask itself takes those within 60 mm of it.
        let beside =
            (0..160).map(|column| (4.0 * (f64::from(column) - 79.5), shade[column as usize]));
        let right = Vec::from_iter(
            beside.filter(|&(place, depth)| place > f64::from(x) + 50.0 && depth > 8.0),
        );
        let middle = right.iter().map(|(place, _)| place).sum::<f64>() / right.len() as f64;
        // The light is 40 degrees to the left, and the wall 110 mm behind: tan 40 x 110 is 92 mm.
        assert!(
            (middle - f64::from(x) - 92.0).abs() < 14.0,
            "{middle} for {x}"
        );
    }
}

/// The irradiances are from two million paths each, in the path-traced reference's empty room.
#[test]
fn the_open_table_and_the_wall_have_the_light_that_a_path_tracer_finds() {
    let stage = Stage::open("scene=bench").unwrap();
    let room = Room::new(stage.options(), 1.6, &Default::default());
    let on_wall = PI * room.wall_radiance.truncate() / (room.wall_albedo + 0.009);
    for (found, expected) in [
        (
            room.table_ambient.truncate(),
            Vec3::new(0.446, 0.516, 0.636),
        ),
        (on_wall, Vec3::new(2.289, 2.302, 2.336)),
    ] {
        assert!(
            (found / expected - 1.0).abs().max_element() < 0.04,
            "{found}"
        );
    }
}
