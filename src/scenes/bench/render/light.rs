//! Sunlight on the table: photons traced through the glassware, and drawn where they land.

use super::objects::{OBJECTS, Object};
use super::patch::Patch;
use crate::gpu::{
    ADD, Bindings, Format, Frame, Gpu, Input, Load, Pass, Program, Shader, Texture, Uniform,
};
use crate::{shader, uniforms};
use glam::{UVec2, Vec3Swizzles, Vec4};

/// Photons for one object at rest, and above them those that light its label. See `photon.wgsl`.
pub const GRID: UVec2 = UVec2::new(128, 192);
pub const LABEL: UVec2 = UVec2::new(64, 32);
pub const ATLAS_SIZE: UVec2 = UVec2::new(1920, 768);

pub const SPLAT: Shader = shader!("bench/splat");
const SUNBEAMS: Program = Program::new(shader!("bench/sunbeams"), "sunbeams");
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

uniforms! {
    /// How the atlas holds light. See `atlas.wgsl`.
    Encoding {
        zero: f32,
        unit: f32,
        grain: f32,
        unused: f32,
    }
}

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
    pub table: Patch,
    pub labels: Set,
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
    /// The objects in the way of the last change, whose light may have been freed since.
    disturbed: Set,
    /// Where each object casts its light.
    reaches: [Patch; OBJECTS],
    zero: f64,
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
                unused: 0.0,
            },
        );
        let size = UVec2::new(GRID.x * OBJECTS as u32, GRID.y + LABEL.y);
        let photons = Texture::target(gpu, "photons", size, Format::Rgba32Uint);
        Self {
            splat_inputs: gpu
                .bind(&[common, &[encoding.input(), Input::Texture(&photons)]].concat()),
            coarse: 0,
            encoding,
            photons,
            atlas: Texture::target(gpu, "light atlas", ATLAS_SIZE, format),
            settled: Texture::target(gpu, "settled light", ATLAS_SIZE, format),
            moving: 0,
            disturbed: 0,
            reaches: [Patch::EMPTY; OBJECTS],
            zero: zero.into(),
        }
    }

    /// Follows the `changed` objects. While they move, only what shares their sunbeams is traced
    /// again, coarsely; the finer grid, and light that other vessels bend into them, come at rest.
    pub fn update(
        &mut self,
        frame: &mut Frame,
        scene: &Bindings,
        objects: &[Object; OBJECTS],
        changed: Set,
    ) -> Relit {
        let clear = Load::Clear(wgpu::Color {
            r: self.zero,
            g: self.zero,
            b: self.zero,
            a: 0.0,
        });
        let before = std::mem::replace(&mut self.reaches, objects.each_ref().map(reach));
        let present = set_of(|object| objects[object].is_there());
        let labelled = set_of(|object| objects[object].has_paper());
        if changed == EVERYTHING || (self.coarse != 0 && frame.refinement > 1) {
            self.coarse = if frame.refinement > 1 { 0 } else { EVERYTHING };
            (self.moving, self.disturbed) = (0, 0);
            self.trace(frame, scene, present, labelled);
            self.splat(&mut frame.pass("splat", &self.atlas, clear), present);
            Relit {
                table: Patch::WHOLE,
                labels: labelled,
            }
        } else if changed != 0 {
            let disturbed = in_line_with(objects, changed);
            let stale = disturbed | std::mem::replace(&mut self.disturbed, disturbed);
            self.coarse |= stale;
            self.trace(frame, scene, stale & present, labelled);
            if stale & !self.moving != 0 {
                self.moving = stale;
                self.splat(
                    &mut frame.pass("splat", &self.settled, clear),
                    present & !stale,
                );
            }
            let [from, to] =
                [&self.settled, &self.atlas].map(|texture| texture.raw.as_image_copy());
            (frame.encoder).copy_texture_to_texture(from, to, self.atlas.raw.size());
            self.splat(
                &mut frame.pass("splat", &self.atlas, Load::Keep),
                present & self.moving,
            );
            // What has just left a part of the table changes it too.
            let both = |object| before[object as usize].with(self.reaches[object as usize]);
            Relit {
                table: members(changed).map(both).fold(Patch::EMPTY, Patch::with),
                labels: labelled & stale,
            }
        } else {
            Relit {
                table: Patch::EMPTY,
                labels: 0,
            }
        }
    }

    fn trace(&self, frame: &mut Frame, scene: &Bindings, set: Set, labelled: Set) {
        let mut pass = frame.pass("photons", &self.photons, Load::Keep);
        for object in members(set) {
            let label_rows = LABEL.y * (labelled >> object & 1);
            pass.within(
                UVec2::new(object * GRID.x, LABEL.y - label_rows),
                self.grid(object) + UVec2::Y * label_rows,
            )
            .cover(&SUNBEAMS, scene);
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

    fn grid(&self, object: u32) -> UVec2 {
        GRID >> (self.coarse >> object & 1)
    }
}

/// The objects in `set`, and those that overlap one of them as the sun sees it.
fn in_line_with(objects: &[Object; OBJECTS], set: Set) -> Set {
    /// Neighbouring tubes share only the edges of their flared rims.
    const GRAZE: f32 = 1.5;
    let overlap = |a: &Object, b: &Object| {
        let sides = [a.window[1], a.window[2], b.window[1], b.window[2]];
        (sides.iter().map(|side| side.normalize())).all(|axis| {
            let reach: f32 = sides.iter().map(|side| side.dot(axis).abs()).sum();
            (a.window[0] - b.window[0]).dot(axis).abs() < reach - GRAZE
        })
    };
    set | set_of(|other| {
        members(set).any(|object| overlap(&objects[object as usize], &objects[other]))
    })
}

/// The part of the table where an object's light is plain.
fn reach(object: &Object) -> Patch {
    /// How far to the side of its shadow a vessel's fan of light goes, at its foot and at most.
    const FAN: [f32; 2] = [4.0, 45.0];
    if !object.is_there() {
        return Patch::EMPTY;
    }
    let [centre, across, along] = object.window.map(Vec4::truncate);
    let sun = across.cross(along).normalize();
    let [foot, head] = [centre - along, centre + along].map(|end| {
        let flight = end.y / sun.y;
        let fan = (FAN[0] + 0.6 * flight.abs()).min(FAN[1]);
        Patch::round((end - sun * flight).xz(), fan + across.length())
    });
    foot.with(head)
}
