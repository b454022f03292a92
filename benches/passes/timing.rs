//! Draws a case frame by frame, and keeps the time.

use crate::cases::{Case, FRAME_SECONDS, Motion};
use glam::UVec2;
use meniscus::gpu::{Gpu, Texture};
use meniscus::scenes::Setting;
use meniscus::stage::{Picture, Stage};
use std::{ops::Range, time::Instant};

/// These frames build the pipelines and whatever is drawn only once.
const UNTIMED_FRAMES: u32 = 3;
/// Cases that are compared take turns of this many frames, so that the machine's noise falls on all.
const TURN_FRAMES: u32 = 10;

/// Times are means per frame, in milliseconds.
#[derive(Default)]
pub struct Timing {
    /// Passes of one label are added together.
    pub passes: Vec<(&'static str, f64)>,
    pub worst_gpu_ms: f64,
    /// Input, simulation, and recording and submitting the commands.
    pub cpu_ms: f64,
    /// The processor time of all threads, when that is what draws.
    pub software_ms: Option<f64>,
    pub gpu_bytes: Option<u64>,
    /// The pixels that are not transparent, counted after each turn.
    pub covered: f64,
}

/// A case under way.
struct Run<'a> {
    gpu: &'a Gpu,
    motion: Motion,
    stage: Stage,
    target: Texture,
    /// The numbers of the frames still to be timed, and how many there are in all.
    frames: Range<u32>,
    count: u32,
    timing: Timing,
}

impl<'a> Run<'a> {
    fn new(gpu: &'a Gpu, case: &Case, size: UVec2, frames: u32) -> Self {
        let mut stage = Stage::open(&case.query).expect("a case is a link");
        stage.place(Setting {
            size: size.as_vec2(),
            ..Setting::default()
        });
        assert_eq!(stage.take_messages(), [""; 0], "{}", case.query);
        case.motion.begin(&mut stage);
        // Refining has a length of its own, and is gone through once before it is timed.
        let (untimed, count) = match (case.motion, stage.scene().refinements()) {
            (Motion::Refine, refinements) => (refinements + 2, refinements),
            _ => (UNTIMED_FRAMES, frames),
        };
        let mut run = Self {
            gpu,
            motion: case.motion,
            stage,
            target: Texture::picture(gpu, size),
            frames: untimed..untimed + count,
            count,
            timing: Timing::default(),
        };
        for frame in 0..untimed {
            if frame == untimed - 1 {
                run.stage.invalidate();
            }
            run.draw(frame);
        }
        run
    }

    /// The milliseconds that it took the CPU, and each pass.
    fn draw(&mut self, frame: u32) -> (f64, Vec<(&'static str, f64)>) {
        let timer = self.gpu.timer.as_ref().expect("the device has a timer");
        let start = Instant::now();
        (self.motion).before_frame(&mut self.stage, frame, self.target.size.as_vec2());
        if self.motion != Motion::Refine {
            self.stage.advance(FRAME_SECONDS);
        }
        self.stage.draw(self.gpu, &self.target);
        (start.elapsed().as_secs_f64() * 1e3, timer.take(self.gpu))
    }

    fn take_turn(&mut self) {
        let share = 1.0 / f64::from(self.count);
        let frames: Vec<_> = self.frames.by_ref().take(TURN_FRAMES as usize).collect();
        let is_software = self.gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let start = process_ms().filter(|_| is_software);
        for &frame in &frames {
            let (cpu_ms, passes) = self.draw(frame);
            self.timing.cpu_ms += share * cpu_ms;
            self.timing.worst_gpu_ms = self.timing.worst_gpu_ms.max(total(&passes));
            for (label, ms) in passes {
                self.timing.add(label, share * ms);
            }
        }
        if let Some((start, end)) = start.zip(process_ms()) {
            *self.timing.software_ms.get_or_insert(0.0) += share * (end - start);
        }
        let report = self.gpu.device.generate_allocator_report();
        self.timing.gpu_bytes = report.map(|report| report.total_allocated_bytes);
        let pixels = Picture::of(self.gpu, &self.target).pixels;
        let covered = pixels.iter().filter(|[.., alpha]| *alpha > 0).count();
        self.timing.covered += share * (frames.len() * covered) as f64;
    }
}

impl Timing {
    pub fn of<const N: usize>(gpu: &Gpu, cases: [&Case; N], size: UVec2, frames: u32) -> [Self; N] {
        let mut runs = cases.map(|case| Run::new(gpu, case, size, frames));
        while runs.iter().any(|run| !run.frames.is_empty()) {
            runs.iter_mut().for_each(Run::take_turn);
        }
        runs.map(|run| run.timing)
    }

    pub fn gpu_ms(&self) -> f64 {
        total(&self.passes)
    }

    /// What to compare cases by. Other programs disturb processor time less than the clock.
    pub fn cost_ms(&self) -> f64 {
        self.software_ms.unwrap_or(self.gpu_ms())
    }

    fn add(&mut self, label: &'static str, ms: f64) {
        match self.passes.iter_mut().find(|(known, _)| *known == label) {
            Some((_, total)) => *total += ms,
            None => self.passes.push((label, ms)),
        }
    }
}

fn total(passes: &[(&str, f64)]) -> f64 {
    passes.iter().map(|(_, ms)| ms).sum()
}

/// The time that this process's threads have run for, on Linux.
fn process_ms() -> Option<f64> {
    let nanoseconds = |thread: std::io::Result<std::fs::DirEntry>| {
        let figures = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse::<f64>().ok()
    };
    let threads = std::fs::read_dir("/proc/self/task").ok()?;
    Some(1e-6 * threads.map(nanoseconds).sum::<Option<f64>>()?)
}
