//! From thickness to picture. Colour, normals and shadows are kept on the plate's grid and redone
//! only where the cream changed, so that each pixel costs three texture reads at most.

use super::look::Look;
use super::plate::{Area, SIDE, Window};
use super::transport::Unlit;
use crate::gpu::{
    ADD, Bindings, Format, Frame, Gpu, Input, Load, Pass, Program, Shader, Target, Texture, Uniform,
};
use crate::options::Options;
use crate::{shader, uniforms};
use glam::{UVec2, Vec2};

pub const SHADER: Shader = shader!("cream/surface");
pub const SHOW_SHADER: Shader = shader!("cream/show");
const HEAPS: Program = Program::new(SHADER, "gather_heaps");
const SHELTER: Program = Program::new(SHADER, "find_shelter");
/// A tile stays occupied until the plate is cleared, so that its colours are never left stale.
const OCCUPIED: Program = Program {
    blend: ADD,
    ..Program::new(SHADER, "find_occupied")
};
const SURFACE: Program = Program {
    vertex: Some("on_plate"),
    ..Program::new(SHADER, "describe")
};
const MATCAP: Program = Program::new(shader!("cream/matcap"), "matcap");
const SHOW: Program = Program {
    vertex: Some("on_canvas"),
    ..Program::new(SHOW_SHADER, "show")
};
const RING: Program = Program {
    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    ..Program::new(SHOW_SHADER, "ring")
};

/// Shadows are soft, so they are found on a grid whose cells are this many times as wide.
const COARSE: u32 = 4;
/// How far a heap shades its surroundings, in cells and with room for filtering: all round, and
/// how much further away from the light.
const SHELTER_REACH: u32 = 26;
const SHADOW_REACH: f32 = 28.0;
/// Only tiles of this side that hold cream or its shadow are drawn.
const TILE: u32 = 32;
const TILES: u32 = SIDE / TILE;
const MATCAP_SIDE: u32 = 256;

uniforms! {
    /// See `shaders/cream/show.wgsl`.
    Framing {
        corner: Vec2,
        ring: Vec2,
        cells_per_pixel: f32,
        ring_radius: f32,
        size: Vec2,
    }
}

pub struct Lighting {
    look: Uniform<Look>,
    framing: Uniform<Framing>,
    /// What those two hold.
    lit: Option<Look>,
    framed: Option<Framing>,
    heaps: Texture,
    shelter: Texture,
    bounce: Texture,
    occupied: Texture,
    color: Texture,
    normals: Texture,
    matcap: Texture,
    for_heaps: Bindings,
    for_shelter: Bindings,
    for_occupied: Bindings,
    for_surface: Bindings,
    for_show: Bindings,
}

impl Lighting {
    pub fn new(gpu: &Gpu, cells: &Target) -> Self {
        let target = |label, side, format| Texture::target(gpu, label, UVec2::splat(side), format);
        let heaps = target("heaps", SIDE / COARSE, Format::Rgb10a2Unorm);
        let shelter = target("shelter", SIDE / COARSE, Format::Rgb10a2Unorm);
        let bounce = target("bounce", SIDE / COARSE, Format::Rgba8Unorm);
        let occupied = target("occupied", TILES, Format::R8Unorm);
        let color = target("cream colour", SIDE, Format::Rgba8Unorm);
        let normals = target("normals", SIDE, Format::Rgb10a2Unorm);
        let matcap = target("matcap", MATCAP_SIDE, Format::R8Unorm);
        let (look, framing) = (Uniform::new(gpu), Uniform::new(gpu));
        let bind = |uniform, textures: &[&Target]| {
            let textures = textures.iter().map(|texture| Input::Texture(texture));
            gpu.bind(
                &[uniform, Input::Sampler]
                    .into_iter()
                    .chain(textures)
                    .collect::<Vec<_>>(),
            )
        };
        Self {
            for_heaps: bind(look.input(), &[cells]),
            for_shelter: bind(look.input(), &[cells, &heaps]),
            for_occupied: bind(look.input(), &[cells, &heaps, &shelter]),
            for_surface: bind(look.input(), &[cells, &heaps, &shelter, &bounce, &occupied]),
            for_show: bind(framing.input(), &[&color, &normals, &matcap, &occupied]),
            look,
            framing,
            lit: None,
            framed: None,
            heaps,
            shelter,
            bounce,
            occupied,
            color,
            normals,
            matcap,
        }
    }

    /// Brings the surface up to date where the cream has changed, or all over for a new look.
    pub fn update(
        &mut self,
        frame: &mut Frame,
        options: &Options,
        mut unlit: Unlit,
        painted: Area,
    ) {
        let look = Look::new(options);
        let restyled = self.lit.replace(look) != Some(look);
        if restyled {
            self.look.write(frame.gpu, &look);
            (frame.pass("matcap", &self.matcap, Load::ZERO)).fill(&MATCAP, &self.for_heaps);
        }
        if restyled {
            frame.pass("bare ground", &self.color, ground(options, 0.0));
            frame.pass("bare ground", &self.shelter, Load::ZERO);
            frame.pass("bare ground", &self.occupied, Load::ZERO);
            (unlit.changed, unlit.reshaped) = (painted, painted);
        }
        let changed = unlit.changed.union(unlit.reshaped);
        if changed.is_empty() {
            return;
        }
        let mut shaded = changed.grown(1);
        if !unlit.reshaped.is_empty() {
            let cast = unlit.reshaped.swept(-SHADOW_REACH * look.to_light);
            shaded = shaded.union(cast.grown(SHELTER_REACH));
        }
        let mut run = |program: &Program, inputs, targets: &[&Target], area: Area| {
            let mut pass = frame.pass_into(program.fragment, targets, Load::Keep);
            pass.within(area.start, area.size());
            match program.vertex {
                Some(_) => draw_tiles(&mut pass, program, inputs, area),
                None => pass.fill(program, inputs),
            }
        };
        run(
            &HEAPS,
            &self.for_heaps,
            &[&self.heaps],
            changed.coarser(COARSE),
        );
        run(
            &SHELTER,
            &self.for_shelter,
            &[&self.shelter, &self.bounce],
            shaded.coarser(COARSE),
        );
        run(
            &OCCUPIED,
            &self.for_occupied,
            &[&self.occupied],
            shaded.grown(COARSE).coarser(TILE),
        );
        run(
            &SURFACE,
            &self.for_surface,
            &[&self.color, &self.normals],
            shaded,
        );
    }

    /// Draws the plate, with a ring of some centre and radius for the keyboard's finger.
    pub fn show(
        &mut self,
        frame: &mut Frame,
        options: &Options,
        window: Window,
        ring: Option<(Vec2, f32)>,
    ) {
        let (target, size) = (frame.target, frame.target.size.as_vec2());
        let Window {
            corner,
            cells_per_pixel,
        } = window;
        let (centre, ring_radius) = ring.unwrap_or_default();
        let framing = Framing {
            corner,
            ring: centre,
            cells_per_pixel,
            ring_radius,
            size,
        };
        if self.framed.replace(framing) != Some(framing) {
            self.framing.write(frame.gpu, &framing);
        }
        let mut pass = frame.pass("cream", target, ground(options, 1.0));
        let seen = Area::around(window.cell(Vec2::ZERO), window.cell(size), 1.0);
        let Area { start, end, .. } = seen.coarser(TILE);
        pass.draw(
            &SHOW,
            &self.for_show,
            6 * TILES * start.y..6 * TILES * end.y,
            1,
        );
        pass.expect(&RING, &self.for_show);
        if ring.is_some() {
            let reach = ring_radius / cells_per_pixel + 4.0;
            let [start, end] = [-reach, reach]
                .map(|reach| (window.pixel(centre) + reach).as_uvec2().min(target.size));
            pass.within(start, end - start).fill(&RING, &self.for_show);
        }
    }
}

/// Draws the tiles that `area` touches.
fn draw_tiles(pass: &mut Pass, program: &Program, inputs: &Bindings, area: Area) {
    let tiles = area.coarser(TILE);
    pass.select(program, inputs);
    for row in tiles.start.y..tiles.end.y {
        let columns = tiles.columns([row, row + 1].map(|y| y as f32));
        let [first, last] = [columns.start, columns.end].map(|column| 6 * (TILES * row + column));
        pass.raw.draw(first..last.max(first), 0..1);
    }
}

fn ground(options: &Options, a: f64) -> Load {
    let [r, g, b, _] = options.color("ground").components.map(f64::from);
    Load::Clear(wgpu::Color { r, g, b, a })
}
