//! The visitor's pointer, wheel and keys. Each call says whether the scene used the event.

use super::View;
use crate::browser::audio;
use crate::scenes::{Input, Phase, Pointer};
use glam::{UVec2, Vec2};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn now_ms() -> f64;
}

/// In seconds.
pub fn now() -> f64 {
    now_ms() / 1e3
}

#[wasm_bindgen]
impl View {
    /// `kind` is the type of the DOM's event.
    #[expect(
        clippy::too_many_arguments,
        reason = "an object would cost a call for each field"
    )]
    pub fn pointer(
        &mut self,
        kind: &str,
        id: i32,
        x: f32,
        y: f32,
        pressure: f32,
        touch: bool,
        seconds: f64,
    ) -> bool {
        let phase = match kind {
            "pointerdown" => Phase::Down,
            "pointermove" => Phase::Move,
            "pointerup" => Phase::Up,
            _ => Phase::Cancel,
        };
        let position = Vec2::new(x, y);
        position.is_finite()
            && self.input(&Input::Pointer(Pointer {
                id,
                phase,
                position,
                pressure,
                touch,
                seconds,
            }))
    }

    pub fn wheel(&mut self, x: f32, y: f32) -> bool {
        self.input(&Input::Wheel(Vec2::new(x, y)))
    }

    pub fn key(&mut self, key: String, code: String, shift: bool, repeat: bool) -> bool {
        self.input(&Input::Key {
            key,
            code,
            shift,
            repeat,
        })
    }

    pub fn key_up(&mut self) -> bool {
        self.input(&Input::KeyUp)
    }

    pub fn focus(&mut self, focused: bool) -> bool {
        self.input(&Input::Focus(focused))
    }

    /// How far the page is scrolled, in heights of its window.
    pub fn scrolled(&mut self, heights: f64) -> bool {
        self.input(&Input::Scrolled(heights))
    }

    /// The size of the picture that lettering can ask for. At 0 there is none.
    pub fn picture(&mut self, width: u32, height: u32) -> bool {
        let size = UVec2::new(width, height);
        self.input(&Input::Picture((size.min_element() > 0).then_some(size)))
    }

    fn input(&mut self, input: &Input) -> bool {
        self.stage.set_clock(now());
        let used = self.stage.input(input);
        audio::play(self.stage.take_notes());
        used
    }
}
