//! What every scene shares: options, undo, the clock and adaptive quality.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../common/mod.rs"]
mod common;
mod history;
mod options;
mod pace;
mod quality;
mod quantities;
mod targets;
mod toy;
