//! The renderer's light map, read back.

use crate::studio::Studio;
use glam::{DVec2, DVec3, DVec4, UVec2, Vec4Swizzles};
use meniscus::gpu::{Gpu, Readback};

pub struct LightMap {
    texels: Vec<u32>,
    size: UVec2,
    map_from_table: DVec4,
    open_sunlight: DVec3,
}

impl LightMap {
    pub fn of(gpu: &Gpu, studio: &Studio) -> Self {
        let (texture, map_from_table) = studio.renderer.light_map(&studio.room, &studio.picture);
        Self {
            texels: bytemuck::pod_collect_to_vec(&Readback::start(gpu, texture).wait(gpu)),
            size: texture.size,
            map_from_table: map_from_table.as_dvec4(),
            open_sunlight: (studio.room.sunlight * studio.room.sun.y).as_dvec3(),
        }
    }

    /// The irradiance at (x, z) in millimetres, as a multiple of the open sun's.
    pub fn at(&self, point: DVec2) -> DVec3 {
        let uv = point * self.map_from_table.xy() + self.map_from_table.zw();
        let place = uv * self.size.as_dvec2() - 0.5;
        let (UVec2 { x, y }, share) = (place.as_uvec2(), place.fract());
        let row = |y| self.texel(x, y).lerp(self.texel(x + 1, y), share.x);
        row(y).lerp(row(y + 1), share.y) / self.open_sunlight
    }

    /// The largest difference from `other` between two corners on the table.
    pub fn largest_difference(&self, other: &Self, [low, high]: [DVec2; 2]) -> f64 {
        let count = (2.0 * (high - low)).as_uvec2();
        (0..count.element_product())
            .map(|index| low + UVec2::new(index % count.x, index / count.x).as_dvec2() / 2.0)
            .map(|point| (self.at(point) - other.at(point)).abs().max_element())
            .fold(0.0, f64::max)
    }

    fn texel(&self, x: u32, y: u32) -> DVec3 {
        let bits = self.texels[(y * self.size.x + x) as usize];
        let root = DVec3::from([0, 10, 20].map(|shift| f64::from(bits >> shift & 1023))) / 1023.0;
        16.0 * root * root
    }
}
