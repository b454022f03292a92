//! A program's inputs. The layout follows from the inputs themselves.

use super::{Gpu, Target};

#[derive(Clone, Copy)]
pub enum Input<'a> {
    Uniform(&'a wgpu::Buffer),
    Texture(&'a Target),
    /// The device's trilinear, clamped sampler.
    Sampler,
    /// One that does not filter, and so can read 32-bit floats.
    NearestSampler,
}

/// Group 0 of a program, numbered in the order given. A shader need not declare them all.
#[derive(Clone)]
pub struct Bindings {
    pub(super) group: wgpu::BindGroup,
    pub(super) layout: wgpu::BindGroupLayout,
}

pub(super) type Layouts = Vec<(Vec<wgpu::BindGroupLayoutEntry>, wgpu::BindGroupLayout)>;

impl Gpu {
    pub fn bind(&self, inputs: &[Input]) -> Bindings {
        let numbered = || (0..).zip(inputs);
        let layout = self.layout(
            numbered()
                .map(|(binding, input)| wgpu::BindGroupLayoutEntry {
                    binding,
                    visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                    ty: input.kind(),
                    count: None,
                })
                .collect(),
        );
        let entries: Vec<_> = numbered()
            .map(|(binding, input)| wgpu::BindGroupEntry {
                binding,
                resource: match input {
                    Input::Uniform(buffer) => buffer.as_entire_binding(),
                    Input::Texture(texture) => wgpu::BindingResource::TextureView(&texture.view),
                    Input::Sampler => wgpu::BindingResource::Sampler(&self.sampler),
                    Input::NearestSampler => wgpu::BindingResource::Sampler(&self.nearest_sampler),
                },
            })
            .collect();
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        Bindings { group, layout }
    }

    fn layout(&self, entries: Vec<wgpu::BindGroupLayoutEntry>) -> wgpu::BindGroupLayout {
        let mut layouts = self.layouts.borrow_mut();
        if let Some((_, layout)) = layouts.iter().find(|(known, _)| *known == entries) {
            return layout.clone();
        }
        let layout = self
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            });
        layouts.push((entries, layout.clone()));
        layout
    }
}

impl Input<'_> {
    fn kind(&self) -> wgpu::BindingType {
        match self {
            Self::Uniform(_) => wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            Self::Texture(texture) => wgpu::BindingType::Texture {
                sample_type: texture
                    .format
                    .sample_type(None, None)
                    .expect("inputs are colour textures"),
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
            Self::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Self::NearestSampler => {
                wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering)
            }
        }
    }
}
