//! A pinhole camera at the origin that looks down -z at the swarm.

use glam::{Vec2, Vec3, Vec4};

/// From the eye to the middle of the swarm.
pub const DISTANCE: f32 = 4.4;

/// Maps pixels, counted right and down, to directions.
#[derive(Clone, Copy)]
pub struct Lens {
    /// The pixel that sees the middle of the swarm.
    pub middle: Vec2,
    pub focal_pixels: f32,
}

impl Lens {
    /// 53° across the short side. Frames longer than 16:9 move in a little, to look less empty.
    pub fn new(size: Vec2, zoom: f32, offset: Vec2) -> Self {
        let length = size.max_element() / size.min_element();
        Self {
            middle: 0.5 * size * Vec2::new(1.0 + offset.x, 1.0 - offset.y),
            focal_pixels: zoom * size.min_element() * (length * 9.0 / 16.0).clamp(1.0, 1.2),
        }
    }

    /// Standing back, if it must, to show in a frame of `size` all that `other` does in one of `seen`,
    /// as far as `reach` from the middle at a depth of 1.
    pub fn holding(mut self, size: Vec2, other: Self, seen: Vec2, reach: f32) -> Self {
        let sides = |lens: Self, size: Vec2| Vec4::from((lens.middle, size - lens.middle));
        let needed = (sides(other, seen) / other.focal_pixels).min(Vec4::splat(reach));
        // A side on which the swarm's middle lies shows nothing beyond it, in either frame.
        let most = sides(self, size).max(Vec4::ONE) / needed.max(Vec4::splat(1e-9));
        self.focal_pixels = self.focal_pixels.min(most.min_element());
        self
    }

    /// The point that `pixel` sees at a depth of 1.
    pub fn through(&self, pixel: Vec2) -> Vec3 {
        let slope = (pixel - self.middle) / self.focal_pixels;
        Vec3::new(slope.x, -slope.y, -1.0)
    }

    /// The corners of the rectangle that holds a sphere wholly in front of the eye.
    pub fn bounds(&self, centre: Vec3, radius_squared: f32) -> [Vec2; 2] {
        let side = Vec2::new(centre.x, -centre.y);
        let clearance = centre.z * centre.z - radius_squared;
        let spread = ((side * side + clearance) * radius_squared).map(f32::sqrt);
        [-spread, spread]
            .map(|edge| self.middle + (edge - side * centre.z) * (self.focal_pixels / clearance))
    }
}
