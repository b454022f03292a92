//! What is written on the glass: graduations, or else a paper label. Lengths are millimetres.

use super::objects::HELD;
use super::tables::{GRADUATION_ANGLE, INK_SIDE, PAPER_ANGLE};
use crate::chemistry::Label;
use crate::gpu::{Frame, Gpu, Lettering, Mark, Texture};
use crate::liquid::MM;
use crate::scenes::bench::glassware::{Glass, Scale};
use crate::scenes::bench::picture::VesselPicture;
use glam::{UVec2, Vec2, Vec3, Vec4};
use guillotiere::{SimpleAtlasAllocator, size2};

const LEVELS: u32 = 7;
/// Rectangles of ink are whole numbers of these, so that each has whole texels at every level.
const CELL: u32 = 1 << (LEVELS - 1);
const CELLS: u32 = INK_SIDE as u32 / CELL;
/// While there is room: texels to the millimetre, and the most cells that one decal takes.
const SHARPEST: f32 = 27.0;
const MOST_CELLS: f32 = 110.0;

const LABEL_INK: Vec3 = Vec3::new(0.0075, 0.0086, 0.0116);
/// A label's measures are those for a tube of this radius, and grow with it.
const LABEL_RADIUS: f32 = 8.0;

/// A patch of a vessel's outside.
pub struct Decal {
    /// The lowest and highest edge, and the glass's radius between them.
    pub heights: Vec2,
    pub radius: f32,
    /// The angle of its middle, from +z towards +x.
    pub facing: f32,
    pub ink: Vec3,
    /// Its true size, unrolled, so that writing is not stretched.
    extent: Vec2,
}

impl Decal {
    pub fn of(vessel: &VesselPicture) -> Self {
        let glass = vessel.glass;
        let (rim, radius_at) = ((glass.outer.rim().y / MM) as f32, |y: f32| {
            (glass.outer.radius_at(f64::from(y) * MM) / MM) as f32
        });
        let (heights, facing, ink, half_angle) = match (&glass.kind.scale, glass.graduations()) {
            (Some(scale), marks @ [first, ..]) => {
                let ends = Vec2::new(first.y as f32, marks[marks.len() - 1].y as f32) / MM as f32;
                (
                    ends + glass.size.text_mm * Vec2::new(-1.0, 1.8),
                    scale.facing,
                    scale.ink.into(),
                    GRADUATION_ANGLE,
                )
            }
            _ => {
                let heights =
                    rim.round() - Vec2::new(39.0, 25.0) * radius_at(rim / 2.0) / LABEL_RADIUS;
                (heights, vessel.label_facing as f32, LABEL_INK, PAPER_ANGLE)
            }
        };
        let radius = radius_at(heights.element_sum() / 2.0);
        let extent = Vec2::new(2.0 * half_angle * radius, heights.y - heights.x);
        Self {
            heights,
            radius,
            facing,
            ink,
            extent,
        }
    }

    /// Paper stands a little off its glass.
    pub fn paper_radius(&self) -> f32 {
        self.radius + 0.2
    }

    fn label(&self, label: &Label) -> (Vec2, Vec<Mark>) {
        let extent = self.extent * Vec2::new(self.paper_radius() / self.radius, 1.0) * LABEL_RADIUS
            / self.radius;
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

    fn graduations(&self, glass: &Glass, scale: &Scale) -> (Vec2, Vec<Mark>) {
        let [start, short, long, number] =
            [scale.start, scale.short_end, scale.long_end, scale.numbers]
                .map(|angle| (angle - self.facing + GRADUATION_ANGLE) * self.radius);
        let text_size = glass.size.text_mm;
        let text = |text: String, x: f32, y: f32, size: f32| Mark::Text {
            text,
            baseline: Vec2::new(x, y + 0.36 * size),
            size,
            max_width: 2.0 * size,
            bold: false,
        };
        let mut marks = Vec::new();
        let mut top = 0.0;
        for graduation in glass.graduations() {
            top = self.heights.y - (graduation.y / MM) as f32;
            let end = if graduation.major { long } else { short };
            marks.push(Mark::Bar {
                corner: Vec2::new(start, top - scale.line_mm / 2.0),
                size: Vec2::new(end - start, scale.line_mm),
            });
            if graduation.major {
                marks.push(text(graduation.ml.to_string(), number, top, text_size));
            }
        }
        marks.push(text(
            "mL".to_owned(),
            (start + long) / 2.0,
            top - 0.93 * text_size,
            0.85 * text_size,
        ));
        (self.extent, marks)
    }

    /// How many cells it takes across and down, at a `share` of its full sharpness.
    fn cells(&self, share: f32) -> UVec2 {
        let most_per_mm = (MOST_CELLS / self.extent.element_product())
            .sqrt()
            .min(SHARPEST / CELL as f32);
        ((share * most_per_mm * self.extent).ceil().as_uvec2()).min(UVec2::splat(CELLS))
    }
}

/// A vessel's rectangle of the ink texture, in texels.
#[derive(Clone, Copy, PartialEq)]
struct Slot {
    glass: &'static Glass,
    origin: UVec2,
    size: UVec2,
}

/// The ink texture, and what the page has been asked to write in it.
pub struct Decals {
    pub ink: Texture,
    slots: Vec<Slot>,
    written: [Option<(Slot, Option<Label>)>; HELD],
}

impl Decals {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            ink: Texture::ink(gpu, "ink", UVec2::splat(CELLS * CELL), LEVELS),
            slots: Vec::new(),
            written: Default::default(),
        }
    }

    pub fn label(&self, vessel: usize) -> Option<&Label> {
        self.written[vessel].as_ref()?.1.as_ref()
    }

    /// Its corner and size in texture coordinates.
    pub fn rectangle(&self, vessel: usize) -> Vec4 {
        let Slot { origin, size, .. } = self.slots[vessel];
        Vec4::from((origin.as_vec2(), size.as_vec2())) / INK_SIDE
    }

    /// A new label waits until the pour is over, as it would on a real bench.
    pub fn update(&mut self, frame: &mut Frame, vessels: &[VesselPicture], is_pouring: bool) {
        if !(self.slots.iter().map(|slot| slot.glass)).eq(vessels.iter().map(|vessel| vessel.glass))
        {
            let mut shares = (0..).map(|step| 0.85f32.powi(step));
            self.slots =
                (shares.find_map(|share| allot(vessels, share))).expect("a cell each fits");
            self.written[vessels.len()..].fill(None);
        }
        for ((vessel, &slot), written) in vessels.iter().zip(&self.slots).zip(&mut self.written) {
            let scale = vessel.glass.kind.scale.as_ref();
            let label = vessel.label.as_ref().filter(|_| scale.is_none());
            if (written.as_ref())
                .is_some_and(|(old, text)| *old == slot && (is_pouring || text.as_ref() == label))
            {
                continue;
            }
            *written = Some((slot, label.cloned()));
            let (extent, marks) = match (label, scale) {
                (Some(label), _) => Decal::of(vessel).label(label),
                (_, Some(scale)) => Decal::of(vessel).graduations(vessel.glass, scale),
                _ => continue,
            };
            frame.lettering.push(Lettering {
                texture: self.ink.raw.clone(),
                origin: slot.origin,
                size: slot.size,
                extent,
                marks,
            });
        }
    }
}

/// A slot for each vessel at a `share` of its full sharpness, if they all fit.
fn allot(vessels: &[VesselPicture], share: f32) -> Option<Vec<Slot>> {
    let mut atlas = SimpleAtlasAllocator::new(size2(CELLS as i32, CELLS as i32));
    let mut wanted = Vec::from_iter(
        vessels
            .iter()
            .map(|vessel| Decal::of(vessel).cells(share))
            .enumerate(),
    );
    wanted.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.y));
    let mut slots = vec![None; vessels.len()];
    for (index, cells) in wanted {
        let corner = atlas.allocate(size2(cells.x as i32, cells.y as i32))?.min;
        slots[index] = Some(Slot {
            glass: vessels[index].glass,
            origin: CELL * UVec2::new(corner.x as u32, corner.y as u32),
            size: CELL * cells,
        });
    }
    slots.into_iter().collect()
}
