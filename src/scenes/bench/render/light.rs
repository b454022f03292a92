//! Sunlight on the table: photons traced through the glassware, and drawn where they land.

use super::objects::{HELD, Item, OBJECTS};
use super::rect::Rect;
use super::refinement::{LIGHT_SLICES, Step};
use super::tables::{
    BLOCKS_ACROSS, Body, Encoding, GRID_COLUMNS, GRID_ROWS, LABEL_COLUMNS, LABEL_ROWS, MAP_HEIGHT,
    MAP_WIDTH, Object, Room,
};
use crate::gpu::{
    ADD, Bindings, Format, Frame, Gpu, Input, Load, Pass, Program, Shader, Texture, Uniform,
};
use crate::shader;
use glam::{Quat, UVec2, Vec3Swizzles, Vec4};

/// Photons for one object at rest, and above them those that light its label. See `photon.wgsl`.
const GRID: UVec2 = UVec2::new(GRID_COLUMNS as u32, GRID_ROWS as u32);
pub const LABEL: UVec2 = UVec2::new(LABEL_COLUMNS as u32, LABEL_ROWS as u32);
const BLOCK: UVec2 = UVec2::new(GRID.x, GRID.y + LABEL.y);
const ACROSS: u32 = BLOCKS_ACROSS as u32;
const ATLAS_SIZE: UVec2 = UVec2::new((1.5 * MAP_WIDTH) as u32, MAP_HEIGHT as u32);

const SPLAT: Shader = shader!("bench/splat");
const TRACE_PHOTONS: Program = Program {
    constants: &[("DRIFTS", 0.0)],
    ..Program::new(shader!("bench/photon_trace"), "trace_photon")
};
const LANDINGS: Program = Program {
    vertex: Some("landing"),
    blend: ADD,
    ..Program::new(SPLAT, "splat")
};
const SHADOWS: Program = Program {
    vertex: Some("shadow"),
    blend: Some(wgpu::BlendState {
        color: wgpu::BlendComponent {
            operation: wgpu::BlendOperation::ReverseSubtract,
            ..ADD.unwrap().color
        },
        ..ADD.unwrap()
    }),
    ..LANDINGS
};

/// A bit for each object.
pub type Set = u32;
pub const EVERYTHING: Set = (1 << OBJECTS) - 1;

pub fn set_of(is_member: impl Fn(usize) -> bool) -> Set {
    (0..OBJECTS)
        .map(|object| Set::from(is_member(object)) << object)
        .sum()
}

pub fn members(set: Set) -> impl Iterator<Item = u32> {
    (0..OBJECTS as u32).filter(move |object| set >> object & 1 == 1)
}

/// What has new light.
pub struct Relit {
    pub table: Rect,
    pub labels: Set,
}

impl Relit {
    const NOTHING: Self = Self {
        table: Rect::EMPTY,
        labels: 0,
    };

    fn whole(labels: Set) -> Self {
        Self {
            table: Rect::WHOLE,
            labels,
        }
    }
}

pub struct Light {
    /// The objects that were last traced with the smaller grid.
    pub coarse: Set,
    pub encoding: Uniform<Encoding>,
    pub photons: Texture,
    pub atlas: Texture,
    /// The atlas without the objects in `moving`, so that only theirs need be drawn again.
    settled: Texture,
    moving: Set,
    /// At rest it gathers the finer light instead, and has that of these objects so far.
    refined: Set,
    /// The objects in the way of the last change, whose light may have been freed since.
    overlapped: Set,
    /// Where each object casts its light.
    reaches: [Rect; OBJECTS],
    clear: Load,
    splat_inputs: Bindings,
}

impl Light {
    /// `common` is the first four inputs of `scene.wgsl`.
    pub fn new(gpu: &Gpu, common: &[Input]) -> Self {
        let (format, zero, unit, grain) = match gpu.float_targets {
            true => (Format::Rgba16Float, 0.0, 1.0, 0.0),
            false => (Format::Rgb10a2Unorm, 186.0 / 1023.0, 0.17, 1.0 / 1023.0),
        };
        let encoding = Uniform::new(gpu);
        encoding.write(
            gpu,
            &Encoding {
                zero,
                unit,
                grain,
                padding: 0.0,
            },
        );
        let size = BLOCK * UVec2::new(ACROSS, (OBJECTS as u32).div_ceil(ACROSS));
        let photons = Texture::target(gpu, "photons", size, Format::Rgba32Uint);
        let [r, g, b] = [zero.into(); 3];
        Self {
            splat_inputs: gpu
                .bind(&[common, &[encoding.input(), Input::Texture(&photons)]].concat()),
            coarse: 0,
            encoding,
            photons,
            atlas: Texture::target(gpu, "light atlas", ATLAS_SIZE, format),
            settled: Texture::target(gpu, "settled light", ATLAS_SIZE, format),
            moving: 0,
            refined: 0,
            overlapped: 0,
            reaches: [Rect::EMPTY; OBJECTS],
            clear: Load::Clear(wgpu::Color { r, g, b, a: 0.0 }),
        }
    }

    /// Follows the `changed` objects. While they move, only what shares their sunbeams is traced
    /// again, coarsely; the finer grid, and light that other vessels bend into them, come at rest.
    pub fn update(
        &mut self,
        frame: &mut Frame,
        scene: &Bindings,
        items: &[Item; OBJECTS],
        changed: Set,
    ) -> Relit {
        let before = std::mem::replace(&mut self.reaches, items.each_ref().map(reach));
        let present = set_of(|object| items[object].is_there());
        let labelled = set_of(|object| items[object].object.body.paper_radius > 0.0);
        let overlapped = in_line_with(items, changed);
        let stale = overlapped | self.overlapped;
        if changed != 0 {
            (self.coarse, self.refined) = (self.coarse | stale, 0);
            self.overlapped = if changed == EVERYTHING { 0 } else { overlapped };
        }
        match Step::of(frame.refinement) {
            Step::Light(slice) => self.refine(frame, scene, present, labelled, slice),
            Step::Round(_) => self.refine(frame, scene, present, labelled, LIGHT_SLICES),
            Step::Move if changed == 0 => Relit::NOTHING,
            Step::Move if changed == EVERYTHING => {
                self.moving = 0;
                self.trace(frame, scene, present, labelled);
                self.splat(&mut frame.pass("splat", &self.atlas, self.clear), present);
                Relit::whole(labelled)
            }
            Step::Move => {
                self.trace(frame, scene, stale & present, labelled);
                if stale & !self.moving != 0 {
                    self.moving = stale;
                    let mut pass = frame.pass("splat", &self.settled, self.clear);
                    self.splat(&mut pass, present & !stale);
                }
                self.restore(frame);
                let mut pass = frame.pass("splat", &self.atlas, Load::Keep);
                self.splat(&mut pass, present & self.moving);
                // What has just left a part of the table changes it too.
                let both = |object| before[object as usize].with(self.reaches[object as usize]);
                Relit {
                    table: members(changed).map(both).fold(Rect::EMPTY, Rect::with),
                    labels: labelled & stale,
                }
            }
        }
    }

    /// Traces the finer photons of a `slice` of the objects, and shows them all after the last.
    fn refine(
        &mut self,
        frame: &mut Frame,
        scene: &Bindings,
        present: Set,
        labelled: Set,
        slice: u32,
    ) -> Relit {
        if self.coarse == 0 && self.refined == 0 {
            return Relit::NOTHING;
        }
        let count = (present.count_ones() * (slice + 1)).div_ceil(LIGHT_SLICES);
        let so_far: Set = members(present)
            .take(count as usize)
            .map(|object| 1 << object)
            .sum();
        let due = so_far & !self.refined;
        let load = if self.refined == 0 {
            self.clear
        } else {
            Load::Keep
        };
        (self.coarse, self.refined) = (self.coarse & !due, self.refined | due);
        (self.moving, self.overlapped) = (0, 0);
        self.trace(frame, scene, due, labelled);
        let mut pass = frame.pass("splat", &self.settled, load);
        // One at a time, so that the sum is rounded alike however it was sliced.
        members(due).for_each(|object| self.splat(&mut pass, 1 << object));
        drop(pass);
        if slice < LIGHT_SLICES {
            return Relit::NOTHING;
        }
        (self.coarse, self.refined) = (0, 0);
        self.restore(frame);
        Relit::whole(labelled)
    }

    fn restore(&self, frame: &mut Frame) {
        let [from, to] = [&self.settled, &self.atlas].map(|texture| texture.raw.as_image_copy());
        (frame.encoder).copy_texture_to_texture(from, to, self.atlas.raw.size());
    }

    fn trace(&self, frame: &mut Frame, scene: &Bindings, set: Set, labelled: Set) {
        let mut pass = frame.pass("photons", &self.photons, Load::Keep);
        for object in members(set) {
            let label_rows = LABEL.y * (labelled >> object & 1);
            pass.within(
                BLOCK * UVec2::new(object % ACROSS, object / ACROSS)
                    + UVec2::Y * (LABEL.y - label_rows),
                self.grid(object) + UVec2::Y * label_rows,
            )
            .fill(&TRACE_PHOTONS, scene);
        }
    }

    /// Light is added before any is taken away, so that an atlas without a sign stays above zero.
    fn splat(&self, pass: &mut Pass, set: Set) {
        for (program, photons_each) in [(&LANDINGS, 1), (&SHADOWS, 2)] {
            let raw = &mut pass.select(program, &self.splat_inputs).raw;
            for object in members(set) {
                raw.draw(
                    0..3 * self.grid(object).element_product() / photons_each,
                    object..object + 1,
                );
            }
        }
    }

    /// As `grid_of` in `photon.wgsl`.
    fn grid(&self, object: u32) -> UVec2 {
        match self.coarse >> object & 1 {
            0 => GRID,
            _ => GRID / UVec2::new(2, if object < HELD as u32 { 2 } else { 4 }),
        }
    }
}

/// The objects in `set`, and those that overlap one of them as the sun sees it.
fn in_line_with(items: &[Item; OBJECTS], set: Set) -> Set {
    /// Neighbouring tubes share only the edges of their flared rims.
    const GRAZE: f32 = 1.5;
    let overlap = |a: &Object, b: &Object| {
        let sides = [a.sun_across, a.sun_along, b.sun_across, b.sun_along];
        (sides.iter().map(|side| side.normalize())).all(|axis| {
            let reach: f32 = sides.iter().map(|side| side.dot(axis).abs()).sum();
            (a.sun_centre - b.sun_centre).dot(axis).abs() < reach - GRAZE
        })
    };
    // Only the tip of what hangs overhead can be in line with a vessel.
    let is_low = |item: &Item| item.floor().is_some_and(|floor| floor < 60.0);
    set | set_of(|other| {
        (other >= HELD || is_low(&items[other]))
            && members(set)
                .any(|object| overlap(&items[object as usize].object, &items[other].object))
    })
}

/// Whether the sunlight that passes an upright object's level comes down beyond the table's front or the wall.
pub fn misses_table(item: &Item, room: &Room) -> bool {
    /// For its fan.
    const MARGIN: f32 = 60.0;
    let Body { origin, plane, .. } = item.object.body;
    let z = origin.z - room.sun.z * (origin.y + plane.w) / room.sun.y;
    item.rotation == Quat::IDENTITY
        && plane.w > 0.0
        && !(room.back - MARGIN..room.front + MARGIN).contains(&z)
}

/// The part of the table where an object's light is plain.
fn reach(item: &Item) -> Rect {
    /// How far to the side of its shadow a vessel's fan of light goes, at its foot and at most.
    const FAN: [f32; 2] = [4.0, 45.0];
    if !item.is_there() {
        return Rect::EMPTY;
    }
    let [centre, across, along] = [
        item.object.sun_centre,
        item.object.sun_across,
        item.object.sun_along,
    ]
    .map(Vec4::truncate);
    let sun = across.cross(along).normalize();
    let [foot, head] = [centre - along, centre + along].map(|end| {
        let flight = end.y / sun.y;
        let fan = (FAN[0] + 0.6 * flight.abs()).min(FAN[1]);
        Rect::round((end - sun * flight).xz(), fan + across.length())
    });
    foot.with(head)
}
