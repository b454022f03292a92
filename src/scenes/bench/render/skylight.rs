//! The soft light on the table and the wall, and the shade that the glassware casts in it.

use super::decals::Decal;
use super::objects::Item;
use super::tables::{Occluder, Occluders};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Shader, Texture, Uniform};
use crate::liquid::MM;
use crate::scenes::bench::picture::{Picture, VesselPicture};
use crate::shader;
use bytemuck::Zeroable;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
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
    pub fn draw(&self, frame: &mut Frame, picture: &Picture, standing: &[Item]) {
        let mut all = Occluders::zeroed();
        let parts =
            (standing.iter().zip(&picture.vessels)).flat_map(|(item, vessel)| parts(item, vessel));
        for (slot, part) in all.list.iter_mut().zip(parts) {
            *slot = part;
            all.count += 1;
        }
        self.occluders.write(frame.gpu, &all);
        for (program, map) in [(&TABLE, &self.table), (&WALL, &self.wall)] {
            (frame.pass("skylight", map, Load::ZERO)).fill(program, &self.inputs);
        }
    }
}

/// What stands at a vessel's place, as cylinders.
fn parts(item: &Item, vessel: &VesselPicture) -> Vec<Occluder> {
    let object = &item.object;
    let opaque = |heights: Vec2, radius: f32| Occluder {
        centre: object.body.origin.xz(),
        heights,
        radius,
        ..Occluder::zeroed()
    };
    let mut parts = Vec::new();
    if object.body.holder_top > 0.0 {
        parts.push(opaque(
            Vec2::Y * object.body.holder_top,
            object.holder_radii.x,
        ));
    }
    if item.vessel.is_none() {
        return parts;
    }
    let glass = |heights: Vec2| {
        let radius = |share: f32| {
            vessel
                .glass
                .outer
                .radius_at(f64::from(heights.x + share * (heights.y - heights.x)) * MM)
        };
        opaque(
            heights,
            ((radius(0.2) + radius(0.5) + radius(0.8)) / (3.0 * MM)) as f32,
        )
    };
    let level = object.body.plane.w.clamp(0.0, object.body.height);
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
    parts.push(Occluder {
        transmittance: Vec3::splat(THROUGH_DRY_GLASS),
        faces: 4.0,
        ..glass(Vec2::new(level, object.body.height))
    });
    if object.body.paper_radius > 0.0 {
        parts.push(opaque(Decal::of(vessel).heights, object.body.paper_radius));
    }
    parts
}
