//! The parts of the picture as a table of rectangles, which `cover.wgsl` makes into triangles.

use super::cover::{BAND, Band};
use crate::gpu::{Format, Gpu, Texture};
use glam::UVec2;
use std::ops::Range;

pub const PER_ROW: u32 = 256;
/// In quads of 2x2 pixels.
pub const TILE_QUADS: UVec2 = UVec2::new(4, BAND / 2);
const TILE_WIDTH: u32 = 2 * TILE_QUADS.x;

/// The vertices that draw each part.
pub struct Parts {
    pub traced: Range<u32>,
    /// The same pixels, divided by whether they show glassware only in the table.
    pub direct: Range<u32>,
    pub in_table: Range<u32>,
    /// The same again, as a triangle for each quad.
    pub quads: Range<u32>,
    /// The rest, divided by whether they may show the table.
    pub bare: Range<u32>,
    pub above_table: Range<u32>,
}

pub struct Rectangles {
    pub table: Texture,
    width: u32,
}

impl Rectangles {
    /// For a picture of `size`.
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        // With every other quad traced, each is in four lists, and a band has its tiles besides.
        let most = (size.x + size.x / TILE_WIDTH + 3) * size.y.div_ceil(BAND);
        let rows = most.div_ceil(PER_ROW).min(gpu.max_side());
        let table_size = UVec2::new(PER_ROW, rows);
        Self {
            table: Texture::table(gpu, "rectangles", table_size, Format::Rgba16Uint),
            width: size.x,
        }
    }

    /// Lists the rectangles as left, top, right and bottom.
    pub fn write(&self, gpu: &Gpu, bands: &[Band]) -> Parts {
        let mut lists: [Vec<[u16; 4]>; 6] = Default::default();
        let [tiles, traced, direct, in_table, bare, above_table] = &mut lists;
        for (top, band) in (0..).step_by(BAND as usize).zip(bands) {
            let rectangle = |left, right| [left, top, right, top + BAND].map(|pixel| pixel as u16);
            let bare = match band.is_above_table {
                true => &mut *above_table,
                false => &mut *bare,
            };
            let mut done: u32 = 0;
            for span in &band.traced {
                let first = done
                    .next_multiple_of(TILE_WIDTH)
                    .max(span.start / TILE_WIDTH * TILE_WIDTH);
                let lefts = (first..span.end).step_by(TILE_WIDTH as usize);
                tiles.extend(lefts.map(|left| rectangle(left, left + TILE_WIDTH)));
                traced.push(rectangle(span.start, span.end));
                let mut left = span.start;
                for part in band.direct.iter().filter(|part| span.contains(&part.start)) {
                    in_table.push(rectangle(left, part.start));
                    direct.push(rectangle(part.start, part.end));
                    left = part.end;
                }
                in_table.push(rectangle(left, span.end));
                bare.push(rectangle(done, span.start));
                done = span.end;
            }
            bare.push(rectangle(done, self.width.max(done)));
        }
        let quads = 0..3 * TILE_QUADS.element_product() * tiles.len() as u32;
        let mut end = 0;
        let [_, traced, direct, in_table, bare, above_table] = lists.each_ref().map(|list| {
            let start = end;
            end += list.len() as u32;
            6 * start..6 * end
        });
        let mut all = lists.concat();
        let size = UVec2::new(PER_ROW, end.div_ceil(PER_ROW));
        all.resize(size.element_product() as usize, [0; 4]);
        self.table.write(gpu, UVec2::ZERO, size, &all);
        Parts {
            traced,
            direct,
            in_table,
            quads,
            bare,
            above_table,
        }
    }
}
