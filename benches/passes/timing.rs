//! Draws a case frame by frame, and keeps the time.

use crate::cases::{Case, FRAME_SECONDS, Motion};
use glam::UVec2;
use meniscus::gpu::{Format, Gpu, Texture};
use meniscus::scenes::Setting;
use meniscus::stage::{Picture, Stage};
use std::time::Instant;

/// These frames build the pipelines and whatever is drawn only once.
const UNTIMED_FRAMES: u32 = 3;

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
    /// The pixels of the last frame that are not transparent.
    pub covered: usize,
}

impl Timing {
    pub fn of(gpu: &Gpu, case: &Case, size: UVec2, frames: u32) -> Self {
        let mut stage = Stage::open(&case.query).expect("a case is a link");
        stage.place(Setting {
            size: size.as_vec2(),
            ..Setting::default()
        });
        assert_eq!(stage.take_messages(), [""; 0], "{}", case.query);
        case.motion.begin(&mut stage);
        // Refining has a length of its own, and is gone through once before it is timed.
        let (untimed, frames) = match (case.motion, stage.scene().refinements()) {
            (Motion::Refine, refinements) => (refinements + 2, refinements),
            _ => (UNTIMED_FRAMES, frames),
        };

        let timer = gpu.timer.as_ref().expect("the device has a timer");
        let target = Texture::target(gpu, "canvas", size, Format::Rgba8Unorm);
        let mut draw = |frame: u32| {
            let start = Instant::now();
            case.motion.before_frame(&mut stage, frame, size.as_vec2());
            if case.motion != Motion::Refine {
                stage.advance(FRAME_SECONDS);
            } else if frame == untimed - 1 {
                stage.invalidate();
            }
            stage.draw(gpu, &target);
            (start.elapsed().as_secs_f64() * 1e3, timer.take(gpu))
        };
        (0..untimed).for_each(|frame| drop(draw(frame)));

        let (mut timing, share) = (Self::default(), 1.0 / f64::from(frames));
        let is_software = gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let start = process_ms().filter(|_| is_software);
        for (cpu_ms, passes) in (untimed..untimed + frames).map(draw) {
            timing.cpu_ms += share * cpu_ms;
            timing.worst_gpu_ms = timing.worst_gpu_ms.max(total(&passes));
            for (label, ms) in passes {
                timing.add(label, share * ms);
            }
        }
        timing.software_ms = (start.zip(process_ms())).map(|(start, end)| share * (end - start));
        timing.gpu_bytes =
            (gpu.device.generate_allocator_report()).map(|report| report.total_allocated_bytes);
        timing.covered = (Picture::of(gpu, &target).pixels.iter())
            .filter(|[.., alpha]| *alpha > 0)
            .count();
        timing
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
