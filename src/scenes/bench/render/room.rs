//! The room: a table, a tiled wall, the sun, and a studio's lights and flags.

use crate::options::Options;
use crate::scenes::bench::camera::direction;
use crate::uniforms;
use glam::{Vec3, Vec3A};
use std::f32::consts::PI;

uniforms! {
    /// `shaders/bench/scene.wgsl` says what each field holds.
    Room {
        zenith: Vec3,
        studio: f32,
        horizon: Vec3,
        back: f32,
        nadir: Vec3,
        front: f32,
        sun: Vec3,
        half_width: f32,
        sunlight: Vec3,
        wall_height: f32,
        sun_disc: Vec3,
        sun_radius: f32,
        table_albedo: Vec3A,
        table_ambient: Vec3A,
        table_glow: Vec3A,
        wall_albedo: Vec3A,
        wall_light: Vec3A,
        wall_bounce: Vec3A,
        wall_glow: Vec3A,
    }
}

const SUNLIGHT: Vec3 = Vec3::new(5.1, 4.95, 4.65);
/// Far below the sun's true radiance, at which its glints would be single burnt-out pixels.
const SUN_DISC: Vec3 = Vec3::new(60.0, 58.0, 54.0);
/// The sky and the studio's lights, summed over the part of each surface's view that is open.
const SKY_ON_TABLE: Vec3 = Vec3::new(0.485, 0.545, 0.675);
const SKY_ON_WALL: Vec3 = Vec3::new(1.12, 1.17, 1.3);

impl Room {
    /// All that the sky's look depends on.
    pub(super) fn sky(&self) -> ([Vec3; 3], f32) {
        ([self.zenith, self.horizon, self.nadir], self.studio)
    }

    /// A picture taller than it is wide would show past the wall and the table, so they grow.
    pub fn new(options: &Options, aspect: f32) -> Self {
        let sun = direction(
            options.number("sun-direction"),
            options.number("sun-height"),
        );
        let sun = sun.as_vec3();
        let sun_size = options.number("sun-size") as f32;
        let table = options.linear_color("table").truncate();
        let wall = options.linear_color("wall").truncate();
        let glow = table * (SUNLIGHT * sun.y + SKY_ON_TABLE) / PI;
        let wall_light = (SKY_ON_WALL + SUNLIGHT * sun.z.max(0.0)) / PI;
        let (front, wall_height) = match aspect < 1.4 {
            true => (135.0 + 300.0 * (1.4 - aspect).min(1.0).sqrt(), 1200.0),
            false => (135.0, 320.0),
        };
        Self {
            zenith: Vec3::new(0.03, 0.04, 0.07),
            studio: 1.0,
            horizon: Vec3::new(0.08, 0.095, 0.13),
            nadir: Vec3::splat(0.02),
            back: -170.0,
            front,
            half_width: 1200.0,
            wall_height,
            sun,
            sunlight: SUNLIGHT,
            sun_disc: SUN_DISC / (sun_size * sun_size),
            sun_radius: sun_size.to_radians(),
            table_albedo: table.into(),
            table_ambient: SKY_ON_TABLE.into(),
            // The rules and the varnish take a little.
            table_glow: (0.9 * glow).into(),
            wall_albedo: wall.into(),
            wall_light: wall_light.into(),
            wall_bounce: (0.45 * glow).into(),
            wall_glow: (wall * (wall_light + 0.6 * glow)).into(),
        }
    }
}
