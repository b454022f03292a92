//! The things that a ray can meet. Lengths are millimetres.

use super::View;
use super::decals::Decals;
use super::liquids::Level;
use super::shapes::Shape;
use super::tables::{self, Body, Column, FAR, FOOT_HEIGHT, Medium, Object};
use crate::gpu::{Format, Gpu, Texture};
use crate::liquid::MM;
use crate::scenes::bench::glassware::Solid;
use crate::scenes::bench::layout::{MOST_PARTS, Placed, Prop};
use crate::scenes::bench::picture::VesselPicture;
use bytemuck::Zeroable;
use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

pub const HELD: usize = tables::HELD as usize;
pub const STREAM: usize = tables::STREAM as usize;
pub const OBJECTS: usize = tables::OBJECTS as usize;
// With a bottle, a pipette and a card.
const _: () = assert!(
    MOST_PARTS + 3 <= HELD
        && MOST_PARTS / 4 < tables::TILES as usize
        && FOOT_HEIGHT == Placed::FOOT_HEIGHT as f32
);

/// So that the top itself counts as part of a holder.
const HAIR: f32 = 0.01;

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

    pub fn lies_along(&self, axis: Vec3) -> bool {
        matches!(self.shape, Some(Shape::Solid(_))) && (self.rotation * Vec3::Y).dot(axis) > 0.5
    }

    /// The height of its lowest point, or a little less.
    pub fn floor(&self) -> Option<f32> {
        let Body { origin, radius, .. } = self.object.body;
        (self.is_there()).then(|| origin.y - radius * (self.rotation * Vec3::Y).xz().length())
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
                top: base.y + size.y * axis.y.max(0.0) + size.x * axis.xz().length(),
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
        let mut item = Self::bound(position, rotation, shape.size(), sun);
        item.shape = Some(shape);
        if let Some(holder) = shape.holder() {
            item.object.holder_albedo = holder.albedo.into();
            item.object.holder_radii = Vec2::new(holder.radius, holder.hole);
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
        } else if let Some(jacket) = vessel.jacket {
            Shape::Jacketed(vessel.glass, jacket)
        } else {
            Shape::Standing(vessel.glass)
        };
        let mut item = Self::bare(shape, position, rotation, sun);
        let object = &mut item.object;
        object.body = Body {
            tint: index as f32,
            surface_range: level.range,
            plane: level.plane,
            ceiling: (vessel.surface.as_ref())
                .filter(|_| vessel.is_held())
                .map_or(FAR, |surface| (surface.ceiling / MM) as f32),
            ..object.body
        };
        [object.surface_u, object.surface_v] = level.tile;
        object.medium = Medium::of(vessel, level);
        decals.apply(index, object);
        item.vessel = Some(index);
        item
    }

    fn prop(slot: usize, prop: &Prop, decals: &Decals, sun: Vec3) -> Self {
        let rotation = Quat::from_rotation_arc(Vec3::Y, prop.axis.as_vec3());
        let mut item = Self::bare(
            Shape::Solid(prop.solid),
            prop.origin.as_vec3(),
            rotation,
            sun,
        );
        let object = &mut item.object;
        (object.holder_albedo, object.is_prop) = (prop.solid.albedo().into(), 1.0);
        (object.body.holder_top, object.body.plane) = (object.body.height + HAIR, Level::DRY.plane);
        decals.apply(slot, object);
        if prop.solid == Solid::Card {
            /// Objects are met in the order of their columns, so the card's must not reach round
            /// the glass in front of it. A wide one, set far back, is nearly flat there.
            const SET_BACK: f32 = 80.0;
            object.column.centre.y -= SET_BACK;
            object.column.radius = object.column.radius.hypot(SET_BACK + object.body.height);
            object.black_below = object.body.origin.y;
        }
        item
    }
}

/// The object that a picture's prop is.
pub fn prop_slot(index: usize) -> usize {
    HELD - 1 - index
}

pub fn table(gpu: &Gpu) -> Texture {
    let size = UVec2::new(
        (size_of::<Object>() / size_of::<Vec4>()) as u32,
        OBJECTS as u32,
    );
    Texture::table(gpu, "objects", size, Format::Rgba32Float)
}

/// Every object but the stream.
pub fn arrange(view: &View, levels: &[Level], decals: &Decals) -> [Item; OBJECTS] {
    let (picture, sun) = (view.picture, view.room.sun);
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
    let props = picture.props.iter().map(|(prop, _)| prop).chain(&view.card);
    for (index, prop) in props.enumerate() {
        items[prop_slot(index)] = Item::prop(prop_slot(index), prop, decals, sun);
    }
    items
}
