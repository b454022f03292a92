//! Finds the squares of the screen that can show a blob, and the blobs and depths that matter in each.
//!
//! Every bound here is conservative, so the picture is the same as without tiles.

use super::beam::Beam;
use super::lens::{DISTANCE, Lens};
use super::swarm::Field;
use glam::{UVec2, Vec2, Vec3};
use std::f32::consts::FRAC_1_SQRT_2;

/// The grid has at most about this many tiles, whatever the resolution.
const TILE_BUDGET: f32 = 3600.0;
/// Smaller tiles cost more to set up than they save.
const MIN_SIDE: u32 = 8;
/// One step finds a surface that is known to within this depth.
const PLAIN_DEPTH: f32 = 0.3;
/// The outline of a sphere with a radius of this many pixels needs no more samples.
const LARGE: f32 = 36.0;
/// How much further than a pixel's own sample its smaller ones can see, in pixels.
const SAMPLE_REACH: f32 = 0.11;

/// The geometry of one frame.
pub struct View {
    pub size: UVec2,
    pub lens: Lens,
    pub field: Field,
    /// How far from 1 the field can be on a partly covered pixel.
    pub margin: f32,
    /// As the eye sees them.
    pub centres: Vec<Vec3>,
}

pub struct Tile {
    /// Its corner and its side, in halves of a whole tile.
    pub cell: UVec2,
    pub halves: u32,
    /// No ray meets anything before the first depth, and every ray has ended by the second.
    pub depths: [f32; 2],
    /// One bit for each blob that has any weight between those depths.
    pub blobs: u32,
    pub kind: Kind,
}

/// What is known of a tile, which spares its shader work.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It shows part of one sphere, and one sample a pixel is enough.
    Lone,
    /// One smooth surface fills it.
    Plain,
    Any,
}

impl Tile {
    /// How many groups of four its blobs make, where 3 stands for any more than 2.
    pub fn groups(&self) -> usize {
        self.blobs.count_ones().div_ceil(4).clamp(1, 3) as usize
    }
}

/// The side of a tile in pixels. Its half is even, so that no 2x2 group of pixels is shaded twice.
pub fn side(size: UVec2) -> u32 {
    let side = (size.as_vec2().element_product() / TILE_BUDGET).sqrt();
    (side.ceil() as u32).next_multiple_of(4).max(MIN_SIDE)
}

pub fn find(view: &View) -> Vec<Tile> {
    let &View {
        size,
        lens,
        field,
        margin,
        ref centres,
    } = view;
    let side = side(size) as f32;
    let grid = (size.as_vec2() / side).ceil();
    // Bit `i` of a column or row says that blob `i` reaches into it.
    let mut lines = [vec![0u32; grid.x as usize], vec![0; grid.y as usize]];
    for (index, &centre) in centres.iter().enumerate() {
        let [low, high] = (lens.bounds(centre, field.reach_squared()))
            .map(|corner| (corner / side).clamp(Vec2::ZERO, grid));
        for axis in 0..2 {
            for line in &mut lines[axis][low[axis] as usize..high[axis].ceil() as usize] {
                *line |= 1 << index;
            }
        }
    }
    let mut tiles = Vec::new();
    let mut beam = Beam::new(field);
    let pixel = DISTANCE / lens.focal_pixels;
    // The view's margin is for the whole swarm, and fewer blobs need less.
    let margins: Vec<_> = (0..=centres.len())
        .map(|count| field.margin(pixel, count))
        .collect();
    let mut survey = |cell: UVec2, halves: u32, candidates| {
        let width = 0.5 * side * halves as f32;
        let axis = lens
            .through(0.5 * (cell.as_vec2() * side + width))
            .normalize();
        beam.aim(
            axis,
            ((width - 1.0) * FRAC_1_SQRT_2 + SAMPLE_REACH) / lens.focal_pixels,
            centres,
            candidates,
        );
        let own_margin = margins[beam.count()];
        let near = beam.first_contact((1.0 - own_margin).powi(3))?;
        let far = beam.blocked_at(near, (1.0 + margin).powi(3));
        let depths = [near, far.unwrap_or(beam.span()[1])];
        let blobs = beam.blobs_between(depths);
        let thin = far.is_some_and(|far| far - near < PLAIN_DEPTH);
        // A surface that rises less than this may turn too sharply for one sample a pixel.
        let steep = field.radius * 8.0 * own_margin + 4.0 * pixel;
        let plain = thin && beam.least_rise(depths) > steep;
        let kind = match (blobs.count_ones(), plain) {
            (1, _) if plain || field.radius > LARGE * pixel => Kind::Lone,
            (..=8, true) => Kind::Plain,
            _ => Kind::Any,
        };
        let tile = Tile {
            cell,
            halves,
            depths,
            blobs,
            kind,
        };
        Some((tile, plain))
    };
    for (y, row) in (0..).zip(&lines[1]) {
        for (x, column) in (0..)
            .zip(&lines[0])
            .filter(|(_, column)| row & *column != 0)
        {
            match survey(2 * UVec2::new(x, y), 2, row & column) {
                Some((tile, true)) => tiles.push(tile),
                // An outline may cross it, so some of its quarters may be empty and some plain.
                Some((tile, false)) => {
                    let first = tiles.len();
                    for corner in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE] {
                        let quarter = survey(tile.cell + corner, 1, tile.blobs);
                        tiles.extend(quarter.map(|(quarter, _)| quarter));
                    }
                    // Every tile shades the pixels along its diagonal twice, so fewer are better.
                    if let Some(whole) = joined(&tiles[first..]) {
                        tiles.truncate(first);
                        tiles.push(whole);
                    }
                }
                None => {}
            }
        }
    }
    tiles
}

/// One tile in place of four quarters, if they are all there and would be drawn alike.
fn joined(quarters: &[Tile]) -> Option<Tile> {
    let [first, rest @ ..]: &[Tile; 4] = quarters.try_into().ok()?;
    let mut whole = Tile {
        halves: 2,
        ..*first
    };
    for quarter in rest {
        let [near, far] = quarter.depths;
        whole.depths = [whole.depths[0].min(near), whole.depths[1].max(far)];
        whole.blobs |= quarter.blobs;
    }
    let is_alike =
        |quarter: &Tile| quarter.kind == whole.kind && quarter.groups() == whole.groups();
    let is_still_so = match whole.kind {
        Kind::Lone => whole.blobs == first.blobs,
        Kind::Plain => whole.depths[1] - whole.depths[0] < PLAIN_DEPTH,
        Kind::Any => true,
    };
    (quarters.iter().all(is_alike) && is_still_so).then_some(whole)
}
