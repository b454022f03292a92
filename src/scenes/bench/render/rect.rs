//! A rectangle of the table, in millimetres along x and z.

use glam::{Vec2, Vec4, Vec4Swizzles};

#[derive(Clone, Copy, PartialEq)]
pub struct Rect {
    pub low: Vec2,
    pub high: Vec2,
}

impl Rect {
    pub const EMPTY: Self = Self::round(Vec2::ZERO, -1e4);
    pub const WHOLE: Self = Self::round(Vec2::ZERO, 1e4);

    pub const fn round(centre: Vec2, reach: f32) -> Self {
        Self {
            low: Vec2::new(centre.x - reach, centre.y - reach),
            high: Vec2::new(centre.x + reach, centre.y + reach),
        }
    }

    pub fn is_empty(self) -> bool {
        self.low.x > self.high.x
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }

    pub fn holds(self, other: Self) -> bool {
        (self.low.cmple(other.low) & self.high.cmpge(other.high)).all()
    }
}

impl From<Rect> for Vec4 {
    fn from(rect: Rect) -> Self {
        (rect.low, rect.high).into()
    }
}

impl From<Vec4> for Rect {
    fn from(corners: Vec4) -> Self {
        Self {
            low: corners.xy(),
            high: corners.zw(),
        }
    }
}
