//! Sound out. `web/audio-worklet.js` runs a second instance of this module on the audio thread
//! and calls the `synth_` exports with no glue, so they take and return only numbers.

use crate::sound::{BLOCK, Block, Note, Synth, Timbre};
use js_sys::{Float32Array, Function};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
    static SYNTH: RefCell<Option<Box<(Synth, Block)>>> = const { RefCell::new(None) };
}

/// Hands notes to the page. With sound off they are dropped, never kept for later.
pub fn play(notes: Vec<Note>) {
    LISTENER.with_borrow(|listener| {
        let Some(listener) = listener else { return };
        for note in notes {
            let timbre = f32::from(note.timbre as u8);
            let numbers = [note.hz, note.strength, note.pan, timbre, note.delay];
            // A listener that throws costs a note, and must not stop the picture.
            _ = listener.call1(&JsValue::NULL, &Float32Array::from(&numbers[..]));
        }
    });
}

/// Sets the function that gets each note, as the arguments of [`synth_strike`].
#[wasm_bindgen(js_name = listenToNotes)]
pub fn listen_to_notes(listener: Function) {
    LISTENER.set(Some(listener));
}

/// The compiled module, for the audio thread.
#[wasm_bindgen(js_name = compiledModule)]
pub fn compiled_module() -> JsValue {
    wasm_bindgen::module()
}

#[wasm_bindgen]
pub fn synth_open(sample_rate: f32) {
    let silence = [glam::Vec2::ZERO; BLOCK];
    SYNTH.set(Some(Box::new((Synth::new(sample_rate), silence))));
}

#[wasm_bindgen]
pub fn synth_strike(hz: f32, strength: f32, pan: f32, timbre: usize, delay: f32) {
    SYNTH.with_borrow_mut(|open| {
        if let (Some(open), Some(&timbre)) = (open, Timbre::ALL.get(timbre)) {
            open.0.strike(Note {
                hz,
                strength,
                pan,
                timbre,
                delay,
            });
        }
    });
}

/// Renders a block, left and right in turn, and returns its address.
#[wasm_bindgen]
pub fn synth_render() -> usize {
    SYNTH.with_borrow_mut(|open| {
        open.as_mut().map_or(0, |open| {
            open.1 = open.0.render();
            open.1.as_ptr().addr()
        })
    })
}
