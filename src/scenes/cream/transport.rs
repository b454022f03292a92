//! The cream's thickness on the GPU, and the passes that change it.

use super::drag::{PATCH, PATCHES};
use super::plate::{Area, QUANTA, SIDE};
use super::score::Dollop;
use super::stirring::{MOST_PUSHES, Motion, Push, SETTLING_STEPS};
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Shader, Texture, Uniform};
use crate::{shader, uniforms};
use bytemuck::Zeroable;
use glam::{IVec2, UVec2, Vec2};
use std::cell::Cell;

pub const SHADER: Shader = shader!("cream/transport");

const fn program(vertex: &'static str, fragment: &'static str) -> Program {
    Program {
        vertex: Some(vertex),
        ..Program::new(SHADER, fragment)
    }
}
const DRAG: Program = program("over_plate", "drag");
const PLOUGH: Program = program("under_finger", "plough");
const LEVEL: Program = program("over_plate", "level");
const LAY: Program = Program::new(shader!("cream/lay"), "lay");

uniforms! {
    /// See `shaders/cream/moves.wgsl`.
    Moves {
        pushes: [Push; MOST_PUSHES],
        dollop: Dollop,
        diamonds: [[Vec2; 2]; 2],
        table_origin: IVec2,
        stiffness: f32,
        stiffening: i32,
    }
}

/// What has happened since the plate was last lit.
#[derive(Default)]
pub struct Unlit {
    pub changed: Area,
    /// Where it changed enough to move the shadows round about.
    pub reshaped: Area,
}

pub struct Transport {
    /// Every change is two passes, out to the spare and back, so only its own area is touched.
    pub cells: Texture,
    spare: Texture,
    table: Texture,
    moves: Uniform<Moves>,
    pub from_cells: Bindings,
    from_spare: Bindings,
    /// There is no cream outside this.
    pub painted: Area,
    pub unlit: Unlit,
    /// What has changed since the cream was last at rest.
    stirred: Area,
    has_drawn: Cell<bool>,
}

impl Transport {
    pub fn new(gpu: &Gpu) -> Self {
        let [cells, spare] = ["cream", "spare cream"]
            .map(|label| Texture::target(gpu, label, UVec2::splat(SIDE), Format::Rgba32Sint));
        let table_size = UVec2::new(2, PATCH) * (PATCHES + 2);
        let table = Texture::table(gpu, "drag", table_size, Format::Rgba32Sint);
        let moves = Uniform::new(gpu);
        let [from_cells, from_spare] = [&cells, &spare].map(|source| {
            gpu.bind(&[
                moves.input(),
                Input::Texture(source),
                Input::Texture(&table),
            ])
        });
        Self {
            cells,
            spare,
            table,
            moves,
            from_cells,
            from_spare,
            painted: Area::NONE,
            unlit: Unlit::default(),
            stirred: Area::NONE,
            has_drawn: Cell::new(false),
        }
    }

    pub fn lay(&mut self, frame: &mut Frame, dollop: &Dollop) {
        self.moves.write(
            frame.gpu,
            &Moves {
                dollop: *dollop,
                ..Moves::zeroed()
            },
        );
        self.there_and_back(frame, &LAY, dollop.area(), 0);
        self.note(dollop.area(), dollop.area());
    }

    pub fn step(&mut self, frame: &mut Frame, motion: &Motion, stiffness: f32) {
        let mut moves = Moves {
            stiffness,
            stiffening: (QUANTA as i32 / (2 * SETTLING_STEPS) as i32) + 1,
            ..Moves::zeroed()
        };
        moves.pushes[..motion.pushes.len()].copy_from_slice(&motion.pushes);
        let mut changed = motion.soft;
        if let Some(drag) = &motion.drag {
            let (size, texels) = drag.table();
            self.table.write(frame.gpu, UVec2::ZERO, size, &texels);
            moves.table_origin = drag.table_origin();
            let area = drag.area();
            moves.diamonds[0] = area.diamond;
            for _ in 0..drag.repeats {
                self.there_and_back(frame, &DRAG, area, 0);
            }
            changed = changed.union(area);
        }
        for (index, push) in (0..).zip(&motion.pushes) {
            self.there_and_back(frame, &PLOUGH, push.area(), index);
            changed = changed.union(push.area());
        }
        moves.diamonds[1] = motion.soft.diamond;
        self.there_and_back(frame, &LEVEL, motion.soft, 1);
        self.moves.write(frame.gpu, &moves);
        // Away from the fingers, cream moves too little to shift the shadows beyond it in a step.
        // Those are put right when it comes to rest.
        self.stirred = self.stirred.union(changed);
        let reshaped = match changed.is_empty() {
            true => std::mem::take(&mut self.stirred),
            false => motion.pushed,
        };
        self.note(changed, reshaped);
    }

    fn note(&mut self, changed: Area, reshaped: Area) {
        self.painted = self.painted.union(changed);
        self.unlit.changed = self.unlit.changed.union(changed);
        self.unlit.reshaped = self.unlit.reshaped.union(reshaped);
    }

    /// Runs `program` twice over `area`. The vertices tell it which push or diamond and which pass it is.
    fn there_and_back(&self, frame: &mut Frame, program: &Program, area: Area, part: u32) {
        if area.is_empty() {
            return;
        }
        // The second pass reads one cell beyond the area.
        let passes = [
            (&self.spare, &self.from_cells, area.grown(1)),
            (&self.cells, &self.from_spare, area),
        ];
        for ((target, inputs, area), number) in passes.into_iter().zip(2 * part..) {
            let vertices = match program.vertex {
                Some(_) => 6 * number..6 * number + 6,
                None => 0..3,
            };
            let mut pass = frame.pass(program.fragment, target, Load::Keep);
            (pass.within(area.start, area.size())).draw(program, inputs, vertices, 1);
            if !self.has_drawn.replace(true) {
                for stroke in [&DRAG, &PLOUGH, &LEVEL] {
                    pass.expect(stroke, inputs);
                }
            }
        }
    }
}
