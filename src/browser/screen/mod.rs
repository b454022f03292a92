//! A canvas that is ready to be drawn on. Each back end has its own `Screen`, with the same members.

#[cfg(feature = "webgl")]
mod webgl;
#[cfg(not(feature = "webgl"))]
mod webgpu;

#[cfg(feature = "webgl")]
pub use webgl::Screen;
#[cfg(not(feature = "webgl"))]
pub use webgpu::Screen;
