//! From traced samples to the picture: through the history buffer in motion, and a mean at rest.

use super::binning::Cell;
use super::rectangles::{Parts, Rectangles};
use super::refinement::{Draw, Step};
use super::tables::{Bench, CELL_HEIGHT, CELL_WIDTH, Sampling};
use super::tracer::{Tracer, VIEW};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Pass, Program, Shader, Texture};
use crate::shader;
use glam::UVec2;
use std::array::from_fn;
use std::ops::Range;

const QUADS: Shader = shader!("bench/quads");
const FIND_STALE: Program = on_corners(QUADS, "find_stale");
const FIND_GRAIN: Program = on_corners(QUADS, "find_grain");
const HISTORY: Shader = shader!("bench/history");
const RESOLVE: Program = on_corners(HISTORY, "resolve");
const SHOW: Program = on_corners(HISTORY, "show");
const BARE_ROOM: Program = on_corners(VIEW, "bare_room");
const ABOVE_TABLE: Program = Program {
    constants: &[("SEES_TABLE", 0.0)],
    ..BARE_ROOM
};
const DROPS: Program = Program {
    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    ..on_corners(shader!("bench/drops"), "drop_sprite")
};

const fn on_corners(shader: Shader, fragment: &'static str) -> Program {
    Program {
        vertex: Some("corner"),
        ..Program::new(shader, fragment)
    }
}

/// Its place among the pictures that a choice may judge, after the two histories.
const MEAN: usize = 2;

/// What one frame is to draw.
pub struct Work<'a> {
    pub bench: &'a Bench,
    pub cells: &'a [Vec<Cell>],
    pub sprites: u32,
}

pub struct Samples {
    rectangles: Rectangles,
    /// A moving frame's samples, packed into half the width.
    checkered: Texture,
    /// Each frame's history buffer is made from the last.
    histories: [Texture; 2],
    history: usize,
    mean: Texture,
    /// Which quads to trace. Each choice is made from the last. See `quads.wgsl`.
    choices: [Texture; 2],
    choice: usize,
    /// By `choice`, by `choice` and the picture that is judged, and by `history`.
    trace_inputs: [Bindings; 2],
    choose_inputs: [[Bindings; 3]; 2],
    resolve_inputs: [Bindings; 2],
    show_inputs: [Bindings; 2],
}

impl Samples {
    pub fn new(gpu: &Gpu, size: UVec2, scene: &[Input]) -> Self {
        let format = match gpu.float_targets {
            true => Format::Rgba16Float,
            false => Format::Rgba8UnormSrgb,
        };
        let rectangles = Rectangles::new(gpu, size);
        let checkered = Texture::target(gpu, "samples", size.with_x(size.x.div_ceil(2)), format);
        let histories = from_fn(|_| Texture::target(gpu, "history", size, Format::Rgb10a2Unorm));
        let mean = Texture::target(gpu, "mean", size, format);
        let choices =
            from_fn(|_| Texture::target(gpu, "quads", (size + 1) / 2, Format::Rgb10a2Unorm));
        let bind = |textures: &[&Texture]| {
            let own = [&rectangles.table].into_iter().chain(textures.to_vec());
            let own: Vec<_> = own.map(|texture| Input::Texture(texture)).collect();
            gpu.bind(&[scene, &own].concat())
        };
        Self {
            trace_inputs: from_fn(|choice| bind(&[&choices[choice]])),
            choose_inputs: from_fn(|choice| {
                [&histories[0], &histories[1], &mean]
                    .map(|picture| bind(&[&choices[choice], &checkered, picture]))
            }),
            resolve_inputs: from_fn(|history| bind(&[&histories[history], &checkered])),
            show_inputs: from_fn(|history| bind(&[&histories[history], &mean])),
            rectangles,
            checkered,
            histories,
            mean,
            history: 0,
            choices,
            choice: 0,
        }
    }

    pub fn size(&self) -> UVec2 {
        self.mean.size
    }

    pub fn draw(&mut self, frame: &mut Frame, work: &Work) {
        let parts = self.rectangles.write(frame.gpu, work.cells);
        match Step::of(frame.refinement) {
            Step::Move if frame.is_seen => self.advance(frame, &parts, work.bench),
            Step::Move | Step::Light(_) => {}
            Step::Round(draw) => self.refine(frame, &parts, work.bench, draw),
        }
        if frame.is_seen {
            self.show(frame, parts, work.sprites);
        }
    }

    fn advance(&mut self, frame: &mut Frame, parts: &Parts, bench: &Bench) {
        if bench.dirty.is_tracked() {
            self.choose(frame, parts, &FIND_STALE, self.history);
        }
        let has_floats = frame.gpu.float_targets;
        let mut pass = frame.pass("trace", &self.checkered, Load::ZERO);
        let tracer = Tracer::least_for(bench);
        for (tracer, cells) in [(tracer, &parts.glassware), (Tracer::Faint, &parts.faint)] {
            self.trace(&mut pass, &tracer.program(), cells, &bench.sampling);
        }
        let later = Tracer::ALL.map(Tracer::program);
        for program in later.iter().chain(&(!has_floats).then(Tracer::subtracting)) {
            pass.expect(program, &self.trace_inputs[0]);
        }
        drop(pass);
        let mut pass = frame.pass("resolve", &self.histories[1 - self.history], Load::ZERO);
        let inputs = &self.resolve_inputs[self.history];
        pass.draw(&RESOLVE, inputs, parts.traced.clone(), 1);
        for program in [&FIND_STALE, &FIND_GRAIN] {
            pass.expect(program, &self.choose_inputs[0][0]);
        }
        self.history ^= 1;
    }

    fn refine(&mut self, frame: &mut Frame, parts: &Parts, bench: &Bench, draw: Draw) {
        let has_floats = frame.gpu.float_targets;
        let load = if draw.is_first() {
            Load::ZERO
        } else {
            Load::Keep
        };
        let mut pass = frame.pass("refine", &self.mean, load);
        let Range { start, end } = parts.glassware;
        let [from, to] =
            [0, 1].map(|side| start + (end - start) * (draw.slice + side) / draw.slices);
        let program = Tracer::least_for(bench).program();
        self.trace(&mut pass, &program, &(from..to), &bench.sampling);
        // Only floats can be given a negative change, so without them it takes a second draw.
        if draw.branch.is_some() && !has_floats {
            self.trace(
                &mut pass,
                &Tracer::subtracting(),
                &(from..to),
                &bench.sampling,
            );
        }
        drop(pass);
        if draw.most_grain().is_some() {
            self.choose(frame, parts, &FIND_GRAIN, MEAN);
        }
    }

    fn choose(&mut self, frame: &mut Frame, parts: &Parts, program: &Program, picture: usize) {
        let inputs = &self.choose_inputs[self.choice][picture];
        self.choice ^= 1;
        let mut pass = frame.pass("choose", &self.choices[self.choice], Load::ZERO);
        pass.draw(program, inputs, parts.traced.clone(), 1);
    }

    fn trace(&self, pass: &mut Pass, program: &Program, cells: &Range<u32>, sampling: &Sampling) {
        if cells.is_empty() {
            return;
        }
        // Three vertices draw a pair of quads.
        let each = (3 * CELL_WIDTH * CELL_HEIGHT / 8) >> sampling.is_checkered as u32;
        let kept = match sampling.branch {
            ..0 => 1.0 - f64::from(sampling.share),
            _ => 1.0,
        };
        let raw = &mut pass.select(program, &self.trace_inputs[self.choice]).raw;
        let [r, g, b] = [kept; 3];
        raw.set_blend_constant(wgpu::Color { r, g, b, a: 0.0 });
        raw.draw(each * cells.start..each * cells.end, 0..1);
    }

    fn show(&self, frame: &mut Frame, parts: Parts, sprites: u32) {
        let (target, scene) = (frame.target, &self.trace_inputs[0]);
        let mut pass = frame.pass("room", target, Load::ZERO);
        pass.draw(&SHOW, &self.show_inputs[self.history], parts.traced, 1);
        pass.draw(&BARE_ROOM, scene, parts.bare, 1);
        pass.draw(&ABOVE_TABLE, scene, parts.above_table, 1);
        pass.expect(&DROPS, scene);
        if sprites > 0 {
            pass.draw(&DROPS, scene, 0..3 * sprites, 1);
        }
    }
}
