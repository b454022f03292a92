//! Takes text that the page has set on canvases up into a texture.

use super::values::{array, object};
use crate::gpu::{Gpu, Lettering, Mark};
use js_sys::{Array, Function};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlCanvasElement;

/// `paint` takes a description of the lettering, and returns one canvas for each mipmap level.
pub fn upload(gpu: &Gpu, lettering: &Lettering, paint: &Function) -> Result<(), JsValue> {
    let request = object(&[
        ("size", array(lettering.size.to_array())),
        ("extent", array(lettering.extent.to_array())),
        ("levels", lettering.texture.mip_level_count().into()),
        ("marks", array(lettering.marks.iter().map(mark))),
    ]);
    let levels: Array = paint.call1(&JsValue::NULL, &request)?.unchecked_into();
    for (mip_level, canvas) in (0u32..).zip(levels.iter()) {
        let canvas: HtmlCanvasElement = canvas.unchecked_into();
        let size = wgpu::Extent3d {
            width: canvas.width(),
            height: canvas.height(),
            depth_or_array_layers: 1,
        };
        let [x, y] = (lettering.origin >> mip_level).to_array();
        gpu.queue.copy_external_image_to_texture(
            &wgpu::CopyExternalImageSourceInfo {
                source: wgpu::ExternalImageSource::HTMLCanvasElement(canvas),
                origin: wgpu::Origin2d::ZERO,
                flip_y: false,
            },
            wgpu::CopyExternalImageDestInfo {
                texture: &lettering.texture,
                mip_level,
                origin: wgpu::Origin3d { x, y, z: 0 },
                aspect: wgpu::TextureAspect::All,
                color_space: wgpu::PredefinedColorSpace::Srgb,
                premultiplied_alpha: true,
            },
            size,
        );
    }
    Ok(())
}

fn mark(mark: &Mark) -> JsValue {
    match mark {
        Mark::Bar { corner, size } => {
            object(&[("bar", array([corner.x, corner.y, size.x, size.y]))])
        }
        Mark::Text {
            text,
            baseline,
            size,
            max_width,
            bold,
        } => object(&[
            ("text", text.into()),
            ("baseline", array(baseline.to_array())),
            ("size", (*size).into()),
            ("maxWidth", (*max_width).into()),
            ("bold", (*bold).into()),
        ]),
        Mark::Headline {
            text,
            size,
            max_width,
        } => object(&[
            ("headline", text.into()),
            ("size", (*size).into()),
            ("maxWidth", (*max_width).into()),
        ]),
        Mark::Picture => object(&[("picture", true.into())]),
    }
}
