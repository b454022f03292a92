//! The ink texture, in which each object's print has a rectangle.

use super::objects::{HELD, prop_slot};
use super::print::{Content, Print};
use super::tables::{INK_SIDE, Object};
use crate::gpu::{Frame, Gpu, Lettering, Texture};
use crate::scenes::bench::glassware::Role;
use crate::scenes::bench::picture::Picture;
use glam::{UVec2, Vec2, Vec3, Vec4};
use guillotiere::{SimpleAtlasAllocator, size2};

const LEVELS: u32 = 7;
/// Rectangles of ink are whole numbers of these, so that each has whole texels at every level.
const CELL: u32 = 1 << (LEVELS - 1);
const CELLS: u32 = INK_SIDE as u32 / CELL;
/// While there is room: texels to the millimetre, and the most cells that one fold takes.
const SHARPEST: f32 = 27.0;
const MOST_CELLS: f32 = 110.0;
/// In millimetres: a longer print is folded, and each fold has this much of the next at its ends.
const LONGEST_FOLD: f32 = 150.0;
const OVERLAP: f32 = 2.0;

const LABEL_INK: Vec3 = Vec3::new(0.0075, 0.0086, 0.0116);
const ENAMEL: Vec3 = Vec3::splat(1.1);

/// What a print wants of the texture.
#[derive(Clone, Copy, PartialEq)]
struct Want {
    /// In millimetres, of each fold.
    extent: Vec2,
    folds: u32,
    /// Tools come and go, so they are given their room last and move no other print.
    is_tool: bool,
}

impl Want {
    fn of(print: &Print, is_tool: bool) -> Self {
        let extent = print.extent();
        let folds = (extent.y / LONGEST_FOLD).ceil();
        let overlap = if folds > 1.0 { OVERLAP } else { 0.0 };
        Self {
            extent: extent.with_y(extent.y / folds + 2.0 * overlap),
            folds: folds as u32,
            is_tool,
        }
    }

    fn overlap(&self) -> f32 {
        if self.folds > 1 { OVERLAP } else { 0.0 }
    }

    /// How many cells a fold takes across and down, at a `share` of its full sharpness.
    fn cells(&self, share: f32) -> UVec2 {
        let most_per_mm = (MOST_CELLS / self.extent.element_product())
            .sqrt()
            .min(SHARPEST / CELL as f32);
        let most = UVec2::new(CELLS / self.folds, CELLS);
        let wanted = (most_per_mm * self.extent).min(most.as_vec2());
        // A tall fold has no more texels to the millimetre across than down.
        let even = wanted
            .with_x(wanted.y * self.extent.x / self.extent.y)
            .min(wanted);
        (share * even).ceil().as_uvec2().min(most)
    }
}

/// The rectangle of a print's first fold, in texels. The others follow to its right.
#[derive(Clone, Copy, Default, PartialEq)]
struct Slot {
    origin: UVec2,
    size: UVec2,
}

/// The ink texture, and what the page has been asked to write in it for each object.
pub struct Decals {
    pub ink: Texture,
    wants: [Option<Want>; HELD],
    slots: [Slot; HELD],
    written: [Option<(Slot, Print)>; HELD],
}

impl Decals {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            ink: Texture::ink(gpu, "ink", UVec2::splat(CELLS * CELL), LEVELS),
            wants: [None; HELD],
            slots: Default::default(),
            written: Default::default(),
        }
    }

    /// Gives `object` the print that has this `index`.
    pub fn apply(&self, index: usize, object: &mut Object) {
        // With nothing on it, it has a decal of no height, under the table.
        object.body.decal = Vec4::new(-1.0, -1.0, 0.0, 1.0);
        let (Some((slot, print)), Some(want)) = (&self.written[index], self.wants[index]) else {
            return;
        };
        let inset = Vec2::Y * slot.size.y as f32 * want.overlap() / want.extent.y;
        object.ink_rect = Vec4::from((
            slot.origin.as_vec2() + inset,
            slot.size.as_vec2() - 2.0 * inset,
        )) / INK_SIDE;
        (object.ink_folds, object.decal_radius) = (want.folds as f32, print.radius);
        match &print.content {
            Content::Label(None) => return,
            Content::Scale(_) => object.ink_color = ENAMEL,
            Content::Label(Some(label)) | Content::Display(label) => {
                let [r, g, b] = label.band_srgb;
                let band = color::OpaqueColor::from_rgb8(r, g, b).convert::<color::LinearSrgb>();
                (object.ink_color, object.band_color) = (LABEL_INK, band.components.into());
                object.body.paper_radius = print.paper_radius();
            }
        }
        object.body.decal = Vec4::from((print.heights, Vec2::from(print.facing.sin_cos())));
    }

    /// A new label waits until the pour is over, as it would on a real bench. Returns whether any ink changes.
    pub fn update(&mut self, frame: &mut Frame, picture: &Picture, is_pouring: bool) -> bool {
        let (mut prints, mut wants): ([Option<Print>; HELD], _) =
            (Default::default(), [None; HELD]);
        for (index, vessel) in picture.vessels.iter().enumerate() {
            let is_tool = matches!(vessel.glass.kind.role, Role::Bottle | Role::Pipette);
            wants[index] = Some(Want::of(
                prints[index].insert(Print::on_vessel(vessel)),
                is_tool,
            ));
        }
        for (index, (prop, display)) in picture.props.iter().enumerate() {
            let print = display
                .as_ref()
                .map(|display| Print::on_instrument(prop.solid, display));
            wants[prop_slot(index)] = print.as_ref().map(|print| Want::of(print, false));
            prints[prop_slot(index)] = print;
        }
        if std::mem::replace(&mut self.wants, wants) != wants {
            let mut shares = (0..).map(|step| 0.85f32.powi(step));
            self.slots = (shares.find_map(|share| allot(&wants, share))).expect("a cell each fits");
        }
        let asked = frame.lettering.len();
        for (index, print) in prints.into_iter().enumerate() {
            let (Some(print), Some(want), slot) = (print, wants[index], self.slots[index]) else {
                self.written[index] = None;
                continue;
            };
            let waits = is_pouring && matches!(print.content, Content::Label(_)) && !want.is_tool;
            if (self.written[index].as_ref())
                .is_none_or(|old| old.0 != slot || (!waits && old.1 != print))
            {
                self.write(frame, &print, want, slot);
                self.written[index] = Some((slot, print));
            }
        }
        frame.lettering.len() > asked
    }

    fn write(&self, frame: &mut Frame, print: &Print, want: Want, slot: Slot) {
        let (whole, marks) = print.marks();
        let length = whole.y / want.folds as f32;
        for fold in (0..want.folds).filter(|_| !marks.is_empty()) {
            let shift = Vec2::Y * (want.overlap() - length * fold as f32);
            frame.lettering.push(Lettering {
                texture: self.ink.raw.clone(),
                origin: slot.origin + UVec2::X * slot.size * fold,
                size: slot.size,
                extent: whole.with_y(length + 2.0 * want.overlap()),
                marks: marks.iter().map(|mark| mark.clone().moved(shift)).collect(),
            });
        }
    }
}

/// A slot for each print at a `share` of its full sharpness, if they all fit.
fn allot(wants: &[Option<Want>; HELD], share: f32) -> Option<[Slot; HELD]> {
    let mut atlas = SimpleAtlasAllocator::new(size2(CELLS as i32, CELLS as i32));
    let mut wanted = Vec::from_iter((0..HELD).filter_map(|index| Some((index, wants[index]?))));
    wanted.sort_by_key(|(_, want)| {
        std::cmp::Reverse(if want.is_tool { 0 } else { want.cells(share).y })
    });
    let mut slots = [Slot::default(); HELD];
    for (index, want) in wanted {
        let cells = want.cells(share);
        let corner = atlas
            .allocate(size2((want.folds * cells.x) as i32, cells.y as i32))?
            .min;
        slots[index] = Slot {
            origin: CELL * UVec2::new(corner.x as u32, corner.y as u32),
            size: CELL * cells,
        };
    }
    Some(slots)
}
