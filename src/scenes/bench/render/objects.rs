//! The things that a ray can meet. Lengths are millimetres.

use super::decals::{Decal, Decals};
use super::liquids::Level;
use super::shapes::Shape;
use super::tables::{self, Body, Column, FAR, FOOT_HEIGHT, Medium, Object};
use crate::gpu::{Format, Gpu, Texture};
use crate::liquid::MM;
use crate::scenes::bench::layout::{MOST_VESSELS, Placed};
use crate::scenes::bench::picture::{Picture, VesselPicture};
use bytemuck::Zeroable;
use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

pub const HELD: usize = tables::HELD as usize;
pub const STREAM: usize = tables::STREAM as usize;
pub const OBJECTS: usize = tables::OBJECTS as usize;
const _: () = assert!(MOST_VESSELS <= HELD && FOOT_HEIGHT == Placed::FOOT_HEIGHT as f32);

/// An object, with what only the CPU needs to know of it.
#[derive(Clone, Copy, PartialEq)]
pub struct Item {
    pub object: Object,
    pub rotation: Quat,
    /// The liquid in the air has none.
    pub shape: Option<Shape>,
    /// Which vessel of the picture it is, if it is one.
    pub vessel: Option<usize>,
}

impl Default for Item {
    fn default() -> Self {
        Self {
            object: Object::zeroed(),
            rotation: Quat::IDENTITY,
            shape: None,
            vessel: None,
        }
    }
}

impl Item {
    pub fn is_plain(&self) -> bool {
        /// A slope that moves a level by a hundredth of a millimetre across the widest glass.
        const LEVEL: f32 = 1e-4;
        let Object { body, medium, .. } = &self.object;
        self.is_there() && medium.is_plain() && body.plane.x.hypot(body.plane.z) < LEVEL
    }

    pub fn is_there(&self) -> bool {
        self.object.body.radius > 0.0
    }

    pub fn world_from_object(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.object.body.origin)
    }

    /// A cylinder with nothing in it. `size` is its radius and length.
    pub fn bound(base: Vec3, rotation: Quat, size: Vec2, sun: Vec3) -> Self {
        let axis = rotation * Vec3::Y;
        let across = (axis.cross(sun).try_normalize()).unwrap_or(sun.any_orthonormal_vector());
        let along = sun.cross(across);
        let half_length = size.y / 2.0 * axis.dot(along).abs() + size.x * axis.dot(sun).abs();
        let centre = base + axis * (size.y / 2.0);
        let object = Object {
            body: Body {
                origin: base,
                radius: size.x,
                height: size.y,
                holder_top: -1.0,
                ..Body::zeroed()
            },
            column: Column {
                centre: centre.xz(),
                radius: size.x + size.y / 2.0 * axis.xz().length(),
                top: base.y + size.y,
            },
            sun_centre: centre.extend(0.0),
            sun_across: (across * size.x).extend(0.0),
            sun_along: (along * half_length).extend(0.0),
            ..Object::zeroed()
        };
        Self {
            object,
            rotation,
            ..Self::default()
        }
    }

    fn bare(shape: Shape, position: Vec3, rotation: Quat, sun: Vec3) -> Self {
        /// So that the top itself counts as part of the holder.
        const HAIR: f32 = 0.01;
        let mut item = Self::bound(position, rotation, shape.size(), sun);
        item.shape = Some(shape);
        if let Some(holder) = shape.holder() {
            item.object.holder_albedo = Vec3::from(holder.albedo).extend(0.0);
            item.object.holder_radii = Vec4::new(holder.radius, holder.hole, 0.0, 0.0);
            item.object.body.holder_top = holder.height + HAIR;
        }
        item
    }

    fn vessel(
        index: usize,
        vessel: &VesselPicture,
        level: &Level,
        decals: &Decals,
        sun: Vec3,
    ) -> Self {
        let (position, rotation) = (
            (vessel.pose.position / MM).as_vec3(),
            vessel.pose.rotation.as_quat(),
        );
        let shape = if vessel.is_held() {
            Shape::Held(vessel.glass)
        } else {
            Shape::Standing(vessel.glass)
        };
        let bare = Self::bare(shape, position, rotation, sun);
        let (decal, label) = (Decal::of(vessel), decals.label(index));
        // A vessel with nothing on it has a decal of no height, under the table.
        let heights = if label.is_some() || vessel.glass.kind.scale.is_some() {
            decal.heights
        } else {
            Vec2::NEG_ONE
        };
        let [r, g, b] = label.map_or([0; 3], |label| label.band_srgb);
        let band = color::OpaqueColor::from_rgb8(r, g, b).convert::<color::LinearSrgb>();
        let body = Body {
            tint: index as f32,
            surface_range: level.range,
            plane: level.plane,
            ceiling: (vessel.surface.as_ref())
                .filter(|_| vessel.is_held())
                .map_or(FAR, |surface| (surface.ceiling / MM) as f32),
            decal: Vec4::new(heights.x, heights.y, decal.facing.sin(), decal.facing.cos()),
            paper_radius: label.map_or(0.0, |_| decal.paper_radius()),
            ..bare.object.body
        };
        let object = Object {
            body,
            surface_u: level.tile[0],
            surface_v: level.tile[1],
            ink_rect: decals.rectangle(index),
            ink_color: decal.ink,
            decal_radius: decal.radius,
            band_color: Vec3::from(band.components).extend(0.0),
            medium: Medium::of(vessel, level),
            ..bare.object
        };
        Self {
            object,
            vessel: Some(index),
            ..bare
        }
    }
}

pub fn table(gpu: &Gpu) -> Texture {
    let size = UVec2::new(
        (size_of::<Object>() / size_of::<Vec4>()) as u32,
        OBJECTS as u32,
    );
    Texture::table(gpu, "objects", size, Format::Rgba32Float)
}

/// Every object but the stream.
pub fn arrange(picture: &Picture, sun: Vec3, levels: &[Level], decals: &Decals) -> [Item; OBJECTS] {
    let mut items = [Item::default(); OBJECTS];
    for (index, vessel) in picture.vessels.iter().enumerate() {
        let slot = if vessel.is_held() { HELD } else { index };
        items[slot] = Item::vessel(index, vessel, &levels[index], decals, sun);
        if slot == HELD
            && vessel
                .glass
                .holder
                .is_some_and(|holder| holder.stays_on_table())
        {
            items[index] = Item::bare(
                Shape::Ring(vessel.glass),
                (vessel.home / MM).as_vec3(),
                Quat::IDENTITY,
                sun,
            );
        }
    }
    items
}
