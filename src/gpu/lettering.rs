//! Text that a scene wants in a texture. Only the page has fonts, so it is asked to set it.

use glam::{UVec2, Vec2};

/// Text for the page to set, white on black, in a rectangle of every level of an ink texture.
pub struct Lettering {
    pub texture: wgpu::Texture,
    pub origin: UVec2,
    pub size: UVec2,
    /// The marks' coordinates run from zero at the rectangle's top left to this.
    pub extent: Vec2,
    pub marks: Vec<Mark>,
}

#[derive(Clone)]
pub enum Mark {
    Bar {
        corner: Vec2,
        size: Vec2,
    },
    /// One line centred on `baseline`, set smaller if it would be wider than `max_width`.
    Text {
        text: String,
        baseline: Vec2,
        size: f32,
        max_width: f32,
        bold: bool,
    },
    /// Like `Text`, in the font of the element, with its middle at the rectangle's.
    Headline {
        text: String,
        size: f32,
        max_width: f32,
    },
    /// The page's own picture, in colour over the whole rectangle.
    Picture,
}

impl Mark {
    pub fn moved(mut self, by: Vec2) -> Self {
        if let Self::Bar { corner: place, .. }
        | Self::Text {
            baseline: place, ..
        } = &mut self
        {
            *place += by;
        }
        self
    }
}
