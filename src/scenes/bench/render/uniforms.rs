//! The uniform block that every pass reads.

use super::airborne::Airborne;
use super::light::{self, Set};
use super::objects::{HELD, OBJECTS, Object, STREAM};
use super::{Room, View, light_map, samples, shapes};
use crate::gpu::Frame;
use crate::liquid::MM;
use crate::scenes::bench::camera::Viewpoint;
use crate::scenes::bench::glassware::{VESSELS, glassware};
use crate::uniforms;
use bytemuck::Zeroable;
use glam::{Affine3A, DVec2, Mat3, Vec3, Vec4};

uniforms! {
    /// `shaders/bench/scene.wgsl` says what the fields of these hold.
    Lens {
        size: Vec4,
        eye: Vec4,
        corner: Vec4,
        right: Vec4,
        down: Vec4,
    }
}

uniforms! {
    Places {
        x: Vec4,
        z: Vec4,
        radius: Vec4,
        top: Vec4,
        body_radius: Vec4,
    }
}

uniforms! {
    Rod {
        base: Vec4,
        axis: Vec4,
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
        exposure: f32,
        branches: i32,
        stirred: u32,
        coarse: u32,
        restless: u32,
        keeps_pixels: u32,
        puddles: i32,
        ceiling: f32,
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
        Self {
            lens: Lens::new(&view.viewpoint, frame),
            room: view.room,
            places: places(objects),
            map_from_table: light_map::map_from_table(&view.room),
            marker: marker(view.marker),
            exposure: view.exposure,
            branches: samples::branches(frame.refinement),
            stirred: light::set_of(|object| !objects[object].stirred.is_plain()),
            coarse,
            puddles: airborne.puddles.len() as i32,
            held: Rod {
                base: held.place.with_w(held.bound.x),
                axis: held.rotation[1].with_w(held.bound.y),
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
    fn new(viewpoint: &Viewpoint, frame: &Frame) -> Self {
        let size = frame.target.size;
        // Multiples of the golden ratio stay evenly spread, however many there are.
        let dice = (0.618034 * frame.refinement as f32).fract();
        let Viewpoint { eye, right, up, .. } = *viewpoint;
        let pixel = 2.0 / size.as_dvec2();
        Self {
            size: size
                .as_vec2()
                .extend(dice)
                .extend(frame.gpu.float_targets.into()),
            eye: eye.extend(up.length() * pixel.y).as_vec4(),
            corner: viewpoint.ray(DVec2::new(-1.0, 1.0)).extend(0.0).as_vec4(),
            right: (right * pixel.x).extend(0.0).as_vec4(),
            down: (-up * pixel.y).extend(0.0).as_vec4(),
        }
    }

    pub(super) fn pixel_from_world(&self) -> Affine3A {
        let [x, y, z] = [self.right, self.down, self.corner].map(Vec4::truncate);
        Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), self.eye.truncate()).inverse()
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
