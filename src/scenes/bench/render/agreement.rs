//! Checks the numbers that Rust and WGSL must both know.

use super::objects::{HELD, NOTHING, OBJECTS, Object, STREAM};
use super::shapes::Figure;
use super::{decals, light, light_map, liquids, rectangles, samples, shapes, table, unrest};
use crate::scenes::bench::glassware::VESSELS;
use std::mem::offset_of;

/// Compares the numbers in `const NAME = ...;` of a shader.
#[track_caller]
fn agree<const N: usize>(file: &str, name: &str, expected: [f32; N]) {
    let source = std::fs::read_to_string(format!("shaders/bench/{file}.wgsl")).unwrap();
    let (_, rest) = source.split_once(&format!("const {name} = ")).unwrap();
    let numbers: Vec<f32> = (rest[..rest.find(';').unwrap()].split(['(', ',', ')', '/']))
        .filter_map(|word| word.trim().trim_end_matches('u').parse().ok())
        .collect();
    assert_eq!(numbers, expected, "{name} in {file}.wgsl");
}

fn sides(size: glam::UVec2) -> [f32; 2] {
    size.as_vec2().to_array()
}

#[test]
fn shaders_know_the_size_of_each_table() {
    agree("scene", "OBJECTS_SIZE", sides(table::SIZE));
    agree("lathe", "SHAPES_SIZE", sides(shapes::SIZE));
    agree("medium", "TINT_SIZE", sides(liquids::TINT_SIZE));
    agree("decal", "INK_HEIGHT", [decals::ATLAS.y as f32]);
    agree("photon", "GRID", sides(light::GRID));
    agree("photon", "LABEL", sides(light::LABEL));
    agree("atlas", "ATLAS_SIZE", sides(light::ATLAS_SIZE));
    agree("atlas", "MAP_SIZE", sides(light_map::SIZE));
    agree("cover", "PER_ROW", [rectangles::PER_ROW as f32]);
    agree("cover", "TILE_QUADS", sides(rectangles::TILE_QUADS));
}

#[test]
fn shaders_know_where_things_are_in_the_tables() {
    for (name, row) in [("HELD", HELD), ("STREAM", STREAM), ("OBJECTS", OBJECTS)] {
        agree("scene", name, [row as f32]);
    }
    agree("scene", "NOTHING", [NOTHING.into()]);
    agree("scene", "CONES", [table::CONES as f32]);
    agree("scene", "SPRITES", [table::SPRITES as f32]);
    agree("scene", "LABEL_BITS", [unrest::LABEL_BITS as f32]);
    agree("medium", "PLUME_ROW", [VESSELS as f32]);
    agree("lathe", "SLABS", [shapes::SLABS as f32]);
    agree("lathe", "HEIGHT_STEP", [1.0, shapes::STEPS_PER_MM as f32]);
    agree("visit", "FIRST_SLAB", [shapes::FIRST_SLAB as f32]);
    agree("vessel", "WITH_HOLDERS", [f32::from(Figure::Tube as u8)]);
    for (name, instance) in [
        ("CENTRES", samples::CENTRES),
        ("REFINEMENT", samples::REFINEMENT),
        ("BRANCHES", samples::BRANCHES),
        ("STALE", samples::STALE),
        ("EDGE_BEFORE", samples::EDGE_BEFORE),
        ("EDGE_AFTER", samples::EDGE_AFTER),
    ] {
        agree("view", name, [instance as f32]);
    }
    for (name, offset) in [
        ("PLACE", offset_of!(Object, place)),
        ("BOUND", offset_of!(Object, bound)),
        ("PLANE", offset_of!(Object, plane)),
        ("DECAL", offset_of!(Object, decal)),
        ("ROTATION", offset_of!(Object, rotation)),
        ("TILE_U", offset_of!(Object, tile)),
        ("INK_RECT", offset_of!(Object, ink_rect)),
        ("INK_COLOR", offset_of!(Object, ink_color)),
        ("BAND_COLOR", offset_of!(Object, band_color)),
        ("HOLDER", offset_of!(Object, holder)),
        ("SUN_CENTRE", offset_of!(Object, window)),
        ("PLUME", offset_of!(Object, stirred)),
    ] {
        agree("scene", name, [(offset / 16) as f32]);
    }
}

#[test]
fn shaders_wrap_decals_as_they_were_set() {
    agree("decal", "PAPER_ANGLE", [decals::PAPER_ANGLE]);
    agree("decal", "PAPER_RADIUS", [decals::PAPER_RADIUS]);
    agree("decal", "GRADUATION_ANGLE", [decals::GRADUATION_ANGLE]);
}
