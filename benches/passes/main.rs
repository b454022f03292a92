//! Draws every scene in motion without a window, and prints what it costs.
//!
//! `cargo bench --bench passes -- [sizes | options] [WORD...] [--size 1280x720] [--frames 30]`
//!
//! By default it prints the GPU time of each pass. `sizes` sets cost against the number of
//! pixels, and `options` each option's ends against its default. Words choose the cases whose
//! names hold them.

mod cases;
mod timing;

use cases::Case;
use glam::UVec2;
use meniscus::gpu::{Gpu, Timer};
use meniscus::options::{Kind, Spec};
use meniscus::stage::Stage;
use std::{error::Error, num::NonZero, process::ExitCode};
use timing::Timing;

/// 360p, a phone, 720p and 4K.
const SIZES: [[u32; 2]; 4] = [[640, 360], [585, 1266], [1280, 720], [3840, 2160]];

struct Command {
    print: fn(&Gpu, &Command),
    cases: Vec<Case>,
    size: UVec2,
    frames: u32,
}

fn main() -> ExitCode {
    let outcome = run().inspect_err(|reason| eprintln!("error: {reason}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn Error>> {
    let command = Command::read(std::env::args().skip(1))?;
    let mut gpu = Gpu::headless()?;
    gpu.timer = Some(Timer::new(&gpu).ok_or("this GPU has no timestamp queries")?);
    if command.size.max_element() > gpu.max_side() {
        return Err(format!("this GPU draws at most {} pixels a side", gpu.max_side()).into());
    }
    let adapter = gpu.device.adapter_info();
    println!(
        "{} ({}, {})",
        adapter.name, adapter.backend, adapter.driver_info
    );
    (command.print)(&gpu, &command);
    Ok(())
}

impl Command {
    fn read(mut args: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut command = Self {
            print: print_passes,
            cases: Case::all(),
            size: UVec2::new(1280, 720),
            frames: 30,
        };
        let count = |text: &str| text.parse().ok().map(NonZero::<u32>::get);
        let size = |text: String| {
            let (width, height) = text.split_once('x')?;
            Some(UVec2::new(count(width)?, count(height)?))
        };
        let mut words = Vec::new();
        while let Some(arg) = args.next() {
            match arg.as_str() {
                // Cargo's own flag.
                "--bench" => {}
                "--size" => {
                    command.size = args
                        .next()
                        .and_then(size)
                        .ok_or("--size looks like 1280x720")?
                }
                "--frames" => {
                    let frames = args.next().and_then(|text| count(&text));
                    command.frames = frames.ok_or("--frames is a positive whole number")?;
                }
                "sizes" => {
                    (command.print, command.cases) = (print_sizes, Case::of_each_scene().into())
                }
                "options" => {
                    (command.print, command.cases) = (print_options, Case::of_each_scene().into())
                }
                _ => words.push(arg),
            }
        }
        let names: Vec<_> = command
            .cases
            .iter()
            .map(|case| case.name.as_str())
            .collect();
        if let Some(word) =
            (words.iter()).find(|word| !names.iter().any(|name| name.contains(*word)))
        {
            return Err(format!(
                "no case holds \"{word}\". They are:\n{}",
                names.join("\n")
            ));
        }
        (command.cases)
            .retain(|case| words.is_empty() || words.iter().any(|word| case.name.contains(word)));
        Ok(command)
    }
}

fn print_passes(gpu: &Gpu, command: &Command) {
    println!(
        "Milliseconds a frame at {}x{}",
        command.size.x, command.size.y
    );
    for case in &command.cases {
        let [timing] = Timing::of(gpu, [case], command.size, command.frames);
        let line = |label: &str, value: f64| println!("  {label:<28}{value:>10.3}");
        println!("\n{}", case.name);
        for &(label, ms) in &timing.passes {
            line(&format!("  {label}"), ms);
        }
        line("GPU", timing.gpu_ms());
        line("GPU, worst frame", timing.worst_gpu_ms);
        line("CPU", timing.cpu_ms);
        if let Some(ms) = timing.software_ms {
            line("Processor time, all threads", ms);
        }
        if let Some(bytes) = timing.gpu_bytes {
            line("GPU memory, MB", bytes as f64 / 1e6);
        }
    }
}

fn print_sizes(gpu: &Gpu, command: &Command) {
    for case in &command.cases {
        println!(
            "\n{:<24}{:>12}{:>20}{:>18}",
            case.name, "ms a frame", "ms per megapixel", "GPU memory, MB"
        );
        for [width, height] in SIZES {
            let [timing] = Timing::of(gpu, [case], UVec2::new(width, height), command.frames);
            let (size, ms) = (format!("{width}x{height}"), timing.cost_ms());
            let per_megapixel = ms / (f64::from(width * height) / 1e6);
            let memory =
                (timing.gpu_bytes).map_or(String::new(), |bytes| (bytes / 1_000_000).to_string());
            println!("  {size:<22}{ms:>12.2}{per_megapixel:>20.2}{memory:>18}");
        }
    }
}

fn print_options(gpu: &Gpu, command: &Command) {
    println!(
        "Cost at {}x{}, where the default's is 1",
        command.size.x, command.size.y
    );
    for case in &command.cases {
        println!(
            "\n{:<28}{:>10}{:>20}",
            case.name, "a frame", "a covered pixel"
        );
        let entry = Stage::open(&case.query).expect("a case is a link").entry;
        for parameter in entry.options.iter().flat_map(extremes) {
            let extreme = Case {
                query: format!("{}&{parameter}", case.query),
                ..case.clone()
            };
            let [usual, timing] = Timing::of(gpu, [case, &extreme], command.size, command.frames);
            let per_frame = timing.cost_ms() / usual.cost_ms();
            let per_pixel = per_frame * usual.covered / timing.covered;
            println!("  {parameter:<26}{per_frame:>10.2}{per_pixel:>20.2}");
        }
    }
}

/// An option's ends that are not its default, as parameters of a link. A colour has none.
fn extremes(spec: &Spec) -> Vec<String> {
    let ends = match spec.kind {
        Kind::Number { range, .. } => range.map(|end| end.to_string()).into(),
        Kind::Count { range, .. } => range.map(|end| end.to_string()).into(),
        Kind::Choice { choices } => choices
            .iter()
            .rev()
            .take(2)
            .map(|&end| end.into())
            .collect(),
        Kind::Switch { default } => vec![(!default).to_string()],
        Kind::Color { .. } => Vec::new(),
    };
    (ends.into_iter())
        .filter(|end| *end != spec.default_value().to_string())
        .map(|end| format!("{}={end}", spec.name))
        .collect()
}
