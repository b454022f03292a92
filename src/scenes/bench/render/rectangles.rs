//! The parts of the picture as a table of rectangles, which `rectangles.wgsl` makes into triangles.

use super::binning::{BAND, Cell, Content};
use super::tables::{RECTANGLES_ACROSS, TILE_COLUMNS, TILE_ROWS};
use crate::gpu::{Format, Gpu, Texture};
use glam::UVec2;
use std::ops::Range;

/// In quads of 2x2 pixels.
const TILE_QUADS: UVec2 = UVec2::new(TILE_COLUMNS, TILE_ROWS);
const TILE_WIDTH: u32 = 2 * TILE_QUADS.x;

/// The vertices that draw each part.
pub struct Parts {
    pub traced: Range<u32>,
    /// The same pixels, divided by whether they show glassware only faintly.
    pub glassware: Range<u32>,
    pub faint: Range<u32>,
    /// Those of `glassware` again, as a triangle for each pair of quads.
    pub quads: Range<u32>,
    /// The rest, divided by whether they may show the table.
    pub bare: Range<u32>,
    pub above_table: Range<u32>,
}

pub struct Rectangles {
    pub table: Texture,
}

impl Rectangles {
    /// For a picture of `size`.
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        // Enough for every cell and every tile.
        let most = (size.x / 2 + size.x / TILE_WIDTH + 2) * size.y.div_ceil(BAND);
        let rows = most.div_ceil(RECTANGLES_ACROSS).min(gpu.max_side());
        let table_size = UVec2::new(RECTANGLES_ACROSS, rows);
        Self {
            table: Texture::table(gpu, "rectangles", table_size, Format::Rgba16Uint),
        }
    }

    /// Lists the rectangles as left, top, right and the objects that may show there.
    pub fn write(&self, gpu: &Gpu, bands: &[Vec<Cell>]) -> Parts {
        // The tiles, and then a list for each content.
        let mut lists: [Vec<[u16; 4]>; 5] = Default::default();
        for (top, cells) in (0..).step_by(BAND as usize).zip(bands) {
            let mut left = 0;
            for run in cells.chunk_by(Cell::eq) {
                let right = left + 2 * run.len() as u16;
                lists[1 + run[0].content as usize].push([left, top, right, run[0].candidates]);
                left = right;
            }
            let lefts = (0..).step_by(TILE_WIDTH as usize);
            for (left, tile) in lefts.zip(cells.chunks(TILE_QUADS.x as usize)) {
                let traced = tile
                    .iter()
                    .filter(|cell| cell.content == Content::Glassware);
                if let Some(candidates) = traced
                    .map(|cell| cell.candidates)
                    .reduce(|all, more| all | more)
                {
                    lists[0].push([left, top, left + TILE_WIDTH as u16, candidates]);
                }
            }
        }
        let quads = 0..3 * TILE_QUADS.element_product() / 2 * lists[0].len() as u32;
        let mut end = 0;
        let [_, above_table, bare, faint, glassware] = lists.each_ref().map(|list| {
            let start = end;
            end += list.len() as u32;
            6 * start..6 * end
        });
        let mut all = lists.concat();
        let size = UVec2::new(RECTANGLES_ACROSS, end.div_ceil(RECTANGLES_ACROSS));
        all.resize(size.element_product() as usize, [0; 4]);
        self.table.write(gpu, UVec2::ZERO, size, &all);
        Parts {
            traced: faint.start..glassware.end,
            glassware,
            faint,
            quads,
            bare,
            above_table,
        }
    }
}
