//! The soft light on the table and the wall, and the shade that the glassware casts in it.

use super::decals::Decal;
use super::objects::{HELD, Item};
use super::tables::{Occluder, Occluders, Stack};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Shader, Texture, Uniform};
use crate::liquid::MM;
use crate::scenes::bench::picture::{Picture, VesselPicture};
use crate::shader;
use bytemuck::Zeroable;
use glam::{UVec2, Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

const SKYLIGHT: Shader = shader!("bench/skylight");
const TABLE: Program = Program::new(SKYLIGHT, "table_skylight");
const WALL: Program = Program::new(SKYLIGHT, "wall_light");

/// What goes straight through an empty vessel: 85% at its middle, and less towards its edges.
const THROUGH_DRY_GLASS: f32 = 0.75;
/// The same for a full one, whose inner faces hardly mirror.
const THROUGH_WET_GLASS: f32 = 0.87;
/// In radians: a cylinder of water turns half of a beam by less than 0.3, and the rest by up to 1.4.
const LENS_SPREAD: f32 = 0.6;

pub struct Skylight {
    pub table: Texture,
    pub wall: Texture,
    occluders: Uniform<Occluders>,
    inputs: Bindings,
}

impl Skylight {
    /// `common` is the first three inputs of `scene.wgsl`.
    pub fn new(gpu: &Gpu, common: &[Input]) -> Self {
        let occluders = Uniform::new(gpu);
        let map = |label, size: [u32; 2]| {
            Texture::target(gpu, label, UVec2::from(size), Format::Rgb10a2Unorm)
        };
        Self {
            table: map("skylight", [256, 160]),
            wall: map("wall light", [256, 64]),
            inputs: gpu.bind(&[common, &[occluders.input()]].concat()),
            occluders,
        }
    }

    /// A held vessel casts none of this shade.
    pub fn draw(&self, frame: &mut Frame, picture: &Picture, items: &[Item]) {
        let mut all = Occluders::zeroed();
        let mut list = Vec::new();
        let standing = items[..HELD].iter().filter(|item| item.is_there());
        for (item, stack) in standing.zip(&mut all.stacks) {
            let vessel = item.vessel.map(|index| &picture.vessels[index]);
            list.extend(opaque_parts(item, vessel));
            let first_glass = list.len() as i32;
            list.extend(vessel.map_or_default(|vessel| glass_parts(item, vessel)));
            *stack = Stack {
                centre: item.object.column.centre,
                end: list.len() as i32,
                first_glass,
            };
            all.stack_count += 1;
        }
        all.list[..list.len()].copy_from_slice(&list);
        self.occluders.write(frame.gpu, &all);
        for (program, map) in [(&TABLE, &self.table), (&WALL, &self.wall)] {
            (frame.pass("skylight", map, Load::ZERO)).fill(program, &self.inputs);
        }
    }
}

fn cylinder(heights: Vec2, radius: f32) -> Occluder {
    Occluder {
        heights,
        radius,
        ..Occluder::zeroed()
    }
}

/// Its holder and its label.
fn opaque_parts(item: &Item, vessel: Option<&VesselPicture>) -> impl Iterator<Item = Occluder> {
    let (body, radii) = (item.object.body, item.object.holder_radii);
    let holder = (body.holder_top > 0.0).then(|| cylinder(Vec2::Y * body.holder_top, radii.x));
    let label = (vessel.filter(|_| body.paper_radius > 0.0))
        .map(|vessel| cylinder(Decal::of(vessel).heights, body.paper_radius));
    holder.into_iter().chain(label)
}

/// Its liquid and its dry glass.
fn glass_parts(item: &Item, vessel: &VesselPicture) -> Vec<Occluder> {
    let body = item.object.body;
    let glass = |heights: Vec2| {
        let radius = |share: f32| {
            (vessel.glass.outer).radius_at(f64::from(heights.x + share * (heights.y - heights.x)) * MM)
        };
        cylinder(
            heights,
            ((radius(0.2) + radius(0.5) + radius(0.8)) / (3.0 * MM)) as f32,
        )
    };
    let level = body.plane.w.clamp(0.0, body.height);
    let mut parts = vec![Occluder {
        transmittance: Vec3::splat(THROUGH_DRY_GLASS),
        faces: 4.0,
        ..glass(Vec2::new(level, body.height))
    }];
    if level > 0.0 {
        let wet = glass(Vec2::Y * level);
        let mean_chord = FRAC_PI_2 * wet.radius * MM as f32;
        parts.push(Occluder {
            transmittance: THROUGH_WET_GLASS
                * Vec3::from(vessel.solution.transmittance(mean_chord)),
            spread: LENS_SPREAD,
            faces: 2.0,
            ..wet
        });
    }
    parts
}
