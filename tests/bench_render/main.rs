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
mod skylight;
mod studio;
mod sunlight;
