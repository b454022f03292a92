//! Everything that one device holds of the cream, and how far through the score it has played.

use super::checkpoints::{Checkpoints, Copying, Stand};
use super::lighting::Lighting;
use super::painting::Move;
use super::plate::Window;
use super::score::{Score, Step};
use super::stirring::Stirring;
use super::transport::Transport;
use super::weighing::Weighing;
use crate::gpu::{Frame, Gpu};
use crate::options::Options;
use glam::Vec2;

/// The most steps that one frame plays, so that a long painting opens without holding up the page.
pub const STEPS_A_FRAME: usize = 48;
/// The plate is copied at the end of a mark, once this many steps have passed since the last copy.
const STEPS_A_COPY: usize = 180;

pub struct Renderer {
    pub transport: Transport,
    lighting: Lighting,
    stirring: Stirring,
    /// How many steps the cells include.
    pub played: usize,
    /// The next step's mark, and its place in that.
    next: (usize, usize),
    /// What `played` was at the last copy.
    copied: usize,
    copying: Option<Copying>,
    /// With how many marks there were, if all that was due of them had been played.
    weighing: Option<(Weighing, Option<usize>)>,
    /// Unless something has changed since they were weighed.
    volumes_ml: Option<[f64; 3]>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, score: &Score, checkpoints: &Checkpoints) -> Self {
        let mut transport = Transport::new(gpu);
        let stand = checkpoints.restore(gpu, &transport.cells, score.due_marks());
        transport.painted = stand.painted;
        Self {
            lighting: Lighting::new(gpu, &transport.cells),
            transport,
            stirring: stand.stirring,
            played: stand.steps,
            next: (stand.marks.len(), 0),
            copied: stand.steps,
            copying: None,
            weighing: None,
            volumes_ml: None,
        }
    }

    /// Plays steps that are due. The last is left in `frame`, so most frames are one submission.
    pub fn catch_up(&mut self, frame: &mut Frame, score: &Score, checkpoints: &mut Checkpoints) {
        (self.copying).take_if(|copying| copying.is_done(frame.gpu, checkpoints));
        self.start_copy(frame.gpu, score, checkpoints);
        for index in 0..score.due().saturating_sub(self.played).min(STEPS_A_FRAME) {
            if index > 0 {
                // Each step fills the same uniforms.
                std::mem::replace(frame, Frame::new(frame.gpu, frame.target, frame.refinement))
                    .submit();
                self.start_copy(frame.gpu, score, checkpoints);
            }
            let (mark, step) = self.next;
            match score.marks()[mark].step(step) {
                Step::Lay(dollop) => self.transport.lay(frame, &dollop),
                Step::Stir(moves, feel) => {
                    let sweeps: Vec<_> = moves.iter().map(Move::sweep).collect();
                    let motion = self.stirring.step(&sweeps, feel);
                    self.transport.step(frame, &motion, feel.stiffness());
                }
            }
            let is_last = step + 1 == score.marks()[mark].steps();
            self.next = if is_last {
                (mark + 1, 0)
            } else {
                (mark, step + 1)
            };
            self.played += 1;
            self.volumes_ml = None;
        }
    }

    /// Whether it needs more frames to make a copy.
    pub fn is_copying(&self) -> bool {
        self.copying.is_some() || self.wants_copy()
    }

    fn wants_copy(&self) -> bool {
        self.next.1 == 0
            && self.played - self.copied >= STEPS_A_COPY
            && !self.transport.painted.is_empty()
    }

    fn start_copy(&mut self, gpu: &Gpu, score: &Score, checkpoints: &mut Checkpoints) {
        if self.copying.is_none() && self.wants_copy() {
            let stand = Stand {
                marks: score.marks()[..self.next.0].to_vec(),
                steps: self.played,
                painted: self.transport.painted,
                stirring: self.stirring.clone(),
            };
            self.copying = Some(Copying::start(
                gpu,
                &self.transport.cells,
                stand,
                checkpoints,
            ));
            self.copied = self.played;
        }
    }

    pub fn is_weighing(&self) -> bool {
        self.weighing.is_some()
    }

    /// Nothing until the GPU has answered for every mark. Stirring keeps the volumes, so a long
    /// stroke does not hold the answer up.
    pub fn volumes_ml(&mut self, gpu: &Gpu, score: &Score) -> Option<[f64; 3]> {
        if self.volumes_ml.is_none() {
            let count = score.marks().len();
            let (weighing, marks) = self.weighing.get_or_insert_with(|| {
                let marks = (self.played >= score.due()).then_some(count);
                (Weighing::start(gpu, &self.transport), marks)
            });
            let volumes_ml = weighing.poll(gpu)?;
            self.volumes_ml = (*marks == Some(count)).then_some(volumes_ml);
            self.weighing = None;
        }
        self.volumes_ml
    }

    /// `ring` is the centre and radius of the keyboard's finger.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        options: &Options,
        window: Window,
        ring: Option<(Vec2, f32)>,
    ) {
        let unlit = std::mem::take(&mut self.transport.unlit);
        self.lighting
            .update(frame, options, unlit, self.transport.painted);
        self.lighting.show(frame, options, window, ring);
    }
}
