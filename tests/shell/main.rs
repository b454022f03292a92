//! What every scene shares: options, undo, the clock and adaptive quality.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;
mod exports;
mod history;
mod options;
mod pace;
mod quality;
mod quantities;
mod scrubbing;
mod targets;
mod toy;
