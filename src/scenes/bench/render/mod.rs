//! Draws the bench by tracing rays through its glass. `docs/rendering.md` explains how.

mod airborne;
mod binning;
mod decals;
mod dirty;
mod light;
mod light_map;
mod liquids;
mod medium;
mod motion;
mod neighbours;
mod objects;
mod print;
mod rect;
mod rectangles;
mod refinement;
mod room;
mod samples;
mod shapes;
mod skylight;
mod tables;
mod tile;
mod tracer;
mod uniforms;

pub use refinement::{FIRST_ROUND, REFINEMENTS};
pub use tables::Room;
pub use tracer::VIEW;

use super::camera::Viewpoint;
use super::layout::Prop;
use super::picture::Picture;
use crate::gpu::{Bindings, Format, Frame, Gpu, Input, Load, Program, Texture, Uniform};
use crate::shader;
use airborne::Airborne;
use binning::Bins;
use decals::Decals;
use dirty::DirtyTracker;
use glam::{UVec2, Vec4};
use light::{EVERYTHING, Light};
use light_map::{LightMap, Spills};
use liquids::Liquids;
use motion::Motion;
use objects::{HELD, Item, OBJECTS, STREAM};
use rect::Rect;
use refinement::Step;
use samples::{Samples, Work};
use shapes::Shapes;
use skylight::Skylight;
use tables::{Bench, Column};

/// Everything that a frame shows.
pub struct View<'a> {
    pub viewpoint: Viewpoint,
    pub room: Room,
    pub exposure: f32,
    pub picture: &'a Picture,
    pub is_pouring: bool,
    /// Behind the meniscus that is being read.
    pub card: Option<Prop>,
    /// A vessel, and the strength of a ring on the table round its place.
    pub marker: (usize, f32),
}

const SKY: Program = Program::new(shader!("bench/sky_map"), "draw_sky");

/// What an object's light depends on.
type Appearance = (Item, Option<[u64; 2]>);

/// What the tracer reads.
struct Sources {
    bench: Uniform<Bench>,
    objects: Texture,
    neighbours: Texture,
    capsules: Texture,
    shapes: Shapes,
    liquids: Liquids,
    decals: Decals,
    light_map: LightMap,
    sky: Texture,
    skylight: Skylight,
}

impl Sources {
    /// In the order that `scene.wgsl` declares them.
    fn inputs(&self) -> [Input<'_>; 14] {
        [
            self.bench.input(),
            Input::Sampler,
            Input::NearestSampler,
            Input::Texture(&self.objects),
            Input::Texture(&self.capsules),
            Input::Texture(&self.shapes.table),
            Input::Texture(&self.liquids.surfaces),
            Input::Texture(&self.liquids.tints),
            Input::Texture(&self.decals.ink),
            Input::Texture(&self.light_map.table),
            Input::Texture(&self.light_map.labels),
            Input::Texture(&self.sky),
            Input::Texture(&self.skylight.wall),
            Input::Texture(&self.neighbours),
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
    motion: Motion,
    dirty: DirtyTracker,
    /// What the light map shows.
    lit: Option<((Room, Vec4), [Appearance; OBJECTS])>,
    /// What stood on the table in the last frame.
    standing: Option<[Column; HELD]>,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let bench = Uniform::new(gpu);
        let objects = objects::table(gpu);
        let common = [
            bench.input(),
            Input::Sampler,
            Input::NearestSampler,
            Input::Texture(&objects),
        ];
        let light = Light::new(gpu, &common);
        let skylight = Skylight::new(gpu, &common[..3]);
        let sources = Sources {
            light_map: LightMap::new(gpu, &common, &light, &skylight.table),
            skylight,
            bench,
            objects,
            neighbours: neighbours::table(gpu),
            capsules: Airborne::table(gpu),
            shapes: Shapes::new(gpu),
            liquids: Liquids::new(gpu),
            decals: Decals::new(gpu),
            sky: Texture::target(gpu, "sky", UVec2::splat(512), Format::Rgba8Unorm),
        };
        Self {
            all_inputs: gpu.bind(&sources.inputs()),
            first_inputs: gpu.bind(&sources.inputs()[..8]),
            sources,
            light,
            samples: None,
            motion: Motion::default(),
            dirty: DirtyTracker::default(),
            standing: None,
            lit: None,
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, view: &View) {
        let (gpu, size) = (frame.gpu, frame.target.size);
        let (objects, airborne) = self.arrange(frame, view);
        if (self.lit.as_ref()).is_none_or(|((room, _), _)| room.sky() != view.room.sky()) {
            (frame.pass("sky", &self.sources.sky, Load::ZERO)).fill(&SKY, &self.first_inputs);
        }

        let [changed, to_relight] = self.changes(view, &objects);
        let mut relit = (self.light).update(frame, &self.all_inputs, &objects, to_relight);
        let mut bench = Bench::new(view, frame, &objects, &airborne, self.light.coarse);
        let columns = std::array::from_fn(|index| objects[index].object.column);
        if self.standing.replace(columns) != Some(columns) {
            neighbours::write(gpu, &self.sources.neighbours, &objects, 0..OBJECTS);
            relit.table = Rect::WHOLE;
        } else if changed >> HELD != 0 {
            neighbours::write(gpu, &self.sources.neighbours, &objects, HELD..OBJECTS);
        }
        // The shade of a level that changes catches up when all the light does, at rest.
        if relit.table == Rect::WHOLE {
            self.sources
                .skylight
                .draw(frame, &bench, view.picture, &objects);
        }
        self.sources.skylight.describe(&mut bench);
        let spills = Spills {
            puddles: airborne.puddles.clone(),
            marker: bench.marker,
            tiles: uniforms::tiles(view.picture).collect(),
        };
        let map = &mut self.sources.light_map;
        map.update(
            frame,
            &self.first_inputs,
            &mut relit,
            bench.map_from_table,
            spills,
        );
        self.motion
            .follow(&mut bench, frame.refinement, &objects[HELD]);
        bench.dirty = self.dirty.region(&bench, frame.refinement, changed, &relit);
        bench.sampling.is_masked |= bench.dirty.keeps_pixels;
        self.sources.bench.write(gpu, &bench);

        let plain = match Step::of(frame.refinement) {
            // The first frame draws with one tracer alone, and so comes sooner.
            Step::Move if self.samples.is_some() => bench.plain,
            // A faint image's branches would not show, and are not traced.
            Step::Round(draw) if draw.branch.is_some() => EVERYTHING,
            _ => 0,
        };
        let bins = Bins::new(size, &bench.camera, plain);
        let work = Work {
            bench: &bench,
            cells: &bins.cells(&view.room, &objects, &airborne),
            sprites: airborne.sprites.len() as u32,
        };
        self.samples.take_if(|samples| samples.size() != size);
        (self.samples)
            .get_or_insert_with(|| Samples::new(gpu, size, &self.sources.inputs()))
            .draw(frame, &work);
    }

    /// The root of the irradiance on the table over 16, and the map's scale and offset from it.
    pub fn light_map(&self, room: &Room, picture: &Picture) -> (&Texture, Vec4) {
        (
            &self.sources.light_map.table,
            light_map::map_from_table(room, picture),
        )
    }

    /// Brings the tables of objects, liquids and ink up to date.
    fn arrange(&mut self, frame: &mut Frame, view: &View) -> ([Item; OBJECTS], Airborne) {
        let (gpu, sources) = (frame.gpu, &mut self.sources);
        for (index, vessel) in view.picture.vessels.iter().enumerate() {
            sources.liquids.update(gpu, index, vessel);
        }
        if (sources.decals).update(frame, view.picture, view.is_pouring) {
            self.dirty.forget();
        }
        let mut objects = objects::arrange(view, &sources.liquids.levels, &sources.decals);
        let airborne = Airborne::new(gpu, view.picture, &mut sources.liquids);
        objects[STREAM] = airborne.item(view.room.sun);
        let rows = objects.each_ref().map(|item| item.object);
        (sources.objects).write(gpu, UVec2::ZERO, sources.objects.size, &rows);
        airborne.write(gpu, &sources.capsules);
        for (index, item) in objects.iter().enumerate() {
            sources.shapes.set(gpu, index, item.shape);
        }
        (objects, airborne)
    }

    /// The objects that differ from the last frame, and those of them whose light on the table does.
    fn changes(&mut self, view: &View, objects: &[Item; OBJECTS]) -> [light::Set; 2] {
        let revisions = |vessel: usize| self.sources.liquids.revisions[vessel];
        let now = objects.map(|item| (item, item.vessel.and_then(revisions)));
        let setting = (
            view.room,
            light_map::map_from_table(&view.room, view.picture),
        );
        let Some((_, before)) =
            (self.lit.replace((setting, now))).filter(|(old, _)| *old == setting)
        else {
            return [EVERYTHING; 2];
        };
        // A burette's level is often so high that its light falls past the table.
        let but_for_level = |(item, revisions): &Appearance| {
            let color = revisions.filter(|_| light::misses_table(item, &view.room))?[1];
            Some((
                item.shape,
                item.world_from_object(),
                item.object.medium,
                color,
            ))
        };
        let is_new = |object: usize| before[object] != now[object];
        // Nor does what drifts in a liquid cast any light.
        let but_for_drift = |(mut item, revisions): Appearance| {
            (item.object.medium.seconds, item.object.medium.specks) = (0.0, Vec4::ZERO);
            (item, revisions)
        };
        let is_lit_alike = |object: usize| {
            but_for_drift(now[object]) == but_for_drift(before[object])
                || but_for_level(&now[object])
                    .is_some_and(|rest| Some(rest) == but_for_level(&before[object]))
        };
        [
            light::set_of(is_new),
            light::set_of(|object| is_new(object) && !is_lit_alike(object)),
        ]
    }
}
