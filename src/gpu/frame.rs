//! One frame's commands, recorded pass by pass.

use super::program::Recipe;
use super::{Bindings, Format, Gpu, Lettering, MOST_TARGETS, Program, Target};
use glam::UVec2;
use std::ops::Range;

/// What a pass finds in its targets.
#[derive(Clone, Copy)]
pub enum Load {
    Keep,
    Clear(wgpu::Color),
}

impl Load {
    pub const ZERO: Self = Self::Clear(wgpu::Color::TRANSPARENT);
}

pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    /// Takes premultiplied, sRGB-encoded colour. A scene must fill all of it.
    pub target: &'a Target,
    /// 0 when anything has changed, then 1, 2, ... for the same picture again.
    pub refinement: u32,
    /// If not, a later refinement replaces it unseen, and the target may be left as it is.
    pub is_seen: bool,
    /// Requests that the page meets soon after this frame. The picture is then drawn afresh.
    pub lettering: Vec<Lettering>,
    pub encoder: wgpu::CommandEncoder,
}

impl<'a> Frame<'a> {
    pub fn new(gpu: &'a Gpu, target: &'a Target, refinement: u32) -> Self {
        Self {
            gpu,
            target,
            refinement,
            is_seen: true,
            lettering: Vec::new(),
            encoder: gpu.device.create_command_encoder(&Default::default()),
        }
    }

    pub fn pass(&mut self, label: &'static str, target: &Target, load: Load) -> Pass<'_> {
        self.pass_into(label, &[target], load)
    }

    /// A pass with several targets of one size.
    pub fn pass_into(&mut self, label: &'static str, targets: &[&Target], load: Load) -> Pass<'_> {
        let load = match load {
            Load::Keep => wgpu::LoadOp::Load,
            Load::Clear(color) => wgpu::LoadOp::Clear(color),
        };
        let attachments: Vec<_> = (targets.iter())
            .map(|target| {
                Some(wgpu::RenderPassColorAttachment {
                    view: &target.view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load,
                        store: wgpu::StoreOp::Store,
                    },
                })
            })
            .collect();
        let raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &attachments,
            timestamp_writes: self.gpu.timer.as_ref().map(|timer| timer.writes(label)),
            ..Default::default()
        });
        Pass {
            raw,
            gpu: self.gpu,
            formats: std::array::from_fn(|index| Some(targets.get(index)?.format)),
            target: targets[0].clone(),
        }
    }

    pub fn submit(self) -> Vec<Lettering> {
        self.gpu.queue.submit([self.encoder.finish()]);
        self.lettering
    }
}

pub struct Pass<'a> {
    /// For blend constants, and draws from a first instance.
    pub raw: wgpu::RenderPass<'a>,
    gpu: &'a Gpu,
    formats: [Option<Format>; MOST_TARGETS],
    /// The first.
    target: Target,
}

impl Pass<'_> {
    /// Makes `program` current, and compiles it if this is its first use.
    pub fn select(&mut self, program: &Program, inputs: &Bindings) -> &mut Self {
        let recipe = self.recipe(program, inputs);
        let pipeline = (self.gpu.programs.borrow_mut()).pipeline(&self.gpu.device, recipe);
        self.raw.set_pipeline(&pipeline);
        self.raw.set_bind_group(0, &inputs.group, &[]);
        self
    }

    /// Says that a later pass like this one may draw `program`, and should not stall to compile it.
    pub fn expect(&self, program: &Program, inputs: &Bindings) {
        (self.gpu.programs.borrow_mut()).expect(self.recipe(program, inputs));
    }

    pub fn draw(
        &mut self,
        program: &Program,
        inputs: &Bindings,
        vertices: Range<u32>,
        instances: u32,
    ) {
        self.select(program, inputs)
            .raw
            .draw(vertices, 0..instances);
    }

    /// Runs a program without a vertex stage over the whole target.
    pub fn fill(&mut self, program: &Program, inputs: &Bindings) {
        self.draw(program, inputs, 0..3, 1);
    }

    /// Limits the draws that follow to a rectangle of the target.
    pub fn within(&mut self, origin: UVec2, size: UVec2) -> &mut Self {
        let origin = self.target.stored_origin(origin, size);
        (self.raw).set_scissor_rect(origin.x, origin.y, size.x, size.y);
        self
    }

    /// Fits the draws that follow into a rectangle of the target.
    pub fn onto(&mut self, origin: UVec2, size: UVec2) -> &mut Self {
        let [origin, size] = [self.target.stored_origin(origin, size), size].map(|v| v.as_vec2());
        (self.raw).set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        self
    }

    fn recipe(&self, program: &Program, inputs: &Bindings) -> Recipe {
        Recipe {
            layout: inputs.layout.clone(),
            program: program.clone(),
            formats: self.formats,
            is_bottom_up: self.target.is_bottom_up,
        }
    }
}
