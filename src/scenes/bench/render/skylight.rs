//! The soft light on the table and the wall, and the shade that the glassware casts in it.

use super::objects::{HELD, Item};
use super::shapes::Shape;
use super::tables::{Bench, FOOT_HEIGHT, Occluder, Occluders, Stack};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Shader, Texture, Uniform};
use crate::liquid::MM;
use crate::scenes::bench::picture::{Picture, VesselPicture};
use crate::shader;
use bytemuck::Zeroable;
use glam::{Quat, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};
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
    drawn: Option<Drawn>,
}

/// What the table's map was last drawn with.
struct Drawn {
    occluders: Occluders,
    albedos: [Vec3; 2],
    map_from_table: Vec4,
    ambient: Vec4,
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
            drawn: None,
        }
    }

    /// Tells the shaders how to read the table's map.
    pub fn describe(&self, bench: &mut Bench) {
        let drawn = self.drawn.as_ref().expect("the first frame draws it");
        let scale = drawn.map_from_table.xy() / bench.map_from_table.xy();
        let offset = drawn.map_from_table.zw() - scale * bench.map_from_table.zw();
        (bench.skylight_from_map, bench.skylight_ambient) = ((scale, offset).into(), drawn.ambient);
    }

    /// A held vessel casts none of this shade. The table's owes little to the sun, and so is kept
    /// while only that moves.
    pub fn draw(&mut self, frame: &mut Frame, bench: &Bench, picture: &Picture, items: &[Item]) {
        let mut all = Occluders::zeroed();
        let mut list = Vec::new();
        let standing = items[..HELD].iter().filter(|item| item.is_there());
        for (item, stack) in standing.zip(&mut all.stacks) {
            let vessel = item.vessel.map(|index| &picture.vessels[index]);
            let start = list.len();
            list.extend(opaque_parts(item));
            let first_glass = list.len() as i32;
            list.extend(vessel.map_or_default(|vessel| glass_parts(item, vessel)));
            for part in &mut list[start..] {
                part.heights += item.object.body.origin.y - FOOT_HEIGHT;
            }
            *stack = Stack {
                centre: item.object.column.centre,
                end: list.len() as i32,
                first_glass,
            };
            all.stack_count += 1;
        }
        all.list[..list.len()].copy_from_slice(&list);
        self.occluders.write(frame.gpu, &all);
        (frame.pass("skylight", &self.wall, Load::ZERO)).fill(&WALL, &self.inputs);
        let albedos = [bench.room.table_albedo, bench.room.wall_albedo];
        let is_kept = |drawn: &Drawn| (drawn.occluders, drawn.albedos) == (all, albedos);
        if frame.refinement > 0 || !self.drawn.as_ref().is_some_and(is_kept) {
            (frame.pass("skylight", &self.table, Load::ZERO)).fill(&TABLE, &self.inputs);
            self.drawn = Some(Drawn {
                occluders: all,
                albedos,
                map_from_table: bench.map_from_table,
                ambient: bench.room.table_ambient,
            });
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

/// Its holder or its tiers, and a vessel's label. What lies on its side is too high to shade the table.
fn opaque_parts(item: &Item) -> Vec<Occluder> {
    let body = item.object.body;
    let tiers = item
        .shape
        .filter(|_| item.rotation == Quat::IDENTITY)
        .map_or_default(Shape::tiers);
    let mut floor = 0.0;
    let mut parts = Vec::from_iter(tiers.iter().map(|tier| {
        let top = tier.top as f32;
        cylinder(
            Vec2::new(std::mem::replace(&mut floor, top), top),
            tier.radius as f32,
        )
    }));
    let has_label = item.vessel.is_some() && body.paper_radius > 0.0;
    parts.extend(has_label.then(|| cylinder(body.decal.xy(), body.paper_radius)));
    parts
}

/// Its liquid and its dry glass.
fn glass_parts(item: &Item, vessel: &VesselPicture) -> Vec<Occluder> {
    let body = item.object.body;
    let glass = |heights: Vec2| {
        let radius = |share: f32| {
            (vessel.glass.outer)
                .radius_at(f64::from(heights.x + share * (heights.y - heights.x)) * MM)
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
