//! Programs as plain constants. Each is compiled once for the whole page, when it is first drawn
//! or just after the frame that expects it.

use super::{Format, Gpu, MOST_TARGETS};

/// Linked WGSL. See [`crate::shader`].
#[derive(Clone, Copy)]
pub struct Shader {
    pub name: &'static str,
    pub source: &'static str,
    /// Each entry point's name, with that of each `override` that it uses.
    pub overrides: &'static [(&'static str, &'static str)],
}

impl Shader {
    /// Those of `constants` that `entry` uses. Given any other, Safari 26 silently draws nothing.
    fn used_by<'a>(&self, entry: &str, constants: &[(&'a str, f64)]) -> Vec<(&'a str, f64)> {
        let is_used = |(name, _): &(&str, f64)| self.overrides.contains(&(entry, name));
        constants.iter().copied().filter(is_used).collect()
    }
}

impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// The shader at `shaders/<name>.wgsl`, with its imports.
#[macro_export]
macro_rules! shader {
    ($name:literal) => {{
        use $crate::gpu::Shader;
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"))
    }};
}

const SCREEN: Shader = shader!("common/screen");

const SUM: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Add,
};

/// Adds to what the target holds.
pub const ADD: Option<wgpu::BlendState> = Some(wgpu::BlendState {
    color: SUM,
    alpha: SUM,
});

#[derive(Clone, PartialEq)]
pub struct Program {
    pub shader: Shader,
    /// It makes triangles from `vertex_index`. Without one, a triangle covers the target
    /// and hands `@location(0) uv` to the fragment stage.
    pub vertex: Option<&'static str>,
    pub fragment: &'static str,
    /// Values for the shader's `override`s. Each set is a pipeline of its own.
    pub constants: &'static [(&'static str, f64)],
    pub blend: Option<wgpu::BlendState>,
}

impl Program {
    /// Runs `fragment` on every pixel of the target. Other programs start from this one.
    pub const fn new(shader: Shader, fragment: &'static str) -> Self {
        Self {
            shader,
            vertex: None,
            fragment,
            constants: &[],
            blend: None,
        }
    }
}

/// All that a pipeline depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub layout: wgpu::BindGroupLayout,
    pub program: Program,
    pub formats: [Option<Format>; MOST_TARGETS],
    pub is_bottom_up: bool,
}

#[derive(Default)]
pub(super) struct Compiled {
    modules: Vec<(Shader, wgpu::ShaderModule)>,
    pipelines: Vec<(Recipe, wgpu::RenderPipeline)>,
    expected: Vec<Recipe>,
}

impl Gpu {
    /// Builds the pipelines that passes have [expected](super::Pass::expect), while the GPU draws.
    pub fn build_expected(&self) {
        let mut compiled = self.programs.borrow_mut();
        while let Some(recipe) = compiled.expected.pop() {
            compiled.pipeline(&self.device, recipe);
        }
    }
}

impl Compiled {
    pub fn pipeline(&mut self, device: &wgpu::Device, recipe: Recipe) -> wgpu::RenderPipeline {
        self.find(&recipe).cloned().unwrap_or_else(|| {
            let pipeline = self.build(device, &recipe);
            self.pipelines.push((recipe, pipeline.clone()));
            pipeline
        })
    }

    pub fn expect(&mut self, recipe: Recipe) {
        if self.find(&recipe).is_none() && !self.expected.contains(&recipe) {
            self.expected.push(recipe);
        }
    }

    fn find(&self, recipe: &Recipe) -> Option<&wgpu::RenderPipeline> {
        let (_, pipeline) = self.pipelines.iter().find(|(known, _)| known == recipe)?;
        Some(pipeline)
    }

    fn module(&mut self, device: &wgpu::Device, shader: Shader) -> wgpu::ShaderModule {
        if let Some((_, module)) = self.modules.iter().find(|(known, _)| *known == shader) {
            return module.clone();
        }
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(shader.name),
            source: wgpu::ShaderSource::Wgsl(shader.source.into()),
        });
        self.modules.push((shader, module.clone()));
        module
    }

    fn build(&mut self, device: &wgpu::Device, recipe: &Recipe) -> wgpu::RenderPipeline {
        let Recipe {
            layout,
            program,
            formats,
            is_bottom_up,
        } = recipe;
        let (vertex_shader, vertex) =
            (program.vertex).map_or((SCREEN, "cover"), |entry| (program.shader, entry));
        let [vertex_module, module] =
            [vertex_shader, program.shader].map(|shader| self.module(device, shader));
        // See `shaders/common/quad.wgsl`.
        let turn = is_bottom_up.then_some(("BOTTOM_UP", 1.0));
        let given = [program.constants, turn.as_slice()].concat();
        let vertex_constants = vertex_shader.used_by(vertex, &given);
        let constants = program.shader.used_by(program.fragment, &given);
        debug_assert!(
            (program.constants.iter())
                .all(|set| constants.contains(set) || vertex_constants.contains(set)),
            "{} uses only {constants:?} of {given:?}",
            program.fragment
        );
        let options = |constants| wgpu::PipelineCompilationOptions {
            constants,
            ..Default::default()
        };
        let targets: Vec<_> = (formats.iter().flatten())
            .map(|&format| {
                Some(wgpu::ColorTargetState {
                    blend: program.blend,
                    ..format.into()
                })
            })
            .collect();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(program.fragment),
            layout: Some(
                &device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    bind_group_layouts: &[Some(layout)],
                    ..Default::default()
                }),
            ),
            vertex: wgpu::VertexState {
                module: &vertex_module,
                entry_point: Some(vertex),
                compilation_options: options(&vertex_constants),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(program.fragment),
                compilation_options: options(&constants),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
