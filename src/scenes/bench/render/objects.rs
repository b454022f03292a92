//! The things that a ray can meet, as the rows of the table that the shaders read.
//! Lengths are millimetres.

use super::View;
use super::decals::{Decal, Decals};
use super::liquids::Level;
use super::shapes::Figure;
use super::stirred::Stirred;
use crate::chemistry::Label;
use crate::liquid::MM;
use crate::scenes::bench::glassware::{Holder, VESSELS, glassware};
use crate::scenes::bench::picture::VesselPicture;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, Vec4};

/// Objects before these stand at their places.
pub const HELD: usize = VESSELS;
pub const STREAM: usize = VESSELS + 1;
pub const OBJECTS: usize = VESSELS + 2;
/// The number of no object.
pub const NOTHING: u16 = 15;

/// The factors of the fields in `Object::place`.
const FIGURES: usize = 8;
const PAPER: usize = 128;

/// One row. `scene.wgsl` numbers its texels. An object that is not there is all zeros.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Object {
    /// Its origin; and its figure + 8 x its row of tints + 128 if it has a paper label.
    pub place: Vec4,
    /// The radius and height of a cylinder round it, and its surface's least and greatest height.
    pub bound: Vec4,
    pub plane: Vec4,
    /// The decal's lower and upper edge, and the (x, z) that it faces.
    pub decal: Vec4,
    pub rotation: [Vec4; 3],
    pub tile: [Vec4; 2],
    pub ink_rect: Vec4,
    pub ink_color: Vec4,
    /// With the label's radius.
    pub band_color: Vec4,
    /// Its albedo, and the radius of its hole.
    pub holder: Vec4,
    /// The rectangle round it as the sun sees it: its centre and two half sides.
    pub window: [Vec4; 3],
    pub stirred: Stirred,
}

impl Object {
    pub fn is_there(&self) -> bool {
        self.bound.x > 0.0
    }

    pub fn figure(&self) -> Option<Figure> {
        let figure = Figure::ALL.get(self.place.w as usize % FIGURES);
        figure.copied().filter(|_| self.is_there())
    }

    pub fn has_paper(&self) -> bool {
        self.place.w >= PAPER as f32
    }

    /// Which vessel it is, if it is one.
    pub fn vessel_index(&self) -> Option<usize> {
        (self.plane != Vec4::ZERO).then_some(self.place.w as usize % PAPER / FIGURES)
    }

    pub fn world_from_object(&self) -> Affine3A {
        let [x, y, z] = self.rotation.map(Vec4::truncate);
        Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), self.place.truncate())
    }

    fn bare(figure: Figure, position: Vec3, rotation: Quat, sun: Vec3) -> Self {
        let size = figure.size();
        let axes = Mat3::from_quat(rotation).to_cols_array_2d();
        let mut object = Self {
            place: position.extend(figure as u8 as f32),
            bound: Vec4::new(size.x, size.y, 0.0, 0.0),
            rotation: axes.map(|axis| Vec3::from(axis).extend(0.0)),
            holder: match figure.holder() {
                Some(Holder::Foot) => Vec4::new(0.02, 0.1, 0.45, 0.0),
                _ => Vec4::new(0.03, 0.03, 0.035, 5.97),
            },
            ..Self::zeroed()
        };
        object.enclose(position, rotation * Vec3::Y, size, sun);
        object
    }

    /// Makes this an upright bound of `size` with no glass in it.
    pub fn empty_at(&mut self, base: Vec3, size: Vec2, sun: Vec3) {
        self.place = base.extend(f32::from(Figure::NONE));
        self.bound = Vec4::new(size.x, size.y, 0.0, 0.0);
        self.enclose(base, Vec3::Y, size, sun);
    }

    /// Fits its window to a cylinder of `size`, which is its radius and length.
    fn enclose(&mut self, base: Vec3, axis: Vec3, size: Vec2, sun: Vec3) {
        let across = (axis.cross(sun).try_normalize()).unwrap_or(sun.any_orthonormal_vector());
        let along = sun.cross(across);
        let half_length = size.y / 2.0 * axis.dot(along).abs() + size.x * axis.dot(sun).abs();
        let centre = base + axis * (size.y / 2.0);
        self.window = [centre, across * size.x, along * half_length].map(|side| side.extend(0.0));
    }

    fn vessel(
        index: usize,
        vessel: &VesselPicture,
        level: &Level,
        label: Option<&Label>,
        held: bool,
        sun: Vec3,
    ) -> Self {
        let glass = &glassware()[index];
        let position = (vessel.pose.position / MM).as_vec3();
        let bare = Self::bare(
            Figure::of(glass, held),
            position,
            vessel.pose.rotation.as_quat(),
            sun,
        );
        let decal = Decal::of(index);

        let has_decal = label.is_some() || !glass.graduations.is_empty();
        let heights = if has_decal {
            decal.heights
        } else {
            Vec2::NEG_X - 1.0
        };
        let [r, g, b] = label.map_or([0; 3], |label| label.band_srgb);
        let band = color::OpaqueColor::from_rgb8(r, g, b).convert::<color::LinearSrgb>();
        let fields = FIGURES * index + PAPER * usize::from(label.is_some());
        Self {
            place: bare.place + Vec4::W * fields as f32,
            bound: bare.bound.with_z(level.range.x).with_w(level.range.y),
            plane: level.plane,
            decal: Vec4::new(heights.x, heights.y, decal.facing.sin(), decal.facing.cos()),
            tile: level.tile,
            ink_rect: decal.rectangle(),
            ink_color: decal.ink.extend(0.0),
            band_color: Vec3::from(band.components).extend(decal.radius),
            ..bare
        }
    }
}

/// Every object but the stream.
pub fn arrange(view: &View, levels: &[Level; VESSELS], decals: &Decals) -> [Object; OBJECTS] {
    let sun = view.room.sun;
    let mut objects = [Object::zeroed(); OBJECTS];
    for (index, (glass, vessel)) in glassware().iter().zip(&view.picture.vessels).enumerate() {
        let held = vessel.pose.position != glass.home || vessel.pose.rotation.xyz().length() > 1e-9;
        let slot = if held { HELD } else { index };
        objects[slot] = Object::vessel(
            index,
            vessel,
            &levels[index],
            decals.label(index),
            held,
            sun,
        );
        objects[slot].stirred = Stirred::of(glass, vessel, &levels[index], view.hazes[index]);
        if held && glass.holder == Some(Holder::Ring) {
            objects[index] = Object::bare(
                Figure::Ring,
                (glass.home / MM).as_vec3(),
                Quat::IDENTITY,
                sun,
            );
        }
    }
    objects
}
