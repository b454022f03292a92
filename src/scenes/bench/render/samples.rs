//! From traced samples to the picture: one sample a pixel, two more on edges, and more at rest.

use super::binning::Cell;
use super::rectangles::{Parts, Rectangles};
use super::refinement::Refinement;
use super::tables::{BRANCH, CENTRES, EDGE_AFTER, EDGE_BEFORE, NEGATED_BRANCH, REFINEMENT, STALE};
use super::tracer::{Tracer, VIEW};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Pass, Program, Shader, Texture};
use crate::shader;
use glam::UVec2;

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

/// What one frame is to draw.
pub struct Work<'a> {
    pub cells: &'a [Vec<Cell>],
    pub tracer: Tracer,
    /// Whether to trace only the pixels that see something change.
    pub keeps_pixels: bool,
    pub sprites: u32,
}

/// Which quads of 2x2 pixels to trace. See `quads.wgsl`.
struct QuadMask {
    texture: Texture,
    /// For tracing them, and for making the other mask.
    trace_inputs: Bindings,
    mask_inputs: Bindings,
}

pub struct Samples {
    mean: Texture,
    rectangles: Rectangles,
    stale: QuadMask,
    edges: QuadMask,
    /// Whether the mean is of one instant, and so can be refined.
    is_whole: bool,
}

impl Samples {
    pub fn new(gpu: &Gpu, size: UVec2, scene: &[Input]) -> Self {
        let format = match gpu.float_targets {
            true => Format::Rgba16Float,
            false => Format::Rgba8UnormSrgb,
        };
        let mean = Texture::target(gpu, "samples", size, format);
        let rectangles = Rectangles::new(gpu, size);
        let [stale, edges] = ["stale quads", "edge quads"].map(|label| {
            let texture = Texture::target(gpu, label, (size + 1) / 2, Format::Rgb10a2Unorm);
            let [table, mean, chosen] =
                [&rectangles.table, &mean, &texture].map(|texture| Input::Texture(texture));
            QuadMask {
                trace_inputs: gpu.bind(&[scene, &[table, chosen]].concat()),
                mask_inputs: gpu.bind(&[scene, &[table, mean, chosen]].concat()),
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
        let has_floats = frame.gpu.float_targets;
        let trace_quads = |pass: &mut Pass, mask: &QuadMask, instance: u32| {
            let pass = pass.select(&work.tracer.program(), &mask.trace_inputs);
            pass.raw.draw(parts.quads.clone(), instance..instance + 1);
        };
        let choose = |frame: &mut Frame, program: &Program, mask: &QuadMask, last: &QuadMask| {
            let mut pass = frame.pass("choose", &mask.texture, Load::ZERO);
            pass.draw(program, &last.mask_inputs, parts.glassware.clone(), 1);
            pass.expect(&FIND_STALE, &last.mask_inputs);
        };
        if work.keeps_pixels {
            choose(frame, &FIND_STALE, &self.stale, &self.edges);
            let mut pass = frame.pass("trace", &self.mean, Load::Keep);
            trace_quads(replacing(&mut pass), &self.stale, STALE);
        } else {
            let untraced = Load::Clear(wgpu::Color::BLACK);
            let mut pass = frame.pass("trace", &self.mean, untraced);
            self.trace(replacing(&mut pass), parts, work.tracer, CENTRES);
            for tracer in Tracer::ALL {
                pass.expect(&tracer.program(), &self.edges.trace_inputs);
            }
            if !has_floats {
                pass.expect(&Tracer::subtracting(), &self.edges.trace_inputs);
            }
        }
        choose(frame, &FIND_EDGES, &self.edges, &self.stale);
        let mut pass = frame.pass("trace edges", &self.mean, Load::Keep);
        trace_quads(keeping(&mut pass, 1.0 / 3.0), &self.edges, EDGE_BEFORE);
        trace_quads(keeping(&mut pass, 1.0), &self.edges, EDGE_AFTER);
    }

    fn refine(&self, frame: &mut Frame, parts: &Parts, tracer: Tracer) {
        let (Refinement { share, branch, .. }, has_floats) =
            (Refinement::of(frame.refinement), frame.gpu.float_targets);
        let mut pass = frame.pass("refine", &self.mean, Load::Keep);
        if branch.is_none() {
            return self.trace(keeping(&mut pass, 1.0 - share), parts, tracer, REFINEMENT);
        }
        // Only floats can be given a negative change, so without them it takes a second draw.
        let draws = [
            (tracer.program(), BRANCH),
            (Tracer::subtracting(), NEGATED_BRANCH),
        ];
        for (program, instance) in &draws[..if has_floats { 1 } else { 2 }] {
            let pass = keeping(&mut pass, 1.0).select(program, &self.edges.trace_inputs);
            pass.raw
                .draw(parts.glassware.clone(), *instance..instance + 1);
        }
    }

    fn trace(&self, pass: &mut Pass, parts: &Parts, tracer: Tracer, instance: u32) {
        for (tracer, vertices) in [(tracer, &parts.glassware), (Tracer::Faint, &parts.faint)] {
            if !vertices.is_empty() {
                let pass = pass.select(&tracer.program(), &self.edges.trace_inputs);
                pass.raw.draw(vertices.clone(), instance..instance + 1);
            }
        }
    }

    fn show(&self, frame: &mut Frame, parts: Parts, sprites: u32) {
        let (target, scene) = (frame.target, &self.edges.trace_inputs);
        let mut pass = frame.pass("room", target, Load::ZERO);
        pass.draw(&SHOW, &self.stale.mask_inputs, parts.traced, 1);
        pass.draw(&BARE_ROOM, scene, parts.bare, 1);
        pass.draw(&ABOVE_TABLE, scene, parts.above_table, 1);
        pass.expect(&DROPS, scene);
        if sprites > 0 {
            pass.draw(&DROPS, scene, 0..3 * sprites, 1);
        }
    }
}

/// The next draws replace the mean's colours and tags.
fn replacing<'a, 'b>(pass: &'a mut Pass<'b>) -> &'a mut Pass<'b> {
    pass.raw.set_blend_constant(wgpu::Color::TRANSPARENT);
    pass
}

/// The next draws keep the mean's tags, and this share of its colours.
fn keeping<'a, 'b>(pass: &'a mut Pass<'b>, share: f32) -> &'a mut Pass<'b> {
    let [r, g, b] = [share.into(); 3];
    pass.raw.set_blend_constant(wgpu::Color { r, g, b, a: 1.0 });
    pass
}
