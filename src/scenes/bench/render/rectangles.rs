//! The parts of the picture as a table of rectangles, which `rectangles.wgsl` makes into triangles.

use super::binning::{Cell, Content};
use super::tables::{CELL_HEIGHT, CELL_WIDTH, RECTANGLES_ACROSS};
use crate::gpu::{Format, Gpu, Texture};
use glam::UVec2;
use std::ops::Range;

pub struct Parts {
    /// Single cells, divided by whether they show glassware only faintly.
    pub glassware: Range<u32>,
    pub faint: Range<u32>,
    /// The vertices of rectangles that cover both of those,
    pub traced: Range<u32>,
    /// and of the rest, divided by whether they may show the table.
    pub bare: Range<u32>,
    pub above_table: Range<u32>,
}

pub struct Rectangles {
    pub table: Texture,
}

impl Rectangles {
    /// For a picture of `size`.
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        // Enough for every cell, alone and as a run.
        let most = 2 * size.x.div_ceil(CELL_WIDTH) * size.y.div_ceil(CELL_HEIGHT);
        let rows = most.div_ceil(RECTANGLES_ACROSS).min(gpu.max_side());
        let table_size = UVec2::new(RECTANGLES_ACROSS, rows);
        Self {
            table: Texture::table(gpu, "rectangles", table_size, Format::Rgba32Uint),
        }
    }

    /// Lists the rectangles as left, top, right and the objects that may show there.
    pub fn write(&self, gpu: &Gpu, bands: &[Vec<Cell>]) -> Parts {
        let [
            mut glassware,
            mut faint,
            mut traced,
            mut bare,
            mut above_table,
        ] = std::array::from_fn(|_| Vec::new());
        for (top, cells) in (0..).step_by(CELL_HEIGHT as usize).zip(bands) {
            let mut right = 0;
            let shown_as = |cell: &Cell| cell.content.min(Content::Faint);
            for run in cells.chunk_by(|a, b| shown_as(a) == shown_as(b)) {
                let left = right;
                for cell in run {
                    let start = right;
                    right += CELL_WIDTH;
                    let sides = [start, top, right, cell.candidates];
                    match cell.content {
                        Content::Glassware => glassware.push(sides),
                        Content::Faint => faint.push(sides),
                        _ => {}
                    }
                }
                let runs = match run[0].content {
                    Content::AboveTable => &mut above_table,
                    Content::Room => &mut bare,
                    _ => &mut traced,
                };
                runs.push([left, top, right, 0]);
            }
        }
        let mut all = Vec::new();
        let mut add = |list: Vec<[u32; 4]>, each: u32| {
            let start = all.len() as u32;
            all.extend(list);
            each * start..each * all.len() as u32
        };
        let parts = Parts {
            glassware: add(glassware, 1),
            faint: add(faint, 1),
            traced: add(traced, 6),
            bare: add(bare, 6),
            above_table: add(above_table, 6),
        };
        let rows = (all.len() as u32).div_ceil(RECTANGLES_ACROSS);
        let size = UVec2::new(RECTANGLES_ACROSS, rows);
        all.resize(size.element_product() as usize, [0; 4]);
        self.table.write(gpu, UVec2::ZERO, size, &all);
        parts
    }
}
