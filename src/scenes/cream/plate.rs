//! The square grid that the cream lies on. Lengths and thicknesses are in its cells, with y down.

use crate::scenes::{Export, Setting};
use glam::{UVec2, Vec2};
use std::f32::consts::SQRT_2;
use std::ops::Range;

pub const SIDE: u32 = 1024;
pub const CELL_MM: f32 = 0.2;
/// Thickness is stored as a whole number of these to a cell's width.
pub const QUANTA: f64 = 4096.0;
pub const MIDDLE: Vec2 = Vec2::splat(SIDE as f32 / 2.0);
/// Whatever its shape, a canvas shows between these many cells across its short side.
const LEAST_SHOWN: f32 = 440.0;
const MOST_SHOWN: f32 = 640.0;
/// A touch screen comes as close as this many cells to a CSS pixel, so that a dollop is wider than a finger.
const CELLS_UNDER_A_FINGER: f32 = 1.0;
/// How far cream and its shadow go beyond the middle of a mark.
const SPREAD: f32 = 110.0;

/// A rectangle of cells, from `start` up to but not including `end`, less its four corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub start: UVec2,
    pub end: UVec2,
    /// The least and the greatest [`diagonals`] of any point of it.
    pub diamond: [Vec2; 2],
}

/// x + y and x - y.
pub fn diagonals(point: Vec2) -> Vec2 {
    Vec2::new(point.x + point.y, point.x - point.y)
}

impl Default for Area {
    fn default() -> Self {
        Self::NONE
    }
}

impl Area {
    pub const NONE: Self = Self {
        start: UVec2::MAX,
        end: UVec2::ZERO,
        diamond: [Vec2::MAX, Vec2::MIN],
    };

    /// The cells of the plate within `reach` of the box with corners `a` and `b`, each way.
    pub fn around(a: Vec2, b: Vec2, reach: f32) -> Self {
        let (middle, half) = (a.midpoint(b), 0.5 * (a - b).abs() + reach);
        Self {
            diamond: [-1.0, 1.0].map(|side| diagonals(middle) + side * half.element_sum()),
            ..Self::near(a, b, reach)
        }
    }

    /// The cells of the plate within `reach` of the line from `a` to `b`.
    pub fn near(a: Vec2, b: Vec2, reach: f32) -> Self {
        let on_plate = |corner: Vec2| corner.as_uvec2().min(UVec2::splat(SIDE));
        let ([p, q], slanted) = ([a, b].map(diagonals), SQRT_2 * reach);
        Self {
            start: on_plate(a.min(b) - reach),
            end: on_plate((a.max(b) + reach).ceil()),
            diamond: [p.min(q) - slanted, p.max(q) + slanted],
        }
    }

    /// The columns that it touches between two heights.
    pub fn columns(self, [top, bottom]: [f32; 2]) -> Range<u32> {
        let [low, high] = self.diamond;
        let left = (low.x - bottom).max(low.y + top);
        let right = (high.x - top).min(high.y + bottom).ceil();
        self.start.x.max(left as u32)..self.end.x.min(right as u32)
    }

    /// With the room that something `by` away from it takes.
    pub fn swept(self, by: Vec2) -> Self {
        let moved = Self::near(self.start.as_vec2() + by, self.end.as_vec2() + by, 0.0);
        let diamond = self.diamond.map(|bound| bound + diagonals(by));
        self.union(Self { diamond, ..moved })
    }

    pub fn is_empty(self) -> bool {
        self.start.cmpge(self.end).any()
    }

    pub fn size(self) -> UVec2 {
        self.end.saturating_sub(self.start)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
            diamond: [
                self.diamond[0].min(other.diamond[0]),
                self.diamond[1].max(other.diamond[1]),
            ],
        }
    }

    pub fn grown(self, cells: u32) -> Self {
        if self.is_empty() {
            return Self::NONE;
        }
        let ([low, high], reach) = (self.diamond, cells as f32);
        Self {
            diamond: [low - 2.0 * reach, high + 2.0 * reach],
            ..Self::near(self.start.as_vec2(), self.end.as_vec2(), reach)
        }
    }

    /// The same place on a grid whose cells are `factor` times as wide.
    pub fn coarser(self, factor: u32) -> Self {
        Self {
            start: self.start / factor,
            end: (self.end + factor - 1) / factor,
            diamond: self.diamond.map(|bound| bound / factor as f32),
        }
    }
}

/// The part of the plate that a canvas shows: the middle, and most often the plate's whole length.
#[derive(Clone, Copy)]
pub struct Window {
    pub corner: Vec2,
    pub cells_per_pixel: f32,
}

impl Window {
    /// `shown` is how many cells lie across the canvas's short side.
    pub fn new(canvas: Vec2, shown: f32) -> Self {
        let cells_per_pixel = shown / canvas.min_element();
        Self {
            corner: MIDDLE - 0.5 * canvas * cells_per_pixel,
            cells_per_pixel,
        }
    }

    /// What [`Self::new`] takes, for a painting whose marks lie within `reach` of the middle.
    pub fn shown(setting: &Setting, reach: Vec2) -> f32 {
        let (canvas, short) = (setting.size, setting.size.min_element());
        let holding = |half: Vec2| (2.0 * half / canvas).max_element() * short;
        let usual = (SIDE as f32 * short / canvas.max_element()).clamp(LEAST_SHOWN, MOST_SHOWN);
        let own = match setting.handheld {
            true => (short * CELLS_UNDER_A_FINGER)
                .max(holding(reach))
                .clamp(LEAST_SHOWN, usual),
            false => usual,
        };
        let Some(Export { seen, .. }) = setting.export else {
            return own;
        };
        let on_screen = Setting {
            size: seen,
            export: None,
            ..*setting
        };
        let seen = MIDDLE - Self::new(seen, Self::shown(&on_screen, reach)).corner;
        own.max(holding(seen.min(reach + SPREAD).min(MIDDLE)))
    }

    /// The nearest point of the plate to what `pixel` shows.
    pub fn cell(self, pixel: Vec2) -> Vec2 {
        (self.corner + pixel * self.cells_per_pixel).clamp(Vec2::ZERO, 2.0 * MIDDLE)
    }

    pub fn pixel(self, cell: Vec2) -> Vec2 {
        (cell - self.corner) / self.cells_per_pixel
    }
}
