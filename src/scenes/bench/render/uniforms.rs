//! The uniform block that every pass reads.

use super::airborne::Airborne;
use super::light::{self, Set};
use super::objects::{HELD, Item, OBJECTS, STREAM};
use super::shapes::Shape;
use super::tables::{Bench, Camera, Cylinder, FAR};
use super::{View, light_map};
use crate::gpu::Frame;
use crate::liquid::MM;
use crate::scenes::bench::camera::Viewpoint;
use crate::scenes::bench::layout::Layout;
use crate::scenes::bench::picture::Picture;
use bytemuck::Zeroable;
use glam::{Affine3A, DVec2, Vec3, Vec4};

impl Bench {
    /// All but what depends on earlier frames.
    pub(super) fn new(
        view: &View,
        frame: &Frame,
        items: &[Item; OBJECTS],
        airborne: &Airborne,
        coarse: Set,
    ) -> Self {
        let (held, stream) = (&items[HELD], items[STREAM].object.column);
        let floor = |index: usize| {
            items[index]
                .floor()
                .filter(|&floor| index < HELD && floor > 1.0)
        };
        Self {
            camera: Camera::new(view, frame),
            room: view.room,
            map_from_table: light_map::map_from_table(&view.room, view.picture),
            map_from_wall: light_map::map_from_wall(&view.room, view.picture),
            marker: marker(view),
            held: Cylinder {
                base: held.object.body.origin,
                radius: held.object.body.radius,
                axis: held.rotation * Vec3::Y,
                length: held.object.body.height,
            },
            stream,
            held_across: [Vec3::X, Vec3::Z].map(|axis| (held.rotation * axis).extend(0.0)),
            with_medium: light::set_of(|index| !items[index].object.medium.is_plain()),
            coarse,
            puddles: airborne.puddles.len() as i32,
            standing: light::set_of(|index| index < HELD && items[index].is_there()),
            plain: light::set_of(|index| index < HELD && items[index].is_plain()),
            along_x: light::set_of(|index| items[index].lies_along(Vec3::X)),
            along_z: light::set_of(|index| items[index].lies_along(Vec3::Z)),
            overhead: light::set_of(|index| floor(index).is_some()),
            headroom: (0..HELD).filter_map(floor).fold(FAR, f32::min),
            tiles: std::array::from_fn(|index| match tiles(view.picture).nth(index) {
                Some(tile) => tile,
                None => Vec4::new(FAR, FAR, 0.0, 0.0),
            }),
            layers: airborne.layers(stream.top),
            ..Self::zeroed()
        }
    }
}

impl Camera {
    fn new(view: &View, frame: &Frame) -> Self {
        let size = frame.target.size;
        let Viewpoint { eye, right, up, .. } = view.viewpoint;
        let pixel = 2.0 / size.as_dvec2();
        Self {
            eye: eye.as_vec3(),
            reach: eye.length() as f32,
            pixel_angle: (up.length() * pixel.y) as f32,
            corner: view.viewpoint.ray(DVec2::new(-1.0, 1.0)).as_vec3(),
            right: (right * pixel.x).as_vec3(),
            down: (-up * pixel.y).as_vec3(),
            exposure: view.exposure,
            size: size.as_vec2(),
            has_floats: frame.gpu.float_targets.into(),
            ..Self::zeroed()
        }
    }

    pub(super) fn pixel_from_world(&self) -> Affine3A {
        let [x, y, z, eye] = [self.right, self.down, self.corner, self.eye].map(Into::into);
        Affine3A::from_cols(x, y, z, eye).inverse()
    }
}

/// It widens as it fades.
fn marker(view: &View) -> Vec4 {
    let (vessel, strength) = view.marker;
    (view.picture.vessels.get(vessel)).map_or(Vec4::ZERO, |vessel| {
        let home = (vessel.home / MM).as_vec3();
        let radius = Shape::Standing(vessel.glass).size().x + 4.5 - 2.5 * strength * strength;
        Vec4::new(home.x, home.z, radius, strength)
    })
}

/// The white tile under each burette, and the card with a cross.
pub fn tiles(picture: &Picture) -> impl Iterator<Item = Vec4> {
    let plain = |place: &DVec2| place.extend(Layout::TILE_HALF_SIDE).extend(0.0);
    let crossed =
        |(place, radius): (DVec2, f64)| place.extend(radius + 8.0).extend((0.62 * radius).max(6.0));
    (picture
        .tiles
        .iter()
        .map(plain)
        .chain(picture.cross.map(crossed)))
    .map(|tile| tile.as_vec4())
}
