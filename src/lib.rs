//! Liquid and glass in the browser. `docs/architecture.md` is the map.

#[cfg(all(target_arch = "wasm32", any(feature = "webgpu", feature = "webgl")))]
pub mod browser;
#[cfg(feature = "bench")]
pub mod chemistry;
pub mod gpu;
pub mod link;
#[cfg(feature = "bench")]
pub mod liquid;
pub mod options;
pub mod scenes;
pub mod sound;
pub mod stable_fluids;
pub mod stage;
pub mod written;
