//! From traced samples to the picture: one sample a pixel, two more on edges, and more at rest.

use super::cover::Cell;
use super::rectangles::{Parts, Rectangles};
use super::tracer::{Tracer, VIEW};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Pass, Program, Shader, Texture};
use crate::shader;
use glam::UVec2;

/// Still frames, each with one more sample on every traced pixel.
pub const REFINEMENTS: u32 = 11;
/// The first of them are as quick as a moving frame, since a pause in a drag looks like rest.
const QUICK_REFINEMENTS: u32 = 3;

/// The instances that draw chosen quads. Any other is the number of a refinement.
pub const ON_STALE: u32 = 62;
pub const ON_EDGES: u32 = 63;

const QUADS: Shader = shader!("bench/quads");
const FIND_STALE: Program = Program {
    vertex: Some("half_size_corner"),
    ..Program::new(QUADS, "find_stale")
};
const FIND_EDGES: Program = Program {
    fragment: "find_edges",
    ..FIND_STALE
};
const SHOW: Program = on_corners(QUADS, "show");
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

/// How many mirrored branches of each pixel a frame traces, rather than looks up.
pub fn branches(refinement: u32) -> i32 {
    if refinement > QUICK_REFINEMENTS { 4 } else { 0 }
}

/// What one frame is to draw.
pub struct Work<'a> {
    pub cells: &'a [Vec<Cell>],
    pub tracer: Tracer,
    /// Whether to trace only the pixels that see something change.
    pub keeps_pixels: bool,
    pub sprites: u32,
}

/// Which quads of 2x2 pixels to trace. See `quads.wgsl`.
struct Choice {
    texture: Texture,
    /// For tracing them, and for making the other choice.
    trace_inputs: Bindings,
    choice_inputs: Bindings,
}

pub struct Samples {
    mean: Texture,
    rectangles: Rectangles,
    stale: Choice,
    edges: Choice,
    /// Whether the mean is of one instant, and so can be refined.
    is_whole: bool,
}

impl Samples {
    pub fn new(gpu: &Gpu, size: UVec2, scene: &[Input]) -> Self {
        let format = match gpu.float_targets {
            true => Format::Rgba16Float,
            false => Format::Rgba8Unorm,
        };
        let mean = Texture::target(gpu, "samples", size, format);
        let rectangles = Rectangles::new(gpu, size);
        let [stale, edges] = ["stale quads", "edge quads"].map(|label| {
            let texture = Texture::target(gpu, label, (size + 1) / 2, Format::Rgb10a2Unorm);
            let [table, mean, chosen] =
                [&rectangles.table, &mean, &texture].map(|texture| Input::Texture(texture));
            Choice {
                trace_inputs: gpu.bind(&[scene, &[table, chosen]].concat()),
                choice_inputs: gpu.bind(&[scene, &[table, mean, chosen]].concat()),
                texture,
            }
        });
        Self {
            mean,
            rectangles,
            stale,
            edges,
            is_whole: false,
        }
    }

    pub fn size(&self) -> UVec2 {
        self.mean.size
    }

    pub fn draw(&mut self, frame: &mut Frame, work: &Work) {
        let parts = self.rectangles.write(frame.gpu, work.cells);
        if frame.refinement == 0 || !self.is_whole {
            self.start(frame, &parts, work);
        } else {
            self.refine(frame, &parts, work.tracer);
        }
        self.is_whole = !work.keeps_pixels;
        self.show(frame, parts, work.sprites);
    }

    fn start(&self, frame: &mut Frame, parts: &Parts, work: &Work) {
        let trace_quads = |mut pass: Pass, choice: &Choice, instance: u32| {
            let pass = pass.select(&work.tracer.program(), &choice.trace_inputs);
            pass.raw.draw(parts.quads.clone(), instance..instance + 1);
        };
        let choose = |frame: &mut Frame, program: &Program, choice: &Choice, last: &Choice| {
            let mut pass = frame.pass("choose", &choice.texture, Load::ZERO);
            pass.draw(program, &last.choice_inputs, parts.glassware.clone(), 1);
            pass.expect(&FIND_STALE, &last.choice_inputs);
        };
        if work.keeps_pixels {
            choose(frame, &FIND_STALE, &self.stale, &self.edges);
            let pass = self.blend(frame, "trace", Load::Keep, [1.0; 2]);
            trace_quads(pass, &self.stale, ON_STALE);
        } else {
            let untraced = Load::Clear(wgpu::Color::BLACK);
            let mut pass = self.blend(frame, "trace", untraced, [1.0; 2]);
            self.trace(&mut pass, parts, work.tracer, 0);
            for tracer in Tracer::ALL {
                pass.expect(&tracer.program(), &self.edges.trace_inputs);
            }
        }
        choose(frame, &FIND_EDGES, &self.edges, &self.stale);
        let pass = self.blend(frame, "trace edges", Load::Keep, [2.0 / 3.0, 0.0]);
        trace_quads(pass, &self.edges, ON_EDGES);
    }

    fn refine(&self, frame: &mut Frame, parts: &Parts, tracer: Tracer) {
        let refinement = frame.refinement;
        // The mean starts again when branches are traced, from what it had as one sample.
        let count = match branches(refinement) {
            0 => refinement + 3,
            _ => refinement - QUICK_REFINEMENTS + 1,
        };
        let mut pass = self.blend(frame, "refine", Load::Keep, [1.0 / f64::from(count), 0.0]);
        self.trace(&mut pass, parts, tracer, refinement);
    }

    /// A pass that takes these shares of its colours and tags into the mean.
    fn blend<'a>(
        &self,
        frame: &'a mut Frame,
        label: &'static str,
        load: Load,
        [color, a]: [f64; 2],
    ) -> Pass<'a> {
        let mut pass = frame.pass(label, &self.mean, load);
        let [r, g, b] = [color; 3];
        pass.raw.set_blend_constant(wgpu::Color { r, g, b, a });
        pass
    }

    fn trace(&self, pass: &mut Pass, parts: &Parts, tracer: Tracer, refinement: u32) {
        for (tracer, vertices) in [(tracer, &parts.glassware), (Tracer::Faint, &parts.faint)] {
            if !vertices.is_empty() {
                let pass = pass.select(&tracer.program(), &self.edges.trace_inputs);
                pass.raw.draw(vertices.clone(), refinement..refinement + 1);
            }
        }
    }

    fn show(&self, frame: &mut Frame, parts: Parts, sprites: u32) {
        let (target, scene) = (frame.target, &self.edges.trace_inputs);
        let mut pass = frame.pass("room", target, Load::ZERO);
        pass.draw(&SHOW, &self.stale.choice_inputs, parts.traced, 1);
        pass.draw(&BARE_ROOM, scene, parts.bare, 1);
        pass.draw(&ABOVE_TABLE, scene, parts.above_table, 1);
        pass.expect(&DROPS, scene);
        if sprites > 0 {
            pass.draw(&DROPS, scene, 0..3 * sprites, 1);
        }
    }
}
