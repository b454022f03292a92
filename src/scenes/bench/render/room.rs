//! The room: a table, a tiled wall, the sun, and a studio's lights and flags.

use crate::options::Options;
use crate::scenes::bench::camera::direction;
use crate::uniforms;
use glam::{Vec3, Vec4};
use std::f32::consts::PI;

uniforms! {
    /// `shaders/bench/scene.wgsl` says what each field holds.
    Room {
        zenith: Vec4,
        horizon: Vec4,
        nadir: Vec4,
        sun: Vec4,
        sunlight: Vec4,
        sun_disc: Vec4,
        extent: Vec4,
        table_albedo: Vec4,
        table_ambient: Vec4,
        table_glow: Vec4,
        wall_albedo: Vec4,
        grout_albedo: Vec4,
        wall_light: Vec4,
        wall_bounce: Vec4,
        wall_glow: Vec4,
    }
}

const SUNLIGHT: Vec3 = Vec3::new(5.1, 4.95, 4.65);
/// Far below the sun's true radiance, at which its glints would be single burnt-out pixels.
const SUN_DISC: Vec3 = Vec3::new(60.0, 58.0, 54.0);
/// The sky and the studio's lights, summed over the part of each surface's view that is open.
const SKY_ON_TABLE: Vec3 = Vec3::new(0.485, 0.545, 0.675);
const SKY_ON_WALL: Vec3 = Vec3::new(1.12, 1.17, 1.3);
/// How much each tile's shade may differ from the next.
const TILE_VARIETY: f32 = 0.03;
/// How much lighter than the tiles their grout is.
const GROUT: Vec3 = Vec3::new(0.135, 0.145, 0.145);
const GLASSWARE_SHADE: f32 = 0.13;

impl Room {
    /// All that the sky's look depends on.
    pub(super) fn sky(&self) -> [Vec4; 3] {
        [self.zenith, self.horizon, self.nadir]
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
            zenith: Vec4::new(0.03, 0.04, 0.07, 1.0),
            horizon: Vec4::new(0.08, 0.095, 0.13, 0.0),
            nadir: Vec4::new(0.02, 0.02, 0.02, 0.0),
            sun: sun.extend(sun_size.to_radians()),
            sunlight: SUNLIGHT.extend(0.0),
            sun_disc: (SUN_DISC / (sun_size * sun_size)).extend(0.0),
            extent: Vec4::new(-170.0, front, 1200.0, wall_height),
            table_albedo: table.extend(0.0),
            table_ambient: SKY_ON_TABLE.extend(0.0),
            // The rules and the varnish take a little.
            table_glow: (0.9 * glow).extend(0.0),
            wall_albedo: wall.extend(TILE_VARIETY),
            grout_albedo: (wall + GROUT).extend(GLASSWARE_SHADE),
            wall_light: wall_light.extend(0.00145),
            wall_bounce: (0.45 * glow).extend(0.0),
            wall_glow: (wall * (wall_light + 0.6 * glow)).extend(0.0),
        }
    }
}
