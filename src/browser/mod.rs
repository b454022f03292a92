//! The wasm-bindgen surface, which the modules in `web/` drive.
//!
//! A refusal is thrown as a string. Anything else that is thrown means that the instance is broken.

mod audio;
#[cfg(feature = "bench")]
mod classroom;
mod describe;
mod device;
mod lettering;
mod screen;
mod sheet;
mod values;
mod view;

pub use describe::catalog;
pub use device::Device;
pub use screen::Screen;
pub use sheet::Sheet;
pub use view::View;

/// Runs once in each instance, before anything else.
pub fn start() {
    console_error_panic_hook::set_once();
}
