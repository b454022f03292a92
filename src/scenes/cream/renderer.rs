//! Everything that one device holds of the cream, kept in step with the painting.

use super::lighting::Lighting;
use super::painting::{Change, Painting};
use super::plate::Area;
use super::saving::Saving;
use super::stirring::Stirring;
use super::transport::Transport;
use super::weighing::Weighing;
use crate::gpu::{Frame, Gpu};
use crate::options::Options;
use glam::Vec2;

pub struct Renderer {
    pub transport: Transport,
    lighting: Lighting,
    stirring: Stirring,
    /// How many of the painting's changes the cells include.
    played: usize,
    /// Where the cells differ from the copy, or from the one on its way.
    unsaved: Area,
    saving: Option<Saving>,
    weighing: Option<Weighing>,
    /// Unless something has changed since they were weighed.
    volumes_ml: Option<[f64; 3]>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, painting: &Painting) -> Self {
        let transport = Transport::new(gpu, painting.backup.painted);
        painting.backup.restore(gpu, &transport.cells);
        Self {
            lighting: Lighting::new(gpu, &transport.cells),
            transport,
            stirring: painting.backup.stirring.clone(),
            played: 0,
            unsaved: Area::NONE,
            saving: None,
            weighing: None,
            volumes_ml: None,
        }
    }

    /// Plays the changes that are new. The last is left in `frame`, so most frames are one submission.
    pub fn catch_up(&mut self, frame: &mut Frame, painting: &Painting) {
        for (index, change) in painting.changes[self.played..].iter().enumerate() {
            if index > 0 {
                // Each change fills the same uniforms.
                std::mem::replace(frame, Frame::new(frame.gpu, frame.target, frame.refinement))
                    .submit();
            }
            let area = match change {
                Change::Step(sweeps, feel) => {
                    let motion = self.stirring.step(sweeps, *feel);
                    self.transport.step(frame, &motion, feel.stiffness)
                }
                Change::Dollop(dollop) => self.transport.lay(frame, dollop),
                Change::Clear => self.transport.clear(frame),
            };
            self.unsaved = self.unsaved.union(area);
            self.volumes_ml = None;
            // Steps leave a weighing valid, or a long stroke would hold it up for ever.
            self.weighing
                .take_if(|_| !matches!(change, Change::Step(..)));
        }
        self.played = painting.changes.len();
    }

    /// Works towards a new copy, once `patience` changes have been played since the last.
    pub fn keep_copy(&mut self, gpu: &Gpu, painting: &mut Painting, patience: usize) {
        if self.saving.is_none() && self.played >= patience {
            let Transport { cells, painted, .. } = &self.transport;
            let areas = [std::mem::take(&mut self.unsaved), *painted];
            self.saving = Some(Saving::start(
                gpu,
                cells,
                areas,
                &self.stirring,
                self.played,
            ));
        }
        if let Some(saved) = self
            .saving
            .take_if(|saving| saving.is_done(gpu, &mut painting.backup))
        {
            painting.changes.drain(..saved.changes);
            self.played -= saved.changes;
        }
    }

    /// Nothing until the GPU has answered.
    pub fn volumes_ml(&mut self, gpu: &Gpu) -> Option<[f64; 3]> {
        if self.volumes_ml.is_none() {
            let weighing =
                (self.weighing).get_or_insert_with(|| Weighing::start(gpu, &self.transport));
            self.volumes_ml = Some(weighing.poll(gpu)?);
            self.weighing = None;
        }
        self.volumes_ml
    }

    /// `ring` is the centre and radius of the keyboard's finger.
    pub fn draw(&mut self, frame: &mut Frame, options: &Options, ring: Option<(Vec2, f32)>) {
        let unlit = std::mem::take(&mut self.transport.unlit);
        self.lighting
            .update(frame, options, unlit, self.transport.painted);
        self.lighting.show(frame, options, ring);
    }
}
