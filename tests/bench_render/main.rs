//! The bench as it is seen and handled: its optics, its sunlight, its camera and its gestures.

mod camera;
#[path = "../common/mod.rs"]
mod common;
mod cuts;
mod drops;
mod frames;
mod gestures;
mod glass;
mod light_map;
mod studio;
mod sunlight;

use common::assert_layout;
use meniscus::scenes::bench::render::{
    Bench, Encoding, Lens, Places, Rod, Room, SPLAT, Unrest, VIEW,
};

#[test]
fn uniforms_are_laid_out_as_the_shaders_read_them() {
    assert_layout::<Bench>(VIEW);
    assert_layout::<Lens>(VIEW);
    assert_layout::<Places>(VIEW);
    assert_layout::<Rod>(VIEW);
    assert_layout::<Unrest>(VIEW);
    assert_layout::<Room>(VIEW);
    assert_layout::<Encoding>(SPLAT);
}
