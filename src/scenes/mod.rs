//! The scenes. Adding one takes a folder here, a folder in `shaders`, and its name below.

pub mod action;
mod control;
mod document;
mod editor;
mod history;
mod input;
mod scene;
mod scrub;

pub use control::{Chip, Control, ShelfRow};
pub use document::{Document, Editable, Effect};
pub use editor::{AnyEditor, CommonAction, CommonReadings, Editor};
pub use history::Gesture;
pub use input::{Input, Phase, Pointer};
pub use scene::{Entry, Export, Gestures, RendererSlot, Scene, Setting};
pub use scrub::Scrub;

#[cfg(feature = "bench")]
pub mod bench;
pub mod cream;
pub mod metaballs;
pub mod xylophone;

/// The first is the one that opens when a link names none.
pub const SCENES: &[&Entry] = &[
    #[cfg(feature = "bench")]
    &bench::ENTRY,
    #[cfg(feature = "effects")]
    &metaballs::ENTRY,
    #[cfg(feature = "effects")]
    &xylophone::ENTRY,
    #[cfg(feature = "effects")]
    &cream::ENTRY,
];
