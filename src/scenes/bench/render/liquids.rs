//! The liquids as textures: a tile of heights for each surface, and a row of colours for each solution.

use super::objects::HELD;
use super::tables::{self, LONGEST_PATH, PLUME_ROW, SURFACE_TILES};
use super::tile::{SIDE, Tile};
use crate::chemistry::{Mixture, Reagent, Solution};
use crate::gpu::{Format, Gpu, Texture};
use crate::liquid::MM;
use crate::scenes::bench::glassware::Glass;
use crate::scenes::bench::picture::VesselPicture;
use glam::{DVec3, UVec2, Vec2, Vec4};
use half::f16;

const TILES: u32 = SURFACE_TILES as u32;
const TINT_STEPS: u32 = tables::TINT_STEPS as u32;
const TINT_ROWS: u32 = tables::TINT_ROWS as u32;
const TINT_SIZE: UVec2 = UVec2::new(TINT_STEPS, TINT_ROWS);
/// The vessels' rows come first, and then their plumes'.
const FIRST_LOOSE_ROW: u32 = 2 * PLUME_ROW as u32;
const LOOSE_ROWS: usize = (TINT_ROWS - FIRST_LOOSE_ROW) as usize;

/// Where a surface lies in its vessel's frame, in millimetres.
#[derive(Clone, Copy)]
pub struct Level {
    pub plane: Vec4,
    /// The least and greatest height above the plane.
    pub range: Vec2,
    /// From a point to its place among the tiles.
    pub tile: [Vec4; 2],
}

impl Level {
    /// Far below everything, so that no point is under it.
    pub const DRY: Self = Self {
        plane: Vec4::new(0.0, 1.0, 0.0, -1e6),
        range: Vec2::ZERO,
        tile: [Vec4::ZERO; 2],
    };
}

pub struct Liquids {
    pub surfaces: Texture,
    pub tints: Texture,
    /// What each vessel's tile and row were made from.
    pub revisions: [Option<[u64; 2]>; HELD],
    pub levels: [Level; HELD],
    /// What the rows for liquid outside the vessels hold.
    loose: Vec<Mixture>,
    had_plume: [bool; HELD],
    /// What each dry vessel's tile was made from.
    heaps: [Option<(&'static Glass, f64)>; HELD],
}

/// Gives each mixture outside the vessels a row of tints, for one frame.
pub struct Palette<'a> {
    gpu: &'a Gpu,
    liquids: &'a mut Liquids,
    new_rows: u32,
}

impl Palette<'_> {
    pub fn row(&mut self, mixture: &Mixture) -> u32 {
        /// Drops that merge in the air are all different, and too many to solve in one frame.
        const NEW_ROWS: u32 = 6;
        let loose = &mut self.liquids.loose;
        let known = loose.iter().position(|known| known.is_like(mixture));
        if known.is_none() && self.new_rows < NEW_ROWS && loose.len() < LOOSE_ROWS {
            self.new_rows += 1;
            loose.push(*mixture);
            let row = FIRST_LOOSE_ROW + loose.len() as u32 - 1;
            self.liquids.write_tint(self.gpu, row, &mixture.solve());
            return row;
        }
        let unlikeness = |index: &usize| {
            let gap = |&reagent| {
                (loose[*index].molarity(reagent).sqrt() - mixture.molarity(reagent).sqrt()).abs()
            };
            (1e6 * Reagent::ALL.iter().map(gap).sum::<f64>()) as u64
        };
        FIRST_LOOSE_ROW
            + known
                .or_else(|| (0..loose.len()).min_by_key(unlikeness))
                .unwrap_or(0) as u32
    }
}

impl Liquids {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            surfaces: Texture::table(
                gpu,
                "surfaces",
                UVec2::splat(TILES * SIDE),
                Format::Rgba16Float,
            ),
            tints: Texture::table(gpu, "tints", TINT_SIZE, Format::Rgba8Unorm),
            revisions: [None; HELD],
            levels: [Level::DRY; HELD],
            loose: Vec::new(),
            had_plume: [false; HELD],
            heaps: [None; HELD],
        }
    }

    pub fn palette<'a>(&'a mut self, gpu: &'a Gpu) -> Palette<'a> {
        if self.loose.len() == LOOSE_ROWS {
            self.loose.clear();
        }
        Palette {
            gpu,
            liquids: self,
            new_rows: 0,
        }
    }

    pub fn update(&mut self, gpu: &Gpu, vessel: usize, picture: &VesselPicture) {
        let known = self.revisions[vessel].take();
        let Some(surface) = &picture.surface else {
            return self.show_heap(gpu, vessel, picture);
        };
        if known.is_none_or(|known| known[0] != picture.revision) {
            self.heaps[vessel] = None;
            self.levels[vessel] = self.write_surface(gpu, vessel as u32, &Tile::of(surface));
        }
        let had_plume = std::mem::replace(&mut self.had_plume[vessel], picture.plume.is_some());
        if let Some(plume) = &picture.plume {
            self.write_tint(gpu, vessel as u32, &plume.outside);
            self.write_tint(gpu, PLUME_ROW as u32 + vessel as u32, &plume.inside);
        } else if had_plume || known.is_none_or(|known| known[1] != picture.color_revision) {
            self.write_tint(gpu, vessel as u32, &picture.solution);
        }
        self.revisions[vessel] = Some([picture.revision, picture.color_revision]);
    }

    /// What lies in a vessel that has no liquid.
    fn show_heap(&mut self, gpu: &Gpu, vessel: usize, picture: &VesselPicture) {
        let heap = Some((picture.glass, picture.powder.bulk())).filter(|&(_, bulk)| bulk > 0.0);
        match (heap, std::mem::replace(&mut self.heaps[vessel], heap)) {
            (None, _) => self.levels[vessel] = Level::DRY,
            (Some((glass, bulk)), before) if before != heap => {
                self.levels[vessel] =
                    self.write_surface(gpu, vessel as u32, &Tile::heap(glass, bulk));
                self.write_tint(gpu, vessel as u32, &picture.solution);
            }
            _ => {}
        }
    }

    fn write_tint(&self, gpu: &Gpu, row: u32, solution: &Solution) {
        let texels: [[u8; 4]; TINT_STEPS as usize] = std::array::from_fn(|step| {
            let path = LONGEST_PATH * MM as f32 * (step as f32 / (TINT_STEPS - 1) as f32).powi(2);
            let [r, g, b] = solution
                .transmittance(path)
                .map(|share| (255.0 * share.sqrt()).round() as u8);
            [r, g, b, 255]
        });
        (self.tints).write(gpu, UVec2::new(0, row), UVec2::new(TINT_STEPS, 1), &texels);
    }

    fn write_surface(&self, gpu: &Gpu, vessel: u32, surface: &Tile) -> Level {
        let mm_per_uv = 2.0 * surface.half_extents / MM;
        let scale = [1.0 / MM, mm_per_uv.x, mm_per_uv.y].map(|factor| factor as f32);
        let mut range = Vec2::new(f32::MAX, f32::MIN);
        let texels: Vec<[f16; 4]> = ((0..).zip(&surface.texels))
            .map(|(index, texel)| {
                let [height, du, dv] = [0, 1, 2].map(|channel| texel[channel] * scale[channel]);
                range = Vec2::new(range.x.min(height), range.y.max(height));
                // As `depth_under` reads it.
                let [du, dv] = [du, dv].map(f16::from_f32);
                let place =
                    (UVec2::new(index % SIDE, index / SIDE).as_vec2() + 0.5) / SIDE as f32 - 0.5;
                let base = height - place.dot(Vec2::new(du.to_f32(), dv.to_f32())) / 2.0;
                [f16::from_f32(base), du, dv, f16::ZERO]
            })
            .collect();
        let cell = UVec2::new(vessel % TILES, vessel / TILES);
        (self.surfaces).write(gpu, cell * SIDE, UVec2::splat(SIDE), &texels);

        let origin = surface.origin / MM;
        let coordinate = |axis: DVec3, length: f64, cell: u32| {
            let centre = f64::from(cell) + 0.5;
            (axis / length)
                .extend(centre - origin.dot(axis) / length)
                .as_vec4()
        };
        Level {
            plane: surface.up.extend(origin.dot(surface.up)).as_vec4(),
            range: range + Vec2::new(-0.02, 0.02),
            tile: [
                coordinate(surface.u, mm_per_uv.x, cell.x),
                coordinate(surface.v, mm_per_uv.y, cell.y),
            ],
        }
    }
}
