//! What is written on an object: graduations, a paper label or a display. Lengths are millimetres.

use super::tables::{GRADUATION_ANGLE, PAPER_ANGLE};
use crate::chemistry::Label;
use crate::gpu::Mark;
use crate::liquid::MM;
use crate::scenes::bench::glassware::{Glass, Role, Solid};
use crate::scenes::bench::picture::VesselPicture;
use glam::Vec2;

/// A label's measures are those for a tube of this radius, and grow with it.
const LABEL_RADIUS: f32 = 8.0;

/// A patch of an object's outside, and what is on it.
#[derive(Clone, PartialEq)]
pub struct Print {
    /// The lowest and highest edge, and the object's radius between them.
    pub heights: Vec2,
    pub radius: f32,
    /// The angle of its middle, from +z towards +x.
    pub facing: f32,
    pub content: Content,
}

#[derive(Clone, PartialEq)]
pub enum Content {
    Scale(&'static Glass),
    Label(Option<Label>),
    Display(Label),
}

impl Print {
    pub fn on_vessel(vessel: &VesselPicture) -> Self {
        let glass = vessel.glass;
        let (rim, radius_at) = ((glass.outer.rim().y / MM) as f32, |y: f32| {
            (glass.outer.radius_at(f64::from(y) * MM) / MM) as f32
        });
        let (heights, facing, content) = match (&glass.kind.scale, glass.graduations()) {
            (Some(scale), marks @ [first, ..]) => {
                let ends = Vec2::new(first.y as f32, marks[marks.len() - 1].y as f32) / MM as f32;
                let margins = glass.size.text_mm()
                    * Vec2::new(-1.0 + 2.0 * scale.rise.min(0.0), 1.8 + scale.rise);
                (ends + margins, scale.facing, Content::Scale(glass))
            }
            _ => {
                let size = radius_at(rim / 2.0) / LABEL_RADIUS;
                let heights = match glass.kind.role {
                    Role::Bottle => Vec2::new(5.0, 19.0) * size,
                    _ => rim.round() - Vec2::new(39.0, 25.0) * size,
                };
                (
                    heights,
                    vessel.label_facing as f32,
                    Content::Label(vessel.label.clone()),
                )
            }
        };
        Self {
            heights,
            radius: radius_at(heights.element_sum() / 2.0),
            facing,
            content,
        }
    }

    /// Round the straight part of an instrument's second tier.
    pub fn on_instrument(solid: Solid, display: &Label) -> Self {
        let tiers = solid.tiers();
        Self {
            heights: Vec2::new(
                tiers[0].top as f32 + 1.5,
                (tiers[1].top - tiers[1].edge) as f32 - 0.5,
            ),
            radius: tiers[1].radius as f32,
            facing: 0.0,
            content: Content::Display(display.clone()),
        }
    }

    /// Its true size, unrolled, so that writing is not stretched.
    pub fn extent(&self) -> Vec2 {
        let half_angle = match self.content {
            Content::Scale(_) => GRADUATION_ANGLE,
            Content::Label(_) | Content::Display(_) => PAPER_ANGLE,
        };
        Vec2::new(
            2.0 * half_angle * self.radius,
            self.heights.y - self.heights.x,
        )
    }

    /// Paper stands a little off its glass.
    pub fn paper_radius(&self) -> f32 {
        self.radius + 0.2
    }

    /// With the extent that their coordinates run to.
    pub fn marks(&self) -> (Vec2, Vec<Mark>) {
        let paper = self.extent() * Vec2::new(self.paper_radius() / self.radius, 1.0);
        // Any wider, and a line's ends would be round the side.
        let lines = |label: &Label, extent: Vec2, radius: f32, [first, second]: [[f32; 2]; 2]| {
            let line = |text: &str, [baseline, size]: [f32; 2], bold| Mark::Text {
                text: text.to_owned(),
                baseline: Vec2::new(extent.x / 2.0, baseline),
                size,
                max_width: 1.875 * radius,
                bold,
            };
            (
                extent,
                vec![
                    line(&label.formula, first, true),
                    line(&label.strength, second, false),
                ],
            )
        };
        match &self.content {
            Content::Scale(glass) => (self.extent(), self.graduations(glass)),
            Content::Label(None) => (paper, Vec::new()),
            Content::Label(Some(label)) => lines(
                label,
                paper * LABEL_RADIUS / self.radius,
                LABEL_RADIUS,
                [[8.0, 3.1], [12.0, 2.5]],
            ),
            Content::Display(shown) if paper.x > 8.0 * paper.y => {
                let wide = Label {
                    formula: format!("{} {}", shown.formula, shown.strength),
                    strength: String::new(),
                    ..*shown
                };
                lines(
                    &wide,
                    paper,
                    self.radius,
                    [[0.86 * paper.y, 0.7 * paper.y]; 2],
                )
            }
            Content::Display(shown) => {
                let rows = [[0.64, 0.42], [0.91, 0.24]].map(|row| row.map(|share| share * paper.y));
                lines(shown, paper, 0.85 * self.radius, rows)
            }
        }
    }

    fn graduations(&self, glass: &Glass) -> Vec<Mark> {
        let scale = glass.kind.scale.as_ref().expect("it has graduations");
        let [start, short, long, number] =
            [scale.start, scale.short_end, scale.long_end, scale.numbers]
                .map(|angle| (angle - self.facing + GRADUATION_ANGLE) * self.radius);
        let text_size = glass.size.text_mm();
        let text = |text: String, x: f32, y: f32, size: f32| Mark::Text {
            text,
            baseline: Vec2::new(x, y + 0.36 * size - scale.rise * text_size),
            size,
            max_width: 2.0 * size,
            bold: true,
        };
        let mut marks = Vec::new();
        let mut top = 0.0;
        for graduation in glass.graduations() {
            top = self.heights.y - (graduation.y / MM) as f32;
            let end = short + (long - short) * graduation.length * graduation.length;
            marks.push(Mark::Bar {
                corner: Vec2::new(start, top - scale.line_mm / 2.0),
                size: Vec2::new(end - start, scale.line_mm),
            });
            if graduation.length == 1.0 {
                marks.push(text(graduation.ml.to_string(), number, top, text_size));
            }
        }
        let unit = (start + long) / 2.0;
        marks.push(text(
            "mL".to_owned(),
            unit,
            top - 0.98f32.copysign(scale.rise) * text_size,
            0.85 * text_size,
        ));
        marks
    }
}
