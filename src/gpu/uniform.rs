//! Uniform blocks, with their layout on record so that a test can compare it with the shader's.

use super::{Gpu, Input};
use std::marker::PhantomData;

/// The name of a struct, and the name and offset of each field. See [`crate::uniforms`].
pub trait Fields: bytemuck::Pod {
    const NAME: &'static str;
    const OFFSETS: &'static [(&'static str, usize)];
}

/// Declares the Rust side of a WGSL struct of the same name.
#[macro_export]
macro_rules! uniforms {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $crate::gpu::Fields for $name {
            const NAME: &'static str = stringify!($name);
            const OFFSETS: &'static [(&'static str, usize)] =
                &[$((stringify!($field), std::mem::offset_of!($name, $field)),)*];
        }
    };
}

/// A buffer that holds one `T`. Every pass of a frame sees the last value written in that frame.
pub struct Uniform<T> {
    buffer: wgpu::Buffer,
    contents: PhantomData<T>,
}

impl<T: bytemuck::Pod> Uniform<T> {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            buffer: gpu.buffer(wgpu::BufferUsages::UNIFORM, &[T::zeroed()]),
            contents: PhantomData,
        }
    }

    pub fn write(&self, gpu: &Gpu, value: &T) {
        gpu.queue
            .write_buffer(&self.buffer, 0, bytemuck::bytes_of(value));
    }

    pub fn input(&self) -> Input<'_> {
        Input::Uniform(&self.buffer)
    }
}
