//! Events from the visitor and the page.

use glam::{UVec2, Vec2};

#[derive(Clone, Debug)]
pub enum Input {
    Pointer(Pointer),
    /// Scrolling in CSS pixels; positive is right and down.
    Wheel(Vec2),
    /// A key went down, or repeated. `key` and `code` are the DOM's: "a" and "KeyA", "ArrowUp".
    Key {
        key: String,
        code: String,
        shift: bool,
        repeat: bool,
    },
    /// Any key came up.
    KeyUp,
    /// The canvas gained the keyboard's focus, or lost it.
    Focus(bool),
    /// How far the page is scrolled, in heights of its window.
    Scrolled(f64),
    /// The page has a picture of this size to put behind the scene, or none.
    Picture(Option<UVec2>),
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub id: i32,
    pub phase: Phase,
    /// CSS pixels from the canvas's top left corner.
    pub position: Vec2,
    /// 0 when hovering, 0.5 for a mouse button or a finger, up to 1 for a pen.
    pub pressure: f32,
    pub touch: bool,
    /// When it happened. Only differences mean anything.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The pointer left, or the browser took it over.
    Cancel,
}
