//! The wasm-bindgen surface, in a browser. `scripts/test wasm` runs this on each back end.
#![cfg(target_arch = "wasm32")]

use js_sys::{Function, JSON, Promise, Reflect};
use meniscus::browser::{Device, Sheet, View, catalog};
use meniscus::scenes::SCENES;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::HtmlCanvasElement;

wasm_bindgen_test_configure!(run_in_browser);

/// Gives blank canvases of the sizes that are asked for. WebGPU copies none without a context.
const PAINT: &str = "return Array.from({ length: lettering.levels }, (_, level) => {
    const [width, height] = lettering.size.map((side) => Math.max(1, side >> level));
    return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d').canvas;
})";

fn evaluate(expression: &str) -> JsValue {
    let function = Function::new_no_args(&format!("return {expression}"));
    function.call0(&JsValue::NULL).unwrap()
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

fn view(query: &str) -> View {
    View::new(query).unwrap()
}

/// A device and a canvas for it. Its errors gather in `globalThis.errors`.
async fn device() -> (Device, HtmlCanvasElement) {
    let canvas: HtmlCanvasElement = evaluate("document.createElement('canvas')").unchecked_into();
    let on_error = evaluate("(errors = [], (message) => errors.push(message))").unchecked_into();
    let needed = cfg!(feature = "webgl").then(|| canvas.clone());
    let device = Device::open(needed, Function::new_no_args(""), on_error).await;
    (device.unwrap(), canvas)
}

async fn pixels(view: &mut View, device: &Device) -> Vec<u8> {
    let paint = Function::new_with_args("lettering", PAINT);
    (view.start_snapshot(device, &evaluate("{ width: 48, height: 32 }"))).unwrap();
    loop {
        view.letter(device, &paint).unwrap();
        if let Some(pixels) = view.snapshot_rows(device).unwrap() {
            return pixels;
        }
        let pause: Promise =
            evaluate("new Promise((done) => setTimeout(done, 5))").unchecked_into();
        JsFuture::from(pause).await.unwrap();
    }
}

#[wasm_bindgen_test]
async fn every_scene_compiles_and_draws_without_a_validation_error() {
    let (device, _) = device().await;
    for entry in SCENES {
        let mut pixels = pixels(&mut view(&format!("scene={}", entry.id)), &device).await;
        assert_eq!(pixels.len(), 48 * 32 * 4);
        pixels.sort_unstable();
        pixels.dedup();
        assert!(pixels.len() > 30, "{} is blank", entry.id);
        assert_eq!(evaluate("errors.join()"), "");
    }
}

#[wasm_bindgen_test]
async fn a_snapshot_is_not_premultiplied() {
    let (device, _) = device().await;
    let mut view = view("scene=metaballs&background=ff800080&zoom=0.25");
    let corner = &pixels(&mut view, &device).await[..4];
    for (got, asked) in corner.iter().zip([255, 128, 0, 128]) {
        assert!(got.abs_diff(asked) <= 2, "{corner:?}");
    }
}

#[wasm_bindgen_test]
async fn the_canvas_takes_the_views_size_times_the_pixel_ratio() {
    let (device, canvas) = device().await;
    let mut screen = device.screen(canvas.clone()).unwrap();
    let mut view = view("scene=metaballs");
    view.place(40.0, 30.0, 2.0, false, false);
    view.draw(&device, &mut screen).unwrap();
    assert_eq!((canvas.width(), canvas.height()), (80, 60));
}

#[wasm_bindgen_test]
async fn a_sheet_shows_every_frame_once_and_none_over_another() {
    let (device, canvas) = device().await;
    let (mut screen, mut sheet) = (device.screen(canvas.clone()).unwrap(), Sheet::new());
    // The tall ones are as high as a canvas may be, so they cannot all fit at once.
    let sizes = [
        [20, 50],
        [64, 9],
        [300, 200],
        [1, 99_999],
        [2, 99_999],
        [999, 1],
        [8, 8],
    ];
    let mut views = sizes.map(|_| view("scene=metaballs&scale=1"));
    for (view, [width, height]) in views.iter_mut().zip(sizes) {
        view.place(width as f32, height as f32, 1.0, false, false);
        view.draw_shared(&device, &mut sheet);
    }
    let (mut widths, mut counts) = (Vec::new(), Vec::new());
    while widths.len() < sizes.len() {
        let places = sheet.present(&device, &mut screen).unwrap();
        let (places, _) = places.as_chunks::<4>();
        for (index, &[x, y, width, height]) in places.iter().enumerate() {
            assert!(x + width <= canvas.width() && y + height <= canvas.height());
            for &[left, top, across, down] in &places[..index] {
                let is_beside = x >= left + across || left >= x + width;
                assert!(is_beside || y >= top + down || top >= y + height);
            }
            widths.push(width);
        }
        counts.push(places.len());
    }
    assert_eq!(widths, [20, 64, 300, 1, 1, 999, 8]);
    // The small ones go together, before the tall ones and after.
    assert_eq!([counts[0], counts[counts.len() - 1]], [3, 2]);
}

#[wasm_bindgen_test]
fn options_reach_scripts_as_plain_values() {
    let options = view("scene=metaballs&count=3&body=teal&paused").options();
    assert_eq!(field(&options, "count"), 3);
    assert_eq!(field(&options, "body"), "#008080");
    assert_eq!(field(&options, "paused"), true);
}

#[wasm_bindgen_test]
fn arguments_that_json_cannot_hold_are_refused_by_name() {
    let mut view = view("scene=metaballs");
    for args in [
        "{ seconds: NaN }",
        "{ seconds: -Infinity }",
        "{ seconds: () => 1 }",
        "((loop) => (loop.seconds = loop))({})",
        "undefined",
    ] {
        let refusal = view.act("seek", &evaluate(args)).unwrap_err();
        assert!(refusal.0.starts_with("seconds"), "{args}: {refusal}");
    }
}

#[wasm_bindgen_test]
fn the_catalogue_lists_every_option_of_every_scene() {
    let text = String::from(JSON::stringify(&catalog()).unwrap());
    let listed: serde_json::Value = serde_json::from_str(&text).unwrap();
    for (index, entry) in SCENES.iter().enumerate() {
        assert_eq!(listed[index]["id"], entry.id);
        for (row, spec) in entry.options.iter().enumerate() {
            assert_eq!(listed[index]["options"][row]["name"], spec.name);
        }
    }
}
