//! The bench without a picture: its hand, its actions and its link.
#![cfg(not(target_arch = "wasm32"))]

mod actions;
#[path = "../common/mod.rs"]
mod common;
mod conservation;
mod graduations;
mod hand;
mod imports;
mod layouts;
mod link;
mod pours;
mod shelf;
mod support;
mod volumetric;
mod weighing;
