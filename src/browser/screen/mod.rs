//! A canvas that is ready to be drawn on. Each back end has its own `Screen`, with the same members.

cfg_select! {
    feature = "webgl" => {
        mod webgl;
        pub use webgl::Screen;
    }
    _ => {
        mod webgpu;
        pub use webgpu::Screen;
    }
}
