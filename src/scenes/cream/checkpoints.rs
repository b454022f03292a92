//! The CPU's copies of the plate, which spare undo and a lost device most of a replay.

use super::painting::Mark;
use super::plate::{Area, SIDE};
use super::stirring::Stirring;
use crate::gpu::{Frame, Gpu, Readback, Texture};
use glam::UVec2;
use std::rc::Rc;

/// This many rows come back in a frame.
const BAND_ROWS: u32 = 32;
const ROW_BYTES: usize = 16 * SIDE as usize;
/// The oldest copy is kept until the newest is this many steps ahead of it.
const LONGEST_REACH: usize = 3600;

/// The plate as some marks leave it, apart from its cells.
#[derive(Clone, Default)]
pub struct Stand {
    pub marks: Vec<Rc<Mark>>,
    pub steps: usize,
    /// There is no cream outside this.
    pub painted: Area,
    pub stirring: Stirring,
}

#[derive(Default)]
pub struct Checkpoint {
    /// None until its cells have all come.
    stand: Option<Stand>,
    /// The rows that `painted` covers.
    cells: Vec<u8>,
}

#[derive(Default)]
pub struct Checkpoints([Checkpoint; 3]);

impl Checkpoints {
    /// Takes all the memory that they will ever need. Pages cost nothing until they are written.
    pub fn reserve(&mut self) {
        for Checkpoint { cells, .. } in &mut self.0 {
            cells.reserve_exact(SIDE as usize * ROW_BYTES - cells.len());
        }
    }

    /// How many steps of `marks` each one includes. It is 0 for a copy of some other painting.
    fn steps(&self, marks: &[Rc<Mark>]) -> [usize; 3] {
        self.0.each_ref().map(|checkpoint| match &checkpoint.stand {
            Some(stand) if marks.starts_with(&stand.marks) => stand.steps,
            _ => 0,
        })
    }

    /// Fills `cells` from the copy that is furthest on the way to `marks`, if there is one.
    pub fn restore(&self, gpu: &Gpu, cells: &Texture, marks: &[Rc<Mark>]) -> Stand {
        let usable = self
            .0
            .iter()
            .zip(self.steps(marks))
            .filter(|&(_, steps)| steps > 0);
        let Some((
            Checkpoint {
                stand: Some(stand),
                cells: rows,
            },
            _,
        )) = usable.max_by_key(|&(_, steps)| steps)
        else {
            return Stand::default();
        };
        let size = UVec2::new(SIDE, stand.painted.size().y);
        cells.write(gpu, stand.painted.start.with_x(0), size, rows);
        stand.clone()
    }

    /// Frees the copy that undo is least likely to want.
    fn vacate(&mut self, marks: &[Rc<Mark>]) -> usize {
        let (steps, mut order) = (self.steps(marks), [0, 1, 2]);
        order.sort_by_key(|&index| steps[index]);
        let [oldest, middle, newest] = order;
        let keeps_oldest = steps[oldest] > 0 && steps[newest] - steps[oldest] < LONGEST_REACH;
        let index = if keeps_oldest { middle } else { oldest };
        self.0[index].stand = None;
        self.0[index].cells.clear();
        index
    }
}

/// A copy on its way.
pub struct Copying {
    stand: Stand,
    index: usize,
    /// The painted rows as they were at the start, since the cream may move meanwhile.
    frozen: Texture,
    readback: Option<Readback>,
}

impl Copying {
    /// Freezes `cells`, which hold some cream, as the frames submitted so far leave them.
    pub fn start(gpu: &Gpu, cells: &Texture, stand: Stand, checkpoints: &mut Checkpoints) -> Self {
        let size = UVec2::new(SIDE, stand.painted.size().y);
        let frozen = Texture::target(gpu, "saved cream", size, cells.format);
        let mut frame = Frame::new(gpu, cells, 0);
        let (mut from, to) = (cells.raw.as_image_copy(), frozen.raw.as_image_copy());
        from.origin.y = stand.painted.start.y;
        (frame.encoder).copy_texture_to_texture(from, to, frozen.raw.size());
        frame.submit();
        checkpoints.reserve();
        Self {
            index: checkpoints.vacate(&stand.marks),
            stand,
            frozen,
            readback: None,
        }
    }

    /// Takes a band if one has come, and asks for the next.
    pub fn is_done(&mut self, gpu: &Gpu, checkpoints: &mut Checkpoints) -> bool {
        let checkpoint = &mut checkpoints.0[self.index];
        if let Some(readback) = &self.readback {
            // After an error the device is lost, and this is dropped with it.
            let Some(Ok(bytes)) = readback.poll(gpu) else {
                return false;
            };
            checkpoint.cells.extend_from_slice(&bytes);
        }
        let row = (checkpoint.cells.len() / ROW_BYTES) as u32;
        let rows = row..self.frozen.size.y.min(row + BAND_ROWS);
        if rows.is_empty() {
            checkpoint.stand = Some(self.stand.clone());
            return true;
        }
        self.readback = Some(Readback::of_rows(gpu, &self.frozen, rows));
        false
    }
}
