//! The scenes. Adding one takes a folder here, a folder in `shaders`, and its name below.

mod control;
mod input;
mod scene;

pub use control::{Args, Chip, Control, unknown_action};
pub use input::{Input, Phase, Pointer};
pub use scene::{Entry, Gestures, RendererSlot, Scene, Setting};

#[cfg(feature = "bench")]
pub mod bench;
pub mod cream;
pub mod metaballs;
pub mod xylophone;

/// The first is the one that opens when a link names none.
pub const SCENES: &[&Entry] = &[
    #[cfg(feature = "bench")]
    &bench::ENTRY,
    &metaballs::ENTRY,
    &xylophone::ENTRY,
    &cream::ENTRY,
];
