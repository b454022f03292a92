//! Each pigment's volume, summed in blocks on the GPU so that little has to come back.

use super::plate::{CELL_MM, QUANTA, SIDE};
use super::transport::Transport;
use crate::gpu::{Frame, Gpu, Load, Program, Readback, Texture};
use crate::shader;
use glam::{DVec4, IVec4, UVec2};

const WEIGH: Program = Program::new(shader!("cream/weigh"), "weigh");
const BLOCK: u32 = 16;

pub struct Weighing {
    readback: Readback,
    _sums: Texture,
}

impl Weighing {
    pub fn start(gpu: &Gpu, transport: &Transport) -> Self {
        let size = UVec2::splat(SIDE / BLOCK);
        let sums = Texture::target(gpu, "volumes", size, transport.cells.format);
        let blocks = transport.painted.coarser(BLOCK);
        let start = blocks.start.min(blocks.end);
        let mut frame = Frame::new(gpu, &sums, 0);
        (frame.pass("weigh", &sums, Load::ZERO))
            .within(start, blocks.size())
            .fill(&WEIGH, &transport.from_cells);
        frame.submit();
        Self {
            readback: Readback::start(gpu, &sums),
            _sums: sums,
        }
    }

    /// Millilitres, once they have come.
    pub fn poll(&self, gpu: &Gpu) -> Option<[f64; 3]> {
        let blocks = self.readback.poll(gpu)?.ok()?;
        let quanta: DVec4 = (blocks.as_chunks::<{ size_of::<IVec4>() }>().0.iter())
            .map(|block| bytemuck::pod_read_unaligned::<IVec4>(block).as_dvec4())
            .sum();
        Some((quanta.truncate() / QUANTA * f64::from(CELL_MM).powi(3) / 1000.0).into())
    }
}
