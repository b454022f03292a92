//! The textures of what lies behind the blobs, which the page fills.

use crate::gpu::{Format, Frame, Gpu, Lettering, Mark, Texture};
use glam::{UVec2, Vec2, Vec4};

/// The headline's texture is this many times as wide as it is high.
const HEADLINE_ASPECT: f32 = 3.0;
/// In widths of that: the size of its type, and its longest line.
const TYPE_SIZE: f32 = 0.21;
const MEASURE: f32 = 0.88;
/// Its width is at most this many heights of the frame, so that a banner holds it too.
const WIDEST: f32 = 2.4;
const HEADLINE_TEXELS: [u32; 2] = [768, 3072];

#[derive(Clone, Default, PartialEq)]
pub struct Backdrop {
    pub text: String,
    /// Its size, and a number that no other picture has had.
    pub picture: Option<(UVec2, u32)>,
}

impl Backdrop {
    pub fn is_bare(&self) -> bool {
        self.text.is_empty() && self.picture.is_none()
    }
}

pub struct Layers {
    shown: Backdrop,
    pub picture: Texture,
    pub headline: Texture,
}

impl Layers {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            shown: Backdrop::default(),
            picture: layer(gpu, UVec2::ONE, Format::Rgba8Unorm),
            headline: layer(gpu, UVec2::ONE, Format::R8Unorm),
        }
    }

    /// Asks the page for whatever has changed. Returns whether a texture was replaced.
    pub fn update(&mut self, frame: &mut Frame, wanted: &Backdrop) -> bool {
        let [least, most] = HEADLINE_TEXELS;
        let needed = (headline_width(frame.target.size.as_vec2()) as u32).div_ceil(least);
        let width = (least * needed.next_power_of_two())
            .min(most)
            .min(frame.gpu.max_side());
        // It never shrinks, or a snapshot and the canvas would take turns to replace it.
        let is_coarse = !wanted.text.is_empty() && self.headline.size.x < width;
        let mut replace = |texture: &mut Texture, content: Option<(UVec2, Mark)>| {
            let size = content.as_ref().map_or(UVec2::ONE, |content| content.0);
            *texture = layer(frame.gpu, size, texture.format);
            frame.lettering.extend(content.map(|(_, mark)| Lettering {
                texture: texture.raw.clone(),
                origin: UVec2::ZERO,
                size,
                extent: size.as_vec2() / size.x as f32,
                marks: vec![mark],
            }));
        };
        if is_coarse || wanted.text != self.shown.text {
            let mark = Mark::Headline {
                text: wanted.text.clone(),
                size: TYPE_SIZE,
                max_width: MEASURE,
            };
            let size = UVec2::new(width, width / HEADLINE_ASPECT as u32);
            replace(
                &mut self.headline,
                (!wanted.text.is_empty()).then_some((size, mark)),
            );
        }
        if wanted.picture != self.shown.picture {
            let content = wanted.picture.map(|(size, _)| (size, Mark::Picture));
            replace(&mut self.picture, content);
        }
        is_coarse | (std::mem::replace(&mut self.shown, wanted.clone()) != *wanted)
    }

    /// The picture covers the frame, and the headline spans it. See `shaders/metaballs/backdrop.wgsl`.
    pub fn fits(&self, frame: Vec2) -> [Vec4; 2] {
        let [picture, headline] = [&self.picture, &self.headline].map(|layer| layer.size.as_vec2());
        let fit = |size: Vec2, texels: f32| (texels / size).extend(texels).extend(0.0);
        [
            fit(picture, (picture / frame).min_element()),
            fit(headline, headline.x / headline_width(frame)),
        ]
    }
}

/// Of the rectangle that it takes in the middle of a frame.
pub fn headline_size(frame: UVec2) -> UVec2 {
    let size = headline_width(frame.as_vec2()) * Vec2::new(1.0, 1.0 / HEADLINE_ASPECT);
    size.ceil().as_uvec2().min(frame)
}

fn headline_width(frame: Vec2) -> f32 {
    frame.x.min(WIDEST * frame.y)
}

/// Its smallest level still has a border of texels that a headline leaves bare.
fn layer(gpu: &Gpu, size: UVec2, format: Format) -> Texture {
    let levels = 1 + (size.min_element() / 16).max(1).ilog2();
    Texture::lettered(gpu, "backdrop", size, format, levels)
}
