//! What is written on the glass: paper labels on the tubes, and graduations on the rest.

use crate::chemistry::Label;
use crate::gpu::{Frame, Gpu, Lettering, Mark, Texture};
use crate::liquid::MM;
use crate::scenes::bench::glassware::{Glass, Shape, VESSELS, glassware};
use glam::{UVec2, Vec2, Vec3, Vec4};

pub const ATLAS: UVec2 = UVec2::new(1792, 1920);
const LEVELS: u32 = 7;
/// Half the angle that each kind wraps round its vessel.
pub const PAPER_ANGLE: f32 = 1.7;
pub const GRADUATION_ANGLE: f32 = 1.0;
pub const PAPER_RADIUS: f32 = 8.2;

/// A patch of a vessel's outside, and its rectangle of the ink texture.
pub struct Decal {
    /// In millimetres: the lowest and highest edge, and the glass's radius there.
    pub heights: Vec2,
    pub radius: f32,
    /// The angle of its middle, from +z towards +x.
    pub facing: f32,
    pub ink: Vec3,
    origin: UVec2,
    size: UVec2,
}

impl Decal {
    pub fn of(vessel: usize) -> Self {
        let glass = &glassware()[vessel];
        let tube = UVec2::new(vessel as u32 % 2, vessel as u32 / 2) * UVec2::new(768, 384);
        let (heights, facing, ink, origin, size) = match glass.shape {
            Shape::Tube => (
                [52.0, 66.0],
                glass.label_facing as f32,
                [0.0075, 0.0086, 0.0116],
                tube.into(),
                [768, 384],
            ),
            Shape::Cylinder => (
                [6.0, 81.0],
                0.35,
                [0.02, 0.04, 0.12],
                [1536, 0],
                [256, 1920],
            ),
            Shape::Beaker => ([4.0, 38.0], -0.1, [0.9; 3], [0, 1152], [768, 768]),
            Shape::Flask => ([6.0, 30.0], -0.3, [0.9; 3], [768, 1152], [768, 768]),
        };
        let heights = Vec2::from(heights);
        Self {
            heights,
            radius: (glass
                .outer
                .radius_at(f64::from(heights.element_sum()) / 2.0 * MM)
                / MM) as f32,
            facing,
            ink: ink.into(),
            origin: origin.into(),
            size: size.into(),
        }
    }

    /// Its corner and size in texture coordinates.
    pub fn rectangle(&self) -> Vec4 {
        let [corner, size] =
            [self.origin, self.size].map(|texels| texels.as_vec2() / ATLAS.as_vec2());
        Vec4::new(corner.x, corner.y, size.x, size.y)
    }

    /// Its true size, unrolled, so that writing is not stretched.
    fn extent(&self, half_angle: f32) -> Vec2 {
        Vec2::new(
            2.0 * half_angle * self.radius,
            self.heights.y - self.heights.x,
        )
    }

    fn label(&self, label: &Label) -> (Vec2, Vec<Mark>) {
        let extent = self.extent(PAPER_ANGLE) * Vec2::new(PAPER_RADIUS / self.radius, 1.0);
        let line = |text: &str, baseline: f32, size, bold| Mark::Text {
            text: text.to_owned(),
            baseline: Vec2::new(extent.x / 2.0, baseline),
            size,
            // Any wider, and its ends would be round the side of the tube.
            max_width: 15.0,
            bold,
        };
        let formula = line(&label.formula, 8.0, 3.1, true);
        (
            extent,
            vec![formula, line(&label.strength, 12.0, 2.5, false)],
        )
    }

    fn graduations(&self, glass: &Glass) -> (Vec2, Vec<Mark>) {
        // The angles at which marks start, short and long ones end, and numbers stand.
        let (angles, thickness, text_size) = match glass.shape {
            Shape::Cylinder => ([-0.2, 0.5, 1.1, -0.44], 0.35, 2.3),
            Shape::Flask => ([-0.55, -0.15, -0.15, -0.02], 0.45, 2.4),
            _ => ([-0.35, -0.15, 0.05, 0.17], 0.45, 2.4),
        };
        let [start, short, long, number] =
            angles.map(|angle| (angle - self.facing + GRADUATION_ANGLE) * self.radius);
        let text = |text: String, x: f32, y: f32, size: f32| Mark::Text {
            text,
            baseline: Vec2::new(x, y + 0.36 * size),
            size,
            max_width: 2.0 * size,
            bold: false,
        };
        let mut marks = Vec::new();
        let mut top = 0.0;
        for graduation in &glass.graduations {
            top = self.heights.y - (graduation.y / MM) as f32;
            let end = if graduation.major { long } else { short };
            marks.push(Mark::Bar {
                corner: Vec2::new(start, top - thickness / 2.0),
                size: Vec2::new(end - start, thickness),
            });
            if graduation.major {
                marks.push(text(graduation.ml.to_string(), number, top, text_size));
            }
        }
        marks.push(text(
            "mL".to_owned(),
            (start + long) / 2.0,
            top - 2.2,
            0.85 * text_size,
        ));
        (self.extent(GRADUATION_ANGLE), marks)
    }
}

/// The ink texture, and what the page has been asked to write in it.
pub struct Decals {
    pub ink: Texture,
    written: [Option<Option<Label>>; VESSELS],
}

impl Decals {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            ink: Texture::ink(gpu, "ink", ATLAS, LEVELS),
            written: Default::default(),
        }
    }

    pub fn label(&self, vessel: usize) -> Option<&Label> {
        self.written[vessel].as_ref()?.as_ref()
    }

    /// A new label waits until the pour is over, as it would on a real bench.
    pub fn update(
        &mut self,
        frame: &mut Frame,
        vessel: usize,
        label: Option<&Label>,
        is_pouring: bool,
    ) {
        let glass = &glassware()[vessel];
        let label = label.filter(|_| glass.shape == Shape::Tube);
        if (self.written[vessel].as_ref())
            .is_some_and(|written| is_pouring || written.as_ref() == label)
        {
            return;
        }
        self.written[vessel] = Some(label.cloned());
        let decal = Decal::of(vessel);
        let (extent, marks) = match label {
            Some(label) => decal.label(label),
            None if glass.graduations.is_empty() => return,
            None => decal.graduations(glass),
        };
        frame.lettering.push(Lettering {
            texture: self.ink.raw.clone(),
            origin: decal.origin,
            size: decal.size,
            extent,
            marks,
        });
    }
}
