//! The uniform block that every pass reads.

use super::airborne::Airborne;
use super::light::{self, Set};
use super::objects::{HELD, OBJECTS, Object, STREAM};
use super::samples::Refinement;
use super::{Room, View, light_map, shapes};
use crate::gpu::Frame;
use crate::liquid::MM;
use crate::scenes::bench::camera::Viewpoint;
use crate::scenes::bench::glassware::{VESSELS, glassware};
use crate::uniforms;
use bytemuck::Zeroable;
use glam::{Affine3A, DVec2, Vec2, Vec3, Vec3A, Vec4};

uniforms! {
    /// `shaders/bench/scene.wgsl` says what the fields of these hold.
    Lens {
        eye: Vec3,
        pixel_angle: f32,
        corner: Vec3A,
        right: Vec3A,
        down: Vec3,
        exposure: f32,
        size: Vec2,
        dice: f32,
        has_floats: u32,
    }
}

uniforms! {
    Places {
        x: Vec3A,
        z: Vec3A,
        radius: Vec3A,
        top: Vec3A,
        body_radius: Vec3A,
    }
}

uniforms! {
    Rod {
        base: Vec3,
        radius: f32,
        axis: Vec3,
        length: f32,
    }
}

uniforms! {
    Unrest {
        held: Rod,
        stream: Vec4,
        table: Vec4,
    }
}

uniforms! {
    Bench {
        lens: Lens,
        room: Room,
        places: [Places; 3],
        map_from_table: Vec4,
        unrest: Unrest,
        marker: Vec4,
        held: Rod,
        stream: Vec4,
        branches: i32,
        stirred: u32,
        coarse: u32,
        restless: u32,
        keeps_pixels: u32,
        puddles: i32,
        ceiling: f32,
        share: f32,
        jitter: Vec2,
        unused: Vec2,
    }
}

impl Bench {
    /// It has no unrest.
    pub(super) fn new(
        view: &View,
        frame: &Frame,
        objects: &[Object; OBJECTS],
        airborne: &Airborne,
        coarse: Set,
    ) -> Self {
        let [held, stream] = [objects[HELD], objects[STREAM]];
        let vessel = held
            .vessel_index()
            .map(|index| &view.picture.vessels[index]);
        let surface = vessel.and_then(|vessel| vessel.surface.as_ref());
        let refinement = Refinement::of(frame);
        Self {
            lens: Lens::new(view, frame),
            room: view.room,
            places: places(objects),
            map_from_table: light_map::map_from_table(&view.room),
            marker: marker(view.marker),
            share: refinement.share,
            jitter: refinement.jitter,
            branches: refinement.branches as i32,
            stirred: light::set_of(|object| !objects[object].stirred.is_plain()),
            coarse,
            puddles: airborne.puddles.len() as i32,
            held: Rod {
                base: held.place.truncate(),
                radius: held.bound.x,
                axis: held.rotation[1].truncate(),
                length: held.bound.y,
            },
            stream: Vec4::new(
                stream.place.x,
                stream.place.z,
                stream.bound.x,
                stream.place.y + stream.bound.y,
            ),
            ceiling: surface.map_or(0.0, |surface| (surface.ceiling / MM) as f32),
            ..Self::zeroed()
        }
    }
}

impl Lens {
    fn new(view: &View, frame: &Frame) -> Self {
        let size = frame.target.size;
        let Viewpoint { eye, right, up, .. } = view.viewpoint;
        let pixel = 2.0 / size.as_dvec2();
        Self {
            eye: eye.as_vec3(),
            pixel_angle: (up.length() * pixel.y) as f32,
            corner: view.viewpoint.ray(DVec2::new(-1.0, 1.0)).as_vec3a(),
            right: (right * pixel.x).as_vec3a(),
            down: (-up * pixel.y).as_vec3(),
            exposure: view.exposure,
            size: size.as_vec2(),
            // Multiples of the golden ratio stay evenly spread, however many there are.
            dice: (0.618034 * frame.refinement as f32).fract(),
            has_floats: frame.gpu.float_targets.into(),
        }
    }

    pub(super) fn pixel_from_world(&self) -> Affine3A {
        Affine3A::from_cols(self.right, self.down.into(), self.corner, self.eye.into()).inverse()
    }
}

fn places(objects: &[Object; OBJECTS]) -> [Places; 3] {
    let mut places = [Places::zeroed(); 3];
    for (index, object) in objects[..VESSELS].iter().enumerate() {
        let (group, lane) = (&mut places[index / 3], index % 3);
        let position: Vec3 = object.place.truncate();
        group.x[lane] = position.x;
        group.z[lane] = position.z;
        group.radius[lane] = object.bound.x;
        group.top[lane] = object.bound.y + position.y;
        group.body_radius[lane] = object.band_color.w;
    }
    places
}

fn marker((vessel, strength): (usize, f32)) -> Vec4 {
    let glass = &glassware()[vessel];
    let home = (glass.home / MM).as_vec3();
    let radius = shapes::Figure::of(glass, false).size().x + 4.5 - 2.5 * strength * strength;
    Vec4::new(home.x, home.z, radius, strength)
}
