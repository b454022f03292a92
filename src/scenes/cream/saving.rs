//! The CPU's copy of the plate. It comes back in bands, one a frame, and only those that changed.

use super::plate::{Area, SIDE};
use super::stirring::Stirring;
use crate::gpu::{Frame, Gpu, Readback, Texture};
use glam::UVec2;
use std::ops::Range;

const BAND: UVec2 = UVec2::new(SIDE, 32);
const BANDS: usize = (SIDE / BAND.y) as usize;
const BAND_BYTES: usize = 16 * (BAND.x * BAND.y) as usize;

#[derive(Default)]
pub struct Backup {
    /// There is no cream outside this.
    pub painted: Area,
    pub stirring: Stirring,
    /// Empty where nothing has been saved.
    bands: [Vec<u8>; BANDS],
    /// The next copy gathers here, so that a device lost halfway leaves this one whole.
    arrived: [Vec<u8>; BANDS],
}

impl Backup {
    /// Takes all the memory that saving will ever need. Pages cost nothing until they are written.
    pub fn reserve(&mut self) {
        for band in self.bands.iter_mut().chain(&mut self.arrived) {
            band.reserve_exact(BAND_BYTES - band.len());
        }
    }

    pub fn restore(&self, gpu: &Gpu, cells: &Texture) {
        for (index, band) in (0..).zip(&self.bands).filter(|(_, band)| !band.is_empty()) {
            cells.write(gpu, UVec2::new(0, index * BAND.y), BAND, band);
        }
    }
}

/// A new copy on its way.
pub struct Saving {
    /// How many of the painting's changes it includes.
    pub changes: usize,
    painted: Area,
    stirring: Stirring,
    /// The bands that changed, as they were at the start, since the cream may move meanwhile.
    frozen: Texture,
    bands: Range<u32>,
    received: u32,
    readback: Option<Readback>,
}

impl Saving {
    /// Freezes the bands that `changed` touches, as the frames submitted so far leave them.
    pub fn start(
        gpu: &Gpu,
        cells: &Texture,
        [changed, painted]: [Area; 2],
        stirring: &Stirring,
        changes: usize,
    ) -> Self {
        // At least one, since a texture cannot be empty.
        let rows = changed.coarser(BAND.y);
        let bands = rows.start.y.min(rows.end.y)..rows.end.y.max(1);
        let size = BAND * UVec2::new(1, bands.end - bands.start);
        let frozen = Texture::target(gpu, "saved cream", size, cells.format);
        let mut frame = Frame::new(gpu, cells, 0);
        let (mut from, to) = (cells.raw.as_image_copy(), frozen.raw.as_image_copy());
        from.origin.y = bands.start * BAND.y;
        (frame.encoder).copy_texture_to_texture(from, to, frozen.raw.size());
        frame.submit();
        Self {
            changes,
            painted,
            stirring: stirring.clone(),
            frozen,
            bands,
            received: 0,
            readback: None,
        }
    }

    /// Takes a band if one has come, and asks for the next. With the last, it renews `backup`.
    pub fn is_done(&mut self, gpu: &Gpu, backup: &mut Backup) -> bool {
        if let Some(readback) = &self.readback {
            // After an error the device is lost, and this is dropped with it.
            let Some(Ok(bytes)) = readback.poll(gpu) else {
                return false;
            };
            backup.arrived[(self.bands.start + self.received) as usize].clone_from(&bytes);
            self.received += 1;
            self.readback = None;
        }
        let row = self.received * BAND.y;
        if row < self.frozen.size.y {
            self.readback = Some(Readback::of_rows(gpu, &self.frozen, row..row + BAND.y));
            return false;
        }
        for index in self.bands.start as usize..self.bands.end as usize {
            std::mem::swap(&mut backup.bands[index], &mut backup.arrived[index]);
        }
        backup.painted = self.painted;
        std::mem::swap(&mut backup.stirring, &mut self.stirring);
        true
    }
}
