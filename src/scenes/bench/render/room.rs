//! The room: a table, a tiled wall, the sun, and a studio's lights and flags. The light that each
//! surface has from the others is worked out from these.

use super::tables::{Panel, Room};
use crate::options::Options;
use crate::scenes::bench::camera::direction;
use crate::scenes::bench::layout::WORKTOP;
use crate::scenes::bench::picture::Picture;
use glam::{Vec2, Vec3, Vec4};
use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

const SUNLIGHT: Vec3 = Vec3::new(5.1, 4.95, 4.65);
/// Far below the sun's true radiance, at which its glints would be single burnt-out pixels.
const SUN_DISC: Vec3 = Vec3::new(60.0, 58.0, 54.0);
const ZENITH: Vec3 = Vec3::new(0.03, 0.04, 0.07);
const HORIZON: Vec3 = Vec3::new(0.08, 0.095, 0.13);
const NADIR: Vec3 = Vec3::splat(0.02);

/// The lights, and then the flags. Each has its four angles, and what it adds to the sky.
static PANELS: LazyLock<[Panel; 5]> = LazyLock::new(|| {
    use super::tables::*;
    [
        (
            [
                LEFT_STRIP_AZIMUTH,
                LEFT_STRIP_ELEVATION,
                LEFT_STRIP_WIDTH,
                LEFT_STRIP_HEIGHT,
            ],
            [LEFT_STRIP_RED, LEFT_STRIP_GREEN, LEFT_STRIP_BLUE],
        ),
        (
            [
                RIGHT_STRIP_AZIMUTH,
                RIGHT_STRIP_ELEVATION,
                RIGHT_STRIP_WIDTH,
                RIGHT_STRIP_HEIGHT,
            ],
            [RIGHT_STRIP_RED, RIGHT_STRIP_GREEN, RIGHT_STRIP_BLUE],
        ),
        (
            [
                TOP_LIGHT_AZIMUTH,
                TOP_LIGHT_ELEVATION,
                TOP_LIGHT_WIDTH,
                TOP_LIGHT_HEIGHT,
            ],
            [TOP_LIGHT_RED, TOP_LIGHT_GREEN, TOP_LIGHT_BLUE],
        ),
        ([-95.0, 10.0, 22.0, 40.0], [0.0; 3]),
        ([100.0, 10.0, 24.0, 40.0], [0.0; 3]),
    ]
    .map(Panel::new)
});

const BACK: f32 = WORKTOP[0].y as f32;
const FRONT: f32 = WORKTOP[1].y as f32;
const HALF_WIDTH: f32 = 1200.0;
const WALL_HEIGHT: f32 = 320.0;
/// Where the lights' irradiance on the wall is worked out. It changes fastest low down.
const WALL_HEIGHTS: Vec4 = Vec4::new(0.0, 60.0, 160.0, 320.0);
/// Of the light that a plain table would scatter: its rules take 3%, and its varnish mirrors 8.6%.
const TABLE_SCATTERS: f32 = 0.886;
/// What the grout adds to the wall's mean albedo.
const GROUT: f32 = 0.009;
/// The height on the wall, and of a vessel's middle, whose light stands for all.
const TYPICAL_HEIGHT: f32 = 60.0;

impl Room {
    /// All that the sky's look depends on.
    pub(super) fn sky(&self) -> ([Vec3; 3], f32) {
        ([self.zenith, self.horizon, self.nadir], self.studio)
    }

    /// A picture taller than it is wide would show past the wall and the table, so they grow. The
    /// wall also stays well above the tallest vessel.
    pub fn new(options: &Options, aspect: f32, picture: &Picture) -> Self {
        let sun = direction(
            options.number("sun-direction"),
            options.number("sun-height"),
        )
        .as_vec3();
        let sun_size = options.number("sun-size") as f32;
        let table = options.linear_color("table").truncate();
        let wall = options.linear_color("wall").truncate();
        let tallest = (picture.columns()).fold(0.0, |most, column| column.size.y.max(most));
        let lit_height = WALL_HEIGHT.max(1.8 * tallest as f32);
        let (front, wall_height) = match aspect < 1.4 {
            true => (
                FRONT + 300.0 * (1.4 - aspect).min(1.0).sqrt(),
                4.0 * lit_height,
            ),
            false => (FRONT, lit_height),
        };

        let [left_strip, right_strip, top_light, left_flag, right_flag] = *PANELS;
        let from_lights = |weight: fn(&Panel) -> f32| -> Vec3 {
            [left_strip, right_strip, top_light]
                .iter()
                .map(|light| weight(light) * light.radiance)
                .sum()
        };
        // The mean sine of elevation is 2/3 over a level surface's view, and 4/3π over an upright one's.
        let sky_on_table =
            (PI - left_flag.on_table - right_flag.on_table) * HORIZON.lerp(ZENITH, 2.0 / 3.0);
        let sky_on_wall = PI * HORIZON.lerp(ZENITH, 4.0 / (3.0 * PI));

        // The table and the wall light each other, and a third bounce would add under 1%.
        let [mut table_ambient, mut table_radiance, mut wall_radiance] = [Vec3::ZERO; 3];
        for _ in 0..2 {
            table_ambient = from_lights(|light| light.on_table)
                + sky_on_table.lerp(PI * wall_radiance, form_factor(-BACK, lit_height));
            table_radiance = TABLE_SCATTERS * table * (table_ambient + SUNLIGHT * sun.y) / PI;
            let diffuse = sky_on_wall.lerp(
                PI * table_radiance,
                form_factor(TYPICAL_HEIGHT, FRONT - BACK),
            );
            let direct = from_lights(|light| light.on_wall.y) + SUNLIGHT * sun.z.max(0.0);
            wall_radiance = (wall + GROUT) * (diffuse + direct) / PI;
        }
        let mean_radiance = 0.5 * table_radiance
            + 0.25 * (wall_radiance + HORIZON)
            + from_lights(|light| 2.0 * light.half_size.x * (light.rise.y - light.rise.x))
                / (2.0 * TAU);
        Self {
            zenith: ZENITH,
            studio: 1.0,
            horizon: HORIZON,
            nadir: NADIR,
            back: BACK,
            front,
            half_width: HALF_WIDTH,
            wall_height,
            sun,
            sunlight: SUNLIGHT,
            sun_disc: SUN_DISC / (sun_size * sun_size),
            sun_radius: sun_size.to_radians(),
            table_albedo: table,
            wall_albedo: wall,
            lit_depth: FRONT - BACK,
            lit_height,
            wall_heights: WALL_HEIGHTS,
            sky_on_table: sky_on_table.extend(0.0),
            sky_on_wall: sky_on_wall.extend(0.0),
            table_ambient: table_ambient.extend(0.0),
            table_radiance: table_radiance.extend(0.0),
            wall_radiance: wall_radiance.extend(0.0),
            mean_radiance: mean_radiance.extend(0.0),
            left_strip,
            right_strip,
            top_light,
            left_flag,
            right_flag,
        }
    }
}

/// As in `sky.wgsl`.
fn form_factor(distance: f32, extent: f32) -> f32 {
    0.5 - 0.5 * distance / distance.hypot(extent)
}

impl Panel {
    fn new((degrees, radiance): ([f32; 4], [f32; 3])) -> Self {
        let [azimuth, elevation, half_width, half_height] = degrees.map(f32::to_radians);
        let (across, up) = (azimuth.sin_cos(), elevation.sin_cos());
        // Sums a function of each level slice's sine of elevation over the panel's solid angle.
        let integral = |weight: &dyn Fn(f32) -> f32| -> f32 {
            const SLICES: u8 = 48;
            let step = 2.0 * half_height / f32::from(SLICES);
            let slice = |index: u8| {
                let from_middle = (f32::from(index) + 0.5) * step - half_height;
                let width = 2.0 * (half_width.tan() * from_middle.cos()).atan().sin();
                weight((elevation + from_middle).sin()) * width * step
            };
            (0..SLICES).map(slice).sum()
        };
        let on_wall = |height: f32| {
            let edge = (height * across.1).atan2(FRONT - BACK).sin();
            // What the table hides of a light, its varnish mirrors of the light's upper part.
            let seen = |sine: f32| {
                f32::from(sine > -edge)
                    + f32::from(sine > edge) * (0.04 + 0.96 * (1.0 - sine).powi(5))
            };
            integral(&|sine| seen(sine) * (1.0 - sine * sine).sqrt() * across.1.max(0.0))
        };
        Self {
            turn: Vec4::new(across.0, across.1, up.0, up.1),
            on_wall: WALL_HEIGHTS.map(on_wall),
            radiance: radiance.into(),
            on_table: integral(&|sine| sine.max(0.0)),
            half_size: Vec2::new(half_width.tan(), half_height.tan()),
            rise: Vec2::new(
                (elevation - half_height).sin(),
                (elevation + half_height).sin(),
            ),
        }
    }
}
