//! The table that the shaders read objects from. The rows after theirs hold balls: the two ends of
//! each cone, the stream's layers, puddles, and then sprites.

use super::airborne::Airborne;
use super::objects::{OBJECTS, Object, STREAM};
use crate::gpu::{Format, Gpu, Texture};
use glam::{UVec2, Vec4};

pub const CONES: u32 = OBJECTS as u32;
pub const SPRITES: u32 = CONES + 4;
pub const SIZE: UVec2 = UVec2::new(256, SPRITES + 5);
pub const MOST_SPRITES: usize = (SIZE.x * (SIZE.y - SPRITES)) as usize;

pub fn new(gpu: &Gpu) -> Texture {
    Texture::table(gpu, "objects", SIZE, Format::Rgba32Float)
}

pub fn write(gpu: &Gpu, table: &Texture, objects: &[Object; OBJECTS], airborne: &Airborne) {
    let texels = (size_of::<Object>() / size_of::<Vec4>()) as u32;
    table.write(gpu, UVec2::ZERO, UVec2::new(texels, CONES), objects);
    let (starts, ends): (Vec<_>, Vec<_>) = airborne.cones.iter().map(|&[a, b]| (a, b)).unzip();
    let layers = airborne.layers(objects[STREAM].place.y + objects[STREAM].bound.y);
    let rows = [&starts[..], &ends, &layers, &airborne.puddles].into_iter();
    for (row, balls) in (CONES..).zip(rows.chain(airborne.sprites.chunks(SIZE.x as usize))) {
        if !balls.is_empty() {
            let size = UVec2::new(balls.len() as u32, 1);
            table.write(gpu, UVec2::Y * row, size, balls);
        }
    }
}
