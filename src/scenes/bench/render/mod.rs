//! Draws the bench by tracing rays through its glass. `docs/rendering.md` explains how.

#[cfg(test)]
mod agreement;
mod airborne;
mod cover;
mod decals;
mod light;
mod light_map;
mod liquids;
mod objects;
mod patch;
mod rectangles;
mod room;
mod samples;
mod shapes;
mod stirred;
mod table;
mod tracer;
mod uniforms;
mod unrest;

pub use light::{Encoding, SPLAT};
pub use room::Room;
pub use samples::REFINEMENTS;
pub use tracer::VIEW;
pub use uniforms::{Bench, Lens, Places, Rod, Unrest};

use super::animation::Haze;
use super::camera::Viewpoint;
use super::glassware::VESSELS;
use super::picture::Picture;
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Texture, Uniform};
use crate::shader;
use airborne::Airborne;
use cover::Cover;
use decals::Decals;
use glam::{DVec3, UVec2, Vec4};
use light::{EVERYTHING, Light};
use light_map::{LightMap, Spills};
use liquids::Liquids;
use objects::{OBJECTS, Object, STREAM};
use samples::{Samples, Work};
use tracer::Tracer;
use unrest::Watch;

/// Everything that a frame shows.
pub struct View<'a> {
    pub viewpoint: Viewpoint,
    pub room: Room,
    pub exposure: f32,
    /// At most one of its vessels is away from its place.
    pub picture: &'a Picture,
    pub is_pouring: bool,
    pub hazes: [Option<Haze>; VESSELS],
    /// A vessel, and the strength of a ring on the table round its place.
    pub marker: (usize, f32),
    /// The tip of the laboratory's dispenser.
    pub dispenser: Option<DVec3>,
}

const SKY: Program = Program::new(shader!("bench/sky_map"), "draw_sky");

/// What an object's light depends on.
type Appearance = (Object, Option<[u64; 2]>);

/// What the tracer reads.
struct Sources {
    bench: Uniform<Bench>,
    objects: Texture,
    shapes: Texture,
    liquids: Liquids,
    decals: Decals,
    light_map: LightMap,
    sky: Texture,
}

impl Sources {
    /// In the order that `scene.wgsl` declares them.
    fn inputs(&self) -> [Input<'_>; 11] {
        [
            self.bench.input(),
            Input::Sampler,
            Input::NearestSampler,
            Input::Texture(&self.objects),
            Input::Texture(&self.shapes),
            Input::Texture(&self.liquids.surfaces),
            Input::Texture(&self.liquids.tints),
            Input::Texture(&self.decals.ink),
            Input::Texture(&self.light_map.table),
            Input::Texture(&self.light_map.labels),
            Input::Texture(&self.sky),
        ]
    }
}

pub struct Renderer {
    sources: Sources,
    all_inputs: Bindings,
    /// Those up to the tints, for the passes that draw the later ones.
    first_inputs: Bindings,
    light: Light,
    samples: Option<Samples>,
    watch: Watch,
    /// What the light map shows.
    lit: Option<(Room, [Appearance; OBJECTS])>,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let bench = Uniform::new(gpu);
        let objects = table::new(gpu);
        let common = [
            bench.input(),
            Input::Sampler,
            Input::NearestSampler,
            Input::Texture(&objects),
        ];
        let light = Light::new(gpu, &common);
        let sources = Sources {
            light_map: LightMap::new(gpu, &common, &light),
            bench,
            objects,
            shapes: shapes::texture(gpu),
            liquids: Liquids::new(gpu),
            decals: Decals::new(gpu),
            sky: Texture::target(gpu, "sky", UVec2::splat(512), Format::Rgba8Unorm),
        };
        Self {
            all_inputs: gpu.bind(&sources.inputs()),
            first_inputs: gpu.bind(&sources.inputs()[..7]),
            sources,
            light,
            samples: None,
            watch: Watch::default(),
            lit: None,
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, view: &View) {
        let (gpu, size) = (frame.gpu, frame.target.size);
        let (objects, airborne) = self.arrange(frame, view);
        if (self.lit.as_ref()).is_none_or(|(room, _)| room.sky() != view.room.sky()) {
            (frame.pass("sky", &self.sources.sky, Load::ZERO)).cover(&SKY, &self.first_inputs);
        }

        let changed = self.changes(view, &objects);
        let mut relit = (self.light).update(frame, &self.all_inputs, &objects, changed);
        let mut bench = Bench::new(view, frame, &objects, &airborne, self.light.coarse);
        let spills = Spills {
            puddles: airborne.puddles.clone(),
            marker: bench.marker,
        };
        let map = &mut self.sources.light_map;
        map.update(
            frame,
            &self.first_inputs,
            &mut relit,
            bench.map_from_table,
            spills,
        );
        (self.watch).update(&mut bench, frame.refinement, changed, &relit);
        self.sources.bench.write(gpu, &bench);

        let tracer = Tracer::least_for(&bench);
        // The first frame draws with one tracer alone, and so comes sooner.
        let has_faint = tracer == Tracer::Quiet && self.samples.is_some();
        let cover = Cover::new(size, &bench.lens, has_faint);
        let work = Work {
            cells: &cover.cells(&view.room, &objects, &airborne),
            tracer,
            keeps_pixels: bench.keeps_pixels != 0,
            sprites: airborne.sprites.len() as u32,
        };
        self.samples.take_if(|samples| samples.size() != size);
        (self.samples)
            .get_or_insert_with(|| Samples::new(gpu, size, &self.sources.inputs()))
            .draw(frame, &work);
    }

    /// The root of the irradiance on the table over 16, and the map's scale and offset from it.
    pub fn light_map(&self, room: &Room) -> (&Texture, Vec4) {
        (
            &self.sources.light_map.table,
            light_map::map_from_table(room),
        )
    }

    /// Brings the tables of objects, liquids and ink up to date.
    fn arrange(&mut self, frame: &mut Frame, view: &View) -> ([Object; OBJECTS], Airborne) {
        let (gpu, sources) = (frame.gpu, &mut self.sources);
        for (index, vessel) in view.picture.vessels.iter().enumerate() {
            sources.liquids.update(gpu, index, vessel);
            (sources.decals).update(frame, index, vessel.label.as_ref(), view.is_pouring);
        }
        let mut objects = objects::arrange(view, &sources.liquids.levels, &sources.decals);
        let airborne = Airborne::new(gpu, view, &mut sources.liquids);
        objects[STREAM] = airborne.object(view.room.sun);
        table::write(gpu, &sources.objects, &objects, &airborne);
        (objects, airborne)
    }

    /// The objects that differ from when the light was last traced.
    fn changes(&mut self, view: &View, objects: &[Object; OBJECTS]) -> light::Set {
        let revisions = |vessel: usize| self.sources.liquids.revisions[vessel];
        let now = objects.map(|object| (object, object.vessel_index().and_then(revisions)));
        match self.lit.replace((view.room, now)) {
            Some((room, before)) if room == view.room => {
                light::set_of(|object| before[object] != now[object])
            }
            _ => EVERYTHING,
        }
    }
}
